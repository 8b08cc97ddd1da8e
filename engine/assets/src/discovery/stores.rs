//! Where Steam, GOG and Epic put Quake.

use std::path::{Path, PathBuf};

use temblor_formats::text::{Token, Tokens};

use super::{Environment, GOG_ENHANCED, GOG_ORIGINAL, Origin, Place, STEAM_PATH};
use crate::folder::{entries, find_folder, read_text};

const STEAM_IN_HOME: [&str; 6] = [
    ".steam/steam",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.steam/steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    "snap/steam/common/.local/share/Steam",
    "Library/Application Support/Steam",
];
const PROTON_HOME: &str = "steamapps/compatdata/2310/pfx/drive_c/users/steamuser";
const EPIC_NAMESPACE: &str = "f57987ad149c43b3a7a66a7f10828f92";
const ADD_ONS: &str = "Saved Games/Nightdive Studios/Quake";

pub(super) fn places(environment: &Environment) -> Vec<Place> {
    let add_ons = environment.home.as_ref().and_then(|home| find_folder(home, ADD_ONS));
    let mut places = Vec::new();
    let mut add = |origin, install: PathBuf, add_ons: Option<PathBuf>| {
        // A store that sells both editions puts one inside the other.
        let [original, rerelease] = ["original", "rerelease"].map(|name| find_folder(&install, name));
        let bases = [original, Some(install), rerelease].into_iter().flatten();
        places.extend(bases.map(|base| Place { origin, base, add_ons: add_ons.clone() }));
    };
    for library in steam_libraries(environment) {
        if let Some(install) = steam_install(&library) {
            let under_proton = find_folder(&library, &format!("{PROTON_HOME}/{ADD_ONS}"));
            add(Origin::Steam, install, under_proton.or(add_ons.clone()));
        }
    }
    for install in [GOG_ORIGINAL, GOG_ENHANCED].iter().filter_map(|value| environment.registry.get(value)) {
        add(Origin::Gog, install.clone(), add_ons.clone());
    }
    for install in environment.variable("ProgramData").iter().flat_map(|data| epic_installs(data)) {
        add(Origin::Epic, install, add_ons.clone());
    }
    places
}

fn steam_libraries(environment: &Environment) -> Vec<PathBuf> {
    let clients = (environment.registry.get(&STEAM_PATH).cloned().into_iter())
        .chain(environment.data_home().map(|data| data.join("Steam")))
        .chain(STEAM_IN_HOME.iter().filter_map(|path| environment.in_home(path)));
    let mut libraries = Vec::new();
    for client in clients {
        libraries.push(client.clone());
        for list in ["config/libraryfolders.vdf", "steamapps/libraryfolders.vdf"] {
            // Under each number is a library: an object with a `path`, or in older files the path itself.
            let is_library = |depth, key: &str| key == "path" || (depth == 1 && key.parse::<u32>().is_ok());
            libraries.extend(steam_values(&client, list, is_library).into_iter().map(PathBuf::from));
        }
    }
    libraries
}

/// A folder that was copied in from another machine has no manifest, and the usual name.
fn steam_install(library: &Path) -> Option<PathBuf> {
    let names = steam_values(library, "steamapps/appmanifest_2310.acf", |_, key| key == "installdir");
    find_folder(library, &format!("steamapps/common/{}", names.first().map_or("Quake", String::as_str)))
}

/// The values in one of Steam's files that are `wanted` for their depth and their key in lower case.
/// The files have the words and braces of Quake's entity text, with backslashes doubled.
fn steam_values(root: &Path, file: &str, wanted: impl Fn(i32, &str) -> bool) -> Vec<String> {
    let text = read_text(root, file).unwrap_or_default();
    let (mut values, mut depth, mut last_key) = (Vec::new(), 0, None::<String>);
    for token in Tokens::new(text.as_bytes()) {
        match (token, last_key.take()) {
            (Token::Open, _) => depth += 1,
            (Token::Close, _) => depth -= 1,
            (Token::Word(key), None) => last_key = Some(key.to_string().to_ascii_lowercase()),
            (Token::Word(value), Some(key)) if wanted(depth, &key) => {
                values.push(value.to_string().replace(r"\\", r"\"))
            }
            (Token::Word(_), Some(_)) => {}
        }
    }
    values
}

/// The launcher has a manifest for each game, and a list of them all; either may lag behind the other.
fn epic_installs(program_data: &Path) -> Vec<PathBuf> {
    let json =
        |root: &Path, path: &str| serde_json::from_str::<serde_json::Value>(&read_text(root, path)?).ok();
    let mut records = Vec::new();
    if let Some(manifests) = find_folder(program_data, "Epic/EpicGamesLauncher/Data/Manifests") {
        records.extend(entries(&manifests).iter().filter_map(|name| json(&manifests, name)));
    }
    if let Some(list) = json(program_data, "Epic/UnrealEngineLauncher/LauncherInstalled.dat") {
        records.extend(list["InstallationList"].as_array().into_iter().flatten().cloned());
    }
    records
        .retain(|record| ["CatalogNamespace", "NamespaceId"].iter().any(|key| record[key] == EPIC_NAMESPACE));
    records.iter().filter_map(|record| record["InstallLocation"].as_str()).map(PathBuf::from).collect()
}
