//! The small pictures that stand for maps and saved games in the menus.

use crate::{Assets, Bitmap, Image, UserFolder};

/// Where a mod may have a picture of a map, and as what.
const MODS_FOLDERS: [&str; 2] = ["maps", "levelshots"];
const MODS_KINDS: [&str; 3] = ["png", "tga", "jpg"];

/// What a picture is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Thumbnail<'a> {
    /// By the name that `map` takes.
    Map(&'a str),
    /// By the name that `load` takes.
    Save(&'a str),
}

impl Thumbnail<'_> {
    /// The name of the one that Temblor takes, in a game folder.
    pub fn file(self) -> String {
        match self {
            Self::Map(name) => format!("mapshots/{name}.jpg"),
            Self::Save(name) => {
                let stem = name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("sav"));
                format!("{}.sav.jpg", stem.map_or(name, |(stem, _)| stem))
            }
        }
    }
}

impl Assets {
    /// The picture, if there is one that can be read. It is read anew each time.
    pub fn thumbnail(&self, of: Thumbnail<'_>) -> Option<Image> {
        self.thumbnail_files(of).find_map(|name| {
            let bytes = self.read(&name).ok()?;
            Bitmap::decode(&name, &bytes).ok().map(Bitmap::into_rgba)
        })
    }

    /// Whether there is a file for it.
    pub fn has_thumbnail(&self, of: Thumbnail<'_>) -> bool {
        self.thumbnail_files(of).next().is_some()
    }

    /// The user's folder in which [`Thumbnail::file`] belongs. A map's is that of the game folder that it is from, so
    /// that it serves every mod which has no map of that name.
    pub fn thumbnail_folder(&self, of: Thumbnail<'_>) -> Option<UserFolder> {
        self.files.folders().user_folder(self.rank_of_subject(of)?).map(UserFolder::new)
    }

    fn rank_of_subject(&self, of: Thumbnail<'_>) -> Option<usize> {
        match of {
            Thumbnail::Map(name) => self.files.rank_of(&format!("maps/{name}.bsp")),
            Thumbnail::Save(_) => self.files.folders().games.len().checked_sub(1),
        }
    }

    fn thumbnail_files(&self, of: Thumbnail<'_>) -> impl Iterator<Item = String> {
        let mut names = vec![of.file()];
        if let Thumbnail::Map(map) = of {
            let in_folder = |folder| MODS_KINDS.map(|kind| format!("{folder}/{map}.{kind}"));
            names.extend(MODS_FOLDERS.into_iter().flat_map(in_folder));
        }
        let least_rank = self.rank_of_subject(of).unwrap_or(usize::MAX);
        names.into_iter().filter(move |name| self.files.rank_of(name).is_some_and(|rank| rank >= least_rank))
    }
}
