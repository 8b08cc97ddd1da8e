//! Draws Quake's art and text in whole texels.

mod lettering;

use std::fmt::Display;

use temblor_assets::Assets;
use temblor_canvas::{Color, Painter, Rect, Vec2, vec2};
use temblor_csqc::Picture;

pub use self::lettering::{Lettering, Typeface};
use crate::art::Art;
use crate::scale::{Scales, Screen};
use crate::wrap::{columns_of, first_columns};

/// The width and height of a letter.
pub const LETTER: i32 = 8;
/// What marks the chosen row, selected text and the like. It is near the tinted letters of most games.
pub const ACCENT: Color = Color::rgb(224, 160, 88);

/// A painter with the game's art, over a part of the window that is `width` by `height` of its own units.
pub struct Pen<'a> {
    pub painter: Painter<'a>,
    pub width: i32,
    pub height: i32,
    pub lettering: Lettering,
    art: &'a mut Art,
    assets: &'a Assets,
}

/// The width of `text` in the game's font.
pub fn width_of(text: impl AsRef<[u8]>) -> i32 {
    columns_of(text.as_ref()).min(1 << 20) as i32 * LETTER
}

pub fn point(x: i32, y: i32) -> Vec2 {
    vec2(x as f32, y as f32)
}

pub fn area(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect::at(point(x, y), point(width, height))
}

impl<'a> Pen<'a> {
    pub fn new(painter: Painter<'a>, size: Vec2, art: &'a mut Art, assets: &'a Assets) -> Self {
        Self {
            painter,
            width: size.x as i32,
            height: size.y as i32,
            lettering: Lettering::Quake,
            art,
            assets,
        }
    }

