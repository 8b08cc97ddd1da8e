//! Finding surfaces for decals.

use std::f32::consts::TAU;

use glam::Vec3;

use super::dice::Dice;
use super::{Hit, Mark, Spawn, Step};
use crate::{Decal, Shape};

/// Leaves a mark on the nearest surface within the decal's reach, looking against the direction and along each axis.
pub fn search(decal: &Decal, spawn: &Spawn, time: f64, dice: &mut Dice, step: &mut Step<'_>) {
    // The effect may be in the surface itself.
    let middle = spawn.along(decal.at.share(dice.share())) + spawn.direction * (0.25 * spawn.scale);
    let aside = middle + dice.in_shape(Shape::Ball) * (decal.scatter * spawn.scale);
    let blocked = (decal.scatter > 0.0).then(|| trace(middle, aside, step)).flatten();
    let ways = [-spawn.direction].into_iter().chain(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]));
    let nearest = || {
        let hits = ways.filter_map(|way| trace(aside, aside + way * (decal.reach * spawn.scale), step));
        hits.min_by(|a, b| a.0.fraction.total_cmp(&b.0.fraction))
    };
    if let Some(found) = blocked.or_else(nearest) {
        leave(decal, found, (spawn.scale, spawn.tint), time, dice, step);
    }
}

fn trace(from: Vec3, to: Vec3, step: &Step<'_>) -> Option<(Hit, Vec3)> {
    step.world.trace(from, to).map(|hit| (hit, from.lerp(to, hit.fraction)))
}

pub fn leave(
    decal: &Decal,
    (hit, position): (Hit, Vec3),
    (scale, tint): (f32, Vec3),
    time: f64,
    dice: &mut Dice,
    step: &mut Step<'_>,
) {
    if dice.share() >= decal.chance || !decal.medium.holds(position + hit.normal * scale, step.world) {
        return;
    }
    step.marks.push(Mark {
        position,
        normal: hit.normal,
        surface: hit.surface,
        size: dice.within(decal.size) * scale,
        angle: dice.share() * TAU,
        color: (dice.color(decal.tint) * tint).extend(dice.within(decal.opacity)),
        blend: decal.blend,
        sprite: decal.sprite.clone(),
        cell: dice.below(decal.sprite.frames().len()) as u32,
        time,
        life: decal.life,
    });
}
