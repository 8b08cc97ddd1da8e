use std::path::PathBuf;

use temblor_assets::discovery::Edition::{self, LibreQuake, Quake, Rerelease};
use temblor_assets::discovery::{
    Environment, GOG_ENHANCED, GOG_ORIGINAL, Game, Origin, STEAM_PATH, same_place, search,
};
use temblor_testkit::pak;
use tempfile::TempDir;

use crate::put;

const PALETTE: (&str, &[u8]) = ("gfx/palette.lmp", &[0; 768]);
const FIRST_MAP: (&str, &[u8]) = ("maps/e1m1.bsp", b"");

/// A whole machine, in a folder with an awkward name.
struct Machine {
    root: PathBuf,
    environment: Environment,
    _folder: TempDir,
}

impl Machine {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("Åsa's Spiele 游戏");
        let environment = Environment {
            working_folder: Some(root.join("here")),
            program_folder: Some(root.join("program")),
            home: Some(root.join("home")),
            root: Some(root.clone()),
            variables: [("ProgramData", root.join("ProgramData").into())].into(),
            ..Environment::default()
        };
        Self { root, environment, _folder: folder }
    }

    fn install(&self, base: &str, edition: &Edition) {
        let files: &[(&str, &[u8])] = match edition {
            Rerelease => &[PALETTE, FIRST_MAP, ("mapdb.json", b"{}")],
            LibreQuake => &[PALETTE, FIRST_MAP, ("quake.rc", b"Echo LibreQuake Version V0.09")],
            _ => &[PALETTE, FIRST_MAP],
        };
        put(&self.root, &format!("{base}/Id1/PAK0.PAK"), pak(files));
    }

    /// The path as Steam's and Epic's files write it.
    fn quoted(&self, path: &str) -> String {
        serde_json::to_string(&self.root.join(path)).unwrap()
    }

    fn games(&self) -> Vec<Game> {
        search(&self.environment, &[], &[]).games
    }

    #[track_caller]
    fn expect(&self, expected: &[(Origin, Edition, &str)]) {
        let games = self.games();
        assert_eq!(games.len(), expected.len(), "{games:#?}");
        for (game, (origin, edition, base)) in games.iter().zip(expected) {
            let there = same_place(game.place().unwrap(), &self.root.join(base));
            assert!(there && (&game.origin, &game.edition) == (origin, edition), "{game:?} is not {base}");
        }
    }
}

#[test]
fn steam_has_both_editions_wherever_it_is_installed() {
    for steam in [
        "home/.steam/steam",
        "home/.local/share/Steam",
        "home/.var/app/com.valvesoftware.Steam/.steam/steam",
        "home/.var/app/com.valvesoftware.Steam/.local/share/Steam",
        "home/snap/steam/common/.local/share/Steam",
        "home/Library/Application Support/Steam",
        "Program Files (x86)/Steam",
    ] {
        let mut machine = Machine::new();
        machine.environment.registry.insert(STEAM_PATH, machine.root.join("Program Files (x86)/Steam"));
        let [original, rerelease] =
            ["", "/ReRelease"].map(|end| format!("{steam}/SteamApps/Common/QUAKE{end}"));
        machine.install(&original, &Quake);
        machine.install(&rerelease, &Rerelease);
        machine.expect(&[(Origin::Steam, Quake, &original), (Origin::Steam, Rerelease, &rerelease)]);
    }
}

