//! Which game is played, and changing it.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use temblor::{CommandLine, Host, Role};
use temblor_assets::discovery::{Environment, GOG_ENHANCED, GOG_ORIGINAL};
use temblor_console::Key;
use temblor_testkit::TestGame;
use temblor_ui::Focus;

use crate::rig::Rig;

/// The test game, passing for Quake.
pub fn quake() -> TestGame {
    let game = TestGame::new();
    game.add("maps/e1m1.bsp", TestGame::end_map().build().bsp);
    game
}

fn rerelease() -> TestGame {
    let game = quake();
    game.add("mapdb.json", "{}");
    game
}

fn librequake() -> TestGame {
    let game = TestGame::new();
    game.add("maps/lq_e1m1.bsp", "");
    game
}

/// A machine on which GOG has installed `games`: at most two.
pub fn with_gog(games: &[&TestGame]) -> Environment {
    let registry = [GOG_ORIGINAL, GOG_ENHANCED].into_iter().zip(games.iter().map(|game| game.base().into()));
    Environment { registry: registry.collect(), ..Environment::default() }
}

fn words(line: &str) -> Vec<&OsStr> {
    line.split_whitespace().map(OsStr::new).collect()
}

#[test]
fn the_order_is_basedir_nearby_the_last_choice_the_stores_and_landfall() {
    let (bought, chosen, nearby) = (quake(), librequake(), rerelease());
    let mut rig = Rig::on(Environment::default(), &[]);
    assert!(rig.console.log.text().contains("Game: Landfall (built in)\nNo Quake or LibreQuake was found."));

    rig.environment = with_gog(&[&bought]);
    rig.relaunch_with(&[]);
    assert!(rig.console.log.text().contains(&format!("Game: Quake (GOG) in {}\n", bought.base().display())));

    rig.drop_on(chosen.base());
    rig.relaunch_with(&[]);
    assert!(rig.saving_in() == "librequake" && rig.console.log.text().contains("Also found: Quake (GOG)"));

    rig.environment.working_folder = Some(nearby.base().into());
    rig.relaunch_with(&[]);
    assert_eq!(rig.saving_in(), "quake-rerelease");
    rig.relaunch_with(&["-basedir".as_ref(), bought.base().as_ref()]);
    assert_eq!(rig.saving_in(), "quake");
    rig.relaunch_with(&words("-basegame LANDFALL +map start"));
    assert_eq!([rig.saving_in(), rig.map()], ["landfall", "start"]);

    drop((chosen, nearby));
    rig.relaunch_with(&[]);
    assert_eq!(rig.saving_in(), "quake");
}

#[test]
fn flags_and_mods_choose_among_the_games() {
    let (original, rerelease) = (quake(), rerelease());
    rerelease.add_to("dopa", "quake.rc", "");
    let environment = with_gog(&[&original, &rerelease]);
    for (line, folder) in [
        ("", "quake"),
        ("-gog -remastered", "quake-rerelease"),
        ("-game dopa/", "quake-rerelease/mods/dopa"),
        ("-nogog", "landfall"),
    ] {
        assert_eq!(Rig::on(environment.clone(), &words(line)).saving_in(), folder, "{line}");
    }
    let refusal = Host::in_environment(&CommandLine::parse(["-steam"]).unwrap(), Role::Tool, environment);
    assert_eq!(refusal.err().unwrap().to_string(), "no Quake from Steam was found");
    let line =
        CommandLine::parse(["-userdir".as_ref(), original.base().as_os_str(), "-quoth".as_ref()]).unwrap();
    let refusal = Host::in_environment(&line, Role::Tool, Environment::default());
    assert!(refusal.err().unwrap().to_string().contains("Give -basedir"));
}

