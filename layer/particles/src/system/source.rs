//! One playing of an effect.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec3;

use super::dice::Dice;
use super::emit::Emission;
use super::snapshot::Record;
use super::store::Store;
use super::{PointLight, Spawn, Step, marks};
use crate::effect::Kind;
use crate::{Effect, Shape};

#[derive(Debug)]
pub struct Source {
    pub effect: Arc<Effect>,
    pub spawn: Spawn,
    pub is_kept: bool,
    pub serial: u64,
    pub start: f64,
    /// The time of its last update, or minus infinity.
    pub done: f64,
    /// Where it was then, and how far it had come.
    pub was_at: Vec3,
    pub travelled: f64,
}

impl Source {
    /// How far it has moved since the last update.
    pub fn stride(&self) -> f64 {
        self.was_at.distance(self.spawn.origin).into()
    }

    pub fn is_over(&self) -> bool {
        self.done > self.start + f64::from(self.effect.duration())
    }

    pub fn update(&mut self, store: &mut Store, step: &mut Step<'_>) {
        for layer in 0..self.effect.emitters.len() {
            Emission { source: self, layer, step, store }.run();
        }
        for layer in 0..self.effect.beams.len() {
            self.beam(layer, store, step);
        }
        self.shine(step);
        if self.done < self.start && self.start <= step.time {
            for (layer, decal) in (0..).zip(&self.effect.decals).filter(|(_, decal)| decal.from.is_empty()) {
                let mut dice = Dice::of(&[self.spawn.seed, Kind::Decal as u64, layer]);
                marks::search(decal, &self.spawn, self.start, &mut dice, step);
            }
        }
        self.travelled += self.stride();
        (self.done, self.was_at) = (step.time, self.spawn.origin);
    }

    /// The age of a beam or a light, if it is on. While the effect is kept, that starts again after each life.
    fn age(&self, delay: f32, life: f32, time: f64) -> Option<f32> {
        let age = time - self.start - f64::from(delay);
        let age = if self.is_kept { age % f64::from(life) } else { age } as f32;
        (time >= self.start + f64::from(delay) && age < life).then_some(age)
    }

    fn shine(&self, step: &mut Step<'_>) {
        let spawn = &self.spawn;
        for (layer, light) in (0..).zip(&self.effect.lights) {
            let Some(age) = self.age(light.delay, light.life, step.time) else { continue };
            let position = spawn.along(light.at.share(0.5)) + spawn.direction * (light.ahead * spawn.scale);
            let radius = light.radius * light.scale.at(age / light.life) * spawn.scale;
            if radius > 0.0 && light.medium.holds(position, step.world) {
                let color = light.color.at(age / light.life) * light.brightness * spawn.tint;
                let (shadows, corona, id) = (light.shadows, light.corona, self.serial << 16 | layer);
                step.lights.push(PointLight { position, radius, color, shadows, corona, id });
            }
        }
    }

    fn beam(&self, layer: usize, store: &mut Store, step: &Step<'_>) {
        let (beam, spawn) = (&self.effect.beams[layer], &self.spawn);
        let way = spawn.end.and_then(|end| (end - spawn.origin).try_normalize());
        let (Some(way), Some(age)) = (way, self.age(beam.delay, beam.life, step.time)) else { return };
        if store.count + beam.strands as usize * beam.segments as usize > step.limit {
            return;
        }
        let shape = ((step.time - self.start) * f64::from(beam.flicker)) as u64;
        let (across, over) = way.any_orthonormal_pair();
        let mut writer = store.writer(&self.effect, (Kind::Beam, layer));
        for strand in 0..u64::from(beam.strands) {
            let mut dice = Dice::of(&[spawn.seed, Kind::Beam as u64, layer as u64, strand]);
            let mut piece = Record {
                position: spawn.origin,
                tint: dice.color(beam.look.tint) * spawn.tint,
                opacity: dice.within(beam.look.opacity),
                size: dice.within(beam.look.size) * spawn.scale,
                life: beam.life,
                ends: beam.life,
                cell: dice.below(beam.look.sprite.frames().len()) as u8,
                ..Record::default()
            };
            let mut dice = Dice::of(&[spawn.seed, Kind::Beam as u64, layer as u64, strand, shape]);
            for joint in 1..=beam.segments {
                let share = joint as f32 / beam.segments as f32;
                // The ends stay where they are.
                let slack = ((share.min(1.0 - share) * PI).sin() * 2.0).min(1.0);
                let stray = dice.in_shape(Shape::Disc) * (beam.wander * spawn.scale * slack);
                let next = spawn.along(share) + across * stray.x + over * stray.y;
                writer.push(
                    step.time - f64::from(age),
                    Record { velocity: next - piece.position, ..piece },
                    None,
                );
                piece.position = next;
            }
        }
    }
}
