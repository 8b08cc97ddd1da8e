//! The console's text.

use std::collections::VecDeque;
use std::fmt;

use bstr::BString;

use crate::{plain_text, unicode};

const MAX_LINES: usize = 10_000;
/// A longer line goes on in the next.
const MAX_LINE_LENGTH: usize = 4096;

/// One line, not yet wrapped. It is in Quake's character set, unless it is valid UTF-8.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub text: BString,
    /// [`Log::time`] when it was last added to.
    pub time: f64,
}

type Mirror = Box<dyn FnMut(&str) + Send>;

/// What has been printed, oldest first.
#[derive(Default)]
pub struct Log {
    /// Real time in seconds, which the owner keeps current. Whoever has the console has it for a clock.
    pub time: f64,
    lines: VecDeque<Line>,
    total: u64,
    cursor: Cursor,
    mirror: Option<Mirror>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Cursor {
    #[default]
    Fresh,
    Within,
    /// After a carriage return: more text replaces the line.
    Returned,
}

impl fmt::Debug for Log {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.lines.iter().map(|line| &line.text)).finish()
    }
}

impl Log {
    /// Gives `mirror` all further text as it is printed, with no control characters but line breaks.
    pub fn mirror_to(&mut self, mirror: impl FnMut(&str) + Send + 'static) {
        self.mirror = Some(Box::new(mirror));
    }

    /// The last 10,000 lines.
    pub fn lines(&self) -> &VecDeque<Line> {
        &self.lines
    }

    /// How many lines were ever started.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// All lines as plain text.
    pub fn text(&self) -> String {
        self.lines.iter().map(|line| plain_text(&line.text) + "\n").collect()
    }

    /// Forgets all lines.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.cursor = Cursor::Fresh;
    }

    /// Adds text in Quake's character set. A first byte of 1 or 2 asks for the other colour.
    pub(crate) fn print(&mut self, text: &[u8]) {
        let (colour, text) = match text {
            [1 | 2, rest @ ..] => (if unicode(rest).is_some() { 0 } else { 0x80 }, rest),
            _ => (0, text),
        };
        if let Some(mirror) = &mut self.mirror {
            mirror(&plain_text(text));
        }
        text.iter().for_each(|&byte| self.put(if byte.is_ascii_whitespace() { byte } else { byte | colour }));
    }

    /// Adds a line of Unicode.
    pub(crate) fn print_line(&mut self, text: &str) {
        let fresh_line = (self.cursor != Cursor::Fresh).then_some('\n');
        let safe = text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c });
        let text: String = fresh_line.into_iter().chain(safe).chain(['\n']).collect();
        if let Some(mirror) = &mut self.mirror {
            mirror(&text);
        }
        text.bytes().for_each(|byte| self.put(byte));
    }

    /// Adds whole lines that count as long past, so that they are not shown among the recent messages.
    pub fn print_quietly(&mut self, text: &[u8]) {
        let now = std::mem::replace(&mut self.time, f64::NEG_INFINITY);
        let fresh_line: &[u8] = if self.cursor == Cursor::Fresh { b"" } else { b"\n" };
        self.print(&[fresh_line, text, b"\n"].concat());
        self.time = now;
    }

    fn put(&mut self, byte: u8) {
        let full = self.lines.back().is_some_and(|line| line.text.len() >= MAX_LINE_LENGTH);
        if self.cursor == Cursor::Fresh || full {
            if self.lines.len() == MAX_LINES {
                self.lines.pop_front();
            }
            self.lines.push_back(Line { text: BString::default(), time: self.time });
            self.total += 1;
        }
        let Some(line) = self.lines.back_mut() else { return };
        line.time = self.time;
        self.cursor = match byte {
            b'\n' => Cursor::Fresh,
            b'\r' => Cursor::Returned,
            _ => {
                if self.cursor == Cursor::Returned {
                    line.text.clear();
                }
                line.text.push(if byte == b'\t' { b' ' } else { byte });
                Cursor::Within
            }
        };
    }
}
