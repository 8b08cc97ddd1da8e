//! Scrolling skies and skyboxes.

use std::sync::Arc;

use glam::Vec3;
use temblor_assets::{Bitmap, Skybox};
use temblor_scene::Fog;
use temblor_testkit::{Image, Mdl, palette};

use crate::studio::*;

/// Red clouds that cover half of a blue sky.
fn cloudy() -> Studio {
    let sky = Image::from_fn(256, 128, |x, _| match x {
        0..64 => palette::RED,
        64..128 => palette::BLACK,
        _ => palette::BLUE,
    });
    let mut studio = Studio::new(&map().texture("sky1", sky).room(room("sky1")));
    studio.view().angles.x = -90.0;
    studio
}

#[test]
fn the_front_layer_scrolls_over_the_back() {
    let mut studio = cloudy();
    for (time, color) in [(2.0, RED), (6.0, BLUE), (8e6 + 2.0, RED)] {
        studio.frame.scene.time = time;
        assert_near(studio.shoot().centre(), color);
    }
    studio.frame.settings.sky_alpha = 0.5;
    assert_near(studio.shoot().centre(), [128, 0, 128]);
}

#[test]
fn the_sky_is_infinitely_far_and_hides_what_is_behind_it() {
    let mut studio = cloudy();
    studio.frame.scene.time = 2.0;
    let red = studio.shoot().count(RED);
    studio.view().origin = Vec3::new(30.0, 50.0, 70.0);
    let cube = studio.add_mdl(&Mdl::cube(16));
    studio.frame.scene.models.push(model_at(cube, [30.0, 50.0, 200.0]));
    assert!(studio.shoot().count(RED).abs_diff(red) < 10);
}

#[test]
fn a_fast_sky_is_one_colour_and_takes_fog() {
    let mut studio = cloudy();
    studio.frame.settings.fast_sky = true;
    assert_eq!(studio.shoot().count([128, 0, 128]), (SIDE * SIDE) as usize);
    studio.frame.scene.fog = Fog { density: 0.01, color: Vec3::Y, sky: 0.25 };
    assert_near(studio.shoot().centre(), [96, 64, 96]);
}

#[test]
fn each_side_of_a_skybox_is_in_its_place_and_upright() {
    let sides = std::array::from_fn(|side| {
        let pixel = |at: u8| [side as u8 * 40, at % 2 * 255, at / 2 * 255, 255];
        Bitmap::Rgba(temblor_assets::Image { width: 2, height: 2, rgba: (0..4).flat_map(pixel).collect() })
    });
    let mut studio = cloudy();
    studio.frame.scene.skybox = Some(Arc::new(Skybox { sides }));
    let looks = [(0.0, 0.0), (0.0, 90.0), (0.0, 180.0), (0.0, 270.0), (-90.0, 0.0), (90.0, 0.0)];
    for (side, (pitch, yaw)) in (0..).zip(looks) {
        studio.view().angles = Vec3::new(pitch, yaw, 0.0);
        let picture = studio.shoot();
        assert_near(picture.at(32, 32), [side * 40, 0, 0]);
        assert_near(picture.at(96, 32), [side * 40, 255, 0]);
    }
    studio.frame.scene.skybox = None;
    assert!(studio.shoot().count(BLUE) > 4000);
}
