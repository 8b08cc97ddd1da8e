use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, RgbImage};
use temblor_assets::{Assets, Bitmap, Model};
use temblor_formats::crc16;
use temblor_testkit::{Brush, Map, MapBuilder, Mdl, TestGame};

fn red_room() -> Map {
    MapBuilder::new().room(Brush::new([0; 3], [64; 3], "wall").coloured_light(0, [90, 0, 0])).build()
}

#[test]
fn a_map_takes_its_lit_and_ent_in_any_case() {
    let (game, map) = (TestGame::empty(), red_room());
    game.add("maps/TEST.BSP", &map.bsp)
        .add("maps/TEST.LIT", &map.lit)
        .add("maps/Test.Ent", "{ \"by\" \"name\" }");
    let load = || Assets::open_base(game.base(), &[]).unwrap().map("maps/test.bsp").unwrap();
    assert_eq!((load().lighting[0], &load().entities[..]), ([90, 0, 0], &b"{ \"by\" \"name\" }"[..]));

    game.add(&format!("maps/test@{:04x}.ent", crc16(map.entities.as_bytes())), "{ \"by\" \"checksum\" }");
    assert_eq!(load().entities, b"{ \"by\" \"checksum\" }");
}

#[test]
fn companions_of_another_map_are_passed_over() {
    let (game, map) = (TestGame::empty(), red_room());
    game.add("maps/a.lit", &map.lit).add("maps/a.ent", "{}").add_to("mod", "maps/a.bsp", &map.bsp);
    game.add("maps/b.bsp", &map.bsp).add("maps/b.lit", &map.lit[..20]).add("maps/b.ent", "{ \"open\" \"1\"");
    game.add("maps/c.bsp", &map.bsp).add("maps/c.ent", "\u{feff}// Nothing yet\r\n");
    let assets = Assets::open_base(game.base(), &["mod"]).unwrap();
    for name in ["maps/a.bsp", "maps/b.bsp", "maps/c.bsp"] {
        let loaded = assets.map(name).unwrap();
        assert_eq!((loaded.lighting[0], &loaded.entities[..]), ([30; 3], map.entities.as_bytes()));
    }
    let warnings = assets.take_warnings().join("\n");
    assert!(warnings.contains("Ignoring maps/c.ent: it has no entities"));
    assert!(
        warnings.contains("maps/b.lit") && warnings.contains("maps/b.ent") && !warnings.contains("maps/a")
    );
}

#[test]
fn models_are_shared_until_nothing_uses_them() {
    let game = TestGame::empty();
    game.add("maps/a.bsp", red_room().bsp).add("progs/misnamed.spr", Mdl::cube(4).build());
    let assets = Assets::open_base(game.base(), &[]).unwrap();
    let world = assets.map("maps/a.bsp").unwrap();
    let models = assets.models_in(&world, &["*0", "*1", "progs/misnamed.spr", "progs/absent.mdl"]);
    assert!(matches!(models[..], [Ok(Model::Brush { index: 0, .. }), Err(_), Ok(Model::Alias(_)), Err(_)]));
    assets.forget_unused();
    assert!(Arc::ptr_eq(&world, &assets.map("MAPS/A.bsp").unwrap()));

    let watcher = Arc::downgrade(&world);
    drop((world, models));
    assets.forget_unused();
    assert!(watcher.upgrade().is_none());
}

#[test]
fn skybox_sides_are_decoded_by_content_and_a_missing_one_is_black() {
    let encoded = |side, format| {
        let mut bytes = Cursor::new(Vec::new());
        RgbImage::from_pixel(side, side, [200, 200, 200].into()).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    let game = TestGame::empty();
    game.add("gfx/env/day_rt.tga", encoded(16, ImageFormat::Jpeg))
        .add("gfx/env/day_bk.TGA", encoded(8, ImageFormat::Tga));
    game.add("gfx/env/bad_rt.tga", "no picture");
    let assets = Assets::open_base(game.base(), &[]).unwrap();
    let sides = assets.skybox("day_").unwrap().sides.clone().map(Bitmap::into_rgba);
    assert_eq!([0, 1, 2].map(|side| (sides[side].width, sides[side].rgba[0])), [(16, 200), (8, 200), (1, 0)]);
    assert!(assets.skybox("bad_").unwrap_err().to_string().starts_with("gfx/env/bad_rt.tga: "));
    assert_eq!(assets.skybox("night").unwrap_err().to_string(), "gfx/env/nightrt.tga: not found");
}
