use glam::Vec3;
use temblor_client::Placement;
use temblor_net::{Alpha, EntityState, EntityUpdate, Scale, ServerMessage as M};
use temblor_scene::PlayerColors;
use temblor_testkit::{Brush, Entity, Image, MapBuilder, Spr, SpriteKind};

use crate::rig::*;

fn monster(x: f32, frame: u16, next_think: Option<u8>) -> M<'static> {
    let state = EntityState { frame, ..thing(WALKER, [x, 0.0, 24.0]) };
    M::Update(EntityUpdate { step: true, next_think, ..update(2, state) })
}

#[test]
fn moves_are_blended_the_short_way_and_teleports_are_not() {
    let mut rig = Rig::new();
    let turned =
        |x, yaw| M::Update(update(2, EntityState { angles: Vec3::Y * yaw, ..thing(WALKER, [x, 0.0, 0.0]) }));
    rig.tick(&[turned(0.0, 170.0)]);
    rig.send_frame(0.1, &[turned(40.0, -170.0)]);
    let model = rig.pass(0.025).models[0];
    assert_near(model.origin, [10.0, 0.0, 0.0]);
    assert!((model.angles.y.rem_euclid(360.0) - 175.0).abs() < 0.1);
    assert_near(rig.pass(5.0).models[0].origin, [40.0, 0.0, 0.0]);
    rig.send_frame(0.1, &[turned(300.0, 0.0)]);
    assert_near(rig.pass(0.01).models[0].origin, [300.0, 0.0, 0.0]);
}

#[test]
fn an_entity_that_is_left_out_vanishes_and_comes_back_with_no_past() {
    let mut rig = Rig::new();
    rig.tick(&[monster(0.0, 1, None)]);
    assert!(rig.tick(&[]).models.is_empty());
    let back = rig.tick(&[monster(50.0, 2, None)]).models[0];
    assert_eq!((back.origin.x, back.poses), (50.0, [2, 2]));
}

#[test]
fn packets_that_repeat_a_time_add_to_one_frame() {
    let mut rig = Rig::new();
    rig.tick(&[at(2, WALKER, [0.0; 3])]);
    rig.send_frame(0.1, &[at(2, WALKER, [10.0, 0.0, 0.0])]);
    rig.send_frame(0.0, &[at(30000, WALKER, [0.0; 3]), at(2, WALKER, [10.0, 0.0, 0.0])]);
    let models = rig.pass(0.05).models;
    assert_eq!(models.len(), 2);
    assert_near(models[0].origin, [5.0, 0.0, 0.0]);
}

#[test]
fn a_monsters_step_takes_a_tenth_of_a_second_unless_smoothing_is_off() {
    let mut rig = Rig::new();
    rig.ticks(3, &[monster(0.0, 0, None)]);
    assert_near(rig.ticks(3, &[monster(36.0, 0, None)]).models[0].origin, [15.0, 0.0, 24.0]);
    rig.run("r_lerpmove 0");
    assert_eq!(rig.pass(0.0).models[0].origin.x, 36.0);
}

#[test]
fn a_monster_on_a_lift_keeps_up_with_it() {
    let mut rig = Rig::new();
    let scenes = (0..20).map(|x| rig.tick(&[monster(x as f32, 0, None), at(3, CRATE, [x as f32, 0.0, 0.0])]));
    let scene = scenes.last().unwrap();
    assert_eq!(scene.models[0].origin.x, scene.brushes[0].origin.x);
}

#[test]
fn fast_frames_are_blended_over_their_true_interval_and_then_rest() {
    let mut rig = Rig::new();
    let mut blends = Vec::new();
    for step in 0..16 {
        // A think every fourth tick, at 0.05 seconds each.
        rig.send_frame(0.0125, &[monster(0.0, step / 4, Some([13, 10, 6, 3][usize::from(step % 4)]))]);
        let model = rig.pass(0.02).models[0];
        blends.push(model.poses[0] as f32 + model.blend);
    }
    for (step, blend) in blends.iter().enumerate().skip(4) {
        assert!((blend - (step - 3) as f32 / 4.0).abs() < 0.01, "{blends:?}");
    }
    let resting = rig.ticks(2, &[monster(0.0, 3, None)]).models[0];
    assert_eq!((resting.poses, resting.blend), ([3, 3], 0.0));
}

