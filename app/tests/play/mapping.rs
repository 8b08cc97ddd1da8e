//! A mapper at work.

use glam::{Vec2, Vec3};
use temblor_scene::{Axes, Frame};
use temblor_testkit::{Brush, Entity, GAME_QC, MapBuilder, TestGame, compile_qc};
use temblor_ui::Focus;

use crate::rig::Rig;

fn start_with(change: impl FnOnce(MapBuilder) -> MapBuilder) -> Vec<u8> {
    change(TestGame::start_map()).build().bsp
}

fn with_box(map: MapBuilder) -> MapBuilder {
    map.entity(Entity::new("item_shells").at([-100, -100, 24]))
}

fn boxes(rig: &Rig) -> usize {
    rig.server().unwrap().find("item_shells").len()
}

/// With the player on the floor, away from the start and looking elsewhere.
fn wandered(game: &TestGame, words: &str) -> Rig {
    let mut rig = Rig::new(game.base(), &format!("+map start {words}"));
    rig.run("setpos -180 90 25 10 200; noclip 0; god");
    rig.mouse_moved(Vec2::new(37.0, 11.0));
    rig.play(1.0);
    rig
}

#[test]
fn a_reloaded_map_has_the_player_where_they_were_or_flying_if_that_is_now_a_wall() {
    let game = TestGame::new();
    let mut rig = wandered(&game, "");
    let camera = rig.client.camera();
    game.add("maps/start.bsp", start_with(with_box));
    assert!(rig.run("reloadmap").contains("Reloaded maps/start.bsp"));
    assert_eq!((boxes(&rig), rig.client.camera()), (2, camera));
    assert!(rig.run("god").contains("godmode OFF"));

    let place = rig.place();
    game.add(
        "maps/start.bsp",
        start_with(|map| map.brush(Brush::new([-250, 0, 0], [-100, 200, 99], "wall"))),
    );
    assert!(rig.run("reloadmap").contains("noclip ON"));
    assert_eq!(rig.place(), place);
}

#[test]
fn a_watched_map_is_reloaded_once_it_is_whole_and_at_rest() {
    let (game, whole) = (TestGame::new(), start_with(with_box));
    let mut rig = wandered(&game, "+map_autoreload 1");
    let (place, broken_text) = (rig.place(), start_with(|map| map.world_key("message", "\" } }")));
    for broken in [&whole[..whole.len() / 2], &broken_text] {
        rig.console.log.clear();
        game.add("maps/start.bsp", broken);
        let time = rig.server().unwrap().time();
        rig.play(2.0);
        assert_eq!(rig.console.log.text().matches("Not reloaded").count(), 1);
        assert!(rig.server().unwrap().time() > time + 1.9 && !rig.has_failed());
    }
    for padding in 0..6 {
        game.add("maps/start.bsp", [&whole[..], &vec![0; padding]].concat());
        rig.play(0.3);
        assert_eq!(boxes(&rig), 1, "it is still being written");
    }
    rig.run("toggleconsole");
    rig.play(2.0);
    assert_eq!((boxes(&rig), rig.place(), rig.ui.focus()), (2, place, Focus::Console));
    assert_eq!(rig.console.log.text().matches("Reloaded").count(), 1);
}

fn has_line(frame: &Frame, from: [f32; 3], to: [f32; 3]) -> bool {
    frame.scene.lines.iter().any(|line| (line.from, line.to) == (from.into(), to.into()))
}

#[test]
fn a_leak_is_shown_until_the_map_is_mended() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "+map start");
    assert!(rig.run("pointfile").contains("maps/start.pts: not found"));
    game.add("maps/start.pts", "0 0 24\r\n50 0 24\r\n100 0 24\r\n100 900 24\r\n");
    assert!(rig.run("pointfile").contains("from 0 0 24 to 100 900 24"));
    assert!(has_line(&rig.frame(), [0.0, 0.0, 24.0], [100.0, 0.0, 24.0]));
    rig.run("pointfile off");
    assert!(rig.frame().scene.lines.is_empty());

    let floor = MapBuilder::new().brush(Brush::new([-99, -99, -8], [99, 99, 0], "wall"));
    for (map, leaks) in [
        (floor.entity(Entity::new("info_player_start").at([0, 0, 24])), true),
        (TestGame::start_map(), false),
    ] {
        game.add("maps/start.bsp", map.build().bsp);
        rig.run("reloadmap");
        assert_eq!(has_line(&rig.frame(), [100.0, 0.0, 24.0], [100.0, 900.0, 24.0]), leaks);
    }
}

