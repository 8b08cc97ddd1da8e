//! A map's lamps, each with the part of the map that it can reach, and the choice of those that a frame draws.

use std::ops::ControlFlow;

use glam::Vec3;
use rayon::prelude::*;
use temblor_formats::Bsp;
use temblor_formats::lamps::{Falloff, Lamp, Lamps, Sun};
use temblor_scene::Level;
use temblor_world::{VisibleSet, leafs_touching};

use super::table::{Entry, MAX_LIGHTS};
use super::walls::Walls;
use crate::sight::Sight;

/// Beyond this distance from the eye the lightmaps are drawn, and lamps are not.
pub const FARTHEST: f32 = 2048.0;
/// That distance shrinks until it holds no more lamps than this, in view or not, so turning leaves it as it is.
const MOST_NEAR: usize = 256;
/// A map's lamps past this many are left to the lightmaps.
const MOST_FIXTURES: usize = 8192;
/// The share of an entity's light that is drawn directly. The rest stays in the lightmaps and keeps shadows from
/// being black.
const DIRECT_SHARE: f32 = 0.9;
/// Where an endless falloff has come down to this many samples, it is left to the lightmaps too. Such tails are most
/// of the lights on a pixel, and their shadows would hardly show.
const FAINTEST: f32 = 16.0;
/// More than light reaches past the last sample that it was seen on.
const MARGIN: f32 = 48.0;

/// Where the lamps come from, and so how they stand to the lightmaps.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Origin {
    /// The lightmaps were made from them.
    Compiled,
    /// They are from a `.rtlights` file, and owe the lightmaps nothing.
    File,
    /// The map has no lightmaps. This is its least light.
    Unlit(Vec3),
}

pub struct Fixture {
    pub lamp: Lamp,
    /// The leafs that it may shine into, and the box round its reach in them.
    pub leafs: Vec<u32>,
    pub min: Vec3,
    pub max: Vec3,
}

pub struct Fixtures {
    pub all: Vec<Fixture>,
    pub sun: Option<Sun>,
    pub origin: Origin,
    visible: VisibleSet,
    /// Each one's distance from the eye to its box, and its number.
    near: Vec<(f32, u32)>,
}

/// The lamps of a map: those of its `.rtlights` file, or else of its entities.
pub fn lamps_of(level: &Level) -> Lamps {
    let compiled = Lamps::from_entities(&level.world.entities);
    Lamps { lamps: lamps_in_file(level).map_or(compiled.lamps, <[Lamp]>::to_vec), ..compiled }
}

pub fn lamps_in_file(level: &Level) -> Option<&[Lamp]> {
    level.replacements.lamps_of_map(&level.world)
}

impl Fixtures {
    pub fn new(level: &Level, walls: &Walls) -> Self {
        let Lamps { lamps, sun, least } = lamps_of(level);
        let origin = match lamps_in_file(level) {
            _ if walls.bsp.lighting.is_empty() => Origin::Unlit(least),
            Some(_) => Origin::File,
            None => Origin::Compiled,
        };
        let share = if origin == Origin::Compiled { DIRECT_SHARE } else { 1.0 };
        let place = |lamp: &Lamp| {
            let reach = if origin == Origin::Compiled { strong_reach(lamp) } else { lamp.falloff.reach };
            let falloff = Falloff { reach, ..lamp.falloff };
            Fixture::new(walls, Lamp { color: lamp.color * share, falloff, ..*lamp }).filter(|_| reach >= 1.0)
        };
        Self {
            all: lamps.par_iter().take(MOST_FIXTURES).filter_map(place).collect(),
            sun: sun.map(|sun| Sun { color: sun.color * share, ..sun }),
            origin,
            visible: VisibleSet::default(),
            near: Vec::new(),
        }
    }

    /// Cuts each lamp's box down to those that `lit` has for its number, and drops the lamps that light nothing.
    pub fn keep_to(&mut self, lit: impl Iterator<Item = (u32, (Vec3, Vec3))>) {
        let mut boxes = vec![(Vec3::MAX, Vec3::MIN); self.all.len()];
        for (number, (min, max)) in lit {
            let own = &mut boxes[number as usize];
            *own = (own.0.min(min), own.1.max(max));
        }
        let mut boxes = boxes.into_iter();
        self.all.retain_mut(|fixture| {
            let Some((min, max)) = boxes.next().filter(|(min, max)| min.x <= max.x) else { return false };
            fixture.min = fixture.min.max(min.min(fixture.lamp.origin) - MARGIN);
            // Under the sky no face bounds it from above.
            fixture.max = fixture.max.min((max.max(fixture.lamp.origin) + MARGIN).with_z(f32::MAX));
            true
        });
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.sun.is_none()
    }

