//! What the game code, the maps and other engines rely on, checked on the files as the engine parses them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{Vec3, vec3};
use temblor_formats::mdl::ModelFlags;
use temblor_formats::{Mdl, MeshModel, Sprite, VERTEX_NORMALS};

use super::strider::PACE;
use crate::palette::{BLACK, CLEAR};

static FILES: LazyLock<BTreeMap<String, Vec<u8>>> =
    LazyLock::new(|| super::generate().into_iter().map(|file| (file.path, file.bytes)).collect());

fn model(name: &str) -> Mdl {
    Mdl::parse(&FILES[&format!("game/progs/{name}.mdl")]).unwrap()
}

fn all_models() -> impl Iterator<Item = (&'static String, Mdl)> {
    FILES
        .iter()
        .filter(|(path, _)| path.ends_with(".mdl"))
        .map(|(path, bytes)| (path, Mdl::parse(bytes).unwrap()))
}

fn points(model: &Mdl, frame: &str) -> Vec<Vec3> {
    let frame = model.frames.iter().find(|found| found.name == frame).unwrap();
    let vertices = model.pose(frame.first_pose as usize).iter();
    vertices
        .map(|vertex| Vec3::from(vertex.position.map(f32::from)) * model.scale + model.translate)
        .collect()
}

fn bounds(name: &str, frame: &str) -> [Vec3; 2] {
    let points = points(&model(name), frame).into_iter();
    points.fold([Vec3::MAX, Vec3::MIN], |[min, max], point| [min.min(point), max.max(point)])
}

#[test]
fn frames_are_in_the_order_that_the_game_counts_on() {
    let weapon = [("idle", 1), ("fire", 4)];
    let expected: [(_, &[_]); _] = [
        ("strider", &[("stand", 4), ("walk", 8), ("fire", 4), ("pain", 3), ("die", 8)]),
        ("drone", &[("hover", 4), ("fire", 3), ("pain", 2)]),
        ("player", &[("stand", 1), ("run", 6), ("fire", 2), ("die", 4)]),
        ("ship", &[("fly", 1), ("gear", 4), ("landed", 1), ("ramp", 4)]),
        ("v_pulse", &weapon),
        ("v_launch", &weapon),
    ];
    for (name, runs) in expected {
        let names: Vec<_> = model(name).frames.into_iter().map(|frame| frame.name).collect();
        let wanted =
            runs.iter().flat_map(|&(run, count)| (1..=count).map(move |number| format!("{run}{number}")));
        assert_eq!(names, wanted.collect::<Vec<_>>(), "{name}");
    }
    let core = model("core").frames;
    assert!(core[0].name == "run" && core[0].pose_count > 1 && core[1].name == "dead1");
}

#[test]
fn models_fit_quakespasm_and_enemies_suit_a_horde() {
    for (path, model) in all_models() {
        let skin = &model.skin_images[0];
        assert!(model.tex_coords.len() < 2000 && skin.height <= 480 && skin.width % 4 == 0, "{path}");
        assert!(skin.pixels[0] == BLACK && !skin.pixels.contains(&CLEAR), "{path}");
    }
    for name in ["strider", "drone"] {
        assert!(model(name).triangles.len() <= 500, "{name}");
    }
}

#[test]
fn triangles_are_clockwise_from_where_their_normals_point() {
    for (path, model) in all_models() {
        let points = points(&model, &model.frames[0].name.to_string());
        for triangle in &model.triangles {
            let [a, b, c] = triangle.vertices.map(|vertex| points[vertex as usize]);
            let normal = VERTEX_NORMALS[usize::from(model.pose(0)[triangle.vertices[0] as usize].normal)];
            // Rounding may flip a sliver that is less than a step wide.
            let slack = model.scale.length() * a.distance(b).max(a.distance(c));
            assert!((c - a).cross(b - a).dot(normal.into()) >= -slack, "{path}");
        }
    }
}

