//! BSPX lumps, and the small files that go with a map.

use glam::{IVec3, Vec3, vec3};
use temblor_formats::Bsp;
use temblor_formats::bsp::{LIGHT_STYLES, Skyroom, Spacing, leak_trail, vis_patch_names};
use temblor_testkit::{Brush, MapBuilder};

fn cube() -> Brush {
    Brush::new([0; 3], [64; 3], "wall")
}

fn orange_room() -> MapBuilder {
    MapBuilder::new().room(cube().coloured_light(0, [200, 100, 0]))
}

fn parsed(map: MapBuilder) -> Bsp {
    Bsp::parse(&map.build().bsp).unwrap()
}

#[test]
fn the_richest_light_wins() {
    assert_eq!(parsed(orange_room()).light_sample(0), Vec3::splat(100.0));
    assert_eq!(parsed(orange_room().rgb_light()).light_sample(0), vec3(200.0, 100.0, 0.0));

    let files = orange_room().rgb_light().hdr_light(1).build();
    let mut map = Bsp::parse(&files.bsp).unwrap();
    map.apply_lit(&files.lit).unwrap();
    assert_eq!((map.light_sample(0), map.lighting[0]), (vec3(400.0, 200.0, 0.0), [255, 200, 0]));
    map.apply_lit(&files.hdr_lit(3)).unwrap();
    assert_eq!(map.light_sample(0), vec3(1600.0, 800.0, 0.0));
    assert!(map.apply_lit(b"QLIT\x02\0\0\0").unwrap_err().to_string().ends_with("found version 2"));
}

#[test]
fn a_scale_in_worldspawn_holds_unless_a_lump_says_otherwise() {
    let sizes = [
        orange_room().world_key("_lightmap_scale", 32),
        orange_room().world_key("_lightmap_scale", 32).shifted_light(4),
        orange_room().world_key("_lightmap_scale", -3),
    ];
    assert_eq!(sizes.map(|map| parsed(map).faces[0].lightmap.size), [[3; 2], [17; 2], [5; 2]]);
}

#[test]
fn a_damaged_lump_is_named_and_the_ordinary_light_is_used() {
    let plain = parsed(orange_room());
    for name in [
        "LMSHIFT",
        "LMOFFSET",
        "LMSTYLE",
        "LMSTYLE16",
        "DECOUPLED_LM",
        "RGBLIGHTING",
        "LIGHTING_E5BGR9",
        "LIGHTGRID_OCTREE",
    ] {
        let sound = if name.starts_with("LM") { orange_room().shifted_light(4) } else { orange_room() };
        let map = parsed(sound.extension(name, vec![4; 7]));
        assert!(matches!(&map.ignored[..], [fault] if fault.to_string().contains(name)), "{:?}", map.ignored);
        assert_eq!(
            (map.faces[0].lightmap, map.lighting[0]),
            (plain.faces[0].lightmap, plain.lighting[0]),
            "{name}"
        );
    }
    let file = orange_room().decoupled_light(4).build().bsp;
    assert_eq!(Bsp::parse(&file).unwrap().faces[0].lightmap.spacing, Spacing::Decoupled);
    let cut = Bsp::parse(&file[..file.len() - 1]).unwrap();
    assert_eq!((cut.ignored.len(), cut.faces[0].lightmap), (1, plain.faces[0].lightmap));
}

#[test]
fn no_damage_to_any_byte_of_the_lumps_stops_the_map_or_leaves_a_bad_index() {
    let room = (0..5).fold(cube(), |room, slot| room.light(slot * 100, 9));
    let map =
        MapBuilder::new().room(room).light_grid([0; 3], 32, 3, |[x, ..]| (x > 0).then(|| vec![(0, [9; 3])]));
    for file in [map.clone().decoupled_light(64), map.shifted_light(64)].map(|map| map.build().bsp) {
        let start = file.windows(4).rposition(|magic| magic == b"BSPX").unwrap();
        for (at, byte) in (start..file.len()).flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| (at, byte))) {
            let map = Bsp::parse(&[&file[..at], &[byte], &file[at + 1..]].concat()).unwrap();
            let mut layers = (0..map.faces.len()).flat_map(|face| map.light_layers(face));
            assert!(layers.all(
                |(style, samples)| usize::from(style) < LIGHT_STYLES && samples.end <= map.lighting.len()
            ));
            let points = (0..27).map(|at| IVec3::new(at % 3, at / 3 % 3, at / 9));
            points.filter_map(|point| map.light_grid.as_ref()?.light(point)).flatten().for_each(drop);
        }
    }
}

#[test]
fn a_light_grid_has_each_point_in_its_place() {
    let light = |[x, y, z]: [i32; 3]| (y != 30).then(|| vec![(0, [x as u8, y as u8, z as u8]), (77, [1; 3])]);
    let grid = parsed(orange_room().light_grid([0, 10, 20], 10, 5, light)).light_grid.unwrap();
    let at = |x, y, z| grid.light(IVec3::new(x, y, z)).map(Vec::from_iter);
    assert_eq!(at(4, 1, 3), Some(vec![(0, [40, 20, 50]), (77, [1; 3])]));
    assert_eq!(at(1, 4, 0).unwrap()[0], (0, [10, 50, 20]));
    assert_eq!([at(1, 2, 1), at(5, 0, 0), at(0, -1, 0), at(i32::MIN, 0, i32::MAX)], [None, None, None, None]);
}

#[test]
fn a_vis_file_lists_its_maps() {
    let map = orange_room().with_vis().build();
    let file = [map.vis("a.bsp"), map.vis("b.bsp")].concat();
    assert_eq!(vis_patch_names(&file).unwrap(), ["a.bsp", "b.bsp"]);
    assert!(vis_patch_names(&file[..file.len() - 1]).is_err() && vis_patch_names(b"TYR1").is_err());
}

#[test]
fn a_leak_is_cut_down_to_its_corners() {
    let trail =
        leak_trail("\u{feff}0 0 0\r\n2 0 0\r\n4.0 0 0\r\n\r\n4 2 0\n4 4 0\n4 3 0".as_bytes()).unwrap();
    assert_eq!(trail, [Vec3::ZERO, vec3(4.0, 0.0, 0.0), vec3(4.0, 4.0, 0.0), vec3(4.0, 3.0, 0.0)]);
    assert_eq!(leak_trail(b"0 0 0\n1 nan 1").unwrap_err().to_string(), "line 2 is not three numbers");
}

#[test]
fn a_skyroom_takes_three_to_eight_numbers() {
    let room = parsed(orange_room().world_key("_skyroom", "10 20 30 0.5 45")).skyroom().unwrap();
    assert_eq!(room.eye(vec3(100.0, 0.0, -8.0)), vec3(60.0, 20.0, 26.0));
    assert!((room.turn(2.0) * Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));
    assert_eq!(Skyroom::parse(room.to_string().as_bytes()), Some(room));
    assert_eq!([&b"1 2"[..], b"1 2 1e99", b"1 2 3 4 5 6 7 8 9"].map(Skyroom::parse), [None; 3]);
}
