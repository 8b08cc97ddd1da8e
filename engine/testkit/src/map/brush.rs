//! What a map is described with: boxes, their looks, and entities.

use std::fmt::{self, Display};

use super::tree::Bounds;

/// One of a box's six sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// At the least x.
    West,
    /// At the greatest x.
    East,
    /// At the least y.
    South,
    /// At the greatest y.
    North,
    /// At the least z: a room's floor.
    Bottom,
    /// At the greatest z: a room's ceiling.
    Top,
}

/// What fills a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Matter {
    Air,
    Water,
    Slime,
    Lava,
    Fence,
    Clip,
    Sky,
    Solid,
}

impl Matter {
    pub fn of_texture(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let prefixes = [
            ("*lava", Self::Lava),
            ("*slime", Self::Slime),
            ("*", Self::Water),
            ("{", Self::Fence),
            ("clip", Self::Clip),
            ("sky", Self::Sky),
        ];
        prefixes.into_iter().find(|(prefix, _)| name.starts_with(prefix)).map_or(Self::Solid, |found| found.1)
    }

    pub fn contents(self) -> i32 {
        match self {
            Self::Air | Self::Fence | Self::Clip => -1,
            Self::Solid => -2,
            Self::Water => -3,
            Self::Slime => -4,
            Self::Lava => -5,
            Self::Sky => -6,
        }
    }

    pub fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Slime | Self::Lava)
    }

    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Sky | Self::Solid)
    }

    pub fn blocks_bodies(self) -> bool {
        self >= Self::Fence
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Light {
    Even([u8; 3]),
    Varying(fn([i32; 3]) -> [u8; 3]),
}

/// An axis-aligned box with textures and light: a room, or something in one.
///
/// As in a map compiler, the texture's name says what a brush is made of: `*lava`, `*slime`, any other `*`
/// (water), `sky`, `clip` (unseen, stops bodies), `{` (a fence: stops bodies, but not points or sight), or
/// else solid. Until light is given, walls have 128 in style 0, which shows a texture about as it is, and
/// liquids are unlit.
#[derive(Clone, Debug)]
pub struct Brush {
    pub(super) bounds: Bounds,
    pub(super) matter: Matter,
    pub(super) textures: [String; 6],
    pub(super) lights: Option<Vec<(u16, Light)>>,
    pub(super) ambient: [u8; 2],
}

impl Brush {
    /// A box with one texture all over.
    pub fn new(mins: [i32; 3], maxs: [i32; 3], texture: &str) -> Self {
        assert!((0..3).all(|axis| mins[axis] < maxs[axis]), "the box from {mins:?} to {maxs:?} is empty");
        Self {
            bounds: Bounds { mins, maxs },
            matter: Matter::of_texture(texture),
            textures: std::array::from_fn(|_| texture.to_owned()),
            lights: None,
            ambient: [0; 2],
        }
    }

    /// Gives one side another texture. What the box is made of stays.
    pub fn side(mut self, side: Side, texture: &str) -> Self {
        self.textures[side as usize] = texture.to_owned();
        self
    }

    /// Adds a grey lightmap in `style`. Styles past the fourth, or above 254, need a BSPX lump, and get one.
    pub fn light(self, style: u16, level: u8) -> Self {
        self.coloured_light(style, [level; 3])
    }

    /// Adds a lightmap whose colour goes to the `.lit`; the BSP gets its mean.
    pub fn coloured_light(self, style: u16, colour: [u8; 3]) -> Self {
        self.with_light(style, Light::Even(colour))
    }

    /// Adds a lightmap whose samples, 16 units apart, depend on their place in the world.
    pub fn light_by_position(self, style: u16, colour: fn([i32; 3]) -> [u8; 3]) -> Self {
        self.with_light(style, Light::Varying(colour))
    }

    /// Leaves the faces with no lightmap: black, or fullbright if the whole map has none.
    pub fn no_lightmap(mut self) -> Self {
        self.lights = Some(Vec::new());
        self
    }

    /// Sets how loud water and wind are in a room's leafs.
    pub fn ambient(mut self, water: u8, sky: u8) -> Self {
        self.ambient = [water, sky];
        self
    }

    fn with_light(mut self, style: u16, light: Light) -> Self {
        self.lights.get_or_insert_default().push((style, light));
        self
    }
}

/// An entity's keys and values.
#[derive(Clone, Debug)]
pub struct Entity {
    pairs: Vec<(String, String)>,
}

impl Entity {
    /// An entity of this class.
    pub fn new(classname: &str) -> Self {
        Self { pairs: Vec::new() }.key("classname", classname)
    }

    /// Sets `origin`.
    pub fn at(self, [x, y, z]: [i32; 3]) -> Self {
        self.key("origin", format!("{x} {y} {z}"))
    }

    /// Adds a key.
    pub fn key(mut self, key: &str, value: impl Display) -> Self {
        self.pairs.push((key.to_owned(), value.to_string()));
        self
    }
}

impl Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{{")?;
        for (key, value) in &self.pairs {
            writeln!(f, "\"{key}\" \"{value}\"")?;
        }
        writeln!(f, "}}")
    }
}
