//! Gamepads, played from lists of events such as a real one sends.

use glam::Vec3;
use temblor_client::stat;
use temblor_shell::{PadAxis, PadButton, PadEvent};
use temblor_testkit::TestGame;
use temblor_ui::Focus;

use crate::rig::Rig;

/// Plays events parted by commas. Each is the milliseconds since the one before, the pad, a control and its value.
fn replay(rig: &mut Rig, events: &str) {
    use {PadAxis::*, PadButton::*};
    for event in events.split(',') {
        let words: Vec<&str> = event.split_whitespace().collect();
        let [wait, pad, control, value] = words[..] else { panic!("{event}") };
        let value: f32 = value.parse().unwrap();
        let axes = [LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger];
        let buttons = [South, East, LeftShoulder, Up, Down, Start];
        let event = match control {
            "Plug" if value > 0.0 => Some(PadEvent::Connected(format!("Pad {pad}"))),
            "Plug" => Some(PadEvent::Disconnected),
            _ => axes
                .into_iter()
                .find(|own| format!("{own:?}") == control)
                .map(|axis| PadEvent::Axis(axis, value)),
        };
        let button = buttons.into_iter().find(|own| format!("{own:?}") == control);
        rig.play(wait.parse::<f64>().unwrap() / 1000.0);
        rig.frame();
        rig.pad(
            pad.parse().unwrap(),
            event.or(button.map(|button| PadEvent::Button(button, value > 0.0))).unwrap(),
        );
    }
    rig.play(0.05);
}

fn start(game: &TestGame, words: &str) -> Rig {
    let mut rig = Rig::new(game.base(), &format!("+map start {words}"));
    replay(&mut rig, "500 0 Plug 1");
    rig
}

/// Pitch and yaw, each from -180 to 180.
fn view(rig: &mut Rig) -> [f32; 2] {
    let angles = rig.frame().scene.view.unwrap().angles;
    [angles.x, angles.y].map(|angle| (angle + 180.0).rem_euclid(360.0) - 180.0)
}

fn velocity(rig: &Rig) -> Vec3 {
    rig.server().unwrap().vector(rig.player().unwrap(), "velocity").unwrap()
}

fn shells(rig: &Rig) -> i32 {
    rig.client.status().stat(stat::SHELLS)
}

#[test]
fn a_stick_at_rest_does_nothing_and_its_curve_keeps_the_direction() {
    let game = TestGame::new();
    let mut rig = start(&game, "+noclip");
    let (place, angles) = (rig.place(), view(&mut rig));
    replay(
        &mut rig,
        "0 0 LeftX 0.09, 8 0 LeftY -0.12, 8 0 RightX 0.11, 8 0 RightY 0.13, 900 0 RightTrigger 0.08",
    );
    assert!((rig.place(), view(&mut rig), shells(&rig)) == (place, angles, 25) && !rig.hardware.pad_in_use);

    // Half of the live travel is a quarter of the speed.
    replay(
        &mut rig,
        "0 0 RightX 0, 0 0 RightY 0, 0 0 LeftX 0, 8 0 LeftY 0.31, 8 0 LeftY 0.5775, 100 0 LeftX 0",
    );
    assert!(velocity(&rig).abs_diff_eq(Vec3::X * 80.0, 1.5), "{}", velocity(&rig));
    // The gate of a real stick reaches beyond the circle.
    replay(&mut rig, "8 0 LeftY 0.88, 0 0 LeftX 0.66, 100 0 LeftX 0.66");
    assert!(velocity(&rig).abs_diff_eq(Vec3::new(256.0, -192.0, 0.0), 2.0), "{}", velocity(&rig));
    replay(&mut rig, "8 0 LeftY 0.02, 0 0 LeftX -0.01, 100 0 LeftX 0");
    assert_eq!(velocity(&rig), Vec3::ZERO);
}

#[test]
fn the_view_turns_by_its_variables() {
    let game = TestGame::new();
    let mut rig = start(&game, "");
    for (settings, events, expected) in [
        ("", "0 0 RightX 1, 250 0 RightX 0", [0.0, -60.0]),
        ("", "0 0 RightY 1, 500 0 RightY 0", [-65.0, 0.0]),
        ("joy_invert 1; joy_sensitivity_pitch 40", "0 0 RightY 1, 500 0 RightY 0", [20.0, 0.0]),
        ("joy_exponent 1; joy_deadzone_look 0.48", "0 0 RightX -0.73, 500 0 RightX 0", [0.0, 60.0]),
        ("joy_swapmovelook 1", "0 0 LeftX -1, 250 0 LeftX 0", [0.0, 60.0]),
        ("joy_device -1", "0 0 LeftX -1, 250 0 LeftX 0", [0.0, 0.0]),
    ] {
        rig.run(settings);
        let before = view(&mut rig);
        replay(&mut rig, events);
        let after = view(&mut rig);
        assert!((0..2).all(|i| (after[i] - before[i] - expected[i]).abs() < 0.1), "{settings}: {after:?}");
    }
}

