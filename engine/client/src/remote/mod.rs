//! Playing on another machine's server, whose packets come late, unevenly or not at all.

mod playout;
mod prediction;

use glam::Vec3;
use temblor_assets::Assets;
use temblor_console::{Console, Variables};
use temblor_net::extension::{FrameReader, Moves, TICK, is_extended};
use temblor_net::transport::{Delivery, Dialect};
use temblor_net::{ClientMessage, Reader, ServerMessage, Writer};

pub use prediction::Foreseen;

use crate::game::Game;
use crate::input::Input;
use crate::variables::CL_PREDICT;
use crate::{Client, ClientError, Hooks, Signon, Status};
use playout::Playout;
use prediction::Predictor;

/// The share of a tick by which the moves' clock is put forward for each frame in which the server had none to spare,
/// and put back for each spare one beyond the first. So it runs just far enough ahead for nearly all to be in time.
const HASTE: f64 = 0.1;
const EASE: f64 = 0.003;
/// Keeps a sum that should be a whole number of ticks from falling just short.
const ROUNDING: f64 = 1e-9;

pub struct Remote {
    dialect: Dialect,
    /// Seconds since the last move.
    left_over: f64,
    playout: Playout,
    frames: FrameReader,
    moves: Moves,
    predictor: Predictor,
    packet: Vec<u8>,
}

impl Remote {
    fn new(dialect: Dialect) -> Self {
        let (left_over, playout, frames, moves, predictor, packet) = Default::default();
        Self { dialect, left_over, playout, frames, moves, predictor, packet }
    }

    pub fn enter_level(&mut self) {
        *self = Self::new(self.dialect);
    }

    /// Places the player, once the clock has been set.
    pub fn foresee(
        &mut self,
        game: &mut Game,
        input: &Input,
        seconds: f32,
        status: &Status,
        variables: &Variables,
    ) {
        let is_wanted =
            self.dialect == Dialect::Temblor && variables.flag(&CL_PREDICT) && status.intermission.is_none();
        // The move that is still being made is tried as it stands, so that a key shows in the very next frame.
        let wish = is_wanted.then(|| input.clone().take_move(0.0, variables));
        let part = (self.left_over / TICK).clamp(0.0, 1.0) as f32;
        game.foreseen = self.predictor.show(wish, part, seconds, status.view_entity, game);
        game.foreseen.iter().for_each(|player| game.view.move_as(player.velocity, player.on_ground));
    }
}

impl Client {
    /// As [`Client::connect`], for a server on another machine. Its unreliable packets go to
    /// [`Client::receive_unreliable`], and [`Client::send_packets`] takes the place of [`Client::write_packet`].
    pub fn connect_remote(&mut self, dialect: Dialect) {
        self.connect();
        (self.remote, self.status.remote) = (Some(Remote::new(dialect).into()), true);
    }

    /// Takes a packet that might have been lost. [`Client::update`] acts on it when it is due.
    pub fn receive_unreliable(&mut self, packet: &[u8]) -> Result<(), ClientError> {
        let expects_frames = self.expects_frames();
        let Some(remote) = &mut self.remote else { return Ok(()) };
        let mut plain = remote.playout.spare_packet();
        match self.game.as_ref().filter(|_| expects_frames) {
            Some(game) if is_extended(packet) => {
                let news = remote.frames.read(packet, self.protocol, &mut plain)?;
                let spare = f64::from(news.moves_in_hand.min(8)) - 1.0;
                remote.left_over += TICK * if spare < 0.0 { HASTE } else { -EASE * spare };
                remote.predictor.correct(&news, game)?;
            }
            None if is_extended(packet) => return Ok(()),
            _ => plain.extend_from_slice(packet),
        }
        match Reader::new(&plain, self.protocol).message() {
            // It is left over from the last level.
            Ok(Some(ServerMessage::Time(_))) if !expects_frames => {}
            Ok(Some(ServerMessage::Time(time))) => remote.playout.push(Some(time.into()), plain),
            _ => remote.playout.push(None, plain),
        }
        Ok(())
    }

    fn expects_frames(&self) -> bool {
        self.status.signon == Signon::Playing || self.awaits_first_frame
    }

    /// Hands `send` the commands that are waiting, and a move for each tick in `seconds`.
    pub fn send_packets(
        &mut self,
        seconds: f64,
        variables: &Variables,
        mut send: impl FnMut(&[u8], Delivery),
    ) {
        let Some(remote) = &mut self.remote else { return };
        if !self.outgoing.is_empty() {
            send(&std::mem::take(&mut self.outgoing), Delivery::Reliable);
        }
        let Some(game) = self.game.as_ref().filter(|_| self.status.signon == Signon::Playing) else { return };
        remote.left_over += seconds;
        while remote.left_over + ROUNDING >= TICK {
            remote.left_over -= TICK;
            let wish = self.input.take_move(remote.playout.latest() as f32, variables);
            remote.packet.clear();
            if remote.dialect == Dialect::Temblor {
                remote.moves.receipt = remote.frames.receipt();
                remote.moves.push(&wish);
                remote.moves.write(&mut remote.packet);
                remote.predictor.make(Moves::rounded(&wish), game);
            } else {
                Writer::new(&mut remote.packet, remote.dialect.for_moves(self.protocol))
                    .client_message(&ClientMessage::Move(wish));
            }
            send(&remote.packet, Delivery::Unreliable);
        }
    }

    /// How far each of the server's frames has moved the predicted player, in units, since the last call.
    pub fn take_corrections(&mut self) -> impl Iterator<Item = f32> {
        self.remote.iter_mut().flat_map(|remote| remote.predictor.corrections.drain(..))
    }

    /// Where prediction has the player, and its velocity, as of the last [`Client::update`].
    pub fn predicted(&self) -> Option<(Vec3, Vec3)> {
        self.game.as_ref()?.foreseen.map(|player| (player.origin, player.velocity))
    }

    /// Acts on the packets that are due after `seconds` more, and gives the time to show, if the server is remote.
    pub(crate) fn play_out(
        &mut self,
        seconds: f64,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<Option<f64>, ClientError> {
        let Some(due) = self.remote.as_mut().map(|remote| remote.playout.advance(seconds)) else {
            return Ok(None);
        };
        loop {
            let newest = self.game.as_ref().map_or(0.0, |game| game.clock.newest);
            let Some(packet) = self.remote.as_mut().and_then(|remote| remote.playout.next(newest)) else {
                break;
            };
            self.receive(&packet, console, assets, hooks)?;
            if let Some(remote) = &mut self.remote {
                remote.playout.recycle(packet);
            }
        }
        Ok(Some(due))
    }
}
