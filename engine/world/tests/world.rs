//! Traces, visibility and light on generated maps.

use std::ops::ControlFlow;

use glam::{Vec3, vec3};
use temblor_formats::Bsp;
use temblor_formats::bsp::Contents;
use temblor_testkit::{Brush, MapBuilder};
use temblor_world::{HullSize, Hulls, VisibleSet, leafs_touching, light_at, light_below, trace_box};

fn hall() -> Brush {
    Brush::new([-256, -256, 0], [256, 256, 256], "wall")
}

/// A hall with a pillar, a pool and a clip brush; and a cell that is sealed off from it.
fn furnished() -> Bsp {
    let map =
        (MapBuilder::new().with_vis().room(hall()).room(Brush::new([260, 0, 0], [400, 99, 99], "wall")))
            .brush(Brush::new([64, -32, 0], [128, 32, 256], "wall"))
            .brush(Brush::new([-200, -64, 0], [-100, 64, 64], "*water"))
            .brush(Brush::new([-64, 100, 0], [64, 120, 256], "clip"));
    Bsp::parse(&map.build().bsp).unwrap()
}

#[test]
fn each_size_of_box_stops_just_short_of_a_wall() {
    let hulls = Hulls::new(&furnished());
    for (width, reach) in [(0.0, 0.0), (32.0, 16.0), (33.0, 32.0)] {
        let trace =
            hulls.hull(0, HullSize::for_width(width)).trace(vec3(0.0, 0.0, 99.0), vec3(256.0, 0.0, 99.0));
        assert_eq!(trace.end, vec3(64.0 - reach - 1.0 / 32.0, 0.0, 99.0));
        assert_eq!(
            (trace.normal, trace.distance, trace.fraction),
            (Vec3::NEG_X, reach - 64.0, trace.end.x / 256.0)
        );
        assert!(trace.in_open && !trace.start_solid && !trace.in_water);
    }
}

#[test]
fn a_point_passes_through_water_and_clip_brushes() {
    let hulls = Hulls::new(&furnished());
    let (start, end) = (vec3(-150.0, 0.0, 30.0), vec3(0.0, 200.0, 30.0));
    let trace = hulls.hull(0, HullSize::Point).trace(start, end);
    assert!(trace.fraction == 1.0 && trace.in_water && trace.in_open);
    assert!(hulls.hull(0, HullSize::Player).trace(start, end).fraction < 1.0);
    let contents = [start, end, Vec3::NEG_Z].map(|point| hulls.contents_at(point));
    assert_eq!(contents, [Contents::WATER, Contents::EMPTY, Contents::SOLID]);
}

#[test]
fn a_move_from_inside_a_box_says_whether_it_got_out() {
    let inside = |end| trace_box(Vec3::splat(-8.0), Vec3::splat(8.0), Vec3::ZERO, end);
    let [stuck, freed] = [Vec3::ONE, Vec3::X * 99.0].map(inside);
    assert!(stuck.start_solid && stuck.all_solid && freed.start_solid && !freed.all_solid);
    assert_eq!((stuck.fraction, freed.fraction), (1.0, 1.0));
}

#[test]
fn a_move_from_the_open_never_ends_in_a_wall_and_a_wild_one_ends() {
    let hulls = Hulls::new(&furnished());
    let hull = hulls.hull(0, HullSize::Player);
    let mut random = fastrand::Rng::with_seed(1);
    let mut place = vec3(0.0, 0.0, 99.0);
    for _ in 0..20_000 {
        place = hull.trace(place, place + (vec3(random.f32(), random.f32(), random.f32()) - 0.5) * 300.0).end;
        assert_eq!(hull.contents_at(place), Contents::EMPTY, "at {place}");
    }
    for wild in [f32::NAN, f32::INFINITY, f32::MIN] {
        assert!(!hull.trace(place, Vec3::splat(wild)).start_solid);
        assert!(hull.trace(Vec3::splat(wild), place).start_solid);
    }
}

#[test]
fn a_sealed_room_is_seen_only_from_inside_or_from_very_near() {
    let bsp = furnished();
    let (hall, cell) = (bsp.leaf_at(vec3(0.0, 0.0, 99.0)), bsp.leaf_at(vec3(300.0, 50.0, 50.0)));
    let mut set = VisibleSet::default();
    let seen = |set: &VisibleSet| [hall, cell, 0].map(|leaf| set.contains(leaf));
    set.look_from(&bsp, vec3(255.0, 50.0, 50.0));
    assert_eq!(seen(&set), [true, false, false]);
    set.look_from_around(&bsp, vec3(255.0, 50.0, 50.0));
    assert_eq!(seen(&set), [true, true, false]);
    set.look_from_around(&bsp, vec3(300.0, 50.0, 50.0));
    assert_eq!(seen(&set), [false, true, false]);
    set.look_from_around(&bsp, Vec3::splat(5000.0));
    assert_eq!(seen(&set), [true, true, false]);
}

