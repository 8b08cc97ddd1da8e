use temblor_console::{Key, Storage};
use temblor_scene::{Monitor, VideoMode};
use temblor_ui::Focus;

use crate::rig::{Rig, areas};

const ENTER: Key = Key::ENTER;
const DOWN: Key = Key::DOWNARROW;
const RIGHT: Key = Key::RIGHTARROW;

/// Opens the options, and looks for one.
fn search(rig: &mut Rig, words: &str) {
    rig.run("menu_options");
    rig.type_in(words);
}

/// With every variable that the options know, and a monitor whose rates differ by resolution.
fn equipped() -> Rig {
    let mut rig = Rig::idle();
    for name in temblor_ui::option_variables().chain(["vid_height"]) {
        let is_text = ["vid_fullmode", "vid_monitor", "vid_adapter"].contains(&name);
        rig.console.variables.create(name.as_bytes(), if is_text { b"" } else { b"0" }, Storage::Saved, "");
    }
    let modes =
        [([2560, 1440], 59_951), ([1920, 1080], 143_981), ([1920, 1080], 60_000), ([800, 600], 75_000)];
    let modes = Vec::from(modes.map(|(size, millihertz)| VideoMode { size, millihertz }));
    rig.hardware.monitors = vec![Monitor { name: "DP-1".into(), desktop: modes[0], modes }];
    rig.hardware.sample_counts = vec![1, 4];
    rig
}

#[test]
fn options_are_found_apply_at_once_are_stored_and_can_be_reset() {
    let mut rig = Rig::idle();
    let changes = [
        ("SENSIT", Key::LEFTARROW),
        ("invert mouse", ENTER),
        ("loudness", RIGHT),
        ("gamma", RIGHT),
        ("crisp", ENTER),
    ];
    for (words, key) in changes {
        search(&mut rig, words);
        rig.press(&[key]);
    }
    assert!(rig.shows("Textures Smooth") && rig.shows("Square texels") && rig.shows("Graphics"));
    let names = ["sensitivity", "m_pitch", "volume", "gamma", "gl_texturemode"];
    assert_eq!(
        names.map(|name| rig.value(name)),
        ["2.75", "-0.022", "0.75", "0.95", "GL_LINEAR_MIPMAP_LINEAR"]
    );
    rig.press(&[Key::DEL]);
    assert_eq!(rig.console.chosen_settings().len(), names.len() - 1);

    rig.type_in("zz");
    assert!(rig.shows("Nothing matches"));
    rig.press(&[ENTER, Key::DEL, DOWN, Key::ESCAPE, Key::END, ENTER, ENTER]);
    assert!(!rig.console.chosen_settings().is_empty(), "a second Enter must not reset");
    rig.type_in("\ny");
    assert!(rig.console.chosen_settings().is_empty());
}

#[test]
fn every_option_shows_its_whole_help_on_the_smallest_screen() {
    let mut rig = equipped();
    rig.size = [320, 200];
    for name in temblor_ui::option_variables() {
        search(&mut rig, name);
        let ends_help = |rig: &mut Rig| (rig.shows(&format!("({name})")), rig.press(&[DOWN])).0;
        assert!((0..8).any(|_| ends_help(&mut rig)), "{name}: {:?}", rig.rows());
    }
}

#[test]
fn a_part_follows_the_preset_until_it_is_chosen() {
    let mut rig = Rig::idle();
    rig.run("menu_graphics");
    assert!(rig.shows("Preset Classic") && rig.shows("Corner shade Auto (Off)"));
    rig.press(&[RIGHT]);
    assert!(rig.value("r_preset") == "enhanced" && rig.shows("Corner shade Auto (On)"));
    rig.press(&[DOWN, RIGHT]);
    assert!(rig.value("r_ssao") == "0" && rig.shows("Corner shade Off"));
    rig.type_in("all parts\n");
    assert_eq!(rig.value("r_ssao"), "auto");
    let offered: Vec<_> = temblor_ui::option_variables().collect();
    assert!(temblor_scene::look::PARTS.iter().all(|part| offered.contains(&part.variable.name)));
}

#[test]
fn a_return_to_the_games_own_preset_is_not_stored_for_other_games() {
    let mut rig = Rig::idle();
    rig.console.variables.set("r_preset", "enhanced", temblor_console::Source::Game);
    rig.run("menu_graphics");
    let before = rig.console.chosen_settings();
    rig.press(&[RIGHT]);
    assert!(rig.value("r_preset") == "realtime" && rig.console.chosen_settings() != before);
    rig.press(&[RIGHT, RIGHT]);
    assert!(rig.value("r_preset") == "enhanced" && rig.console.chosen_settings() == before);
}

