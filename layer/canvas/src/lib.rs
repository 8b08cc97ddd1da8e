//! A 2D draw list and its image atlas, with no GPU in it.
//!
//! A [`Canvas`] is plain owned data: fill it on one thread, send it to another, draw it there (with
//! `temblor-compose`, say), then [`clear`](Canvas::clear) and fill it again without allocating. Coordinates are
//! the target's pixels, from the top left corner. Later calls cover earlier ones. Alpha is premultiplied.
//!
//! ```
//! use temblor_canvas::{Canvas, Color, Image, Rect, vec2};
//!
//! let checks = Image::from_fn(2, 2, |x, y| if x == y { Color::WHITE } else { Color::BLACK });
//! let mut canvas = Canvas::default();
//! let mut screen = canvas.painter();
//! screen.fill(Rect::new(0.0, 0.0, 640.0, 480.0), Color::rgb(0, 0, 64));
//!
//! let mut panel = screen.transformed(vec2(100.0, 100.0), 4.0);
//! panel.tile(&checks, Rect::new(0.0, 0.0, 32.0, 8.0), Color::WHITE.faded(0.5));
//! assert_eq!(canvas.len(), 2);
//! ```

#![warn(missing_docs)]

mod atlas;
mod color;
mod font;
mod image;
mod list;
mod painter;
mod rect;

pub use atlas::{Atlas, Placement, Slot};
pub use color::Color;
pub use font::BitmapFont;
pub use glam::{UVec2, Vec2, uvec2, vec2};
pub use image::Image;
pub use list::{Canvas, Quad};
pub use painter::Painter;
pub use rect::Rect;
