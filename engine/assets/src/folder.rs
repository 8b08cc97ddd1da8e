//! Loose files, found in any letter case on any file system.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{AssetError, Result};

/// The parts of a name inside the game. It is refused if it could lead anywhere else.
///
/// Every name from an archive, a map, game code or a config comes through here before it is joined to a folder.
pub(crate) fn parts(name: &str) -> Result<Vec<&str>> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    // Windows drops trailing dots and spaces, and takes a colon for a drive or a stream.
    let escapes = |part: &&str| {
        part.trim_end_matches(['.', ' ']).is_empty()
            || part.contains([':', '\0'])
            || (cfg!(windows) && is_windows_device(part))
    };
    if parts.iter().any(escapes) { Err(AssetError::UnsafeName(name.to_owned())) } else { Ok(parts) }
}

/// What all the spellings of a name have in common.
pub(crate) fn key(name: &str) -> String {
    parts(name).map_or_else(|_| name.to_owned(), |parts| parts.join("/")).to_ascii_lowercase()
}

/// Whether Windows takes a file of this name, in any folder and with any extension, for a console, port or printer.
fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end_matches(' ').as_bytes();
    let is =
        |word: &[u8], names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()));
    let Some((kind, rest)) = stem.split_at_checked(3) else { return false };
    match rest {
        [b'0'..=b'9'] => is(kind, &["com", "lpt"]),
        _ if is(rest, &["¹", "²", "³"]) => is(kind, &["com", "lpt"]),
        _ => is(stem, &["con", "prn", "aux", "nul", "conin$", "conout$"]),
    }
}

/// The name of a file from elsewhere, with `_` for each character that a name inside the game cannot have, and before
/// that of a device.
pub fn safe_name(name: &str) -> String {
    let name = name.replace(|letter: char| letter.is_control() || matches!(letter, ':' | '/' | '\\'), "_");
    if cfg!(windows) && is_windows_device(&name) { format!("_{name}") } else { name }
}

/// What follows the last dot of `name`, in lower case.
pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// The names in `folder`, sorted. A folder that cannot be read has none.
pub(crate) fn entries(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// Every path under `root` that `parts` names in some letter case, the exact one first.
pub(crate) fn matches(root: &Path, parts: &[&str]) -> Vec<PathBuf> {
    parts.iter().fold(vec![root.to_owned()], |folders, part| {
        let in_folder = |folder: PathBuf| {
            let mut names = entries(&folder);
            names.retain(|name| name.eq_ignore_ascii_case(part));
            names.sort_by_key(|name| name != part);
            names.into_iter().map(move |name| folder.join(name))
        };
        folders.into_iter().flat_map(in_folder).collect()
    })
}

/// The file under `root` that `parts` names. An exact match wins a tie.
pub(crate) fn find_file(root: &Path, parts: &[&str]) -> Option<PathBuf> {
    let exact = root.join(parts.join("/"));
    if exact.is_file() { Some(exact) } else { matches(root, parts).into_iter().find(|path| path.is_file()) }
}

/// The folder at `path`, written with slashes, under `root`. An exact match wins a tie.
pub(crate) fn find_folder(root: &Path, path: &str) -> Option<PathBuf> {
    matches(root, &parts(path).ok()?).into_iter().find(|path| path.is_dir())
}

/// The text of the file at `path` under `root`, without a byte order mark.
pub(crate) fn read_text(root: &Path, path: &str) -> Option<String> {
    let bytes = fs::read(find_file(root, &parts(path).ok()?)?).ok()?;
    Some(String::from_utf8_lossy(temblor_formats::text::without_bom(&bytes)).into_owned())
}

#[test]
fn windows_devices_are_known_with_any_extension_and_letter_case() {
    for name in ["CON", "nul.dem", "Aux.tar.gz", "prn .sav", "com1.cfg", "LPT9", "com².wav", "conout$"] {
        assert!(is_windows_device(name), "{name}");
    }
    for name in ["null.wav", "conback.lmp", "com10", "com", "a.con", "cön", ""] {
        assert!(!is_windows_device(name), "{name}");
    }
}
