//! The games that the player has, which of them is played, and where its files are.

mod opening;
mod shelf;
mod stored_choice;
mod visitors;

use std::path::{Path, PathBuf};

use temblor_assets::discovery::{self, Edition, Environment, Findings, Game, Origin};
use temblor_assets::{AssetError, Assets, Contents, Downloads, GameFolders, Mount, UserFolder};

pub use self::opening::{Opening, Start};
pub use self::shelf::describe;
use self::stored_choice::StoredChoice;
use crate::CommandLine;
use crate::error::{Error, Result};

/// The name of the built-in game's folder.
const LANDFALL: &str = "landfall";
/// The game and mod that the player last chose.
const LAST_CHOICE: &str = "game.txt";

/// A game, and what lies over it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selection {
    pub game: Game,
    /// Mods and downloads, in rising priority.
    pub mods: Vec<String>,
    /// A file or folder from elsewhere, above them all.
    pub visitor: Option<PathBuf>,
}

impl Selection {
    fn of(game: &Game, mods: impl IntoIterator<Item = String>) -> Self {
        Self {
            game: game.clone(),
            mods: mods.into_iter().filter(|name| !game.owns(name)).collect(),
            visitor: None,
        }
    }

    /// The same game with these mods.
    pub fn with_mods(&self, mods: Vec<String>) -> Self {
        Self::of(&self.game, mods)
    }
}

/// Knows where to look for games.
#[derive(Debug)]
pub struct Library {
    pub user: UserFolder,
    downloads: Downloads,
    environment: Environment,
    line: CommandLine,
    /// As it was at the start, so that the list of games keeps its order.
    last_choice: Option<StoredChoice>,
    /// Games that the user has pointed out during this run.
    named: Vec<Game>,
}

impl Library {
    pub fn new(line: &CommandLine, environment: Environment) -> Result<Self> {
        let user = line.user_folder.clone().or_else(|| Some(dirs::data_dir()?.join("temblor")));
        let user =
            user.ok_or_else(|| Error::refused("there is no home folder to keep saves in: give -userdir"))?;
        let user = UserFolder::new(absolute(&user));
        Ok(Self {
            downloads: Downloads::new(user.root().join("downloads")),
            last_choice: StoredChoice::read(&user, LAST_CHOICE),
            user,
            environment,
            line: line.clone(),
            named: Vec::new(),
        })
    }

    /// Every game, the best first.
    pub fn search(&self) -> Findings {
        let mut findings = discovery::search(&self.environment, &self.downloads.bases(), &[]);
        let mut found = std::mem::take(&mut findings.games);
        found.push(self.landfall());
        let is_last = |game: &Game| self.last_choice.as_ref().is_some_and(|last| last.is(game));
        if !found.iter().any(is_last) {
            found.extend(self.last_choice.as_ref().and_then(StoredChoice::game));
        }
        found.retain(|game| !self.line.shunned_stores.contains(&game.origin));
        found.sort_by_key(|game| (game.origin != Origin::Nearby, !is_last(game)));
        found.retain(|game| !self.named.iter().any(|named| named.is(game)));
        findings.games = self.named.iter().cloned().chain(found).collect();
        findings
    }

    /// What to play at the start, of the `games` that were found.
    /// The mod of the last choice comes back only for a `player` who asks for nothing in particular.
    pub fn first_choice(&mut self, games: &[Game], player: bool) -> Result<Selection> {
        let Some(game) = self.named_game()? else { return self.best_of(games, player) };
        self.named.push(game.clone());
        Ok(Selection::of(&game, self.line.mods.clone()))
    }

    /// The game that `-basedir` and `-basegame` ask for.
    fn named_game(&self) -> Result<Option<Game>> {
        let (bases, folders) = (self.bases(), &self.line.base_games);
        let (found, fault) = match (&bases[..], &folders[..]) {
            ([], []) => return Ok(None),
            (_, [name]) if name.eq_ignore_ascii_case(LANDFALL) => return Ok(Some(self.landfall())),
            ([], _) => {
                let mut findings = discovery::search(&self.environment, &[], folders);
                (findings.games.into_iter().next(), findings.passed_over.pop().map(|(_, fault)| fault))
            }
            _ => {
                let (games, faults): (Vec<_>, Vec<_>) = Game::all_in(Origin::Named, &bases, folders)
                    .into_iter()
                    .partition(std::result::Result::is_ok);
                (games.into_iter().flatten().next(), faults.into_iter().find_map(std::result::Result::err))
            }
        };
        let absent = || {
            let bases: Vec<String> = bases.iter().map(|base| base.display().to_string()).collect();
            let places = if bases.is_empty() { "the usual places".into() } else { bases.join(" or ") };
            AssetError::NoGame(folders.first().map_or("id1", String::as_str).into(), places)
        };
        found.map(Some).ok_or_else(|| Error::NoGame(fault.unwrap_or_else(absent)))
    }

