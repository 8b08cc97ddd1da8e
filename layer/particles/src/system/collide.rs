//! Particles against the world. A path is traced ahead in fixed steps of the particle's own age, so that it is the
//! same at any frame rate.

use std::sync::Arc;

use glam::Vec3;

use super::dice::Dice;
use super::snapshot::{Page, Record};
use super::{Hit, Step, marks};
use crate::{Contact, Effect, Emitter, Medium};

const STEP: f32 = 0.05;
/// One that is wedged in a corner stops there.
const MOST_HITS: u32 = 12;
/// How far off a surface a particle is put, so that the next trace starts in the open.
const CLEARANCE: f32 = 0.05;

#[derive(Debug)]
pub struct Tracer {
    /// The age up to which the path is known.
    known: f32,
    /// What it meets then, and where.
    meets: Option<(Hit, Vec3)>,
    hits: u32,
    /// Those of the effect's `Spawn`.
    scale: f32,
    tint: Vec3,
}

impl Tracer {
    /// A tracer, if the emitter's particles need one.
    pub fn for_emitter(emitter: &Emitter, scale: f32, tint: Vec3) -> Option<Self> {
        let is_needed = emitter.hit != Contact::Pass || emitter.medium == Medium::Liquid;
        is_needed.then_some(Self { known: 0.0, meets: None, hits: 0, scale, tint })
    }

    /// Follows a particle up to the step's time. Returns whether there is more to follow.
    pub fn follow(
        &mut self,
        page: &mut Arc<Page>,
        index: usize,
        effect: &Effect,
        layer: usize,
        step: &mut Step<'_>,
    ) -> bool {
        let (emitter, mut record) = (&effect.emitters[layer], page.records[index]);
        let age = (step.time - page.epoch) as f32 - record.born;
        while self.known <= age && self.known < record.ends {
            let Some((hit, point)) = self.meets.take() else {
                if !self.look_ahead(&record, emitter, step) {
                    Arc::make_mut(page).records[index].ends = self.known;
                    return false;
                }
                continue;
            };
            if self.hits == 0 {
                self.stain(
                    effect,
                    emitter,
                    (hit, point),
                    page.epoch + f64::from(record.born + self.known),
                    step,
                );
            }
            let goes_on = self.strike(&mut record, emitter, hit, point, step.up);
            Arc::make_mut(page).records[index] = record;
            if !goes_on {
                return false;
            }
        }
        self.known < record.ends
    }

    /// Traces one more step, unless the particle has to end here.
    fn look_ahead(&mut self, record: &Record, emitter: &Emitter, step: &Step<'_>) -> bool {
        let [from, to] = [0.0, STEP].map(|ahead| record.flight(self.known + ahead, emitter.drag, step.up).0);
        if !to.is_finite() || (emitter.medium == Medium::Liquid && !step.world.is_liquid(from)) {
            return false;
        }
        let hit = if emitter.hit == Contact::Pass { None } else { step.world.trace(from, to) };
        let fraction = hit.map_or(1.0, |hit| hit.fraction.clamp(0.0, 1.0));
        self.known += STEP * fraction;
        self.meets = hit.map(|hit| (hit, from.lerp(to, fraction)));
        true
    }

    /// Starts the particle's next arc, and returns whether it moves in that.
    fn strike(&mut self, record: &mut Record, emitter: &Emitter, hit: Hit, point: Vec3, up: Vec3) -> bool {
        let velocity = record.flight(self.known, emitter.drag, up).1;
        let rebound = (velocity - hit.normal * (2.0 * velocity.dot(hit.normal).min(0.0))) * emitter.bounce;
        // A hop that is over within a step would not be seen.
        let pressing = record.gravity * hit.normal.dot(up);
        let settles =
            pressing > record.gravity.abs() * 0.7 && rebound.dot(hit.normal) < pressing * STEP * 0.5;
        self.hits += 1;
        record.position = point + hit.normal * (CLEARANCE * self.scale);
        (record.velocity, record.since) = (rebound, self.known);
        if emitter.hit == Contact::Bounce && !settles && self.hits < MOST_HITS {
            return true;
        }
        record.angle += record.spin * self.known;
        (record.velocity, record.gravity, record.spin) = (Vec3::ZERO, 0.0, 0.0);
        if emitter.hit == Contact::Die {
            record.ends = self.known;
        }
        false
    }

    fn stain(&self, effect: &Effect, emitter: &Emitter, found: (Hit, Vec3), time: f64, step: &mut Step<'_>) {
        let [x, y, z] = found.1.to_array().map(|part| part.to_bits().into());
        for (index, decal) in (0..).zip(&effect.decals) {
            if !decal.from.is_empty() && decal.from == emitter.name {
                marks::leave(
                    decal,
                    found,
                    (self.scale, self.tint),
                    time,
                    &mut Dice::of(&[x, y, z, index]),
                    step,
                );
            }
        }
    }
}
