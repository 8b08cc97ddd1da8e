//! Marks on walls.

use glam::{Vec3, Vec4};

use crate::ModelId;

/// The shape of a decal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Hole,
    Scorch,
    Splat,
    /// A soft disc.
    Spot,
    /// An index in the scene's `decal_images`.
    Image(u32),
}

/// A mark that is projected onto the map, and never onto a model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Decal {
    pub position: Vec3,
    /// Out of the wall.
    pub normal: Vec3,
    pub radius: f32,
    /// About the normal, in radians.
    pub angle: f32,
    /// What the wall is multiplied by, and as `w` how strongly.
    pub color: Vec4,
    pub mark: Mark,
    /// The model of the brush entity that it is on and follows. `position` and `normal` are then in that model's space.
    pub brush: Option<ModelId>,
}
