use std::sync::Arc;

use temblor_client::Timeline;
use temblor_console::Key;
use temblor_ui::Focus;

use crate::rig::Rig;

fn watching(free_camera: bool) -> Rig {
    let mut rig = Rig::playing();
    rig.run("viewsize 120");
    let timeline = Timeline {
        position: 65.0,
        length: 200.0,
        speed: 0.25,
        paused: false,
        free_camera,
        levels: Arc::new([]),
    };
    (rig.status.demo, rig.status.timeline) = (true, Some(timeline));
    rig
}

#[test]
fn keys_and_buttons_steer_a_demo_and_bring_up_the_bar_for_a_while() {
    let mut rig = watching(false);
    assert!(rig.draw().is_empty());
    rig.press(&[Key::SPACE, Key::LEFTARROW, Key::DPAD_UP, Key::YBUTTON]);
    assert_eq!(rig.commands(), ["demo_pause", "demo_seek -5", "demo_speed up", "demo_camera"]);
    assert!(rig.shows("1:05 / 3:20") && rig.shows("1/4x"));
    assert!(rig.draw_after(5.0).is_empty());
    rig.press(&[Key::ENTER]);
    assert_eq!(rig.ui.focus(), Focus::Menu);
}

#[test]
fn keys_open_the_menu_over_the_demo_loop_until_the_bar_is_up() {
    let looping = || {
        let mut rig = watching(false);
        rig.in_demo_loop = true;
        rig
    };
    for key in [Key::SPACE, Key::ABUTTON, crate::rig::letter('f')] {
        let mut rig = looping();
        rig.press(&[key]);
        assert_eq!((rig.ui.focus(), rig.commands().len()), (Focus::Menu, 0));
    }
    let mut rig = looping();
    rig.point_at([10.0, 10.0]);
    rig.press(&[Key::SPACE]);
    assert_eq!(rig.commands(), ["demo_pause"]);
}

#[test]
fn the_mouse_drags_along_the_bar_and_presses_its_buttons() {
    let mut rig = watching(false);
    rig.point_at([10.0, 10.0]);
    let y = rig.find("1:05 / 3:20") + 15.0;
    rig.point_at([320.0, y]);
    rig.key(Key::MOUSE1, true);
    rig.call(|ui, host| ui.cursor([900.0, 0.0], host));
    rig.key(Key::MOUSE1, false);
    rig.point_at([10.0, 10.0]);
    rig.click_on("Slower");
    assert_eq!(rig.commands(), ["demo_seek 100.00", "demo_seek 200.00", "demo_speed down"]);
    rig.point_at([10.0, 10.0]);
    rig.press(&[Key::MOUSE1]);
    assert_eq!(rig.ui.focus(), Focus::Menu);
}

#[test]
fn a_free_camera_has_the_mouse_and_the_keys_that_fly_it() {
    let mut rig = watching(true);
    rig.type_in("wp");
    assert_eq!(rig.commands(), ["+forward 119", "-forward 119", "demo_pause"]);
    assert!(rig.ui.game_has_mouse(&rig.status));
}
