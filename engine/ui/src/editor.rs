//! A line of text being typed.

use std::ops::Range;

use temblor_console::{Key, plain_text, unicode};

use crate::Clipboard;
use crate::art::glyph;
use crate::input::Press;
use crate::pen::{ACCENT, Pen, area, blink};
use crate::wrap::first_columns;

#[derive(Debug, Clone)]
pub struct Editor {
    text: Vec<u8>,
    cursor: usize,
    /// The selection's other end, which is the cursor if there is none.
    anchor: usize,
    limit: usize,
}

impl Editor {
    /// An empty line that typing cannot make longer than `limit`.
    pub fn new(limit: usize) -> Self {
        Self { text: Vec::new(), cursor: 0, anchor: 0, limit }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn before_cursor(&self) -> &[u8] {
        &self.text[..self.cursor]
    }

    fn selection(&self) -> Range<usize> {
        self.cursor.min(self.anchor)..self.cursor.max(self.anchor)
    }

    pub fn set(&mut self, text: &[u8]) {
        self.replace(0..self.text.len(), text);
    }

    pub fn take(&mut self) -> Vec<u8> {
        self.move_to(0, false);
        std::mem::take(&mut self.text)
    }

    /// Puts `text` in place of `range`, and the cursor after it.
    pub fn replace(&mut self, range: Range<usize>, text: &[u8]) {
        self.move_to(range.start + text.len(), false);
        self.text.splice(range, text.iter().copied());
    }

    fn move_to(&mut self, place: usize, selecting: bool) {
        self.cursor = place;
        self.anchor = if selecting { self.anchor } else { place };
    }

    /// How many more bytes fit, in place of the selection.
    fn room(&self) -> usize {
        (self.limit + self.selection().len()).saturating_sub(self.text.len())
    }

    pub fn insert(&mut self, byte: u8) {
        if self.room() > 0 {
            self.replace(self.selection(), &[byte]);
        }
    }

    /// Inserts as much of `text` as fits, with `joint` between its lines. Pasting never enters a line.
    pub fn paste(&mut self, text: &str, joint: &str) {
        let lines =
            text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let text = lines.take(self.limit).collect::<Vec<_>>().join(joint);
        let fitting = text[..text.floor_char_boundary(self.room())].replace(char::is_control, " ");
        self.replace(self.selection(), fitting.as_bytes());
    }

    /// The places between letters, some of which may be several bytes long.
    fn stops(&self) -> impl DoubleEndedIterator<Item = usize> {
        let text = unicode(&self.text);
        (0..=self.text.len()).filter(move |&place| text.is_none_or(|text| text.is_char_boundary(place)))
    }

    /// Moves, selects or deletes, if `press` is a key for that.
    pub fn edit(&mut self, press: Press) {
        let (cursor, end, selection) = (self.cursor, self.text.len(), self.selection());
        let (left, right) = match press.ctrl {
            true => (
                cursor - word_length(self.before_cursor().iter().rev()),
                cursor + word_length(&self.text[cursor..]),
            ),
            false if !selection.is_empty() && !press.shift => (selection.start, selection.end),
            false => (
                self.stops().rfind(|&place| place < cursor).unwrap_or(0),
                self.stops().find(|&place| place > cursor).unwrap_or(end),
            ),
        };
        match (press.key, press.shortcut()) {
            (Key::LEFTARROW, _) => self.move_to(left, press.shift),
            (Key::RIGHTARROW, _) => self.move_to(right, press.shift),
            (Key::HOME, _) | (_, Some('a')) => self.move_to(0, press.shift),
            (Key::END, _) | (_, Some('e')) => self.move_to(end, press.shift),
            (Key::BACKSPACE | Key::DEL, _) if !selection.is_empty() => self.replace(selection, b""),
            (Key::BACKSPACE, _) | (_, Some('w')) => self.replace(left..cursor, b""),
            (Key::DEL, _) => self.replace(cursor..right, b""),
            (_, Some('u')) => self.replace(0..cursor, b""),
            (_, Some('k')) => self.replace(cursor..end, b""),
            (_, Some('c')) => self.set(b""),
            _ => {}
        }
    }

    /// The same, and also cuts, copies and pastes.
    pub fn edit_with(&mut self, clipboard: &mut dyn Clipboard, press: Press) {
        let (selection, cuts) = (self.selection(), press.shortcut() == Some('x'));
        if press.pastes() {
            self.paste(&clipboard.text(), " ");
        } else if (press.copies() || cuts) && !selection.is_empty() {
            clipboard.set_text(&plain_text(&self.text[selection.clone()]));
            if cuts {
                self.replace(selection, b"");
            }
        } else {
            self.edit(press);
        }
    }

    /// Draws as much of the line around the cursor as fits in `columns`.
    pub fn draw(&self, pen: &mut Pen<'_>, x: i32, y: i32, columns: i32, time: f64) {
        let columns = columns.max(1) as usize;
        let first =
            self.stops().rev().filter(|&place| place <= self.cursor).take(columns).last().unwrap_or(0);
        let shown = first_columns(&self.text[first..], columns);
        let [start, end, cursor] = [self.selection().start, self.selection().end, self.cursor]
            .map(|place| x + pen.measure(&shown[..place.saturating_sub(first).min(shown.len())]));
        if start < end {
            pen.fill(area(start, y, end - start, pen.row_height()), ACCENT.faded(0.45));
        }
        pen.text(x, y, shown);
        if blink(time) {
            pen.text(cursor, y, [glyph::TEXT_CURSOR]);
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
