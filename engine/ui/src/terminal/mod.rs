//! The console's screen: its text, and the line being typed.

mod completion;
mod history;

use temblor_canvas::{Color, Rect, Vec2, vec2};
use temblor_console::{Key, Log};

use self::completion::Completion;
pub use self::history::History;
use crate::Host;
use crate::editor::Editor;
use crate::input::Press;
use crate::pen::{Lettering, Pen, point};
use crate::scale::Scales;
use crate::settings::{SCR_CONALPHA, SCR_CONSPEED};
use crate::wrap::wrap;

const MAX_LINE_LENGTH: usize = 4096;
const ROWS_PER_NOTCH: usize = 3;
const SIGNATURE: &str = concat!("Temblor ", env!("CARGO_PKG_VERSION"));

pub struct Terminal {
    pub history: History,
    /// The part of the window that it covers, from 0 to 1.
    pub cover: f32,
    editor: Editor,
    completion: Option<Completion>,
    /// How many of the newest rows are scrolled out of sight.
    scroll: usize,
    /// The rows that fitted, and the log's total of lines, when last drawn.
    page: usize,
    lines_seen: u64,
}

impl Default for Terminal {
    fn default() -> Self {
        Self {
            history: History::default(),
            cover: 0.0,
            editor: Editor::new(MAX_LINE_LENGTH),
            completion: None,
            scroll: 0,
            page: 0,
            lines_seen: 0,
        }
    }
}

impl Terminal {
    pub fn key(&mut self, press: Press, host: &mut Host<'_>) {
        let completion = self.completion.take();
        let page = self.page.saturating_sub(2).max(1);
        match press.key {
            Key::ENTER => self.submit(host),
            Key::TAB => self.complete(completion, press.shift, host),
            Key::SHIFT => self.completion = completion,
            Key::UPARROW => self.history.browse(1, &mut self.editor),
            Key::DOWNARROW => self.history.browse(-1, &mut self.editor),
            Key::PGUP => self.scroll = self.scroll.saturating_add(page),
            Key::PGDN => self.scroll = self.scroll.saturating_sub(page),
            Key::MWHEELUP => self.scroll = self.scroll.saturating_add(ROWS_PER_NOTCH),
            Key::MWHEELDOWN => self.scroll = self.scroll.saturating_sub(ROWS_PER_NOTCH),
            Key::HOME if press.ctrl => self.scroll = usize::MAX,
            Key::END if press.ctrl => self.scroll = 0,
            _ if press.shortcut() == Some('l') => host.console.log.clear(),
            _ => self.editor.edit(press),
        }
    }

    pub fn character(&mut self, byte: u8) {
        self.completion = None;
        self.editor.insert(byte);
    }

    pub fn scroll_to_end(&mut self) {
        self.scroll = 0;
    }

    fn submit(&mut self, host: &mut Host<'_>) {
        let line = self.editor.take();
        self.history.add(&line);
        self.scroll = 0;
        host.console.print_line(format_args!("]{}", bstr::BStr::new(&line)));
        host.console.queue(line);
    }

    fn complete(&mut self, earlier: Option<Completion>, backward: bool, host: &mut Host<'_>) {
        self.scroll = 0;
        self.completion = match earlier {
            Some(mut completion) => {
                completion.cycle(&mut self.editor, backward);
                Some(completion)
            }
            None => Completion::begin(&mut self.editor, host),
        };
    }

    /// Moves toward covering `goal` of the window.
    pub fn slide(&mut self, goal: f32, seconds: f32, host: &Host<'_>) {
        let speed = host.console.variables.number(&SCR_CONSPEED);
        let step = if speed > 0.0 { speed / 600.0 * seconds } else { 1.0 };
        self.cover = goal.clamp(self.cover - step, self.cover + step);
    }

    pub fn draw(&mut self, window: &mut Pen<'_>, scales: &Scales, host: &Host<'_>) {
        let opacity = if host.connected() { host.console.variables.number(&SCR_CONALPHA) } else { 1.0 };
        let bottom = draw_backdrop(window, self.cover, opacity);
        // Text hangs from the lower edge, so that it slides with it.
        let size = vec2(scales.window.x, bottom) / scales.console;
        let mut pen = window.part(vec2(0.0, bottom), scales.console, size);
        pen.lettering = Lettering::Large.when(false, host);
        let (letter, row_height) = pen.lettering.cell();
        pen.tinted(pen.width - letter - pen.width_of(SIGNATURE), -row_height - 2, SIGNATURE);
        let prompt = -2 * row_height - 4;
        pen.text(letter, prompt, "]");
        let columns = pen.columns() - 2;
        self.editor.draw(&mut pen, 2 * letter, prompt, columns - 1, host.time());

        self.page = ((pen.height + prompt) / row_height).max(0) as usize;
        let mut rows = self.visible_rows(&host.console.log, columns).into_iter().zip(1..);
        if self.scroll > 0 && rows.next().is_some() {
            (1..=columns).step_by(4).for_each(|column| pen.text(column * letter, prompt - row_height, "^"));
        }
        rows.for_each(|(row, back)| pen.text(letter, prompt - back * row_height, row));
    }

    /// The rows to show, the lowest first. What is printed meanwhile does not move a view that is scrolled back.
    fn visible_rows<'a>(&mut self, log: &'a Log, columns: i32) -> Vec<&'a [u8]> {
        let new_lines = log.total().saturating_sub(std::mem::replace(&mut self.lines_seen, log.total()));
        if self.scroll > 0 {
            let new = log.lines().iter().rev().take(new_lines as usize);
            self.scroll = self.scroll.saturating_add(new.map(|line| wrap(&line.text, columns).count()).sum());
        }
        let lines = log.lines().iter().rev().map(|line| &line.text[..]);
        let mut rows = newest_rows(lines, columns, self.scroll.saturating_add(self.page));
        self.scroll = self.scroll.min(rows.len().saturating_sub(self.page));
        rows.drain(..self.scroll);
        rows
    }
}

/// Up to `count` wrapped rows of `lines`, both newest first.
pub fn newest_rows<'a>(lines: impl Iterator<Item = &'a [u8]>, columns: i32, count: usize) -> Vec<&'a [u8]> {
    let mut rows = Vec::new();
    for line in lines {
        let start = rows.len();
        if start >= count {
            break;
        }
        rows.extend(wrap(line, columns));
        rows[start..].reverse();
    }
    rows.truncate(count);
    rows
}

/// Draws the console's background over the top `cover` of the window, and gives the y of its lower edge.
pub fn draw_backdrop(window: &mut Pen<'_>, cover: f32, opacity: f32) -> f32 {
    let size = point(window.width, window.height);
    let bottom = (size.y * cover).round();
    let whole = Rect::at(Vec2::Y * (bottom - size.y), size);
    match window.image("gfx/conback").map(|picture| picture.image) {
        Some(image) => window.painter.stretch(&image, image.bounds(), whole, Color::WHITE.faded(opacity)),
        None => window.fill(whole, Color::rgb(24, 20, 16).faded(opacity)),
    }
    bottom
}
