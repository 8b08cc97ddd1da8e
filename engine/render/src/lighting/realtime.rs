//! What lighting a level in real time takes, made once for it.

use glam::Vec3;
use temblor_gfx::RenderDevice;
use temblor_scene::Level;
use wgpu::TextureView;

use super::fixtures::{Fixtures, Origin};
use super::group::Wearer;
use super::indirect;
use super::relief::{Member, Relief};
use super::walls::Walls;
use crate::level::LoadedLevel;
use crate::world::World;

/// How many times its lightmap a wall may be lit by the lamps that the lightmap was made from.
const MOST_GAIN: f32 = 1.5;
/// The share of a lightmap that stands for indirect light where nothing says how much is.
const ASSUMED_SHARE: f32 = 0.3;
/// The least light of a map that has no lightmaps, so that what no lamp reaches can still be made out.
const LEAST_LIGHT: f32 = 12.0;

pub struct Realtime {
    pub fixtures: Fixtures,
    /// The lightmaps that it was made for, and what is left of them.
    baked: TextureView,
    indirect: TextureView,
}

impl Realtime {
    pub fn new(gpu: &RenderDevice, walls: &Walls, world: &World) -> Self {
        let mut fixtures = Fixtures::new(walls);
        let traced = (fixtures.origin == Origin::Compiled).then(|| indirect::trace(walls, &fixtures));
        if let Some(traced) = &traced {
            fixtures.keep_to(traced.iter().flat_map(|face| &face.lit_by).copied());
        }
        let least = indirect::bytes(least_light(&fixtures).unwrap_or_default());
        let indirect = world.lightmaps_from(gpu, least, |bsp, face| match &traced {
            Some(traced) if std::ptr::eq(bsp, world.bsp()) => traced[face].samples.as_slice().into(),
            _ => {
                indirect::dimmed(bsp, face, if std::ptr::eq(bsp, world.bsp()) { ASSUMED_SHARE } else { 1.0 })
                    .into()
            }
        });
        Self { fixtures, baked: world.lightmaps.clone(), indirect }
    }

    pub fn is_for(&self, world: &World) -> bool {
        self.baked == world.lightmaps
    }

    /// What is drawn far from the eye, and what lamps are added to near it.
    pub fn lightmaps(&self) -> [&TextureView; 2] {
        [if self.least_light().is_some() { &self.indirect } else { &self.baked }, &self.indirect]
    }

    pub fn least_light(&self) -> Option<Vec3> {
        least_light(&self.fixtures)
    }

    pub fn most_gain(&self) -> f32 {
        if self.fixtures.origin == Origin::Compiled { MOST_GAIN } else { 1e6 }
    }
}

/// That of a map with lamps and no lightmaps. One with neither stays at full brightness.
fn least_light(fixtures: &Fixtures) -> Option<Vec3> {
    match fixtures.origin {
        Origin::Unlit(least) if !fixtures.is_empty() => Some(least.max(Vec3::splat(LEAST_LIGHT))),
        _ => None,
    }
}

/// Reads and uploads all of a level's normal and gloss maps.
pub fn reliefs(gpu: &RenderDevice, level: &Level, loaded: &LoadedLevel) -> Vec<(Wearer, Relief)> {
    let walls =
        loaded.world.reliefs().map(|(array, members)| (Wearer::Walls(array), Relief::new(gpu, members)));
    let models = (0..level.models.len() as u32).filter_map(|id| Some((id, loaded.model(id)?)));
    let skins = models.flat_map(|(id, model)| {
        (0..).zip(&model.source.wardrobe.images).filter_map(move |(image, skin)| {
            let files = skin.files.as_ref()?.relief.clone()?;
            Some((Wearer::Skin(id, image), Relief::new(gpu, &[Member { files, layer: 0, repeats: [1, 1] }])))
        })
    });
    walls.chain(skins).collect()
}
