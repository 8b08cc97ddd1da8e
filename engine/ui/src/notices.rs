//! Text over everything else: recent messages, the chat line, figures and errors.

use temblor_canvas::Color;
use temblor_console::unicode;

use crate::Host;
use crate::console_screen::newest_rows;
use crate::editor::Editor;
use crate::pen::{LETTER, Lettering, Pen, area};
use crate::variables::CON_NOTIFYTIME;
use crate::wrap::wrap;

const NOTIFY_ROWS: usize = 4;
const MAX_ERROR_ROWS: usize = 8;
const MARGIN: i32 = 2;
const FRAME_RATE_SECONDS: f64 = 0.5;

/// Draws the messages that are recent and came after `since`, and gives the y below them.
/// The pen keeps their lettering.
pub fn draw_messages(pen: &mut Pen<'_>, since: f64, host: &Host<'_>) -> i32 {
    let since = since.max(host.time() - f64::from(host.console.variables.number(&CON_NOTIFYTIME)));
    let recent = host.console.log.lines().iter().rev().take_while(|line| line.time > since);
    let has_unicode = recent.clone().take(NOTIFY_ROWS).any(|line| unicode(&line.text).is_some());
    pen.lettering = Lettering::Large.when(has_unicode, host);
    let mut y = MARGIN;
    for row in newest_rows(recent.map(|line| &line.text[..]), pen.columns() - 2, NOTIFY_ROWS).iter().rev() {
        pen.text(LETTER, y, row);
        y += pen.row_height();
    }
    y
}

pub fn draw_chat(pen: &mut Pen<'_>, y: i32, line: &Editor, team: bool, time: f64) {
    let prompt = if team { "say to team: " } else { "say: " };
    pen.tinted(LETTER, y, prompt);
    let x = LETTER + pen.width_of(prompt);
    line.draw(pen, x, y, (pen.width - x) / pen.letter_width() - 1, time);
}

/// Draws lines of figures in the top right corner, and gives the y below them.
pub fn draw_figures<'a>(pen: &mut Pen<'_>, lines: impl Iterator<Item = &'a str> + Clone) -> i32 {
    let Some(width) = lines.clone().map(|line| pen.width_of(line)).max() else { return 0 };
    let (x, height) = ((pen.width - width - MARGIN).max(0), lines.clone().count() as i32 * LETTER);
    pen.fill(area(x - MARGIN, 0, width + 2 * MARGIN, height + 2 * MARGIN), Color::BLACK.faded(0.5));
    lines.zip(0..).for_each(|(line, row)| pen.text(x, MARGIN + row * LETTER, line));
    height + 2 * MARGIN
}

/// Draws a banner across the top.
pub fn draw_error(pen: &mut Pen<'_>, message: &[u8]) {
    let rows = wrap(message, pen.columns() - 2).take(MAX_ERROR_ROWS);
    pen.fill(area(0, 0, pen.width + 1, (rows.clone().count() as i32 + 2) * LETTER), Color::rgb(112, 12, 8));
    rows.zip(1..).for_each(|(row, index)| pen.text(LETTER, index * LETTER, row));
}

/// Frames a second, averaged for long enough to be read.
#[derive(Debug, Default)]
pub struct FrameRate {
    frames: u32,
    seconds: f64,
    text: String,
}

impl FrameRate {
    /// Counts a frame that took `seconds`, and gives the figure to show, which is empty at first.
    pub fn count(&mut self, seconds: f64) -> &str {
        self.frames += 1;
        self.seconds += seconds;
        if self.seconds >= FRAME_RATE_SECONDS {
            let text = format!("{:.0} fps", f64::from(self.frames) / self.seconds);
            *self = Self { text, ..Self::default() };
        }
        &self.text
    }
}
