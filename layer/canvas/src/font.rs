use glam::{UVec2, Vec2, uvec2};

use crate::{Image, Rect};

/// A fixed-width font with a glyph for each byte, laid out row by row in one image.
#[derive(Clone, Debug)]
pub struct BitmapFont {
    sheet: Image,
    grid: UVec2,
    cell: UVec2,
}

impl BitmapFont {
    /// A font whose `sheet` is divided evenly into `columns` by `rows` glyphs, starting at byte 0.
    pub fn new(sheet: Image, columns: u32, rows: u32) -> Self {
        let grid = uvec2(columns, rows).max(UVec2::ONE);
        Self { cell: sheet.size() / grid, sheet, grid }
    }

    /// The image that holds the glyphs.
    pub fn sheet(&self) -> &Image {
        &self.sheet
    }

    /// The size of a glyph in texels.
    pub fn glyph_size(&self) -> Vec2 {
        self.cell.as_vec2()
    }

    /// Where the glyph for `byte` is in the sheet, if the sheet goes that far.
    pub fn glyph(&self, byte: u8) -> Option<Rect> {
        let place = uvec2(byte as u32 % self.grid.x, byte as u32 / self.grid.x);
        (place.y < self.grid.y).then(|| Rect::at((place * self.cell).as_vec2(), self.glyph_size()))
    }
}
