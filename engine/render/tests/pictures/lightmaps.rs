//! Light that BSPX lumps make finer, brighter or more varied.

use glam::Vec3;
use temblor_scene::BrushEntity;
use temblor_testkit::{Brush, Entity, MapBuilder};
use temblor_world::light_below;

use crate::studio::*;

/// Waves that ordinary samples are too far apart to show, on a ramp that shows which way is which.
fn waves([x, y, _]: [i32; 3]) -> [u8; 3] {
    [(x.rem_euclid(16) - 8).unsigned_abs() as u8 * 25, (y + 128).clamp(0, 255) as u8 / 2, 0]
}

/// Checks the floor against the light that a model there gets, and returns how much its red varies.
#[track_caller]
fn floor_agrees(studio: &mut Studio, map: &MapBuilder) -> u8 {
    studio.load(map);
    studio.view().angles.x = 90.0;
    let (picture, scene) = (studio.shoot(), &studio.frame.scene);
    let reds = (20..100).map(|y| {
        let (x, from_middle) = (y * 7 % SIDE, |pixel: u32| WALL as f32 - 2.0 * pixel as f32 - 1.0);
        let point = Vec3::new(from_middle(y), from_middle(x), 0.0);
        let light = light_below(&scene.level.as_ref().unwrap().world, point, &scene.light_styles);
        assert_near(picture.at(x, y), (light * 136.0 * 2.0 / 255.0).round().as_u8vec3().to_array());
        picture.at(x, y)[0]
    });
    reds.clone().max().unwrap() - reds.min().unwrap()
}

#[test]
fn the_picture_and_the_light_at_a_point_agree_at_every_spacing() {
    let mut studio = Studio::plain();
    let wavy = || map().room(room("wall").light_by_position(0, waves).coloured_light(9, [0, 0, 50]));
    assert!(floor_agrees(&mut studio, &wavy()) < 3);
    for fine in [wavy().shifted_light(2), wavy().decoupled_light(4), wavy().decoupled_light(8).hdr_light(0)] {
        assert!(floor_agrees(&mut studio, &fine) > 150);
    }
}

#[test]
fn a_face_may_be_wider_than_511_samples() {
    let hall = Brush::new([-300, -WALL, -WALL], [300, WALL, -WALL + 200], "wall");
    let map = map().face_size(1024).room(hall.light(0, 0).light_by_position(1, waves)).shifted_light(1);
    assert!(bsp(&map).faces.iter().any(|face| face.lightmap.size[0] > 511));
    assert!(floor_agrees(&mut Studio::plain(), &map) > 150);
}

#[test]
fn sixteen_styles_up_to_1023_add_up_on_walls_and_doors() {
    let styles = |first: u16| (0..16).map(move |slot| first + slot * 15);
    let lit = |brush: Brush, first| {
        styles(first)
            .zip(0..)
            .fold(brush, |brush, (style, slot)| brush.coloured_light(style, [slot * 10, 150 - slot * 10, 4]))
    };
    let mut studio = Studio::plain();
    for (first, is_hdr) in [(0, false), (798, false), (798, true)] {
        let door = lit(Brush::new([60, -8, -8], [64, 8, 8], "wall"), first);
        let map = map().room(lit(room("wall"), first)).brush_entity(Entity::new("func_door"), [door]);
        studio.load(&if is_hdr { map.hdr_light(0) } else { map });
        studio.frame.scene.brushes = Vec::<BrushEntity>::from([brush_at(2, [0.0; 3])]);
        studio.frame.scene.light_styles.fill(0.0);
        for (slot, value) in [(2, 1.0), (15, 0.5)] {
            studio.frame.scene.light_styles[usize::from(first + slot * 15)] = value;
        }
        assert_eq!(studio.shoot().count([101, 139, 6]), (SIDE * SIDE) as usize, "from style {first}");
    }
}

#[test]
fn hdr_light_brightens_a_dark_wall_further_than_any_sample_can() {
    let dark = map().texture("dark", flat(1)).room(room("dark").coloured_light(0, [255, 128, 0]));
    let grey = temblor_testkit::palette::rgb(1)[0];
    assert_near(Studio::new(&dark.hdr_light(2)).shoot().centre(), [grey * 8, grey * 4, 0]);
}
