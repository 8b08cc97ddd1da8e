//! Letters on the screen, for typing with a gamepad.

use temblor_canvas::Color;
use temblor_console::Key;

use super::around;
use super::sheet::PANEL;
use crate::pen::{ACCENT, LETTER, Pen, area};

type Rows = [&'static [u8; COLUMNS]; 3];

const ROWS: Rows = [b"abcdefghijklmn", b"opqrstuvwxyz_ ", b"0123456789.:-/"];
const SHIFTED_ROWS: Rows = [b"ABCDEFGHIJKLMN", b"OPQRSTUVWXYZ' ", b"!@#$%&*()+=?[]"];
const COLUMNS: usize = 14;
const CELL: i32 = 14;
const HEIGHT: i32 = (ROWS.len() as i32 + 1) * CELL + 8;
const ADVICE: &str = "A Type  X Erase  LB Capitals  B Done";

#[derive(Debug, Default)]
pub struct Letters {
    row: usize,
    column: usize,
    is_shifted: bool,
}

impl Letters {
    fn rows(&self) -> Rows {
        if self.is_shifted { SHIFTED_ROWS } else { ROWS }
    }

    /// Moves, or gives the letter that `key` types.
    pub fn key(&mut self, key: Key) -> Option<u8> {
        match key {
            Key::UPARROW => self.row = around(self.row, -1, ROWS.len()),
            Key::DOWNARROW => self.row = around(self.row, 1, ROWS.len()),
            Key::LEFTARROW => self.column = around(self.column, -1, COLUMNS),
            Key::RIGHTARROW => self.column = around(self.column, 1, COLUMNS),
            // The shoulders.
            Key::PGUP | Key::PGDN => self.is_shifted ^= true,
            _ => {}
        }
        (key == Key::ENTER).then_some(self.rows()[self.row][self.column])
    }

    /// Draws them over the foot of the page, or over its head if that would hide the field at `field_y`.
    pub fn draw(&self, pen: &mut Pen<'_>, field_y: Option<i32>) {
        let foot = pen.height - HEIGHT;
        let edge = if field_y.is_some_and(|y| y + LETTER > foot) { 0 } else { foot };
        let top = edge + 4;
        let left = (pen.width - COLUMNS as i32 * CELL) / 2;
        pen.fill(area(0, edge, pen.width, HEIGHT), PANEL);
        for (row, letters) in self.rows().iter().enumerate() {
            for (column, &letter) in letters.iter().enumerate() {
                let (x, y) = (left + column as i32 * CELL, top + row as i32 * CELL);
                let is_chosen = (row, column) == (self.row, self.column);
                let color = if is_chosen { ACCENT.faded(0.5) } else { Color::WHITE.faded(0.08) };
                pen.fill(area(x, y, CELL - 2, CELL - 2), color);
                pen.text(x + 2, y + 2, [letter]);
            }
        }
        pen.tinted((pen.width - pen.width_of(ADVICE)) / 2, edge + HEIGHT - CELL, ADVICE);
    }
}
