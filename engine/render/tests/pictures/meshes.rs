//! IQM, MD5 and MD3 models, and skins from other files.

use glam::Vec3;
use temblor_assets::Assets;
use temblor_scene::{Leap, ModelEntity, ModelId, OcclusionCulling, PlayerColors};
use temblor_testkit::{JointPlace, Md3, Mdl, Raster, Skeletal, TestGame, palette};

use crate::studio::*;

const X: [f32; 3] = [1.0, 0.0, 0.0];
const SOLID_RED: [u8; 4] = [255, 0, 0, 255];

fn tga(pixel: impl Fn(usize, usize) -> [u8; 4]) -> Vec<u8> {
    Raster::from_fn([16; 2], pixel).tga()
}

fn plain_tga(color: [u8; 4]) -> Vec<u8> {
    tga(|_, _| color)
}

/// Adds the first of `files`, which are in `progs`, as a game would load it.
fn add(studio: &mut Studio, files: &[(&str, Vec<u8>)]) -> ModelId {
    let game = TestGame::empty();
    files.iter().for_each(|(name, bytes)| _ = game.add(&format!("progs/{name}"), bytes));
    let (assets, name) = (Assets::open_base(game.base(), &[]).unwrap(), format!("progs/{}", files[0].0));
    let mut model = assets.model(&name).unwrap();
    assets.dress([(&name[..], &mut model)], true);
    studio.games.push(game);
    studio.add(model)
}

fn showing(files: &[(&str, Vec<u8>)]) -> Studio {
    let mut studio = Studio::plain();
    let model = add(&mut studio, files);
    studio.frame.scene.models.push(model_at(model, [80.0, 0.0, 0.0]));
    studio
}

fn entity(studio: &mut Studio) -> &mut ModelEntity {
    &mut studio.frame.scene.models[0]
}

/// A chain along y whose joints each roll by `degrees`.
fn curl(joints: usize, degrees: f32) -> Vec<JointPlace> {
    vec![JointPlace::at([0.0, 45.0 / joints as f32, 0.0]).turned(X, degrees); joints]
}

fn tail(joints: usize) -> Skeletal {
    (0..joints)
        .zip(curl(joints, 0.0))
        .fold(Skeletal::new(), |model, (joint, rest)| model.joint(joint.checked_sub(1), rest))
}

#[test]
fn the_end_of_300_joints_is_where_plain_arithmetic_puts_it() {
    let model = (tail(300).cube("red", [0.0, 45.0, 0.0], 5.0, &[(299, 0.8), (280, 0.2)])).clip(
        10.0,
        true,
        &[curl(300, 0.2), curl(300, 1.0)],
    );
    let skin = ("red.lmp", flat(palette::RED).lmp());
    let md5 = [
        ("tail.md5mesh", model.md5_mesh().into()),
        ("tail.md5anim", model.md5_animation().into()),
        skin.clone(),
    ];
    let mut studio = Studio::plain();
    for files in [&[("tail.iqm", model.iqm(2)), skin][..], &md5] {
        let id = add(&mut studio, files);
        for (blend, degrees) in [(0.0, 0.2), (0.5, 0.6), (1.0, 1.0)] {
            studio.frame.scene.models =
                vec![ModelEntity { poses: [0, 1], blend, ..model_at(id, [64.0, 0.0, 0.0]) }];
            let on_screen = |[x, y, z]: [f32; 3]| glam::Vec2::new(-y, -z) * 64.0 / (64.0 + x) + 64.0;
            let corners = model.corners(&curl(300, degrees)).into_iter().map(on_screen);
            let (min, max) =
                (corners.clone().reduce(glam::Vec2::min).unwrap(), corners.reduce(glam::Vec2::max).unwrap());
            let [left, top, width, height] = studio.shoot().extent(RED).unwrap().map(|part| part as f32);
            let found = glam::Vec4::new(left, top, left + width, top + height);
            assert!(found.abs_diff_eq(min.extend(max.x).extend(max.y), 1.3), "{found} is not {min} to {max}");
        }
    }
}

#[test]
fn four_hundred_models_of_65_joints_take_one_draw_for_each_material() {
    let model =
        (tail(65).cube("red", [0.0; 3], 9.0, &[(0, 1.0)]).cube("red", [0.0, 20.0, 0.0], 9.0, &[(30, 1.0)]))
            .cube("blue", [0.0, 45.0, 0.0], 9.0, &[(64, 1.0)])
            .clip(10.0, true, &[curl(65, 0.0), curl(65, 1.0)]);
    let mut studio = Studio::plain();
    let id = add(
        &mut studio,
        &[
            ("a.iqm", model.iqm(2)),
            ("red.tga", plain_tga(SOLID_RED)),
            ("blue.lmp", flat(palette::BLUE).lmp()),
        ],
    );
    studio.frame.scene.models.extend((0..400).map(|index| {
        let origin = [100.0, (index % 20) as f32 * 9.0 - 90.0, (index / 20) as f32 * 9.0 - 85.0];
        ModelEntity { poses: [0, 1], blend: index as f32 / 400.0, scale: 0.15, ..model_at(id, origin) }
    }));
    let picture = studio.shoot();
    assert!(picture.count(RED) > 400 * 4 && picture.count(BLUE) > 400 * 2);
    assert_eq!((studio.frame.report.model_draws, studio.frame.report.triangles / 400), (2, 36));
    studio.frame.settings.occlusion = OcclusionCulling::Always;
    assert!((0..2).all(|_| studio.shoot() == picture));
}

