//! A line of text being typed.

use std::ops::Range;

use temblor_console::Key;

use crate::art::glyph;
use crate::input::Press;
use crate::pen::{Pen, blink};
use crate::wrap::first_columns;

#[derive(Debug, Clone)]
pub struct Editor {
    text: Vec<u8>,
    cursor: usize,
    limit: usize,
}

impl Editor {
    /// An empty line that typing cannot make longer than `limit`.
    pub fn new(limit: usize) -> Self {
        Self { text: Vec::new(), cursor: 0, limit }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn before_cursor(&self) -> &[u8] {
        &self.text[..self.cursor]
    }

    pub fn set(&mut self, text: &[u8]) {
        self.replace(0..self.text.len(), text);
    }

    pub fn take(&mut self) -> Vec<u8> {
        self.cursor = 0;
        std::mem::take(&mut self.text)
    }

    /// Puts `text` in place of `range`, and the cursor after it.
    pub fn replace(&mut self, range: Range<usize>, text: &[u8]) {
        self.cursor = range.start + text.len();
        self.text.splice(range, text.iter().copied());
    }

    pub fn insert(&mut self, byte: u8) {
        if self.text.len() < self.limit {
            self.replace(self.cursor..self.cursor, &[byte]);
        }
    }

    /// Moves or deletes, if `press` is a key for that.
    pub fn edit(&mut self, press: Press) {
        let (cursor, end) = (self.cursor, self.text.len());
        let (left, right) = match press.ctrl {
            true => (
                cursor - word_length(self.before_cursor().iter().rev()),
                cursor + word_length(&self.text[cursor..]),
            ),
            false => (cursor.saturating_sub(1), end.min(cursor + 1)),
        };
        match (press.key, press.shortcut()) {
            (Key::LEFTARROW, _) => self.cursor = left,
            (Key::RIGHTARROW, _) => self.cursor = right,
            (Key::HOME, _) | (_, Some('a')) => self.cursor = 0,
            (Key::END, _) | (_, Some('e')) => self.cursor = end,
            (Key::BACKSPACE, _) | (_, Some('w')) => self.replace(left..cursor, b""),
            (Key::DEL, _) => self.replace(cursor..right, b""),
            (_, Some('u')) => self.replace(0..cursor, b""),
            (_, Some('k')) => self.replace(cursor..end, b""),
            (_, Some('c')) => self.set(b""),
            _ => {}
        }
    }

    /// Draws as much of the line around the cursor as fits in `columns`.
    pub fn draw(&self, pen: &mut Pen<'_>, x: i32, y: i32, columns: i32, time: f64) {
        let columns = columns.max(1) as usize;
        let first = (self.cursor + 1).saturating_sub(columns);
        pen.text(x, y, first_columns(&self.text[first..], columns));
        if blink(time) {
            let before = pen.measure(&self.text[first..self.cursor]);
            pen.text(x + before, y, [glyph::TEXT_CURSOR]);
        }
    }
}

/// The length of any spaces and the word after them.
fn word_length<'a>(text: impl IntoIterator<Item = &'a u8>) -> usize {
    let mut in_word = false;
    let belongs = |&&byte: &&u8| {
        in_word |= byte != b' ';
        byte != b' ' || !in_word
    };
    text.into_iter().take_while(belongs).count()
}
