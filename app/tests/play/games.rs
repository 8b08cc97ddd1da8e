use std::fs;

use glam::{Vec2, Vec3};
use temblor_client::stat;
use temblor_console::Key;
use temblor_testkit::{Entity, GAME_QC, TestGame, compile_qc};
use temblor_ui::Focus;

use crate::rig::{Rig, TICK};

#[test]
fn a_player_goes_from_the_menu_through_a_save_and_an_exit_with_what_they_carry() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "");
    assert_eq!(rig.ui.focus(), Focus::Menu);
    rig.tap(&[Key::ENTER, Key::ENTER]);
    assert_eq!((rig.map().as_str(), rig.ui.focus()), ("start", Focus::Game));
    rig.tap(&[Key::MOUSE1, Key::F6, Key::MOUSE1, Key::MOUSE1]);
    assert_eq!(rig.client.status().stat(stat::SHELLS), 22);
    rig.tap(&[Key::F9]);
    assert_eq!(rig.client.status().stat(stat::SHELLS), 24);

    rig.key(Key::from_char('w').unwrap(), true);
    rig.play_until(5.0, |rig| rig.console.log.text().contains("entered end with 34 shells"));
    assert_eq!(
        fs::read_dir(game.base().join("id1"))
            .unwrap()
            .flatten()
            .filter(|at| at.path().ends_with("quick.sav"))
            .count(),
        0
    );
    assert!(rig.game_folder().root().join("quick.sav").exists());
}

#[test]
fn a_jump_is_the_same_at_any_frame_rate() {
    let game = TestGame::new();
    let apex = |rate: u32| {
        let mut rig = Rig::new(game.base(), "+map start");
        rig.play(0.5);
        rig.console.queue("+jump; wait; -jump");
        let heights = (0..rate).map(|_| {
            rig.advance(1.0 / f64::from(rate));
            rig.place().z
        });
        heights.fold(0.0, f32::max)
    };
    let [slow, ticks, fast, fastest] = [60, 72, 144, 500].map(apex);
    assert!((ticks - 24.0 - 43.7).abs() < 0.1, "{ticks}");
    // At 60 frames a second the highest tick may fall between two frames.
    assert!(fast == ticks && fastest == ticks && (slow - ticks).abs() < 0.2, "{slow} {fast} {fastest}");
}

#[test]
fn the_view_turns_and_moves_in_every_frame_of_slow_motion() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map start +host_timescale 0.1 ++forward");
    rig.play(1.0);
    let mut before = rig.frame().scene.view.unwrap();
    for _ in 0..50 {
        rig.mouse_moved(Vec2::X);
        rig.advance(1.0 / 144.0);
        let view = rig.frame().scene.view.unwrap();
        let (step, turn) =
            (view.origin.distance(before.origin), (before.angles.y - view.angles.y).rem_euclid(360.0));
        assert!((0.05..0.4).contains(&step) && (turn - 0.066).abs() < 0.001, "{step} {turn}");
        before = view;
    }
}

#[test]
fn a_load_brings_back_place_view_and_fog() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map start +fog 0.5 1 0 0 +setpos 10 -64 40 -60 90 0");
    rig.play(0.5);
    let saved = rig.frame().scene;
    assert!(rig.run("save \"My Game\"").contains("Saved My Game"));
    rig.relaunch("+map end");
    rig.run("load \"my game.SAV\"");
    let loaded = rig.frame().scene;
    assert_eq!((rig.place(), loaded.fog), (Vec3::new(10.0, -64.0, 40.0), saved.fog));
    let angles = loaded.view.unwrap().angles;
    assert!(saved.fog.density == 0.5 && angles.abs_diff_eq(Vec3::new(-60.0, 90.0, 0.0), 0.71), "{angles}");
}