#[test]
fn the_menu_changes_the_game_and_everyone_finds_that_one_next_time() {
    let (first, second) = (quake(), librequake());
    second.add_to("My Mod+; quit", "quake.rc", "sv_gravity 100");
    let mut rig = Rig::on(with_gog(&[&first, &second]), &[]);
    rig.run("fov 111");
    let down = Key::DOWNARROW;
    rig.tap(&[down, down, down, Key::ENTER, down, down, Key::ENTER]);
    for _ in 0..2 {
        assert_eq!(
            (rig.saving_in().as_str(), rig.ui.focus()),
            ("librequake/mods/my mod+; quit", Focus::Menu)
        );
        assert_eq!([rig.number("sv_gravity"), rig.number("fov")], [100.0, 111.0]);
        rig.relaunch_with(&[]);
    }
    // A launcher's map is not meant for the mod that was played last.
    rig.relaunch_with(&words("+map end"));
    assert_eq!(rig.saving_in(), "librequake");
    let line = CommandLine::parse(["-userdir".as_ref(), rig.home().as_os_str()]).unwrap();
    for role in [Role::Tool, Role::Dedicated] {
        let host = Host::in_environment(&line, role, rig.environment.clone()).unwrap();
        assert_eq!(host.game_folder(), rig.game_folder());
    }

    assert!(rig.run("games").contains("  4  Landfall"));
    rig.run("games 4");
    rig.relaunch_with(&[]);
    assert_eq!(rig.saving_in(), "landfall");
    assert!(rig.run("games 5; games 0").matches("needs a number").count() == 2);
}

#[test]
fn games_whose_folder_is_id1_keep_their_saves_apart() {
    let games = [(quake(), "start"), (rerelease(), "end"), (librequake(), "start"), (TestGame::new(), "end")];
    let mut rig = Rig::on(Environment::default(), &[]);
    for (game, map) in &games {
        rig.drop_on(game.base());
        assert!(rig.run("load quick").contains("quick.sav: not found"));
        assert!(rig.run(&format!("map {map}; save quick")).contains("Saved"));
    }
    for (game, map) in &games {
        let moved = tempfile::tempdir().unwrap();
        fs::rename(game.base().join("id1"), moved.path().join("ID1")).unwrap();
        rig.drop_on(moved.path());
        rig.run("load quick");
        assert_eq!(rig.map(), *map);
    }
}

#[test]
fn trenchbrooms_and_quake_injectors_command_lines_work() {
    let (game, spaced) = (quake(), tempfile::tempdir().unwrap());
    let map = TestGame::end_map().build().bsp;
    game.add_to("My Mod", "maps/my-map.bsp", &map).add_to("quoth", "progs/x", "").add_to(
        "pack",
        "Maps/PACK1.BSP",
        &map,
    );
    let base = spaced.path().join("Jeux vidéo");
    fs::rename(game.base(), &base).unwrap();

    let editor = |mod_name: &str, map: &str| {
        let engine = Environment { working_folder: Some(spaced.path().into()), ..Environment::default() };
        let words = [
            Path::new("-basedir"),
            &base,
            "-game".as_ref(),
            mod_name.as_ref(),
            "+map".as_ref(),
            map.as_ref(),
        ];
        Rig::on(engine, &words.map(Path::as_os_str))
    };
    for (mod_name, map, folder) in [("id1", "e1m1", "quake"), ("My Mod", "my-map", "quake/mods/my mod")] {
        let rig = editor(mod_name, map);
        assert_eq!([rig.map(), rig.saving_in()], [map, folder]);
    }
    let rig = editor("id1", "leaked");
    assert!(rig.has_failed() && rig.ui.focus() == Focus::Console);

    let beside = Environment { working_folder: Some(base), ..Environment::default() };
    let rig =
        Rig::on(beside, &words("-window -quoth -heapsiz 256000 -zone 4096 -game pack +skill 2 +map pack1"));
    assert_eq!(rig.assets().files.folders().games, ["id1", "quoth", "pack"]);
    assert_eq!((rig.map().as_str(), rig.number("skill")), ("pack1", 2.0));
}

#[test]
fn a_player_is_shown_why_the_game_or_mod_asked_for_is_not_there() {
    let (game, empty) = (quake(), tempfile::tempdir().unwrap());
    game.add("quake.rc", "stuffcmds; startdemos run").add("run.dem", crate::demos::recorded(&game, "end"));
    for (base, line, cause, shown_in) in [
        (game.base(), "-game nope +map start", "nope: there is no such game folder", "quake"),
        (empty.path(), "+map start", "Give -basedir", "landfall"),
    ] {
        let mut rig = Rig::new(base, line);
        assert_eq!(
            (rig.saving_in().as_str(), rig.map().as_str(), rig.ui.focus()),
            (shown_in, "", Focus::Console)
        );
        assert!(rig.take_failure().unwrap_err().to_string().contains(cause));
    }
}
