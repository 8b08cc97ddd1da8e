//! Text as editors save it, the words of entity text and saved games, and Quake's lenient numbers.

use bstr::{BStr, ByteSlice};
use glam::Vec3;

use crate::error::{FormatError, Result};

/// One word of the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// An unquoted `{`.
    Open,
    /// An unquoted `}`.
    Close,
    /// A bare word, or what stood between quotes. There are no escapes.
    Word(&'a BStr),
}

/// Splits text into [`Token`]s, passing over `//` and `/* */` comments.
#[derive(Debug, Clone)]
pub struct Tokens<'a> {
    rest: &'a [u8],
}

impl<'a> Tokens<'a> {
    /// The text ends at its first NUL, if it has one.
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: crate::reader::until_nul(without_bom(text)) }
    }

    /// The text after the last token, comments included.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Gives the text before `end`, and moves past `end`.
    fn take_until(&mut self, end: &str) -> &'a [u8] {
        let (before, after) = self.rest.split_once_str(end).unwrap_or((self.rest, &[]));
        self.rest = after;
        before
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            match self.rest {
                [] => return None,
                [..=b' ', rest @ ..] => self.rest = rest,
                [b'/', b'/', rest @ ..] => {
                    self.rest = &rest[rest.find_byteset("\r\n").unwrap_or(rest.len())..]
                }
                [b'/', b'*', ..] => _ = self.take_until("*/"),
                [b'"', rest @ ..] => {
                    self.rest = rest;
                    return Some(Token::Word(self.take_until("\"").as_bstr()));
                }
                [brace @ (b'{' | b'}'), rest @ ..] => {
                    self.rest = rest;
                    return Some(if *brace == b'{' { Token::Open } else { Token::Close });
                }
                text => {
                    let end = text.iter().position(|byte| matches!(byte, 0..=b' ' | b'{' | b'}'));
                    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
                    self.rest = rest;
                    return Some(Token::Word(word.as_bstr()));
                }
            }
        }
    }
}

/// `text` without the byte order mark that Windows editors put first.
pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text)
}

/// The same, but a file that starts with the mark of UTF-16, which Windows calls Unicode, is refused.
pub fn checked(text: &[u8]) -> Result<&[u8]> {
    match text {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Err(FormatError::Malformed("it is UTF-16; save it as UTF-8 text".into()))
        }
        _ => Ok(without_bom(text)),
    }
}

/// The lines of a file, without its byte order mark and their endings, which may be LF, CRLF or CR.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    without_bom(text).lines().flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split_str("\r"))
}

/// The number that `text` starts with, or 0: content relies on C's `atof` ignoring what follows.
pub fn leading_number(text: &[u8]) -> f64 {
    let text = text.trim_ascii_start();
    let after_sign = |at: usize| at + usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let after_digits = |at: usize| at + text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = after_digits(after_sign(0));
    if text.get(end) == Some(&b'.') {
        end = after_digits(end + 1);
    }
    if matches!(text.get(end), Some(b'e' | b'E')) {
        let exponent = after_sign(end + 1);
        if after_digits(exponent) > exponent {
            end = after_digits(exponent);
        }
    }
    text[..end].to_str_lossy().parse().unwrap_or(0.0)
}

/// Up to three numbers apart by spaces; missing ones are 0.
pub fn vector(text: &[u8]) -> Vec3 {
    let mut numbers = text.fields_with(|c| c.is_ascii_whitespace()).map(leading_number);
    Vec3::from_array(std::array::from_fn(|_| numbers.next().unwrap_or(0.0) as f32))
}
