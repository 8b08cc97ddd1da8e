//! What is noted of a level as it is first read, so that a seek need not read it all again.
//!
//! Entities and the status are copied now and then. All else that lasts, such as light styles, fog and what a mod's
//! HUD knows, is brought back by reading again the few blocks that change it.

use glam::Vec3;

use super::Playback;
use crate::Status;
use crate::clock::Clock;
use crate::entities::{Entities, Entity};
use crate::game::Game;

/// Checkpoints take no more memory than the file divided by this.
const SPARSENESS: usize = 4;

#[derive(Default)]
pub struct Recall {
    /// Where the first block is that has not been noted.
    explored: usize,
    pub lasting: Vec<Lasting>,
    pub checkpoints: Vec<Checkpoint>,
}

/// A block with a message that lasts.
#[derive(Debug, Clone, Copy)]
pub struct Lasting {
    pub offset: usize,
    /// The server's time when it came.
    pub time: f64,
}

/// What changes in every frame, as it was before the block at `offset`.
pub struct Checkpoint {
    pub offset: usize,
    pub reached: f64,
    angles: [Vec3; 2],
    clock: Clock,
    entities: Entities,
    weapon: Entity,
    status: Status,
}

impl Playback {
    /// Notes the block at `offset`, which came at `time` and has just been read, unless that has been done.
    pub(super) fn note_block(&mut self, offset: usize, time: f64, game: &Game, status: &Status) {
        let Some(level) = self.level() else { return };
        let (recall, next) = (&mut self.recalls[level], self.reader.offset());
        if offset < recall.explored {
            return;
        }
        recall.explored = next;
        recall.lasting.extend(self.block_lasts.then_some(Lasting { offset, time }));
        let level_start = self.timeline.as_ref().map_or(0, |timeline| timeline.levels[level].offset);
        let last = recall.checkpoints.last().map_or(level_start, |checkpoint| checkpoint.offset);
        if next - last >= SPARSENESS * (size_of::<Checkpoint>() + game.entities.bytes()) {
            recall.checkpoints.push(Checkpoint {
                offset: next,
                reached: self.reached,
                angles: self.angles,
                clock: game.clock.clone(),
                entities: game.entities.clone(),
                weapon: game.weapon.clone(),
                status: status.clone(),
            });
        }
    }

    /// Goes on from the checkpoint at this place in the level's.
    pub(super) fn restore(&mut self, level: usize, checkpoint: usize, game: &mut Game, status: &mut Status) {
        let checkpoint = &self.recalls[level].checkpoints[checkpoint];
        self.reader.go_to(checkpoint.offset);
        (self.reached, self.angles) = (checkpoint.reached, checkpoint.angles);
        game.clock = checkpoint.clock.clone();
        game.entities.clone_from(&checkpoint.entities);
        game.weapon = checkpoint.weapon.clone();
        status.clone_from(&checkpoint.status);
    }
}
