//! What a step last read and wrote: `hashes/STEP.txt`, with lines of `source|result HASH PATH`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

/// Hashes by path.
type Hashes = BTreeMap<String, u64>;

#[derive(Default)]
pub struct Record {
    sources: Hashes,
    results: Hashes,
}

impl Record {
    /// `None` if it is missing or damaged.
    pub fn load(root: &Path, step: &str) -> Option<Self> {
        let mut record = Self::default();
        for line in fs::read_to_string(location(root, step)).ok()?.lines() {
            let (role, rest) = line.split_once(' ')?;
            let (hash, path) = rest.split_once(' ')?;
            let hashes = if role == "source" { &mut record.sources } else { &mut record.results };
            hashes.insert(path.to_owned(), u64::from_str_radix(hash, 16).ok()?);
        }
        Some(record)
    }

    pub fn save(&self, root: &Path, step: &str) -> Result<(), String> {
        let mut text = String::new();
        for (role, hashes) in [("source", &self.sources), ("result", &self.results)] {
            text.extend(hashes.iter().map(|(path, hash)| format!("{role} {hash:016x} {path}\n")));
        }
        super::write(&location(root, step), text.as_bytes())
    }

    pub fn with_sources(self, root: &Path, paths: impl IntoIterator<Item = String>) -> Self {
        Self { sources: hash_files(root, paths), ..self }
    }

    pub fn with_results(self, root: &Path, paths: impl IntoIterator<Item = String>) -> Self {
        Self { results: hash_files(root, paths), ..self }
    }

    pub fn results(&self) -> impl Iterator<Item = &str> {
        self.results.keys().map(String::as_str)
    }

    /// A file that only one of the two has, or that they disagree on.
    pub fn first_difference<'a>(&'a self, other: &'a Self) -> Option<&'a String> {
        let differing =
            |a: &'a Hashes, b: &'a Hashes| a.keys().chain(b.keys()).find(|path| a.get(*path) != b.get(*path));
        differing(&self.sources, &other.sources).or_else(|| differing(&self.results, &other.results))
    }
}

fn location(root: &Path, step: &str) -> PathBuf {
    root.join(format!("hashes/{step}.txt"))
}

/// Leaves out the files that cannot be read.
fn hash_files(root: &Path, paths: impl IntoIterator<Item = String>) -> Hashes {
    paths
        .into_iter()
        .filter_map(|path| Some((path.clone(), hash(&fs::read(root.join(path)).ok()?))))
        .collect()
}

/// Text hashes the same with either line ending, because Git on Windows may change them.
fn hash(bytes: &[u8]) -> u64 {
    match str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => xxh3_64(text.replace("\r\n", "\n").as_bytes()),
        _ => xxh3_64(bytes),
    }
}
