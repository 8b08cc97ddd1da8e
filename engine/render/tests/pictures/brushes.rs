//! Textures, liquids, brush entities and culling.

use glam::Vec3;
use temblor_scene::{BrushEntity, Fog, MipFilter};
use temblor_testkit::{Brush, BspFormat, Entity, Image, MapBuilder, Side, palette};

use crate::studio::*;

/// A grey room whose model 2 is a cube that reaches 16 from its origin.
fn with_cube(map: MapBuilder, texture: &str) -> Studio {
    Studio::new(
        &map.room(room("wall"))
            .brush_entity(Entity::new("func_wall"), [Brush::new([-16; 3], [16; 3], texture)]),
    )
}

#[test]
fn walls_are_where_they_belong_in_every_format() {
    let walls = room("wall").side(Side::North, "red").side(Side::Top, "green").side(Side::Bottom, "blue");
    for format in BspFormat::ALL {
        let mut studio = Studio::new(&map().format(format).room(walls.clone()));
        studio.view().origin.x = -100.0;
        let picture = studio.shoot();
        for ((x, y), color) in [((2, 64), RED), ((125, 64), GREY), ((64, 2), GREEN), ((64, 125), BLUE)] {
            assert_near(picture.at(x, y), color);
        }
    }
}

#[test]
fn textures_of_any_size_repeat_a_texel_to_a_unit() {
    let mut studio = Studio::plain();
    studio.view().origin.x = 64.0;
    for (width, height) in [(16, 16), (48, 96), (16, 128), (320, 16)] {
        let marked =
            Image::from_fn(width, height, |x, y| if x < 8 && y < 8 { palette::RED } else { palette::BLUE });
        studio.load(&map().texture("marked", marked).room(room("marked")));
        let picture = studio.shoot();
        for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
            let (s, t) =
                ((63 - x as i32).rem_euclid(width as i32), (y as i32 - 64).rem_euclid(height as i32));
            assert_near(picture.at(x, y), if s < 8 && t < 8 { RED } else { BLUE });
        }
    }
}

#[test]
fn filters_smooth_or_keep_texels() {
    let checks = Image::checker(16, 16, 1, [palette::RED, palette::BLUE]);
    let mut studio = Studio::new(&map().texture("checks", checks).room(room("checks")));
    let pure_share = |studio: &mut Studio| {
        let picture = studio.shoot();
        (picture.count(RED) + picture.count(BLUE)) * 100 / picture.pixels.len()
    };
    studio.view().origin.x = 120.0;
    assert_eq!(pure_share(&mut studio), 100);
    studio.frame.settings.filter.smooth = true;
    assert!(pure_share(&mut studio) < 10);

    studio.view().origin.x = -60.0;
    studio.frame.settings.filter.smooth = false;
    assert_near(studio.shoot().centre(), [128, 0, 128]);
    studio.frame.settings.filter.mips = MipFilter::Off;
    assert_eq!(pure_share(&mut studio), 100);
}

#[test]
fn anisotropy_leaves_near_texels_square() {
    let checks = Image::checker(16, 16, 1, [palette::RED, palette::BLUE]);
    let mut studio = Studio::new(&map().texture("checks", checks).room(room("checks")));
    studio.view().origin.x = 120.0;
    studio.frame.settings.anisotropy = 8;
    let picture = studio.shoot();
    // A texel is eight pixels wide.
    assert_eq!(picture.at(65, 65), picture.at(70, 70));
    assert_ne!(picture.at(70, 65), picture.at(73, 65));
}

#[test]
fn textures_animate_and_each_entity_picks_its_set() {
    let frames = [("+0sign", palette::RED), ("+1sign", palette::GREEN), ("+asign", palette::BLUE)];
    let mut studio = with_cube(
        frames.into_iter().fold(map(), |map, (name, color)| map.texture(name, flat(color))),
        "+0sign",
    );
    let pressed = BrushEntity { alternate: true, ..brush_at(2, [80.0, -32.0, 0.0]) };
    studio.frame.scene.brushes = vec![brush_at(2, [80.0, 32.0, 0.0]), pressed];
    for (time, color) in [(0.1, RED), (0.3, GREEN), (0.5, RED)] {
        studio.frame.scene.time = time;
        let picture = studio.shoot();
        assert_near(picture.at(32, 64), color);
        assert_near(picture.at(96, 64), BLUE);
    }
}

#[test]
fn brush_entities_move_scale_and_fade() {
    let mut studio = with_cube(map(), "red");
    studio.frame.scene.brushes = vec![brush_at(2, [80.0, 0.0, 8.0])];
    assert_eq!(studio.shoot().extent(RED), Some([48, 40, 32, 32]));
    studio.frame.scene.brushes = vec![BrushEntity { scale: 2.0, ..brush_at(2, [96.0, 0.0, 0.0]) }];
    assert_eq!(studio.shoot().extent(RED), Some([32, 32, 64, 64]));
    studio.frame.scene.brushes[0].alpha = 0.25;
    assert_near(studio.shoot().centre(), [166, 102, 102]);
}

