use glam::{Affine2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2};

use crate::{Color, Image, Rect, turn};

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

    /// Its corners in the order of [`Rect::corners`], after `transform`.
    #[inline(always)]
    pub(crate) fn corners(&self, transform: &Affine2) -> [Vec2; 4] {
        let size = self.size.unwrap_or(self.source.size().abs()) * self.scale;
        let (before, after) = (-self.origin * size, size - self.origin * size);
        let (axes, matrix) = (turn::axes(self.rotation), Vec4::from(transform.matrix2.to_cols_array()));
        let axes = matrix.xyxy() * axes.xxzz() + matrix.zwzw() * axes.yyww();
        let position = transform.transform_point2(self.position).xyxy();
        let ends = position + axes.xyxy() * Vec4::new(before.x, before.x, after.x, after.x);
        let (upper, lower) = (ends + axes.zwzw() * before.y, ends + axes.zwzw() * after.y);
        [upper.xy(), upper.zw(), lower.xy(), lower.zw()]
    }
}
