use std::process::{Command, Output};

use serde_json::Value;
use temblor_testkit::TestGame;
use tempfile::tempdir;

use crate::rig::Rig;
use crate::rig::desktop::temblor;

/// A game with `walk.dem`, of about a second.
fn game_with_a_demo() -> TestGame {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+record walk start ++forward");
    rig.play(1.0);
    rig.run("stop");
    game.add("walk.dem", std::fs::read(rig.game_folder().root().join("walk.dem")).unwrap());
    game
}

fn bench(command: &mut Command, words: &str) -> Output {
    command.args(["bench", "--size", "96x64"]).args(words.split(' ')).output().unwrap()
}

#[test]
fn the_figures_are_of_every_frame_and_each_pass() {
    let (game, home) = (game_with_a_demo(), tempdir().unwrap());
    let figures = |words: &str| -> Value {
        serde_json::from_slice(&bench(&mut temblor(game.base(), home.path()), words).stdout).unwrap()
    };
    let drawn = figures("walk --json");
    assert!((70..85).contains(&drawn["frames"].as_u64().unwrap()), "{drawn}");
    let time = |name: &str, figure: &str| drawn["milliseconds"][name][figure].as_f64().unwrap();
    assert!(["median", "p99", "worst"].map(|figure| time("frame", figure)).is_sorted());
    assert!(time("frame", "mean") > 0.0 && time("gpu_scene", "mean") > time("gpu_occluders", "mean"));
    assert!(drawn["per_frame"]["triangles"].as_u64().unwrap() > 0 && drawn["size"][0] == 96);

    let checked = figures(&format!("{} --json --no-gpu", game.base().join("id1/walk.dem").display()));
    assert_eq!(
        [&checked["frames"], &checked["per_frame"]["draws"]],
        [&drawn["frames"], &drawn["per_frame"]["draws"]]
    );
    assert!(checked["milliseconds"]["gpu_scene"].is_null());

    let parts = figures("walk --json --no-gpu --parts");
    let rows = parts.as_array().unwrap();
    let presets: Vec<_> = rows.iter().filter_map(|row| row["preset"].as_str()).collect();
    assert_eq!(presets, ["classic", "enhanced", "realtime"]);
    assert!(rows.iter().any(|row| row["command"] == "r_ssao 1" && row["milliseconds"].as_f64() > Some(0.0)));

    let failure = bench(&mut temblor(game.base(), home.path()), "absent");
    assert!(String::from_utf8(failure.stderr).unwrap().contains("absent.dem: not found"));
    assert_eq!(failure.status.code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn in_a_window_it_ends_by_itself() {
    let (game, home, desktop) =
        (game_with_a_demo(), tempdir().unwrap(), crate::rig::desktop::Desktop::default());
    let mut command = temblor(game.base(), home.path());
    let mut process = desktop.start(command.args(["bench", "walk", "--window", "--size", "320x200"]));
    process.expect("walk.dem at 320x200");
    process.expect("gpu scene");
    assert!(process.finish().success());
}
