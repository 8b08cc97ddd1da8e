#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

#[cfg(feature = "editor")]
pub mod editor;
mod effect;
mod error;
#[cfg(feature = "render")]
mod render;
mod sprite;
mod system;

pub use effect::{
    Axes, Beam, Blend, Contact, Curve, Decal, Effect, EffectFile, Emitter, Facing, Gradient, Light, Look,
    Medium, Place, Shape, Span, Watch,
};
pub use error::Error;
pub use glam;
#[cfg(feature = "render")]
pub use render::{MarkList, Renderer, Simulation, Stats, View};
pub use sprite::{Picture, Sprite};
pub use system::{Floor, Hit, Mark, Particle, PointLight, Snapshot, Spawn, System, World};
#[cfg(feature = "render")]
pub use {temblor_gfx as gfx, temblor_screenfx as screenfx};
