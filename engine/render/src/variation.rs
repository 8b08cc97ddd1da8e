//! The shaders' variations, and which of them differ.
//!
//! ```text
//! bit  36    35        34      33-32
//!      FLAT  ROOM_LIT  RELIEF  LAMPS
//!
//! bit  63-61   27       26          25    24          18            17
//!      OUTPUT  SKINNED  LIGHT_ONLY  SOFT  TRUE_COLOR  MULTISAMPLED  MOLTEN
//!
//! bit  16   15    14-13  12-11    10-8    7-6     5     4      3     2       1      0
//!      DIM  ROUND SKY    OUTLINE  STYLES  LIGHTS  WARP  CRISP  GLOW  CUTOUT  BLEND  FOG
//! ```
//!
//! `OUTPUT` names the pass's targets, and is added only when a pipeline is asked for. `shaders/variation.wgsl` declares
//! the others.

use temblor_gfx::{Field, Key};
use temblor_screenfx::Phase;

pub const FOG: Field = Field::flag("FOG", 0);
/// Mixed with what is behind it, and leaves depth alone.
pub const BLEND: Field = Field::flag("BLEND", 1);
/// The texture has holes.
pub const CUTOUT: Field = Field::flag("CUTOUT", 2);
/// The texture has fullbright texels, or a glow.
pub const GLOW: Field = Field::flag("GLOW", 3);
/// Texels are kept square in the shader, because the sampler has to be smooth.
pub const CRISP: Field = Field::flag("CRISP", 4);
/// A liquid.
pub const WARP: Field = Field::flag("WARP", 5);
/// A [`LightSearch`].
pub const LIGHTS: Field = Field::number("LIGHTS", 6, 2);
/// Light styles to add up, from 1 to 4, or [`LISTED_STYLES`], or 0 for no lighting.
pub const STYLES: Field = Field::number("STYLES", 8, 3);
/// The value of `r_showtris`.
pub const OUTLINE: Field = Field::number("OUTLINE", 11, 2);
/// A [`SkyKind`].
pub const SKY: Field = Field::number("SKY", 13, 2);
/// Particles are discs.
pub const ROUND: Field = Field::flag("ROUND", 15);
/// No overbright: light can only darken a texture.
pub const DIM: Field = Field::flag("DIM", 16);
/// A liquid that gives off all of its colour.
pub const MOLTEN: Field = Field::flag("MOLTEN", 17);
/// Particles have to cover whole pixels, and faces read their light off the centre.
pub const MULTISAMPLED: Field = Field::flag("MULTISAMPLED", 18);
/// The texture is laid out as `textures/true_color.rs` says.
pub const TRUE_COLOR: Field = Field::flag("TRUE_COLOR", 24);
/// Its alpha is its opacity. That takes [`BLEND`] and [`TRUE_COLOR`].
pub const SOFT: Field = Field::flag("SOFT", 25);
/// An even grey stands for the texture.
pub const LIGHT_ONLY: Field = Field::flag("LIGHT_ONLY", 26);

pub const SKINNED: Field = Field::flag("SKINNED", 27);

/// A [`LampSet`].
pub const LAMPS: Field = Field::number("LAMPS", 32, 2);
/// The texture has a normal or a gloss map. That takes [`LampSet::Realtime`].
pub const RELIEF: Field = Field::flag("RELIEF", 34);
/// An item, whose vertices have the light of its room in place of their styles.
pub const ROOM_LIT: Field = Field::flag("ROOM_LIT", 35);
/// A model's flat shadow.
pub const FLAT: Field = Field::flag("FLAT", 36);

/// Any number of styles, from a list beside the lightmap.
pub const LISTED_STYLES: u8 = 5;

pub const OUTLINE_THROUGH_WALLS: u32 = 1;

/// How a face finds its dynamic lights.
#[derive(Debug, Clone, Copy)]
pub enum LightSearch {
    OutOfReach,
    /// There are so few that trying each is quicker than looking them up.
    Few,
    Clustered,
}

/// Which lights `lighting/` draws on something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LampSet {
    /// It is lit as in Quake.
    None,
    Dynamic,
    /// Those, with shadow maps.
    Shadowed,
    /// Those, and the map's own.
    Realtime,
}

#[derive(Debug, Clone, Copy)]
pub enum SkyKind {
    Layers,
    Box,
    Flat,
    /// The picture of a skyroom.
    Room,
}

