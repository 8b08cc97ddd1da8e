//! Faults that players have met in other engines, and that only the whole program can show.

use std::ffi::OsStr;

use glam::Vec3;
use temblor_assets::discovery::Environment;
use temblor_audio::Audio;
use temblor_net::{DemoReader, DemoWriter};
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_testkit::{Entity, GAME_QC, TestGame, Wav, compile_qc};
use temblor_ui::Focus;

use crate::rig::Rig;

#[test]
fn a_mod_of_any_name_is_loaded_from_a_long_command_line() {
    let (game, long) = (TestGame::new(), "x".repeat(1000));
    let mut names = vec!["my mod", "a+b", "mod+ 2"];
    for name in ["elsewhere/real"].iter().chain(&names) {
        game.add_to(name, "maps/my-map.bsp", TestGame::end_map().world_key("message", name).build().bsp);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("elsewhere/real", game.base().join("real")).unwrap();
    names.extend(cfg!(unix).then_some("real"));
    for name in &names {
        let start = ["-basedir", game.base().to_str().unwrap(), "-game", name, "+echo", &long];
        let words = start.into_iter().chain("+map my-map +setpos 0 -64 0".split(' '));
        let mut rig = Rig::on(Environment::default(), &words.map(OsStr::new).collect::<Vec<_>>());
        assert!(
            rig.console.log.text().contains(&long)
                && rig.client.status().level_name.ends_with(name.as_bytes())
        );
        assert_eq!(rig.place(), Vec3::new(0.0, -64.0, 0.0));
        let listed = rig.run("games");
        assert!(names.iter().all(|name| listed.contains(name)), "{listed}");
        rig.run(&format!("game id1; game \"{name}\"; map my-map"));
        assert_eq!(rig.map(), "my-map");
    }
}

#[test]
fn a_player_who_looks_up_has_the_same_view_after_a_load() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map start");
    let angles = Vec3::new(-60.0, 33.3, 0.0);
    rig.client.set_view_angles(angles);
    rig.play(0.5);
    let saved = rig.frame().scene.view.unwrap();
    rig.run("save up");
    rig.relaunch("+load up");
    let loaded = rig.frame().scene.view.unwrap();
    assert!(saved.angles == angles && loaded.angles.abs_diff_eq(angles, 0.01), "{}", loaded.angles);
    assert_eq!(loaded.origin, saved.origin);
}

#[test]
fn a_demo_that_ends_at_an_exit_has_the_intermissions_angles_at_250_frames_a_second() {
    let exit = "void() leave = {
            self = nextent(world);
            self.view_ofs = '0 0 0'; self.movetype = MOVETYPE_NONE; self.solid = SOLID_NOT; self.modelindex = 0;
            self.angles = self.v_angle = '20 135 0'; self.fixangle = TRUE;
            setorigin(self, '150 0 150'); WriteByte(MSG_ALL, 30);
        };
        void() exit = { self.think = leave; self.nextthink = 1.6; };";
    let game = TestGame::new();
    game.add("progs.dat", compile_qc(&format!("{GAME_QC}{exit}")));
    game.add("maps/exit.bsp", TestGame::end_map().entity(Entity::new("exit")).build().bsp);
    let mut rig = Rig::new(game.base(), "+record last exit ++left");
    rig.play_until(1.0, |rig| rig.client.status().intermission.is_some());
    rig.play(0.1);
    rig.run("stop; -left; playdemo last");
    let mut views = Vec::new();
    while rig.client.status().demo {
        views.extend(rig.client.status().intermission.and(rig.frame().scene.view));
        rig.advance(1.0 / 250.0);
    }
    // The camera sways by a third of a degree.
    let is_right = |view: &temblor_scene::View| view.angles.abs_diff_eq(Vec3::new(20.0, 135.0, 0.0), 0.35);
    assert!(views.len() >= 24 && views.iter().all(is_right), "{views:?}");
}

