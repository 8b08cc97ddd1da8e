//! The console command for those who make effects.

use glam::Vec3;
use temblor_console::{Args, Console};
use temblor_particles::{Spawn, World};
use temblor_scene::Axes;

use super::surroundings::Surroundings;
use crate::game::Game;

/// An effect is tried on the wall under the crosshair, or at this distance if there is none nearer.
const FARTHEST: f32 = 256.0;
/// Where its line starts: forward, right and up from the eye.
const HAND: Vec3 = Vec3::new(24.0, 12.0, -12.0);
const USUAL_AMOUNT: f32 = 10.0;

impl Game {
    /// `effect [NAME [AMOUNT]]`.
    pub fn effect_command(&mut self, args: &Args, console: &mut Console) {
        self.open_stage(console);
        let repertoire = &self.precache.repertoire;
        if args.count() == 0 {
            for (name, found) in repertoire.library().all() {
                console.print_line(format_args!("{name:24} {}", found.file.as_deref().unwrap_or("built in")));
            }
            return;
        }
        let (eye, Axes { forward, right, up }) = (self.view.eye.origin, Axes::new(self.view.eye.angles));
        let around = Surroundings::new(&self.precache, &self.stage.movers, &self.styles, self.clock.now);
        let (distance, direction) = around
            .trace(eye, eye + forward * FARTHEST)
            .map_or((FARTHEST, Vec3::Z), |hit| (hit.fraction * FARTHEST, hit.normal));
        let mark = eye + forward * distance + direction;
        let amount = if args.count() > 1 { args.number(2) } else { USUAL_AMOUNT };
        let Some(mut cue) =
            repertoire.cue(&args.text(1), Spawn { direction, amount, ..Spawn::at(mark) }, 0.0)
        else {
            return console
                .print_line(format_args!("There is no effect \"{}\"; effect lists them", args.text(1)));
        };
        if !cue.effect.beams.is_empty() || cue.effect.emitters.iter().any(|emitter| emitter.spacing > 0.0) {
            let hand = eye + forward * HAND.x + right * HAND.y + up * HAND.z;
            cue.spawn = Spawn { end: Some(mark), ..Spawn::at(hand) };
        }
        self.stage.cue(cue, self.clock.now, true);
    }
}
