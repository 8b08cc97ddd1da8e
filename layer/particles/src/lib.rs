//! Particle effects from text files: simulation, drawing and an editor, on wgpu.
#![warn(missing_docs)]

mod effect;
mod error;
mod sprite;
mod system;

pub use effect::{
    Axes, Beam, Blend, Contact, Curve, Decal, Effect, EffectFile, Emitter, Facing, Gradient, Light, Look,
    Medium, Place, Shape, Span, Watch,
};
pub use error::Error;
pub use glam;
pub use sprite::{Picture, Sprite};
pub use system::{Floor, Hit, Mark, Particle, PointLight, Snapshot, Spawn, System, World};
