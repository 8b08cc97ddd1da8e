//! A stretch of the console's text, which stays the same text as more is printed.

use std::ops::Range;

use temblor_console::{Log, plain_text};

/// A place in the log: a line's number among all that were ever printed, and a byte of it.
pub type Mark = (u64, usize);

/// What one click, two and three select.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Letter,
    Word,
    Line,
}

#[derive(Debug, Clone, Copy)]
pub struct Selection {
    pub anchor: Mark,
    pub head: Mark,
    pub unit: Unit,
}

/// The log's lines with their numbers, oldest first.
pub fn numbered(log: &Log) -> impl DoubleEndedIterator<Item = (u64, &[u8])> {
    let first = log.total() - log.lines().len() as u64;
    log.lines().iter().enumerate().map(move |(index, line)| (first + index as u64, &line.text[..]))
}

impl Selection {
    pub const ALL: Self = Self { anchor: (0, 0), head: (u64::MAX, 0), unit: Unit::Line };

    /// The selected bytes of the line `text`, whose number is `line`, if the selection reaches it.
    pub fn within(&self, line: u64, text: &[u8]) -> Option<Range<usize>> {
        let (first, last) = (self.anchor.min(self.head), self.anchor.max(self.head));
        let start = if line == first.0 { first.1.min(text.len()) } else { 0 };
        let end = if line == last.0 { last.1.min(text.len()) } else { text.len() };
        let in_word = |&&byte: &&u8| !b" \"".contains(&byte);
        (first.0..=last.0).contains(&line).then(|| match self.unit {
            Unit::Letter => start..end,
            Unit::Word => {
                let before = text[..start].iter().rev().take_while(in_word).count();
                start - before..end + text[end..].iter().take_while(in_word).count()
            }
            Unit::Line => 0..text.len(),
        })
    }

    /// What is still in `log` of it, as plain text.
    pub fn text(&self, log: &Log) -> String {
        let parts =
            numbered(log).filter_map(|(line, text)| Some(plain_text(&text[self.within(line, text)?])));
        parts.collect::<Vec<_>>().join("\n")
    }
}
