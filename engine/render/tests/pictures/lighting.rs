//! Light styles, dynamic lights and fullbrights on the map's faces.

use glam::Vec3;
use temblor_assets::Model;
use temblor_scene::{BrushEntity, DynamicLight};
use temblor_testkit::{Brush, Entity, Image, palette};

use crate::studio::*;

fn dark_room() -> Brush {
    room("wall").light(0, 0)
}

/// The grey wall under light that totals `samples`.
fn lit_grey(samples: [u32; 3]) -> Color {
    samples.map(|sample| (136 * 2 * sample / 255).min(255) as u8)
}

#[test]
fn one_to_four_styles_add_up() {
    let layers = [(0, [10, 0, 0]), (3, [0, 40, 0]), (70, [0, 0, 60]), (200, [30, 20, 10])];
    let totals = [[10, 0, 0], [10, 20, 0], [10, 20, 120], [100, 80, 150]];
    let mut studio = Studio::plain();
    for (style, value) in [(3, 0.5), (70, 2.0), (200, 3.0)] {
        studio.frame.scene.light_styles[style] = value;
    }
    for (count, total) in (1..).zip(totals) {
        let lit = layers
            .iter()
            .take(count)
            .fold(room("wall"), |room, &(style, color)| room.coloured_light(style, color));
        studio.load(&map().room(lit));
        assert_eq!(studio.shoot().count(lit_grey(total)), (SIDE * SIDE) as usize, "{count} styles");
    }
}

#[test]
fn samples_lie_where_they_were_taken() {
    let ramp = |[_, y, z]: [i32; 3]| [(y + 128).clamp(0, 255) as u8, (z + 128).clamp(0, 255) as u8, 0];
    let picture = Studio::new(&map().room(room("wall").light_by_position(0, ramp))).shoot();
    for (x, y) in [(20, 100), (64, 64), (110, 30)] {
        assert_near(picture.at(x, y), lit_grey([255 - 2 * x, 255 - 2 * y, 0]));
    }
}

#[test]
fn bright_orange_light_stays_orange() {
    let lit = room("dark").coloured_light(0, [255, 128, 0]).coloured_light(1, [255, 128, 0]);
    let mut studio = Studio::new(&map().texture("dark", flat(2)).room(lit));
    studio.frame.scene.light_styles[1] = 2.0;
    let grey = palette::rgb(2)[0];
    assert_near(studio.shoot().centre(), [grey * 6, grey * 3, 0]);
}

#[test]
fn overbright_can_be_turned_off() {
    let mut studio = Studio::new(&map().room(room("wall").light(0, 200)));
    assert_near(studio.shoot().centre(), lit_grey([200; 3]));
    studio.frame.settings.overbright = false;
    assert_near(studio.shoot().centre(), GREY);
}

#[test]
fn faces_with_no_samples_are_black_unless_the_map_has_none() {
    let unlit = map().room(room("wall").no_lightmap());
    assert_near(Studio::new(&unlit).shoot().centre(), GREY);
    let mut studio = Studio::new(&unlit.brush(Brush::new([-100; 3], [-90; 3], "wall").light(0, 255)));
    assert_eq!(studio.shoot().count(BLACK), (SIDE * SIDE) as usize);
}

#[test]
fn fullbrights_glow_in_the_dark() {
    let lamp = Image::halves(32, 32, palette::FULLBRIGHT_RED, palette::GREEN);
    let mut studio = Studio::new(&map().texture("lamp", lamp).room(room("lamp").light(0, 0)));
    let picture = studio.shoot();
    assert_eq!([picture.count(RED), picture.count(BLACK)], [(SIDE * SIDE / 2) as usize; 2]);
    studio.frame.settings.fullbrights = false;
    assert_eq!(studio.shoot().count(RED), 0);
}

#[test]
fn a_dynamic_light_falls_off_as_in_quake() {
    let mut studio = Studio::new(&map().room(dark_room()));
    studio
        .frame
        .scene
        .lights
        .push(DynamicLight { color: Vec3::new(1.0, 0.5, 0.0), ..light_at([98.0, -1.0, -1.0], 130.0) });
    let picture = studio.shoot();
    assert_near(picture.centre(), lit_grey([100, 50, 0]));
    assert_near(picture.at(94, 64), lit_grey([40, 20, 0]));
    assert_near(picture.at(64, 5), BLACK);
}

#[test]
fn a_light_looks_the_same_alone_and_in_a_cluster() {
    let mut studio = Studio::new(&map().room(dark_room()));
    studio.view().angles = Vec3::new(20.0, 30.0, 10.0);
    studio.frame.scene.lights.push(DynamicLight { min_light: 32.0, ..light_at([60.0, 70.0, -80.0], 190.0) });
    let alone = studio.shoot();
    studio.frame.scene.lights.extend([light_at([50.0, 30.0, -20.0], 1.0); 40]);
    studio.frame.scene.lights.reverse();
    assert!(alone.count(BLACK) < 14_000);
    studio
        .shoot()
        .pixels
        .into_iter()
        .zip(alone.pixels)
        .for_each(|(found, wanted)| assert_near(found, wanted));
}

