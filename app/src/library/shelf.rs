//! Everything that can be played, as the Games menu lists it.

use std::path::{Path, PathBuf};

use temblor_assets::discovery::{Game, Origin};
use temblor_assets::{GameFolders, Thumbnail, UserFolder};
use temblor_console::plain_text;
use temblor_formats::text::without_bom;
use temblor_ui::GameChoice;

use super::{Library, Selection};

const LONGEST_DESCRIPTION: usize = 76;

impl Library {
    /// Each game, followed by its mods. Downloads suit any Quake, and are listed under the one they would open in.
    pub fn shelf(&self, present: &Selection) -> Vec<Selection> {
        let games = self.search().games;
        let host = self.host_for_visitors(present, &games).game;
        let mut downloads = self.downloads.names();
        let is_download =
            |game: &Game, name: &str| game.origin == Origin::Download && game.bases[0].ends_with(name);
        downloads.retain(|name| !games.iter().any(|game| is_download(game, name)));

        let mut shelf = Vec::new();
        for game in &games {
            let mods =
                self.mods_of(game).into_iter().chain(downloads.iter().filter(|_| game.is(&host)).cloned());
            shelf.push(Selection::of(game, []));
            shelf.extend(mods.map(|name| Selection::of(game, [name])));
        }
        shelf
    }

    /// The rows of the menu for [`Library::shelf`].
    pub fn choices(&self, present: &Selection) -> Vec<GameChoice> {
        let describe = |Selection { game, mods, .. }: Selection| {
            let top = |mods: &[String]| mods.last().map(|name| name.to_ascii_lowercase());
            let is_current = game.is(&present.game) && top(&mods) == top(&present.mods);
            let picture = self.picture_of(&game, mods.last());
            match mods.last() {
                Some(name) => {
                    let place =
                        description(&game, name).unwrap_or_else(|| format!("A mod for {}", game.edition));
                    GameChoice { name: name.clone(), place, is_mod: true, is_current, picture }
                }
                None => {
                    let place =
                        game.place().map_or("Part of Temblor".into(), |place| place.display().to_string());
                    GameChoice { name: title(&game), place, is_mod: false, is_current, picture }
                }
            }
        };
        self.shelf(present).into_iter().map(describe).collect()
    }

    /// The picture of the map that a game or its mod is likeliest to start on, of those that have been visited.
    fn picture_of(&self, game: &Game, name: Option<&String>) -> Option<PathBuf> {
        let games: Vec<String> = game.folders.iter().chain(name).cloned().collect();
        let top = games.len().checked_sub(1)?;
        let own =
            GameFolders { bases: Vec::new(), user: Some(self.folder_of(game)), games }.user_folder(top)?;
        let start = own.join(Thumbnail::Map("start").file());
        let pictures = start.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
        pictures.min_by_key(|path| (*path != start, path.clone()))
    }

    /// Whether the top mod of `selection` came in a zip.
    pub fn is_download(&self, selection: &Selection) -> bool {
        selection.mods.last().is_some_and(|name| self.downloads.game_folder(name).is_some())
    }

    /// Whether the file at `path` came in a zip.
    pub fn has_unpacked(&self, path: &Path) -> bool {
        self.downloads.bases().iter().any(|base| path.starts_with(base))
    }
}

/// The first line of a mod's `descript.ion`.
fn description(game: &Game, name: &str) -> Option<String> {
    let read = |base: &PathBuf| UserFolder::new(base).read(&format!("{name}/descript.ion")).ok().flatten();
    let text = game.bases.iter().rev().find_map(read)?;
    let line = without_bom(&text).trim_ascii().split(|byte| b"\r\n".contains(byte)).next()?;
    (!line.is_empty()).then(|| plain_text(&line[..line.len().min(LONGEST_DESCRIPTION)]))
}

/// The game's name, with its store.
fn title(game: &Game) -> String {
    match game.origin {
        Origin::Steam | Origin::Gog | Origin::Epic | Origin::Flatpak => {
            format!("{} ({})", game.edition, game.origin)
        }
        _ => game.edition.to_string(),
    }
}

/// The game's name and place, for the console.
pub fn describe(game: &Game) -> String {
    let place = game.place().map(Path::display);
    place.map_or_else(
        || format!("{} ({})", game.edition, game.origin),
        |place| format!("{} in {place}", title(game)),
    )
}
