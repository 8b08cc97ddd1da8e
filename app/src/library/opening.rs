//! What to play for a file or folder that the user points at.

use std::fs;
use std::path::{Component, Path, PathBuf};

use temblor_assets::discovery::Edition;
use temblor_assets::discovery::{Game, ModKind, Origin, mod_kind, same_place};
use temblor_assets::{AssetError, Assets, UserFolder, has_bare_maps, is_archive, safe_name};
use temblor_server::SaveSummary;

use super::{Library, Selection, absolute, name_of};
use crate::demo_file::Demo;
use crate::error::{Error, Result};
use crate::maps;
use crate::names::map_file;

/// What to begin once the game's scripts have run.
#[derive(Debug)]
pub enum Start {
    Map(String),
    Demo(Demo),
    Save(PathBuf),
}

/// A game that is ready to be changed to.
#[derive(Debug)]
pub struct Opening {
    pub selection: Selection,
    pub assets: Assets,
    /// With none, the menu shows.
    pub start: Option<Start>,
    /// Whether the next start should prefer it.
    pub is_choice: bool,
    /// The game folders of its zip that are not played.
    pub left_out: Vec<String>,
}

impl Library {
    /// Opens `selection` at its menu.
    pub fn at_menu(&self, selection: Selection) -> Result<Opening> {
        Ok(Opening {
            assets: self.open(&selection)?,
            selection,
            start: None,
            is_choice: false,
            left_out: Vec::new(),
        })
    }

    /// Opens `selection` at the first map of its top folder, or failing that its first demo.
    pub fn at_first_map(&self, selection: Selection) -> Result<Opening> {
        let mut opening = self.at_menu(selection)?;
        let (assets, top) = (&opening.assets, opening.assets.files.folders().games.len() - 1);
        let in_top = |name: &&String| assets.files.rank_of(&format!("{name}.dem")) == Some(top);
        opening.start = match maps::first_playable(assets, &maps::in_folder(assets, top)) {
            Some(map) => assets.map(&map_file(&map)).map(|_| Some(Start::Map(map)))?,
            // A mod's demos are for playing behind its menu.
            None if assets.files.rank_of("progs.dat") == Some(top) => None,
            None => assets
                .files
                .list("", "dem")
                .iter()
                .find(in_top)
                .map(|name| Demo::find(assets, name))
                .transpose()?
                .map(Start::Demo),
        };
        Ok(opening)
    }

