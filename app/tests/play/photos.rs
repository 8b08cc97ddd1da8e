use image::RgbImage;
use temblor_assets::Thumbnail;
use temblor_gfx::wgpu::BufferUsages;
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_testkit::TestGame;

use crate::demos::recorded;
use crate::rig::{Rig, TICK};

/// A player whose frames are drawn.
struct Sitter {
    rig: Rig,
    gpu: RenderDevice,
    renderer: Renderer,
}

impl Sitter {
    fn new(game: &TestGame, words: &str) -> Self {
        let mut rig = Rig::new(game.base(), words);
        rig.size = [320, 200];
        let gpu = RenderDevice::open(&device_options()).unwrap();
        Self { rig, renderer: Renderer::offscreen(&gpu), gpu }
    }

    /// Gives what was on the screen in the first frame after `commands`, and how many photos went with all.
    fn run(&mut self, commands: &str, seconds: f64) -> (Vec<u8>, usize) {
        self.rig.console.queue(commands);
        let (mut screen, mut photos) = (None, 0);
        for _ in 0..=(seconds / TICK) as u32 {
            self.rig.advance(TICK);
            let mut frame = self.rig.frame();
            if screen.is_none() || !frame.photos.is_empty() {
                frame.wants_capture = true;
                self.renderer.draw(&mut frame).unwrap();
                screen = screen.or(frame.report.capture.take());
            }
            photos += frame.photos.len();
            self.rig.frame_drawn(&mut frame);
        }
        (screen.unwrap().rgba.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect(), photos)
    }
}

#[test]
fn a_screenshot_is_the_screen_in_any_format_and_size_and_replaces_no_file() {
    let game = TestGame::new();
    let mut sitter = Sitter::new(&game, "+map start +gamma 0.8 +con_notifytime 0 +r_automapshot 0");
    sitter.rig.user_folder().write("screenshots/start_0000.png", b"mine").unwrap();
    sitter.rig.play(0.5);
    let (screen, _) = sitter.run("screenshot; screenshot TGA; screenshot 100 jpg; screenshot jpeg 5", 0.1);
    sitter.run("screenshot 777x33; scr_screenshot_format tga; scr_screenshot_gamma 0.5; screenshot", 0.1);
    for slip in ["bmp", "101", "9000x10"] {
        assert!(sitter.rig.run(&format!("screenshot {slip}")).contains(&format!("not \"{slip}\"")));
    }
    sitter.rig.shut_down().unwrap();

    let folder = sitter.rig.home().join("screenshots");
    let open = |name: &str| -> RgbImage { image::open(folder.join(format!("start_{name}"))).unwrap().into() };
    let error = |name, wanted: &[u8]| {
        let differences =
            open(name).into_raw().into_iter().zip(wanted).map(|(got, &wanted)| got.abs_diff(wanted));
        differences.map(f32::from).sum::<f32>() / wanted.len() as f32
    };
    assert_eq!(std::fs::read(folder.join("start_0000.png")).unwrap(), b"mine");
    assert_eq!([error("0001.png", &screen), error("0000.tga", &screen)], [0.0; 2]);
    assert!(error("0000.jpg", &screen) < 1.0 && error("0001.jpg", &screen) > 2.0);
    assert_eq!(open("0002.png").dimensions(), (777, 33));
    let brighter: Vec<u8> =
        screen.iter().map(|&value| (f32::from(value) * 255.0).sqrt().round() as u8).collect();
    assert_eq!(error("0001.tga", &brighter), 0.0);
}

#[test]
fn photos_leave_the_screen_as_it_was_under_all_effects_and_one_that_fails_costs_only_itself() {
    let game = TestGame::new();
    let effects = "+r_preset realtime +vid_fsaa 4 +r_scale 0.5 +gamma 0.8";
    let mut sitter = Sitter::new(&game, &format!("+map start +viewsize 120 +con_notifytime 0 {effects}"));
    sitter.rig.size = [64, 48];
    sitter.rig.play(0.5);
    let (screen, _) = sitter.run("r_automapshot 0; host_timescale 0.00001", 0.0);
    for command in ["screenshot 99x20", "screenshot 20x99", "screenshot"] {
        assert!(sitter.run(command, 0.0) == (screen.clone(), 1), "{command}");
    }
    // The device reports this as it would a target that it has no memory for.
    sitter.gpu.empty_buffer("too large", 1 << 60, BufferUsages::COPY_DST);
    assert!(sitter.run("screenshot 55x44", 0.0) == (screen.clone(), 1));
    assert!(sitter.rig.console.log.text().contains("cannot draw 55x44"));
    sitter.rig.shut_down().unwrap();
    let last = image::open(sitter.rig.home().join("screenshots/start_0002.png")).unwrap();
    assert!(last.into_rgb8().into_raw() == screen);
}

#[test]
fn saves_and_first_visits_get_a_picture_of_the_scene_alone_and_demos_do_not() {
    let game = TestGame::new();
    game.add("end.dem", recorded(&game, "end"));
    game.add_to("mod", "maps/start.bsp", TestGame::end_map().build().bsp);
    let mut sitter = Sitter::new(&game, "");
    assert_eq!(sitter.run("playdemo end", 0.9).1, 0);
    assert_eq!(sitter.run("map start", 1.0).1, 1);
    assert_eq!(sitter.run("r_automapshot 0; map end", 1.0).1, 0);
    // The level is gone before a frame is drawn.
    assert_eq!(sitter.run("r_automapshot 1; bf; save one; map start; menu_main", 0.0).1, 1);
    sitter.rig.relaunch("");
    assert_eq!(sitter.run("map start", 1.0).1, 0);

    // Where the status bar would be, `start` has a green floor and `end` a magenta one.
    let floor = |rig: &Rig, of| {
        let picture = rig.assets().thumbnail(of)?;
        let [red, green, blue, _] = picture.pixel(320, 350);
        Some((picture.size(), [red, green, blue].map(|part| part > 40)))
    };
    assert_eq!(floor(&sitter.rig, Thumbnail::Map("start")), Some(([640, 360], [false, true, false])));
    assert_eq!(floor(&sitter.rig, Thumbnail::Save("one")), Some(([640, 360], [true, false, true])));
    assert_eq!(floor(&sitter.rig, Thumbnail::Map("end")), None);

    sitter.rig.relaunch("-game mod +map end");
    sitter.run("mapshot", 0.0);
    sitter.rig.shut_down().unwrap();
    let has = |rig: &Rig, map| rig.assets().has_thumbnail(Thumbnail::Map(map));
    assert!(has(&sitter.rig, "end") && !has(&sitter.rig, "start"), "the mod has a start of its own");
    sitter.rig.relaunch("");
    assert!(has(&sitter.rig, "end"));
}
