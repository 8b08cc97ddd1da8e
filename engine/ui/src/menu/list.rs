//! A column of rows, one of them chosen, that scrolls if it must.

use temblor_canvas::Vec2;
use temblor_console::Key;

use crate::art::glyph;
use crate::pen::{LETTER, Pen, area, blink};

/// The first row of a page of text, below its title.
pub const TOP: i32 = 36;
/// The first of three rows of advice at the foot of such a page.
pub const FOOT: i32 = 174;
const ROW_HEIGHT: i32 = 10;
const TEXT_ROWS: usize = 13;

#[derive(Debug, Clone, Copy)]
pub struct List {
    pub chosen: usize,
    count: usize,
    first: usize,
    top: i32,
    step: i32,
}

impl List {
    /// `count` rows, `step` apart.
    pub fn new(count: usize, top: i32, step: i32) -> Self {
        Self { chosen: 0, count, first: 0, top, step }
    }

    /// `count` rows that fill a page of text.
    pub fn of_text(count: usize) -> Self {
        Self::new(count, TOP, ROW_HEIGHT)
    }

    pub fn choose(&mut self, row: usize) {
        self.chosen = row.min(self.count.saturating_sub(1));
        self.first = self.first.clamp((self.chosen + 1).saturating_sub(TEXT_ROWS), self.chosen);
    }

    /// Moves the choice, and says whether `key` is one that does.
    pub fn navigate(&mut self, key: Key) -> bool {
        let (chosen, count) = (self.chosen, self.count);
        self.choose(match key {
            _ if count == 0 => return false,
            Key::UPARROW => (chosen + count - 1) % count,
            Key::DOWNARROW | Key::TAB => (chosen + 1) % count,
            Key::MWHEELUP => chosen.saturating_sub(1),
            Key::MWHEELDOWN => chosen + 1,
            Key::PGUP => chosen.saturating_sub(TEXT_ROWS),
            Key::PGDN => chosen + TEXT_ROWS,
            _ => return false,
        });
        true
    }

    /// The index and y of each row in sight.
    pub fn rows(&self) -> impl Iterator<Item = (usize, i32)> {
        (self.first..self.count).take(TEXT_ROWS).zip((self.top..).step_by(self.step as usize))
    }

    pub fn chosen_y(&self) -> i32 {
        self.top + (self.chosen - self.first) as i32 * self.step
    }

    /// The row under `point`.
    pub fn row_at(&self, point: Vec2) -> Option<usize> {
        self.rows().find(|&(_, y)| area(0, y - 1, 320, self.step).contains(point)).map(|(row, _)| row)
    }

    /// Draws an arrow at the chosen row, and a scroll bar if not all rows are in sight.
    pub fn draw_marks(&self, pen: &mut Pen<'_>, x: i32, time: f64) {
        if self.count > 0 {
            let arrow = if blink(time) { glyph::ARROW } else { glyph::ARROW | glyph::TINT };
            pen.glyphs(x, self.chosen_y(), [arrow]);
        }
        if self.count > TEXT_ROWS {
            let height = TEXT_ROWS as i32 * self.step;
            let along = |rows: usize| (height as usize * rows / self.count) as i32;
            let (x, white) = (pen.width - LETTER / 2, temblor_canvas::Color::WHITE);
            pen.fill(area(x, self.top - 1, 2, height), white.faded(0.15));
            pen.fill(area(x, self.top - 1 + along(self.first), 2, along(TEXT_ROWS) + 1), white.faded(0.6));
        }
    }
}