#[test]
fn the_mouse_opens_pages_drags_sliders_and_the_scroll_bar_and_goes_back() {
    let mut rig = Rig::idle();
    rig.run("menu_options");
    rig.click_on("Sound...");
    rig.click_on("Soundvolume");
    assert_eq!(rig.value("volume"), "0.7");
    let y = rig.find("Sound volume") + 4.0;
    rig.point_at([424.0, y]);
    rig.key(Key::MOUSE1, true);
    assert_eq!(rig.value("volume"), "0.5");
    rig.point_at([0.0, y - 40.0]);
    rig.key(Key::MOUSE1, false);
    rig.point_at([500.0, y]);
    assert_eq!(rig.value("volume"), "0");
    rig.click_on("Default");
    assert_eq!(rig.value("volume"), "0.7");

    rig.click_on("Back");
    rig.click_on("Graphics...");
    let y = rig.find("Preset") + 4.0;
    rig.point_at([322.0, y]);
    rig.press(&[Key::MOUSE1]);
    assert_eq!(rig.value("r_preset"), "realtime");
    rig.point_at([632.0, y]);
    rig.key(Key::MOUSE1, true);
    rig.point_at([600.0, 480.0]);
    rig.key(Key::MOUSE1, false);
    assert!(rig.shows("Textures") && !rig.shows("Preset Realtime"));
    rig.press(&[Key::MWHEELUP; 9]);
    assert!(rig.shows("Preset Realtime"));
    rig.press(&[Key::MOUSE2; 2]);
    assert_eq!(rig.ui.focus(), Focus::Game);
}

#[test]
fn the_page_stands_aside_for_a_moment_after_a_change_to_the_picture() {
    let mut rig = Rig::playing();
    search(&mut rig, "hud opacity");
    rig.press(&[RIGHT]);
    let is_shaded =
        |rig: &mut Rig| areas(&rig.draw()).iter().any(|area| area.size() == [640.0, 480.0].into());
    assert_eq!([is_shaded(&mut rig), is_shaded(&mut rig)], [false, true]);
    rig.press(&[RIGHT]);
    let rows = rig.rows();
    assert!(rows[0].starts_with("HUD opacity") && rows[1..] == ["0 0 0 0"], "{rows:?}");
}

#[test]
fn only_the_modes_and_sample_counts_on_offer_can_be_chosen() {
    let mut rig = equipped();
    rig.run("menu_video");
    rig.type_in("resolution\n");
    assert!(rig.shows("640x480") && !rig.shows("3840"));
    rig.type_in("1280\n");
    assert_eq!(["vid_width", "vid_height", "vid_fullmode"].map(|name| rig.value(name)), ["1280", "720", ""]);

    rig.press(&[Key::ESCAPE, ENTER, Key::END, ENTER, DOWN, ENTER]);
    assert_eq!(rig.rows()[2..5], ["2560x1440", "1920x1080", "800x600"]);
    rig.press(&[DOWN, ENTER]);
    assert_eq!([rig.value("vid_fullscreen"), rig.value("vid_fullmode")], ["2", "1920x1080@60"]);
    rig.press(&[DOWN, ENTER]);
    assert!(rig.shows("143.98 Hz") && rig.shows("60 Hz") && !rig.shows("75 Hz"));
    rig.press(&[Key::HOME, ENTER]);
    assert_eq!(rig.value("vid_fullmode"), "1920x1080@143.981");

    search(&mut rig, "msaa");
    let counts = [0; 2].map(|_| (rig.press(&[RIGHT]), rig.value("vid_fsaa")).1);
    assert_eq!(counts, ["4", "0"]);
}

#[test]
fn the_question_about_video_is_over_everything_and_reverts_unless_told_to_keep() {
    let answers: [(&str, &[Key], &str); 5] = [
        ("", &[ENTER], "vid_revert"),
        ("toggleconsole", &[Key::ESCAPE], "vid_revert"),
        ("menu_video", &[Key::UPARROW, ENTER], "vid_confirm"),
        ("", &[Key::DPAD_UP, Key::ABUTTON], "vid_confirm"),
        ("menu_main", &[Key::START], "vid_revert"),
    ];
    for (command, keys, answer) in answers {
        let mut rig = Rig::playing();
        rig.run(command);
        let focus = rig.ui.focus();
        rig.hardware.seconds_to_confirm = Some(6.2);
        assert!(rig.shows("Reverting in 7") && rig.ui.pauses_game() && !rig.ui.game_has_mouse(&rig.status));
        rig.press(keys);
        rig.hardware.seconds_to_confirm = None;
        assert_eq!(
            (rig.commands(), rig.shows("Keep these"), rig.ui.focus()),
            (vec![answer.into()], false, focus)
        );
    }
}

#[test]
fn a_scale_from_the_games_scripts_is_shown_as_automatic_and_can_still_be_chosen() {
    let mut rig = Rig::idle();
    rig.size = [3840, 2160];
    rig.console.queue_from("scr_sbarscale 2", temblor_console::Source::Game);
    rig.run("menu_options");
    rig.type_in("scr_sbarscale");
    assert!(rig.shows("Auto"));
    rig.press(&[Key::RIGHTARROW, Key::RIGHTARROW]);
    assert!(rig.shows("2x"));
}
