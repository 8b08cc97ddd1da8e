//! Culling on the GPU saves work and changes no picture.

use glam::Vec3;
use temblor_assets::Model;
use temblor_scene::{BrushEntity, ModelEntity, OcclusionCulling};
use temblor_testkit::{Brush, Mdl, palette};

use crate::city::{BLOCK, city};
use crate::studio::*;

const SIDE: i32 = 8;

/// The city, with models and crates at every crossing, some of them see-through.
fn inhabited(occlusion: OcclusionCulling, face_size: i32) -> Studio {
    let glass = Brush::new([-32, 100, 0], [32, 104, 90], "{fence");
    let mut studio = Studio::new(&city(SIDE, face_size).brush(glass));
    let model = studio.add_mdl(
        &Mdl::cube(6).frame("tall", [-2, -2, -6], [2, 2, 30]).skin(flat(palette::BLUE).without_backdrop()),
    );
    let item =
        studio.add(Model::Brush { bsp: bsp(&map().brush(Brush::new([-8; 3], [8; 3], "green"))), index: 0 });
    for place in 0..SIDE * SIDE {
        let [x, y] = [place % SIDE, place / SIDE].map(|place| (place * BLOCK) as f32);
        let (angles, alpha) =
            (Vec3::new(0.0, place as f32 * 23.0, 0.0), if place % 7 == 3 { 0.5 } else { 1.0 });
        let scene = &mut studio.frame.scene;
        scene.models.push(ModelEntity {
            poses: [0, 1],
            blend: place as f32 / 64.0,
            angles,
            alpha,
            ..model_at(model, [x + 9.0, y + 70.0, 20.0])
        });
        scene.brushes.push(BrushEntity { angles, alpha, ..brush_at(item, [x + 70.0, y - 11.0, 31.0]) });
    }
    studio.frame.scene.view_model = Some(model_at(model, [0.0; 3]));
    (studio.frame.size, studio.frame.settings.occlusion, studio.frame.settings.speeds) =
        ([203, 150], occlusion, true);
    studio
}

#[test]
fn a_flight_through_a_city_looks_the_same_with_and_without_it() {
    let mut studios = [OcclusionCulling::Off, OcclusionCulling::Always].map(|mode| inhabited(mode, 64));
    let mut triangles = [0; 2];
    for step in 0..90 {
        // Along a street while turning, then up over the roofs, with a jump to another street now and then.
        let (street, along) = ((step / 15 * 3 % SIDE * BLOCK) as f32, step as f32 * 19.3);
        let origin = Vec3::new(street + 3.3, along, 41.7 + (step - 60).max(0) as f32 * 25.0);
        let angles = Vec3::new(step as f32 % 50.0 - 20.0, 90.0 + step as f32 * 17.0, step as f32 % 7.0);
        let [off, on] = studios.each_mut().map(|studio| {
            (studio.view().origin, studio.view().angles) = (origin, angles);
            studio.frame.scene.view_model.as_mut().unwrap().origin = origin + Vec3::new(0.0, 30.0, -12.0);
            studio.frame.scene.lights = vec![light_at([street, along + 100.0, 50.0], 200.0)];
            studio.frame.size[0] = if step < 70 { 203 } else { 77 };
            studio.shoot()
        });
        let differing = off.pixels.iter().zip(&on.pixels).filter(|(off, on)| off != on).count();
        assert_eq!(differing, 0, "at step {step}");
        triangles = [0, 1].map(|mode| triangles[mode] + studios[mode].frame.report.triangles);
    }
    assert!(triangles[1] * 5 < triangles[0] * 3, "{triangles:?}");
}

#[test]
fn a_wall_hides_models_and_brush_entities() {
    let mut studio =
        Studio::new(&map().room(room("wall")).brush(Brush::new([32, -128, -128], [40, 128, 128], "red")));
    studio.frame.settings.occlusion = OcclusionCulling::Always;
    let hidden = |studio: &mut Studio| {
        (0..4).for_each(|_| assert_near(studio.shoot().centre(), RED));
        studio.frame.report.hidden_triangles.unwrap()
    };
    let of_the_map = hidden(&mut studio);
    let model = studio.add_mdl(&Mdl::cube(8));
    // A large one is sifted, and a tiny one thinned.
    studio
        .frame
        .scene
        .models
        .extend([1.0, 0.1].map(|scale| ModelEntity { scale, ..model_at(model, [90.0, 0.0, 0.0]) }));
    assert_eq!(hidden(&mut studio), of_the_map + 24);
    let item =
        studio.add(Model::Brush { bsp: bsp(&map().brush(Brush::new([-8; 3], [8; 3], "green"))), index: 0 });
    studio.frame.scene.brushes.push(brush_at(item, [90.0, 40.0, 0.0]));
    assert_eq!(hidden(&mut studio), of_the_map + 24 + 6);
}

#[test]
fn by_default_it_works_in_a_city_and_costs_nothing_in_a_room() {
    let is_on = |mut studio: Studio| {
        (0..5).for_each(|_| drop(studio.shoot()));
        studio.frame.report.hidden_triangles.is_some()
    };
    let mut street = inhabited(OcclusionCulling::WhereItPays, 32);
    (street.view().origin, street.view().angles) = (Vec3::new(0.0, 0.0, 40.0), Vec3::new(0.0, 45.0, 0.0));
    assert_eq!([is_on(street), is_on(Studio::plain())], [true, false]);
}
