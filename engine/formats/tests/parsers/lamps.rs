//! Light entities and `.rtlights` files.

use glam::Vec3;
use temblor_formats::lamps::{Lamps, parse_rtlights};

/// `world` and each of `entities` are keys and values between bars.
fn lamps(world: &str, entities: &[&str]) -> Lamps {
    let block = |pairs: &str| format!("{{ \"{}\" }}\n", pairs.replace('|', "\" \""));
    let blocks = entities.iter().map(|pairs| block(pairs));
    let text: String = [block(&format!("classname|worldspawn{world}"))].into_iter().chain(blocks).collect();
    Lamps::from_entities(text.as_bytes())
}

/// The red that a light with these keys gives a floor that is `depth` under it and `aside` along x.
fn on_floor(keys: &str, depth: f32, aside: f32) -> f32 {
    let lamp = lamps("", &[&format!("classname|light{keys}")]).lamps[0];
    (lamp.color.x * lamp.share_at(Vec3::new(aside, 0.0, -depth), Vec3::Z)).round()
}

#[test]
fn each_formula_gives_what_a_compiler_does() {
    for (keys, depth, wanted) in [
        ("", 100.0, 100.0),
        ("|light|400|wait|2", 100.0, 100.0),
        ("|_light|200|_falloff|400", 100.0, 75.0),
        ("|light|200|delay|1", 256.0, 50.0),
        ("|light|400|delay|2", 256.0, 50.0),
        ("|light|100|delay|3", 500.0, 50.0),
        ("|light|400|delay|inverse2a", 128.0, 50.0),
        ("|_color|51 0 0", 100.0, 20.0),
        ("|_color|0.2 0 0", 100.0, 20.0),
        ("|light|51 0 0 600", 100.0, 50.0),
    ] {
        assert_eq!(on_floor(keys, depth, 0.0), wanted, "{keys}");
    }
    assert_eq!([on_floor("", 60.0, 80.0), on_floor("|_anglescale|1", 60.0, 80.0)], [80.0, 60.0]);
}

#[test]
fn a_spotlight_keeps_to_its_cone() {
    let spot = "|mangle|0 -90 0|angle|90|_softangle|30|delay|3|_anglescale|0";
    let found = [0.0, 20.0, 60.0, 110.0].map(|aside| on_floor(spot, 100.0, aside));
    assert_eq!(found, [150.0, 150.0, 87.0, 0.0]);
    let aimed = lamps("", &["classname|light|target|t", "classname|info_null|targetname|t|origin|0 64 0"]);
    assert_eq!(aimed.lamps[0].cone.unwrap().axis, Vec3::Y);
}

#[test]
fn the_brightest_sun_is_taken_and_what_has_no_place_is_left() {
    let world = "|_sunlight|200|_sun_mangle|90 0 0|_sunlight_color|255 0 0|_minlight|20|_range|1";
    let unplaced =
        ["_surface|lamp", "_sunlight2|1", "light|-200", "delay|4", "_sun|1|light|50|mangle|0 -90 0"];
    let unplaced = unplaced.map(|keys| format!("classname|light|{keys}"));
    let found = lamps(world, &unplaced.each_ref().map(String::as_str));
    assert_eq!((found.lamps.len(), found.least), (0, Vec3::splat(20.0)));
    let sun = found.sun.unwrap();
    assert!(sun.toward.abs_diff_eq(Vec3::NEG_Y, 1e-5) && sun.color == Vec3::X * 200.0, "{sun:?}");
}

#[test]
fn rtlights_are_read_in_their_short_and_long_forms() {
    let text = "\u{feff}#lightmaps 0\r\n1 2 3 200 1 0.5 0 5\r\n\r\n\
                !0 0 0 100 1 1 1 0 \"cubemaps/a b\" 0.5 0 0 0 0.25 0.5 0.5 2 3 fov=0\r\n\
                0 0 0 100 1 1 1 0 \"\" 0 0 0 0 0.25 0 1 1 1";
    let [short, long] = parse_rtlights(text.as_bytes()).unwrap()[..] else {
        panic!("one is not for real time")
    };
    assert_eq!((short.origin, short.style, short.casts_shadows), (Vec3::new(1.0, 2.0, 3.0), 5, true));
    assert_eq!(short.color, Vec3::new(128.0, 64.0, 0.0));
    for share in (0..=20).map(|step| step as f32 / 20.0) {
        let in_darkplaces = (2.0 * (1.0 - share) / (1.0 + share * share)).min(1.0);
        assert!((short.falloff.at(share * 200.0) - in_darkplaces).abs() <= 0.03 * in_darkplaces, "{share}");
    }
    assert_eq!((long.casts_shadows, long.angle_scale, long.gloss), (false, 0.5, 2.0));
    assert_eq!(long.corona.unwrap().radius, 25.0);
}

#[test]
fn a_bad_line_of_rtlights_is_named() {
    let fault = |text: &str| parse_rtlights(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(fault("\n0 0 0 nan 1 1 1 0"), "line 2: expected a number, found \"nan\"");
    assert!(fault("0 0 0 100").starts_with("line 1: expected a place"));
}
