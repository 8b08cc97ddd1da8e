//! Text in real fonts. cosmic-text shapes it and rasterises its glyphs, which are then images like any other.

mod cache;
mod fonts;
mod glyphs;
mod layout;

pub use fonts::{Font, FontError, Fonts};
use glam::{Vec2, vec2};

use self::glyphs::Shade;
use crate::{Color, Painter, Rect};

/// How text is set. Start from [`TextStyle::new`], and change fields or chain the methods.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TextStyle {
    /// The font to try first. Letters that it lacks come from others.
    pub font: Font,
    /// The height of an em, in the painter's units.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// From one line to the next, as a multiple of the size.
    pub line_height: f32,
    /// The width at which lines are wrapped.
    pub wrap: Option<f32>,
    /// How lines lie against each other and against the place that they are written at.
    pub align: Align,
    /// The colour behind the text, which is not drawn. Edges are weighted to look right on it, and without it on
    /// the opposite of the text's brightness.
    pub background: Option<Color>,
}

/// Which part of each line is at the place that text is written at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// As `Left`, but right-to-left paragraphs end at the wrapping width, or else at the widest line's end.
    #[default]
    Natural,
    /// Its left end.
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

impl TextStyle {
    /// In [`Font::SANS`], with no wrapping.
    pub const fn new(size: f32, color: Color) -> Self {
        Self {
            font: Font::SANS,
            size,
            color,
            line_height: 1.25,
            wrap: None,
            align: Align::Natural,
            background: None,
        }
    }

    /// In another font.
    pub const fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// With lines broken between words, so that none is wider than `width`.
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// With another alignment.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

/// In pixels. Larger text is enlarged from this size.
const LARGEST_GLYPHS: f32 = 256.0;

impl Painter<'_> {
    /// Writes `text` with the top of its first line at `place`, and gives the room that it takes.
    ///
    /// Glyphs are made for the size that they have on the target. Upright ones are hinted, and are placed to a
    /// quarter of a pixel. Text that was written lately is not shaped again.
    ///
    /// ```
    /// # use temblor_canvas::*;
    /// let (mut fonts, mut canvas) = (Fonts::new(), Canvas::default()); // Keep both from frame to frame.
    /// let style = TextStyle::new(24.0, Color::WHITE).align(Align::Center);
    /// let room = canvas.painter().write(&mut fonts, "Game over", vec2(320.0, 200.0), &style);
    /// assert!(room.contains(vec2(320.0, 210.0)));
    /// ```
    pub fn write(&mut self, fonts: &mut Fonts, text: &str, place: Vec2, style: &TextStyle) -> Rect {
        let Some(layout) = fonts.layouts.get(&mut fonts.library, text, style) else {
            return Rect::at(place, Vec2::ZERO);
        };
        let (transform, pixels) = (self.transform(), style.size * self.magnification());
        let matrix = transform.matrix2;
        let is_square =
            matrix.x_axis.x > 0.0 && matrix.to_cols_array() == [matrix.x_axis.x, 0.0, 0.0, matrix.x_axis.x];
        let is_snapped = is_square && (4.0..=LARGEST_GLYPHS).contains(&pixels);
        // Sizes go in steps, so that a zoom does not make new glyphs every frame.
        let size = match is_snapped {
            true => (pixels * 4.0).round() / 4.0,
            false => (pixels * 1.5).log2().ceil().exp2().clamp(8.0, LARGEST_GLYPHS),
        };
        let shade = Shade::new(style.color, style.background);
        for glyph in layout.glyphs.iter().filter(|_| pixels.is_finite()) {
            let origin = place + glyph.origin;
            let pixel = transform.transform_point2(origin);
            // Few glyphs reach further than this, and none has to be made in order to be culled.
            if !pixel.is_finite() || !self.can_show(Rect::around(origin, Vec2::splat(8.0 * style.size))) {
                continue;
            }
            let quarters = (pixel.x * 4.0).round();
            let quarter = is_snapped.then_some(quarters.rem_euclid(4.0) as u8);
            let Some(made) = fonts.glyphs.get(&mut fonts.library, glyph.face, size, quarter, shade) else {
                continue;
            };
            let tint = if made.has_colors { Color([style.color.0[3]; 4]) } else { style.color };
            if is_snapped {
                let origin = vec2((quarters / 4.0).floor(), pixel.y.round());
                self.in_pixels().image(&made.image, origin + made.corner, tint);
            } else {
                self.transformed(origin, style.size / size).image(&made.image, made.corner, tint);
            }
        }
        Rect::at(place + layout.bounds.min, layout.bounds.size())
    }
}
