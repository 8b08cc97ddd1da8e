//! When and where an emitter's particles are born.

use std::ops::Range;

use glam::{Quat, Vec3};

use super::collide::Tracer;
use super::dice::Dice;
use super::snapshot::Record;
use super::source::Source;
use super::store::Store;
use super::{Spawn, Step};
use crate::effect::Kind;
use crate::{Axes, Emitter, Medium, Place};

/// Particles that ended longer ago than this are never born. Those within it may still have marks to leave.
const GRACE: f64 = 0.25;

/// Each way of being born numbers its particles apart.
#[derive(Clone, Copy)]
enum Way {
    Burst,
    Rate,
    Line,
    Path,
}

/// One emitter of one playing of an effect, in one update.
pub struct Emission<'a, 'w> {
    pub source: &'a Source,
    pub layer: usize,
    pub step: &'a Step<'w>,
    pub store: &'a mut Store,
}

impl<'a> Emission<'a, '_> {
    pub fn run(&mut self) {
        let (source, emitter) = (self.source, self.emitter());
        let start = source.start + f64::from(emitter.delay);
        if source.done < start && start <= self.step.time && self.oldest() < start {
            self.burst(start);
        }
        if emitter.rate > 0.0 {
            self.stream(start);
        }
        if emitter.is_trail() && source.is_kept {
            self.trail();
        }
    }

    fn emitter(&self) -> &'a Emitter {
        &self.source.effect.emitters[self.layer]
    }

    /// The earliest birth that still matters.
    fn oldest(&self) -> f64 {
        self.step.time - f64::from(self.emitter().longest_life()) - GRACE
    }

    fn spacing(&self) -> f64 {
        f64::from(self.emitter().spacing * self.source.spawn.scale / self.step.density)
    }

    fn burst(&mut self, start: f64) {
        let (emitter, spawn) = (self.emitter(), &self.source.spawn);
        let mut dice = Dice::of(&[spawn.seed, Kind::Emitter as u64, self.layer as u64]);
        let asked = emitter.count + emitter.each * spawn.amount;
        // Thinning leaves a lone flash alone.
        let count = (asked * self.step.density).max(asked.min(1.0)) + dice.share();
        self.bear(Way::Burst, 0..count as u64, |_, dice| {
            (start, spawn.along(emitter.at.share(dice.share())))
        });
        if let Some(end) = spawn.end.filter(|_| emitter.is_trail()) {
            // A random first gap gives short lines their fair share.
            let (gaps, first) =
                (f64::from(end.distance(spawn.origin)) / self.spacing(), f64::from(dice.share()));
            let place = |number: f64| spawn.along(((number + first) / gaps) as f32);
            self.bear(Way::Line, 0..(gaps - first).ceil() as u64, |number, _| (start, place(number)));
        }
    }

    fn stream(&mut self, start: f64) {
        let (source, emitter, time) = (self.source, self.emitter(), self.step.time);
        let rate = f64::from(emitter.rate * self.step.density);
        let born_by = |time: f64| (((time - start) * rate).floor() + 1.0) as u64;
        let is_endless = source.is_kept && emitter.duration == 0.0;
        let in_all = if is_endless { u64::MAX } else { (emitter.duration * rate as f32).ceil() as u64 };
        let numbers = born_by(source.done.max(self.oldest()))..born_by(time).min(in_all);
        self.bear(Way::Rate, numbers, |number, dice| {
            let born = start + number / rate;
            let behind = ((time - born) / (time - source.done)) as f32;
            let moved = (source.spawn.origin - source.was_at) * behind;
            (born, source.spawn.along(emitter.at.share(dice.share())) - moved)
        });
    }

    /// Along the way that a kept effect has come since the last update.
    fn trail(&mut self) {
        let (source, spacing, time) = (self.source, self.spacing(), self.step.time);
        let (length, delay) = (source.stride(), f64::from(self.emitter().delay));
        let laid_by = |distance: f64| (distance / spacing).ceil() as u64;
        self.bear(Way::Path, laid_by(source.travelled)..laid_by(source.travelled + length), |number, _| {
            let share = (number * spacing - source.travelled) / length;
            let born = source.done + (time - source.done) * share + delay;
            (born, source.was_at.lerp(source.spawn.origin, share as f32))
        });
    }

    /// Makes the particles of some numbers, as far as there is room. `birth` gives each one's time and place.
    fn bear(&mut self, way: Way, numbers: Range<u64>, birth: impl Fn(f64, &mut Dice) -> (f64, Vec3)) {
        // Those that are refused take time too, so as many again may be.
        let (limit, store) = (self.step.limit, &*self.store);
        let room = limit.saturating_sub(store.count);
        let is_choosy = self.emitter().medium != Medium::Any;
        let room = if is_choosy { room.min(limit.saturating_sub(store.refused)) } else { room };
        if numbers.is_empty() || room == 0 {
            return;
        }
        let (emitter, spawn, step) = (self.emitter(), &self.source.spawn, self.step);
        let aim = Quat::from_rotation_arc(step.up, spawn.direction) * step.upright;
        let mut writer = self.store.writer(&self.source.effect, (Kind::Emitter, self.layer));
        let mut refused = 0;
        for number in numbers.take(room) {
            let mut dice =
                Dice::of(&[spawn.seed, Kind::Emitter as u64, self.layer as u64, way as u64, number]);
            let (born, place) = birth(number as f64, &mut dice);
            if emitter.medium.holds(place, step.world) {
                let record = particle(emitter, spawn, place, aim, &mut dice, step);
                writer.push(born, record, Tracer::for_emitter(emitter, spawn.scale, spawn.tint));
            } else {
                refused += 1;
            }
        }
        self.store.refused += refused;
    }
}

fn particle(
    emitter: &Emitter,
    spawn: &Spawn,
    place: Vec3,
    aim: Quat,
    dice: &mut Dice,
    step: &Step<'_>,
) -> Record {
    let axes = if emitter.axes == Axes::Aim { aim } else { step.upright };
    let point = dice.in_shape(emitter.shape);
    let clear = place + spawn.direction * (emitter.ahead * spawn.scale);
    let thrown = aim * dice.in_cone(emitter.cone.to_radians()) * dice.within(emitter.speed);
    let velocity = (axes * (emitter.velocity + point * emitter.outward) + thrown) * spawn.scale;
    let (life, opacity) = (dice.within(emitter.life), dice.within(emitter.look.opacity));
    // Taken at the emitter, as a scattered particle may start inside a wall, where it is dark.
    let light = if emitter.lit { step.world.light(clear) } else { Vec3::ONE };
    Record {
        position: clear + axes * (emitter.offset + point * emitter.scatter) * spawn.scale,
        velocity: velocity + spawn.velocity * emitter.inherit,
        tint: dice.color(emitter.look.tint) * spawn.tint * light,
        opacity,
        size: dice.within(emitter.look.size) * spawn.scale,
        grow: emitter.grow * spawn.scale,
        angle: dice.within(emitter.angle).to_radians(),
        spin: dice.within(emitter.spin).to_radians(),
        life,
        ends: life.min(opacity / emitter.fade),
        gravity: emitter.gravity * spawn.scale,
        normal: spawn.direction.to_array().map(|part| (part * 127.0).round() as i8),
        cell: dice.below(emitter.look.sprite.frames().len()) as u8,
        ..Record::default()
    }
}

impl Place {
    /// How far along a line it is, given where `Along` would be.
    pub(super) fn share(self, along: f32) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Along => along,
            Self::End => 1.0,
        }
    }
}
