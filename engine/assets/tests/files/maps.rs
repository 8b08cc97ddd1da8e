//! Visibility and textures that lie outside a map's file.

use std::fs;

use glam::Vec3;
use temblor_assets::Assets;
use temblor_formats::Bsp;
use temblor_testkit::{Brush, Image, MapBuilder, Side, TestGame, Wad};

fn two_rooms() -> MapBuilder {
    let far = Brush::new([256, 0, 0], [320, 64, 64], "wall").side(Side::Top, "*Water");
    MapBuilder::new()
        .texture("wall", Image::flat(64, 32, 1))
        .room(Brush::new([0; 3], [64; 3], "wall"))
        .room(far)
}

fn sees_far_room(map: &Bsp) -> bool {
    let ([near, far], mut row) = ([32.0, 300.0].map(|x| map.leaf_at(Vec3::new(x, 32.0, 32.0))), Vec::new());
    map.visible_from(near, &mut row);
    row[(far - 1) / 8] >> ((far - 1) % 8) & 1 == 1
}

#[test]
fn visibility_comes_from_the_maps_own_vis_file_or_the_games() {
    let (game, plain, sealed) = (TestGame::empty(), two_rooms().build(), two_rooms().with_vis().build());
    let other = MapBuilder::new().with_vis().room(Brush::new([0; 3], [64; 3], "wall")).build();
    let names = ["own", "shared", "compiling", "stale", "absent"];
    names.iter().for_each(|name| _ = game.add(&format!("maps/{name}.bsp"), &plain.bsp));
    game.add("maps/OWN.VIS", sealed.vis("Own.bsp")).add("maps/stale.vis", other.vis("stale.bsp"));
    game.add("maps/compiling.vis", [b"TYR1", &[0xff; 99][..]].concat());
    game.add("id1.vis", [other.vis("x.bsp"), sealed.vis("shared.bsp"), sealed.vis("modded.bsp")].concat());
    game.add_to("mod", "maps/modded.bsp", &plain.bsp);

    let assets = Assets::open_base(game.base(), &["mod"]).unwrap();
    let sees = |name| sees_far_room(&assets.map(&format!("maps/{name}.bsp")).unwrap());
    assert_eq!((names.map(sees), sees("modded")), ([false, false, true, true, true], true));
    assert!(
        matches!(&assets.take_warnings()[..], [only] if only.contains("stale.vis") && only.contains("different compiles"))
    );
}

#[test]
fn textures_come_from_the_wads_that_a_map_names() {
    let wad = |name, color| Wad::new().texture(name, &Image::flat(64, 32, color));
    let game = TestGame::empty();
    game.add("gfx/Base.WAD", wad("WALL", 5).build())
        .add("art/more.wad", wad("wall", 6).texture("*water", &Image::flat(16, 16, 7)).build());
    let keys = [r"C:\quake\wads\base.wad; art\more.wad;", "/home/me/gone.wad;../../base;art/more.wad"];
    for (key, name) in keys.into_iter().zip(["maps/a.bsp", "maps/b.bsp"]) {
        game.add(name, two_rooms().without_pixels().world_key("wad", key).build().bsp);
        let assets = Assets::open_base(game.base(), &[]).unwrap();
        let map = assets.map(name).unwrap();
        assert_eq!([0, 1].map(|index| map.textures[index].picture.pixels[0]), [5, 7], "{key}");
        assert_eq!((map.missing_textures().count(), assets.take_warnings().len()), (0, 0));
    }
}

#[test]
fn a_wad_outside_the_game_is_not_read_and_what_is_missing_is_listed() {
    let game = TestGame::empty();
    let outside = game.base().join("outside.wad");
    fs::write(&outside, Wad::new().texture("wall", &Image::flat(64, 32, 5)).build()).unwrap();
    let key = format!(r"../outside.wad;..\outside.wad;{};half.wad", outside.display());
    game.add("half.wad", "WAD3....")
        .add("maps/a.bsp", two_rooms().without_pixels().world_key("_wad", key).build().bsp);

    let assets = Assets::open_base(game.base(), &[]).unwrap();
    let map = assets.map("maps/a.bsp").unwrap();
    let missing: Vec<_> =
        map.missing_textures().map(|texture| (texture.name.to_string(), texture.size)).collect();
    assert_eq!(missing, [("wall".into(), [64, 32]), ("*Water".into(), [64, 64])]);
    let warnings = assets.take_warnings().join("\n");
    assert!(
        warnings.contains("outside.wad: not found") && warnings.contains("found a Half-Life WAD"),
        "{warnings}"
    );
}
