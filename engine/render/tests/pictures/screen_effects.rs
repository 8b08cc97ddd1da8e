//! What each screen-space effect means, and MSAA and the render scale.

use glam::{Vec2, Vec3, Vec4};
use temblor_canvas::Rect;
use temblor_scene::{
    BrushEntity, Buffer, Decal, Look, Mark, ModelEntity, OcclusionCulling, Particle, Shadows,
};
use temblor_testkit::{Brush, Entity, Image, MapBuilder, Mdl, Side, palette};

use crate::studio::*;

const MIDDLE: u32 = SIDE / 2;

/// A room whose floor meets the far wall at row 96.
fn low_room(texture: &str) -> Brush {
    Brush::new([-WALL, -512, -64], [WALL, 512, 512], texture)
}

fn with_lamps(map: MapBuilder) -> MapBuilder {
    map.texture("lamp", flat(palette::FULLBRIGHT_GREEN))
}

fn all_effects() -> Look {
    Look {
        occlusion: 1.0,
        glow: 1.0,
        decals: true,
        order_independent: true,
        soft_particles: true,
        ..Look::default()
    }
}

fn spot(position: [f32; 3], radius: f32) -> Decal {
    let color = Vec4::new(1.0, 0.0, 0.0, 1.0);
    Decal {
        position: position.into(),
        normal: Vec3::NEG_X,
        radius,
        angle: 0.0,
        color,
        mark: Mark::Spot,
        brush: None,
    }
}

/// The wall in its usual light, and under a `spot`.
const BARE: Color = [137; 3];
const STAINED: Color = [137, 0, 0];

#[test]
fn a_corner_darkens_and_a_flat_wall_does_not() {
    let mut studio = Studio::new(&map().room(low_room("wall")));
    let model = studio.add_mdl(&Mdl::cube(4).skin(flat(palette::RED).without_backdrop()));
    studio.frame.scene.models.push(model_at(model, [30.0, 0.0, 12.0]));
    let plain = studio.shoot();
    studio.frame.settings.look.occlusion = 1.0;
    let picture = studio.shoot();
    for row in [94, 96] {
        let reds: Vec<_> = (32..96).map(|x| picture.at(x, row)[0]).collect();
        let (least, most) = (*reds.iter().min().unwrap(), *reds.iter().max().unwrap());
        assert!(most < 115 && least > 40 && most - least < 8, "an even shadow along the corner: {reds:?}");
    }
    let upper_half = (SIDE * MIDDLE) as usize;
    assert!(
        picture.pixels[..upper_half] == plain.pixels[..upper_half],
        "no halo around what is far in front"
    );
    assert_eq!(picture.at(MIDDLE, 126), plain.at(MIDDLE, 126), "the open floor");

    studio.frame.scene.fog = temblor_scene::Fog { density: 1.0, color: Vec3::splat(0.5), sky: 0.0 };
    let fogged = studio.shoot();
    assert_near(fogged.at(MIDDLE, 94), fogged.at(MIDDLE, 80));
}

#[test]
fn neither_the_sky_nor_what_glows_is_occluded() {
    let walls = low_room("wall").side(Side::East, "sky1").side(Side::Bottom, "lamp");
    let mut studio =
        Studio::new(&with_lamps(map()).room(walls).brush(Brush::new([100, -16, -64], [120, 16, 0], "wall")));
    let plain = studio.shoot();
    studio.frame.settings.look.occlusion = 2.0;
    let picture = studio.shoot();
    let changed: Vec<_> = plain.pixels.iter().zip(&picture.pixels).filter(|(old, new)| old != new).collect();
    assert!(changed.len() > 20 && changed.iter().all(|(old, _)| **old == BARE), "{changed:?}");
}

