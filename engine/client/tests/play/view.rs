use glam::{Vec3, Vec4};
use temblor_client::Placement;
use temblor_net::ServerMessage as M;
use temblor_scene::Scene;
use temblor_testkit::{Brush, MapBuilder};

use crate::rig::*;

const NUDGE: f32 = 1.0 / 32.0;

#[test]
fn the_eye_is_at_view_height_and_the_weapon_goes_with_it() {
    let mut rig = Rig::new();
    rig.player.weapon_model = WALKER;
    let scene = rig.tick(&[M::SetAngle(Vec3::new(-45.0, 90.0, 0.0))]);
    let (view, weapon) = (scene.view.unwrap(), scene.view_model.unwrap());
    assert_eq!((view.origin, weapon.origin), (Vec3::Z * 46.0 + NUDGE, Vec3::Z * 46.0));
    assert_eq!([view.angles, weapon.angles], [Vec3::new(-45.0, 90.0, 0.0); 2]);
    rig.run("viewpos");
    assert!(rig.console.log.text().contains("Viewpos: (0 0 24) -45 90 0"));
    rig.player.health = 0;
    let dead = rig.tick(&[]);
    assert_eq!((dead.view.unwrap().angles.z, dead.view_model), (80.0, None));
}

#[test]
fn a_wide_screen_shows_more_and_zoom_less() {
    let mut rig = Rig::new();
    let fov = |rig: &mut Rig, size| {
        let mut scene = Scene::default();
        rig.client.draw(size, &rig.console.variables, &mut scene);
        scene.view.unwrap().fov.extend(0.0)
    };
    assert_near(fov(&mut rig, [640, 480]), [90.0, 73.74, 0.0]);
    assert_near(fov(&mut rig, [1920, 1080]), [106.26, 73.74, 0.0]);
    rig.run("fov_adapt 0");
    assert_near(fov(&mut rig, [1920, 1080]), [90.0, 58.72, 0.0]);
    for (command, across) in
        [("+zoom 5", 30.0), ("-zoom 5", 90.0), ("togglezoom", 30.0), ("zoom_fov 0", 10.0)]
    {
        rig.run(command);
        rig.mouse(0.0, 0.0, 0.2);
        assert_near(fov(&mut rig, [100, 100]), [across, across, 0.0]);
    }
}

#[test]
fn running_bobs_and_sidestepping_leans() {
    let mut rig = Rig::new();
    rig.player.velocity = Vec3::NEG_Y * 320.0;
    let views: Vec<_> = (0..44).map(|_| rig.tick(&[]).view.unwrap()).collect();
    let heights = views.iter().map(|view| view.origin.z - 46.0 - NUDGE);
    let (low, high) = heights.fold((0f32, 0f32), |(low, high), height| (low.min(height), high.max(height)));
    assert_near(Vec3::new(low, high, views[5].angles.z), [-2.56, 4.0, 2.0]);
}

#[test]
fn the_eye_follows_up_a_step_but_not_in_a_jump() {
    let mut rig = Rig::new();
    rig.player.on_ground = true;
    rig.body.origin.z += 16.0;
    assert_near(rig.tick(&[]).view.unwrap().origin - NUDGE, [0.0, 0.0, 50.0]);
    assert_near(rig.ticks(9, &[]).view.unwrap().origin - NUDGE, [0.0, 0.0, 60.0]);
    rig.player.on_ground = false;
    assert_near(rig.tick(&[]).view.unwrap().origin - NUDGE, [0.0, 0.0, 62.0]);
}

#[test]
fn recoil_is_off_abrupt_or_smooth() {
    let mut rig = Rig::new();
    rig.player.punch.x = -2.0;
    rig.ticks(3, &[]);
    for (mode, pitch) in [(0, 0.0), (1, -2.0), (2, -0.833)] {
        rig.run(&format!("v_gunkick {mode}"));
        assert_near(rig.view().angles, [pitch, 0.0, 0.0]);
    }
}

#[test]
fn a_hit_reddens_and_rolls_the_view_for_a_while() {
    let mut rig = Rig::new();
    let view =
        rig.tick(&[M::Damage { armor: 0, blood: 40, from: Vec3::new(0.0, -100.0, 24.0) }]).view.unwrap();
    assert_near(view.angles, [0.0, 0.0, 12.0]);
    assert!(view.blend.abs_diff_eq(Vec4::new(1.0, 0.0, 0.0, 58.0 / 255.0), 0.002), "{}", view.blend);
    let later = rig.ticks(40, &[]).view.unwrap();
    assert_eq!((later.angles, later.blend), (Vec3::ZERO, Vec4::ZERO));
}

#[test]
fn water_tints_the_view_and_reaches_the_ears() {
    let pool = Brush::new([100, -64, 0], [300, 64, 128], "*water");
    let mut rig = Rig::playing(MapBuilder::new().room(hall().ambient(200, 30)).brush(pool));
    let dry = rig.client.listener().unwrap();
    assert_eq!((dry.ambient_levels, dry.underwater, dry.entity), ([200, 30], false, 1));
    rig.body.origin.x = 200.0;
    let view = rig.tick(&[]).view.unwrap();
    assert!(view.underwater && rig.client.listener().unwrap().underwater);
    assert!(view.blend.abs_diff_eq(Vec4::new(130.0, 80.0, 50.0, 128.0) / 255.0, 0.001));
    rig.run("bf");
    assert!(rig.view().blend.w > 0.59);
    rig.run("gl_polyblend 0");
    assert_eq!(rig.view().blend, Vec4::ZERO);
}

#[test]
fn the_chase_camera_shows_the_player_and_stays_out_of_walls() {
    let mut rig = Rig::new();
    rig.player.weapon_model = WALKER;
    rig.run("chase_active 1");
    let scene = rig.tick(&[]);
    assert_near(scene.view.unwrap().origin - NUDGE, [-100.0, 0.0, 62.0]);
    assert_eq!((scene.models.len(), scene.view_model), (1, None));
    rig.body.origin.x = -480.0;
    assert!((-508.0..-500.0).contains(&rig.tick(&[]).view.unwrap().origin.x));
}

#[test]
fn a_set_camera_is_exact() {
    let mut rig = Rig::new();
    (rig.player.weapon_model, rig.player.velocity) = (WALKER, Vec3::Y * 320.0);
    let camera = Placement { origin: Vec3::splat(50.0), angles: Vec3::Y };
    rig.client.set_camera(Some(camera));
    let scene = rig.tick(&[M::BonusFlash]);
    let view = scene.view.unwrap();
    assert_eq!((view.origin, view.angles, view.blend), (camera.origin, camera.angles, Vec4::ZERO));
    assert!(scene.view_model.is_none());
}

#[test]
fn a_mod_can_sway_and_shift_the_eye() {
    let mut rig = Rig::new();
    rig.run("v_idlescale 10; v_ipitch_level 0; v_iyaw_cycle 0; v_iroll_level 2; scr_ofsx -100; scr_ofsy 3");
    let view = rig.tick(&[]).view.unwrap();
    assert_near(view.angles, [0.0, 0.0, 20.0 * (rig.time as f32 * 0.5).sin()]);
    assert_near(view.origin - NUDGE, [-14.0, -3.0, 46.0]);
}
