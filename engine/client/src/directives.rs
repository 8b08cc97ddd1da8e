//! What the protocol has no message for comes as lines of stuffed text, which older engines take for comments.

use bstr::{BString, ByteSlice};
use temblor_console::{Args, Source, quoted};

use crate::Status;

const STAT: &[u8] = b"//st ";
const TEXT_STAT: &[u8] = b"//sts ";
const ALL_INFO: &[u8] = b"//fullserverinfo ";
const INFO: &[u8] = b"//svi ";
/// A line that has no end is dropped at this length.
const MAX_LINE: usize = 1 << 16;
const MAX_INFO_KEYS: usize = 1024;

/// Joins the pieces that game code sends a line in.
#[derive(Debug, Default)]
pub struct Directives {
    line: Vec<u8>,
}

impl Directives {
    /// Takes a line, or a part of one, unless it is for the console.
    pub fn take(&mut self, piece: &[u8], status: &mut Status) -> bool {
        if self.line.is_empty()
            && ![STAT, TEXT_STAT, ALL_INFO, INFO].iter().any(|name| piece.starts_with(name))
        {
            return false;
        }
        self.line.extend_from_slice(piece);
        let is_whole = piece.ends_with(b"\n");
        if is_whole {
            obey(&self.line, status);
        }
        if is_whole || self.line.len() > MAX_LINE {
            self.line.clear();
        }
        true
    }
}

fn obey(line: &[u8], status: &mut Status) {
    let args = Args::parse(line, Source::Server);
    let pairs = (1..args.count()).step_by(2).map(|word| (args.bytes(word), args.bytes(word + 1)));
    let stats =
        pairs.clone().filter_map(|(number, value)| Some((number.to_str().ok()?.parse().ok()?, value)));
    if line.starts_with(STAT) {
        stats.for_each(|(number, value)| {
            status.tell_stat(number, temblor_formats::text::leading_number(value))
        });
    } else if line.starts_with(TEXT_STAT) {
        status.text_stats.extend(stats.map(|(number, text)| (number, text.into())));
    } else if line.starts_with(ALL_INFO) {
        let words: Vec<_> = args.bytes(1).split_str("\\").skip(1).collect();
        status.server_info =
            words.as_chunks().0.iter().map(|&[key, value]| (key.into(), value.into())).collect();
    } else if status.server_info.len() < MAX_INFO_KEYS {
        status.server_info.extend(pairs.map(|(key, value)| (key.into(), value.into())));
    }
}

/// The lines that bring a client to the same state, for a demo that starts in mid-level.
pub fn describe(status: &Status) -> impl Iterator<Item = BString> {
    let line = |name: &[u8], key: &[u8], value: &[u8]| [name, key, b" ", value, b"\n"].concat().into();
    let numbers = (status.told_stats.iter())
        .map(move |(number, value)| line(STAT, number.to_string().as_bytes(), value.to_string().as_bytes()));
    let texts = (status.text_stats.iter())
        .map(move |(number, text)| line(TEXT_STAT, number.to_string().as_bytes(), &quoted(text)));
    let info = status.server_info.iter().map(move |(key, value)| line(INFO, &quoted(key), &quoted(value)));
    numbers.chain(texts).chain(info)
}
