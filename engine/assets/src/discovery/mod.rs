//! Finding the games on a machine. [`search`] reads the files that an [`Environment`] leads to, and asks the
//! system nothing else, so that every store's layout can be tested anywhere.

mod environment;
mod game;
mod mods;
mod packages;
mod stores;

use std::path::{Path, PathBuf};

pub use self::environment::{Environment, GOG_ENHANCED, GOG_ORIGINAL, RegistryValue, STEAM_PATH};
pub(crate) use self::game::is_usual_folder;
pub use self::game::{Edition, Game, Origin};
pub use self::mods::{ModKind, mod_kind};
use crate::AssetError;
use crate::folder::find_folder;

/// A folder that may hold a game's folder.
#[derive(Debug)]
struct Place {
    origin: Origin,
    base: PathBuf,
    /// Where the rerelease would keep the mods that it has downloaded.
    add_ons: Option<PathBuf>,
}

impl Place {
    fn new(origin: Origin, base: PathBuf) -> Self {
        Self { origin, base, add_ons: None }
    }
}

/// What [`search`] found.
#[derive(Debug, Default)]
pub struct Findings {
    /// The best first, and each once however many ways lead to it.
    pub games: Vec<Game>,
    /// Folders with a game's name that hold no game, and why.
    pub passed_over: Vec<(PathBuf, AssetError)>,
}

/// Looks in the working folder and the program's, the stores, the system's packages and then `downloads`.
/// `folders` is as for [`Game::all_in`].
pub fn search(environment: &Environment, downloads: &[PathBuf], folders: &[String]) -> Findings {
    let nearby = [&environment.working_folder, &environment.program_folder].into_iter().flatten();
    let nearby = nearby.flat_map(|base| [Some(base.clone()), find_folder(base, "rerelease")]).flatten();
    let places: Vec<Place> = (nearby.map(|base| Place::new(Origin::Nearby, base)))
        .chain(stores::places(environment))
        .chain(packages::places(environment))
        .chain(downloads.iter().map(|base| Place::new(Origin::Download, base.clone())))
        .collect();
    let mut findings = Findings::default();
    for (index, Place { origin, base, .. }) in places.iter().enumerate() {
        let is_here = |other: &&Place| same_place(&other.base, base);
        if places[..index].iter().any(|earlier| is_here(&earlier)) {
            continue;
        }
        let add_ons = places[index..].iter().filter(is_here).find_map(|place| place.add_ons.as_ref());
        for game in Game::all_in(*origin, std::slice::from_ref(base), folders) {
            match game {
                // A download of maps has an id1 too, and may bring a palette.
                Err(_) | Ok(Game { edition: Edition::Unknown(_), .. }) if *origin == Origin::Download => {}
                Err(error) => findings.passed_over.push((base.clone(), error)),
                Ok(mut game) => {
                    game.bases.splice(0..0, add_ons.filter(|_| game.edition == Edition::Rerelease).cloned());
                    findings.games.push(game);
                }
            }
        }
    }
    findings
}

/// Whether two paths lead to one file or folder.
pub fn same_place(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
