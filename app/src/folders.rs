//! Where the game is read from, and where the user's files go.

use std::path::PathBuf;

use temblor_assets::{AssetError, Assets, GameFolders, UserFolder};

use crate::CommandLine;
use crate::error::{Error, Result};

/// The folders that the command line names, or their defaults.
#[derive(Debug, Clone)]
pub struct Folders {
    pub user: UserFolder,
    bases: Vec<PathBuf>,
    base_games: Vec<String>,
}

impl Folders {
    pub fn new(line: &CommandLine) -> Result<Self> {
        let user = line.user_folder.clone().or_else(|| Some(dirs::data_dir()?.join("temblor")));
        let user =
            user.ok_or_else(|| Error::refused("there is no home folder to keep saves in: give -userdir"))?;
        let here = || std::env::current_dir().unwrap_or_else(|_| ".".into());
        Ok(Self {
            user: UserFolder::new(user),
            bases: if line.bases.is_empty() { vec![here()] } else { line.bases.clone() },
            base_games: if line.base_games.is_empty() { vec!["id1".into()] } else { line.base_games.clone() },
        })
    }

    /// Opens the base game with `mods` over it. A folder that is named twice, as by `-game id1`, counts once.
    pub fn open(&self, mods: &[String]) -> Result<Assets> {
        let mut games = self.base_games.clone();
        for name in mods.iter().map(|name| name.trim_end_matches(['/', '\\'])) {
            if !games.iter().any(|game| game.eq_ignore_ascii_case(name)) {
                games.push(name.to_owned());
            }
        }
        let folders =
            GameFolders { bases: self.bases.clone(), user: Some(self.user.root().to_owned()), games };
        Assets::open(&folders).map_err(|error| match &error {
            AssetError::NoGame(game, _) if self.base_games.contains(game) => Error::NoGame(error),
            AssetError::NotFound(_) => Error::NoGame(error),
            _ => error.into(),
        })
    }

    /// The user's folder for the saves, demos and screenshots of the game in `assets`.
    pub fn for_game(&self, assets: &Assets) -> Result<UserFolder> {
        let top = assets.files.folders().games.last().map(|game| game.to_ascii_lowercase());
        Ok(self.user.subfolder(&top.unwrap_or_default())?)
    }
}

/// `name`, ending in `.extension` whether or not it was typed.
pub fn with_extension(name: &str, extension: &str) -> String {
    let has_it = name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension));
    if has_it { name.to_owned() } else { format!("{name}.{extension}") }
}

/// The file of the map `name`.
pub fn map_file(name: &str) -> String {
    format!("maps/{}", with_extension(name, "bsp"))
}
