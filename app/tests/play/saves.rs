use std::fs;

use temblor_client::stat;
use temblor_console::Key;
use temblor_testkit::{Entity, GAME_QC, TestGame, compile_qc};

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
fn a_failed_load_leaves_what_was_running_as_it_was() {
    let game = TestGame::new();
    let code = r#"void() fail = { error("doomed"); };
        void() meddler = { cvar_set("sv_gravity", "5"); localcmd("disconnect\n"); };"#;
    game.add("progs.dat", compile_qc(&[GAME_QC, code].concat())).add_to("mod", "readme.txt", "");
    game.add("maps/meddling.bsp", TestGame::end_map().entity(Entity::new("meddler")).build().bsp);
    let mut rig = Rig::new(game.base(), "+skill 0 +record demo end +save good");
    rig.play(3.0);
    rig.run("stop");
    let good = String::from_utf8(rig.game_folder().read("good.sav").unwrap().unwrap()).unwrap();
    let with_entity = |fields: &str| good.replace("}\n/*", &format!("}}\n{{\n{fields}\n}}\n/*"));
    let alien = with_entity("think of_another_mod");
    let damaged = [
        (good[..good.len() / 2].to_owned(), "cannot be loaded"),
        (good.replacen('5', "7", 1), "version"),
        (good.replace("\nend\n", "\nabsent\n"), "absent.bsp: not found"),
        (good.replace("progs/box.mdl", "progs/absent.mdl"), "absent.mdl: not found"),
        (alien.replace("\nend\n", "\nmeddling\n"), "another mod"),
        (alien.replacen('5', "6\nmod", 1), "another mod"),
    ];
    let in_first_tick = (with_entity("think fail nextthink 0.5"), "doomed");
    let state = |rig: &Rig| {
        let rules = ["skill", "sv_gravity", "r_skyfog"].map(|name| rig.number(name));
        (rig.map(), shells(rig), rig.place().round(), rules, rig.client.environment_commands())
    };
    let file = rig.game_folder().root().join("bad.sav");
    let fail_to_load = |rig: &mut Rig, command: &str, (save, cause): &(String, &str)| {
        fs::write(&file, save).unwrap();
        rig.run(command);
        let fault = rig.take_failure().expect_err(cause).to_string();
        assert!(fault.contains(cause), "{fault}");
    };

    rig.run("skill 2; map start; fog 0.5; setpos 0 64 25 0 0 0; noclip 0");
    rig.tap(&[Key::MOUSE1]);
    rig.console.stuff("r_skyfog 0.25\n");
    rig.play(0.5);
    let before = state(&rig);
    for save in &damaged {
        for command in ["load bad".into(), format!("open {}", file.display())] {
            fail_to_load(&mut rig, &command, save);
            assert_eq!(state(&rig), before, "{command}: {}", save.1);
        }
    }
    fail_to_load(&mut rig, "load bad", &in_first_tick);
    assert_eq!(state(&rig), before);

    rig.run("playdemo demo");
    for save in &damaged {
        fail_to_load(&mut rig, "load bad", save);
        assert!(rig.client.status().demo && rig.map() == "end", "{}", save.1);
    }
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
