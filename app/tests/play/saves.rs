use std::fs;

use temblor_client::stat;
use temblor_console::Key;
use temblor_testkit::TestGame;

use crate::rig::Rig;

fn shells(rig: &Rig) -> i32 {
    rig.client.status().stat(stat::SHELLS)
}

fn autosave(rig: &mut Rig, map: &str) -> Option<Vec<u8>> {
    rig.finish_saves().unwrap();
    rig.game_folder().read(&format!("autosave/{map}.sav")).unwrap()
}

#[test]
fn the_last_save_is_on_disk_before_a_load_or_the_end_of_the_program() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map start");
    rig.console.queue("save a; map end; save A; map start; load a; save b");
    rig.run_commands();
    assert_eq!(rig.map(), "end");
    rig.relaunch("+load b");
    assert_eq!(rig.map(), "end");
}

#[test]
fn a_failed_write_is_told_and_calls_off_the_load_or_quit_behind_it() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map start +save good +map end");
    fs::create_dir_all(rig.game_folder().root().join("bad.sav/taken")).unwrap();
    for next in ["load good", "quit"] {
        assert!(rig.run(&format!("save bad; {next}")).contains("bad was not saved"));
        assert!(rig.take_failure().is_err() && rig.map() == "end" && !rig.wants_to_quit());
    }
    rig.console.queue("save bad");
    rig.run_commands();
    assert!(rig.shut_down().is_err());
}

#[test]
fn an_autosave_waits_for_its_time_and_for_a_safe_moment() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+sv_autosave_interval 5 +map start");
    rig.play(4.0);
    rig.tap(&[Key::MOUSE1]);
    rig.play(2.5);
    assert!(autosave(&mut rig, "start").is_none());
    rig.play(1.0);
    let first = autosave(&mut rig, "start").unwrap();

    for (field, unsafe_value, usual) in [("health", "20", "100"), ("movetype", "8", "3")] {
        rig.set_player_field(field, unsafe_value);
        rig.play(6.0);
        assert!(autosave(&mut rig, "start").unwrap() == first, "{field}");
        rig.set_player_field(field, usual);
    }
    rig.run("sv_autosave_interval 100; changelevel end");
    rig.play(3.5);
    assert!(autosave(&mut rig, "end").is_some());

    rig.run("disconnect; menu_load");
    rig.tap(&[Key::DEL, Key::UPARROW, Key::ENTER]);
    assert!(autosave(&mut rig, "end").is_none());
    rig.tap(&[Key::ENTER]);
    assert_eq!((rig.map().as_str(), shells(&rig)), ("start", 24));
}

#[test]
fn the_dead_go_back_to_this_levels_last_save_and_the_living_to_its_start() {
    let game = TestGame::new();
    for (commands, health, expected) in
        [("", "0", 24), ("", "50", 25), ("sv_autoload 0", "0", 25), ("map start", "0", 25)]
    {
        let mut rig = Rig::new(game.base(), "+map start");
        rig.tap(&[Key::MOUSE1, Key::F6, Key::MOUSE1]);
        rig.run(commands);
        rig.set_player_field("health", health);
        rig.run("restart");
        assert_eq!(shells(&rig), expected, "{commands} at {health}");
    }
}

#[test]
fn only_the_player_deletes_saves_and_only_their_own() {
    let game = TestGame::new();
    game.add("theirs.sav", "5\n");
    let mut rig = Rig::new(game.base(), "+map start +save mine");
    rig.console.stuff("deletesave mine\n");
    assert!(rig.run("").contains("only the player"));
    assert!(
        rig.run("deletesave theirs").contains("only saves in") && game.base().join("id1/theirs.sav").exists()
    );
    assert!(rig.run("deletesave MINE; load mine").contains("mine.sav: not found"));
}

#[test]
fn every_option_has_its_variable() {
    let game = TestGame::new();
    let rig = Rig::new(game.base(), "");
    let missing: Vec<_> = temblor_ui::option_variables()
        .filter(|name| rig.console.variables.find_text(name).is_none())
        .collect();
    assert!(missing.is_empty(), "{missing:?}");
}
