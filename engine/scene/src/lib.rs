//! The plain data that passes between the game and its devices: a [`Frame`] for the renderer and its [`Report`] back,
//! [`SoundEvent`]s for the mixer, and the [`Hardware`] that menus show.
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
mod scene;
mod settings;
mod sound;
mod view;

pub use decal::{Decal, Mark};
pub use entities::{BrushEntity, DynamicLight, Leap, ModelEntity, Particle, PlayerColors, SpriteEntity};
pub use frame::{Frame, Framing, Photo, PostEffect};
pub use hardware::{Hardware, Monitor, VideoMode};
pub use level::{Level, ModelId};
pub use lines::{Line, Stroke};
pub use look::{Look, Preset, Shadows};
pub use report::{Capture, PASSES, Report};
pub use scene::{Fog, Scene};
pub use settings::{Buffer, MipFilter, OcclusionCulling, ParticleShape, Settings, Shading, TextureFilter};
pub use sound::{Listener, SoundEvent};
pub use temblor_formats::bsp::LIGHT_STYLES;
pub use view::{Axes, View};
