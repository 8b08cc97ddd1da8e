//! Telling a mod's folder from any other.

use std::path::Path;

use super::{Game, is_usual_folder};
use crate::folder::entries;
use crate::search_path::is_archive;

/// How much of a game a folder has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModKind {
    /// Only a `maps` folder.
    Maps,
    /// Pictures, models or sounds.
    Art,
    /// Game code, or archives, which may hold some.
    Code,
}

impl ModKind {
    /// What a file or folder called `name` makes of the folder that it is in.
    pub(crate) fn shown_by(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "maps" => Some(Self::Maps),
            "gfx" | "progs" | "sound" | "textures" | "quake.rc" => Some(Self::Art),
            name => (name == "progs.dat" || is_archive(name)).then_some(Self::Code),
        }
    }
}

/// What kind of game folder `folder` is, if it is one.
pub fn mod_kind(folder: &Path) -> Option<ModKind> {
    entries(folder).iter().filter_map(|name| ModKind::shown_by(name)).max()
}

impl Game {
    /// The names of the mods beside it and in its `user` folder, sorted.
    pub fn mods(&self, user: &Path) -> Vec<String> {
        let is_game = |name: &str| self.owns(name) || is_usual_folder(name);
        let mut mods = Vec::new();
        for base in self.bases.iter().chain([&user.join("mods")]) {
            mods.extend(
                entries(base)
                    .into_iter()
                    .filter(|name| !is_game(name) && mod_kind(&base.join(name)).is_some()),
            );
        }
        mods.sort_by_key(|name| name.to_ascii_lowercase());
        mods.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
        mods
    }
}
