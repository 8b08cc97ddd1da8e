//! What the long lists share: a panel that grows with the window, a title, a filter and a line of help.

use temblor_canvas::{Color, Vec2, vec2};
use temblor_console::{Key, plain_text};

use super::list::List;
use crate::editor::Editor;
use crate::input::Press;
use crate::pen::{ACCENT, LETTER, Pen, area};
use crate::scale::{CLASSIC, Scales, Screen};
use crate::wrap::wrap;

pub const MARGIN: i32 = 8;
/// The first row, below the title.
pub const TOP: i32 = 36;
/// The height of a row of text.
pub const ROW: i32 = 12;
/// The height of the hints along the foot.
pub const HINTS: i32 = 14;
pub const PANEL: Color = Color::rgb(12, 10, 8);
pub const RULE: Color = Color::rgb(72, 60, 48);

const TALLEST: f32 = 340.0;
/// Wider rows of text are hard to follow from label to value.
const TEXT_WIDTH: i32 = 400;
/// The width of a pane beside the rows, which a sheet has room for if it is twice as wide and more.
const PANE: i32 = 240;
const HELP_ROW: i32 = 9;
const FILTER_COLUMNS: i32 = 13;
const LONGEST_FILTER: usize = 64;

/// The game's picture of a title, if games have one, and its words.
#[derive(Debug, Clone, Copy)]
pub struct Title(pub Option<&'static str>, pub &'static str);

pub struct Sheet {
    pub list: List,
    pub title: Title,
    /// `None` where there is nothing to search.
    filter: Option<Editor>,
    /// The filter that the rows were last chosen by, in lower case.
    applied: String,
    widest: i32,
    help_rows: i32,
    has_pane: bool,
    size: Vec2,
}

impl Sheet {
    /// For rows of text, with three rows of help.
    pub fn of_text(title: Title) -> Self {
        Self::new(title, TEXT_WIDTH, ROW, 3)
    }

    pub fn new(title: Title, widest: i32, row_height: i32, help_rows: i32) -> Self {
        let (list, filter) = (List::new(0, TOP, row_height), Some(Editor::new(LONGEST_FILTER)));
        Self {
            list,
            title,
            filter,
            applied: String::new(),
            widest,
            help_rows,
            has_pane: false,
            size: CLASSIC,
        }
    }

    pub fn without_filter(self) -> Self {
        Self { filter: None, ..self }
    }

    /// In a wide window, a pane beside the rows takes the place of the help.
    pub fn with_pane(self) -> Self {
        Self { has_pane: true, ..self }
    }

    pub fn shows_pane(&self) -> bool {
        self.has_pane && self.width() > 2 * PANE
    }

    /// Takes its size from the window.
    pub fn lay_out(&mut self, scales: &Scales) -> Screen {
        let screen = scales.sheet_screen(vec2(self.widest as f32, TALLEST));
        self.size = screen.size;
        self.list.resize(self.width() - if self.shows_pane() { PANE } else { 0 }, self.foot() - TOP);
        screen
    }

    pub fn width(&self) -> i32 {
        self.size.x as i32
    }

    /// Where the rows end and the help begins.
    pub fn foot(&self) -> i32 {
        self.size.y as i32 - HINTS - 6 - if self.shows_pane() { 0 } else { self.help_rows * HELP_ROW }
    }

    pub fn has_filter(&self) -> bool {
        self.filter.is_some()
    }

    pub fn is_filtered(&self) -> bool {
        self.filter.as_ref().is_some_and(|filter| !filter.text().is_empty())
    }

    /// Says whether there is a filter to take `byte`.
    pub fn type_in(&mut self, byte: u8) -> bool {
        let wanted = byte != b' ' || self.is_filtered();
        self.filter.as_mut().map(|filter| wanted.then(|| filter.insert(byte))).is_some()
    }

    /// Says whether `press` was for the filter or the list. The arrows to the sides are left to the page.
    pub fn key(&mut self, press: Press) -> bool {
        let is_filtered = self.is_filtered();
        match (press.key, self.filter.as_mut().filter(|_| is_filtered)) {
            (Key::HOME, _) => self.list.choose(0),
            (Key::END, _) => self.list.choose(usize::MAX),
            (Key::ESCAPE, Some(filter)) => filter.set(b""),
            (Key::BACKSPACE, Some(filter)) => filter.edit(press),
            _ => return false,
        }
        true
    }

