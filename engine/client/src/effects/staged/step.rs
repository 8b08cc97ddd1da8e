//! One frame of the staged effects.

use std::sync::Arc;

use glam::Vec3;
use temblor_console::Console;
use temblor_net::BeamKind;
use temblor_particles::{Effect, Spawn};
use temblor_scene::Axes;

use super::surroundings::{Mover, Surroundings};
use super::{Stage, Worn, seed, wishes};
use crate::effects::Trail;
use crate::entities::Entity;
use crate::game::Game;
use crate::precache::Precache;

/// What is kept going has an entity's number, with these added for its beam and for a static entity.
const BEAM: u64 = 1 << 16;
const STATIC: u64 = 1 << 63;

impl Game {
    /// Takes the settings and any saved files. It comes before the entities move.
    pub fn prepare_stage(&mut self, console: &mut Console) {
        [self.stage.replaces, self.stage.leaves_marks] = wishes(console);
        if self.stage.replaces || self.stage.leaves_marks || self.stage.is_open {
            self.open_stage(console);
            self.stage.movers.clear();
        }
    }

    /// Whether beams of this kind are effects, and not models.
    pub fn stages_beam(&self, kind: BeamKind) -> bool {
        self.stage.replaces && self.precache.repertoire.of_beam(kind).is_some()
    }

    /// Plays what is due, after the entities have moved.
    pub fn step_stage(&mut self) {
        let Self { stage, precache, .. } = self;
        if !stage.is_open {
            return;
        }
        for beam in self.effects.beams.iter().filter(|_| stage.replaces) {
            if let Some(effect) = precache.repertoire.of_beam(beam.kind) {
                let spawn = Spawn { end: Some(beam.end), seed: beam.owner.into(), ..Spawn::at(beam.start) };
                stage.seen.keep(BEAM + u64::from(beam.owner), effect, spawn);
            }
        }
        if precache.repertoire.dresses_models {
            for entity in self.statics.seen_from(precache.world(), Some([self.view.eye.origin].into_iter())) {
                let effect =
                    precache.repertoire.of_model(entity.state.model.into()).filter(|_| stage.replaces);
                entity.worn.hides_sprite = effect.is_some();
                if let Some(effect) = effect {
                    let id = STATIC | seed(entity.state.model, entity.state.origin);
                    stage.seen.keep(id, effect, Spawn { seed: id, ..pointing(entity) });
                }
            }
        }
        let time = self.clock.now;
        let around = Surroundings::new(precache, &stage.movers, &self.styles, time);
        for (cue, start, is_seen) in stage.cues.drain(..) {
            let mut spawn = Spawn { seed: seed(start.to_bits(), cue.spawn.origin), ..cue.spawn };
            if cue.reach > 0.0 {
                (spawn.origin, spawn.direction) = around.impact(spawn.origin, cue.reach);
            }
            if is_seen { &mut stage.seen } else { &mut stage.unseen }.play(&cue.effect, start, spawn);
        }
        stage.seen.update(time, &around);
        stage.unseen.update(time, &around);
        let marks = stage.seen.marks().iter().chain(stage.unseen.marks()).filter(|_| stage.leaves_marks);
        stage.decals.step(time, marks, &stage.movers);
    }
}

/// At the entity, along its angles. A model's pitch is upward.
fn pointing(entity: &Entity) -> Spawn {
    let direction = Axes::new(entity.shown.angles * Vec3::new(-1.0, 1.0, 1.0)).forward;
    Spawn { direction, ..Spawn::at(entity.shown.origin) }
}

impl Stage {
    /// Keeps up an entity's effect: the one that game code gives it in the server's `frame`, or else its model's,
    /// or else that of its model's trail.
    pub fn follow(
        &mut self,
        number: u16,
        entity: &mut Entity,
        (frame, seconds): (u64, f32),
        precache: &Precache,
    ) {
        if !self.is_open {
            return;
        }
        self.movers.extend(Mover::of(entity, precache));
        let (repertoire, model) = (&precache.repertoire, entity.state.model);
        let said = self.followers.get(&number).filter(|&&(_, said_in)| said_in == frame);
        let named = said.and_then(|(effect, _)| repertoire.find(self.names.get(effect)?));
        let own = repertoire.of_model(model.into()).filter(|_| named.is_none() && self.replaces);
        let trail = || repertoire.trail(Trail::of(precache.flags(model))?);
        let was_under_way = std::mem::take(&mut entity.worn).is_under_way;
        let Some(effect): Option<&Arc<Effect>> = named.or(own).or_else(trail) else { return };
        let is_seen = self.replaces || named.is_some();
        if !is_seen && (!self.leaves_marks || effect.decals.is_empty()) {
            return;
        }
        let system = if is_seen { &mut self.seen } else { &mut self.unseen };
        if !was_under_way {
            system.release(number.into());
        }
        let moved = entity.shown.origin - entity.trail_end;
        let velocity = if was_under_way && seconds > 0.0 { moved / seconds } else { Vec3::ZERO };
        // An entity's number is soon used again.
        let seed = seed(number, entity.birthplace);
        system.keep(number.into(), effect, Spawn { velocity, seed, ..pointing(entity) });
        entity.worn = Worn {
            is_under_way: true,
            has_trail: is_seen,
            has_light: is_seen && !effect.lights.is_empty(),
            hides_sprite: own.is_some(),
        };
    }
}