#[test]
fn things_stand_on_their_floor_and_are_the_size_that_maps_allow_for() {
    for (name, frame, floor) in [
        ("strider", "stand1", -24.0),
        ("player", "stand1", -24.0),
        ("health", "idle1", 0.0),
        ("armor", "idle1", 0.0),
        ("cells", "idle1", 0.0),
        ("charges", "idle1", 0.0),
    ] {
        assert!((bounds(name, frame)[0].z - floor).abs() < 0.5, "{name}");
    }
    for (name, frame, min, max) in [
        ("ship", "ramp4", vec3(-160.0, -120.0, 0.0), vec3(160.0, 120.0, 130.0)),
        ("core", "run", vec3(-32.0, -32.0, -48.0), vec3(32.0, 32.0, 48.0)),
        ("barrel", "idle1", vec3(-16.0, -16.0, 0.0), vec3(16.0, 16.0, 48.0)),
    ] {
        let [low, high] = bounds(name, frame);
        assert!(low.abs_diff_eq(min, 2.5) && high.abs_diff_eq(max, 2.5), "{name}: {low} to {high}");
    }
    assert!(bounds("strider", "die8")[1].z < 20.0, "a wreck should lie low");
}

#[test]
fn a_striders_planted_foot_moves_back_at_its_pace() {
    let strider = model("strider");
    let walk: Vec<_> = (1..=8).map(|frame| points(&strider, &format!("walk{frame}"))).collect();
    for (frame, before) in walk.iter().enumerate() {
        let steps = before.iter().zip(&walk[(frame + 1) % 8]).filter(|(from, to)| from.z.max(to.z) < -23.5);
        let steps: Vec<_> = steps.map(|(from, to)| to - from).collect();
        assert!(!steps.is_empty(), "no foot is down after frame {frame}");
        assert!(steps.iter().all(|step| step.abs_diff_eq(Vec3::NEG_X * PACE, 0.4)), "{frame}: {steps:?}");
    }
}

#[test]
fn the_skeletal_drone_has_the_poses_of_the_mdl() {
    let (mdl, iqm) = (model("drone"), MeshModel::parse(&FILES["game/progs/drone.iqm"]).unwrap());
    let skeleton = iqm.skeleton.as_ref().unwrap();
    assert_eq!((iqm.pose_count(), iqm.mesh.vertex_count()), (mdl.pose_count(), mdl.tex_coords.len()));
    for (frame, pose) in mdl.frames.iter().zip(iqm.keyframes().chunks(skeleton.joints().len())) {
        let matrices = skeleton.skinning_matrices(pose);
        let mut pairs = iqm.mesh.skinned_positions(&matrices).zip(points(&mdl, &frame.name.to_string()));
        assert!(pairs.all(|(exact, rounded)| exact.distance(rounded) < mdl.scale.length()), "{}", frame.name);
    }
}

#[test]
fn a_weapon_in_hand_leaves_the_crosshair_clear() {
    for name in ["v_pulse", "v_launch"] {
        assert!(points(&model(name), "idle1").iter().all(|point| point.z < -0.1 * point.x), "{name}");
    }
}

#[test]
fn pickups_turn_and_missiles_trail() {
    for (flags, names) in [
        (ModelFlags::ROTATE, &["health", "armor", "cells", "charges", "g_launch"][..]),
        (ModelFlags::ROCKET, &["charge"]),
        (ModelFlags::GRENADE, &["scrap1", "scrap2", "scrap3"]),
        (ModelFlags::empty(), &["pulse", "bolt_red", "barrel"]),
    ] {
        names.iter().for_each(|name| assert_eq!(model(name).flags, flags, "{name}"));
    }
}

#[test]
fn the_players_suit_takes_team_colours() {
    let skin = &model("player").skin_images[0];
    let share =
        |row| skin.pixels.iter().filter(|&&index| index / 16 == row).count() * 100 / skin.pixels.len();
    assert!((10..50).contains(&share(1)) && (10..50).contains(&share(6)));
}

#[test]
fn sprites_have_their_frames_and_none_is_blank() {
    for (name, frames) in [("s_explod", 6), ("s_spark", 4), ("s_glow", 3), ("s_warp", 6)] {
        let sprite = Sprite::parse(&FILES[&format!("game/progs/{name}.spr")]).unwrap();
        assert_eq!(sprite.frame_count(), frames, "{name}");
        for pixels in sprite.images.iter().map(|image| &image.picture.pixels) {
            assert!(pixels[0] == CLEAR && pixels.iter().any(|&index| index != CLEAR), "{name}");
        }
    }
}