#[test]
fn a_box_touches_the_leafs_of_all_its_corners() {
    let bsp = furnished();
    let (mins, maxs) = (vec3(250.0, 40.0, 40.0), vec3(270.0, 50.0, 50.0));
    let mut touched = Vec::new();
    let _ = leafs_touching(&bsp, mins, maxs, |leaf| {
        touched.push(leaf);
        ControlFlow::Continue(())
    });
    assert!(
        [mins, maxs].iter().all(|&corner| touched.contains(&bsp.leaf_at(corner))) && !touched.contains(&0)
    );
}

fn lit(map: MapBuilder) -> Bsp {
    let map = map.build();
    let mut bsp = Bsp::parse(&map.bsp).unwrap();
    bsp.apply_lit(&map.lit).unwrap();
    bsp
}

#[test]
fn light_is_blended_between_samples_and_summed_over_styles() {
    let ramp = |[x, y, _]: [i32; 3]| [x.clamp(0, 255) as u8, y.clamp(0, 255) as u8, 0];
    let room = hall().light_by_position(0, ramp).coloured_light(2, [0, 0, 100]);
    let bsp = lit(MapBuilder::new().room(room).brush(Brush::new([0, 0, 0], [99, 99, 32], "*water")));
    assert_eq!(light_below(&bsp, vec3(20.0, 41.0, 99.0), &[2.0, 1.0, 0.5]), vec3(40.0, 82.0, 50.0));
    assert_eq!(light_below(&bsp, vec3(20.0, 41.0, 99.0), &[]), vec3(20.0, 41.0, 100.0));
    assert_eq!(light_below(&bsp, vec3(20.0, 41.0, -9.0), &[]), Vec3::ZERO);
}

#[test]
fn a_face_with_no_samples_is_dark_unless_a_lit_one_is_just_under_it() {
    let slab = |x, top| Brush::new([x, 0, top - 2], [x + 64, 64, top], "wall").no_lightmap();
    let bsp = lit(MapBuilder::new().room(hall().light(0, 80)).brush(slab(0, 4)).brush(slab(100, 50)));
    assert_eq!([30.0, 130.0].map(|x| light_below(&bsp, vec3(x, 30.0, 99.0), &[]).x), [80.0, 0.0]);
    let unlit = Bsp::parse(&MapBuilder::new().room(hall().no_lightmap()).build().bsp).unwrap();
    assert_eq!(light_below(&unlit, Vec3::Z, &[]), Vec3::splat(255.0));
}

#[test]
fn finer_lightmaps_give_finer_light() {
    // Ordinary samples, 16 apart, all fall in the dark between these stripes.
    let stripes =
        |[x, y, _]: [i32; 3]| [if x.rem_euclid(16) == 8 { 200 } else { 0 }, y.clamp(0, 255) as u8, 0];
    let map = || MapBuilder::new().room(hall().light_by_position(0, stripes));
    let seen = [map(), map().shifted_light(4), map().decoupled_light(2)]
        .map(|map| light_below(&lit(map), vec3(25.0, 41.0, 9.0), &[]));
    assert_eq!(seen, [0.0, 150.0, 100.0].map(|red| vec3(red, 41.0, 0.0)));
}

#[test]
fn many_styles_and_hdr_samples_add_up() {
    let room = [0, 1, 2, 3, 4, 700].into_iter().fold(hall(), |room, style| room.light(style, 100));
    let mut styles = [0.0; 701];
    (styles[4], styles[700]) = (1.0, 0.5);
    assert_eq!(
        light_below(&lit(MapBuilder::new().room(room).hdr_light(2)), Vec3::splat(9.0), &styles).x,
        600.0
    );
}

#[test]
fn a_light_grid_is_blended_round_walls_and_gives_way_to_the_floor_beyond_them() {
    let light = |[x, _, z]: [i32; 3]| (x < 64).then(|| vec![(0, [x as u8, z as u8, 0]), (1, [0, 0, 10])]);
    let bsp = lit(MapBuilder::new().room(hall().light(0, 7)).light_grid([0; 3], 32, 4, light));
    let at = |x| light_at(&bsp, vec3(x, 20.0, 40.0), &[1.0, 3.0]).round();
    assert_eq!([8.0, 50.0, 70.0].map(at), [vec3(8.0, 40.0, 30.0), vec3(32.0, 40.0, 30.0), Vec3::splat(7.0)]);
}