    /// Adds the lamps that light what is in view, the nearest first. Returns the distance from the eye within which
    /// none is missing.
    pub fn choose(
        &mut self,
        Sight { scene, camera, .. }: Sight<'_>,
        bsp: &Bsp,
        list: &mut Vec<Entry>,
    ) -> f32 {
        let gap = |fixture: &Fixture| {
            let to_box = camera.eye.max(fixture.min).min(fixture.max).distance(camera.eye);
            to_box.max(fixture.lamp.origin.distance(camera.eye) - fixture.lamp.falloff.reach)
        };
        self.near.clear();
        self.near.extend(self.all.iter().map(gap).zip(0..).filter(|&(gap, _)| gap < FARTHEST));
        self.near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut range = self.near.get(MOST_NEAR).map_or(FARTHEST, |&(gap, _)| gap);
        self.near.truncate(MOST_NEAR);

        self.visible.look_from_around(bsp, camera.eye);
        let first = list.len();
        for &(gap, number) in &self.near {
            let Fixture { lamp, ref leafs, min, max } = self.all[number as usize];
            let value = scene.light_styles[usize::from(lamp.style)];
            let shows = value > 0.0
                && camera.frustum.touches_box(min, max)
                && camera.frustum.touches_sphere(lamp.origin, lamp.falloff.reach)
                && leafs.iter().any(|&leaf| self.visible.contains(leaf as usize));
            if shows && list.len() == MAX_LIGHTS {
                range = gap;
                break;
            } else if shows {
                list.push(Entry { min, max, ..Entry::new(Lamp { color: lamp.color * value, ..lamp }) });
            }
        }
        let distance = |entry: &Entry| entry.lamp.origin.distance_squared(camera.eye);
        list[first..].sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        range
    }
}

impl Fixture {
    /// None if it is buried.
    fn new(walls: &Walls, lamp: Lamp) -> Option<Self> {
        let origin = if lamp.casts_shadows { walls.open_place_near(lamp.origin)? } else { lamp.origin };
        let (bsp, lamp, mut seen) = (&*walls.bsp, Lamp { origin, ..lamp }, VisibleSet::default());
        seen.look_from(bsp, origin);
        let (own, (low, high)) = (bsp.leaf_at(origin), bounds(&lamp));
        let (mut leafs, mut min, mut max) = (Vec::new(), origin, origin);
        let _ = leafs_touching(bsp, low, high, |index| {
            let leaf = &bsp.leafs[index];
            // Light passes through liquids that vis took to be opaque.
            let is_seen = index == own || seen.contains(index) || leaf.contents != bsp.leafs[own].contents;
            let is_near = origin.max(leaf.mins).min(leaf.maxs).distance(origin) < lamp.falloff.reach;
            if is_near && (is_seen || !lamp.casts_shadows) {
                leafs.push(index as u32);
                (min, max) = (min.min(leaf.mins), max.max(leaf.maxs));
            }
            ControlFlow::Continue(())
        });
        Some(Self { lamp, leafs, min: (min - 1.0).max(low), max: (max + 1.0).min(high) })
    }
}

/// How far a lamp is brighter than [`FAINTEST`], if it has no end of its own before that.
fn strong_reach(lamp: &Lamp) -> f32 {
    let Falloff { reach, divisor, .. } = lamp.falloff;
    if divisor.y + divisor.z == 0.0 {
        return reach;
    }
    let excess = (lamp.color.max_element() / FAINTEST - divisor.x).max(0.0);
    let root = (divisor.y * divisor.y + 4.0 * divisor.z * excess).sqrt();
    reach.min(2.0 * excess / (divisor.y + root).max(1e-12))
}

/// The box round all that a lamp would light in open space.
fn bounds(lamp: &Lamp) -> (Vec3, Vec3) {
    let extent = |way: f32| {
        let Some(cone) = lamp.cone else { return Vec3::ONE };
        let off_cone = |along: f32| ((along * way).clamp(-1.0, 1.0).acos() - cone.outer.acos()).max(0.0);
        cone.axis.map(|along| off_cone(along).cos().max(0.0))
    };
    (lamp.origin - extent(-1.0) * lamp.falloff.reach, lamp.origin + extent(1.0) * lamp.falloff.reach)
}
