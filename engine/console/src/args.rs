//! Splitting text into commands, and a command into words.

use std::borrow::Cow;
use std::ops::Range;

use bstr::{BStr, BString, ByteSlice};
use temblor_formats::text::without_bom;

use crate::variables::finite_number;
use crate::{Author, Provenance, Source};

/// One command's words. Word 0 is its name; a word that is not there reads as empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Args {
    line: BString,
    words: Vec<Range<usize>>,
    /// How it came to be run.
    pub source: Source,
    /// Who wrote it.
    pub author: Author,
}

impl Args {
    /// Splits one command at spaces. Quotes keep a word together, and there are no escapes.
    pub fn parse(line: impl AsRef<[u8]>, from: impl Into<Provenance>) -> Self {
        let Provenance { source, author } = from.into();
        let line = line.as_ref().trim_ascii();
        let mut words = Vec::new();
        let mut at = 0;
        while let Some(&first) = line.get(at) {
            if let length @ 1.. = space_at(line, at) {
                at += length;
                continue;
            }
            let is_quoted = first == b'"';
            let start = at + usize::from(is_quoted);
            let ends_word = |&at: &usize| if is_quoted { line[at] == b'"' } else { space_at(line, at) > 0 };
            let end = (start..line.len()).find(ends_word).unwrap_or(line.len());
            words.push(start..end);
            at = end + usize::from(is_quoted);
        }
        Self { line: line.into(), words, source, author }
    }

    /// Its source and author, to be handed on to what it sets or opens.
    pub fn provenance(&self) -> Provenance {
        Provenance { source: self.source, author: self.author }
    }

    /// The command's name.
    pub fn name(&self) -> &BStr {
        self.bytes(0)
    }

    /// The number of words after the name.
    pub fn count(&self) -> usize {
        self.words.len().saturating_sub(1)
    }

    /// Word `index`.
    pub fn bytes(&self, index: usize) -> &BStr {
        &self.line.as_bstr()[self.words.get(index).cloned().unwrap_or_default()]
    }

    /// Word `index` as text, for a file's name.
    pub fn text(&self, index: usize) -> Cow<'_, str> {
        self.bytes(index).to_str_lossy()
    }

    /// The finite number that word `index` starts with, or 0.
    pub fn number(&self, index: usize) -> f32 {
        finite_number(self.bytes(index))
    }

    /// The words from `index` on, without their quotes and one space apart.
    pub fn joined(&self, index: usize) -> BString {
        bstr::join(" ", (index..self.words.len()).map(|index| self.bytes(index))).into()
    }

    /// The whole command as it was written.
    pub fn line(&self) -> &BStr {
        self.line.as_bstr()
    }
}

/// The length of the space at `at`, or 0. Commands that are copied from a web page often have no-break spaces.
fn space_at(line: &[u8], at: usize) -> usize {
    match line[at..] {
        [..=b' ', ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        _ => 0,
    }
}

/// `text` as exactly one word of a command, whatever it holds. Quotes and line breaks, which no word can hold,
/// become apostrophes and spaces.
pub fn quoted(text: impl AsRef<[u8]>) -> BString {
    let inside = text.as_ref().iter().map(|&byte| match byte {
        b'"' => b'\'',
        b'\n' | b'\r' | 0 => b' ',
        _ => byte,
    });
    [b'"'].into_iter().chain(inside).chain([b'"']).collect()
}

/// The commands of `text`: they end at a line break or an unquoted `;`, and comments are dropped.
pub fn split_commands(text: &[u8]) -> Vec<&[u8]> {
    let text = without_bom(text);
    let mut commands = Vec::new();
    let (mut start, mut at, mut in_quotes) = (0, 0, false);
    while at < text.len() {
        let starts_word = || at == start || text[at - 1] <= b' ';
        let line_end = || text[at..].find_byteset("\r\n").map_or(text.len(), |length| at + length);
        let comment_end = || text[at..].find("*/").map_or(text.len(), |length| at + length + 2);
        let next_start = match &text[at..] {
            [b'\n' | b'\r' | 0, ..] => Some(at + 1),
            [b';', ..] if !in_quotes => Some(at + 1),
            [b'/', b'/', ..] if !in_quotes => Some(line_end()),
            [b'/', b'*', ..] if !in_quotes && starts_word() => Some(comment_end()),
            _ => None,
        };
        if let Some(next_start) = next_start {
            commands.push(&text[start..at]);
            (start, at, in_quotes) = (next_start, next_start, false);
        } else {
            in_quotes ^= text[at] == b'"';
            at += 1;
        }
    }
    commands.push(&text[start..]);
    commands.retain(|command| !command.trim_ascii().is_empty());
    commands
}
