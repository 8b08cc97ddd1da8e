//! A generated city of towers with ledges, and no visibility data.

use temblor_testkit::{Brush, BspFormat, Entity, Image, MapBuilder, Side, palette};

use crate::studio::map;

/// From one tower to the next. Streets run along its multiples, 64 units wide.
pub const BLOCK: i32 = 256;

/// `side` by `side` towers from the origin on, with faces of up to `face_size` units.
pub fn city(side: i32, face_size: i32) -> MapBuilder {
    let colors = [[palette::RED, palette::GREY], [palette::GREEN, palette::BLUE]];
    let ground = Brush::new([-BLOCK, -BLOCK, 0], [(side + 1) * BLOCK, (side + 1) * BLOCK, 1024], "wall");
    let start = map()
        .format(BspFormat::Bsp2)
        .face_size(face_size)
        .texture("tower", Image::checker(64, 64, 4, colors[0]))
        .texture("ledge", Image::checker(32, 32, 2, colors[1]))
        .entity(Entity::new("info_player_start").at([0, 0, 24]).key("angle", 55))
        .room(ground.side(Side::Top, "sky1"));
    (0..side * side).fold(start, |map, tower| {
        let [x, y] = [tower % side, tower / side].map(|place| place * BLOCK);
        let floors = 2 + tower * 7 % 5;
        let ledge = |floor: i32| {
            Brush::new([x + 32, y + 32, floor * 96 - 8], [x + 224, y + 224, floor * 96], "ledge")
        };
        let body = Brush::new([x + 48, y + 48, 0], [x + 208, y + 208, floors * 96], "tower");
        (1..=floors).map(ledge).fold(map.brush(body), MapBuilder::brush)
    })
}
