//! Demos that other engines recorded, played on real maps and models.

use temblor_assets::{Assets, GameFolders, Model};
use temblor_client::{Client, Event, Pace};
use temblor_console::Console;
use temblor_scene::Scene;
use temblor_testkit::shared_data;

fn assets() -> Assets {
    let bases = ["librequake", "yardstick"].map(|base| shared_data().join(base)).into();
    Assets::open(&GameFolders { bases, user: None, games: vec!["id1".into(), "game".into()] }).unwrap()
}

/// Plays a demo to its end, and gives the number of frames.
fn play(name: &str, pace: Pace, mut look: impl FnMut(&Scene)) -> usize {
    let (assets, mut console, mut client) = (assets(), Console::default(), Client::default());
    client.play_demo(assets.read(name).unwrap(), pace).unwrap();
    let (mut scene, mut frames) = (Scene::default(), 0);
    loop {
        client.update(1.0 / 60.0, &mut console, &assets, &mut ()).unwrap();
        if client.next_event() == Some(Event::DemoEnded) {
            return frames;
        }
        client.draw([640, 480], &console.variables, &mut scene);
        check(&scene);
        look(&scene);
        frames += 1;
    }
}

/// What the renderer relies on.
fn check(scene: &Scene) {
    let (level, view) = (scene.level.as_ref().unwrap(), scene.view.unwrap());
    assert!(view.origin.is_finite() && view.angles.is_finite());
    for entity in scene.models.iter().chain(&scene.view_model) {
        let Some(Model::Alias(alias)) = level.model(entity.model) else { panic!("{entity:?} has no poses") };
        assert!(entity.poses.iter().all(|&pose| (pose as usize) < alias.body.pose_count()));
        assert!((entity.skin as usize) < alias.wardrobe.outfits.len() && (0.0..=1.0).contains(&entity.blend));
        assert!(entity.light.element_sum() <= 1.45 && entity.light.min_element() >= 0.0);
    }
}

#[test]
fn the_games_demos_play_to_their_end_with_time_going_forward() {
    for name in ["demo1.dem", "demo2.dem", "demo3.dem", "fight.dem"] {
        let mut time = 0.0;
        let frames = play(name, Pace::Recorded, |scene| {
            assert!(std::mem::replace(&mut time, scene.time) <= scene.time)
        });
        assert!(frames > 300, "{name}: {frames}");
    }
}

#[test]
fn timedemos_have_the_frames_and_the_load_that_the_yardstick_states() {
    type Measure = fn(&Scene) -> usize;
    let scenes: [(&str, usize, Measure, usize); 4] = [
        ("fight.dem", 400, |scene| scene.models.len(), 3),
        ("knights.dem", 150, |scene| scene.models.len(), 400),
        ("lights.dem", 300, |scene| scene.lights.len(), 32),
        ("particles.dem", 300, |scene| scene.particles.len(), 16000),
    ];
    for (name, wanted_frames, measure, least) in scenes {
        let mut most = 0;
        // Other engines start the clock, and the count, after two packets.
        let frames = play(name, Pace::EveryPacket, |scene| most = most.max(measure(scene))) - 2;
        assert!(
            frames.abs_diff(wanted_frames) <= 5 && most >= least,
            "{name}: {frames} frames, {most} at most"
        );
    }
}

#[test]
fn a_still_is_the_same_in_every_frame() {
    for name in ["still_models.dem", "still_styles.dem", "still_lq_e0m6.dem"] {
        let mut first = None;
        play(name, Pace::EveryPacket, |scene| {
            let now = (scene.view, scene.models.clone(), scene.light_styles, scene.time);
            assert_eq!(first.get_or_insert(now.clone()), &now, "{name}");
        });
    }
}
