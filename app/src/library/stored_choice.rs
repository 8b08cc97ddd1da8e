//! A selection as a file, in the words of the command line.

use std::path::PathBuf;

use bstr::ByteSlice;
use temblor_assets::discovery::{Game, Origin, same_place};
use temblor_assets::{AssetError, UserFolder};
use temblor_formats::text::lines;

use super::Selection;

#[derive(Debug, Default)]
pub(super) struct StoredChoice {
    /// There are none for the built-in game.
    bases: Vec<PathBuf>,
    folders: Vec<String>,
    pub mods: Vec<String>,
    pub visitor: Option<PathBuf>,
}

impl StoredChoice {
    pub fn of(Selection { game, mods, visitor }: &Selection) -> Self {
        let bases = game.place().map(|_| game.bases.clone()).unwrap_or_default();
        Self { bases, folders: game.folders.clone(), mods: mods.clone(), visitor: visitor.clone() }
    }

    pub fn read(user: &UserFolder, name: &str) -> Option<Self> {
        let (text, mut choice) = (user.read(name).ok()??, Self::default());
        for (word, value) in lines(&text).filter_map(|line| line.split_once_str(" ")) {
            match word {
                b"basedir" => choice.bases.push(value.to_path_lossy().into()),
                b"basegame" => choice.folders.push(value.to_str_lossy().into()),
                b"game" => choice.mods.push(value.to_str_lossy().into()),
                b"open" => choice.visitor = Some(value.to_path_lossy().into()),
                _ => {}
            }
        }
        Some(choice)
    }

    pub fn write(&self, user: &UserFolder, name: &str) -> Result<(), AssetError> {
        let lines = (self.bases.iter().map(|base| ("basedir ", base.as_os_str().as_encoded_bytes())))
            .chain(self.folders.iter().map(|name| ("basegame ", name.as_bytes())))
            .chain(self.mods.iter().map(|name| ("game ", name.as_bytes())))
            .chain(self.visitor.iter().map(|path| ("open ", path.as_os_str().as_encoded_bytes())));
        let text: Vec<u8> =
            lines.flat_map(|(word, value)| [word.as_bytes(), value, b"\n"].concat()).collect();
        user.write(name, &text).map(drop)
    }

    pub fn is(&self, game: &Game) -> bool {
        self.folders == game.folders
            && game.place().map_or(self.bases.is_empty(), |place| {
                self.bases.last().is_some_and(|own| same_place(own, place))
            })
    }

    /// The game, if it is on disk and still there.
    pub fn game(&self) -> Option<Game> {
        Game::all_in(Origin::Named, &self.bases, &self.folders).into_iter().flatten().next()
    }
}
