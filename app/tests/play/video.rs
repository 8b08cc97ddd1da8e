//! Video settings, on made-up monitors.

use std::sync::LazyLock;

use temblor::{Cover, VideoPlan};
use temblor_canvas::Rect;
use temblor_console::{Key, Source};
use temblor_scene::{Monitor, VideoMode};
use temblor_testkit::TestGame;

use crate::rig::Rig;

fn mode(width: u32, height: u32, hertz: u32) -> VideoMode {
    VideoMode { size: [width, height], millihertz: hertz * 1000 }
}

fn monitors() -> Vec<Monitor> {
    let monitor = |name: &str, modes: &[VideoMode]| Monitor {
        name: name.into(),
        desktop: modes[0],
        modes: modes.into(),
    };
    vec![
        monitor(
            "DP-1",
            &[mode(3840, 2160, 60), mode(1920, 1080, 144), mode(1920, 1080, 60), mode(800, 600, 75)],
        ),
        monitor("HDMI-1", &[mode(1920, 1080, 60), mode(1280, 720, 50)]),
    ]
}

fn plug_in(rig: &mut Rig, monitors: Vec<Monitor>) {
    rig.hardware.adapters = LazyLock::new(|| vec!["Fast (Vulkan)".into(), "Slow (Gl)".into()]);
    rig.hardware.sample_counts = vec![1, 4];
    rig.offer_monitors(monitors, 0);
}

fn start(game: &TestGame) -> Rig {
    let mut rig = Rig::new(game.base(), "+cl_startdemos 0");
    plug_in(&mut rig, monitors());
    rig
}

fn plan(rig: &Rig) -> &VideoPlan {
    rig.video_plan().unwrap()
}

/// Lets time pass with frames being drawn.
fn watch(rig: &mut Rig, seconds: u32) {
    for _ in 0..seconds * 10 {
        rig.video_works();
        rig.advance(0.1);
    }
}

fn stored(rig: &Rig) -> String {
    std::fs::read_to_string(rig.home().join("temblor.cfg")).unwrap_or_default()
}

#[test]
fn only_what_is_on_offer_can_be_chosen() {
    let game = TestGame::new();
    let mut rig = start(&game);
    rig.run("vid_fullscreen 2; vid_fullmode 1920x1080@144; vid_confirm; vid_fsaa 4");
    let chosen = plan(&rig).clone();
    assert_eq!(chosen.cover, Cover::Exclusive(mode(1920, 1080, 144)));
    for (command, complaint) in [
        ("vid_fullmode 3840x2160@144", "DP-1 has no mode \"3840x2160@144\""),
        ("vid_fullscreen 0; vid_fullmode 1280x720", "DP-1 has no mode"),
        ("vid_monitor hdmi-1", "HDMI-1 has no mode \"1920x1080@144\""),
        ("vid_monitor 3", "no monitor \"3\""),
        ("vid_adapter metal", "no adapter \"metal\""),
        ("vid_fsaa 8", "cannot take 8 samples"),
    ] {
        assert!(rig.run(command).contains(complaint), "{command}");
        assert_eq!((plan(&rig), rig.number("vid_fullscreen"), rig.number("vid_fsaa")), (&chosen, 2.0, 4.0));
    }
    rig.run("vid_monitor 2; vid_fullmode 1280x720");
    assert_eq!(plan(&rig).cover, Cover::Exclusive(mode(1280, 720, 50)));
    assert!(rig.run("vid_describemodes").contains("1920x1080 @ 144, 60\n    800x600 @ 75"));
}

#[test]
fn a_risky_change_is_undone_after_ten_seconds_and_never_stored() {
    let game = TestGame::new();
    let mut rig = start(&game);
    let before = plan(&rig).clone();
    for change in ["vid_fullscreen 2; vid_fullmode 800x600", "vid_adapter slow"] {
        rig.run(change);
        // However long the first picture takes.
        rig.advance(30.0);
        watch(&mut rig, 9);
        assert!(*plan(&rig) != before && rig.hardware.seconds_to_confirm.is_some_and(|left| left < 2.0));
        assert!(!stored(&rig).contains("vid_"), "{change}");
        watch(&mut rig, 2);
        assert_eq!((plan(&rig), rig.hardware.seconds_to_confirm), (&before, None));
    }
    rig.run("vid_fullscreen 2; wait; vid_fullmode 800x600; wait; vid_revert");
    assert_eq!(*plan(&rig), before);
    rig.run("vid_monitor 2");
    assert_eq!(plan(&rig).monitor.as_deref(), Some("HDMI-1"));
    watch(&mut rig, 11);
    assert_eq!(plan(&rig).monitor.as_deref(), Some("DP-1"));
    rig.run("vid_fullscreen 2");
    rig.relaunch("");
    assert!(!stored(&rig).contains("vid_"));
}

