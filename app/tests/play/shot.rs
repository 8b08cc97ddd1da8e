use image::RgbImage;
use temblor_testkit::{Brush, Entity, Image, TestGame, palette};
use tempfile::tempdir;

use crate::rig::Rig;
use crate::rig::desktop::temblor;

/// The PNG's bytes, or the message of a failure.
fn shot(game: &TestGame, words: &str) -> Result<Vec<u8>, String> {
    let home = tempdir().unwrap();
    let file = home.path().join("a b.png");
    let mut command = temblor(game.base(), home.path());
    let output = command
        .args(["shot", "--size", "96x64", "-o"])
        .arg(&file)
        .args(words.split_whitespace())
        .output()
        .unwrap();
    if output.status.code() == Some(1) && !file.exists() {
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    assert!(output.status.success(), "{output:?}");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("{}\n", file.display()));
    Ok(std::fs::read(file).unwrap())
}

/// Which of red, green and blue are bright in the middle of the picture.
fn middle(game: &TestGame, words: &str) -> [bool; 3] {
    let picture: RgbImage = image::load_from_memory(&shot(game, words).unwrap()).unwrap().into();
    assert_eq!(picture.dimensions(), (96, 64));
    picture.get_pixel(48, 32).0.map(|part| part > 200)
}

/// The player faces a green wall that the game code does not know, through a red trigger.
fn game_with_a_wall() -> TestGame {
    let map = TestGame::end_map()
        .texture("green", Image::flat(16, 16, palette::GREEN))
        .texture("red", Image::flat(16, 16, palette::RED))
        .brush_entity(Entity::new("func_novelty"), [Brush::new([100, -32, 0], [116, 32, 96], "green")])
        .brush_entity(Entity::new("trigger_novelty"), [Brush::new([60, -32, 0], [76, 32, 96], "red")]);
    let game = TestGame::new();
    game.add_to("mod", "maps/wall.bsp", map.build().bsp);
    game
}

#[test]
fn brush_models_are_drawn_whatever_the_game_code_knows() {
    let game = game_with_a_wall();
    assert_eq!(middle(&game, "-game mod"), [false, true, false]);
    assert_ne!(middle(&game, "-game mod --look 0 180"), [false, true, false]);
    game.remove("progs.dat");
    assert_eq!(middle(&game, "-game mod"), [false, true, false]);
    assert_eq!(middle(&game, "-game mod --map wall --at 160 0 40 --look 0 -180"), [false, true, false]);
    assert_eq!(middle(&game, "-game mod +fog 100 0 0 1"), [false, false, true]);
}

#[test]
fn a_mods_post_effect_is_drawn_or_its_fault_is_named() {
    let game = game_with_a_wall();
    game.add_to("mod", "postfx/turn.wgsl", "fn shade(in: Pixel) -> vec4f { return in.color.gbra; }");
    assert_eq!(middle(&game, "-game mod +r_postfx turn"), [true, false, false]);
    game.add_to("mod", "postfx/turn.wgsl", "\nfn shade(in: Pixel) -> vec4f { return colour; }");
    assert!(
        shot(&game, "-game mod +r_postfx turn").unwrap_err().contains("r_postfx: postfx/turn.wgsl:2:39: ")
    );
}

#[test]
fn a_game_chooses_its_preset_and_a_misspelt_one_is_named() {
    let game = game_with_a_wall();
    let classic = shot(&game, "-game mod").unwrap();
    game.add_to("mod", "default.cfg", "r_preset enhanced\n");
    assert!(shot(&game, "-game mod").unwrap() != classic);
    assert!(shot(&game, "-game mod +r_preset classic").unwrap() == classic);
    assert_eq!(middle(&game, "-game mod +r_showbuffer 2 +vid_fsaa 4 +r_scale 1.5"), [false, false, true]);
    assert!(shot(&game, "+r_preset enchanted").unwrap_err().contains("\"enchanted\" is none of classic"));
}

#[test]
fn a_path_is_drawn_as_it_would_be_played() {
    let game = game_with_a_wall();
    let path = game.base().join("mod/maps/wall.bsp");
    assert_eq!(shot(&game, path.to_str().unwrap()).unwrap(), shot(&game, "-game mod").unwrap());
    assert!(shot(&game, "absent.bsp").unwrap_err().contains("absent.bsp: "));
}

#[test]
fn the_same_command_gives_the_same_bytes() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+record walk start ++forward");
    rig.play(1.0);
    rig.run("stop");
    game.add("walk.dem", std::fs::read(rig.game_folder().root().join("walk.dem")).unwrap());
    let pictures = ["", "--demo walk --time 0.5", "--demo walk --time 0.9"].map(|words| {
        assert_eq!(shot(&game, words), shot(&game, words));
        shot(&game, words).unwrap()
    });
    assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2]);
    assert!(
        shot(&game, "--demo walk --time 9").unwrap_err().contains("walk.dem: it is shorter than 9 seconds")
    );
}

#[test]
fn a_failure_names_the_file_and_the_cause() {
    let game = TestGame::new();
    game.add("maps/other.bsp", b"IBSP....");
    assert!(shot(&game, "--map absent").unwrap_err().contains("maps/absent.bsp: not found"));
    assert!(shot(&game, "--map other").unwrap_err().contains("maps/other.bsp: expected a Quake map"));
    assert!(shot(&game, "--demo absent").unwrap_err().contains("absent.dem: not found"));
    game.add("progs.dat", "no game code");
    assert!(shot(&game, "").unwrap_err().contains("progs.dat: "));
}

#[cfg(target_os = "linux")]
#[test]
fn opengl_es_draws_the_built_in_game() {
    let home = tempdir().unwrap();
    let [usual, es] = ["vulkan", "gl"].map(|backend| {
        let file = home.path().join(format!("{backend}.png"));
        let mut command = temblor(home.path(), home.path());
        // With only an old desktop OpenGL on offer, wgpu takes ES.
        command.env("WGPU_BACKEND", backend).env("MESA_GL_VERSION_OVERRIDE", "2.1");
        let words =
            "-basegame landfall shot --demo demo1 --time 13 --size 160x120 +r_occlusion 2 -o".split(' ');
        let output = command.args(words).arg(&file).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        image::open(file).unwrap().into_rgb8().into_raw()
    });
    let differing = usual.iter().zip(&es).filter(|(usual, es)| usual.abs_diff(**es) > 16).count();
    assert!(differing < usual.len() / 50, "{differing}");
}

#[test]
fn the_files_name_chooses_its_kind() {
    let (game, home) = (TestGame::new(), tempdir().unwrap());
    let file = home.path().join("a.JPG");
    let mut command = temblor(game.base(), home.path());
    assert!(command.args(["shot", "--size", "16x16", "-o"]).arg(&file).output().unwrap().status.success());
    assert_eq!(image::guess_format(&std::fs::read(file).unwrap()).unwrap(), image::ImageFormat::Jpeg);
}
