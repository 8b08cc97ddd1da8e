//! What a renderer needs in order to draw a canvas. A program that only draws needs none of it.
//!
//! A canvas holds [`Shape`]s in call order, already in the target's pixels and already clipped. Each names a
//! [`Paint`]. An [`Order`] visits them from back to front, and an [`Atlas`] finds room for their images.

mod atlas;
mod order;

pub use atlas::{Atlas, Placement, Slot};
use glam::Vec2;
pub use order::Order;

use crate::{Blend, Color, Image, Material, Rect};

/// A quad or a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// In pixels, in the order of [`Rect::corners`]. A triangle's third is repeated.
    pub corners: [Vec2; 4],
    /// The texels that it shows, mirrored where `min` is above `max`. With no image, part of [`Rect::UNIT`].
    pub source: Rect,
    /// An index into [`Canvas::paints`](crate::Canvas::paints).
    pub paint: u32,
    /// How colour and texels are laid over it.
    pub form: Form,
}

/// How colour and texels are laid over a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)] // With a tag of one byte, shapes are copied in unaligned pieces, which stalls.
pub enum Form {
    /// The source's corners are at the shape's, and are multiplied by one colour.
    Plain(Color),
    /// The same, but the source reaches beyond the image, which repeats.
    Tiled(Color),
    /// A triangle whose corners are described at this index of [`Canvas::gradients`](crate::Canvas::gradients).
    /// The source only limits which texels may be shown.
    Gradient(u32),
}

/// What varies between the corners of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    /// The place in the image at each corner.
    pub texels: [Vec2; 3],
    /// The colour that it is multiplied by there.
    pub colors: [Color; 3],
    /// Whether the image repeats, in place of being held to the source.
    pub repeats: bool,
}

/// The state that shapes are drawn with.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// Without one, they have only their colour.
    pub image: Option<Image>,
    /// Without one, they are shaded plainly.
    pub material: Option<Material>,
    /// How they meet what is behind.
    pub blend: Blend,
}
