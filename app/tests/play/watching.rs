use glam::{Vec2, Vec3};
use temblor_assets::UserFolder;
use temblor_client::{Timeline, stat};
use temblor_scene::ModelEntity;
use temblor_testkit::TestGame;

use crate::rig::Rig;

fn timeline(rig: &Rig) -> Timeline {
    rig.client.status().timeline.clone().unwrap()
}

/// Watching a walk over the shells and through the exit, and three seconds in the next map.
fn watching_a_walk(game: &TestGame) -> Rig {
    let mut rig = Rig::new(game.base(), "+record walk start");
    rig.play(3.0);
    rig.run("+forward");
    rig.play_until(5.0, |rig| rig.map() == "end");
    rig.run("-forward");
    rig.play(3.0);
    rig.run("playdemo walk; wait; demo_pause");
    rig
}

#[test]
fn a_demo_is_paused_slowed_stepped_and_sought() {
    let game = TestGame::new();
    let mut rig = watching_a_walk(&game);
    let Timeline { length, levels, .. } = timeline(&rig);
    assert_eq!(levels.iter().map(|level| &level.map[..]).collect::<Vec<_>>(), ["start", "end"]);
    for (command, position, map, shells) in [
        ("demo_seek 1.5", 1.5, "start", 25),
        ("demo_seek 0:06", 6.0, "end", 35),
        ("demo_seek -5", 1.0, "start", 25),
        ("demo_seek 6; demo_seek 3; demo_seek -1; demo_seek -1", 1.0, "start", 25),
        ("demo_seek +3", 4.0, "start", 35),
        ("demo_step -72; demo_step -36", 2.5, "start", 25),
        ("demo_seek next", levels[1].start, "end", 35),
        ("demo_seek previous", 0.0, "start", 25),
        ("demo_seek 100%", length, "end", 35),
        ("demo_seek -9:59", 0.0, "start", 25),
        ("demo_speed 0.5; demo_speed down; pause", 1.0 / 72.0, "start", 25),
    ] {
        let printed = rig.run(command);
        assert!((timeline(&rig).position - position).abs() < 0.002, "{command}: {:?}", timeline(&rig));
        assert_eq!(
            (&*rig.map(), rig.client.status().stat(stat::SHELLS), &*printed),
            (map, shells, ""),
            "{command}"
        );
    }
    assert!(rig.run("demo_seek 6; echo after; demo_seek soon").starts_with("after\nUsage: demo_seek"));
    assert!(rig.run("demo_speed nan; demo_speed 0").matches("Usage").count() == 2);
    rig.run("demo_speed 1000");
    rig.play_until(0.5, |rig| !rig.client.status().demo);
    assert!(rig.run("demo_seek 1").contains("demo_seek needs a demo") && !rig.has_failed());
}

#[test]
fn the_free_camera_flies_while_the_demo_is_held_and_sees_the_player() {
    let game = TestGame::new();
    let mut rig = watching_a_walk(&game);
    let (eye, models) = (rig.client.camera().unwrap(), rig.frame().scene.models.len());
    rig.run("demo_camera");
    let start = rig.client.camera().unwrap();
    assert!(start.origin.x < eye.origin.x - 50.0 && rig.frame().scene.models.len() == models + 1);

    let variables = rig.console.variables.clone();
    rig.client.sample_input(Vec2::new(-90.0 / 0.066, 0.0), 0.0, &variables);
    rig.run("+forward");
    rig.play(0.25);
    rig.run("-forward");
    let flown = rig.client.camera().unwrap();
    assert!((flown.origin - start.origin).normalize().dot(Vec3::Y) > 0.99, "{flown:?}");
    rig.run("demo_seek 4; demo_seek 1");
    assert_eq!(rig.client.camera().unwrap(), flown);
    rig.run("demo_camera 0");
    assert!(rig.client.camera().unwrap().origin.distance(eye.origin) < 2.0);
}

#[test]
fn seeking_in_the_built_in_games_demo_gives_what_playing_gives() {
    let start = || {
        let words = ["-basegame", "landfall", "+playdemo", "demo1", "+wait", "+demo_pause"];
        Rig::on(Default::default(), &words.map(AsRef::as_ref))
    };
    let state = |rig: &mut Rig| {
        let scene = rig.frame().scene;
        let unlit = |&model| ModelEntity { light: Vec3::ZERO, ..model };
        let models: Vec<_> = scene.models.iter().map(unlit).collect();
        format!("{:?}", (models, scene.brushes, scene.light_styles, rig.client.status().stats))
    };
    let (mut player, mut seeker) = (start(), start());
    let mut play_to = |time: f64| {
        let temblor::Host { client, console, ui, .. } = &mut player.host;
        while client.play_toward(time, console, seeker.assets(), ui).unwrap() {}
        (time, state(&mut player))
    };
    let played = [3.3, 8.1, 12.7].map(&mut play_to);
    for (time, expected) in [2, 0, 1, 2].map(|place| &played[place]) {
        seeker.run(&format!("demo_seek {time}"));
        assert_eq!(&state(&mut seeker), expected, "{time}");
    }
}

#[test]
fn each_game_is_recorded_to_a_new_file_if_that_is_asked_for() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map start");
    let recorded = |rig: &Rig| UserFolder::new(rig.game_folder().root().join("autodemos")).names().join(" ");
    assert_eq!(recorded(&rig), "");
    for command in ["cl_autodemo 1", "changelevel end", "map start", "stop", "record mine end", "stop"] {
        rig.run(command);
        rig.play(0.2);
    }
    rig.run("playdemo autodemos/start_0000");
    assert_eq!((timeline(&rig).levels.len(), &*recorded(&rig)), (2, "start_0000.dem start_0001.dem"));
}
