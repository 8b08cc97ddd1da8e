//! `sprintf`: C's formats, over QuakeC's values.
//!
//! A directive is `%[N$][flags][width][.precision][h|l]letter`. `N$` picks an argument, and `*` or `*N$` takes a
//! width or precision from one. Numbers are floats; `l` makes them FTEQCC's integers, as they are for `%i` and `%p`.

use std::fmt::Display;
use std::io::Write;

use bstr::ByteSlice;
use temblor_console::quoted;
use temblor_progs::Machine;

use crate::{Call, LONGEST_TEXT};

pub fn show(out: &mut Vec<u8>, shown: impl Display) {
    // Writing to a `Vec` cannot fail.
    let _ = write!(out, "{shown}");
}

impl Call<'_> {
    /// The text ends at a directive that makes no sense.
    pub(crate) fn sprintf(&mut self) {
        let mut outcome = Some(());
        self.give_built(|machine, out| {
            outcome = Format { machine, rest: machine.text_argument(0), next_argument: 1 }.write(out);
        });
        if outcome.is_none() {
            let format = self.machine.text_argument(0).as_bstr();
            self.console.debug(format!("sprintf: \"{format}\" is not a valid format\n"));
        }
    }
}

/// What is left of a format, and the arguments that go with it.
struct Format<'a> {
    machine: &'a Machine,
    rest: &'a [u8],
    next_argument: usize,
}

struct Directive<'a> {
    flags: &'a [u8],
    width: usize,
    is_left: bool,
    precision: Option<usize>,
    takes_integer: bool,
    letter: u8,
}

impl<'a> Format<'a> {
    fn write(&mut self, out: &mut Vec<u8>) -> Option<()> {
        loop {
            out.extend(self.take_while(|byte| byte != b'%'));
            if !self.take(b'%') || out.len() >= LONGEST_TEXT {
                return Some(());
            } else if self.take(b'%') {
                out.push(b'%');
                continue;
            }
            let chosen = self.chosen_argument();
            let directive = self.directive()?;
            let index = chosen.unwrap_or_else(|| self.following_argument());
            let text = if self.has(index) { self.machine.text_argument(index) } else { &[] };
            let [x, y, z] = self.numbers(index, directive.takes_integer);
            match directive.letter {
                b's' => directive.text(out, text),
                b'S' => directive.text(out, &quoted(text)),
                b'c' => directive.text(out, &[x as i64 as u8]),
                b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'p' | b'P' => directive.whole(out, x as i64),
                b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => directive.real(out, x),
                b'v' | b'V' => {
                    for part in [x, y, z] {
                        directive.real(out, part);
                        out.push(b' ');
                    }
                    out.pop();
                }
                _ => return None,
            }
        }
    }

    fn directive(&mut self) -> Option<Directive<'a>> {
        let mut flags = self.take_while(|byte| b"#0- +".contains(&byte));
        let mut width = self.amount();
        let precision = if self.take(b'.') { usize::try_from(self.amount().unwrap_or(0)).ok() } else { None };
        let size = self.take_while(|byte| b"hlLjzt".contains(&byte));
        let &letter = self.rest.split_off_first()?;
        if matches!(letter, b'p' | b'P') {
            (flags, width) = (b"0", width.or(Some(8)));
        }
        let width = width.unwrap_or(0);
        Some(Directive {
            flags,
            width: width.unsigned_abs(),
            is_left: width < 0 || flags.contains(&b'-'),
            precision,
            takes_integer: size.find_byteset("lL").is_some()
                || b"ipP".contains(&letter) && !size.contains(&b'h'),
            letter,
        })
    }

    /// A width or precision.
    fn amount(&mut self) -> Option<isize> {
        let amount = if self.take(b'*') {
            let index = self.chosen_argument().unwrap_or_else(|| self.following_argument());
            self.numbers(index, false)[0]
        } else {
            self.digits()?
        };
        Some(amount.clamp(-(LONGEST_TEXT as f64), LONGEST_TEXT as f64) as isize)
    }

    fn chosen_argument(&mut self) -> Option<usize> {
        let before = self.rest;
        let index = self.digits().filter(|_| self.take(b'$'));
        if index.is_none() {
            self.rest = before;
        }
        index.map(|index| index as usize)
    }

    fn following_argument(&mut self) -> usize {
        self.next_argument += 1;
        self.next_argument - 1
    }

    fn has(&self, index: usize) -> bool {
        (1..self.machine.argument_count()).contains(&index)
    }

    fn numbers(&self, index: usize, are_integers: bool) -> [f64; 3] {
        match &self.machine.globals {
            _ if !self.has(index) => [0.0; 3],
            globals if are_integers => globals.argument::<[i32; 3]>(index).map(f64::from),
            globals => globals.argument::<[f32; 3]>(index).map(f64::from),
        }
    }

    fn digits(&mut self) -> Option<f64> {
        self.take_while(|byte| byte.is_ascii_digit()).to_str().ok()?.parse().ok()
    }

    fn take(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.iter().take_while(|&&byte| is_wanted(byte)).count());
        taken
    }
}

