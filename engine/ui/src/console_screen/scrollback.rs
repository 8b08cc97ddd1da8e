//! The console's text as rows that can be scrolled and selected.

use std::ops::Range;

use temblor_canvas::Vec2;
use temblor_console::Log;

use super::selection::{Mark, Selection, Unit, numbered};
use crate::pen::{ACCENT, Pen, area};
use crate::scroll_bar::ScrollBar;
use crate::wrap::{first_columns, wrap};

/// Clicks that are nearer than this in time and place count together.
const CLICK_SECONDS: f64 = 0.4;
const CLICK_DISTANCE: f32 = 4.0;

/// A line's number and text, and the part of that which is one row.
type Row<'a> = (u64, &'a [u8], Range<usize>);

#[derive(Debug, Clone, Copy)]
enum Grip {
    Text,
    ScrollBar,
}

#[derive(Debug, Default)]
pub struct Scrollback {
    /// How many of the newest rows are scrolled out of sight.
    scroll: usize,
    /// The log's total of lines when last drawn.
    lines_seen: u64,
    /// The rows of all lines, with the total and the columns that they were counted for.
    counted: (usize, (u64, i32)),
    bar: Option<ScrollBar>,
    selection: Option<Selection>,
    last_click: Option<(Vec2, f64, Unit)>,
    grip: Option<Grip>,
    /// Where a selection is to start, and where it is to end. Only drawing knows what text is there.
    pressed_at: Option<(Vec2, Unit)>,
    dragged_to: Option<Vec2>,
}

impl Scrollback {
    /// The rows that fit.
    pub fn page(&self) -> usize {
        self.bar.map_or(0, |bar| bar.room)
    }

    pub fn scroll_back(&mut self, rows: isize) {
        self.scroll = self.scroll.saturating_add_signed(rows);
    }

    pub fn scroll_to_end(&mut self) {
        (self.scroll, self.selection) = (0, None);
    }

    pub fn select_all(&mut self) {
        self.selection = Some(Selection::ALL);
    }

    /// Ends the selection, and gives its text if it has any.
    pub fn take_selected(&mut self, log: &Log) -> Option<String> {
        self.selection.take().map(|selection| selection.text(log)).filter(|text| !text.is_empty())
    }

    pub fn click(&mut self, point: Vec2, time: f64) {
        if self.bar.is_some_and(|bar| bar.is_at(point)) {
            self.grip = Some(Grip::ScrollBar);
        } else {
            let earlier = self
                .last_click
                .filter(|&(at, then, _)| time - then < CLICK_SECONDS && at.distance(point) < CLICK_DISTANCE);
            let unit =
                earlier.map_or(
                    Unit::Letter,
                    |(.., unit)| if unit == Unit::Letter { Unit::Word } else { Unit::Line },
                );
            self.last_click = Some((point, time, unit));
            (self.grip, self.pressed_at) = (Some(Grip::Text), Some((point, unit)));
        }
        self.drag(point);
    }

    pub fn drag(&mut self, point: Vec2) {
        match (self.grip, self.bar) {
            (Some(Grip::Text), _) => self.dragged_to = Some(point),
            (Some(Grip::ScrollBar), Some(bar)) => {
                self.scroll = bar.count.saturating_sub(bar.room + bar.first_at(point.y))
            }
            _ => {}
        }
    }

    pub fn let_go(&mut self) {
        self.grip = None;
    }

    /// Draws the rows above `bottom`, with a pen whose units start at the console's lower edge.
    pub fn draw(&mut self, pen: &mut Pen<'_>, bottom: i32, log: &Log) {
        let ((letter, height), columns) = (pen.lettering.cell(), pen.columns() - 2);
        let room = ((pen.height + bottom) / height).max(0) as usize;
        let top = bottom - room as i32 * height;
        // A selection that is dragged past the first or last row goes on into those beyond.
        if let (Some(Grip::Text), Some(point), None) = (self.grip, self.dragged_to, self.pressed_at) {
            self.scroll_back(isize::from(point.y < (top + 2) as f32) - isize::from(point.y > bottom as f32));
        }
        let mut rows = self.visible_rows(log, columns, room);
        let marked = usize::from(self.scroll > 0 && !rows.is_empty());
        if marked > 0 {
            rows.remove(0);
            (1..=columns).step_by(4).for_each(|column| pen.text(column * letter, bottom - height, "^"));
        }
        let bottom = bottom - marked as i32 * height;
        self.follow_pointer(|point| {
            mark_at(
                &rows,
                (point - Vec2::new(letter as f32, bottom as f32)) / Vec2::new(letter as f32, -height as f32),
            )
        });

        for ((line, text, row), back) in rows.into_iter().zip(1..) {
            let y = bottom - back * height;
            if let Some(part) = self.selection.and_then(|selection| selection.within(line, text)) {
                let [start, end] = [part.start, part.end]
                    .map(|at| pen.measure(&text[row.start..at.clamp(row.start, row.end)]));
                pen.fill(area(letter + start, y, end - start, height), ACCENT.faded(0.45));
            }
            pen.text(letter, y, &text[row]);
        }
        let (track, count) = (area(pen.width - letter, top, letter, room as i32 * height), self.counted.0);
        self.bar
            .insert(ScrollBar { track, first: count.saturating_sub(room + self.scroll), room, count })
            .draw(pen);
    }

    fn follow_pointer(&mut self, mark_at: impl Fn(Vec2) -> Option<Mark>) {
        if let Some((point, unit)) = self.pressed_at.take() {
            self.selection = mark_at(point).map(|mark| Selection { anchor: mark, head: mark, unit });
        }
        if let Some((selection, head)) = self.selection.as_mut().zip(self.dragged_to.and_then(&mark_at)) {
            selection.head = head;
        }
        self.dragged_to.take_if(|_| self.grip.is_none());
    }

    /// The rows to show, the lowest first. What is printed meanwhile does not move a view that is scrolled back.
    fn visible_rows<'a>(&mut self, log: &'a Log, columns: i32, room: usize) -> Vec<Row<'a>> {
        let rows_in =
            |lines: usize| numbered(log).rev().take(lines).map(|(_, text)| wrap(text, columns).count()).sum();
        let new_lines = log.total().saturating_sub(std::mem::replace(&mut self.lines_seen, log.total()));
        if self.scroll > 0 {
            self.scroll = self.scroll.saturating_add(rows_in(new_lines as usize));
        }
        if self.counted.1 != (log.total(), columns) || log.lines().is_empty() {
            self.counted = (rows_in(usize::MAX), (log.total(), columns));
        }
        self.scroll = self.scroll.min(self.counted.0.saturating_sub(room));
        let rows_of = |(line, text): (u64, &'a [u8])| {
            let start_of = |row: &[u8]| row.as_ptr().addr() - text.as_ptr().addr();
            let rows: Vec<_> = wrap(text, columns)
                .map(|row| (line, text, start_of(row)..start_of(row) + row.len()))
                .collect();
            rows.into_iter().rev()
        };
        numbered(log).rev().flat_map(rows_of).skip(self.scroll).take(room).collect()
    }
}

/// The place in `rows` that is nearest to `cell`, which counts columns from the left and rows from the bottom.
fn mark_at(rows: &[Row<'_>], cell: Vec2) -> Option<Mark> {
    let (line, text, row) = rows.get(cell.y as usize).or(rows.last())?;
    let column = if cell.y < 0.0 {
        usize::MAX
    } else if cell.y as usize >= rows.len() {
        0
    } else {
        cell.x.round() as usize
    };
    Some((*line, row.start + first_columns(&text[row.clone()], column).len()))
}