#[test]
fn a_trembling_trigger_is_one_press_and_buttons_have_second_bindings() {
    let game = TestGame::new();
    let mut rig = start(&game, "");
    rig.run("bind LTRIGGER \"echo pulled\"; bind LSHOULDER +altmodifier; bind ABUTTON_ALT \"echo second\"");
    let tremble = "8 0 LeftTrigger 0.21, 8 0 LeftTrigger 0.19, 8 0 LeftTrigger 0.22, 8 0 LeftTrigger 0.9";
    replay(&mut rig, &format!("{tremble}, 40 0 LeftTrigger 0.03"));
    replay(&mut rig, "0 0 LeftShoulder 1, 50 0 South 1, 50 0 LeftShoulder 0, 50 0 South 0");
    assert_eq!(rig.console.log.text(), "pulled\nsecond\n");
    replay(&mut rig, "0 0 RightTrigger 0.7, 60 0 RightTrigger 0");
    assert_eq!(shells(&rig), 24);
}

#[test]
fn unplugging_or_turning_away_leaves_nothing_held() {
    let game = TestGame::new();
    let mut rig = start(&game, "+noclip");
    let is_idle = |rig: &mut Rig| {
        rig.play(0.1);
        let before = (rig.place(), shells(rig));
        rig.play(2.0);
        before == (rig.place(), shells(rig))
    };
    replay(&mut rig, "0 0 RightTrigger 1, 0 0 LeftY -0.7");
    assert!(!is_idle(&mut rig));
    rig.focus_lost();
    replay(&mut rig, "0 0 LeftY 1, 0 0 RightTrigger 0, 0 0 RightTrigger 1");
    assert!(is_idle(&mut rig));
    rig.focus_gained();

    // The second takes over from the first, whose drift does not take it back.
    replay(&mut rig, "0 0 LeftY 0.7, 50 7 Plug 1, 50 7 East 1, 50 7 East 0, 50 0 LeftY 0.3");
    assert!(is_idle(&mut rig) && rig.hardware.pads == ["Pad 0", "Pad 7"]);
    replay(&mut rig, "0 7 RightTrigger 1, 0 7 LeftY -0.7, 100 7 Plug 0");
    assert!(rig.ui.focus() == Focus::Menu && rig.hardware.pads == ["Pad 0"]);
    rig.run("togglemenu");
    assert!(rig.ui.focus() == Focus::Game && is_idle(&mut rig));
}

#[test]
fn the_pad_in_hand_shakes_with_the_weapon() {
    let game = TestGame::new();
    let mut rig = start(&game, "");
    let fire = "1000 3 RightTrigger 1, 60 3 RightTrigger 0";
    replay(&mut rig, &format!("0 3 Plug 1, {fire}"));
    let (pad, rumble) = rig.take_rumble().unwrap();
    assert!(pad == 3 && (0.1..=0.3).contains(&rumble.strength[1]) && rig.take_rumble().is_none());
    rig.run("joy_rumble 0");
    replay(&mut rig, fire);
    assert!(shells(&rig) == 23 && rig.take_rumble().is_none());
    rig.run("joy_rumble 1");
    rig.play(1.0);
    rig.tap(&[temblor_console::Key::MOUSE1]);
    rig.play(0.1);
    assert!(shells(&rig) == 22 && rig.take_rumble().is_none());
}

#[test]
fn a_pad_alone_starts_a_game_and_works_the_menus() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+cl_startdemos 0");
    // Down by the stick, which bounces as it springs back, and up by the cross: Single player again.
    let flick =
        "8 0 LeftY -0.45, 8 0 LeftY -0.97, 8 0 LeftY -0.55, 8 0 LeftY -0.66, 8 0 LeftY 0.28, 8 0 LeftY 0.02";
    let choose = "90 0 South 1, 60 0 South 0";
    replay(&mut rig, &format!("0 0 Plug 1, {flick}, 90 0 Up 1, 60 0 Up 0, {choose}, {choose}"));
    rig.play_until(1.0, |rig| rig.map() == "start");

    // A stick that was walking when the menu opened does not move through it.
    replay(&mut rig, "0 0 LeftY -1, 100 0 Start 1, 60 0 Start 0, 20 0 LeftY -0.9, 900 0 LeftY 0");
    assert_eq!(rig.ui.focus(), Focus::Menu);
    replay(&mut rig, &format!("{choose}, {flick}, {flick}, {choose}, {choose}"));
    assert_eq!(rig.ui.focus(), Focus::Game);
    rig.relaunch("+load s0");
    rig.play_until(1.0, |rig| rig.map() == "start");
}
