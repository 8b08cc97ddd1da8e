//! Files and folders from outside a game: what they are called in it, and the way back to them from their saves.

use std::path::Path;

use temblor_assets::discovery::{Game, Origin, mod_kind, same_place};
use temblor_assets::{Assets, Contents, Mount, UserFolder, safe_name};
use temblor_formats::crc16;

use super::{Library, Selection, StoredChoice, name_of};
use crate::error::{Error, Result};

/// In a visitor's folder for saves and demos: what was opened, and over what.
const OPENED: &str = "opened.txt";

/// `path` as a game folder. Its name has a mark of its place, so that it shares its files and saves with no
/// game, mod or namesake.
pub(super) fn mount(path: &Path) -> Mount {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let contents = match path.extension() {
        _ if path.is_dir() => Contents::Folder,
        Some(extension) if extension.eq_ignore_ascii_case("bsp") => Contents::Map,
        _ => Contents::Archive,
    };
    let game = format!("{}@{:04x}", safe_name(&name_of(path)), crc16(real.as_os_str().as_encoded_bytes()));
    Mount { game, contents: contents(path.to_owned()) }
}

impl Library {
    /// Notes the visitor of `selection`, if it has one, where its saves and demos will be.
    pub fn note_visitor(&self, selection: &Selection, assets: &Assets) -> Result {
        if selection.visitor.is_some() {
            StoredChoice::of(selection).write(&self.for_game(assets), OPENED)?;
        }
        Ok(())
    }

    /// What was played when a save or demo was put in `folder`, if that is in the `mods` of the user's files.
    /// It is an error if that has gone, as another map of the same name is of no use.
    pub(super) fn played_in(&mut self, folder: &Path) -> Result<Option<Selection>> {
        let in_user = |root: &Path| same_place(root, self.user.root());
        let Some(mods) = folder.parent().filter(|mods| mods.ends_with("mods")) else { return Ok(None) };
        if !mods.ancestors().nth(2).is_some_and(in_user) {
            return Ok(None);
        }
        let gone =
            |what: &Path| Error::refused(format!("it was made in {}, which was not found", what.display()));
        let mut games = self.search().games;
        games.retain(|game| same_place(&self.folder_of(game).join("mods"), mods));
        let Some(note) = StoredChoice::read(&UserFolder::new(folder), OPENED) else {
            let name = name_of(folder);
            let in_base =
                |base| UserFolder::new(base).names().iter().any(|own| own.eq_ignore_ascii_case(&name));
            let suits_any = self.downloads.game_folder(&name).is_some() || mod_kind(folder).is_some();
            let game = games.iter().find(|game| suits_any || game.bases.iter().any(in_base));
            return game
                .map(|game| Some(Selection::of(game, [name.clone()])))
                .ok_or_else(|| gone(name.as_ref()));
        };
        if let Some(path) = note.visitor.as_ref().filter(|path| !path.exists()) {
            return Err(gone(path));
        }
        let game = note.game().or(games.into_iter().next());
        let game = game.ok_or_else(|| gone(name_of(mods.parent().unwrap_or(mods)).as_ref()))?;
        Ok(Some(Selection { visitor: note.visitor, ..Selection::of(&self.take_in(game), note.mods) }))
    }

    /// Whether something from elsewhere lies over Landfall only for want of a Quake.
    pub fn lacks_quake(&self, selection: &Selection) -> bool {
        self.yields(&selection.game) && (selection.visitor.is_some() || self.is_download(selection))
    }

    /// Files from elsewhere are made for Quake, so Landfall yields unless it was asked for.
    pub(super) fn yields(&self, game: &Game) -> bool {
        game.origin == Origin::BuiltIn && self.line.base_games.is_empty()
    }
}
