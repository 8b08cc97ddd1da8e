//! Where Linux packages, Flatpak and the launchers for GOG's and Epic's games on Linux put Quake and LibreQuake.

use std::path::PathBuf;

use super::{Environment, Origin, Place};
use crate::folder::{entries, find_folder};

const IN_DATA_FOLDERS: [&str; 4] = ["games/quake", "quake", "games/librequake", "librequake"];
/// Each has a folder for each game, named after it.
const SHELVES_IN_HOME: [&str; 3] = ["Games", "Games/Heroic", "GOG Games"];
const IN_FLATPAK: &str =
    "app/io.github.lavenderdotpet.LibreQuake/current/active/files/share/games/librequake";

pub(super) fn places(environment: &Environment) -> Vec<Place> {
    let mut data_folders: Vec<PathBuf> = environment.data_home().into_iter().collect();
    match environment.variable("XDG_DATA_DIRS") {
        Some(list) => data_folders.extend(std::env::split_paths(&list).filter(|path| path.is_absolute())),
        None => data_folders
            .extend(["usr/local/share", "usr/share"].iter().filter_map(|at| environment.in_root(at))),
    }
    let packaged = IN_DATA_FOLDERS
        .iter()
        .flat_map(|path| data_folders.iter().filter_map(|data| find_folder(data, path)));

    let shelves = SHELVES_IN_HOME.iter().filter_map(|shelf| find_folder(environment.home.as_ref()?, shelf));
    let shelved = shelves.flat_map(|shelf| {
        let names = entries(&shelf).into_iter().filter(|name| name.to_ascii_lowercase().contains("quake"));
        names.map(move |name| shelf.join(name))
    });

    let flatpaks = [
        environment.variable("FLATPAK_USER_DIR").or_else(|| Some(environment.data_home()?.join("flatpak"))),
        environment.variable("FLATPAK_SYSTEM_DIR").or_else(|| environment.in_root("var/lib/flatpak")),
    ];
    let flatpaks = flatpaks.iter().flatten().filter_map(|flatpak| find_folder(flatpak, IN_FLATPAK));

    (packaged.chain(shelved).map(|base| Place::new(Origin::Installed, base)))
        .chain(flatpaks.map(|base| Place::new(Origin::Flatpak, base)))
        .collect()
}
