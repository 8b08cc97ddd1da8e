//! The music that is playing.

use glam::Vec2;

use super::voice::Fader;
use crate::Block;
use crate::music::Stream;

struct Piece {
    stream: Stream,
    fader: Fader,
}

impl Piece {
    /// While it is silent it keeps its place.
    fn mix(&mut self, volume: f32, out: &mut Block) {
        if (volume > 0.0 || !self.fader.is_silent())
            && let Some(block) = self.stream.next()
        {
            self.fader.add(Vec2::splat(volume), block, out);
        }
    }
}

#[derive(Default)]
pub(crate) struct Jukebox {
    /// By command, as against with the game.
    pub paused: bool,
    current: Option<Piece>,
    /// It fades out over the next block.
    ending: Option<Piece>,
}

impl Jukebox {
    /// Replaces the music, with silence for `None`.
    pub fn play(&mut self, stream: Option<Stream>) {
        let old = std::mem::replace(
            &mut self.current,
            stream.map(|stream| Piece { stream, fader: Fader::default() }),
        );
        self.ending = self.ending.take().or(old);
        self.paused = false;
    }

    pub(super) fn mix(&mut self, volume: f32, out: &mut Block) {
        if let Some(mut piece) = self.ending.take() {
            piece.mix(0.0, out);
        }
        if let Some(piece) = &mut self.current {
            piece.mix(if self.paused { 0.0 } else { volume }, out);
        }
    }
}
