//! A demo that is being played, and the view that it stores.

use glam::Vec3;
use temblor_assets::Assets;
use temblor_console::Console;
use temblor_net::DemoReader;

use crate::client::Link;
use crate::entities::blend_angles;
use crate::{Client, ClientError, Hooks, Signon};

/// The step by which [`Client::seek`] plays.
const SEEK_STEP: f64 = 1.0 / 72.0;

/// How fast a demo is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// As it was recorded, blending between its packets.
    Recorded,
    /// One packet for each [`Client::update`](crate::Client::update), shown at that packet's time: `timedemo`.
    EveryPacket,
}

pub struct Playback {
    pub reader: DemoReader<Vec<u8>>,
    pace: Pace,
    /// The seconds that have been asked for since the first frame.
    played: f64,
    /// The view at the server's previous frame and at its newest.
    angles: [Vec3; 2],
    /// Holds each packet while the client reads it.
    packet: Vec<u8>,
}

impl Playback {
    pub fn view_angles(&self, fraction: f32) -> Vec3 {
        blend_angles(self.angles[0], self.angles[1], fraction)
    }
}

impl Client {
    /// Leaves the current level and starts a demo, given its file's bytes. [`Client::update`] plays it.
    pub fn play_demo(&mut self, file: Vec<u8>, pace: Pace) -> Result<(), ClientError> {
        let reader = DemoReader::new(file)?;
        let playback = Playback { reader, pace, played: 0.0, angles: [Vec3::ZERO; 2], packet: Vec::new() };
        self.start_over(Link::Demo(playback));
        Ok(())
    }

    /// Plays one fixed step toward `seconds` after the demo's first frame, and says whether more are needed.
    ///
    /// Run the console's commands between steps. The same calls always give the same scene. If the demo ends
    /// first, its last frame stays and [`Event::DemoEnded`](crate::Event::DemoEnded) is raised.
    pub fn seek(
        &mut self,
        seconds: f64,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<bool, ClientError> {
        let Link::Demo(playback) = &self.link else { return Ok(false) };
        let left = (seconds - playback.played).max(0.0);
        let was_playing = self.status.signon == Signon::Playing;
        self.update(left.min(SEEK_STEP), console, assets, hooks)?;
        Ok(matches!(self.link, Link::Demo(_)) && (left > SEEK_STEP || !was_playing))
    }

    /// Reads the packets that are due after `seconds` more, and gives the time to show, if a demo is playing.
    pub(crate) fn read_demo(
        &mut self,
        seconds: f64,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<Option<f64>, ClientError> {
        let Link::Demo(playback) = &mut self.link else { return Ok(None) };
        let mut due = match (&self.game, self.status.signon, playback.pace) {
            (Some(game), Signon::Playing, Pace::Recorded) => {
                playback.played += seconds;
                Some(game.clock.now + seconds)
            }
            _ => None,
        };
        let newest = |client: &Self| client.game.as_ref().map_or(0.0, |game| game.clock.newest);
        while due.is_none_or(|due| newest(self) < due) && self.read_block(console, assets, hooks)? {
            match self.status.signon {
                Signon::Playing if due.is_none() => break,
                Signon::Playing => {}
                // A new level has its own time, and is shown from its first frame.
                _ => due = None,
            }
        }
        while matches!(&self.link, Link::Demo(playback) if playback.reader.frame_continues()) {
            self.read_block(console, assets, hooks)?;
        }
        Ok(Some(due.unwrap_or(newest(self))))
    }

    /// Reads one packet, and says whether there was one.
    fn read_block(
        &mut self,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<bool, ClientError> {
        let Link::Demo(playback) = &mut self.link else { return Ok(false) };
        let Some(block) = playback.reader.next_block() else {
            self.end();
            return Ok(false);
        };
        let (angles, mut packet) = (block.view_angles, std::mem::take(&mut playback.packet));
        block.packet.clone_into(&mut packet);
        let frame = |client: &Self| client.game.as_ref().map(|game| game.clock.frame);
        let frame_before = frame(self);
        self.receive(&packet, console, assets, hooks)?;
        let new_frame = frame(self) != frame_before;
        if let Link::Demo(playback) = &mut self.link {
            playback.angles = [playback.angles[usize::from(new_frame)], angles];
            playback.packet = packet;
        }
        Ok(true)
    }
}
