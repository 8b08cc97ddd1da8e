//! A column of rows, one of them chosen, that scrolls if it must.

use temblor_canvas::{Color, Rect, Vec2};
use temblor_console::Key;

use crate::art::glyph;
use crate::pen::{LETTER, Pen, area, blink};
use crate::scale::CLASSIC;
use crate::scroll_bar::ScrollBar;

/// The first row of a page of text, below its title.
pub const TOP: i32 = 36;
/// The first of three rows of advice at the foot of such a page.
pub const FOOT: i32 = 174;
const TEXT_ROWS: usize = 13;
/// How far a notch of the wheel scrolls, in the page's units.
const NOTCH: i32 = 36;

#[derive(Debug, Clone)]
pub struct List {
    pub chosen: usize,
    count: usize,
    /// The rows that cannot be chosen, in order.
    headings: Vec<usize>,
    first: usize,
    /// How many rows there is room for.
    room: usize,
    top: i32,
    step: i32,
    width: i32,
}

impl List {
    /// `count` rows, `step` apart.
    pub fn new(count: usize, top: i32, step: i32) -> Self {
        let width = CLASSIC.x as i32;
        Self { chosen: 0, count, headings: Vec::new(), first: 0, room: TEXT_ROWS, top, step, width }
    }

    /// Makes it hold other rows, each of which says whether it is a heading, and chooses the one nearest `chosen`.
    pub fn refill(&mut self, rows: impl ExactSizeIterator<Item = bool>, chosen: usize) {
        self.count = rows.len();
        self.headings = rows.enumerate().filter_map(|(row, is_heading)| is_heading.then_some(row)).collect();
        self.choose(chosen);
    }

    /// Gives it this much room, from its top down.
    pub fn resize(&mut self, width: i32, height: i32) {
        let room = (height / self.step).max(1) as usize;
        self.width = width;
        if std::mem::replace(&mut self.room, room) != room {
            self.choose(self.chosen);
        }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn choose(&mut self, row: usize) {
        let row = row.min(self.count.saturating_sub(1));
        self.chosen = self.first_choice((row..self.count).chain((0..row).rev())).unwrap_or(0);
        let with_heading = self.chosen - usize::from(self.chosen > 0 && !self.can_choose(self.chosen - 1));
        self.first = self.first.min(with_heading).min(self.last_first());
        self.first = self.first.max((self.chosen + 1).saturating_sub(self.room));
    }

    /// Moves the choice, and says whether `key` is one that does.
    pub fn navigate(&mut self, key: Key) -> bool {
        let (chosen, count) = (self.chosen, self.count);
        let notch = (NOTCH / self.step).max(1) as usize;
        let row = match key {
            _ if count == 0 => return false,
            Key::MWHEELUP | Key::MWHEELDOWN if count > self.room => {
                self.scroll_to(if key == Key::MWHEELUP {
                    self.first.saturating_sub(notch)
                } else {
                    self.first + notch
                });
                return true;
            }
            Key::UPARROW => self.first_choice((0..chosen).rev().chain((chosen..count).rev())),
            Key::DOWNARROW | Key::TAB => self.first_choice((chosen + 1..count).chain(0..chosen)),
            Key::MWHEELUP => self.first_choice((0..chosen).rev()),
            Key::MWHEELDOWN => Some(chosen + 1),
            Key::PGUP => Some(chosen.saturating_sub(self.room)),
            Key::PGDN => Some(chosen + self.room),
            _ => return false,
        };
        self.choose(row.unwrap_or(chosen));
        true
    }

    /// Brings the scroll bar's grip to `y`.
    pub fn drag_to(&mut self, y: f32) {
        self.scroll_to(self.scroll_bar().first_at(y));
    }

    /// The choice comes along, so that it stays in sight.
    fn scroll_to(&mut self, first: usize) {
        self.first = first.min(self.last_first());
        let in_sight = self.rows().map(|(row, _)| row).filter(|&row| self.can_choose(row));
        self.chosen = in_sight.min_by_key(|row| row.abs_diff(self.chosen)).unwrap_or(self.chosen);
    }

    fn last_first(&self) -> usize {
        self.count.saturating_sub(self.room)
    }

    fn can_choose(&self, row: usize) -> bool {
        self.headings.binary_search(&row).is_err()
    }

    fn first_choice(&self, mut rows: impl Iterator<Item = usize>) -> Option<usize> {
        rows.find(|&row| self.can_choose(row))
    }

    /// The index and y of each row in sight.
    pub fn rows(&self) -> impl Iterator<Item = (usize, i32)> + use<> {
        (self.first..self.count).take(self.room).zip((self.top..).step_by(self.step as usize))
    }

    pub fn chosen_y(&self) -> i32 {
        self.top + self.chosen.saturating_sub(self.first) as i32 * self.step
    }

    /// The band of the row whose text is at `y`.
    fn band(&self, y: i32) -> Rect {
        area(0, y - ((self.step - LETTER) / 2).min(2), self.width, self.step)
    }

    /// The row under `point`.
    pub fn row_at(&self, point: Vec2) -> Option<usize> {
        self.rows().find(|&(row, y)| self.band(y).contains(point) && self.can_choose(row)).map(|(row, _)| row)
    }

    pub fn scroll_bar(&self) -> ScrollBar {
        let track = area(self.width - LETTER, self.top - 1, LETTER, self.room as i32 * self.step);
        ScrollBar { track, first: self.first, room: self.room, count: self.count }
    }

    /// Draws a band behind the chosen row.
    pub fn draw_band(&self, pen: &mut Pen<'_>, color: Color) {
        if self.count > 0 {
            pen.fill(self.band(self.chosen_y()), color);
        }
    }

    /// Draws an arrow at the chosen row, and a scroll bar if not all rows are in sight.
    pub fn draw_marks(&self, pen: &mut Pen<'_>, x: i32, time: f64) {
        if self.count > 0 {
            let arrow = if blink(time) { glyph::ARROW } else { glyph::ARROW | glyph::TINT };
            pen.glyphs(x, self.chosen_y(), [arrow]);
        }
        self.scroll_bar().draw(pen);
    }
}
