use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use glam::{Vec2, vec2};

use crate::{Color, Image, Rect};

/// A rectangle that can be turned, for [`Painter::sprite`](crate::Painter::sprite).
///
/// ```
/// # use temblor_canvas::*;
/// # let (sheet, mut canvas) = (Image::from_fn(64, 16, |_, _| Color::WHITE), Canvas::default());
/// let frame = Rect::new(32.0, 0.0, 16.0, 16.0);
/// canvas.painter().sprite(Sprite::new(&sheet, vec2(100.0, 80.0)).source(frame).scale(3.0).rotation(0.5));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "pass it to Painter::sprite"]
pub struct Sprite<'a> {
    pub(crate) image: Option<&'a Image>,
    pub(crate) source: Rect,
    pub(crate) tint: Color,
    pub(crate) depth: Option<f32>,
    position: Vec2,
    size: Option<Vec2>,
    scale: Vec2,
    origin: Vec2,
    rotation: f32,
}

impl<'a> Sprite<'a> {
    /// All of `image`, a texel to a unit, centred on `position`.
    #[inline]
    pub fn new(image: &'a Image, position: Vec2) -> Self {
        Self {
            image: Some(image),
            source: image.bounds(),
            size: None,
            ..Self::solid(position, Vec2::ONE, Color::WHITE)
        }
    }

    /// A rectangle of one colour, centred on `position`.
    #[inline]
    pub fn solid(position: Vec2, size: Vec2, color: Color) -> Self {
        Self {
            image: None,
            source: Rect::UNIT,
            tint: color,
            depth: None,
            position,
            size: Some(size),
            scale: Vec2::ONE,
            origin: Vec2::splat(0.5),
            rotation: 0.0,
        }
    }

    /// Shows only these texels, such as one frame of a sheet. No texel outside them is ever shown.
    #[inline]
    pub fn source(self, source: Rect) -> Self {
        Self { source, ..self }
    }

    /// Sets the width and height, which are otherwise those of the source. A negative one mirrors it.
    #[inline]
    pub fn size(self, size: Vec2) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Multiplies the size.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// Mirrors it about its origin: left to right if `across`, top to bottom if `down`.
    #[inline]
    pub fn flip(self, across: bool, down: bool) -> Self {
        let sign = |flips| if flips { -1.0 } else { 1.0 };
        Self { scale: self.scale * vec2(sign(across), sign(down)), ..self }
    }

    /// Sets the point that lies at the position and that it turns about, from (0, 0) at the top left to (1, 1).
    #[inline]
    pub fn origin(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    /// Turns it clockwise, in radians.
    #[inline]
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Multiplies its colours by `tint`.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Gives it a depth other than the painter's. See [`Painter::at_depth`](crate::Painter::at_depth).
    #[inline]
    pub fn depth(self, depth: f32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Where its top left corner is, and its top and left edges from there.
    #[inline]
    pub(crate) fn frame(&self) -> [Vec2; 3] {
        let (size, along) =
            (self.size.unwrap_or(self.source.size().abs()) * self.scale, direction(self.rotation));
        let (top, left) = (along * size.x, along.perp() * size.y);
        [self.position - top * self.origin.x - left * self.origin.y, top, left]
    }
}

/// The cosine and sine, without the branches that make `sin_cos` the larger part of a sprite's cost.
#[inline]
fn direction(angle: f32) -> Vec2 {
    // Adding this rounds to a whole number, and leaves that in the low bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    let quarters = f64::from(angle) * FRAC_2_PI + ROUNDER;
    let rest = (f64::from(angle) - (quarters - ROUNDER) * FRAC_PI_2) as f32;
    let square = rest * rest;
    // Taylor's series, within an eighth of a turn.
    let terms = vec2(-1.0 / 720.0, -1.0 / 5040.0) + square * vec2(1.0 / 40320.0, 1.0 / 362_880.0);
    let terms = vec2(-1.0 / 2.0, -1.0 / 6.0) + square * (vec2(1.0 / 24.0, 1.0 / 120.0) + square * terms);
    let near = vec2(1.0, rest) * (1.0 + square * terms);
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][quarters.to_bits() as usize % 4].rotate(near)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_are_those_of_the_standard_library() {
        assert_eq!(direction(0.0), Vec2::X);
        for angle in (-9000..9000).map(|step| step as f32 / 700.0).chain([1e6, -3e7]) {
            assert!(direction(angle).abs_diff_eq(Vec2::from_angle(angle), 3e-7), "{angle}");
        }
    }
}
