//! LibreQuake, played with its own game code.

pub mod rig;

use glam::Vec3;
use rig::Rig;
use temblor_audio::Audio;
use temblor_client::{Intermission, stat};
use temblor_console::Key;
use temblor_testkit::{TestGame, game_code, shared_data};

const ROCKET_LAUNCHER: u32 = 32;

/// The game code, in a base folder of its own to lay over the shared one.
fn with_game_code() -> TestGame {
    let folder = TestGame::empty();
    folder.remove("gfx/palette.lmp").add("progs.dat", std::fs::read(game_code()).unwrap());
    folder
}

fn librequake(code: &TestGame, words: &str) -> Rig {
    Rig::new(&shared_data().join("librequake"), &format!("-basedir {} {words}", code.base().display()))
}

/// Puts the player in the exit that leads to `map`.
fn step_into_exit(rig: &mut Rig, map: &str) {
    let server = rig.server().unwrap();
    let exits = server.find("trigger_changelevel");
    let exit = exits.into_iter().find(|&exit| server.field(exit, "map").unwrap() == map).unwrap();
    let Vec3 { x, y, z } =
        server.vector(exit, "absmin").unwrap().midpoint(server.vector(exit, "absmax").unwrap());
    rig.run(&format!("setpos {x} {y} {z}"));
}

#[test]
fn episode_0_leads_from_its_first_map_to_its_finale_with_weapons_carried_over() {
    let code = with_game_code();
    let mut rig = librequake(&code, "+map start");
    step_into_exit(&mut rig, "lq_e0m1");
    rig.play_until(1.0, |rig| rig.map() == "lq_e0m1");
    rig.run("give 7; give r 17");
    // By way of the secret map.
    for next in ["lq_e0m2", "lq_e0m3", "lq_e0m4", "lq_e0m5", "lq_e0m8", "lq_e0m6", "lq_e0m7", "start"] {
        let status = rig.client.status();
        assert!(status.items & ROCKET_LAUNCHER != 0 && status.stat(stat::ROCKETS) >= 17, "{}", rig.map());
        step_into_exit(&mut rig, next);
        rig.play_until(2.0, |rig| rig.client.status().intermission == Some(Intermission::Tally));
        rig.play(6.0);
        rig.tap(&[Key::MOUSE1]);
        if next == "start" {
            assert_eq!(rig.client.status().intermission, Some(Intermission::Finale));
            assert!(rig.client.status().center_print.as_ref().unwrap().text.len() > 100);
            rig.play(2.0);
            rig.tap(&[Key::MOUSE1]);
        }
        rig.play_until(1.0, |rig| rig.map() == next);
        rig.take_failure().unwrap();
    }
}

#[test]
fn an_exit_to_a_map_that_is_not_there_says_so() {
    let code = with_game_code();
    let mut rig = librequake(&code, "+map start");
    step_into_exit(&mut rig, "lq_e2m1");
    rig.play_until(1.0, |rig| rig.has_failed());
    assert_eq!(rig.take_failure().unwrap_err().to_string(), "maps/lq_e2m1.bsp: not found");
    assert_eq!(rig.map(), "start");
}

#[test]
fn every_map_plays_for_a_minute_with_nothing_missing() {
    let code = with_game_code();
    let mut rig = librequake(&code, "");
    let mut maps = rig.assets().files.list("maps", "bsp");
    maps.retain(|map| !map.starts_with("b_"));
    assert_eq!(maps.len(), 15);
    for map in maps {
        rig.run(&format!("map {map}; god; +attack"));
        for _ in 0..60 {
            rig.play(1.0);
            assert!(rig.frame().scene.view.is_some(), "{map}");
        }
        rig.take_failure().unwrap();
        assert!(
            rig.server().unwrap().time() > 60.0 && !rig.console.log.text().contains("not found"),
            "{map}"
        );
    }
}

#[test]
fn a_torch_is_heard_on_its_side_louder_when_near_and_for_ever() {
    let code = with_game_code();
    let mut rig = librequake(&code, "+bgmvolume 0 +ambient_level 0 +volume 1");
    // One torch, far from all else that makes a sound.
    let entities = "{ classname worldspawn } { classname info_player_start origin \"-1152 -672 8\" } \
        { classname light_torch_small_walltorch origin \"-1152 -672 30\" }";
    code.add("maps/start.ent", entities);
    rig.audio = Audio::offline(rig.assets().clone(), 22050);
    rig.run("map start");
    let mut loudness = |y: i32| {
        rig.run(&format!("setpos -1152 {y} 8 0 0 0"));
        rig.audio.render(22050 * 20);
        let samples = rig.audio.render(22050 * 10);
        [0, 1].map(|side| samples.iter().map(|frame| f64::from(frame[side]).powi(2)).sum::<f64>().sqrt())
    };
    let [near_on_left, far_on_left, on_right] = [-722, -872, -622].map(&mut loudness);
    assert!(near_on_left[0] > 1000.0 && near_on_left[1] < near_on_left[0] / 50.0, "{near_on_left:?}");
    assert!(on_right[1] > 1000.0 && on_right[0] < on_right[1] / 50.0, "{on_right:?}");
    // A static sound fades to nothing over 333 units.
    let expected = (1.0 - 200.0 * 0.003) / (1.0 - 50.0 * 0.003);
    assert!((far_on_left[0] / near_on_left[0] - expected).abs() < 0.05, "{far_on_left:?} {near_on_left:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn real_keys_go_from_the_menu_through_a_fight_a_save_and_an_exit_to_the_next_map() {
    use rig::desktop::{Desktop, Process, temblor};

    let (code, home, desktop) = (with_game_code(), tempfile::tempdir().unwrap(), Desktop::default());
    let mut command = temblor(&shared_data().join("librequake"), home.path());
    let mut game = desktop.open(command.arg("-basedir").arg(code.base()).args(["+sv_seed", "1"]));
    let player_field = |game: &mut Process, field: &str| -> f32 {
        desktop.console("edict 1");
        game.expect(field).split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    let kills = || {
        let save = std::fs::read_to_string(home.path().join("librequake/s0.sav")).unwrap();
        save.lines().nth(1).unwrap().split_once("kills:").unwrap().1.replace('_', "")
    };
    // The long walks between these places are cut short with setpos.
    let go_to = |place: &str| desktop.console(&format!("setpos {place}; noclip 0"));

    desktop.xdotool("key Return key Return");
    game.expect("Episode Select");
    desktop.console("setpos 832 -860 0 0 270 0");
    desktop.xdotool("keydown w");
    game.expect("Baseless Base Banter");
    desktop.xdotool("keyup w");

    go_to("1260 1290 26 0 255 0");
    desktop.xdotool("mousedown 1 sleep 4 mouseup 1");
    let shells = player_field(&mut game, "ammo_shells");
    desktop.xdotool("key F2 key Return");
    game.expect("Saved s0");
    assert!(shells < 25.0 && !kills().starts_with("0/"), "{shells} shells, {} kills", kills());

    desktop.xdotool("mousedown 1 sleep 1 mouseup 1");
    assert!(player_field(&mut game, "ammo_shells") < shells);
    desktop.xdotool("key F3 key Return");
    assert_eq!(player_field(&mut game, "ammo_shells"), shells);

    desktop.console("god");
    go_to("-780 704 230 0 180 0");
    desktop.xdotool("keydown w sleep 1.5 keyup w");
    desktop.console("save over");
    game.expect("the level is over");
    desktop.xdotool("sleep 6 mousedown 1 sleep 0.3 mouseup 1 sleep 1");
    desktop.console("status");
    game.expect("lq_e0m2");
}