#[test]
fn a_flush_door_gives_way_to_the_wall() {
    let mut studio = with_cube(map(), "red");
    studio.frame.scene.brushes = vec![brush_at(2, [144.0, 0.0, 0.0])];
    studio.view().angles = Vec3::new(5.0, 17.0, 0.0);
    assert_eq!(studio.shoot().count(RED), 0);
    studio.frame.scene.brushes[0].origin.x -= 0.25;
    assert!(studio.shoot().count(RED) > 200);
}

#[test]
fn liquids_ripple() {
    let waves = Image::checker(64, 64, 16, [palette::BLUE, palette::GREEN]);
    let pool = Brush::new([64, -128, -128], [128; 3], "*waves");
    let mut studio = Studio::new(&map().texture("*waves", waves).room(room("wall")).brush(pool));
    let first = studio.shoot();
    studio.frame.scene.time = 1.0;
    assert!(first.count(BLUE) > 4000 && first != studio.shoot());
}

#[test]
fn sheets_of_liquid_blend_from_far_to_near_and_never_flicker() {
    let sheet = |x, texture| Brush::new([x, -128, -128], [x + 16, 128, 128], texture);
    let liquids = map().texture("*water", flat(palette::BLUE)).texture("*lava", flat(palette::RED));
    let black_room = room("wall").light(0, 0);
    let mut studio =
        Studio::new(&liquids.room(black_room).brush(sheet(32, "*water")).brush(sheet(96, "*lava")));
    studio.frame.scene.liquid_alpha = [0.7, 1.0, 0.5, 1.0];
    let first = studio.shoot();
    // Each sheet has two surfaces.
    assert_near(first.centre(), [17, 0, 232]);
    studio.load(
        &map()
            .texture("*water", flat(palette::BLUE))
            .room(room("wall").light(0, 0))
            .brush(sheet(32, "*water"))
            .brush(sheet(96, "*water")),
    );
    studio.frame.scene.liquid_alpha = [0.7; 4];
    let first = studio.shoot();
    assert_near(first.centre(), [0, 0, 253]);
    assert!((0..100).all(|_| studio.shoot() == first));
}

#[test]
fn fog_thickens_with_depth_and_leaves_no_trace_on_the_next_map() {
    let mut studio = Studio::plain();
    let clear = studio.shoot();
    studio.frame.scene.fog = Fog { density: 0.5, color: Vec3::X, sky: 0.5 };
    // 1/e of the wall survives.
    assert_near(studio.shoot().centre(), [211, 50, 50]);
    studio.frame.scene.fog = Fog::default();
    studio.load(&map().room(room("wall")));
    assert!(studio.shoot() == clear);
}

#[test]
fn nothing_is_too_far_to_draw() {
    let mut studio = with_cube(map(), "red");
    studio.view().origin.x = 200.0;
    studio.frame.scene.brushes = vec![BrushEntity { scale: 1e5, ..brush_at(2, [1e7, 0.0, 0.0]) }];
    assert_near(studio.shoot().centre(), RED);
}

#[test]
fn what_vis_hides_is_not_drawn_unless_asked() {
    let far_room = Brush::new([256, -64, -64], [384, 64, 64], "red");
    let mut studio = Studio::new(&map().with_vis().room(room("wall")).room(far_room));
    studio.frame.settings.show_triangles = 1;
    let outlines = studio.shoot().count([255; 3]);
    studio.frame.settings.no_vis = true;
    assert!(outlines > 100 && studio.shoot().count([255; 3]) > outlines + 100);
    studio.frame.settings.show_triangles = 2;
    assert!(studio.shoot().count([255; 3]) <= outlines);

    studio.frame.settings.no_vis = false;
    studio.frame.settings.show_triangles = 0;
    studio.view().origin.x = 200.0;
    assert_near(studio.shoot().centre(), RED);
}

#[test]
fn culling_leaves_no_hole_from_any_angle() {
    let mut studio = Studio::new(&map().face_size(16).with_vis().room(room("wall")));
    for step in 0..24 {
        let step = step as f32;
        studio.view().angles = Vec3::new(step * 7.0 - 80.0, step * 47.0, step * 13.0);
        studio.view().origin = Vec3::new(step * 9.0 - 110.0, 100.0 - step * 8.0, step * 4.0);
        assert_eq!(studio.shoot().count(GREY), (SIDE * SIDE) as usize, "step {step}");
    }
}
