//! What needs an X server, or the lack of one.

use std::time::{Duration, Instant};

use temblor_shell::canvas::Color;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::xvfb::{Desktop, Process};
use crate::{panel, program, reporter};

crate::tests![
    handlers_hear_real_input_and_a_window_outlives_its_device,
    the_first_window_follows_the_pointer,
    the_guides_game_follows_the_arrow_keys,
    egui_takes_its_own_input_and_leaves_the_rest,
    the_softbuffer_window_follows_the_pointer,
    with_no_display_a_program_says_so_or_runs_offscreen,
];

/// Waits until the screen has a colour that is `wanted` at a place.
#[track_caller]
fn await_pixel(desktop: &Desktop, [x, y]: [i16; 2], wanted: impl Fn(Color) -> bool) {
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let (root, start) = (server.setup().roots[screen].root, Instant::now());
    loop {
        let bgr =
            server.get_image(ImageFormat::Z_PIXMAP, root, x, y, 1, 1, !0).unwrap().reply().unwrap().data;
        let color = Color::rgb(bgr[2], bgr[1], bgr[0]);
        if wanted(color) {
            return;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "it is still {color:?} at {x}, {y}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn handlers_hear_real_input_and_a_window_outlives_its_device() {
    let desktop = Desktop::default();
    let mut child = desktop.start(&mut program("reporter"));
    await_pixel(&desktop, [199, 99], |color| color == reporter::COLORS[0]);
    desktop.xdotool("mousemove 30 40 click 3 click 4 key A");
    for line in ["cursor [30, 40]", "button Right true", "wheel 1", "key KeyA true", "text A", "KeyA false"] {
        child.expect(line);
    }
    desktop.xdotool("search --name ^reporter$ windowsize 300 200");
    child.expect("size [300, 200]");
    await_pixel(&desktop, [299, 199], |color| color == reporter::COLORS[0]);

    desktop.xdotool("key l");
    child.expect("lost: Destroyed");
    await_pixel(&desktop, [299, 199], |color| color == reporter::COLORS[1]);
    desktop.xdotool("key q");
    child.expect("restored 1, offscreen false");
    assert!(child.finish().success());
}

fn the_guides_game_follows_the_arrow_keys() {
    let guide = include_str!("../../../../docs/layer.md");
    assert!(guide.contains(include_str!("../../examples/catch.rs")), "docs/layer.md has another game");
    let (desktop, is_basket) = (Desktop::default(), |color| color == Color::hex(0xc06030));
    desktop.xdotool("mousemove 100 100");
    let child = desktop.start(&mut program("catch"));
    await_pixel(&desktop, [320, 432], is_basket);
    desktop.xdotool("keydown Left");
    await_pixel(&desktop, [40, 432], is_basket);
    desktop.xdotool("key Escape");
    assert!(child.finish().success());
}

fn the_first_window_follows_the_pointer() {
    let desktop = Desktop::default();
    desktop.xdotool("mousemove 100 100");
    let child = desktop.start(&mut program("first_window"));
    await_pixel(&desktop, [116, 120], |color| color == Color::rgb(255, 200, 0));
    desktop.xdotool("mousemove 300 200");
    await_pixel(&desktop, [316, 220], |color| color == Color::rgb(255, 200, 0));
    await_pixel(&desktop, [116, 120], |color| color == Color::BLACK);
    desktop.xdotool("key Escape");
    assert!(child.finish().success());
}

fn egui_takes_its_own_input_and_leaves_the_rest() {
    let desktop = Desktop::default();
    let mut child = desktop.start(&mut program("panel"));
    await_pixel(&desktop, [50, 110], |color| color == panel::SWATCH);
    await_pixel(&desktop, [150, 110], |color| color == Color::WHITE);
    desktop.xdotool("mousemove 50 30");
    child.expect("egui has the pointer");
    desktop.xdotool("click 1");
    child.expect("egui has the keys");
    desktop.xdotool("key h i");
    child.expect("the field holds hi");
    desktop.xdotool("mousemove 250 150");
    child.expect("the program has the pointer");
    desktop.xdotool("click 1");
    child.expect("the program has the keys");
    desktop.xdotool("key q");
    child.expect("the handlers heard [\"Left\", \"KeyQ\"]");
    assert!(child.finish().success());
}

fn the_softbuffer_window_follows_the_pointer() {
    const BACKGROUND: Color = Color::rgb(20, 24, 40);
    let desktop = Desktop::default();
    desktop.xdotool("mousemove 600 400");
    let child = desktop.start(&mut program("composite_window"));
    await_pixel(&desktop, [160, 160], |color| color == BACKGROUND);
    desktop.xdotool("mousemove 160 160");
    await_pixel(&desktop, [160, 160], |color| color == Color::rgb(235, 231, 215));
    desktop.xdotool("mousemove 400 400");
    await_pixel(&desktop, [160, 160], |color| color == BACKGROUND);
    desktop.xdotool("key Escape");
    assert!(child.finish().success());
}

fn with_no_display_a_program_says_so_or_runs_offscreen() {
    let refused = program("first_window").output().unwrap();
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("set DISPLAY"));
    Process::start(&mut program("reporter")).expect("restored 0, offscreen true");
}