    /// Works out the game for `path`, and checks what can be checked before the `present` one is left.
    pub fn open_path(&mut self, path: &Path, present: &Selection) -> Result<Opening> {
        let real = path.canonicalize().map_err(AssetError::io(path))?;
        // A mod behind a link belongs to the game that the link is in.
        let path =
            &if path.components().any(|part| part == Component::ParentDir) { real } else { absolute(path) };
        let (name, folder) = (name_of(path), path.parent().unwrap_or(path));
        let read = || fs::read(path).map_err(AssetError::io(path));
        match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            _ if path.is_dir() => self.open_folder(path, present),
            "bsp" => self.open_map(path, present),
            "dem" => {
                let demo = Demo::new(read()?, name.clone())?;
                let opening = self.open_for(&demo.models().unwrap_or_default(), folder, present);
                Ok(Opening { start: Some(Start::Demo(demo)), ..opening.map_err(Error::in_file(&name))? })
            }
            "sav" => {
                let summary = SaveSummary::read(&read()?).map_err(Error::in_file(&name))?;
                let opening = match summary.game.and_then(|game| self.named_in_save(&game, present)) {
                    Some(selection) => self.at_menu(selection),
                    None => self.open_for(&[map_file(&summary.map)], folder, present),
                };
                Ok(Opening {
                    start: Some(Start::Save(path.clone())),
                    ..opening.map_err(Error::in_file(&name))?
                })
            }
            // The numbered archives of a folder are one whole.
            "pak" if is_archive(&name) => self.open_folder(folder, present),
            "pak" | "pk3" => self.at_first_map(self.visit(path, present)),
            "zip" => self.open_zip(path, present),
            // Each of these is refused by its content, which names it.
            "7z" | "rar" | "dz" | "gz" | "xz" | "bz2" => self.open_zip(path, present),
            "qwd" | "mvd" => Err(unusable(path, "it is a QuakeWorld demo, not a Quake demo")),
            _ => Err(unusable(path, "Temblor opens folders and .bsp, .dem, .sav, .pak, .pk3 and .zip files")),
        }
    }

    fn open_folder(&mut self, folder: &Path, present: &Selection) -> Result<Opening> {
        let parent = folder.parent().unwrap_or(folder);
        let mut games = Game::all_in(Origin::Named, &[folder.to_owned()], &[]);
        games.sort_by_key(|game| game.is_err());
        match (games.into_iter().next(), self.home_of(folder)) {
            (Some(Ok(game)), _) => return self.choose(game),
            (_, Some(home)) if home.mods.is_empty() => return self.choose(home.game),
            (_, Some(home)) => return self.at_first_map(home),
            (Some(Err(fault @ AssetError::Io { .. })), _) => return Err(fault.into()),
            _ => {}
        }
        let inside: Vec<PathBuf> =
            UserFolder::new(folder).names().iter().map(|name| folder.join(name)).collect();
        let mods: Vec<&PathBuf> = inside.iter().filter(|path| mod_kind(path).is_some()).collect();
        match &mods[..] {
            _ if name_of(folder).eq_ignore_ascii_case("maps") => self.open_folder(parent, present),
            _ if mod_kind(folder).is_some() || has_bare_maps(folder) => {
                self.at_first_map(self.visit(folder, present))
            }
            // What unpacking a zip by hand leaves: a folder around the mod's.
            [only] => self.at_first_map(self.visit(only, present)),
            _ => Err(unusable(folder, "there is no game, mod or map in this folder")),
        }
    }

    fn open_map(&mut self, map: &Path, present: &Selection) -> Result<Opening> {
        let maps = map.ancestors().find(|folder| name_of(folder).eq_ignore_ascii_case("maps"));
        let in_place = maps.and_then(|maps| {
            let (folder, name) = (maps.parent()?, map.strip_prefix(maps).ok()?.with_extension(""));
            let from_elsewhere = mod_kind(folder) > Some(ModKind::Maps) && map.parent() == Some(maps);
            let visitor = from_elsewhere.then(|| self.visit(folder, present));
            Some((self.home_of(folder).or(visitor)?, name.to_string_lossy().replace('\\', "/")))
        });
        let mut over = None;
        if let Some((selection, name)) = in_place {
            let opening = self.at_menu(selection)?;
            if opening
                .assets
                .files
                .locate(&map_file(&name))
                .first()
                .is_some_and(|found| same_place(found, map))
            {
                return at_map(opening, name);
            }
            // An archive hides it.
            over = Some(opening.selection);
        }
        let alone = self.visit(map, present);
        let selection = over.map_or(alone.clone(), |below| Selection { visitor: alone.visitor, ..below });
        at_map(self.at_menu(selection)?, safe_name(&map.file_stem().unwrap_or_default().to_string_lossy()))
    }

    fn open_zip(&mut self, zip: &Path, present: &Selection) -> Result<Opening> {
        let unpacked = self.downloads.unpack(zip)?;
        let (name, games, mut left_out) = (&unpacked.name, self.search().games, unpacked.left_out.clone());
        let opening = match games.iter().find(|game| game.place().is_some_and(|place| place.ends_with(name)))
        {
            Some(game) => self.choose(game.clone())?,
            None => {
                // Only a whole game has mods beside it.
                left_out.extend_from_slice(&unpacked.siblings);
                let kind = self.downloads.game_folder(name).and_then(|folder| mod_kind(&folder));
                let mut selection = self.below(kind, present, &games);
                selection.mods.push(name.clone());
                self.at_first_map(selection)?
            }
        };
        unpacked.keep();
        Ok(Opening { left_out, ..opening })
    }

    fn choose(&mut self, game: Game) -> Result<Opening> {
        let selection = Selection::of(&self.take_in(game), []);
        Ok(Opening { is_choice: true, ..self.at_menu(selection)? })
    }

    /// Makes sure that `game` is listed, and gives it as it is listed.
    pub(super) fn take_in(&mut self, game: Game) -> Game {
        self.search().games.into_iter().find(|known| known.is(&game)).unwrap_or_else(|| {
            self.named.push(game.clone());
            game
        })
    }

    /// The game with the folder or archive `path` on top: its own, if it lies in one.
    pub fn around(&mut self, path: &Path, present: &Selection) -> Selection {
        self.home_of(path).unwrap_or_else(|| self.visit(path, present))
    }

    /// The game and mod whose folder, or whose folder among the user's files, `folder` is.
    fn home_of(&mut self, folder: &Path) -> Option<Selection> {
        let (parent, name) = (folder.parent()?, name_of(folder));
        let (known, is_mod) = (self.search().games, mod_kind(folder).is_some());
        for game in &known {
            let user = self.folder_of(game);
            if same_place(&user, folder) {
                return Some(Selection::of(game, []));
            } else if same_place(&user.join("mods"), parent) {
                return Some(Selection::of(game, [name]));
            }
        }
        let beside =
            (known.into_iter().filter(|game| game.bases.iter().any(|base| same_place(base, parent))))
                .chain(Game::all_in(Origin::Named, &[parent.to_owned()], &[]).into_iter().flatten());
        let game = beside.filter(|game| is_mod || game.owns(&name)).min_by_key(|game| !game.owns(&name))?;
        Some(Selection::of(&self.take_in(game), [name]))
    }

    /// Opens the game for a demo or save in `folder` that needs `files`, the map's first.
    fn open_for(&mut self, files: &[String], folder: &Path, present: &Selection) -> Result<Opening> {
        let selection = match self.played_in(folder)? {
            Some(selection) => selection,
            None => self.owner_of(folder, present, files),
        };
        let opening = self.at_menu(selection)?;
        files.first().map(|map| opening.assets.map(map)).transpose()?;
        Ok(opening)
    }

    /// The game or mod with the folder that one of the rerelease's saves names, in that edition if it is there.
    fn named_in_save(&self, folder: &str, present: &Selection) -> Option<Selection> {
        let is_named = |Selection { game, mods, .. }: &Selection| {
            mods.last().map_or(game.owns(folder), |top| top.eq_ignore_ascii_case(folder))
        };
        let rank = |Selection { game, .. }: &Selection| {
            (game.edition != Edition::Rerelease, !game.is(&present.game))
        };
        self.shelf(present).into_iter().filter(is_named).min_by_key(rank)
    }

    /// The first game or mod that has all of `files`, or else the one with the map and most of the rest.
    fn owner_of(&mut self, folder: &Path, present: &Selection, files: &[String]) -> Selection {
        let home = self.home_of(folder);
        let host = self.host_for_visitors(present, &self.search().games);
        let mut best = (0, host.clone());
        for candidate in home.into_iter().chain([host]).chain(self.shelf(present)) {
            let Ok(assets) = self.open(&candidate) else { continue };
            let has = |file: &&String| assets.files.rank_of(file).is_some();
            let found = files.first().filter(has).map_or(0, |_| files.iter().filter(has).count());
            if found == files.len() {
                return candidate;
            } else if found > best.0 {
                best = (found, candidate);
            }
        }
        best.1
    }

    /// What is in play, unless that [yields](Library::yields) to another game.
    pub(super) fn host_for_visitors(&self, present: &Selection, games: &[Game]) -> Selection {
        let yields = self.yields(&present.game);
        let other = games.iter().find(|game| yields && game.origin != Origin::BuiltIn);
        other.map_or_else(|| present.clone(), |game| Selection::of(game, []))
    }

    /// What lies below something from elsewhere: the mods in play, unless it has code of its own.
    /// Those of the command line stay even then, as in `-hipnotic`.
    fn below(&self, kind: Option<ModKind>, present: &Selection, games: &[Game]) -> Selection {
        let host = self.host_for_visitors(present, games);
        let stays = |name: &&String| {
            self.line.mods.contains(name)
                || (kind != Some(ModKind::Code) && self.downloads.game_folder(name).is_none())
        };
        Selection::of(&host.game, host.mods.iter().filter(stays).cloned())
    }

    /// `path` as a game folder of its own, so that it has its own saves too.
    fn visit(&self, path: &Path, present: &Selection) -> Selection {
        Selection {
            visitor: Some(path.to_owned()),
            ..self.below(mod_kind(path), present, &self.search().games)
        }
    }
}

fn at_map(opening: Opening, map: String) -> Result<Opening> {
    opening.assets.map(&map_file(&map))?;
    Ok(Opening { start: Some(Start::Map(map)), ..opening })
}

fn unusable(path: &Path, why: &'static str) -> Error {
    AssetError::Unusable(path.display().to_string(), why).into()
}