#[test]
fn what_cannot_start_is_named_and_the_running_game_goes_on() {
    let game = TestGame::new();
    game.add("maps/cut.bsp", &TestGame::end_map().build().bsp[..500])
        .add("cut.sav", "5\ntitle\n")
        .add("text.dem", "no demo");
    let mut rig = Rig::new(game.base(), "+map start");
    rig.run("+attack; wait; -attack");
    for (command, message) in [
        ("map absent", "maps/absent.bsp: not found"),
        ("changelevel absent", "maps/absent.bsp: not found"),
        ("map cut", "maps/cut.bsp: the file ends"),
        ("load absent", "absent.sav: not found"),
        ("load cut", "cut.sav: the saved game cannot be loaded"),
        ("playdemo text", "text.dem: "),
        ("record a absent", "maps/absent.bsp: not found"),
        ("save ../outside", "must stay inside"),
        ("game absent", "no such game folder"),
    ] {
        assert!(rig.run(command).contains(message), "{command}: {}", rig.console.log.text());
        assert!(rig.take_failure().is_err() && rig.ui.focus() == Focus::Console);
        assert_eq!((rig.map().as_str(), rig.client.status().stat(stat::SHELLS)), ("start", 24), "{command}");
    }
}

#[test]
fn a_fault_in_game_code_leaves_the_console_with_a_trace() {
    let game = TestGame::new();
    let spinner = "void() spin = { while (1) {} }; void() trap = { self.think = spin; self.nextthink = 2; };";
    game.add("progs.dat", compile_qc(&format!("{GAME_QC}{spinner}")));
    game.add("maps/trap.bsp", TestGame::end_map().entity(Entity::new("trap")).build().bsp);
    let mut rig = Rig::new(game.base(), "+map trap");
    rig.play_until(2.0, |rig| rig.server().is_none());
    assert!(rig.take_failure().unwrap_err().to_string().contains("spin"));
    assert!(rig.run("map start").contains("entered start"));
}

#[test]
fn one_maps_look_does_not_leak_into_the_next() {
    let game = TestGame::new();
    let moody = "void() mood = { cvar_set(\"r_skyfog\", \"0.9\"); cvar_set(\"r_skyalpha\", \"0\"); cvar_set(\"saved1\", \"7\"); };";
    game.add("progs.dat", compile_qc(&format!("{GAME_QC}{moody}")));
    game.add(
        "maps/moody.bsp",
        TestGame::end_map().world_key("fog", "0.2").entity(Entity::new("mood")).build().bsp,
    );
    let look = |rig: &mut Rig| (rig.frame().scene.fog, rig.frame().settings);
    let cold = look(&mut Rig::new(game.base(), "+map start"));
    let mut rig = Rig::new(game.base(), "+map moody");
    assert_eq!((look(&mut rig).0.sky, look(&mut rig).1.sky_alpha), (0.9, 0.0));
    rig.run("changelevel start");
    assert_eq!(look(&mut rig), cold);
    rig.relaunch("");
    assert_eq!(rig.number("saved1"), 7.0);
}

#[test]
fn a_recompiled_map_is_read_again() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map end");
    game.add("maps/end.bsp", TestGame::end_map().world_key("message", "Second draft").build().bsp);
    assert!(rig.run("restart").contains("Second draft"));
}

#[test]
fn the_menu_stops_the_game_and_losing_focus_lets_go_of_keys() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map end");
    rig.key(Key::from_char('a').unwrap(), true);
    rig.play(10.0 * TICK);
    rig.focus_lost();
    rig.play(1.0);
    let place = rig.place();
    rig.play(0.5);
    assert!(place.y > 10.0 && rig.place() == place);

    rig.tap(&[Key::ESCAPE]);
    let time = rig.server().unwrap().time();
    rig.play(1.0);
    assert!(rig.server().unwrap().time() == time && !rig.wants_mouse());
}

#[test]
fn quit_asks_first_from_a_key_but_not_from_the_console() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map end +bind F10 quit");
    rig.tap(&[Key::F10]);
    assert!(!rig.wants_to_quit() && rig.ui.focus() == Focus::Menu);
    rig.tap(&[Key::ENTER]);
    assert!(rig.wants_to_quit());

    rig.relaunch("+map end +toggleconsole");
    rig.run("quit");
    assert!(rig.wants_to_quit());
}

#[test]
fn only_the_shareware_episode_alone_is_unregistered() {
    let game = TestGame::new();
    game.add("maps/e1m1.bsp", "").add_to("mod", "quake.rc", "");
    let mut rig = Rig::new(game.base(), "");
    assert_eq!(rig.number("registered"), 0.0);
    rig.run("game mod");
    assert_eq!(rig.number("registered"), 1.0);
    game.add("maps/e2m1.bsp", "");
    rig.run("game id1");
    assert_eq!(rig.number("registered"), 1.0);
}
