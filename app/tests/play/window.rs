use std::process::Command;

use temblor_testkit::TestGame;
use tempfile::tempdir;

use crate::rig::desktop::{Desktop, Process, temblor};

#[test]
fn real_keys_and_a_real_mouse_play_the_game() {
    let (game, home, desktop) = (TestGame::new(), tempdir().unwrap(), Desktop::default());
    let mut program = desktop.open(&mut temblor(game.base(), home.path()));
    desktop.xdotool("key Return key Return");
    program.expect("entered start with 25 shells");
    desktop.xdotool("click 1");
    program.expect("24 shells left");
    desktop.xdotool("key F6");
    program.expect("Saved quick");

    desktop.xdotool("mousemove_relative -- -100 0 mousemove_relative -- -100 0");
    desktop.console("viewpos; fov 100");
    // 200 counts at 0.066 degrees each.
    assert!(program.expect("Viewpos").ends_with(" 0 13 0"));

    desktop.xdotool("key F9 keydown w");
    program.expect("entered end with 34 shells");
    desktop.xdotool("keyup w");
    desktop.console("vid_losedevice 1");
    program.expect("the graphics device was lost");
    program.expect("Video: ");
    desktop.console("screenshot");
    program.expect("Wrote ");
    let picture = image::open(home.path().join("screenshots/end_0000.png")).unwrap().into_rgb8();
    assert!(picture.dimensions() == (640, 480) && picture.get_pixel(320, 300).0 != [0; 3]);

    program.terminate();
    assert!(program.finish().success());
    let stored = |name| std::fs::read_to_string(home.path().join(name)).unwrap();
    assert!(stored("temblor.cfg").contains("\"fov\" \"100\"") && stored("history.txt").contains("viewpos"));
}

#[test]
fn a_window_that_is_enlarged_past_the_memory_shrinks_and_the_game_goes_on() {
    const UNTIL_SMALL: &str =
        "until xdotool search --class ^temblor$ getwindowgeometry | grep -q 640x480; do sleep 0.1; done";
    let (game, home, desktop) = (TestGame::new(), tempdir().unwrap(), Desktop::default());
    let mut program = desktop.open(temblor(game.base(), home.path()).args(["+map", "start"]));
    desktop.console("screenshot");
    program.expect("Wrote ");
    // The driver draws in the program's own memory.
    let status = std::fs::read_to_string(format!("/proc/{}/status", program.id())).unwrap();
    let used: u64 =
        status.split("VmData:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
    let limit = format!("--data={}", (used << 10) + (200 << 20));
    desktop.run("prlimit", ["--pid", &program.id().to_string(), &limit]);
    desktop.xdotool("search --class ^temblor$ windowsize 12000 12000");
    program.expect("too large to draw in full");
    desktop.run("timeout", ["30", "sh", "-c", UNTIL_SMALL]);
    desktop.console("screenshot 64x48");
    program.expect("Wrote ");
    desktop.xdotool("click 1");
    program.expect("24 shells left");
}

#[test]
fn with_nothing_installed_landfall_is_drawn_served_and_played() {
    let (empty, home, system) = (tempdir().unwrap(), tempdir().unwrap(), tempdir().unwrap());
    // The system's games are hidden, but not its drivers.
    std::os::unix::fs::symlink("/usr/share/vulkan", system.path().join("vulkan")).unwrap();
    let bare = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_temblor"));
        command.current_dir(&empty).env("HOME", home.path()).env("XDG_RUNTIME_DIR", home.path());
        command.env("XDG_DATA_DIRS", system.path()).env("FLATPAK_SYSTEM_DIR", system.path());
        for name in ["XDG_DATA_HOME", "FLATPAK_USER_DIR", "DISPLAY", "WAYLAND_DISPLAY"] {
            command.env_remove(name);
        }
        command
    };
    let shot = bare().args("shot --size 64x48 -o a.png".split(' ')).output().unwrap();
    assert!(String::from_utf8(shot.stderr).unwrap().contains("Game: Landfall"));
    let picture = image::open(empty.path().join("a.png")).unwrap().into_rgb8();
    assert!(picture.pixels().collect::<std::collections::HashSet<_>>().len() > 100);

    let mut server = Process::start(bare().args(["-dedicated", "-nolan"]));
    server.type_line("status");
    server.expect("Game: Landfall");
    server.expect("start");

    let desktop = Desktop::default();
    let mut program = desktop.open(bare().args(["+cl_startdemos", "0", "+bind", "F1", "status"]));
    desktop.xdotool("search --class ^temblor$");
    desktop.xdotool("key Return key Return key F1");
    program.expect("start");
}