#[test]
fn muzzle_flashes_and_listed_models_are_not_blended() {
    let mut rig = Rig::new();
    let firing =
        |frame, effects| [M::Update(update(2, EntityState { frame, effects, ..thing(WALKER, [0.0; 3]) }))];
    let poses =
        [(0, 0), (1, 2), (2, 0), (3, 0)].map(|(frame, bits)| rig.tick(&firing(frame, bits)).models[0].poses);
    assert_eq!(poses, [[0, 0], [1, 1], [2, 2], [2, 3]]);

    rig.time = 1.5 - TICK;
    let mut groups = |command| {
        rig.run(command);
        let scene = rig.tick(&[at(2, FLAME, [0.0; 3]), at(3, FLAG, [0.0; 3])]);
        [0, 1].map(|index| scene.models[index].poses)
    };
    assert_eq!(groups(""), [[1, 1], [0, 1]]);
    assert_eq!(groups("r_lerpmodels 2"), [[0, 1], [0, 1]]);
    assert_eq!(groups("r_lerpmodels 0"), [[1, 1], [1, 1]]);
    assert_eq!(groups("r_lerpmodels 1; r_nolerp_list \"x, PROGS/flag.mdl\""), [[0, 1], [1, 1]]);
}

#[test]
fn each_kind_of_model_reaches_its_list() {
    let mut rig = Rig::new();
    let look =
        EntityState { frame: 99, colormap: 1, alpha: Alpha(128), scale: Scale(32), ..Default::default() };
    let styled =
        |entity, model| M::Update(update(entity, EntityState { model, angles: Vec3::X * 45.0, ..look }));
    let invisible = M::Update(update(7, EntityState { model: WALKER, alpha: Alpha::INVISIBLE, ..look }));
    rig.send(&[M::UpdateColors { player: 0, colors: 0x4b }]);
    let scene = rig.tick(&[
        styled(2, PICKUP),
        styled(3, CRATE),
        styled(4, SPARK),
        styled(5, 0),
        styled(6, 999),
        invisible,
    ]);
    let ([model], [brush], [sprite]) = (&scene.models[..], &scene.brushes[..], &scene.sprites[..]) else {
        panic!("{scene:?}");
    };
    assert_near(model.angles, [-45.0, scene.time as f32 * 100.0, 0.0]);
    assert_eq!((model.poses, model.colors), ([0, 0], Some(PlayerColors { top: 4, bottom: 11 })));
    assert_eq!((brush.angles.x, brush.alternate, brush.scale, sprite.alpha), (45.0, true, 2.0, 0.5));
}

#[test]
fn static_entities_behind_walls_are_culled() {
    let cell = Brush::new([1024, -64, 0], [1152, 64, 128], "wall");
    let mut rig = Rig::playing(MapBuilder::new().room(hall()).room(cell).with_vis());
    let torches = [100.0, 1100.0].map(|x| M::SpawnStatic(thing(FLAME, [x, 0.0, 64.0])));
    let seen =
        |scene: temblor_scene::Scene| scene.models.iter().map(|model| model.origin.x).collect::<Vec<_>>();
    assert_eq!(seen(rig.tick(&torches)), [100.0]);
    rig.body.origin.x = 1050.0;
    assert_eq!(seen(rig.tick(&[])), [1100.0]);
}

#[test]
fn a_map_is_shown_without_a_server() {
    let door = [Brush::new([0, 0, 0], [16, 64, 64], "wall")];
    let map =
        MapBuilder::new().room(hall()).world_key("fog", "0.1").brush_entity(Entity::new("func_door"), door);
    let mut rig = Rig::idle(map);
    let camera = Placement { origin: Vec3::new(1.0, 2.0, 30.0), angles: Vec3::new(10.0, 20.0, 0.0) };
    rig.client.show_map(MAP, camera, &mut rig.console, &rig.assets).unwrap();
    assert!(rig.client.add_model("*1", Placement { origin: Vec3::X, ..Placement::default() }));
    assert!(!rig.client.add_model("*2", Placement::default()));
    let scene = rig.pass(0.5);
    let view = scene.view.unwrap();
    assert_eq!((view.origin, view.angles, scene.view_model), (camera.origin, camera.angles, None));
    assert_eq!((scene.brushes[0].model, scene.brushes[0].origin), (2, Vec3::X));
    assert_eq!((scene.time, scene.fog.density, scene.light_styles[0]), (0.5, 0.1, 264.0 / 256.0));
}

#[test]
fn an_angled_sprite_shows_the_side_that_faces_the_view() {
    let mut rig = Rig::idle(MapBuilder::new().room(hall()));
    let sides = vec![(0.1, Image::flat(2, 2, 1)); 8];
    rig.files.add("progs/spark.spr", Spr::new(SpriteKind::Parallel).angled_frame(&sides).build());
    rig.client.connect();
    rig.join();
    rig.client.set_view_angles(Vec3::Y * 90.0);
    for (yaw, image) in [(270.0, 0), (225.0, 1), (90.0, 4)] {
        let state = EntityState { angles: Vec3::Y * yaw, ..thing(SPARK, [0.0, 99.0, 24.0]) };
        assert_eq!(rig.tick(&[M::Update(update(2, state))]).sprites[0].image, image);
    }
}