#[test]
fn the_buffers_show_depth_normals_and_emission_through_the_holes_of_a_fence() {
    let bars = Image::halves(64, 64, palette::FULLBRIGHT_GREEN, palette::TRANSPARENT);
    let fence = Brush::new([64, -64, 0], [65, 64, 64], "{bars");
    let mut studio = Studio::new(&map().texture("{bars", bars).room(low_room("wall")).brush(fence));
    let plain = studio.shoot();
    let column_of = |color| (8..MIDDLE).find(|&x| (x - 3..x + 3).all(|x| plain.at(x, 30) == color)).unwrap();
    let (bar, hole) = (column_of(GREEN), column_of(BARE));
    let mut show = |buffer| {
        studio.frame.settings.show_buffer = Some(buffer);
        studio.shoot()
    };
    let depth = show(Buffer::Depth);
    assert!(depth.at(bar, 30)[0] > depth.at(hole, 30)[0] + 15);
    assert_eq!(depth.at(hole, 30), depth.at(MIDDLE, 80));
    let normals = show(Buffer::Normals);
    assert_near(normals.at(MIDDLE, 80), [128, 128, 255]);
    assert_near(normals.at(MIDDLE, 110), [128, 255, 128]);
    let emission = show(Buffer::Emission);
    assert_eq!([emission.at(bar, 30), emission.at(hole, 30)], [GREEN, BLACK]);
    (studio.view().blend, studio.view().underwater) = (Vec4::splat(0.5), true);
    assert!(studio.shoot() == emission, "it is neither tinted nor wavering");
}

#[test]
fn only_what_gives_off_light_glows_and_it_is_steady_in_motion() {
    let patch = |y: i32, texture| Brush::new([127, y - 6, -6], [128, y + 6, 6], texture);
    let lava = Brush::new([100, -100, 90], [128, -70, 120], "*lava1");
    let map = with_lamps(map()).texture("*lava1", flat(palette::BLUE)).room(low_room("wall").light(0, 0));
    let mut studio = Studio::new(&map.brush(patch(0, "lamp")).brush(patch(100, "red")).brush(lava));
    studio.frame.settings.look.glow = 1.0;
    let picture = studio.shoot();
    let [near, far] = [5, 12].map(|gap| picture.at(MIDDLE, MIDDLE + gap)[1]);
    assert!(near > 10 && near > far && far > 0, "{near} {far}");
    assert_eq!((picture.at(14, MIDDLE)[0] > 200, picture.at(14, MIDDLE + 5)[0]), (true, 0), "a lit wall");
    assert!(picture.at(110, 32)[2] > 10, "lava");

    // A pixel at a time, across the texels that the glow is made of.
    let beside = (0..8).map(|step| {
        studio.view().origin.y = step as f32 * 2.0;
        studio.shoot().at(MIDDLE + step + 6, MIDDLE)[1]
    });
    let beside: Vec<_> = beside.collect();
    assert!(beside.iter().all(|green| green.abs_diff(beside[0]) <= 3), "{beside:?}");
}

#[test]
fn a_decal_leaves_a_model_alone_and_follows_its_brush() {
    let door = [Brush::new([-4, -16, -16], [0, 16, 16], "wall")];
    let mut studio = Studio::new(&map().room(room("wall")).brush_entity(Entity::new("door"), door));
    let model = studio.add_mdl(&Mdl::cube(6).skin(flat(palette::GREEN).without_backdrop()));
    studio.frame.settings.look.decals = true;
    studio.frame.scene.models.push(model_at(model, [126.0, 0.0, 20.0]));
    studio.frame.scene.brushes.push(brush_at(2, [128.0, 0.0, -30.0]));
    let bare = studio.shoot();
    studio.frame.scene.decals.push(spot([128.0, 0.0, 0.0], 60.0));
    let marked = studio.shoot();
    assert_near(marked.centre(), STAINED);
    assert!(bare.count(GREEN) > 20 && marked.count(GREEN) == bare.count(GREEN));
    assert_eq!(
        [marked.at(MIDDLE, 76), marked.at(4, 4)],
        [BARE; 2],
        "the door, and the wall beyond its radius"
    );

    studio.frame.scene.decals = vec![Decal { brush: Some(2), ..spot([-4.0, 0.0, 0.0], 30.0) }];
    assert_near(studio.shoot().at(MIDDLE, 79), STAINED);
    studio.frame.scene.brushes[0] = BrushEntity { angles: Vec3::Y * 30.0, ..brush_at(2, [100.0, 50.0, 0.0]) };
    let moved = studio.shoot();
    assert_near(moved.at(33, MIDDLE), STAINED);
    assert_eq!(moved.at(MIDDLE, 79), BARE);
    studio.frame.settings.look.decals = false;
    assert_eq!(studio.shoot().count(STAINED), 0);
}

