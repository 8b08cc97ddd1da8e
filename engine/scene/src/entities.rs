//! The things in a scene. Angles follow [`crate::Axes`] for every kind: the client has already undone
//! the reversed pitch that Quake gives MDL models.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::ModelId;

/// A door, a lift or an item box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BrushEntity {
    pub model: ModelId,
    pub origin: Vec3,
    pub angles: Vec3,
    pub scale: f32,
    pub alpha: f32,
    /// Shows the textures' alternate animations, as a pressed button does.
    pub alternate: bool,
}

/// The palette rows (0 to 15) that replace a skin's shirt and trousers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlayerColors {
    pub top: u8,
    pub bottom: u8,
}

/// Vertices that move farther than `from` between two poses are blended less, and past `to` not at all.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Leap {
    pub from: f32,
    pub to: f32,
}

/// A model with poses and skins.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ModelEntity {
    pub model: ModelId,
    pub origin: Vec3,
    pub angles: Vec3,
    pub scale: f32,
    pub alpha: f32,
    /// The pose that it comes from, and the one that it goes to.
    pub poses: [u32; 2],
    /// 0 at the first pose, 1 at the second.
    pub blend: f32,
    pub leap: Option<Leap>,
    /// An index in the `outfits` of the model's wardrobe.
    pub skin: u32,
    /// The light on it, dynamic lights included, after the division by 200 and before shading and overbright.
    pub light: Vec3,
    /// The map's own light at its place, in samples. Lighting by pixel falls back on it where it finds no floor.
    pub ambient: Vec3,
    /// What the red, green and blue of those samples are raised to add up to.
    pub least_light: f32,
    pub casts_shadow: bool,
    pub colors: Option<PlayerColors>,
}

/// A sprite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpriteEntity {
    pub model: ModelId,
    pub origin: Vec3,
    pub angles: Vec3,
    pub scale: f32,
    pub alpha: f32,
    /// An index in the sprite's `images`.
    pub image: u32,
}

/// A particle, as the GPU takes it.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    pub position: Vec3,
    pub color: [u8; 4],
}

/// A light that adds `(radius - distance) * color` to samples that run from 0 to 255.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DynamicLight {
    pub origin: Vec3,
    pub radius: f32,
    pub color: Vec3,
    /// It adds nothing where it would add less than this.
    pub min_light: f32,
    pub casts_shadows: bool,
    /// The strength of its halo, where 1 is that of Quake's own lights.
    pub corona: f32,
}
