//! Dynamic lights: flashes that fade by themselves, and the glow that an entity has while it is present.

use fastrand::Rng;
use glam::Vec3;
use temblor_formats::mdl::ModelFlags;
use temblor_net::{EntityState, entity_effect};
use temblor_scene::{Axes, DynamicLight};

const MOST_FLASHES: usize = 1024;
const CHEST: Vec3 = Vec3::new(0.0, 0.0, 16.0);

#[derive(Debug)]
struct Flash {
    /// The entity that fired, which has one flash at a time.
    owner: Option<u16>,
    light: DynamicLight,
    end: f64,
    /// Radius lost in a second.
    decay: f32,
}

#[derive(Debug, Default)]
pub struct Flashes(Vec<Flash>);

fn white(origin: Vec3, radius: f32) -> DynamicLight {
    DynamicLight { origin, radius, color: Vec3::ONE, min_light: 0.0, casts_shadows: true, corona: 1.0 }
}

/// Extra radius that changes 72 times a second of game time, so that a frozen scene stays still.
fn flicker(entity: u16, time: f64) -> f32 {
    Rng::with_seed(((time * 72.0) as u64) << 16 | u64::from(entity)).u8(..32).into()
}

impl Flashes {
    pub fn explosion(&mut self, origin: Vec3, time: f64) {
        self.add(Flash { owner: None, light: white(origin, 350.0), end: time + 0.5, decay: 300.0 });
    }

    pub fn muzzle(&mut self, entity: u16, state: &EntityState, time: f64) {
        let origin = state.origin + CHEST + Axes::new(state.angles).forward * 18.0;
        let light = DynamicLight { min_light: 32.0, ..white(origin, 200.0 + flicker(entity, time)) };
        self.0.retain(|flash| flash.owner != Some(entity));
        self.add(Flash { owner: Some(entity), light, end: time + 0.1, decay: 0.0 });
    }

    fn add(&mut self, flash: Flash) {
        if self.0.len() < MOST_FLASHES {
            self.0.push(flash);
        }
    }

    pub fn step(&mut self, time: f64, seconds: f32) {
        self.0.retain_mut(|flash| {
            flash.light.radius -= flash.decay * seconds;
            flash.end >= time && flash.light.radius > 0.0
        });
    }

    pub fn lights(&self) -> impl Iterator<Item = DynamicLight> {
        self.0.iter().map(|flash| flash.light)
    }
}

/// The light that an entity gives by its effects or its model, if any.
pub fn glow(entity: u16, origin: Vec3, effects: u8, flags: ModelFlags, time: f64) -> Option<DynamicLight> {
    const BY_PRIORITY: [(u8, Vec3, f32, Vec3); 4] = [
        (entity_effect::PENTAGRAM_LIGHT, Vec3::ZERO, 200.0, Vec3::new(1.0, 0.25, 0.25)),
        (entity_effect::QUAD_LIGHT, Vec3::ZERO, 200.0, Vec3::new(0.25, 0.25, 1.0)),
        (entity_effect::DIM_LIGHT, Vec3::ZERO, 200.0, Vec3::ONE),
        (entity_effect::BRIGHT_LIGHT, CHEST, 400.0, Vec3::ONE),
    ];
    if flags.contains(ModelFlags::ROCKET) {
        return Some(white(origin, 200.0));
    }
    let &(_, offset, radius, color) = BY_PRIORITY.iter().find(|(bit, ..)| effects & bit != 0)?;
    Some(DynamicLight { color, ..white(origin + offset, radius + flicker(entity, time)) })
}