#[test]
fn each_of_256_lights_shines() {
    let mut studio = Studio::new(&map().room(dark_room()));
    let spots = (0..256).map(|spot| (spot % 16 * 8 + 4, spot / 16 * 8 + 4));
    let beside = |pixel: u32| 127.0 - 2.0 * pixel as f32;
    let lights = spots.clone().map(|(x, y)| light_at([127.0, beside(x), beside(y)], 6.0));
    studio.frame.scene.lights.extend(lights.map(|light| DynamicLight { color: Vec3::X * 20.0, ..light }));
    studio.frame.scene.lights.extend([light_at([900.0, 0.0, 0.0], 6.0), light_at([f32::NAN; 3], 6.0)]);
    let picture = studio.shoot();
    for (x, y) in spots {
        assert_near(picture.at(x, y), lit_grey([100, 0, 0]));
        assert_near(picture.at(x - 4, y - 4), BLACK);
    }
}

#[test]
fn a_moved_and_turned_brush_model_is_lit_where_it_stands() {
    let hall = Brush::new([-128; 3], [1200, 128, 128], "wall").light(0, 0);
    let slab = Brush::new([-40, 0, -40], [40, 8, 40], "wall").light(0, 0);
    let mut studio = Studio::new(&map().room(hall).brush_entity(Entity::new("func_door"), [slab]));
    studio
        .frame
        .scene
        .brushes
        .push(BrushEntity { angles: Vec3::Y * -90.0, ..brush_at(2, [1000.0, 0.0, 0.0]) });
    studio.view().origin.x = 936.0;
    studio.frame.scene.lights = vec![light_at([0.0, -20.0, 0.0], 120.0)];
    assert_near(studio.shoot().centre(), BLACK);
    studio.frame.scene.lights = vec![light_at([980.0, 0.0, 0.0], 120.0)];
    assert_near(studio.shoot().centre(), lit_grey([100; 3]));
}

#[test]
fn each_copy_of_an_item_is_lit_apart() {
    let mut studio = Studio::new(&map().room(dark_room()));
    let item = map().brush(Brush::new([0, -8, -8], [16, 8, 8], "green").light(0, 0));
    let item = studio.add(Model::Brush { bsp: bsp(&item), index: 0 });
    studio.frame.scene.brushes = vec![brush_at(item, [64.0, 40.0, 0.0]), brush_at(item, [64.0, -40.0, 0.0])];
    studio.frame.scene.lights.push(light_at([54.0, 39.5, -0.5], 60.0));
    let picture = studio.shoot();
    assert_near(picture.at(24, 64), [0, 100, 0]);
    assert_near(picture.at(104, 64), BLACK);
}

#[test]
fn lit_water_takes_baked_and_dynamic_light() {
    let pool = Brush::new([64, -128, -128], [128; 3], "*water").light(0, 32);
    let mut studio = Studio::new(&map().texture("*water", flat(palette::BLUE)).room(dark_room()).brush(pool));
    assert_near(studio.shoot().centre(), [0, 0, 64]);
    studio.frame.scene.lights.push(light_at([44.0, -0.5, -0.5], 70.0));
    assert_near(studio.shoot().centre(), [0, 0, 164]);
    studio.frame.settings.lit_water = false;
    assert_near(studio.shoot().centre(), BLUE);
}

#[test]
fn a_fence_in_dynamic_light_has_no_dark_fringe() {
    let bars = Image::checker(16, 16, 8, [palette::GREEN, palette::TRANSPARENT]);
    let fence = Brush::new([64, -128, -128], [65, 128, 128], "{bars").light(0, 0);
    let mut studio = Studio::new(&map().texture("{bars", bars).room(room("red").light(0, 128)).brush(fence));
    studio.frame.scene.lights.push(light_at([60.0, 0.0, 0.0], 600.0));
    studio.view().angles.z = 20.0;
    for smooth in [false, true] {
        studio.frame.settings.filter.smooth = smooth;
        let picture = studio.shoot();
        assert!(picture.count(GREEN) > 5000 && picture.count(RED) > 5000);
        assert_eq!(picture.count(GREEN) + picture.count(RED), picture.pixels.len());
    }
}

#[test]
fn a_fence_can_have_fullbrights_too() {
    let stripes = [palette::FULLBRIGHT_GREEN, palette::TRANSPARENT, palette::BLUE, palette::TRANSPARENT];
    let neon = Image::from_fn(32, 32, |x, _| stripes[x / 8]);
    let fence = Brush::new([64, -128, -128], [65, 128, 128], "{neon").light(0, 0);
    let picture = Studio::new(&map().texture("{neon", neon).room(room("red")).brush(fence)).shoot();
    assert_eq!([GREEN, BLACK, RED].map(|color| picture.count(color)), [4096, 4096, 8192]);
}
