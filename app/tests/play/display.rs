//! The real program under a window manager, judged by what is on the screen.

use std::fmt::Debug;
use std::process::Command;
use std::time::{Duration, Instant};

use image::imageops::{FilterType, overlay, resize};
use image::{Rgb, RgbImage};
use temblor_testkit::TestGame;
use tempfile::{TempDir, tempdir};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt, GrabMode, GrabStatus, ImageFormat, MapState, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::rig::desktop::{Desktop, Process, temblor};

const MODES: [[u32; 3]; 4] = [[320, 240, 120], [320, 240, 60], [400, 300, 75], [320, 200, 70]];
/// A picture that stands still, with text on it.
const FROZEN: &str = "-nosound -width 320 -height 240 +map start +con_notifytime 0 +host_maxfps 20";

struct Sitting {
    program: Process,
    server: RustConnection,
    window: u32,
    desktop: Desktop,
    game: TestGame,
    home: TempDir,
}

impl Sitting {
    /// F1 runs whatever `run` has put in a config, as the console would cover the picture.
    fn start(prepare: impl FnOnce(&mut Command, &TempDir)) -> Self {
        let (game, home, desktop) = (TestGame::new(), tempdir().unwrap(), Desktop::managed(&MODES));
        let server = x11rb::connect(Some(&desktop.display)).unwrap().0;
        set_dpi(&server, 96);
        game.add("next.cfg", "");
        let mut command = temblor(game.base(), home.path());
        prepare(command.args(FROZEN.split(' ')).args(["+bind", "F1", "exec next"]), &home);
        let mut program = desktop.start(&mut command);
        program.expect("entered start");
        let window = desktop.run("xdotool", "search --sync --onlyvisible --class ^temblor$".split(' '));
        let sitting = Self { program, server, window: window.trim().parse().unwrap(), desktop, game, home };
        sitting.act("windowactivate --sync");
        sitting
    }

    fn act(&self, action: &str) {
        self.desktop.xdotool(&format!("{action} {}", self.window));
    }

    fn send(&self, commands: &str) {
        self.game.add("next.cfg", commands);
        self.desktop.xdotool("key F1");
    }

    #[track_caller]
    fn run(&mut self, commands: &str) {
        self.send(&format!("{commands}; wait; echo finished"));
        self.program.expect("finished");
    }

    /// The picture that the game draws offscreen, at its present size.
    fn screenshot(&mut self) -> RgbImage {
        self.send("screenshot");
        image::open(self.program.expect("Wrote ").split_once("Wrote ").unwrap().1).unwrap().into_rgb8()
    }