#[test]
fn a_confirmed_mode_lasts_and_is_not_asked_about_again() {
    let game = TestGame::new();
    let mut rig = start(&game);
    rig.run("vid_fullscreen 2; vid_fullmode 800x600; wait; vid_confirm");
    watch(&mut rig, 11);
    rig.relaunch("");
    plug_in(&mut rig, monitors());
    for cover in [Cover::Exclusive(mode(800, 600, 75)), Cover::Window, Cover::Exclusive(mode(800, 600, 75))] {
        assert_eq!((plan(&rig).cover, rig.hardware.seconds_to_confirm), (cover, None));
        rig.key(Key::ALT, true);
        // The key repeats.
        rig.key(Key::ENTER, true);
        rig.tap(&[Key::ENTER]);
        rig.key(Key::ALT, false);
    }
}

#[test]
fn a_change_that_cannot_be_drawn_is_undone_at_once() {
    let game = TestGame::new();
    let mut rig = start(&game);
    rig.run("vid_width 8000; vid_fsaa 4");
    assert!(rig.hardware.seconds_to_confirm.is_none() && rig.video_failed("out of memory"));
    assert_eq!((plan(&rig).window, rig.number("vid_fsaa")), ([1280, 720], 0.0));
    assert!(rig.take_failure().unwrap_err().to_string().contains("out of memory"));
    rig.run("vid_width 800");
    watch(&mut rig, 1);
    assert!(!rig.video_failed("something else") && plan(&rig).window == [800, 720]);
}

#[test]
fn a_stored_mode_that_is_gone_gives_a_small_window_until_it_is_back() {
    let game = TestGame::new();
    let mut rig = start(&game);
    rig.run("vid_fullscreen 2; vid_fullmode 1920x1080@144; vid_confirm");
    let (chosen, lesser) = (plan(&rig).clone(), || monitors()[1..].to_vec());
    let is_small = |rig: &mut Rig| {
        let message = rig.take_failure().unwrap_err().to_string();
        assert!(
            message.contains("no mode \"1920x1080@144\"") && message.contains("small window"),
            "{message}"
        );
        (plan(rig).cover, plan(rig).window) == (Cover::Window, [640, 480])
    };
    rig.relaunch("");
    plug_in(&mut rig, lesser());
    assert!(is_small(&mut rig));
    rig.relaunch("");
    plug_in(&mut rig, monitors());
    assert_eq!(*plan(&rig), chosen);

    // Unplugged in mid-game. What the player then chooses replaces what is gone.
    plug_in(&mut rig, lesser());
    assert!(is_small(&mut rig));
    rig.run("vid_fullscreen 1");
    rig.relaunch("");
    plug_in(&mut rig, lesser());
    assert!(plan(&rig).cover == Cover::Borderless && !rig.has_failed());
}

#[test]
fn a_safe_start_keeps_the_video_that_is_accepted_and_not_its_preset() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "");
    rig.run("r_preset enhanced; vid_height 900");
    rig.start_safely();
    plug_in(&mut rig, monitors());
    rig.run("vid_width 800");
    let preset = |rig: &Rig| rig.console.variables.find_text("r_preset").unwrap().to_string();
    assert_eq!(preset(&rig), "classic");
    rig.relaunch("");
    assert_eq!(
        (preset(&rig).as_str(), rig.number("vid_width"), rig.number("vid_height")),
        ("enhanced", 800.0, 480.0)
    );
}

#[test]
fn game_code_and_demos_have_no_say() {
    let game = TestGame::new();
    let mut rig = start(&game);
    let before = plan(&rig).clone();
    rig.console.queue_from("vid_fullscreen 2; vid_width 320; vid_adapter slow", Source::Server);
    watch(&mut rig, 1);
    assert_eq!(*plan(&rig), before);
    rig.run("vid_adapter slow");
    rig.console.queue_from("vid_confirm", Source::Server);
    watch(&mut rig, 11);
    assert_eq!(*plan(&rig), before);
}

#[test]
fn a_smaller_picture_is_centred_enlarged_or_stretched() {
    let game = TestGame::new();
    let mut rig = start(&game);
    rig.run("vid_fullscreen 1");
    assert_eq!(plan(&rig).frame([3840, 2160]), ([3840, 2160], None));
    let areas = [0, 1, 2].map(|stretch| {
        rig.run(&format!("vid_fullmode 800x600; vid_stretch {stretch}"));
        let (size, framing) = plan(&rig).frame([3840, 2160]);
        assert_eq!((size, rig.hardware.seconds_to_confirm), ([800, 600], None));
        framing.unwrap().area
    });
    let expected = [[1520, 780, 800, 600], [480, 0, 2880, 2160], [0, 0, 3840, 2160]];
    assert_eq!(areas, expected.map(|[x, y, w, h]| Rect::new(x as f32, y as f32, w as f32, h as f32)));
}
