//! `temblor fx`, as an artist runs it.

use std::fs;

use tempfile::tempdir;

use crate::rig::desktop::temblor;

#[test]
fn a_sheet_shows_an_effect_over_time_and_a_mistake_is_named() {
    let folder = tempdir().unwrap();
    let fx = |text: &str, output: &str| {
        fs::write(folder.path().join("ball.toml"), format!("version = 1\n[[emitter]]\n{text}")).unwrap();
        let mut command = temblor(folder.path(), folder.path());
        let ran = command.current_dir(&folder).args(["fx", "ball.toml", "-o", output]).output().unwrap();
        (ran.status.success(), String::from_utf8(ran.stderr).unwrap())
    };
    assert!(fx("count = 1\nsprite = 'disc'\ncolor = ['#f00', '#00f']", "sheet.png").0);
    let sheet = image::open(folder.path().join("sheet.png")).unwrap().into_rgb8();
    let [first, last] = [(160, 120), (1120, 600)].map(|(x, y)| sheet.get_pixel(x, y).0);
    assert!(first[0] > 200 && first[2] < 50 && last[0] < 50 && last[2] > 200, "{first:?} {last:?}");

    for (output, cause) in [("bad.png", "ball.toml:3: [[emitter]] has no key `cuont`"), ("ball.toml", ".png")]
    {
        let (is_done, said) = fx("cuont = 1", output);
        assert!(!is_done && said.contains(cause), "{said}");
    }
}

#[test]
fn an_effect_is_copied_with_its_pictures() {
    let game = temblor_testkit::TestGame::new();
    let picture = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 10, 20, 30];
    game.add("effects/leaves/oak.tga", picture);
    game.add("effects/fall.toml", "version = 1\n[[emitter]]\nsprite = 'leaves/oak.tga'");
    let mut rig = crate::rig::Rig::new(game.base(), "");
    let said = rig.run("effectcopy fall");
    let file = std::path::Path::new(said.trim().strip_prefix("Wrote ").expect(&said));
    assert_eq!(fs::read(file.with_file_name("leaves/oak.tga")).unwrap(), picture);
}

/// Where a patch of the editor's blue begins, and its height there.
#[cfg(target_os = "linux")]
#[derive(Debug, Clone, Copy, PartialEq)]
struct Patch {
    left: usize,
    top: usize,
    height: usize,
}

/// Those in a picture of BGRA pixels that are 16 wide or more, from the top down.
#[cfg(target_os = "linux")]
fn lit_patches(pixels: &[[u8; 4]], width: usize) -> Vec<Patch> {
    let is_lit = |&[blue, _, red, _]: &[u8; 4]| blue > red.saturating_add(60);
    let mut patches: Vec<Patch> = Vec::new();
    for (top, row) in pixels.chunks(width).enumerate() {
        let left = row.windows(16).position(|run| run.iter().all(is_lit));
        let is_new = patches.last().is_none_or(|last| top > last.top + last.height);
        if let Some(left) = left.filter(|_| is_new) {
            let height =
                pixels[top * width + left + 1..].iter().step_by(width).take_while(|pixel| is_lit(pixel));
            patches.push(Patch { left, top, height: height.count() });
        }
    }
    patches
}

#[cfg(target_os = "linux")]
#[test]
fn a_real_mouse_changes_and_saves_and_the_running_game_follows() {
    use std::time::{Duration, Instant};

    use temblor_testkit::TestGame;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

    use crate::rig::Rig;
    use crate::rig::desktop::Desktop;

    const FLASH: &str = "# A flash.\nversion = 1\n\n[[light]]\nlife = 60\nradius = 100 # too small?\n";

    #[track_caller]
    fn until(mut attempt: impl FnMut() -> bool) {
        let start = Instant::now();
        while !attempt() {
            assert!(start.elapsed() < Duration::from_secs(30), "it did not happen");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    let (game, desktop) = (TestGame::new(), Desktop::default());
    game.add("effects/flash.toml", FLASH);
    let (path, mut rig) =
        (game.base().join("id1/effects/flash.toml"), Rig::new(game.base(), "+r_effects 1 +map start"));
    let mut flashes_with = |radius: f32| {
        rig.play(0.5);
        rig.run("effect flash");
        rig.frame().scene.lights.iter().any(|light| light.radius == radius)
    };
    until(|| flashes_with(100.0));

    let editor = desktop.start(temblor(game.base(), game.base()).arg("fx").arg(&path));
    desktop.run("timeout", "30 xdotool search --sync --name ^flash.toml windowsize 640 480".split(' '));
    let server = x11rb::connect(Some(&desktop.display)).unwrap().0;
    // What is chosen, the filled part of a slider, and the Save button while there is something to save.
    let look = || {
        let root = server.setup().roots[0].root;
        let screen =
            server.get_image(ImageFormat::Z_PIXMAP, root, 0, 0, 640, 480, !0).unwrap().reply().unwrap();
        lit_patches(screen.data.as_chunks().0, 640)
    };
    // A slider's bar is thinner than any word. That of `radius` is the first after that of `life`.
    let mut bars = Vec::new();
    until(|| {
        bars = look().into_iter().filter(|patch| patch.height < 6 && patch.left > 320).collect();
        bars.len() >= 2
    });
    let (tab, radius) = (look()[0], bars[1]);

    // Each step does no harm if it is repeated.
    desktop.xdotool(&format!("mousemove {} {} mousedown 1", radius.left + 8, radius.top + 1));
    let mut save = tab;
    until(|| {
        desktop.xdotool(&format!("mousemove 639 {}", radius.top));
        save = look()[0];
        save != tab
    });
    desktop.xdotool("mouseup 1");
    assert_eq!(fs::read_to_string(&path).unwrap(), FLASH);
    until(|| {
        desktop.xdotool(&format!("mousemove {} {} click 1", save.left + 8, save.top + 8));
        look()[0] == tab
    });
    assert_eq!(fs::read_to_string(&path).unwrap(), FLASH.replace("100", "800"));
    until(|| flashes_with(800.0));

    desktop.xdotool("key ctrl+q");
    assert!(editor.finish().success());
}