/// A shader of the 3D scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Program {
    Surface,
    Sky,
    /// MDL.
    Model,
    /// IQM, MD5 and MD3.
    Mesh,
    Sprite,
    Particle,
    /// Coronas and flash balls.
    Halo,
}

/// The forms of a program that are separate shaders, because their inputs and bind groups differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    Plain,
    /// Under [`LAMPS`].
    Lamplit,
    /// Under [`FLAT`].
    Flat,
}

impl Program {
    /// The number of the bind group that has the lamps. A mesh's joints come before it.
    pub fn lamp_group(self) -> u32 {
        if self == Self::Mesh { 3 } else { 2 }
    }

    /// The fields that its pipelines depend on, which are their overrides.
    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Surface => &[
                FOG,
                OUTLINE,
                BLEND,
                CUTOUT,
                GLOW,
                CRISP,
                WARP,
                LIGHTS,
                STYLES,
                DIM,
                TRUE_COLOR,
                LIGHT_ONLY,
                MOLTEN,
                LAMPS,
                RELIEF,
                ROOM_LIT,
                MULTISAMPLED,
            ],
            Self::Sky => &[FOG, OUTLINE, SKY],
            Self::Model => {
                &[FOG, OUTLINE, BLEND, CUTOUT, GLOW, DIM, TRUE_COLOR, SOFT, LIGHT_ONLY, LAMPS, RELIEF, FLAT]
            }
            Self::Mesh => &[
                FOG, OUTLINE, BLEND, CUTOUT, GLOW, DIM, TRUE_COLOR, SOFT, LIGHT_ONLY, SKINNED, LAMPS, RELIEF,
                FLAT,
            ],
            Self::Sprite => &[FOG, OUTLINE, BLEND, CUTOUT, TRUE_COLOR, SOFT],
            Self::Halo => &[FOG, OUTLINE, BLEND],
            Self::Particle => &[FOG, OUTLINE, ROUND, MULTISAMPLED],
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
            return Self { program, key: key.only(&[SKINNED]).with(OUTLINE, key.get(OUTLINE).min(2)) };
        }
        if key.has(FLAT) {
            return Self { program, key: key.only(&[FLAT, FOG, CUTOUT, SKINNED]) };
        }
        if !key.has(STYLES) && program == Program::Surface {
            // Fullbrights are no brighter than the rest then, but a true-colour glow is added.
            key = key.with(LIGHTS, false).with(GLOW, key.has(GLOW) && key.has(TRUE_COLOR)).with(DIM, false);
            key = key.with(LAMPS, false).with(ROOM_LIT, false).with(MULTISAMPLED, false);
        }
        let is_realtime = key.get(LAMPS) == LampSet::Realtime as u32;
        key = key.with(RELIEF, key.has(RELIEF) && is_realtime && !key.has(WARP));
        if key.has(LAMPS) {
            key = key.with(LIGHTS, false);
        }
        if key.has(ROOM_LIT) {
            key = key.with(STYLES, 1_u32);
        }
        if key.has(WARP) {
            key = key.with(CUTOUT, false).with(GLOW, false);
        }
        if key.has(LIGHT_ONLY) {
            key = key.with(WARP, false).with(GLOW, false).with(CRISP, false).with(DIM, false);
        }
        key = key.with(MOLTEN, key.has(MOLTEN) && key.has(WARP));
        if program == Program::Sprite {
            key = key.with(CUTOUT, true);
        }
        if key.has(SOFT) {
            key = key.with(BLEND, true).with(TRUE_COLOR, true).with(CUTOUT, false);
        } else if !key.has(CUTOUT) && !key.has(GLOW) {
            key = key.with(TRUE_COLOR, false);
        }
        for (field, most) in [(STYLES, LISTED_STYLES.into()), (LIGHTS, LightSearch::Clustered as u32)] {
            key = key.with(field, key.get(field).min(most));
        }
        Self { program, key }
    }

    pub fn edition(self) -> Edition {
        match self.key {
            key if key.has(FLAT) => Edition::Flat,
            key if key.has(LAMPS) => Edition::Lamplit,
            _ => Edition::Plain,
        }
    }

    /// The part of the scene that it is drawn in.
    pub fn phase(self) -> Phase {
        match self.key {
            key if key.has(OUTLINE) => Phase::Overlay,
            key if key.has(BLEND) => Phase::Transparent,
            _ => Phase::Opaque,
        }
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
        assert!(
            Key::all(Program::Surface.fields()).step_by(7).all(|key| surface(surface(key)) == surface(key))
        );
    }
}
