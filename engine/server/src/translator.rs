//! Puts the player's language in place of the `$keys` that the rerelease's game code prints.

use std::sync::Arc;

use bstr::{BString, ByteSlice};
use temblor_assets::{SearchPath, Translations};
use temblor_builtins::LONGEST_TEXT;
use temblor_console::Console;

use crate::variables::LANGUAGE;

/// The languages of the rerelease, by the codes that systems use.
const LANGUAGES: [(&str, &str); 6] = [
    ("en", "english"),
    ("fr", "french"),
    ("de", "german"),
    ("it", "italian"),
    ("es", "spanish"),
    ("ru", "russian"),
];

/// It reads no file until a text needs one.
#[derive(Debug)]
pub struct Translator {
    files: Arc<SearchPath>,
    /// The value of the variable that `translations` were loaded for.
    language: Option<BString>,
    translations: Translations,
}

impl Translator {
    pub fn new(files: Arc<SearchPath>) -> Self {
        Self { files, language: None, translations: Translations::default() }
    }

    /// Adds `pieces` to `out`, translated. If the first has places such as `{0}`, the rest go into those.
    pub fn write<'a>(
        &mut self,
        pieces: impl Iterator<Item = &'a [u8]> + Clone,
        console: &mut Console,
        out: &mut Vec<u8>,
    ) {
        if pieces.clone().any(|piece| piece.starts_with(b"$") || next_place(piece).is_some()) {
            self.follow_language(console);
        }
        let mut pieces = pieces.map(|piece| self.known(piece));
        let mut rest = pieces.next().unwrap_or_default();
        // To a game with no translations, braces are only characters.
        if self.translations.is_empty() || next_place(rest).is_none() {
            return out.extend(rest.iter().chain(pieces.flatten()));
        }
        while let Some((before, number, after)) = next_place(rest).filter(|_| out.len() < LONGEST_TEXT) {
            out.extend(before.iter().chain(pieces.clone().nth(number).unwrap_or_default()));
            rest = after;
        }
        out.extend(rest);
    }

    /// The translation of `text` among those read so far, or else `text`.
    pub fn known<'a>(&'a self, text: &'a [u8]) -> &'a [u8] {
        self.translations.get(text).map_or(text, str::as_bytes)
    }

    fn follow_language(&mut self, console: &mut Console) {
        let chosen = console.variables.text(&LANGUAGE);
        if self.language.as_ref().is_none_or(|loaded| loaded != chosen) {
            let chosen = self.language.insert(chosen.into()).to_str_lossy();
            let language = if chosen.eq_ignore_ascii_case("auto") { system_language() } else { &chosen };
            self.translations = Translations::load(&self.files, language, |fault| console.print_line(fault));
        }
    }
}

fn system_language() -> &'static str {
    let known =
        |locale: String| LANGUAGES.into_iter().find(|(code, _)| locale.split('-').next() == Some(code));
    sys_locale::get_locales().find_map(known).unwrap_or(LANGUAGES[0]).1
}

/// The text before the first `{N}`, that number, and the text after it. `{}` is `{0}`.
fn next_place(text: &[u8]) -> Option<(&[u8], usize, &[u8])> {
    text.find_iter("{").find_map(|start| {
        let inside = &text[start + 1..];
        let (digits, after) = inside.split_at(inside.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let number = digits.to_str().ok()?.parse().unwrap_or(0);
        Some((&text[..start], number, after.strip_prefix(b"}")?))
    })
}
