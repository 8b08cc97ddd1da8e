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
    /// A game folder, with its archives. Maps directly in it count as if they were in `maps`.
    Folder(PathBuf),
    /// One map and its namesakes, such as its `.lit`, as if they were in `maps`.
    Map(PathBuf),
}

/// Whether there are maps directly in `folder`.
pub fn has_bare_maps(folder: &Path) -> bool {
    folder::entries(folder).iter().any(|name| folder::extension(name) == "bsp")
}

/// Files that stand for those of `maps`, under their [safe names](folder::safe_name).
#[derive(Debug)]
pub(crate) enum BareMaps {
    /// All in this folder.
    Folder(PathBuf),
    /// This map, and the files beside it that go with it.
    Namesakes(PathBuf),
}

impl BareMaps {
    /// Each one's name in `maps`, and where it is.
    pub fn files(&self) -> impl Iterator<Item = (String, PathBuf)> {
        let lower_stem =
            |map: &Path| map.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let (place, stem) = match self {
            Self::Folder(place) => (place.as_path(), None),
            Self::Namesakes(map) => (map.parent().unwrap_or(map), Some(lower_stem(map))),
        };
        let belongs = move |name: &String| {
            let own = lower_stem(name.as_ref());
            let rest = stem.as_ref().map_or(Some(""), |stem| own.strip_prefix(stem));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('@'))
        };
        folder::entries(place)
            .into_iter()
            .filter(belongs)
            .map(|name| (folder::safe_name(&name), place.join(name)))
    }

    /// The file that `parts` names. An exact match wins a tie.
    pub fn find(&self, parts: &[&str]) -> Option<PathBuf> {
        let [directory, name] = parts else { return None };
        let files = directory.eq_ignore_ascii_case("maps").then(|| self.files())?;
        let matches = files.filter(|(own, path)| own.eq_ignore_ascii_case(name) && path.is_file());
        matches.min_by_key(|(own, _)| own != name).map(|(_, path)| path)
    }
}
