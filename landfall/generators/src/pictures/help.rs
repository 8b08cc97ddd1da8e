//! The six help pages. In `help.txt`, each starts with `# ` and its title.

use super::font::{CELL, Font};
use super::shapes::plate;
use super::{Named, menus, named, vista};
use crate::palette::{GLOW_CYAN, STEEL};

const LEFT: usize = 2 * CELL;
const TOP: usize = 36;
const LINE_HEIGHT: usize = 10;

pub fn pages(font: &Font) -> Vec<Named> {
    let texts: Vec<_> = include_str!("help.txt").split("# ").skip(1).collect();
    let backdrop = vista::backdrop(320, 200, 0.3);
    let page = |(number, text): (usize, &&str)| {
        let mut page = backdrop.clone();
        let screen = plate([3, 3, 314, 194], 5);
        page.emboss(|point| (-screen(point)).max(plate([0, 0, 320, 200], 0)(point)), STEEL, 0.35);
        let mut lines = text.trim_end().lines();
        page.paste_centred(8, &menus::heading(lines.next().unwrap_or_default()));
        for (row, line) in lines.enumerate() {
            font.write(&mut page, [LEFT, TOP + row * LINE_HEIGHT], line);
        }
        for dot in 0..texts.len() {
            let ramp = if dot == number { GLOW_CYAN } else { STEEL };
            page.emboss(plate([126 + 12 * dot as i32, 188, 8, 3], 0), ramp, 0.6);
        }
        named(format!("help{number}"), page)
    };
    texts.iter().enumerate().map(page).collect()
}
