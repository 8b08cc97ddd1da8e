//! Boxes of ammunition and health are maps of their own, with lightmaps that know nothing of where they stand.

use std::sync::Arc;

use glam::Vec3;
use temblor_assets::Model;
use temblor_scene::{Level, Scene};
use temblor_world::light_at;

use super::World;

/// A larger model is a piece of scenery, whose own light was made with care.
const MOST_SIDE: f32 = 96.0;
/// In samples. A player has to be able to find an item in the dark, and to tell what it is in the sun.
const LEAST_LIGHT: f32 = 24.0;
const MOST_LIGHT: f32 = 160.0;

/// The centre of a model that is an item.
pub fn centre(model: &Model, level: &Level) -> Option<Vec3> {
    let Model::Brush { bsp, index } = model else { return None };
    let model = bsp.models.get(*index).filter(|_| !Arc::ptr_eq(bsp, &level.world))?;
    ((model.maxs - model.mins).max_element() <= MOST_SIDE).then(|| model.mins.midpoint(model.maxs))
}

/// The samples for an item whose centre is at `point`, unless the map has no light.
pub fn room_light(world: &World, scene: &Scene, point: Vec3) -> Option<[u8; 3]> {
    let light = match world.least_light {
        Some(least) => least,
        None if world.bsp().lighting.is_empty() => return None,
        None => light_at(world.bsp(), point, &scene.light_styles),
    };
    let light = light + (LEAST_LIGHT - light.max_element()).max(0.0);
    Some((light * (MOST_LIGHT / light.max_element()).min(1.0)).as_u8vec3().to_array())
}
