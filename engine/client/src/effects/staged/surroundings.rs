//! The map and its doors and lifts, as effects meet them.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};
use temblor_assets::Model;
use temblor_formats::bsp::Contents;
use temblor_particles::{Hit, World};
use temblor_scene::{Axes, LIGHT_STYLES, ModelId};
use temblor_world::{Hull, HullSize, light_at};

use crate::entities::Entity;
use crate::light::LightStyles;
use crate::precache::Precache;
use crate::view::submerges;

/// The sample at which smoke has its own colour, and the least and most that light does to it.
const PLAIN_LIGHT: f32 = 100.0;
const LIGHT_RANGE: [f32; 2] = [0.3, 1.3];
/// Messages round a place on a wall, perhaps into it, by less than this.
const ROUNDING: f32 = 0.5;
const WAYS: [Vec3; 6] = [Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z];

/// A part of the map that is an entity.
#[derive(Debug)]
pub struct Mover {
    pub model: ModelId,
    /// Its number among the map's parts.
    part: usize,
    pub to_own: Affine3A,
    bounds: [Vec3; 2],
}

impl Mover {
    pub fn of(entity: &Entity, precache: &Precache) -> Option<Self> {
        let model = entity.state.model.into();
        let Model::Brush { bsp, index } = precache.level.model(model)? else { return None };
        let (Axes { forward, right, up }, scale) =
            (Axes::new(entity.shown.angles), entity.state.scale.factor());
        let turn = Mat3::from_cols(forward, -right, up) * scale;
        let (to_world, part) =
            (Affine3A::from_mat3_translation(turn, entity.shown.origin), &bsp.models[*index]);
        let middle = to_world.transform_point3(part.mins.midpoint(part.maxs));
        let reach = turn.abs() * ((part.maxs - part.mins) / 2.0 + 1.0);
        (Arc::ptr_eq(bsp, &precache.level.world) && scale > 0.0).then(|| Self {
            model,
            part: *index,
            to_own: to_world.inverse(),
            bounds: [middle - reach, middle + reach],
        })
    }
}

/// A [`Hit`]'s surface is the model of a mover, or 0 for the world.
pub struct Surroundings<'a> {
    precache: &'a Precache,
    pub movers: &'a [Mover],
    styles: &'a LightStyles,
    time: f64,
    style_values: OnceCell<[f32; LIGHT_STYLES]>,
}

impl<'a> Surroundings<'a> {
    pub fn new(precache: &'a Precache, movers: &'a [Mover], styles: &'a LightStyles, time: f64) -> Self {
        Self { precache, movers, styles, time, style_values: OnceCell::new() }
    }

    /// The movers that may lie between two points, each with its hull.
    fn near(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (&Mover, Hull<'_>)> {
        let (low, high) = (from.min(to), from.max(to));
        let is_near =
            move |mover: &&Mover| low.cmple(mover.bounds[1]).all() && high.cmpge(mover.bounds[0]).all();
        self.movers
            .iter()
            .filter(is_near)
            .map(|mover| (mover, self.precache.hulls().hull(mover.part, HullSize::Point)))
    }

    fn is_open(&self, at: Vec3) -> bool {
        self.precache.walls().contents_at(at) != Contents::SOLID
            && (self.near(at, at))
                .all(|(mover, hull)| hull.contents_at(mover.to_own.transform_point3(at)) != Contents::SOLID)
    }

    /// A place in the open for an impact at `origin`, and the normal of the nearest surface within `reach`, or zero.
    pub fn impact(&self, origin: Vec3, reach: f32) -> (Vec3, Vec3) {
        let nudges = [Vec3::ZERO].into_iter().chain(WAYS.map(|way| way * ROUNDING));
        let origin = nudges.map(|nudge| origin + nudge).find(|&at| self.is_open(at)).unwrap_or(origin);
        let hits = WAYS.into_iter().filter_map(|way| {
            let hit = self.trace(origin, origin + way * reach)?;
            Some((hit.fraction * way.dot(hit.normal).abs(), hit.normal))
        });
        (origin, hits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::ZERO, |(_, normal)| normal))
    }
}

impl World for Surroundings<'_> {
    fn trace(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let through = |hull: Hull, from, to, surface| {
            let trace = hull.trace(from, to);
            (trace.fraction < 1.0).then_some(Hit { fraction: trace.fraction, normal: trace.normal, surface })
        };
        let on_movers = self.near(from, to).filter_map(|(Mover { to_own, model, .. }, hull)| {
            let hit = through(hull, to_own.transform_point3(from), to_own.transform_point3(to), *model)?;
            Some(Hit { normal: (to_own.matrix3.transpose() * hit.normal).normalize(), ..hit })
        });
        let hits = through(self.precache.walls(), from, to, 0).into_iter().chain(on_movers);
        hits.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// Nothing bubbles in lava.
    fn is_liquid(&self, at: Vec3) -> bool {
        let contents = self.precache.walls().contents_at(at);
        submerges(contents) && contents != Contents::LAVA
    }

    fn light(&self, at: Vec3) -> Vec3 {
        let styles = self.style_values.get_or_init(|| self.styles.values(self.time, false));
        let [least, most] = LIGHT_RANGE.map(Vec3::splat);
        (light_at(self.precache.world(), at, styles) / PLAIN_LIGHT).clamp(least, most)
    }
}
