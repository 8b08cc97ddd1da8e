//! Skyrooms, and the views and lines that mappers work with.

use glam::Vec3;
use temblor_scene::{OcclusionCulling, Shading, Stroke, View};
use temblor_testkit::{Brush, Mdl, Side};

use crate::studio::*;

const ALL: usize = (SIDE * SIDE) as usize;

/// The camera faces sky. Far off is a sealed green room with a red ceiling and sky to the south.
fn with_skyroom() -> Studio {
    let far = Brush::new([1000, -WALL, -WALL], [1256, WALL, WALL], "green")
        .side(Side::Top, "red")
        .side(Side::South, "sky1");
    let pillar = Brush::new([60, 20, -WALL], [64, 40, WALL], "wall");
    let mut studio =
        Studio::new(&map().with_vis().room(room("wall").side(Side::East, "sky1")).brush(pillar).room(far));
    studio.frame.scene.skyroom = Some(View { origin: Vec3::X * 1128.0, ..*studio.view() });
    studio
}

#[test]
fn the_sky_shows_the_skyroom_and_what_is_in_it() {
    let mut studio = with_skyroom();
    let picture = studio.shoot();
    assert_near(picture.at(32, 64), GREY);
    assert_eq!(picture.count(GREEN) + picture.count(GREY), ALL);

    // A model in the skyroom is seen, and one behind the sky is not.
    let cube = studio.add_mdl(&Mdl::cube(8));
    studio.frame.scene.models.push(model_at(cube, [200.0, 0.0, 0.0]));
    assert!(studio.shoot() == picture);
    studio.frame.scene.models.push(model_at(cube, [1200.0, 0.0, 0.0]));
    let with_model = studio.shoot();
    assert_ne!(with_model.centre(), picture.centre());
    studio.frame.settings.occlusion = OcclusionCulling::Always;
    assert!((0..3).all(|_| studio.shoot() == with_model) && studio.frame.report.hidden_triangles.is_some());

    for (angles, color) in [(Vec3::X * -90.0, RED), (Vec3::Y * -90.0, BLUE)] {
        studio.frame.scene.skyroom.as_mut().unwrap().angles = angles;
        assert_near(studio.shoot().centre(), color);
    }
}

#[test]
fn a_skyroom_costs_nothing_while_no_sky_is_in_view() {
    let mut studio = with_skyroom();
    studio.view().angles.y = 180.0;
    let cost = |studio: &mut Studio| {
        (studio.shoot().count(GREY), studio.frame.report.draws, studio.frame.report.triangles)
    };
    let with_room = cost(&mut studio);
    studio.frame.scene.skyroom = None;
    assert_eq!(with_room, cost(&mut studio));
}

#[test]
fn light_and_textures_can_be_seen_apart() {
    let mut studio = Studio::new(&map().room(room("red").coloured_light(0, [40, 80, 120])));
    for (shading, color) in
        [(Shading::Full, [80, 0, 0]), (Shading::LightOnly, [40, 80, 120]), (Shading::TexturesOnly, RED)]
    {
        studio.frame.settings.shading = shading;
        assert_eq!(studio.shoot().count(color), ALL, "{shading:?}");
    }
}

#[test]
fn locked_visibility_stays_behind_when_the_eye_leaves() {
    let mut studio = with_skyroom();
    studio.frame.scene.skyroom = None;
    studio.shoot();
    studio.view().origin.x = 1128.0;
    for (is_locked, color) in [(true, BLACK), (false, GREEN)] {
        studio.frame.settings.lock_visibility = is_locked;
        assert_near(studio.shoot().centre(), color);
    }
}

#[test]
fn lines_have_one_width_and_another_colour_behind_walls() {
    let mut studio = Studio::plain();
    let stroke =
        Stroke { width: 4.0 * 720.0 / SIDE as f32, color: [255, 0, 0, 255], hidden_color: [0, 0, 255, 255] };
    // From behind the eye, under it, and out through the wall.
    studio.frame.scene.lines.push(stroke.line(Vec3::new(-100.0, 0.0, -64.0), Vec3::new(256.0, 0.0, -64.0)));
    studio.frame.scene.lines.push(stroke.line(Vec3::splat(-50.0), Vec3::new(-9.0, 50.0, 50.0)));
    let picture = studio.shoot();
    assert_eq!([picture.extent(BLUE), picture.extent(RED)], [Some([62, 80, 4, 16]), Some([62, 96, 4, 32])]);
}
