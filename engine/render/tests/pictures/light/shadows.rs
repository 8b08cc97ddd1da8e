//! `r_shadows 1` and `2`.

use std::sync::Arc;

use glam::Vec3;
use temblor_assets::Model;
use temblor_formats::MeshModel;
use temblor_scene::{ModelEntity, Shadows};
use temblor_testkit::{Entity, Skeletal};

use super::*;

fn with(shadows: Shadows) -> Look {
    Look { shadows, ..Look::default() }
}

fn add_iqm(studio: &mut Studio, half: f32) -> ModelId {
    let model = MeshModel::parse(&Skeletal::one_cube("skin", half).iqm(2)).unwrap();
    studio.add(Model::Alias(Arc::new(model.into())))
}

/// What a flat shadow leaves of the grey floor.
const SHADED: Color = [68; 3];

#[test]
fn flat_shadows_darken_once_where_they_overlap() {
    let mut studio = studio(&map().room(room("wall")), with(Shadows::Flat));
    let [mdl, iqm] = [add_cube(&mut studio, 16), add_iqm(&mut studio, 16.0)];
    (studio.view().origin, studio.view().angles) =
        (Vec3::new(-90.0, 10.0, -60.0), Vec3::new(35.0, -8.0, 5.0));
    let at = |model, y| ModelEntity { alpha: 1.0, light: Vec3::ZERO, ..model_at(model, [0.0, y, -112.0]) };
    let mut shaded = |models: &[ModelEntity], samples| {
        studio.frame.scene.models = models.to_vec();
        studio.frame.settings.samples = samples;
        let picture = studio.shoot();
        let is_darker = |&&[red, ..]: &&Color| (10..SHADED[0] - 3).contains(&red);
        (picture.count(SHADED), picture.pixels.iter().filter(is_darker).count())
    };
    let (one, _) = shaded(&[at(mdl, 0.0)], 1);
    assert!(one > 60, "{one}");
    assert_eq!(shaded(&[at(iqm, 0.0)], 1), (one, 0));
    assert_eq!(shaded(&[at(mdl, 0.0), at(iqm, 0.0), at(mdl, 0.0)], 1), (one, 0));
    assert!(shaded(&[at(mdl, 0.0), at(iqm, 0.0)], 4).0 > one * 2 / 3, "under MSAA");
    let (both, darker) = shaded(&[at(mdl, 0.0), at(iqm, 12.0)], 1);
    assert!(both > one && darker == 0, "{both} {darker}");
    assert_eq!(shaded(&[ModelEntity { casts_shadow: false, ..at(mdl, 0.0) }], 1), (0, 0));
}

#[test]
fn a_flat_shadow_lies_on_a_lift_and_ends_at_its_edge() {
    let lift = Brush::new([0, -64, -72], [64, 64, -64], "wall");
    let mut studio =
        studio(&map().room(room("red")).brush_entity(Entity::new("func_plat"), [lift]), with(Shadows::Flat));
    let cube = add_cube(&mut studio, 16);
    studio.view().angles.x = 90.0;
    studio.frame.scene.brushes.push(brush_at(2, [0.0; 3]));
    studio.frame.scene.models.push(ModelEntity { light: Vec3::ZERO, ..model_at(cube, [8.0, 30.0, -40.0]) });
    let picture = studio.shoot();
    let is_grey_shade = |&&[red, green, _]: &&Color| red == green && (60..110).contains(&red);
    assert!(picture.pixels.iter().filter(is_grey_shade).count() > 50);
    assert!(
        picture.pixels.iter().all(|&[red, green, _]| red == green || red > 250),
        "the floor far below is shaded"
    );
}

#[test]
fn a_pillar_shades_the_wall_on_its_far_side_and_nothing_shades_itself() {
    let mut studio = studio(&dark_room(), with(Shadows::Mapped));
    studio.frame.scene.lights.push(light_at(LAMP, 350.0));
    let open = studio.shoot();
    for (x, y) in (1..127).flat_map(|x| (1..127).map(move |y| (x, y))) {
        let offset = Vec3::new(128.0, 127.0 - 2.0 * x as f32, 127.0 - 2.0 * y as f32) - Vec3::from(LAMP);
        let wanted = (350.0 - offset.length()) * (0.5 + 0.5 * offset.normalize().x);
        assert_sample(open.at(x, y), wanted.min(239.0) as i32);
    }
    studio.load(&dark_room().brush(pillar().light(0, 0)));
    let shaded = studio.shoot();
    assert_eq!(shaded.centre(), BLACK);
    assert_eq!([shaded.at(40, 64), shaded.at(94, 64)], [open.at(40, 64), open.at(94, 64)]);
    studio.frame.scene.lights[0].casts_shadows = false;
    assert_eq!(studio.shoot().centre(), open.centre());
    studio.frame.settings.look = Look::default();
    assert!(sample(studio.shoot().centre()) > 100);
}