#[test]
fn thousands_of_decals_take_one_draw() {
    let mut studio = Studio::plain();
    studio.frame.settings.look.decals = true;
    studio.shoot();
    let bare = studio.frame.report.draws;
    let place = |index: u32| [128.0, (index % 64) as f32 * 4.0 - 127.0, (index / 64) as f32 * 4.0 - 127.0];
    studio.frame.scene.decals.extend((0..4096).map(|index| spot(place(index), 1.5)));
    studio.frame.scene.decals.extend([
        spot([f32::NAN; 3], 9.0),
        spot([9.0; 3], f32::INFINITY),
        spot([9.0; 3], -1.0),
    ]);
    let marked = studio.shoot().pixels.iter().filter(|pixel| pixel[1] < 130).count();
    assert_eq!(marked, 4096);
    assert_eq!((studio.frame.report.draws, studio.frame.report.pipelines_built), (bare + 1, 0));
}

#[test]
fn one_layer_of_water_or_glass_is_the_same_unsorted_as_sorted() {
    let pool = Brush::new([32, -128, -128], [128, 128, -32], "*water");
    let mut studio =
        Studio::new(&map().texture("*water", flat(palette::BLUE)).room(room("wall")).brush(pool));
    let model = studio.add_mdl(&Mdl::cube(8).skin(flat(palette::RED).without_backdrop()));
    studio.frame.scene.models.push(ModelEntity { alpha: 0.3, ..model_at(model, [64.0, 0.0, 20.0]) });
    studio.frame.scene.liquid_alpha = [0.6; 4];
    let sorted = studio.shoot();
    studio.frame.settings.look.order_independent = true;
    let unsorted = studio.shoot();
    assert_near(sorted.at(MIDDLE, 100), [54, 54, 207]);
    sorted.pixels.iter().zip(&unsorted.pixels).for_each(|(&one, &other)| assert_near(one, other));
}

/// Something for each effect, and a badge on the canvas.
fn showroom() -> Studio {
    let pool = Brush::new([64, 64, -64], [128, 128, -48], "*water");
    let lamp = Brush::new([127, -90, 60], [128, -60, 90], "lamp");
    let mut studio = Studio::new(&with_lamps(map()).room(low_room("wall")).brush(pool).brush(lamp));
    let model = studio.add_mdl(&Mdl::cube(8).skin(flat(palette::BLUE).without_backdrop()));
    let scene = &mut studio.frame.scene;
    scene.liquid_alpha = [0.5; 4];
    scene.models.push(ModelEntity { angles: Vec3::Z * 20.0, ..model_at(model, [50.0, 22.0, 12.0]) });
    scene.decals.push(spot([128.0, 0.0, 0.0], 30.0));
    scene.particles.push(Particle { position: Vec3::new(12.0, -8.0, 0.0), color: [100, 0, 100, 255] });
    studio
        .frame
        .canvas
        .painter()
        .fill(Rect::at(Vec2::splat(3.0), Vec2::splat(5.0)), temblor_canvas::Color::rgb(0, 64, 0));
    studio
}

#[test]
fn msaa_smooths_edges_and_keeps_every_effect() {
    let mut studio = showroom();
    assert!(temblor_render::sample_counts(&studio.gpu).contains(&4));
    studio.frame.settings.occlusion = OcclusionCulling::Always;
    let is_mixed = |pixel: &&Color| pixel[0] == pixel[1] && (160..240).contains(&pixel[2]) && pixel[0] < 110;
    for look in [Look::default(), all_effects(), Look { order_independent: false, ..all_effects() }] {
        (studio.frame.settings.look, studio.frame.settings.samples) = (look, 1);
        let jagged = studio.shoot();
        // No device has 5, so that is 4.
        studio.frame.settings.samples = 5;
        let smooth = studio.shoot();
        let [before, after] =
            [&jagged, &smooth].map(|picture| picture.pixels[..8192].iter().filter(is_mixed).count());
        assert!(before == 0 && after > 20, "{before} {after}");
        // The decal, the corner, beside the lamp, and the water.
        for (x, y) in [(MIDDLE, MIDDLE), (MIDDLE, 94), (101, 36), (10, 105)] {
            assert_near(smooth.at(x, y), jagged.at(x, y));
        }
        assert_eq!(smooth.extent([0, 64, 0]), Some([3, 3, 5, 5]));
        let particle = |picture: &Picture| {
            picture
                .pixels
                .iter()
                .filter(|&&[red, green, blue]| red.min(blue) > green.saturating_add(70))
                .count()
        };
        assert!(particle(&jagged) > 9 && particle(&smooth) == particle(&jagged), "it covers the same pixels");
    }
}

