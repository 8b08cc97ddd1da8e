//! The rerelease's translated text: `localization/loc_LANGUAGE.txt`.
//!
//! A file is UTF-8, with a `key = "value"` on each line, `//` comments, and C's backslash escapes.

use std::fs;

use rustc_hash::FxHashMap;
use temblor_formats::text::without_bom;

use crate::archive::Archive;
use crate::error::{AssetError, Result};
use crate::{SearchPath, folder};

/// Stands in for whatever another language lacks.
const FALLBACK: &str = "english";
/// The zip beside `id1` that holds the files of the rerelease's own engine.
const ENGINE_ARCHIVE: &str = "QuakeEX.kpf";

/// Texts by their keys.
#[derive(Debug, Default)]
pub struct Translations(FxHashMap<Vec<u8>, String>);

impl Translations {
    /// Reads every file that there is for `language`. Those in game folders win, then loose ones beside them.
    pub fn load(files: &SearchPath, language: &str, mut warn: impl FnMut(String)) -> Self {
        let mut translations = Self::default();
        let other = Some(language).filter(|language| !language.eq_ignore_ascii_case(FALLBACK));
        for language in std::iter::once(FALLBACK).chain(other) {
            let name = format!("localization/loc_{language}.txt");
            for copy in copies(files, &name) {
                match copy {
                    Ok(bytes) => {
                        if str::from_utf8(&bytes).is_err() {
                            warn(format!("{name} is not UTF-8, so some of its text is lost"));
                        }
                        translations.add(&String::from_utf8_lossy(without_bom(&bytes)));
                    }
                    Err(fault) => warn(format!("Ignoring {fault}")),
                }
            }
        }
        translations
    }

    fn add(&mut self, text: &str) {
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.starts_with("//"));
        let pairs = lines.filter_map(|line| line.split_once('='));
        self.0.extend(pairs.map(|(key, value)| (key.trim_end().into(), unescape(value.trim_start()))));
    }

    /// The text for a string such as `$qc_need_gold_key`, if it is a key that has one.
    pub fn get(&self, string: &[u8]) -> Option<&str> {
        self.0.get(string.strip_prefix(b"$")?).map(String::as_str)
    }

    /// Whether the game has no translated text.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// In rising priority.
fn copies(files: &SearchPath, name: &str) -> impl Iterator<Item = Result<Vec<u8>>> {
    let bases = || files.folders().bases.iter();
    let packed = bases().filter_map(|base| folder::find_file(base, &[ENGINE_ARCHIVE])).filter_map(|path| {
        Archive::open(&path)
            .and_then(|archive| archive.find(name).map(|entry| archive.read(entry, u64::MAX)).transpose())
            .transpose()
    });
    let loose = bases().filter_map(|base| folder::find_file(base, &folder::parts(name).ok()?));
    let in_game = files.find(name).transpose().map(|file| file.map(|file| file.bytes));
    packed.chain(loose.map(|path| fs::read(&path).map_err(AssetError::io(path)))).chain(in_game)
}

/// A value up to its closing quote. It may also have no quotes.
fn unescape(value: &str) -> String {
    let mut letters = value.strip_prefix('"').unwrap_or(value).chars();
    let next = || match letters.next()? {
        '"' => None,
        '\\' => letters.next().map(|escaped| match escaped {
            'n' => '\n',
            't' => '\t',
            other => other,
        }),
        letter => Some(letter),
    };
    std::iter::from_fn(next).collect()
}