#[test]
fn no_light_gets_through_a_thin_wall_from_any_side() {
    for axis in 0..3 {
        for way in [-1, 1] {
            let (mut mins, mut maxs) = ([-128; 3], [128; 3]);
            (mins[axis], maxs[axis]) = (way * 64 - 4, way * 64 + 4);
            let map = dark_room().brush(Brush::new(mins, maxs, "wall").light(0, 0));
            let mut studio = studio(&map, with(Shadows::Mapped));
            let behind = |distance: f32| Vec3::AXES[axis] * way as f32 * distance;
            // The eye's back is to the thin wall, where light would fall on all others.
            studio.view().angles =
                [Vec3::Y * 180.0, Vec3::Y * -90.0, Vec3::X * 90.0][axis] + Vec3::X * 90.0 * (1 - way) as f32;
            studio.frame.scene.lights =
                [69.0, 100.0].map(|distance| light_at(behind(distance).into(), 600.0)).into();
            assert_eq!(studio.shoot().count(BLACK), (SIDE * SIDE) as usize, "{axis} {way}");
            studio.frame.scene.lights = vec![light_at(behind(50.0).into(), 600.0)];
            assert_eq!(studio.shoot().count(BLACK), 0, "{axis} {way}");
        }
    }
}

#[test]
fn models_cast_from_out_of_view_but_not_from_their_own_light() {
    let mut studio = studio(&dark_room(), with(Shadows::Mapped));
    studio.frame.scene.lights.push(light_at(LAMP, 350.0));
    for model in [add_cube(&mut studio, 4), add_iqm(&mut studio, 4.0)] {
        studio.frame.scene.models = vec![model_at(model, [50.0, 72.0, 0.0])];
        assert_eq!(studio.shoot().centre(), BLACK);
        studio.frame.scene.models = vec![model_at(model, LAMP)];
        assert!(sample(studio.shoot().centre()) > 100);
    }
}

#[test]
fn the_weapon_in_hand_is_not_shaded_by_a_wall_that_it_reaches_into() {
    let mut studio = studio(&dark_room(), Look { model_light: true, ..with(Shadows::Mapped) });
    let cube = add_cube(&mut studio, 8);
    studio.view().origin.x = 112.0;
    studio.frame.scene.view_model = Some(model_at(cube, [152.0, 0.0, 0.0]));
    studio.frame.scene.lights.push(light_at(LAMP, 350.0));
    let shadowed = studio.shoot().centre();
    studio.frame.scene.lights[0].casts_shadows = false;
    assert!(sample(shadowed) > 50 && shadowed == studio.shoot().centre(), "{shadowed:?}");
}

#[test]
fn textures_alone_have_no_light_or_shadow_in_any_look() {
    let mut studio = studio(&dark_room(), Look::default());
    let cube = add_cube(&mut studio, 16);
    studio.frame.settings.shading = Shading::TexturesOnly;
    studio.frame.scene.models.push(model_at(cube, [96.0, 0.0, -80.0]));
    studio.frame.scene.lights.push(light_at(LAMP, 350.0));
    studio.view().angles.x = 45.0;
    let classic = studio.shoot();
    studio.frame.settings.look = Look { model_light: true, realtime: true, ..with(Shadows::Mapped) };
    assert!(studio.shoot().pixels == classic.pixels);
    assert_eq!(studio.frame.report.shadow_tiles, 0);
}

#[test]
fn lights_past_the_atlas_still_shine() {
    let mut studio = studio(&dark_room(), with(Shadows::Mapped));
    let spots = (0..100).map(|spot| (spot % 10 * 12 + 8, spot / 10 * 12 + 8));
    let beside = |pixel: u32| 127.0 - 2.0 * pixel as f32;
    studio
        .frame
        .scene
        .lights
        .extend(spots.clone().map(|(x, y)| light_at([124.0, beside(x), beside(y)], 12.0)));
    studio.frame.scene.lights.iter_mut().for_each(|light| light.color *= 10.0);
    let picture = studio.shoot();
    for (x, y) in spots {
        assert_sample(picture.at(x, y), 80);
        assert_eq!(picture.at(x - 6, y - 6), BLACK);
    }
    assert!(studio.frame.report.shadow_tiles <= 16 * 6);
}
