//! Files that join a game from outside its base folders.

use std::path::{Path, PathBuf};

use crate::folder;

/// Files that count as part of a game folder, and win over its others. The folder need not exist anywhere else.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mount {
    /// One of [`GameFolders::games`](crate::GameFolders::games).
    pub game: String,
    pub contents: Contents,
}

/// Where the files of a [`Mount`] are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Contents {
    /// A PAK archive that is part of the program.
    BuiltIn(&'static [u8]),
    /// A PAK or PK3 file of any name.
    Archive(PathBuf),
    /// A game folder, with its archives.
    Folder(PathBuf),
    /// One map and its namesakes, such as its `.lit`, as if they were in `maps`.
    Map(PathBuf),
}

/// The names of `map` and of the files beside it that go with it.
pub(crate) fn namesakes(map: &Path) -> Vec<String> {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let mut names = folder::entries(map.parent().unwrap_or(map));
    names.retain(|name| {
        let own = name.rsplit_once('.').map_or("", |(own, _)| own).to_ascii_lowercase();
        own.strip_prefix(&stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('@'))
    });
    names
}

/// The file beside `map` that `parts` names.
pub(crate) fn find_beside(map: &Path, parts: &[&str]) -> Option<PathBuf> {
    let [directory, name] = parts else { return None };
    let belongs = directory.eq_ignore_ascii_case("maps")
        && namesakes(map).iter().any(|own| own.eq_ignore_ascii_case(name));
    folder::find_file(map.parent().filter(|_| belongs)?, &[name])
}