    fn seen(&self) -> Option<RgbImage> {
        let size = self.server.get_geometry(self.window).ok()?.reply().ok()?;
        let image =
            self.server.get_image(ImageFormat::Z_PIXMAP, self.window, 0, 0, size.width, size.height, !0);
        let rgb = image.ok()?.reply().ok()?.data.chunks(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect();
        RgbImage::from_raw(size.width.into(), size.height.into(), rgb)
    }

    #[track_caller]
    fn await_picture(&self, expected: &RgbImage) {
        let differing = |seen: RgbImage| {
            (seen.dimensions(), seen.pixels().zip(expected.pixels()).filter(|(a, b)| a != b).count())
        };
        eventually(Some((expected.dimensions(), 0)), || self.seen().map(differing));
    }

    /// Waits for the window to have this size and to show, pixel for pixel, what is drawn for that size.
    #[track_caller]
    fn await_sharp(&mut self, size: (u32, u32)) -> RgbImage {
        eventually(Some(size), || self.seen().map(|seen| seen.dimensions()));
        // What moved a moment ago may still be coming to rest.
        let mut picture = self.screenshot();
        eventually((size, true), || {
            let before = std::mem::replace(&mut picture, self.screenshot());
            (picture.dimensions(), picture == before)
        });
        self.await_picture(&picture);
        assert!(picture.pixels().any(|&pixel| pixel != Rgb([0; 3])));
        picture
    }

    fn freeze(&mut self) -> RgbImage {
        self.run("wait; wait; wait; wait; pause");
        self.await_sharp((320, 240))
    }

    fn mode(&self) -> String {
        let modes = self.desktop.run("xrandr", []);
        modes.lines().find(|line| line.contains('*')).unwrap().split_whitespace().next().unwrap().into()
    }

    fn is_minimised(&self) -> bool {
        self.server.get_window_attributes(self.window).unwrap().reply().unwrap().map_state
            != MapState::VIEWABLE
    }

    fn mouse_is_free(&self) -> bool {
        let (root, mode, none) = (self.server.setup().roots[0].root, GrabMode::ASYNC, x11rb::NONE);
        let grab =
            self.server.grab_pointer(false, root, 0u32.into(), mode, mode, none, none, x11rb::CURRENT_TIME);
        let is_free = grab.unwrap().reply().unwrap().status == GrabStatus::SUCCESS;
        self.server.ungrab_pointer(x11rb::CURRENT_TIME).unwrap().check().unwrap();
        is_free
    }

    /// As another program would. It gets the focus.
    fn open_another_window(&self) -> u32 {
        let (window, root) = (self.server.generate_id().unwrap(), self.server.setup().roots[0].root);
        let (class, looks) = (WindowClass::INPUT_OUTPUT, Default::default());
        self.server.create_window(0, window, root, 0, 0, 50, 50, 0, class, 0, &looks).unwrap();
        self.server.map_window(window).unwrap().check().unwrap();
        self.desktop.xdotool(&format!("windowmap --sync {window} windowactivate --sync {window}"));
        window
    }

    /// Its threads, its open files, and its memory in megabytes.
    fn holdings(&self) -> [usize; 3] {
        let path = |name| format!("/proc/{}/{name}", self.program.id());
        let count = |name| std::fs::read_dir(path(name)).unwrap().count();
        let status = std::fs::read_to_string(path("status")).unwrap();
        let memory = status.split_whitespace().skip_while(|&word| word != "RssAnon:").nth(1).unwrap();
        [count("task"), count("fd"), memory.parse::<usize>().unwrap() / 1024]
    }
}

#[track_caller]
fn eventually<T: PartialEq + Debug>(expected: T, mut look: impl FnMut() -> T) {
    let start = Instant::now();
    while look() != expected {
        assert!(start.elapsed() < Duration::from_secs(60), "{:?} is not {expected:?}", look());
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// As a desktop's settings service does, by the XSETTINGS protocol.
fn set_dpi(server: &RustConnection, dpi: u32) {
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (root, settings) = (server.setup().roots[0].root, atom("_XSETTINGS_SETTINGS"));
    let (header, name) = (b"\0\0\0\0\0\0\0\0\x01\0\0\0", b"\0\0\x07\0Xft/DPI\0\0\0\0\0");
    let bytes = [&header[..], name, &(dpi * 1024).to_le_bytes()].concat();
    server.change_property8(PropMode::REPLACE, root, settings, settings, &bytes).unwrap();
    server.set_selection_owner(root, atom("_XSETTINGS_S0"), x11rb::CURRENT_TIME).unwrap().check().unwrap();
}

fn on_black(picture: &RgbImage) -> RgbImage {
    let mut screen = RgbImage::new(640, 480);
    overlay(
        &mut screen,
        picture,
        (640 - i64::from(picture.width())) / 2,
        (480 - i64::from(picture.height())) / 2,
    );
    screen
}

#[test]
fn the_picture_survives_a_new_dpi_resizing_minimising_and_fullscreen() {
    let mut sitting = Sitting::start(|_, _| {});
    let first = sitting.freeze();
    set_dpi(&sitting.server, 120);
    sitting.await_sharp((400, 300));
    sitting.desktop.xdotool(&format!("windowsize {} 401 263", sitting.window));
    let dragged = sitting.await_sharp((401, 263));
    sitting.act("windowminimize --sync");
    eventually(true, || sitting.is_minimised() && sitting.mouse_is_free());
    sitting.act("windowactivate --sync");
    sitting.await_picture(&dragged);
    eventually(false, || sitting.mouse_is_free());

    sitting.desktop.xdotool("key alt+Return");
    sitting.await_sharp((640, 480));
    sitting.run("vid_fullmode 320x240; vid_stretch 0");
    sitting.await_picture(&on_black(&first));
    sitting.run("vid_stretch 2");
    sitting.await_picture(&resize(&first, 640, 480, FilterType::Nearest));
    assert_eq!(sitting.mode(), "640x480");
    sitting.desktop.xdotool("key alt+Return");
    sitting.await_picture(&dragged);
}

#[test]
fn an_exclusive_mode_is_given_back_on_turning_away_on_revert_and_on_exit() {
    let mut sitting = Sitting::start(|_, _| {});
    let first = sitting.freeze();
    sitting.run("vid_fullscreen 2; vid_fullmode 400x300; vid_confirm");
    let exclusive = sitting.await_sharp((400, 300));
    assert_eq!(sitting.mode(), "400x300@75");

    sitting.act("windowminimize --sync");
    eventually("640x480".into(), || sitting.mode());
    sitting.act("windowactivate --sync");
    eventually("400x300@75".into(), || sitting.mode());
    sitting.await_picture(&exclusive);

    let other = sitting.open_another_window();
    eventually(("640x480".into(), true), || (sitting.mode(), sitting.is_minimised()));
    assert!(sitting.mouse_is_free());
    sitting.desktop.xdotool("key alt+Tab");
    eventually("400x300@75".into(), || sitting.mode());
    sitting.await_picture(&exclusive);
    sitting.desktop.xdotool("key alt+Tab");
    eventually(("640x480".into(), true), || (sitting.mode(), sitting.is_minimised()));
    sitting.server.destroy_window(other).unwrap().check().unwrap();
    sitting.act("windowactivate --sync");
    sitting.await_picture(&exclusive);

    sitting.run("vid_fullmode 320x240@120");
    eventually("320x240@120".into(), || sitting.mode());
    // Whoever sees nothing may press anything, so the first answer is to go back.
    sitting.desktop.xdotool("key Return");
    eventually("400x300@75".into(), || sitting.mode());
    sitting.run("vid_fullscreen 0");
    eventually("640x480".into(), || sitting.mode());
    sitting.await_picture(&first);

    sitting.run("vid_fullscreen 2");
    eventually("400x300@75".into(), || sitting.mode());
    sitting.program.terminate();
    eventually("640x480".into(), || sitting.mode());
}

#[test]
fn a_mode_that_is_taken_away_in_mid_game_gives_a_small_window() {
    let mut sitting =
        Sitting::start(|command, _| _ = command.args(["-fullscreen", "+vid_fullmode", "400x300"]));
    sitting.program.expect("Video: ");
    sitting.run("");
    sitting.desktop.run("xrandr", "--delmode screen 400x300@75".split(' '));
    assert!(sitting.program.expect("small window").contains("no mode \"400x300\""));
}

#[test]
fn a_key_that_is_let_go_elsewhere_is_not_stuck() {
    let mut sitting = Sitting::start(|_, _| {});
    sitting.run("alias +hold echo pressed; alias -hold echo released; bind k +hold; bind MOUSE2 +hold");
    for (down, up) in [("keydown k", "keyup k"), ("mousedown 3", "mouseup 3")] {
        eventually(false, || sitting.mouse_is_free());
        sitting.desktop.xdotool(down);
        sitting.program.expect("pressed");
        sitting.act("windowminimize --sync");
        sitting.program.expect("released");
        sitting.desktop.xdotool(up);
        sitting.act("windowactivate --sync");
    }
}

#[test]
fn a_start_that_failed_is_followed_by_a_small_window_and_a_message() {
    let settings = "vid_fullscreen 2\nvid_fullmode 320x200\nvid_adapter (gl)\n";
    let mut sitting = Sitting::start(|_, home| {
        std::fs::write(home.path().join("temblor.cfg"), settings).unwrap();
        std::fs::write(home.path().join("starting.txt"), "").unwrap();
    });
    sitting.program.expect("never reached its first frame");
    assert!(sitting.program.expect("Video: ").contains("Vulkan"));
    eventually(false, || sitting.home.path().join("starting.txt").exists());
    let size = sitting.server.get_geometry(sitting.window).unwrap().reply().unwrap();
    assert_eq!((size.width, size.height, &*sitting.mode()), (640, 480, "640x480"));
    sitting.program.terminate();
    eventually(true, || sitting.server.get_geometry(sitting.window).unwrap().reply().is_err());

    let mut next = sitting.desktop.start(temblor(sitting.game.base(), sitting.home.path()).arg("-nosound"));
    assert!(next.expect("Video: ").contains("(Gl)"));
    eventually("320x200@70".into(), || sitting.mode());
}

#[test]
fn a_game_that_is_killed_after_its_first_frames_has_not_failed_to_start() {
    let (game, home, desktop) = (TestGame::new(), tempdir().unwrap(), Desktop::default());
    let script =
        "+host_framerate 0.01 +map start +wait +wait +wait +wait +wait +wait +wait +wait +echo shown";
    desktop.open(temblor(game.base(), home.path()).args(script.split(' '))).expect("shown");
    assert!(!home.path().join("starting.txt").exists());
}

#[test]
fn twenty_lost_devices_lose_nothing_and_leak_nothing() {
    // Or each new thread may get a heap of its own, where freed memory would look like a leak.
    let mut sitting = Sitting::start(|command, _| _ = command.env("MALLOC_ARENA_MAX", "1"));
    let first = sitting.freeze();
    let mut lose = |times: u32| {
        // The picture is asked of the very frame that loses the device.
        sitting.send(&format!("vid_losedevice {times}; screenshot"));
        sitting.program.expect("the graphics device was lost");
        let path = sitting.program.expect("Wrote ");
        assert!(image::open(path.split_once("Wrote ").unwrap().1).unwrap().into_rgb8() == first);
        eventually(true, || {
            sitting.send("vid_losedevice");
            sitting.program.expect("\"vid_losedevice\" is").contains("is \"0\"")
        });
        sitting.await_sharp((320, 240));
        sitting.await_picture(&first);
        sitting.holdings()
    };
    let (before, after) = (lose(4), lose(16));
    println!("threads, files, megabytes: {before:?}, then {after:?}");
    // The thread that wrote the last screenshot may not have ended yet.
    let most = [before[0], before[1], before[2] + 16];
    eventually([0; 3], || {
        let held = sitting.holdings();
        [0, 1, 2].map(|kind| held[kind].saturating_sub(most[kind]))
    });
}

#[test]
fn opengl_stands_in_for_vulkan_and_the_adapter_changes_in_mid_game() {
    let mut sitting = Sitting::start(|_, _| {});
    let vulkan = sitting.freeze();
    sitting.send("vid_adapter (gl); vid_confirm");
    assert!(sitting.program.expect("Video: ").contains("(Gl)"));
    let opengl = sitting.await_sharp((320, 240));
    let differing = opengl.iter().zip(vulkan.iter()).filter(|(a, b)| a.abs_diff(**b) > 8).count();
    assert!(differing < opengl.len() / 100, "{differing}");
    sitting.send("reset vid_adapter; vid_confirm");
    assert!(sitting.program.expect("Video: ").contains("(Vulkan)"));
    sitting.await_picture(&vulkan);
    drop(sitting);

    let mut sitting = Sitting::start(|command, _| _ = command.env("VK_ICD_FILENAMES", "none.json"));
    assert!(sitting.program.expect("Video: ").contains("(Gl)"));
    sitting.freeze();
}

#[test]
fn info_lists_the_machine_or_says_what_to_install() {
    let (game, home, desktop) = (TestGame::new(), tempdir().unwrap(), Desktop::managed(&MODES));
    let output =
        temblor(game.base(), home.path()).arg("info").env("DISPLAY", &desktop.display).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let modes = "400x300 @ 75\n    320x240 @ 120, 60\n";
    for part in
        ["(Vulkan)", "(Gl)", "the default", "Driver: ", modes, game.base().to_str().unwrap(), "Landfall"]
    {
        assert!(output.status.success() && text.contains(part), "{part}: {text}");
    }
    let output = temblor(game.base(), home.path()).arg("info").env("WGPU_BACKEND", "none").output().unwrap();
    assert!(!output.status.success() && String::from_utf8(output.stdout).unwrap().contains("Landfall"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("mesa-vulkan-drivers"));
}