#[test]
fn steams_other_libraries_are_followed_in_both_forms_of_the_list() {
    for (file, list) in [
        (
            "Config/LibraryFolders.vdf",
            "\"0\" { \"path\" \"/gone\" }\r\n\"1\" { \"label\" \"\" \"Path\" @ \"apps\" { \"2310\" \"9\" } }",
        ),
        ("steamapps/libraryfolders.vdf", "\"ContentStatsID\" \"-1\"\n\t\"1\"\t\t@"),
    ] {
        let machine = Machine::new();
        let list = format!(
            "\u{feff}\"libraryfolders\"\r\n{{\r\n{}\r\n}}",
            list.replace('@', &machine.quoted("Диск D"))
        );
        put(&machine.root, &format!("home/.steam/steam/{file}"), list);
        let manifest = "\"AppState\"\n{\n\t\"name\"\t\"Quake\"\n\t\"installdir\"\t\"quake one\"\n}";
        put(&machine.root, "Диск D/steamapps/AppManifest_2310.acf", manifest);
        let base = "Диск D/steamapps/common/Quake One/rerelease";
        machine.install(base, &Rerelease);
        machine.expect(&[(Origin::Steam, Rerelease, base)]);

        let saved = "Диск D/steamapps/compatdata/2310/pfx/drive_c/users/steamuser/Saved Games";
        put(&machine.root, &format!("{saved}/Nightdive Studios/Quake/honey/pak0.pak"), pak(&[]));
        assert_eq!(machine.games()[0].mods(&machine.root.join("user")), ["honey"]);
    }
}

#[test]
fn gog_is_found_through_the_registry() {
    let mut machine = Machine::new();
    for (value, base, edition) in
        [(GOG_ORIGINAL, "GOG/Quake", Quake), (GOG_ENHANCED, "GOG/Enhanced", Rerelease)]
    {
        machine.environment.registry.insert(value, machine.root.join(base));
        machine.install(base, &edition);
    }
    machine.expect(&[(Origin::Gog, Quake, "GOG/Quake"), (Origin::Gog, Rerelease, "GOG/Enhanced")]);
}

