//! The whole program, on LibreQuake's art and the yardstick's demos.

pub mod rig;

use rig::{Rig, TICK};
use temblor_client::Signon;
use temblor_testkit::shared_data;

/// LibreQuake with the yardstick's folder as a mod.
fn yardstick() -> Rig {
    let words = format!("-basedir {} -game game", shared_data().join("yardstick").display());
    let mut rig = Rig::new(&shared_data().join("librequake"), &words);
    rig.size = [320, 240];
    rig
}

#[test]
fn four_hundred_knights_take_at_most_ten_draws() {
    let frames = yardstick().time_demo("knights");
    let crowded: Vec<_> = frames.iter().filter(|(_, models)| *models >= 400).collect();
    assert!(crowded.len() > 140, "{} frames have the knights", crowded.len());
    for (report, _) in crowded {
        assert!((1..=10).contains(&report.model_draws), "{report:?}");
    }
}

#[test]
fn moving_lights_and_styles_upload_no_texture_after_load() {
    let mut rig = yardstick();
    rig.run("viewsize 120; con_notifytime 0");
    let uploads: Vec<u32> =
        rig.time_demo("lights").iter().map(|(report, _)| report.texture_uploads).collect();
    assert!(uploads.len() > 290 && uploads[0] > 0);
    assert_eq!(uploads[1..].iter().sum::<u32>(), 0);
}

#[test]
fn every_demo_plays_to_its_end() {
    let mut rig = yardstick();
    for (demo, least_seconds) in [("demo1", 30.0), ("demo2", 30.0), ("demo3", 10.0), ("fight", 5.0)] {
        rig.run(&format!("playdemo {demo}"));
        let mut seconds = 0.0;
        while rig.client.status().signon != Signon::Disconnected {
            assert!(rig.frame().scene.view.is_some() && seconds < 600.0);
            rig.advance(4.0 * TICK);
            seconds += 4.0 * TICK;
        }
        rig.take_failure().unwrap();
        assert!(seconds > least_seconds, "{demo} lasted {seconds} seconds");
    }
}

#[test]
fn librequake_starts_quietly_and_says_that_it_has_no_game_code() {
    let mut rig = Rig::new(&shared_data().join("librequake"), "");
    let log = rig.console.log.text();
    assert!(rig.client.status().demo && log.contains("LibreQuake") && !log.contains("Unknown"), "{log}");
    assert!(rig.run("map start").contains("progs.dat: not found"));
}
