use glam::Vec2;

use crate::{BitmapFont, Canvas, Color, Image, Quad, Rect};

/// Draws on a canvas in coordinates of its own, within a clip rectangle.
///
/// A painter lends out others that are moved, scaled or clipped further, so there is no state to restore.
/// What cannot be seen (empty, transparent, clipped away or not finite) is left out of the canvas.
#[derive(Debug)]
pub struct Painter<'a> {
    canvas: &'a mut Canvas,
    origin: Vec2,
    scale: f32,
    /// In the target's pixels.
    clip: Rect,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas) -> Self {
        Self { canvas, origin: Vec2::ZERO, scale: 1.0, clip: Rect::EVERYTHING }
    }

    /// A painter whose (0, 0) is at `origin` and whose units are `scale` times as large. `scale` is positive.
    pub fn transformed(&mut self, origin: Vec2, scale: f32) -> Painter<'_> {
        let (origin, scale) = (self.origin + origin * self.scale, self.scale * scale);
        Painter { canvas: self.canvas, origin, scale, clip: self.clip }
    }

    /// A painter that draws only inside `area`.
    pub fn clipped(&mut self, area: Rect) -> Painter<'_> {
        let clip = self.clip.intersection(self.in_pixels(area));
        Painter { canvas: self.canvas, origin: self.origin, scale: self.scale, clip }
    }

    /// Fills `area` with one colour.
    pub fn fill(&mut self, area: Rect, color: Color) {
        self.quad(None, area, Rect::default(), color);
    }

    /// Draws `image` with its top left corner at `corner`, one texel to a unit.
    pub fn image(&mut self, image: &Image, corner: Vec2, tint: Color) {
        self.stretch(image, image.bounds(), Rect::at(corner, image.size().as_vec2()), tint);
    }

    /// Covers `area` with copies of `image`, one texel to a unit, starting at the area's top left corner.
    pub fn tile(&mut self, image: &Image, area: Rect, tint: Color) {
        self.stretch(image, Rect::at(Vec2::ZERO, area.size()), area, tint);
    }

    /// Stretches the texels in `source` over `area`. No texel outside `source` is ever shown.
    pub fn stretch(&mut self, image: &Image, source: Rect, area: Rect, tint: Color) {
        if !image.bounds().is_empty() && !source.is_empty() && source.size().is_finite() {
            self.quad(Some(image), area, source, tint);
        }
    }

    /// Draws one line of text, a texel to a unit, and returns where the next glyph would go. Spaces draw nothing.
    pub fn text(
        &mut self,
        font: &BitmapFont,
        mut corner: Vec2,
        text: impl IntoIterator<Item = u8>,
        tint: Color,
    ) -> Vec2 {
        let size = font.glyph_size();
        for byte in text {
            if let Some(source) = font.glyph(byte).filter(|_| byte != b' ') {
                self.stretch(font.sheet(), source, Rect::at(corner, size), tint);
            }
            corner.x += size.x;
        }
        corner
    }

    fn in_pixels(&self, area: Rect) -> Rect {
        Rect { min: self.origin + area.min * self.scale, max: self.origin + area.max * self.scale }
    }

    fn quad(&mut self, image: Option<&Image>, area: Rect, source: Rect, color: Color) {
        let whole = self.in_pixels(area);
        let area = whole.intersection(self.clip);
        if whole.is_empty() || !whole.size().is_finite() || area.is_empty() || color == Color::TRANSPARENT {
            return;
        }
        let texels_per_pixel = source.size() / whole.size();
        let source = Rect {
            min: source.min + (area.min - whole.min) * texels_per_pixel,
            max: source.max + (area.max - whole.max) * texels_per_pixel,
        };
        self.canvas.push(image, Quad { area, source, color });
    }
}
