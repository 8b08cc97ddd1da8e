//! Landfall's 256 colours: fourteen ramps of sixteen shades, dark to bright, and 32 that ignore light.
//!
//! Shadows lean cool and highlights warm, so that shading along a ramp looks painted rather than dimmed.

use std::sync::LazyLock;

/// Red, green and blue, as stored in `gfx/palette.lmp`.
pub type Rgb = [u8; 3];

pub const BLACK: u8 = 0;
/// The first of the colours that shine in the dark.
pub const FIRST_FULLBRIGHT: u8 = 224;
pub const WHITE: u8 = 254;
/// Drawn as a hole in pictures, sprites and fence textures.
pub const CLEAR: u8 = 255;

/// A run of palette entries from dark to bright.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp {
    pub first: u8,
    pub len: u8,
    /// Colours as `0xRRGGBB`, evenly spaced along the run.
    stops: &'static [u32],
}

const fn row(number: u8, stops: &'static [u32]) -> Ramp {
    Ramp { first: number * 16, len: 16, stops }
}

pub const GREY: Ramp = row(0, &[0x000000, 0xf0f0f0]);
pub const RUST: Ramp = row(1, &[0x100908, 0x4a2a1c, 0x8a5432, 0xc8905c]);
pub const ROCK: Ramp = row(2, &[0x14131e, 0x383850, 0x62617e, 0x9896b0]);
pub const GREEN: Ramp = row(3, &[0x06120a, 0x1e5a1c, 0x5aa428, 0xbce850]);
pub const RED: Ramp = row(4, &[0x160408, 0x64101a, 0xb42424, 0xf46450]);
pub const SAND: Ramp = row(5, &[0x1a1414, 0x584638, 0x9c8260, 0xe0c898]);
/// Dark orange to yellow; the engine's explosions fade down it.
pub const YELLOW: Ramp = row(6, &[0x240c04, 0x8a400c, 0xdc9418, 0xfff060]);
pub const ORANGE: Ramp = row(7, &[0x200a06, 0x7c2c0c, 0xd85c14, 0xffa048]);
pub const MAGENTA: Ramp = row(8, &[0x160614, 0x5c1448, 0xac2c74, 0xf470ac]);
pub const VIOLET: Ramp = row(9, &[0x0e081c, 0x382468, 0x6c4cb0, 0xb498ec]);
pub const STEEL: Ramp = row(10, &[0x0c0f14, 0x343e4c, 0x647486, 0xacbcca]);
pub const TEAL: Ramp = row(11, &[0x031216, 0x0c4650, 0x20888c, 0x78d8cc]);
pub const PANEL: Ramp = row(12, &[0x1c1b20, 0x646064, 0xaca69e, 0xf0e8d8]);
pub const BLUE: Ramp = row(13, &[0x040818, 0x122a68, 0x2c5cb8, 0x78acf4]);

/// Dark red through orange and yellow to white.
pub const GLOW_FIRE: Ramp =
    Ramp { first: 224, len: 16, stops: &[0x400800, 0xa01c04, 0xec5808, 0xffa428, 0xffdc70, 0xfffce8] };
pub const GLOW_CYAN: Ramp = Ramp { first: 240, len: 8, stops: &[0x06384c, 0x108cb0, 0x48dcf4, 0xdcfcff] };
/// The machines' red-magenta.
pub const GLOW_RED: Ramp = Ramp { first: 248, len: 4, stops: &[0x700828, 0xc8103c, 0xff3868, 0xffb0c4] };
pub const GLOW_GREEN: Ramp = Ramp { first: 252, len: 2, stops: &[0x18a040, 0x80ff90] };

const RAMPS: [Ramp; 18] = [
    GREY, RUST, ROCK, GREEN, RED, SAND, YELLOW, ORANGE, MAGENTA, VIOLET, STEEL, TEAL, PANEL, BLUE, GLOW_FIRE,
    GLOW_CYAN, GLOW_RED, GLOW_GREEN,
];

impl Ramp {
    /// The entry `step` places from the dark end, held within the ramp.
    pub const fn at(self, step: i32) -> u8 {
        let last = self.len as i32 - 1;
        let step = if step < 0 { 0 } else { step };
        self.first + if step > last { last } else { step } as u8
    }

    /// The entry for a brightness from 0 to 1.
    pub fn shade(self, brightness: f32) -> u8 {
        self.at((brightness * f32::from(self.len - 1)).round() as i32)
    }

    /// The ramp that holds `index`; white and clear are in none.
    pub fn of(index: u8) -> Option<Ramp> {
        RAMPS.into_iter().find(|ramp| (ramp.first..ramp.first + ramp.len).contains(&index))
    }

    fn color(self, index: u8) -> Rgb {
        let spans = self.stops.len() - 1;
        let along = f32::from(index - self.first) / f32::from(self.len - 1) * spans as f32;
        let span = (along as usize).min(spans - 1);
        let (from, to) = (self.stops[span].to_be_bytes(), self.stops[span + 1].to_be_bytes());
        [1, 2, 3].map(|channel| {
            let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
            (from + (to - from) * (along - span as f32)).round() as u8
        })
    }
}

/// Every colour, by index.
pub static COLORS: LazyLock<[Rgb; 256]> = LazyLock::new(|| {
    std::array::from_fn(|index| match (index as u8, Ramp::of(index as u8)) {
        (index, Some(ramp)) => ramp.color(index),
        (WHITE, None) => [255; 3],
        (_, None) => [255, 0, 255],
    })
});

/// `index` moved along its own ramp: brighter for positive `steps`, darker for negative.
pub fn shift(index: u8, steps: i32) -> u8 {
    Ramp::of(index).map_or(index, |ramp| ramp.at(i32::from(index - ramp.first) + steps))
}

/// The entry most like `color` among those that take light.
pub fn nearest(color: Rgb) -> u8 {
    let distance = |index: &u8| -> u32 {
        let entry = COLORS[usize::from(*index)];
        (0..3).map(|channel| u32::from(entry[channel].abs_diff(color[channel])).pow(2)).sum()
    };
    (0..FIRST_FULLBRIGHT).min_by_key(distance).unwrap_or(BLACK)
}
