use temblor_testkit::TestGame;
use tempfile::tempdir;

use crate::rig::desktop::{Desktop, temblor};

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
    desktop.console("screenshot");
    program.expect("Wrote ");
    let picture = image::open(home.path().join("screenshots/end_0000.png")).unwrap().into_rgb8();
    assert!(picture.dimensions() == (640, 480) && picture.get_pixel(320, 300).0 != [0; 3]);

    program.terminate();
    assert!(program.finish().success());
    let stored = |name| std::fs::read_to_string(home.path().join(name)).unwrap();
    assert!(stored("temblor.cfg").contains("\"fov\" \"100\"") && stored("history.txt").contains("viewpos"));
}
