//! Builtins that split a string into words, for `argv` to give.

use bstr::{BString, ByteSlice};
use temblor_console::{Args, Source};
use temblor_progs::Str;

use crate::Call;
use crate::strings::from_either_end;

/// Each is a word by itself.
const PUNCTUATION: &[u8] = b"{}()'";

/// Takes the first word off `rest`, passing over spaces and comments.
fn take_word<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let up_to = |text: &'a [u8], end: &str| text.split_once_str(end).unwrap_or((text, &[]));
    loop {
        let (word, after) = match *rest {
            [] => return None,
            [..=b' ', after @ ..] => (None, after),
            [b'/', b'/', after @ ..] => (None, up_to(after, "\n").1),
            [b'/', b'*', after @ ..] => (None, up_to(after, "*/").1),
            [b'"', after @ ..] => (Some(up_to(after, "\"").0), up_to(after, "\"").1),
            text => {
                let end = text.iter().position(|byte| *byte <= b' ' || PUNCTUATION.contains(byte));
                let (word, after) = text.split_at(end.unwrap_or(text.len()).max(1));
                (Some(word), after)
            }
        };
        *rest = after;
        if word.is_some() {
            return word;
        }
    }
}

impl Call<'_> {
    pub(crate) fn tokenize(&mut self) {
        let mut rest = self.machine.text_argument(0);
        self.library.words = std::iter::from_fn(|| take_word(&mut rest)).map(BString::from).collect();
        self.count_words();
    }

    pub(crate) fn tokenize_console(&mut self) {
        let args = Args::parse(self.machine.text_argument(0), Source::Server);
        let count = if args.line().is_empty() { 0 } else { args.count() + 1 };
        self.library.words = (0..count).map(|index| args.bytes(index).into()).collect();
        self.count_words();
    }

    /// Two separators in a row have an empty word between them.
    pub(crate) fn tokenizebyseparator(&mut self) {
        let (text, words) = (self.machine.text_argument(0), &mut self.library.words);
        let separators = || (1..self.machine.argument_count()).map(|index| self.machine.text_argument(index));
        words.clear();
        let (mut start, mut at) = (0, 0);
        while at < text.len() {
            match separators().find(|separator| !separator.is_empty() && text[at..].starts_with(separator)) {
                Some(separator) => {
                    words.push(text[start..at].into());
                    at += separator.len();
                    start = at;
                }
                None => at += 1,
            }
        }
        words.extend((!text.is_empty()).then(|| text[start..].into()));
        self.count_words();
    }

    pub(crate) fn count_words(&mut self) {
        self.machine.give(self.library.words.len() as f32);
    }

    /// A word that is not there is the null string.
    pub(crate) fn argv(&mut self) {
        let words = &self.library.words;
        let index = usize::try_from(from_either_end(self.float(0), words.len()));
        match index.ok().and_then(|index| words.get(index)) {
            Some(word) => self.machine.give_text(word),
            None => self.machine.give(Str::default()),
        }
    }
}
