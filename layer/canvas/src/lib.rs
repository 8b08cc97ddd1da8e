#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod backend;
mod camera;
mod canvas;
mod color;
#[cfg(feature = "files")]
mod files;
mod font;
mod image;
mod material;
mod painter;
mod paints;
mod path;
mod rect;
mod sprite;
#[cfg(feature = "text")]
mod text;
mod turn;

pub use camera::Camera;
pub use canvas::{Canvas, Quad};
pub use color::Color;
pub use font::BitmapFont;
pub use glam::{Affine2, UVec2, Vec2, uvec2, vec2};
pub use material::{Blend, Material};
pub use painter::{Painter, Vertex};
pub use path::{Path, Stroke};
pub use rect::Rect;
pub use sprite::Sprite;
#[cfg(feature = "text")]
pub use text::{Align, Font, FontError, Fonts, TextStyle};

pub use self::image::{Image, ImageError, WeakImage};
