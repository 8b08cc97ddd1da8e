//! Builtins on strings. They count in bytes.

use bstr::ByteSlice;
use temblor_formats::text::{leading_number, vector};
use temblor_progs::Str;

use crate::{Call, LONGEST_TEXT, Outcome};

/// The bit that turns a character brown.
const BROWN: u8 = 0x80;
/// Where the golden digits are, as they also are with [`BROWN`] set.
const GOLDEN_ZERO: u8 = 18;

/// A place in something of `length`; a negative one counts from the end.
pub fn from_either_end(place: f32, length: usize) -> i64 {
    let place = i64::from(place as i32);
    if place < 0 { place + length as i64 } else { place }
}

/// The keys and values of `\key\value\key\value`.
fn info_pairs(info: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut parts = info.strip_prefix(b"\\").unwrap_or(info).split(|&byte| byte == b'\\');
    std::iter::from_fn(move || parts.next().zip(parts.next()))
}

/// What `strconv` does to the byte at `place`.
fn converted(byte: u8, place: usize, [case, letters, digits]: [i32; 3]) -> u8 {
    let (plain, color) = (byte & !BROWN, byte & BROWN);
    let digit =
        [b'0', GOLDEN_ZERO].into_iter().find_map(|zero| plain.checked_sub(zero).filter(|&value| value < 10));
    if let Some(value) = digit {
        return match digits {
            1 => b'0' + value,
            2 => (b'0' + value) | BROWN,
            3 => GOLDEN_ZERO + value,
            4 => (GOLDEN_ZERO + value) | BROWN,
            _ => byte,
        };
    }
    let color = match letters {
        _ if plain < 16 => color,
        1 => 0,
        2 => BROWN,
        5 | 6 if plain.is_ascii_alphabetic() => BROWN * u8::from(place.is_multiple_of(2) == (letters == 5)),
        _ => color,
    };
    match case {
        1 => plain.to_ascii_lowercase() | color,
        2 => plain.to_ascii_uppercase() | color,
        _ => plain | color,
    }
}

