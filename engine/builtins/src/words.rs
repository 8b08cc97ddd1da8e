//! Builtins that split a string into words, for `argv` to give.

use std::ops::Range;

use bstr::{BString, ByteSlice};
use temblor_progs::Str;

use crate::Call;
use crate::strings::from_either_end;

/// To `tokenize`, each is a word by itself.
pub const PUNCTUATION: &[u8] = b"{}()'";

#[derive(Debug)]
pub struct Word {
    text: BString,
    /// Where it was in the string, with its quotes.
    place: Range<usize>,
}

/// The first word from `at` on, passing over spaces and comments.
fn next_word<'a>(text: &'a [u8], mut at: usize, punctuation: &[u8]) -> Option<Word> {
    let up_to = |text: &'a [u8], end: &str| text.split_once_str(end).unwrap_or((text, &[]));
    loop {
        let (word, after) = match &text[at..] {
            [] => return None,
            [..=b' ', after @ ..] => (None, after),
            [b'/', b'/', after @ ..] => (None, up_to(after, "\n").1),
            [b'/', b'*', after @ ..] => (None, up_to(after, "*/").1),
            [b'"', after @ ..] => (Some(up_to(after, "\"").0), up_to(after, "\"").1),
            rest => {
                let end = rest.iter().position(|byte| *byte <= b' ' || punctuation.contains(byte));
                let (word, after) = rest.split_at(end.unwrap_or(rest.len()).max(1));
                (Some(word), after)
            }
        };
        let place = at..text.len() - after.len();
        at = place.end;
        if let Some(word) = word {
            return Some(Word { text: word.into(), place });
        }
    }
}

impl Call<'_> {
    pub(crate) fn tokenize(&mut self, punctuation: &[u8]) {
        let from = |at| next_word(self.machine.text_argument(0), at, punctuation);
        self.library.words = std::iter::successors(from(0), |last| from(last.place.end)).collect();
        self.count_words();
    }

    /// Two separators in a row have an empty word between them.
    pub(crate) fn tokenizebyseparator(&mut self) {
        let (text, words) = (self.machine.text_argument(0), &mut self.library.words);
        let separators = || (1..self.machine.argument_count()).map(|index| self.machine.text_argument(index));
        let word = |place: Range<usize>| Word { text: text[place.clone()].into(), place };
        words.clear();
        let (mut start, mut at) = (0, 0);
        while at < text.len() {
            match separators().find(|separator| !separator.is_empty() && text[at..].starts_with(separator)) {
                Some(separator) => {
                    words.push(word(start..at));
                    at += separator.len();
                    start = at;
                }
                None => at += 1,
            }
        }
        words.extend((!text.is_empty()).then(|| word(start..text.len())));
        self.count_words();
    }

    pub(crate) fn count_words(&mut self) {
        self.machine.give(self.library.words.len() as f32);
    }

    /// A word that is not there is the null string.
    pub(crate) fn argv(&mut self) {
        match chosen(&self.library.words, self.float(0)) {
            Some(word) => self.machine.give_text(&word.text),
            None => self.machine.give(Str::default()),
        }
    }

    /// Gives -1 for a word that is not there.
    pub(crate) fn place_of_word(&mut self, end: fn(&Range<usize>) -> usize) {
        self.machine
            .give(chosen(&self.library.words, self.float(0)).map_or(-1.0, |word| end(&word.place) as f32));
    }
}

fn chosen(words: &[Word], number: f32) -> Option<&Word> {
    words.get(usize::try_from(from_either_end(number, words.len())).ok()?)
}
