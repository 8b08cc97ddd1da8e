//! The small game that damaged files are tried in. It has one of everything, and each is as small as can be.

pub mod art;
pub mod calls;

use std::sync::LazyLock;

use temblor_testkit::{
    Brush, Entity, GAME_QC, Image, MapBuilder, Side, TestGame, Wav, compile_qc_with_lines, palette,
};

const ENTITIES: &str = include_str!("arena.qc");

/// `progs.dat` and `progs.lno`.
pub static CODE: LazyLock<(Vec<u8>, Vec<u8>)> =
    LazyLock::new(|| compile_qc_with_lines(&[GAME_QC, ENTITIES, include_str!("hud.qc")].concat()));

pub const TEXTURES: [&str; 7] = ["wall", "sky1", "*water", "{fence", "+0lamp", "+1lamp", "+alamp"];

pub fn game() -> TestGame {
    let game = TestGame::new();
    game.add("progs.dat", &CODE.0).add("maps/arena.bsp", map().build().bsp);
    game.add("maps/bare.bsp", map().without_pixels().world_key("wad", "arena.wad").build().bsp);
    game.add("sound/loop.wav", Wav::tone(11025, 441.0, 100).loop_from(25).build());
    for (name, bytes) in art::files() {
        game.add(name, bytes);
    }
    game
}

pub fn texture(name: &str) -> Image {
    let (width, other) = match name {
        "sky1" => (16, palette::BLACK),
        "{fence" => (8, palette::TRANSPARENT),
        _ => (8, palette::FULLBRIGHT_RED),
    };
    Image::checker(width, 8, 4, [palette::GREY, other])
}

/// The player faces all that is in it.
pub fn map() -> MapBuilder {
    let room = Brush::new([-32, -48, 0], [96, 48, 96], "wall").side(Side::Top, "sky1");
    let room = room.coloured_light(0, [90, 80, 70]).light(1, 40);
    let at = |class: &str, place: [i32; 3]| Entity::new(class).at(place);
    let lamp = |place: [i32; 3]| at("light", place).key("light", 200).key("_color", "1 0.5 0.2");
    (TEXTURES.iter().fold(MapBuilder::new(), |map, name| map.texture(name, texture(name))))
        .with_vis()
        .world_key("message", "The arena")
        .world_key("fog", "0.05 0.3 0.3 0.4")
        .world_key("wateralpha", 0.6)
        .room(room)
        .brush(Brush::new([64, -48, 0], [96, 48, 16], "*water"))
        .entity(at("info_player_start", [0, 0, 24]).key("angle", 0))
        .entity(lamp([48, 0, 80]).key("style", 1).key("delay", 2).key("wait", 1.5))
        .entity(lamp([16, 16, 80]).key("mangle", "0 -90 0").key("angle", 60))
        .entity(at("exhibit", [48, 8, 48]).key("alpha", 1).key("scale", 1))
        .entity(at("spark", [48, -8, 48]))
        .entity(at("walker", [64, 24, 26]).key("yaw_speed", 20))
        .entity(at("bouncer", [32, -24, 12]).key("velocity", "200 -600 -200").key("gravity", 1))
        .entity(at("fireworks", [72, 0, 48]))
        .brush_entity(
            Entity::new("func_plat").key("height", 8),
            [Brush::new([-16, -16, 0], [16, 16, 1], "+0lamp")],
        )
        .brush_entity(
            Entity::new("func_fan").key("alpha", 0.5),
            [Brush::new([80, -32, 32], [88, 32, 64], "{fence")],
        )
}
