//! Rectangles, images and sprites.

use glam::{Vec2, Vec2Swizzles, Vec4, vec2};

use super::clip::{Corner, Fit, Window};
use super::{Painter, State};
use crate::backend::{Form, Shape};
use crate::{BitmapFont, Color, Image, Rect, Sprite};

impl Painter<'_> {
    /// Fills `area` with one colour.
    pub fn fill(&mut self, area: Rect, color: Color) {
        self.add_rect(None, Rect::UNIT, area, color);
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
    ///
    /// Beyond its edges the image repeats. A source whose `min` is above its `max` is mirrored.
    pub fn stretch(&mut self, image: &Image, source: Rect, area: Rect, tint: Color) {
        if has_texels(image, source) {
            self.add_rect(Some(image), source, area, tint);
        }
    }

    /// Draws a sprite.
    #[inline]
    pub fn sprite(&mut self, sprite: Sprite<'_>) {
        if sprite.image.is_none_or(|image| has_texels(image, sprite.source)) {
            let corners = sprite.corners(&self.state.transform);
            self.add_quad(
                sprite.image,
                sprite.source,
                corners,
                sprite.tint,
                sprite.depth.unwrap_or(self.state.depth),
            );
        }
    }

    /// Fits a frame to `area`. The texels in `middle` stretch both ways, those beside it one way, and the corners
    /// keep a texel to a unit, unless the area is too small for them.
    pub fn nine_slice(&mut self, image: &Image, middle: Rect, area: Rect, tint: Color) {
        if area.is_empty() {
            return;
        }
        let whole = image.bounds();
        let min = middle.min.max(whole.min).min(whole.max);
        let max = middle.max.max(min).min(whole.max);
        let shrink = (area.size() / (min + whole.max - max)).min_element().min(1.0);
        let inner_min = area.min + min * shrink;
        let inner_max = (area.max - (whole.max - max) * shrink).max(inner_min);
        let (from, to) = ([whole.min, min, max, whole.max], [area.min, inner_min, inner_max, area.max]);
        for (row, column) in (0..9).map(|piece| (piece / 3, piece % 3)) {
            let piece = |lines: [Vec2; 4]| Rect {
                min: vec2(lines[column].x, lines[row].y),
                max: vec2(lines[column + 1].x, lines[row + 1].y),
            };
            self.stretch(image, piece(from), piece(to), tint);
        }
    }

    /// Draws one line in a bitmap font, a texel to a unit, and returns where the next glyph would go.
    /// Spaces draw nothing.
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

    fn add_rect(&mut self, image: Option<&Image>, source: Rect, area: Rect, color: Color) {
        if area.is_empty() {
            return;
        }
        let State { transform, upright, clip, finish, depth, .. } = self.state;
        if !upright {
            // Each corner is placed by itself, so that rectangles that meet leave no crack.
            let corners = area.corners().map(|corner| transform.transform_point2(corner));
            return self.add_quad(image, source, corners, color, depth);
        }
        let whole = self.state.bounds(area);
        // A filter or a shader would see the edge of a trimmed source.
        if clip.encloses(whole) || finish.material.is_some() || image.is_some_and(Image::is_smooth) {
            return self.add_quad(image, source, whole.corners(), color, depth);
        }
        let area = whole.intersection(clip);
        if !area.is_empty() && whole.size().is_finite() {
            let texels_per_pixel = source.size() / whole.size();
            let source = Rect {
                min: source.min + (area.min - whole.min) * texels_per_pixel,
                max: source.max + (area.max - whole.max) * texels_per_pixel,
            };
            self.add_quad(image, source, area.corners(), color, depth);
        }
    }

    /// Adds what can be seen of a quad whose corners are in pixels.
    #[inline(always)]
    pub(super) fn add_quad(
        &mut self,
        image: Option<&Image>,
        source: Rect,
        corners: [Vec2; 4],
        color: Color,
        depth: f32,
    ) {
        let fit = self.fit(corners);
        if fit == Fit::Hidden || color == Color::TRANSPARENT {
            return;
        }
        let texels = Vec4::from((source.min, source.max));
        let repeats = image
            .is_some_and(|image| (texels.cmplt(Vec4::ZERO) | texels.cmpgt(image.bounds().max.xyxy())).any());
        if fit == Fit::Crossing {
            return self.cut_quad(corners, color, Window { image, source, repeats }, depth);
        }
        let paint = self.canvas.paint(image, &self.state.finish);
        let form = if repeats { Form::Tiled(color) } else { Form::Plain(color) };
        self.canvas.push(Shape { corners, source, paint, form }, depth);
    }

    #[cold]
    fn cut_quad(&mut self, corners: [Vec2; 4], color: Color, window: Window<'_>, depth: f32) {
        let texels = window.source.corners();
        for triangle in [[0, 1, 2], [2, 1, 3]] {
            let corner = |index: usize| Corner { position: corners[index], texel: texels[index], color };
            self.add_triangle(triangle.map(corner), window, depth);
        }
    }
}

#[inline]
fn has_texels(image: &Image, source: Rect) -> bool {
    (source.size().element_product() * image.bounds().max.element_product()).is_normal()
}
