//! What casts shadows beside the world.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use glam::{Affine3A, Vec3};
use rustc_hash::FxBuildHasher;
use temblor_mesh::geometry::Bounds;
use temblor_scene::Scene;

use super::casters::Casters;
use super::scenery::Scenery;
use crate::camera::entity_transform;
use crate::lighting::Entry;

/// A thing casts no shadow from a light that is this close to its box, such as its own flame or its own shot.
const OWN_LIGHT: f32 = 4.0;

/// A door, an item or a model, where it stands.
pub struct Mover {
    pub min: Vec3,
    pub max: Vec3,
    pub to_world: Affine3A,
    pub shape: Shape,
    /// Changes when its shadow does.
    pub mark: u64,
}

pub enum Shape {
    Brush(Range<u32>),
    /// An index in [`Casters::list`].
    Model(usize),
}

impl Mover {
    pub fn may_shade(&self, light: &Entry) -> bool {
        let gap = light.lamp.origin.max(self.min).min(self.max).distance(light.lamp.origin);
        (OWN_LIGHT..light.lamp.falloff.reach).contains(&gap)
            && self.min.cmple(light.max).all()
            && self.max.cmpge(light.min).all()
    }
}

pub fn find(scene: &Scene, scenery: &Scenery, casters: &Casters) -> impl Iterator<Item = Mover> {
    let brushes = scene.brushes.iter().filter(|entity| entity.alpha >= 1.0).filter_map(|entity| {
        let brush = scenery.brush(entity.model)?;
        let to_world = entity_transform(entity.origin, entity.angles, entity.scale);
        let Bounds { min, max } = Bounds { min: brush.min, max: brush.max }.transformed(to_world);
        let (shape, mark) =
            (Shape::Brush(brush.indices.clone()), mark(&to_world.to_cols_array(), entity.model));
        Some(Mover { min, max, to_world, shape, mark })
    });
    let solid = casters.list.iter().enumerate().filter(|(_, caster)| caster.entity.alpha >= 0.5);
    let models = solid.map(|(index, caster)| {
        let (entity, centre) = (&caster.entity, caster.min.midpoint(caster.max));
        // A shadow map has no half shades, so a far model dwindles instead. Steps spare its tiles.
        let size = (caster.presence * 16.0).round() / 16.0;
        let to_world = Affine3A::from_translation(centre * (1.0 - size))
            * Affine3A::from_scale(Vec3::splat(size))
            * caster.to_world;
        let mark = mark(
            &to_world.to_cols_array(),
            (entity.model, entity.skin, entity.poses, entity.blend.to_bits()),
        );
        Mover { min: caster.min, max: caster.max, to_world, shape: Shape::Model(index), mark }
    });
    brushes.chain(models)
}

/// A hash.
pub fn mark(numbers: &[f32], more: impl Hash) -> u64 {
    FxBuildHasher.hash_one((bytemuck::cast_slice::<f32, u8>(numbers), more))
}