    /// Whether the filter has changed since this was last asked.
    pub fn take_new_filter(&mut self) -> bool {
        let typed = self.filter.as_ref().map(|filter| plain_text(filter.text()).to_lowercase());
        typed.is_some_and(|typed| std::mem::replace(&mut self.applied, typed) != self.applied)
    }

    /// Whether each word of the filter is somewhere in `texts`.
    pub fn admits(&self, texts: &[&[u8]]) -> bool {
        let all = plain_text(&texts.join(&b' ')).to_lowercase();
        self.applied.split_whitespace().all(|word| all.contains(word))
    }

    /// Draws all but the rows and the help.
    pub fn draw(&self, pen: &mut Pen<'_>, time: f64) {
        pen.fill(area(0, 0, pen.width, pen.height), PANEL.faded(0.85));
        for y in [TOP - 6, self.foot()] {
            pen.fill(area(0, y, pen.width, 1), RULE);
        }
        let filter_x = pen.width - MARGIN - FILTER_COLUMNS * LETTER;
        let room = if self.has_filter() { filter_x - 2 * MARGIN } else { pen.width - 2 * MARGIN };
        self.draw_title(pen, room);
        if let Some(filter) = &self.filter {
            pen.fill(area(filter_x - 3, 8, FILTER_COLUMNS * LETTER + 6, 14), Color::WHITE.faded(0.08));
            match self.is_filtered() {
                true => filter.draw(pen, filter_x, 11, FILTER_COLUMNS * LETTER / pen.letter_width(), time),
                false => pen.tinted(filter_x, 11, "Type to find"),
            }
        }
        self.list.draw_band(pen, ACCENT.faded(0.22));
        self.list.scroll_bar().draw(pen);
    }

    fn draw_title(&self, pen: &mut Pen<'_>, room: i32) {
        let Title(name, words) = self.title;
        let picture = name.and_then(|name| pen.image(name));
        match picture.filter(|picture| picture.size.x <= room as f32 && picture.size.y <= (TOP - 8) as f32) {
            Some(picture) => {
                _ = pen.picture(MARGIN, (TOP - 6 - picture.size.y as i32) / 2, name.unwrap_or(""))
            }
            None if 2 * pen.width_of(words) <= room => pen.enlarged(MARGIN, 7, words),
            None => pen.text(MARGIN, 11, pen.fitted(words, room)),
        }
    }

    /// Draws a row that names those below it.
    pub fn draw_heading(&self, pen: &mut Pen<'_>, y: i32, words: impl AsRef<[u8]>) {
        let words = pen.fitted(words, self.list.width() - 4 * MARGIN);
        pen.tinted(MARGIN, y, &words);
        let end = MARGIN + pen.width_of(&words) + 4;
        pen.fill(area(end, y + 4, self.list.width() - MARGIN - end, 1), RULE);
    }

    /// Draws `words` in place of the rows.
    pub fn draw_notice(&self, pen: &mut Pen<'_>, words: &str) {
        let words = if self.is_filtered() { "Nothing matches." } else { words };
        pen.paragraph((TOP + self.foot()) / 2 - LETTER, wrap(words.as_bytes(), pen.columns() - 4));
    }

    pub fn draw_help(&self, pen: &mut Pen<'_>, help: impl AsRef<[u8]>) {
        for (row, index) in wrap(help.as_ref(), pen.columns() - 2).zip(0..self.help_rows) {
            pen.text(MARGIN, self.foot() + 5 + index * HELP_ROW, row);
        }
    }
}

/// `rows` without the headings that have nothing below them.
pub fn without_bare_headings<T>(rows: Vec<T>, is_heading: impl Fn(&T) -> bool) -> Vec<T> {
    let (mut kept, mut heading) = (Vec::new(), None);
    for row in rows {
        if is_heading(&row) {
            heading = Some(row);
        } else {
            kept.extend(heading.take().into_iter().chain([row]));
        }
    }
    kept
}