impl Directive<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn text(&self, out: &mut Vec<u8>, text: &[u8]) {
        self.pad(out, "", &text[..text.len().min(self.precision.unwrap_or(usize::MAX))], false);
    }

    fn whole(&self, out: &mut Vec<u8>, value: i64) {
        let (bits, least) = (value as u32, self.precision.unwrap_or(1));
        let marked = |mark| if self.has(b'#') && bits != 0 { mark } else { "" };
        let (prefix, digits) = match self.letter {
            b'd' | b'i' => (self.sign(value < 0), format!("{:0least$}", value.unsigned_abs())),
            b'u' => ("", format!("{bits:0least$}")),
            b'o' => (marked("0"), format!("{bits:0least$o}")),
            b'x' | b'p' => (marked("0x"), format!("{bits:0least$x}")),
            _ => (marked("0X"), format!("{bits:0least$X}")),
        };
        self.pad(out, prefix, digits.as_bytes(), self.has(b'0') && self.precision.is_none());
    }

    fn real(&self, out: &mut Vec<u8>, value: f64) {
        let (size, precision) = (value.abs(), self.precision.unwrap_or(6));
        let mut digits = match self.letter.to_ascii_lowercase() {
            _ if !value.is_finite() => size.to_string().to_lowercase(),
            b'f' => format!("{size:.precision$}"),
            b'e' => with_exponent(scientific(size, precision)),
            _ => self.shortest(size, precision.max(1)),
        };
        if self.letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        let sign = self.sign(value.is_sign_negative() && !value.is_nan());
        self.pad(out, sign, digits.as_bytes(), self.has(b'0') && value.is_finite());
    }

    /// `%g`: plain unless it is very large or small, and with no zeros at the end.
    fn shortest(&self, size: f64, significant: usize) -> String {
        let trimmed = |digits: String| match digits.contains('.') && !self.has(b'#') {
            true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
            false => digits,
        };
        match scientific(size, significant - 1) {
            (_, exponent) if (-4..significant as i32).contains(&exponent) => {
                trimmed(format!("{size:.*}", (significant as i32 - 1 - exponent) as usize))
            }
            (digits, exponent) => with_exponent((trimmed(digits), exponent)),
        }
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match is_negative {
            true => "-",
            false if self.has(b'+') => "+",
            false if self.has(b' ') => " ",
            false => "",
        }
    }

    fn pad(&self, out: &mut Vec<u8>, prefix: &str, body: &[u8], with_zeros: bool) {
        let missing = self.width.saturating_sub(prefix.len() + body.len());
        let (fill, prefix, body) =
            (|byte| std::iter::repeat_n(byte, missing), prefix.bytes(), body.iter().copied());
        if self.is_left {
            out.extend(prefix.chain(body).chain(fill(b' ')));
        } else if with_zeros {
            out.extend(prefix.chain(fill(b'0')).chain(body));
        } else {
            out.extend(fill(b' ').chain(prefix).chain(body));
        }
    }
}

/// The digits of a finite number, with one before the point, and its power of ten.
fn scientific(size: f64, decimals: usize) -> (String, i32) {
    let text = format!("{size:.decimals$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.to_owned(), exponent.parse().unwrap_or(0))
}

fn with_exponent((digits, exponent): (String, i32)) -> String {
    format!("{digits}e{exponent:+03}")
}
