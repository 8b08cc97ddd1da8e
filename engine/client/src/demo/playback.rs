//! A demo that is being played, and the view that it stores.

use glam::Vec3;
use temblor_assets::Assets;
use temblor_console::Console;
use temblor_net::DemoReader;

use super::recall::Recall;
use super::seeking::Seek;
use super::{DemoOutline, Timeline};
use crate::client::Link;
use crate::entities::blend_angles;
use crate::{Client, ClientError, Hooks, Placement, Signon};

/// The step by which [`Client::play_toward`] plays.
const FIXED_STEP: f64 = 1.0 / 72.0;

/// How fast a demo is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// As it was recorded, blending between its packets. It has a [`Timeline`].
    Recorded,
    /// One packet for each [`Client::update`](crate::Client::update), shown at that packet's time: `timedemo`.
    EveryPacket,
}

pub struct Playback {
    pub reader: DemoReader<Vec<u8>>,
    /// There is none if every packet is shown.
    pub(super) timeline: Option<Timeline>,
    /// Where on the timeline the newest frame is. The position trails it by up to a frame.
    pub(super) reached: f64,
    /// The view at the server's previous frame and at its newest.
    pub(super) angles: [Vec3; 2],
    /// The free camera.
    pub(super) flight: Option<Placement>,
    /// One for each level of the timeline.
    pub(super) recalls: Vec<Recall>,
    /// Whether the block that is being read has a message that a [`Recall`] must replay.
    pub(super) block_lasts: bool,
    pub(super) seek: Option<Seek>,
    /// Holds each packet while the client reads it.
    packet: Vec<u8>,
}

impl Playback {
    pub fn view_angles(&self, fraction: f32) -> Vec3 {
        blend_angles(self.angles[0], self.angles[1], fraction)
    }

    /// The place on the timeline of the level that is being read.
    pub(super) fn level(&self) -> Option<usize> {
        let levels = &self.timeline.as_ref()?.levels;
        levels.partition_point(|level| level.offset < self.reader.offset()).checked_sub(1)
    }
}

impl Client {
    /// Leaves the current level and starts a demo, given its file's bytes. [`Client::update`] plays it.
    pub fn play_demo(&mut self, file: Vec<u8>, pace: Pace) -> Result<(), ClientError> {
        let outline = if pace == Pace::Recorded { DemoOutline::of(&file) } else { None };
        let timeline = outline.map(|DemoOutline { length, levels }| Timeline {
            position: 0.0,
            length,
            speed: 1.0,
            paused: false,
            free_camera: false,
            levels,
        });
        self.start_over(Link::Demo(Box::new(Playback {
            reader: DemoReader::new(file)?,
            recalls: timeline.iter().flat_map(|own| own.levels.iter()).map(|_| Recall::default()).collect(),
            timeline,
            reached: 0.0,
            angles: [Vec3::ZERO; 2],
            flight: None,
            block_lasts: false,
            seek: None,
            packet: Vec::new(),
        })));
        self.steer(|_| {});
        Ok(())
    }

    /// Plays one fixed step toward `seconds` after the demo's first frame, and says whether more are needed.
    ///
    /// Run the console's commands between steps. The same calls always give the same scene. If the demo ends
    /// first, its last frame stays and [`Event::DemoEnded`](crate::Event::DemoEnded) is raised.
    pub fn play_toward(
        &mut self,
        seconds: f64,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<bool, ClientError> {
        let step = if self.status.signon == Signon::Playing { FIXED_STEP } else { 0.0 };
        let is_short = self.step_toward(seconds, step);
        self.update(0.0, console, assets, hooks)?;
        Ok(matches!(self.link, Link::Demo(_)) && (is_short || step == 0.0))
    }

    /// Moves the position up to `step` nearer to `goal`, and says whether it is still short of it.
    pub(super) fn step_toward(&mut self, goal: f64, step: f64) -> bool {
        self.steer(|timeline| timeline.position = (timeline.position + step).min(goal));
        self.status.timeline.as_ref().is_some_and(|timeline| timeline.position < goal)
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
        let is_playing = self.status.signon == Signon::Playing;
        if let Some(timeline) = playback.timeline.as_mut().filter(|own| is_playing && !own.paused) {
            timeline.position += seconds * f64::from(timeline.speed);
        }
        let due = playback.timeline.as_ref().map(|timeline| timeline.position);
        if due.is_none() {
            self.read_block(console, assets, hooks)?;
        }
        // How far the newest frame is ahead of what is due.
        let lead = |client: &Self| match (&client.link, due) {
            (Link::Demo(playback), Some(due)) => playback.reached - due,
            _ => 0.0,
        };
        let mut has_loaded = false;
        // While time passes, a new level is shown from its first frame.
        while (self.status.signon != Signon::Playing || (lead(self) < 0.0 && !(has_loaded && seconds > 0.0)))
            && self.read_block(console, assets, hooks)?
        {
            has_loaded |= self.status.signon != Signon::Playing;
        }
        while matches!(&self.link, Link::Demo(playback) if playback.reader.frame_continues())
            && self.read_block(console, assets, hooks)?
        {}
        self.steer(|_| {});
        Ok(Some(self.game.as_ref().map_or(0.0, |game| game.clock.newest) - lead(self)))
    }

    /// Reads one packet, and says whether there was one.
    pub(super) fn read_block(
        &mut self,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<bool, ClientError> {
        let Link::Demo(playback) = &mut self.link else { return Ok(false) };
        let (offset, level_before) = (playback.reader.offset(), playback.level());
        let Some(block) = playback.reader.next_block() else {
            self.end();
            return Ok(false);
        };
        let (angles, mut packet) = (block.view_angles, std::mem::take(&mut playback.packet));
        block.packet.clone_into(&mut packet);
        playback.block_lasts = false;
        let before = self.game.as_ref().map(|game| (game.clock.frame, game.clock.newest));
        let was_playing = self.status.signon == Signon::Playing;
        self.receive(&packet, console, assets, hooks)?;

        let Link::Demo(playback) = &mut self.link else { return Ok(true) };
        playback.packet = packet;
        let new_frame = self.game.as_ref().map(|game| game.clock.frame) != before.map(|(frame, _)| frame);
        playback.angles = [playback.angles[usize::from(new_frame)], angles];
        let goes_on =
            was_playing && self.status.signon == Signon::Playing && playback.level() == level_before;
        if let (Some(game), Some((_, time)), true) = (&self.game, before, goes_on) {
            if new_frame {
                playback.reached += game.clock.newest - game.clock.previous;
            }
            playback.note_block(offset, time, game, &self.status);
        }
        Ok(true)
    }
}
