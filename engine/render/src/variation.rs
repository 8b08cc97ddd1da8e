//! The shaders' variations, and which of them differ.
//!
//! ```text
//! bit  14    13-12  11-10    9-7     6       5     4      3     2       1      0
//!      ROUND SKY    OUTLINE  STYLES  LIGHTS  WARP  CRISP  GLOW  CUTOUT  BLEND  FOG
//! ```

use temblor_gfx::{Field, Key};

pub const FOG: Field = Field::flag("FOG", 0);
/// Mixed with what is behind it, and leaves depth alone.
pub const BLEND: Field = Field::flag("BLEND", 1);
/// The texture has holes.
pub const CUTOUT: Field = Field::flag("CUTOUT", 2);
/// The texture has fullbright texels.
pub const GLOW: Field = Field::flag("GLOW", 3);
/// Texels are kept square in the shader, because the sampler has to be smooth.
pub const CRISP: Field = Field::flag("CRISP", 4);
/// A liquid.
pub const WARP: Field = Field::flag("WARP", 5);
/// In reach of a dynamic light.
pub const LIGHTS: Field = Field::flag("LIGHTS", 6);
/// Light styles to add up, from 1 to 4, or 0 for no lighting.
pub const STYLES: Field = Field::number("STYLES", 7, 3);
/// The value of `r_showtris`.
pub const OUTLINE: Field = Field::number("OUTLINE", 10, 2);
/// A [`SkyKind`].
pub const SKY: Field = Field::number("SKY", 12, 2);
/// Particles are discs.
pub const ROUND: Field = Field::flag("ROUND", 14);

pub const OUTLINE_THROUGH_WALLS: u32 = 1;

#[derive(Debug, Clone, Copy)]
pub enum SkyKind {
    Layers,
    Box,
    Flat,
}

/// A shader of the 3D scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Program {
    Surface,
    Sky,
    Model,
    Sprite,
    Particle,
}

impl Program {
    /// The fields that its pipelines depend on.
    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Surface => &[FOG, OUTLINE, BLEND, CUTOUT, GLOW, CRISP, WARP, LIGHTS, STYLES],
            Self::Sky => &[FOG, OUTLINE, SKY],
            Self::Model => &[FOG, OUTLINE, BLEND, CUTOUT, GLOW],
            Self::Sprite => &[FOG, OUTLINE, BLEND, CUTOUT],
            Self::Particle => &[FOG, OUTLINE, ROUND],
        }
    }
}

/// A program with a canonical key: two that would draw alike are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variation {
    program: Program,
    key: Key,
}

impl Variation {
    pub fn new(program: Program, key: Key) -> Self {
        let mut key = key.only(program.fields());
        if key.has(OUTLINE) {
            return Self { program, key: Key::NONE.with(OUTLINE, key.get(OUTLINE).min(2)) };
        }
        if !key.has(STYLES) && program == Program::Surface {
            key = key.with(LIGHTS, false).with(GLOW, false);
        }
        if key.has(WARP) {
            key = key.with(CUTOUT, false).with(GLOW, false);
        }
        if program == Program::Sprite {
            key = key.with(CUTOUT, true);
        }
        key = key.with(STYLES, key.get(STYLES).min(4)).with(SKY, key.get(SKY).min(SkyKind::Flat as u32));
        Self { program, key }
    }

    pub fn program(self) -> Program {
        self.program
    }

    pub fn key(self) -> Key {
        self.key
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_with_no_effect_are_dropped() {
        let surface = |key| Variation::new(Program::Surface, key).key();
        let everything = Key::NONE.with(FOG, true).with(LIGHTS, true).with(GLOW, true).with(ROUND, true);
        assert_eq!(surface(everything), Key::NONE.with(FOG, true));
        assert_eq!(surface(everything.with(OUTLINE, 1u32)), Key::NONE.with(OUTLINE, 1u32));
        assert!(Key::all(Program::Surface.fields()).all(|key| surface(surface(key)) == surface(key)));
    }
}
