//! A generated palette with Quake's layout and colours that tests can name.
//!
//! Row 0 is greys (`index * 17`). Rows 1 to 13 are ramps of one hue in sixteenths; as in Quake, those from
//! index 128 run from bright to dark, and rows 1 and 6 are the ones that player colours replace. Indices
//! from 224 are fullbright, and 255 is the transparent one.

/// (0, 0, 0)
pub const BLACK: u8 = 0;
/// (136, 136, 136)
pub const GREY: u8 = 8;
/// (255, 255, 255)
pub const WHITE: u8 = 15;
/// The brightest of the row that a player's top colour replaces.
pub const SHIRT: u8 = 31;
/// (0, 0, 255), in player colour row 2.
pub const BLUE: u8 = 47;
/// (0, 255, 0), in player colour row 3.
pub const GREEN: u8 = 63;
/// (255, 0, 0), in player colour row 4.
pub const RED: u8 = 79;
/// The brightest of the row that a player's bottom colour replaces.
pub const PANTS: u8 = 111;
/// (255, 255, 0), in player colour row 7.
pub const YELLOW: u8 = 127;
/// (255, 0, 255), in player colour row 8.
pub const MAGENTA: u8 = 128;
/// (0, 255, 255), in player colour row 9.
pub const CYAN: u8 = 144;
/// (255, 0, 0), unaffected by light.
pub const FULLBRIGHT_RED: u8 = 251;
/// (0, 255, 0), unaffected by light.
pub const FULLBRIGHT_GREEN: u8 = 252;
/// (0, 0, 255), unaffected by light.
pub const FULLBRIGHT_BLUE: u8 = 253;
/// (255, 255, 255), unaffected by light.
pub const FULLBRIGHT_WHITE: u8 = 254;
/// A hole in fences, sprites and pictures.
pub const TRANSPARENT: u8 = 255;

const FIRST_FULLBRIGHT: u8 = 224;

/// The brightest colour of rows 1 to 13.
const HUES: [[u8; 3]; 13] = [
    [192, 128, 64],
    [0, 0, 255],
    [0, 255, 0],
    [255, 0, 0],
    [255, 128, 0],
    [128, 160, 64],
    [255, 255, 0],
    [255, 0, 255],
    [0, 255, 255],
    [128, 0, 255],
    [0, 160, 128],
    [255, 160, 192],
    [96, 160, 255],
];

/// The colour of a palette index.
pub fn rgb(index: u8) -> [u8; 3] {
    match index {
        0..16 => [index * 17; 3],
        16..FIRST_FULLBRIGHT => {
            let step = u16::from(index % 16);
            let sixteenths = if index < 128 { step + 1 } else { 16 - step };
            HUES[usize::from(index / 16 - 1)].map(|part| (u16::from(part) * sixteenths / 16) as u8)
        }
        FIRST_FULLBRIGHT..FULLBRIGHT_RED => [255, 20 + (index - FIRST_FULLBRIGHT) * 9, 32],
        FULLBRIGHT_RED => [255, 0, 0],
        FULLBRIGHT_GREEN => [0, 255, 0],
        FULLBRIGHT_BLUE => [0, 0, 255],
        FULLBRIGHT_WHITE => [255; 3],
        TRANSPARENT => [160, 90, 80],
    }
}

/// `gfx/palette.lmp`.
pub fn lmp() -> Vec<u8> {
    (0..=255).flat_map(rgb).collect()
}

/// `gfx/colormap.lmp`: 64 light levels from twice as bright down to black, then the count of fullbrights.
pub fn colormap() -> Vec<u8> {
    let lit: Vec<[i32; 3]> = (0..FIRST_FULLBRIGHT).map(|index| rgb(index).map(i32::from)).collect();
    let nearest = |wanted: [i32; 3]| {
        let distance =
            |&index: &u8| (0..3).map(|c| (lit[usize::from(index)][c] - wanted[c]).pow(2)).sum::<i32>();
        (0..FIRST_FULLBRIGHT).min_by_key(distance).expect("the palette has colours")
    };
    let mut map = Vec::new();
    for level in 0..64 {
        map.extend(lit.iter().map(|colour| nearest(colour.map(|part| (part * (63 - level) / 32).min(255)))));
        map.extend(FIRST_FULLBRIGHT..=255);
    }
    map.push(32);
    map
}
