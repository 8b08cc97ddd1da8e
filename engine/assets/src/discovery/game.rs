//! A game that was found, and which one it is.

use std::fmt;
use std::path::{Path, PathBuf};

use temblor_formats::crc16;

use super::same_place;
use crate::error::Result;
use crate::folder::{find_file, find_folder};
use crate::{Assets, GameFolders};

/// What a game's own folder is usually called: Quake's name, and the one of LibreQuake's mod edition.
const USUAL_FOLDERS: [&str; 2] = ["id1", "lq1"];

/// Whether `name` is what a game's own folder is usually called.
pub(crate) fn is_usual_folder(name: &str) -> bool {
    USUAL_FOLDERS.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// How a game was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The user named its folder.
    Named,
    /// In the working folder, or beside the program.
    Nearby,
    Steam,
    Gog,
    Epic,
    /// In one of the system's usual folders.
    Installed,
    Flatpak,
    /// Unpacked from a zip that the user opened.
    Download,
    /// Part of the program.
    BuiltIn,
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Named => "chosen",
            Self::Nearby => "nearby",
            Self::Steam => "Steam",
            Self::Gog => "GOG",
            Self::Epic => "Epic",
            Self::Installed => "installed",
            Self::Flatpak => "Flatpak",
            Self::Download => "download",
            Self::BuiltIn => "built in",
        })
    }
}

/// Which game it is. Its files tell, so this stays the same when it is moved or updated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edition {
    /// The original, whole or shareware.
    Quake,
    /// The one of 2021.
    Rerelease,
    LibreQuake,
    /// Another game in a folder called `id1`, with its palette's checksum.
    Unknown(u16),
    /// A game whose folder has a name of its own.
    Named(String),
}

impl Edition {
    fn of(assets: &Assets) -> Self {
        let (files, folders) = (&assets.files, assets.files.folders());
        let has = |name| files.rank_of(name).is_some();
        let text =
            |name| String::from_utf8_lossy(&assets.read(name).unwrap_or_default()).to_ascii_lowercase();
        let has_libre_maps =
            || files.list("maps", "bsp").iter().any(|map| map.to_ascii_lowercase().starts_with("lq"));
        let has_engine_files =
            || folders.bases.iter().any(|base| find_file(base, &["QuakeEX.kpf"]).is_some());
        match folders.games.join("-").to_ascii_lowercase().replace(['/', '\\'], "").as_str() {
            "lq1" => Self::LibreQuake,
            "id1" if text("quake.rc").contains("librequake") => Self::LibreQuake,
            "id1" if has("maps/e1m1.bsp") && (has("mapdb.json") || has_engine_files()) => Self::Rerelease,
            "id1" if has("maps/e1m1.bsp") => Self::Quake,
            "id1" if has_libre_maps() => Self::LibreQuake,
            "id1" => Self::Unknown(crc16(&assets.read("gfx/palette.lmp").unwrap_or_default())),
            name => Self::Named(name.to_owned()),
        }
    }

    /// The name of its folder among the user's files.
    pub fn id(&self) -> String {
        match self {
            Self::Quake => "quake".into(),
            Self::Rerelease => "quake-rerelease".into(),
            Self::LibreQuake => "librequake".into(),
            Self::Unknown(palette) => format!("id1-{palette:04x}"),
            Self::Named(name) => name.clone(),
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quake => formatter.pad("Quake"),
            Self::Rerelease => formatter.pad("Quake rerelease"),
            Self::LibreQuake => formatter.pad("LibreQuake"),
            Self::Unknown(_) => formatter.pad("id1"),
            Self::Named(name) => {
                let (initial, rest) = name.split_at_checked(1).unwrap_or(("", name));
                formatter.pad(&(initial.to_ascii_uppercase() + rest))
            }
        }
    }
}

/// A whole game, which needs no other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub origin: Origin,
    pub edition: Edition,
    /// The folders that hold it and its mods, in rising priority.
    pub bases: Vec<PathBuf>,
    /// Its own game folders, such as `id1`.
    pub folders: Vec<String>,
}

impl Game {
    /// The game made of `folders` in `bases`; or, if none are named, the one in `id1` and the one in `lq1`.
    /// A folder that is absent gives nothing, and one that holds no game an error.
    pub fn all_in(origin: Origin, bases: &[PathBuf], folders: &[String]) -> Vec<Result<Self>> {
        let mut choices = match folders {
            [] => USUAL_FOLDERS.map(|name| vec![name.to_owned()]).to_vec(),
            named => vec![named.to_vec()],
        };
        choices.retain(|folders| bases.iter().any(|base| find_folder(base, &folders[0]).is_some()));
        let identify = |folders: Vec<String>| {
            let assets =
                Assets::open(&GameFolders { bases: bases.to_vec(), user: None, games: folders.clone() })?;
            Ok(Self { origin, edition: Edition::of(&assets), bases: bases.to_vec(), folders })
        };
        choices.into_iter().map(identify).collect()
    }

    /// The folder that holds it, unless it is built in.
    pub fn place(&self) -> Option<&Path> {
        self.bases.last().filter(|_| self.origin != Origin::BuiltIn).map(PathBuf::as_path)
    }

    /// Whether `other` is this very copy, however it was found.
    pub fn is(&self, other: &Self) -> bool {
        self.folders == other.folders
            && match (self.place(), other.place()) {
                (Some(one), Some(other)) => same_place(one, other),
                (one, other) => one == other,
            }
    }

    /// Whether `name` is one of its own game folders.
    pub fn owns(&self, name: &str) -> bool {
        self.folders.iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}
