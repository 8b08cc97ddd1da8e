//! What lighting a level in real time takes, made once for it.

use glam::Vec3;
use temblor_formats::lamps::Lamp;
use temblor_gfx::RenderDevice;
use temblor_scene::Level;
use wgpu::TextureView;

use super::fixtures::{Fixtures, Origin, lamps_in_file};
use super::indirect;
use super::walls::Walls;
use crate::world::World;

/// How many times its lightmap a wall may be lit by the lamps that the lightmap was made from.
const MOST_GAIN: f32 = 1.5;
/// The share of a lightmap that stands for indirect light where nothing says how much is.
const ASSUMED_SHARE: f32 = 0.3;
/// The least light of a map that has no lightmaps, so that what no lamp reaches can still be made out.
const LEAST_LIGHT: f32 = 12.0;

pub struct Realtime {
    pub fixtures: Fixtures,
    /// The `.rtlights` that it was made from, if any.
    from_file: Option<Vec<Lamp>>,
    /// The lightmaps that it was made for, and what is left of them.
    baked: TextureView,
    indirect: TextureView,
}

impl Realtime {
    pub fn new(gpu: &RenderDevice, level: &Level, walls: &Walls, world: &World) -> Self {
        let mut fixtures = Fixtures::new(level, walls);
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
        let from_file = lamps_in_file(level).map(<[Lamp]>::to_vec);
        Self { fixtures, from_file, baked: world.lightmaps.clone(), indirect }
    }

    pub fn is_for(&self, level: &Level, world: &World) -> bool {
        self.baked == world.lightmaps && self.from_file.as_deref() == lamps_in_file(level)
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