    /// A pen for the part at `origin` that is `size` of units `scale` times as large.
    pub fn part(&mut self, origin: Vec2, scale: f32, size: Vec2) -> Pen<'_> {
        let lettering = self.lettering;
        Pen { lettering, ..Pen::new(self.painter.transformed(origin, scale), size, self.art, self.assets) }
    }

    /// A pen for the same part that writes in `lettering`.
    pub fn lettered(&mut self, lettering: Lettering) -> Pen<'_> {
        Pen { lettering, ..self.scaled(1.0) }
    }

    /// A pen for the same part in larger units.
    pub fn scaled(&mut self, scale: f32) -> Pen<'_> {
        // The margin keeps a division that should be exact from losing a unit.
        self.part(Vec2::ZERO, scale, point(self.width, self.height) / scale + 0.001)
    }

    /// From the window's pen, one for the classic screen that menus are laid out on.
    pub fn menu_screen(&mut self, scales: &Scales) -> Pen<'_> {
        self.on(scales.menu_screen())
    }

    /// From the window's pen, one for `screen`.
    pub fn on(&mut self, screen: Screen) -> Pen<'_> {
        self.part(screen.corner, screen.scale, screen.size)
    }

    pub fn columns(&self) -> i32 {
        self.width / self.letter_width()
    }

    pub fn letter_width(&self) -> i32 {
        self.lettering.cell().0
    }

    pub fn row_height(&self) -> i32 {
        self.lettering.cell().1
    }

    /// The width of the columns that `text` takes.
    pub fn width_of(&self, text: impl AsRef<[u8]>) -> i32 {
        width_of(text) / LETTER * self.letter_width()
    }

    /// `text`, or as much of its start as fits `width` along with some dots.
    pub fn fitted(&self, text: impl AsRef<[u8]>, width: i32) -> Vec<u8> {
        let (text, columns) = (text.as_ref(), (width / self.letter_width()).max(0) as usize);
        match columns_of(text) > columns {
            true => [first_columns(text, columns.saturating_sub(2)), &b".."[..columns.min(2)]].concat(),
            false => text.to_vec(),
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.painter.fill(area, color);
    }

    /// Darkens the whole part.
    pub fn dim(&mut self, amount: f32) {
        self.fill(area(0, 0, self.width, self.height), Color::BLACK.faded(amount));
    }

    /// Fills `area` with the colour that stands for a player's shirt or trousers.
    pub fn swatch(&mut self, area: Rect, palette_row: u8) {
        self.fill(area, Color(self.assets.palette.rgba((palette_row & 15) * 16 + 8)));
    }

    /// Glyphs of the game's font, whatever the lettering.
    pub fn glyphs(&mut self, x: i32, y: i32, glyphs: impl IntoIterator<Item = u8>) {
        let font = &self.art.font;
        for (glyph, column) in glyphs.into_iter().zip(0..).filter(|&(glyph, _)| glyph != b' ') {
            if let Some(source) = font.glyph(glyph) {
                let cell = area(x + column * LETTER, y, LETTER, LETTER);
                self.painter.stretch(font.sheet(), source, cell, Color::WHITE);
            }
        }
    }

    pub fn text(&mut self, x: i32, y: i32, text: impl AsRef<[u8]>) {
        self.write(x, y, text.as_ref(), false);
    }

    /// Text in the font's other colour.
    pub fn tinted(&mut self, x: i32, y: i32, text: impl AsRef<[u8]>) {
        self.write(x, y, text.as_ref(), true);
    }

    /// Text at twice the size, to stand in for a missing picture.
    pub fn enlarged(&mut self, x: i32, y: i32, text: impl AsRef<[u8]>) {
        self.part(point(x, y), 2.0, Vec2::ZERO).text(0, 0, text);
    }

    pub fn centered(&mut self, y: i32, text: impl AsRef<[u8]>) {
        let width = self.measure(text.as_ref());
        self.text((self.width - width) / 2, y, text);
    }

    /// Centred rows, one below the other.
    pub fn paragraph<'t>(&mut self, top: i32, rows: impl Iterator<Item = &'t [u8]>) {
        rows.zip(0..).for_each(|(row, index)| self.centered(top + index * self.row_height(), row));
    }

    pub fn image(&mut self, name: impl Display) -> Option<Picture> {
        self.art.picture(self.assets, name)
    }

    /// Draws `part` of `picture` with its corner at `corner`. Beyond its edges the picture repeats.
    pub fn part_of(&mut self, picture: &Picture, part: Rect, corner: Vec2, tint: Color) {
        self.painter.stretch(&picture.image, picture.texels(part), Rect::at(corner, part.size()), tint);
    }

    fn tile(&mut self, picture: &Picture, area: Rect) {
        self.part_of(picture, Rect::at(Vec2::ZERO, area.size()), area.min, Color::WHITE);
    }

    /// Draws the picture `name`, and says whether there is one.
    pub fn picture(&mut self, x: i32, y: i32, name: impl Display) -> bool {
        self.faded_picture(x, y, name, 1.0)
    }

    pub fn faded_picture(&mut self, x: i32, y: i32, name: impl Display, opacity: f32) -> bool {
        let tint = Color::WHITE.faded(opacity);
        let Some(Picture { image, size }) = self.image(name) else { return false };
        self.painter.stretch(&image, image.bounds(), Rect::at(point(x, y), size), tint);
        true
    }

    /// A centred picture of a word, or else the word.
    pub fn heading(&mut self, y: i32, name: &str, word: &str) {
        match self.image(name) {
            Some(image) => _ = self.picture((self.width - image.size.x as i32) / 2, y, name),
            None => self.centered(y + LETTER, word),
        }
    }

    /// A framed box around room for text that starts at `x`, `y`. `columns` is even.
    pub fn text_box(&mut self, x: i32, y: i32, columns: i32, rows: i32) {
        let (width, height) = (columns * LETTER, rows * LETTER);
        let across = [(x - LETTER, LETTER, 'l'), (x, width, 'm'), (x + width, LETTER, 'r')];
        let down = [(y - LETTER, LETTER, 't'), (y, height, 'm'), (y + height, LETTER, 'b')];
        for ((x, width, side), (y, height, level)) in
            down.into_iter().flat_map(|row| across.map(|at| (at, row)))
        {
            let piece = area(x, y, width, height);
            // The top row of the middle has the frame's shadow in it; the others come from a picture without.
            let shadowless = if (level, side) == ('m', 'm') { "2" } else { "" };
            match self.image(format_args!("gfx/box_{level}{side}{shadowless}")) {
                Some(image) => self.tile(&image, piece),
                None => self.fill(piece, Color::rgb(32, 28, 24)),
            }
        }
        if let Some(shadow) = self.image("gfx/box_mm") {
            self.tile(&shadow, area(x, y, width, LETTER));
        }
    }
}

/// Whether something that blinks is showing at `time`.
pub fn blink(time: f64) -> bool {
    (time * 2.0).fract() < 0.5
}