impl Call<'_> {
    pub(crate) fn ftos(&mut self) {
        let value = self.float(0);
        let is_whole = value == value.trunc() && value.abs() < i32::MAX as f32;
        if is_whole { self.give_shown(value as i32) } else { self.give_shown(format_args!("{value:5.1}")) }
    }

    pub(crate) fn vtos(&mut self) {
        let [x, y, z] = self.machine.vector_argument(0).to_array();
        self.give_shown(format_args!("'{x:5.1} {y:5.1} {z:5.1}'"));
    }

    pub(crate) fn stof(&mut self) {
        self.machine.give(leading_number(self.machine.text_argument(0)) as f32);
    }

    /// Reads what `vtos` writes, with or without the quotes.
    pub(crate) fn stov(&mut self) {
        let text = self.machine.text_argument(0).trim_ascii_start();
        self.machine.give(vector(text.strip_prefix(b"'").unwrap_or(text)));
    }

    pub(crate) fn strzone(&mut self) -> Outcome {
        let text = &mut self.library.text;
        text.clear();
        self.machine.join_arguments(0, text);
        let Some(kept) = self.machine.strings.zone(text) else {
            return Err(self.machine.error("strzone: too many strings are kept; free them with strunzone"));
        };
        self.machine.give(kept);
        Ok(())
    }

    /// A length of -1 reaches the end, -2 stops one short of it, and so on.
    pub(crate) fn substring(&mut self) {
        self.give_built(|machine, part| {
            let (text, length) = (machine.text_argument(0), i64::from(machine.float_argument(2) as i32));
            let start = from_either_end(machine.float_argument(1), text.len());
            let length = if length < 0 { text.len() as i64 - start + length + 1 } else { length };
            part.extend(text.iter().skip(start.max(0) as usize).take(length.max(0) as usize));
        });
    }

    pub(crate) fn strstrofs(&mut self) {
        let [text, wanted] = [0, 1].map(|index| self.machine.text_argument(index));
        let start = self.machine.optional_float(2, 0.0) as i32;
        let found =
            usize::try_from(start).ok().and_then(|start| Some(start + text.get(start..)?.find(wanted)?));
        self.machine.give(found.map_or(-1.0, |place| place as f32));
    }

    pub(crate) fn str2chr(&mut self) {
        let text = self.machine.text_argument(0);
        let place = usize::try_from(from_either_end(self.machine.optional_float(1, 0.0), text.len()));
        self.machine.give(place.ok().and_then(|place| text.get(place)).map_or(0.0, |&byte| f32::from(byte)));
    }

    /// Unicode's private page at 0xE000 stands for Quake's characters.
    pub(crate) fn chr2str(&mut self) {
        self.give_built(|machine, text| {
            text.extend((0..machine.argument_count()).map(|index| {
                match machine.float_argument(index) as u32 {
                    code @ (..0x100 | 0xe000..0xe100) => code as u8,
                    _ => b'?',
                }
            }));
        });
    }

    pub(crate) fn strconv(&mut self) {
        let modes = [0, 1, 2].map(|index| self.float(index) as i32);
        self.give_built(|machine, text| {
            machine.join_arguments(3, text);
            text.iter_mut().enumerate().for_each(|(place, byte)| *byte = converted(*byte, place, modes));
        });
    }

    pub(crate) fn map_text(&mut self, change: fn(&u8) -> u8) {
        self.give_built(|machine, text| text.extend(machine.text_argument(0).iter().map(change)));
    }

    /// Spaces go on the right, or on the left for a negative width.
    pub(crate) fn strpad(&mut self) {
        let width = self.float(0);
        self.give_built(|machine, text| {
            machine.join_arguments(1, text);
            let missing = (width.abs() as usize).min(LONGEST_TEXT).saturating_sub(text.len());
            text.resize(text.len() + missing, b' ');
            if width < 0.0 {
                text.rotate_right(missing);
            }
        });
    }

    /// Takes two strings, then perhaps a length and a place to start in each.
    pub(crate) fn compare(&mut self, fold: fn(u8) -> u8) {
        let machine = &*self.machine;
        let length = usize::try_from(machine.optional_float(2, -1.0) as i32).unwrap_or(usize::MAX);
        let [first, second] = [0, 1].map(|index| {
            let start = machine.optional_float(3 + index, 0.0) as usize;
            machine.text_argument(index).iter().skip(start).take(length).map(|&byte| fold(byte))
        });
        self.machine.give(f32::from(first.cmp(second) as i8));
    }

    pub(crate) fn replace(&mut self, matches: fn(&[u8], &[u8]) -> bool) {
        self.give_built(|machine, text| {
            let [old, new, mut rest] = [0, 1, 2].map(|index| machine.text_argument(index));
            while !rest.is_empty() && text.len() < LONGEST_TEXT {
                let is_found =
                    !old.is_empty() && rest.get(..old.len()).is_some_and(|start| matches(start, old));
                text.extend(if is_found { new } else { &rest[..1] });
                rest = &rest[if is_found { old.len() } else { 1 }..];
            }
        });
    }

    pub(crate) fn infoget(&mut self) {
        self.give_built(|machine, text| {
            let found =
                info_pairs(machine.text_argument(0)).find(|(key, _)| *key == machine.text_argument(1));
            text.extend(found.unwrap_or_default().1);
        });
    }

    /// An empty value removes the key. A key or value that the form cannot hold changes nothing.
    pub(crate) fn infoadd(&mut self) {
        let mut value = Vec::new();
        self.machine.join_arguments(2, &mut value);
        let key = self.machine.text_argument(1);
        if key.is_empty() || key.contains(&b'\\') || value.contains(&b'\\') {
            return self.machine.give(self.machine.globals.argument::<Str>(0));
        }
        self.give_built(|machine, text| {
            let key = machine.text_argument(1);
            let others = info_pairs(machine.text_argument(0)).filter(|(other, _)| *other != key);
            for (key, value) in others.chain((!value.is_empty()).then_some((key, &value[..]))) {
                text.extend([b"\\", key, b"\\", value].concat());
            }
        });
    }
}