#[test]
fn the_music_is_that_of_the_new_mod() {
    let game = TestGame::new();
    game.add("maps/end.bsp", TestGame::end_map().world_key("sounds", 2).build().bsp);
    let mut rig = Rig::new(game.base(), "");
    rig.audio = Audio::offline(rig.assets().clone(), 22050);
    for (name, hertz) in [("first", 441), ("second", 882)] {
        game.add_to(name, "music/track02.wav", Wav::tone(22050, hertz as _, 500).build());
        rig.run(&format!("game {name}; map end"));
        let second = &rig.audio.render(2 * 22050)[22050..];
        let cycles = second.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count();
        assert!(cycles.abs_diff(hertz) <= 1, "{cycles} Hz in {name}");
    }
}

#[test]
fn an_archive_or_demo_of_another_kind_is_refused_by_name() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "");
    for (name, start, kind) in [
        ("a.7z", &b"7z\xbc\xaf\x27\x1c"[..], "a 7z archive"),
        ("a.rar", b"Rar!\x1a\x07", "a RAR archive"),
        ("b.zip", b"Rar!\x1a\x07", "a RAR archive"),
        ("a.dz", b"DZ\x02\x09", "a Dzip archive"),
        ("a.mvd", b"\0\x06", "a QuakeWorld demo"),
    ] {
        game.add_to("downloads", name, start);
        let printed = rig.drop_on(&game.base().join("downloads").join(name));
        assert!(printed.contains(&format!("{name}: it is {kind}")), "{printed}");
    }
}

#[test]
fn an_error_in_a_map_a_mod_or_a_demo_leaves_the_console_with_its_cause_on_screen() {
    let game = TestGame::new();
    let trap = "void() spring = { error(\"sprung\"); }; void() trap = { self.think = spring; self.nextthink = 1.5; };
        void() lost = { precache_model(\"progs/lost.mdl\"); };";
    game.add("progs.dat", compile_qc(&format!("{GAME_QC}{trap}")));
    for (name, entity) in [
        ("trap", Entity::new("trap")),
        ("lost", Entity::new("lost")),
        ("odd", Entity::new("x").key("use", "y")),
    ] {
        game.add(&format!("maps/{name}.bsp"), TestGame::end_map().entity(entity).build().bsp);
    }
    let mut rig = Rig::new(game.base(), "+record whole start");
    rig.size = [320, 200];
    rig.play(0.2);
    rig.run("disconnect");
    let whole = rig.game_folder().read("whole.dem").unwrap().unwrap();
    let (mut reader, mut writer) =
        (DemoReader::new(whole).unwrap(), DemoWriter::new(Vec::new(), None).unwrap());
    while let Some(block) = reader.next_block() {
        let is_last = block.packet == [2];
        writer.block(block.view_angles, if is_last { &[99] } else { block.packet }).unwrap();
    }
    rig.game_folder().write("spoilt.dem", &writer.finish(Vec3::ZERO).unwrap()).unwrap();

    let mut renderer = Renderer::offscreen(&RenderDevice::open(&device_options()).unwrap());
    let mut banners = Vec::new();
    for (command, cause) in [
        ("map odd", "maps/odd.bsp: entity 2: the game code has no function \"y\""),
        ("map lost", "progs/lost.mdl: not found"),
        ("map trap", "sprung\n  in spring"),
        ("playdemo spoilt", "spoilt.dem: unknown server message 99"),
    ] {
        rig.run(command);
        // Longer than a message stays in the corner.
        rig.play(5.0);
        assert!(rig.ui.focus() == Focus::Console && rig.map().is_empty(), "{command}");
        assert!(rig.console.log.text().contains(cause), "{}", rig.console.log.text());
        let mut frame = rig.frame();
        frame.wants_capture = true;
        renderer.draw(&mut frame).unwrap();
        let screen = frame.report.capture.take().unwrap().rgba;
        // The test game's letters each start with a white bar, which the banner's first row crosses.
        let row = |y: usize| screen[y * 320 * 4..][..320 * 4].chunks(4);
        assert!(row(0).all(|pixel| pixel[..3] == [112, 12, 8]), "{command}");
        let letters: Vec<bool> = (8..16).flat_map(row).map(|pixel| pixel[1] > 200).collect();
        assert!(
            letters.iter().filter(|&&is_lit| is_lit).count() > 400 && !banners.contains(&letters),
            "{command}"
        );
        banners.push(letters);
    }
}