    fn best_of(&self, games: &[Game], player: bool) -> Result<Selection> {
        let line = &self.line;
        let in_store = |game: &Game| line.store.is_none_or(|store| store == game.origin);
        // The program may have been put in the store's own folder.
        let offered = games.iter().filter(|game| in_store(game) || game.origin == Origin::Nearby);
        let fit = |selection: &Selection| {
            let other_edition =
                line.edition.as_ref().is_some_and(|edition| *edition != selection.game.edition);
            (
                !in_store(&selection.game),
                !line.mods.is_empty() && self.open(selection).is_err(),
                other_edition,
            )
        };
        let best = offered.map(|game| Selection::of(game, line.mods.clone())).min_by_key(fit);
        let store = line.store.map(|store| store.to_string()).unwrap_or_default();
        let best = best.ok_or_else(|| Error::refused(format!("no Quake from {store} was found")))?;
        if games.iter().all(|game| game.origin == Origin::BuiltIn)
            && let Err(Error::Asset(missing_mod)) = self.open(&best)
        {
            return Err(Error::NoGame(missing_mod));
        }

        let undecided = player && line.mods.is_empty() && line.path.is_none() && line.commands.is_empty();
        let last = self.last_choice.as_ref().filter(|last| undecided && last.is(&best.game));
        Ok(last
            .map(|last| best.with_mods(last.mods.clone()))
            .filter(|last| self.open(last).is_ok())
            .unwrap_or(best))
    }

    /// Makes `selection` the one that the next start prefers.
    pub fn remember(&self, selection: &Selection) -> Result {
        Ok(StoredChoice::of(selection).write(&self.user, LAST_CHOICE)?)
    }

    /// Opens the files of `selection`. A folder that is named twice counts once.
    pub fn open(&self, selection: &Selection) -> Result<Assets> {
        let Selection { game, mods, visitor } = selection;
        let mut mounts: Vec<Mount> =
            (game.origin == Origin::BuiltIn).then(landfall_files).into_iter().collect();
        // A `quoth/maps` from elsewhere is meant to be put into that mod.
        let meant_for = |folder: &Path| {
            self.mods_of(game).into_iter().find(|own| own.eq_ignore_ascii_case(&name_of(folder)))
        };
        let mut names = Vec::new();
        for name in mods {
            if let Some(folder) = self.downloads.game_folder(name) {
                names.extend(meant_for(&folder));
                mounts.push(Mount { game: name.clone(), contents: Contents::Folder(folder) });
            }
            names.push(name.clone());
        }
        if let Some(path) = visitor {
            let mount = visitors::mount(path);
            names.extend(meant_for(path).into_iter().chain([mount.game.clone()]));
            mounts.push(mount);
        }

        let mut games = game.folders.clone();
        for name in names {
            if !games.iter().any(|game| game.eq_ignore_ascii_case(&name)) {
                games.push(name);
            }
        }
        let folders = GameFolders { bases: game.bases.clone(), user: Some(self.folder_of(game)), games };
        Ok(Assets::open_with(&folders, &mounts)?)
    }

    /// The user's folder for the saves and demos of the game and mod in `assets`.
    pub fn for_game(&self, assets: &Assets) -> UserFolder {
        let folders = assets.files.folders();
        folders.user_folder(folders.games.len() - 1).map_or_else(|| self.user.clone(), UserFolder::new)
    }

    fn folder_of(&self, game: &Game) -> PathBuf {
        self.user.root().join(game.edition.id())
    }

    fn mods_of(&self, game: &Game) -> Vec<String> {
        game.mods(&self.folder_of(game))
    }

    fn bases(&self) -> Vec<PathBuf> {
        self.line.bases.iter().map(|base| absolute(base)).collect()
    }

    /// A `-basedir` holds mods for Landfall only if Landfall was asked for with it.
    fn landfall(&self) -> Game {
        let asked_for = self.line.base_games.iter().any(|name| name.eq_ignore_ascii_case(LANDFALL));
        Game {
            origin: Origin::BuiltIn,
            edition: Edition::Named(LANDFALL.into()),
            bases: if asked_for { self.bases() } else { Vec::new() },
            folders: vec![LANDFALL.into()],
        }
    }
}

/// Landfall as it was built, whose pictures stand in for those that another game lacks.
pub fn built_in() -> Result<Assets> {
    let folders = GameFolders { games: vec![LANDFALL.into()], ..GameFolders::default() };
    Ok(Assets::open_with(&folders, &[landfall_files()])?)
}

fn landfall_files() -> Mount {
    Mount { game: LANDFALL.into(), contents: Contents::BuiltIn(temblor_landfall::PAK) }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