#[test]
fn epic_is_found_through_a_manifest_or_its_list() {
    const QUAKE: &str = "f57987ad149c43b3a7a66a7f10828f92";
    for (file, text) in [
        ("EpicGamesLauncher/data/Manifests/1A.item", r#"{"CatalogNamespace": "$", "InstallLocation": @}"#),
        (
            "UnrealEngineLauncher/launcherinstalled.dat",
            r#"{"InstallationList": [7, {"InstallLocation": @, "NamespaceId": "$"}]}"#,
        ),
    ] {
        let machine = Machine::new();
        machine.install("Epic Games/Quake", &Rerelease);
        put(&machine.root, "ProgramData/EPIC/EpicGamesLauncher/data/Manifests/00.item", "{ cut");
        let record = |namespace| {
            let text = text.replace('$', namespace).replace('@', &machine.quoted("Epic Games/Quake"));
            put(&machine.root, &format!("ProgramData/EPIC/{file}"), format!("\u{feff}{text}"));
        };
        record("another game");
        machine.expect(&[]);
        record(QUAKE);
        machine.expect(&[(Origin::Epic, Rerelease, "Epic Games/Quake")]);
    }
}

#[test]
fn the_order_is_nearby_then_the_stores_then_packages() {
    let flatpak = |root| {
        format!(
            "{root}/flatpak/app/io.github.lavenderdotpet.LibreQuake/current/active/files/share/games/librequake"
        )
    };
    let [own_flatpak, shared_flatpak] = ["home/.local/share", "var/lib"].map(flatpak);
    let expected = [
        (Origin::Nearby, LibreQuake, "here"),
        (Origin::Nearby, Quake, "program"),
        (Origin::Steam, Quake, "home/.steam/steam/steamapps/common/Quake"),
        (Origin::Gog, Quake, "GOG"),
        (Origin::Installed, Quake, "home/.local/share/games/Quake"),
        (Origin::Installed, Quake, "usr/share/games/quake"),
        (Origin::Installed, Quake, "usr/share/QUAKE"),
        (Origin::Installed, LibreQuake, "usr/local/share/games/LibreQuake"),
        (Origin::Installed, Rerelease, "home/Games/Heroic/Quake Enhanced"),
        (Origin::Flatpak, LibreQuake, &own_flatpak),
        (Origin::Flatpak, LibreQuake, &shared_flatpak),
    ];
    let mut machine = Machine::new();
    machine.environment.registry.insert(GOG_ORIGINAL, machine.root.join("GOG"));
    for first in (0..expected.len()).rev() {
        machine.install(expected[first].2, &expected[first].1);
        machine.expect(&expected[first..]);
    }
}

#[test]
fn the_xdg_variables_move_the_usual_folders() {
    let mut machine = Machine::new();
    ["usr/share/quake", "data/quake", "opt/games/quake"]
        .iter()
        .for_each(|base| machine.install(base, &Quake));
    let shared = std::env::join_paths(["none", "opt"].map(|name| machine.root.join(name))).unwrap();
    machine.environment.variables =
        [("XDG_DATA_HOME", machine.root.join("data").into()), ("XDG_DATA_DIRS", shared)].into();
    machine
        .expect(&[(Origin::Installed, Quake, "opt/games/quake"), (Origin::Installed, Quake, "data/quake")]);
}

#[test]
fn librequakes_mod_edition_is_a_game_with_or_without_quake() {
    let machine = Machine::new();
    put(&machine.root, "here/LQ1/pak0.pak", pak(&[PALETTE]));
    machine.expect(&[(Origin::Nearby, LibreQuake, "here")]);
    machine.install("here", &Quake);
    machine.expect(&[(Origin::Nearby, Quake, "here"), (Origin::Nearby, LibreQuake, "here")]);
}

#[test]
fn a_damaged_game_is_passed_over_with_the_reason() {
    let machine = Machine::new();
    put(&machine.root, "here/id1/pak0.pak", &pak(&[PALETTE])[..100]);
    machine.install("program", &Quake);
    machine.expect(&[(Origin::Nearby, Quake, "program")]);
    let passed_over = search(&machine.environment, &[], &[]).passed_over;
    assert!(passed_over.len() == 1 && passed_over[0].1.to_string().contains("pak0.pak: the file ends"));
}

#[test]
fn a_game_keeps_its_name_when_it_is_moved_or_added_to() {
    let machine = Machine::new();
    let id = |base: &str| {
        Game::all_in(Origin::Named, &[machine.root.join(base)], &[]).remove(0).unwrap().edition.id()
    };
    for (base, edition) in [("a", Quake), ("b", Rerelease), ("c", LibreQuake)] {
        machine.install(base, &edition);
    }
    put(&machine.root, "d/Id1/gfx/palette.lmp", [1; 768]);
    put(&machine.root, "e/Id1/gfx/palette.lmp", [2; 768]);
    let ids = ["a", "b", "c", "d", "e"].map(|base| {
        let before = id(base);
        put(
            &machine.root,
            &format!("{base}/Id1/pak1.pak"),
            pak(&[("maps/e2m1.bsp", b""), ("progs.dat", b"new")]),
        );
        std::fs::rename(machine.root.join(base), machine.root.join(base.repeat(2))).unwrap();
        assert_eq!(id(&base.repeat(2)), before);
        before
    });
    assert!(ids[..3] == ["quake", "quake-rerelease", "librequake"] && ids[3] != ids[4], "{ids:?}");
}

#[cfg(unix)]
#[test]
fn links_lead_to_mods_and_to_no_game_twice() {
    let machine = Machine::new();
    let link = |target: &str, name: &str| {
        std::fs::create_dir_all(machine.root.join(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(machine.root.join(target), machine.root.join(name)).unwrap();
    };
    let base = "home/.local/share/Steam/steamapps/common/Quake";
    machine.install(base, &Quake);
    link("home/.local/share/Steam", "home/.steam/steam");
    machine.expect(&[(Origin::Steam, Quake, base)]);

    for file in ["My Mod+/PROGS.DAT", "maps only/Maps/a.bsp", "docs/manual.txt", "quake.exe"] {
        put(&machine.root, &format!("{base}/{file}"), "");
    }
    ["elsewhere/pak0.pak", "user/mods/own/progs.dat", "user/mods/gone/quick.sav"]
        .iter()
        .for_each(|file| put(&machine.root, file, ""));
    link("elsewhere", &format!("{base}/linked"));
    assert_eq!(
        machine.games()[0].mods(&machine.root.join("user")),
        ["linked", "maps only", "My Mod+", "own"]
    );
}
