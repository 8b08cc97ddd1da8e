use std::fmt;
use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2, uvec2};

use crate::{Color, Rect};

/// Immutable pixels, shared by its clones. Two images are equal if one is a clone of the other.
///
/// The pixels stay in main memory, so an image outlives any GPU device, and several can draw it.
#[derive(Clone)]
pub struct Image(Arc<Pixels>);

pub(crate) struct Pixels {
    size: UVec2,
    texels: Box<[[u8; 4]]>,
}

impl Image {
    /// An image from rows of RGBA bytes with straight alpha, top row first.
    /// Returns `None` unless there are exactly `4 * width * height` bytes.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Option<Self> {
        let (texels, rest) = rgba.as_chunks();
        (rest.is_empty() && texels.len() as u64 == width as u64 * height as u64).then(|| {
            let texels = texels.iter().map(|&texel| Color::from_straight(texel).0).collect();
            Self(Arc::new(Pixels { size: uvec2(width, height), texels }))
        })
    }

    /// An image with the colour `texel(x, y)` at each place.
    pub fn from_fn(width: u32, height: u32, mut texel: impl FnMut(u32, u32) -> Color) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let texels = places.map(|(x, y)| texel(x, y).0).collect();
        Self(Arc::new(Pixels { size: uvec2(width, height), texels }))
    }

    /// Width and height in texels.
    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// All of the image, as a source rectangle.
    pub fn bounds(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size().as_vec2())
    }

    /// Rows of premultiplied RGBA bytes, top row first.
    pub fn bytes(&self) -> &[u8] {
        self.0.texels.as_flattened()
    }

    /// A number that no other image has for as long as this one, or a [`Self::downgrade`] of it, lives.
    pub(crate) fn key(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn downgrade(&self) -> Weak<Pixels> {
        Arc::downgrade(&self.0)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size().x, self.size().y)
    }
}