#[test]
fn msaa_takes_no_light_from_another_face_at_the_edges_of_slanting_ones() {
    let tile = |x: i32, y: i32, light| Brush::new([x, y, -64], [x + 32, y + 32, -16], "wall").light(0, light);
    let mut map = map().room(low_room("wall").light(0, 128));
    for (x, y) in (0..4).flat_map(|x| (-8..8).map(move |y| (x * 32, y * 32))) {
        // Those behind the eye are dark, and lie between the others in the lightmaps' texture.
        map = map.brush(tile(x, y, 128)).brush(tile(x - WALL, y, 0));
    }
    let mut studio = Studio::new(&map);
    studio.view().angles.z = 10.0;
    let plain = studio.shoot();
    assert_eq!(plain.count(plain.centre()), plain.pixels.len());
    studio.frame.settings.samples = 4;
    studio.frame.scene.lights.push(light_at([-100.0, 0.0, 0.0], 50.0));
    for shadows in [Shadows::Off, Shadows::Mapped] {
        studio.frame.settings.look.shadows = shadows;
        studio.shoot().pixels.iter().for_each(|&pixel| assert_near(pixel, plain.centre()));
    }
}

/// A GPU always has the shaders for fog, so that fog can start with no stall, and filters anisotropically.
#[test]
fn the_effects_are_the_same_with_the_shaders_that_a_gpu_uses() {
    let mut studio = showroom();
    studio.frame.settings.look = all_effects();
    let plain = studio.shoot();
    studio.frame.scene.fog = temblor_scene::Fog { density: 1e-6, color: Vec3::ONE, sky: 0.0 };
    studio.frame.settings.anisotropy = 8;
    let picture = studio.shoot();
    assert!(studio.frame.report.pipelines_built > 0);
    plain.pixels.iter().zip(&picture.pixels).for_each(|(&one, &other)| assert_near(one, other));
}

#[test]
fn the_scene_is_scaled_and_the_canvas_stays_sharp() {
    let mut studio = showroom();
    let whole = studio.shoot();
    studio.frame.settings.scale = 4.0;
    let coarse = studio.shoot();
    assert!((8..SIDE).all(|y| (0..SIDE).all(|x| coarse.at(x, y) == coarse.at(x & !3, y & !3))));
    for (scale, underwater) in [(4.0, false), (0.5, false), (1.5, true)] {
        (studio.frame.settings.scale, studio.view().underwater) = (scale, underwater);
        let picture = studio.shoot();
        assert!(picture != whole && picture.count(BLUE).abs_diff(whole.count(BLUE)) < 130, "{scale}");
        assert_eq!(picture.extent([0, 64, 0]), Some([3, 3, 5, 5]));
    }
}

#[test]
fn effects_come_and_go_at_once_and_at_any_size() {
    let mut studio = showroom();
    let classic = studio.shoot();
    let draws = studio.frame.report.draws;
    studio.frame.settings.look = all_effects();
    let enhanced = studio.shoot();
    assert!(enhanced != classic && enhanced == studio.shoot());
    studio.frame.scene.liquid_alpha = [0.0; 4];
    studio.frame.settings.occlusion = OcclusionCulling::Always;
    assert_eq!(studio.shoot().at(MIDDLE, 94), enhanced.at(MIDDLE, 94));
    assert_eq!(studio.frame.report.pipelines_built, 0);
    studio.frame.scene.liquid_alpha = [0.5; 4];
    for size in [[1, 1], [3, 801], [201, 37]] {
        studio.frame.size = size;
        let middle = studio.shoot().at(size[0] / 2, size[1] / 2);
        assert!(size == [1, 1] || middle[0] > middle[2] + 60, "{size:?}: {middle:?}");
    }
    (studio.frame.size, studio.frame.settings.look) = ([SIDE; 2], Look::default());
    studio.frame.settings.occlusion = OcclusionCulling::Off;
    assert!(studio.shoot() == classic);
    assert_eq!(studio.frame.report.draws, draws);
}