#[test]
fn a_mesh_is_lit_as_an_mdl_is_and_can_be_held() {
    let mut studio = showing(&[("a.iqm", Skeletal::one_cube("", 16.0).color([255, 128, 0, 255]).iqm(1))]);
    assert_near(studio.shoot().centre(), [255, 128, 0]);
    entity(&mut studio).light = Vec3::splat(0.5);
    let picture = studio.shoot();
    // Corners' normals point away from the centre, and the light comes from the east and above.
    assert_near(picture.at(64, 48), [127, 64, 0]);
    assert_near(picture.at(64, 79), [97, 49, 0]);
    *entity(&mut studio) = model_at(2, [170.0, 0.0, 0.0]);
    assert_near(studio.shoot().centre(), GREY);
    studio.frame.scene.view_model = studio.frame.scene.models.pop();
    assert_near(studio.shoot().centre(), [255, 128, 0]);
}

#[test]
fn alpha_comes_from_the_entity_the_vertices_or_the_skin() {
    let cube = || Skeletal::one_cube("skin", 16.0);
    let half_red = [196, 68, 68];
    let mut studio = showing(&[("a.iqm", cube().iqm(2)), ("skin.tga", plain_tga(SOLID_RED))]);
    entity(&mut studio).alpha = 0.5;
    assert_near(studio.shoot().centre(), half_red);
    assert_near(showing(&[("a.iqm", cube().color([255, 0, 0, 128]).iqm(2))]).shoot().centre(), half_red);
    assert_near(
        showing(&[("a.iqm", cube().iqm(2)), ("skin.tga", plain_tga([255, 0, 0, 128]))]).shoot().centre(),
        half_red,
    );
    // A soft edge round a hole does not make the rest blend.
    let holed = tga(|x, y| {
        [
            255,
            0,
            0,
            if y < 2 {
                0
            } else if (x, y) == (7, 2) {
                100
            } else {
                255
            },
        ]
    });
    let mut studio = showing(&[("a.iqm", cube().iqm(2)), ("skin.tga", holed)]);
    let picture = studio.shoot();
    for (found, wanted) in [(picture.at(64, 49), GREY), (picture.at(63, 53), GREY), (picture.centre(), RED)] {
        assert_near(found, wanted);
    }
}

#[test]
fn vertices_that_move_far_are_there_at_once() {
    let gun = Md3::new().cube("gun", "", 4.0, &[[0.0; 3], [0.0, 0.0, 8.0]]).cube(
        "flash",
        "",
        4.0,
        &[[0.0; 3], [0.0, -40.0, 0.0]],
    );
    let mut studio = showing(&[
        ("a.md3", gun.build()),
        ("gun.tga", plain_tga(SOLID_RED)),
        ("flash.lmp", flat(palette::BLUE).lmp()),
    ]);
    *entity(&mut studio) = ModelEntity { poses: [0, 1], blend: 0.5, ..model_at(2, [68.0, 0.0, 0.0]) };
    for (leap, flash_right) in
        [(None, 88), (Some(Leap { from: 9.0, to: 10.0 }), 108), (Some(Leap { from: 20.0, to: 60.0 }), 98)]
    {
        entity(&mut studio).leap = leap;
        let picture = studio.shoot();
        let [left, _, width, _] = picture.extent(BLUE).unwrap();
        assert_eq!((picture.extent(RED), left + width), (Some([60, 56, 8, 8]), flash_right));
    }

    let growing = Mdl::new().frame("low", [-16; 3], [16; 3]).frame("tall", [-16, -16, -24], [16, 16, 48]);
    let mut studio = showing(&[("a.mdl", growing.skin(flat(palette::RED).without_backdrop()).build())]);
    let leap = Some(Leap { from: 9.0, to: 10.0 });
    *entity(&mut studio) = ModelEntity { poses: [0, 1], blend: 0.25, leap, ..*entity(&mut studio) };
    assert_eq!(studio.shoot().extent(RED), Some([48, 16, 32, 66]));
}

#[test]
fn an_mdl_wears_an_image_with_its_glow_and_a_players_colours() {
    let mdl = ("a.mdl", Mdl::cube(16).skin(flat(palette::BLUE).without_backdrop()).build());
    let mut studio = showing(&[
        mdl.clone(),
        ("a.mdl_0.tga", plain_tga([100, 0, 0, 255])),
        ("a.mdl_0_glow.tga", plain_tga([0, 200, 0, 255])),
        ("a.mdl_0_shirt.tga", plain_tga([128, 128, 128, 255])),
    ]);
    assert_near(studio.shoot().centre(), [100, 200, 0]);
    entity(&mut studio).colors = Some(PlayerColors { top: 2, bottom: 3 });
    assert_near(studio.shoot().centre(), [100, 200, palette::rgb(2 * 16 + 12)[2] / 2]);
    entity(&mut studio).light = Vec3::ZERO;
    assert_near(studio.shoot().centre(), [0, 200, 0]);
    assert_near(showing(&[mdl, ("a.mdl_0.tga", plain_tga(SOLID_RED)[..40].into())]).shoot().centre(), BLUE);
}
