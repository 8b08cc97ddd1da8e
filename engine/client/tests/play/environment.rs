use glam::Vec3;
use temblor_net::ServerMessage as M;
use temblor_scene::Fog;
use temblor_testkit::{Brush, MapBuilder};

use crate::rig::*;

/// A TGA file of one pixel.
const PIXEL: [u8; 21] = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 9, 9, 9];

#[test]
fn worldspawn_sets_the_scene_until_a_variable_is_changed() {
    let keys = [("_fog ", "0.05 1 0.5"), ("skyfog", "0.9"), ("_wateralpha", "0.6"), ("lavaalpha", "0.8")];
    let map = keys.iter().fold(MapBuilder::new().room(hall()), |map, (key, value)| map.world_key(key, value));
    let mut rig = Rig::playing(map);
    let scene = rig.pass(0.0);
    assert_eq!(scene.fog, Fog { density: 0.05, color: Vec3::new(1.0, 0.5, 0.3), sky: 0.9 });
    assert_eq!(scene.liquid_alpha, [0.6, 1.0, 0.8, 1.0]);
    rig.run("r_wateralpha 0.25; r_telealpha 7; r_skyfog 0");
    let scene = rig.pass(0.0);
    assert_eq!((scene.liquid_alpha, scene.fog.sky), ([0.25, 0.25, 0.8, 1.0], 0.0));
}

#[test]
fn water_that_sees_only_water_stays_opaque() {
    let pool = Brush::new([-64, -64, 0], [64, 64, 32], "*water");
    let (mins, maxs) = ([1024, -64, 0], [1152, 64, 128]);
    let map = MapBuilder::new().room(hall()).brush(pool).with_vis();
    let mut rig = Rig::idle(map.room(Brush::new(mins, maxs, "wall")).brush(Brush::new(mins, maxs, "*slime")));
    rig.run("r_wateralpha 0.5");
    rig.client.connect();
    rig.join();
    assert_eq!(rig.pass(0.0).liquid_alpha, [0.5, 1.0, 0.5, 0.5]);
}

#[test]
fn fog_takes_every_form_of_its_command_and_fades_from_where_it_is() {
    let mut rig = Rig::new();
    for (command, now) in
        [("0.5", "0.5 0.3 0.3 0.3"), ("1 0 9", "0.5 1 0 1"), ("-1 0 1 0", "0 0 1 0"), ("", "0 0 1 0")]
    {
        rig.run(&format!("fog {command}"));
        assert_eq!(rig.client.environment_commands()[0], format!("fog {now}"));
    }
    rig.run("fog 0.4 1");
    assert!((rig.ticks(36, &[]).fog.density - 0.2).abs() < 0.001);
    rig.send(&[M::Fog { density: 0, color: [255, 255, 255], fade: 50 }]);
    let fog = rig.ticks(18, &[]).fog;
    assert_near(fog.color.with_y(fog.density * 10.0), [0.5, 1.0, 0.5]);
}

#[test]
fn nothing_of_one_level_is_left_in_the_next() {
    let mut rig = Rig::new();
    for side in ["rt", "bk", "lf", "ft", "up", "dn"] {
        rig.files.add(&format!("gfx/env/my night{side}.tga"), PIXEL);
    }
    rig.assets = temblor_assets::Assets::open_base(rig.files.base(), &[]).unwrap();
    let cold = rig.pass(0.0);
    rig.send(&[
        M::StuffText("fog 1 1 1 1; r_skyfog 1; v_cshift 9 9 9 99; bf\n".into()),
        M::Skybox("my night".into()),
    ]);
    rig.run("");
    assert!(rig.tick(&[M::LightStyle { style: 0, pattern: "z".into() }]).skybox.is_some());
    let saved = rig.client.environment_commands().join("\n");

    rig.console.forget_server();
    rig.join();
    let next = rig.pass(0.0);
    assert_eq!((next.fog, next.view, next.light_styles), (cold.fog, cold.view, cold.light_styles));
    assert!(next.skybox.is_none());

    rig.run(&saved);
    let restored = rig.pass(0.0);
    assert!(restored.skybox.is_some() && restored.fog.density == 1.0);
    rig.run("sky absent");
    assert!(rig.pass(0.0).skybox.is_none() && rig.console.log.text().contains("absent"));
}
