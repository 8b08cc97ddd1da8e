//! The plain data that describes one frame: all that the renderer and the mixer are told.
//!
//! Space is Quake's: x forward, y left, z up. Angles are pitch (down is positive), yaw and roll, in degrees.
//! Colours are gamma-encoded.

mod decal;
mod entities;
mod frame;
mod hardware;
mod level;
mod lines;
pub mod look;
mod report;
mod settings;
mod sound;
mod view;

pub use decal::{Decal, Mark};
pub use entities::{BrushEntity, DynamicLight, Leap, ModelEntity, Particle, PlayerColors, SpriteEntity};
pub use frame::{Fog, Frame, Framing, Photo, PostEffect, Scene};
pub use hardware::{Hardware, Monitor, VideoMode};
pub use level::{Level, ModelId};
pub use lines::{Line, Stroke};
pub use look::{Look, Preset, Shadows};
pub use report::{Capture, PASSES, Report};
pub use settings::{Buffer, MipFilter, OcclusionCulling, ParticleShape, Settings, Shading, TextureFilter};
pub use sound::{Listener, SoundEvent};
pub use temblor_formats::bsp::LIGHT_STYLES;
pub use view::{Axes, View};
