//! The fields of the entity under the crosshair, down the right side of the window.

use bstr::ByteSlice;
use temblor_canvas::Color;

use crate::pen::{LETTER, Pen, area, width_of};

const MARGIN: i32 = 4;
/// A monster has about this many fields in use, so letters are no larger than leaves room for them.
const WANTED_ROWS: i32 = 60;

/// Draws a heading and the lines after it, in the right half of `window`. What has no room there is left out.
pub fn draw(window: &mut Pen<'_>, text: &[u8]) {
    let mut pen = window.scaled((window.height / (WANTED_ROWS * LETTER)).max(1) as f32);
    let (columns, rows) =
        ((pen.columns() / 2 - 3).max(0) as usize, (pen.height / LETTER - 1).max(0) as usize);
    let lines = text.lines().take(rows).map(|line| &line[..line.len().min(columns)]);
    let width = lines.clone().map(width_of).max().unwrap_or(0);
    let height = lines.clone().count() as i32 * LETTER;
    let (x, top) = (pen.width - width - MARGIN, (pen.height - height) / 3);
    pen.fill(
        area(x - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN),
        Color::BLACK.faded(0.6),
    );
    for (line, row) in lines.zip(0..) {
        let y = top + row * LETTER;
        if row == 0 { pen.tinted(x, y, line) } else { pen.text(x, y, line) }
    }
}
