//! Rays through the map and its doors and lifts, on the CPU.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use temblor_assets::Model;
use temblor_formats::Bsp;
use temblor_formats::bsp::Contents;
use temblor_scene::Scene;
use temblor_world::{Hull, HullSize, Hulls};

use crate::camera::entity_transform;

pub struct Walls {
    pub bsp: Arc<Bsp>,
    hulls: Hulls,
}

/// A solid part of the map, where it stands.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub hull: Hull<'a>,
    pub to_world: Affine3A,
    pub to_own: Affine3A,
}

impl Walls {
    pub fn new(bsp: &Arc<Bsp>) -> Self {
        Self { bsp: Arc::clone(bsp), hulls: Hulls::new(bsp) }
    }

    pub fn world(&self) -> Hull<'_> {
        self.hulls.hull(0, HullSize::Point)
    }

    pub fn is_solid(&self, point: Vec3) -> bool {
        matches!(self.world().contents_at(point), Contents::SOLID | Contents::SKY)
    }

    /// `point`, or a place close by if it is in a wall, as a light on a wall's face often is.
    pub fn open_place_near(&self, point: Vec3) -> Option<Vec3> {
        let ways = [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
        let nearby = [2.0, 8.0].into_iter().flat_map(|step| ways.map(|way| point + way * step));
        [point].into_iter().chain(nearby).find(|&place| !self.is_solid(place))
    }

    /// The world, and those of its opaque brush entities that may be in the way between two points.
    pub fn between<'a>(&'a self, scene: &'a Scene, from: Vec3, to: Vec3) -> impl Iterator<Item = Solid<'a>> {
        let entities = scene.brushes.iter().filter(|entity| entity.alpha >= 1.0 && entity.scale > 0.0);
        let entities = entities.filter_map(move |entity| {
            let Model::Brush { bsp, index } = scene.level.as_ref()?.model(entity.model)? else { return None };
            let model = bsp.models.get(*index).filter(|_| Arc::ptr_eq(bsp, &self.bsp))?;
            let far = Vec3::splat(model.mins.abs().max(model.maxs.abs()).length());
            let (min, max) = if entity.angles == Vec3::ZERO { (model.mins, model.maxs) } else { (-far, far) };
            let [min, max] = [min, max].map(|corner| entity.origin + corner * entity.scale);
            (from.min(to).cmple(max).all() && from.max(to).cmpge(min).all()).then(|| {
                let to_world = entity_transform(entity.origin, entity.angles, entity.scale);
                Solid { hull: self.hulls.hull(*index, HullSize::Point), to_world, to_own: to_world.inverse() }
            })
        });
        let world = Solid { hull: self.world(), to_world: Affine3A::IDENTITY, to_own: Affine3A::IDENTITY };
        [world].into_iter().chain(entities)
    }
}

impl Solid<'_> {
    pub fn holds(&self, point: Vec3) -> bool {
        self.hull.contents_at(self.to_own.transform_point3(point)) == Contents::SOLID
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.hull.is_clear(self.to_own.transform_point3(from), self.to_own.transform_point3(to))
    }
}
