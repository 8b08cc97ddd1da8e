//! The small font, `conchars`: sixteen rows of sixteen glyphs, each 8 by 8.
//!
//! `font.txt` draws the glyphs in order, in bands of eight lines. Those past its end repeat the first half
//! in another colour.

use std::ops::RangeInclusive;

use crate::image::Indexed;
use crate::palette::{BLACK, CLEAR, GLOW_CYAN, ORANGE, PANEL, STEEL, YELLOW};

/// The width and height of a glyph.
pub const CELL: usize = 8;
/// Added to a letter, it gives the other colour.
const TINT: u8 = 128;
const GOLD: RangeInclusive<u8> = 16..=28;
const SLIDER_TRACK: RangeInclusive<u8> = 128..=130;
const SLIDER_KNOB: u8 = 131;
const CURSORS: [u8; 2] = [11, 13];

/// The 256 glyphs, each with its shadow.
pub struct Font(Vec<Indexed>);

impl Font {
    pub fn new() -> Self {
        let lines: Vec<Vec<&str>> = include_str!("font.txt")
            .lines()
            .filter(|line| !line.is_empty())
            .map(|line| line.split_whitespace().collect())
            .collect();
        let drawings: Vec<Vec<&str>> = lines
            .chunks(CELL)
            .flat_map(|band| (0..band[0].len()).map(|at| band.iter().map(|line| line[at]).collect()))
            .collect();
        let drawing =
            |code: u8| drawings.get(usize::from(code)).unwrap_or(&drawings[usize::from(code % TINT)]);
        Self((0..=u8::MAX).map(|code| glyph(code, drawing(code))).collect())
    }

    /// All the glyphs. Unlike every other picture, the font is clear where it is black.
    pub fn sheet(&self) -> Indexed {
        let sheet = Indexed::from_fn(16 * CELL, 16 * CELL, |x, y| {
            self.0[y / CELL * 16 + x / CELL][[x % CELL, y % CELL]]
        });
        sheet.map(|index| if index == CLEAR { BLACK } else { index })
    }

    /// Writes one line. Each `*` turns the other colour on or off.
    pub fn write(&self, page: &mut Indexed, [x, y]: [usize; 2], line: &str) {
        let parts = line.split('*').zip([0, TINT].into_iter().cycle());
        let codes = parts.flat_map(|(part, tint)| part.bytes().map(move |code| code | tint));
        for (column, code) in codes.enumerate() {
            page.paste([x + column * CELL, y], &self.0[usize::from(code)]);
        }
    }
}

fn glyph(code: u8, drawing: &[&str]) -> Indexed {
    let margin = (CELL - drawing[0].len()) / 2;
    let inked = |x: usize, y: usize| x >= margin && drawing[y].as_bytes().get(x - margin) == Some(&b'#');
    Indexed::from_fn(CELL, CELL, |x, y| {
        let (left, above) = (x.saturating_sub(1), y.saturating_sub(1));
        if inked(x, y) {
            ink(code, y as i32)
        } else if inked(left, above) || inked(x, above) || inked(left, y) {
            STEEL.at(0)
        } else {
            CLEAR
        }
    })
}

fn ink(code: u8, row: i32) -> u8 {
    match code {
        _ if code == SLIDER_KNOB || CURSORS.contains(&(code % TINT)) => GLOW_CYAN.at(6 - row / 3),
        _ if SLIDER_TRACK.contains(&code) => STEEL.at(13),
        _ if GOLD.contains(&(code % TINT)) => YELLOW.at(14 - row / 2),
        TINT.. => ORANGE.at(15 - row / 4),
        _ => PANEL.at(15 - row / 3),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_glyph_differs_from_every_other() {
        let Font(glyphs) = Font::new();
        let printable = &glyphs[usize::from(b' ')..=usize::from(b'~')];
        assert!(printable[0].pixels.iter().all(|&index| index == CLEAR));
        for (at, glyph) in printable.iter().enumerate() {
            assert!(!printable[..at].contains(glyph), "`{}` is drawn twice", char::from(b' ' + at as u8));
        }
    }
}
