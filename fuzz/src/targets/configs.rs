//! Configs, and so every command and variable; the other text that the interface reads; and the files that
//! say where games are.

use std::fs;

use bstr::ByteSlice;
use temblor::{CommandLine, Host, Role};
use temblor_assets::discovery::Environment;
use temblor_console::{Key, NameKind};

use super::texts;
use crate::Kind;
use crate::studio::{MOD, Studio, Trial};

/// Each is something that a command may be given.
const ARGUMENTS: [&str; 2] = ["2 8 8 1 30 10", "arena 1"];
const SCRIPT: &str = "alias +hop \"+jump; wait; -jump\"; bind x +hop // a comment\r\n+hop; toggle crosshair\n\
    seta own 1.5; inc own 2; cycle fov 90 120; echo \"a;b\"; alias again \"exec trial.cfg\"\n";
const SETTINGS: &str = "\u{feff}// Mine\r\nseta \"fov\" \"100\"\nbind \"x\" \"+jump; wait\" // hop\n\
    modbind y \"impulse 1\"\n/* viewsize 90\n*/ viewsize 110\runbind z";
const CHOICE: &str = "basedir nowhere\nbasegame id1\ngame trial\n";
const STEAM: &str =
    "\"libraryfolders\" { \"0\" { \"path\" \"nowhere\" } \"1\" \"elsewhere\" \"installdir\" \"Quake\" }";
const KEYS: [&str; 8] = ["UPARROW", "RIGHTARROW", "ENTER", "TAB", "END", "LEFTARROW", "x", "ESCAPE"];

pub const KINDS: &[Kind] = &[
    Kind { file: "trial.cfg", seeds: scripts, run: |trial| browse(trial, "map arena; exec trial.cfg") },
    Kind {
        file: "quake.rc",
        seeds: |_| texts(&[&format!("exec default.cfg; {SCRIPT}startdemos a b; map arena; stuffcmds")]),
        run: |trial| browse(trial, ""),
    },
    Kind {
        file: "bindlist.lst",
        seeds: |_| texts(&["// Rows\n\"-\" \"Weapons\"\n\"impulse 1\" \"Axe\"\n+hook Hook\n"]),
        run: |trial| browse(trial, "map arena; menu_keys"),
    },
    Kind {
        file: "localization/loc_english.txt",
        seeds: |_| texts(&["// Texts\ngreeting = \"Héllo {0}\\n{} {1} \\\"€\\\"\"\nother=bare\n"]),
        run: |trial| trial.play("map arena"),
    },
    Kind { file: "temblor.cfg", seeds: |_| texts(&[SETTINGS]), run: change_settings },
    Kind {
        file: "history.txt",
        seeds: |_| texts(&["map arena\r\necho Zoë\n\nfov 100"]),
        run: change_settings,
    },
    Kind { file: "game.txt", seeds: |_| texts(&[CHOICE]), run: look_for_games },
    Kind { file: "opened.txt", seeds: |_| texts(&[CHOICE]), run: look_for_games },
    Kind { file: ".steam/steam/config/libraryfolders.vdf", seeds: |_| texts(&[STEAM]), run: look_for_games },
    Kind {
        file: ".steam/steam/steamapps/appmanifest_2310.acf",
        seeds: |_| texts(&[STEAM]),
        run: look_for_games,
    },
];

/// A few variables to a file, and each command in a file of its own.
fn scripts(studio: &mut Studio) -> Vec<Vec<u8>> {
    let sitting = studio.undamaged(0).start("").expect("the arena");
    let console = &sitting.host.console;
    let (variables, commands): (Vec<_>, Vec<_>) =
        console.names().into_iter().partition(|name| name.kind == NameKind::Variable);
    let value =
        |name: &str| console.variables.find_text(name).filter(|text| *text != "auto").unwrap_or("1".into());
    let settings = variables.chunks(12).map(|names| -> String {
        names.iter().map(|own| format!("{} \"{}\"\n", own.name, value(&own.name))).collect()
    });
    let commands = commands.chunks(4).map(|names| -> String {
        let names = names.iter().filter(|own| !reaches_the_machine(own.name.as_bytes()));
        names.flat_map(|own| ARGUMENTS.map(|words| format!("{} {words}\n", own.name))).collect()
    });
    settings.chain(commands).chain([SCRIPT.into()]).map(Into::into).collect()
}

/// The player's `open` takes any path, and there is nothing to test in what this machine happens to hold.
fn reaches_the_machine(script: &[u8]) -> bool {
    script.to_ascii_lowercase().contains_str("open")
}

/// With the file in the user folder, which is rewritten on the way out.
fn change_settings(trial: Trial<'_>) -> bool {
    fs::create_dir(trial.studio.home()).expect("no user folder yet");
    fs::rename(trial.path(), trial.studio.home().join(trial.file)).expect("the file under trial");
    browse(trial, "fov 95; viewsize 100; bind x +attack; toggleconsole")
}

/// With the mod's folder for a home and a user folder, and no game named. The file may name no place outside it.
fn look_for_games(trial: Trial<'_>) -> bool {
    if reaches_the_machine(trial.bytes) || trial.bytes.find_byteset("/\\:.").is_some() {
        return false;
    }
    let home = trial.studio.game.base().join(MOD);
    let line = CommandLine::parse(["-nolan".as_ref(), "-userdir".as_ref(), home.as_os_str()]);
    let machine = Environment { home: Some(home), ..Environment::default() };
    Host::in_environment(&line.expect("a sound command line"), Role::Player, machine).is_ok()
}

/// Plays, and presses keys in whatever is then on the screen. Any script counts as taken.
fn browse(trial: Trial<'_>, commands: &str) -> bool {
    if reaches_the_machine(trial.bytes) {
        return false;
    }
    let Some(mut sitting) = trial.start(commands) else { return false };
    sitting.play();
    for pair in KEYS.chunks(2) {
        for key in pair.iter().map(|name| Key::parse(name.as_bytes()).expect("the name of a key")) {
            sitting.host.key(key, true);
            sitting.host.key(key, false);
        }
        sitting.frame();
    }
    true
}