#[test]
fn the_entity_under_the_crosshair_shows_its_fields_and_its_links() {
    let game = TestGame::new();
    game.add("progs.dat", compile_qc(&format!("{GAME_QC}.string target2; void() info_mark = {{}};")));
    let mark = |at| Entity::new("info_mark").at(at);
    let map = TestGame::start_map()
        .room(Brush::new([900, 0, 0], [999, 99, 99], "wall"))
        .entity(mark([60, 0, 46]).key("targetname", "near").key("target2", "far"))
        .entity(mark([90, 0, 46]).key("target", "near"))
        .entity(mark([950, 50, 50]).key("targetname", "far"))
        .entity(mark([960, 60, 60]));
    game.add("maps/start.bsp", map.build().bsp);
    let mut rig = Rig::new(game.base(), "+map start");
    rig.play(0.5);
    assert!(rig.frame().scene.lines.is_empty());
    for (mode, shows_unseen) in [(1, true), (2, false)] {
        rig.run(&format!("r_showbboxes {mode}"));
        let frame = rig.frame();
        assert!(
            has_line(&frame, [60.0, 0.0, 46.0], [950.0, 50.0, 50.0])
                && has_line(&frame, [90.0, 0.0, 46.0], [60.0, 0.0, 46.0])
        );
        assert_eq!(has_line(&frame, [956.0, 56.0, 56.0], [964.0, 56.0, 56.0]), shows_unseen);
        let fields = rig.ui.entity_fields.to_string();
        assert!(fields.contains("info_mark") && fields.contains("target2"), "{fields}");
    }
    rig.run("setpos 0 0 24 -80 0");
    assert!(!rig.frame().scene.lines.is_empty() && rig.ui.entity_fields.is_empty());
}

#[test]
fn what_is_in_a_skyroom_is_sent_and_the_command_lasts_through_a_save() {
    let game = TestGame::new();
    let source = format!(
        "{GAME_QC}void() misc_static = {{ precache_model(\"progs/box.mdl\"); setmodel(self, \"progs/box.mdl\"); makestatic(self); }};"
    );
    game.add("progs.dat", compile_qc(&source));
    let with_room =
        |map: MapBuilder, x: i32| {
            let map = map.room(Brush::new([x, 0, 0], [x + 200, 200, 200], "wall"));
            map.entity(Entity::new("item_shells").at([x + 50, 50, 24]))
                .entity(Entity::new("misc_static").at([x + 90, 50, 24]))
        };
    game.add(
        "maps/start.bsp",
        start_with(|map| with_room(with_room(map, 1000), 2000).world_key("_skyroom", "1100 100 100")),
    );
    let far_models = |rig: &mut Rig| -> Vec<f32> {
        rig.frame().scene.models.iter().map(|model| model.origin.x).filter(|&x| x > 900.0).collect()
    };
    let mut rig = Rig::new(game.base(), "+map start");
    rig.play(0.5);
    assert_eq!(far_models(&mut rig), [1050.0, 1090.0]);

    rig.run("skyroom 2100 100 100 0.5 30 1 0 0; save here; skyroom off");
    assert!(far_models(&mut rig).is_empty() && rig.frame().scene.skyroom.is_none());
    rig.run("load here");
    assert_eq!(far_models(&mut rig), [2050.0, 2090.0]);
    let scene = rig.frame().scene;
    let (view, room) = (scene.view.unwrap(), scene.skyroom.unwrap());
    assert_eq!(room.origin, Vec3::new(2100.0, 100.0, 100.0) + view.origin / 2.0);
    let (sin, cos) = (scene.time as f32 * 30.0).to_radians().sin_cos();
    assert!(Axes::new(room.angles).up.abs_diff_eq(Vec3::new(0.0, -sin, cos), 1e-3), "{room:?}");
}

#[test]
fn models_take_the_light_grid_and_none_under_r_fullbright() {
    let game = TestGame::new();
    game.add(
        "maps/start.bsp",
        start_with(|map| map.light_grid([-256; 3], 256, 4, |_| Some(vec![(200, [100, 50, 0])]))),
    );
    let mut rig = Rig::new(game.base(), "+map start");
    assert!(rig.frame().scene.models[0].light.abs_diff_eq(Vec3::new(0.5, 0.25, 0.0), 1e-4));
    rig.run("r_fullbright 1");
    assert_eq!(rig.frame().scene.models[0].light, Vec3::splat(0.5));
}

#[test]
fn a_map_that_lies_elsewhere_is_pointed_to() {
    let (game, map) = (TestGame::new(), start_with(with_box));
    game.add("maps/jam/tower.bsp", &map).add("Stray.bsp", &map).add_to("mine", "maps/keep.bsp", &map);
    let mut rig = Rig::new(game.base(), "");
    for (asked_for, advice) in [
        ("Tower", "its name is jam/tower"),
        ("maps/start.bsp", "its name is start"),
        ("stray", "outside the maps folder"),
        ("keep", "give -game mine"),
    ] {
        let printed = rig.run(&format!("map {asked_for}"));
        assert!(printed.contains("not found") && printed.contains(advice), "{printed}");
        assert!(rig.take_failure().is_err(), "it has to stay on screen");
    }
    assert_eq!(rig.run("map nowhere").trim(), "maps/nowhere.bsp: not found");
}
