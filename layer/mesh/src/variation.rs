//! The shader's variations. A key is made of the pass, the lights, the material and the mesh's components.
//!
//! ```text
//!       the pass       | the lights               | the material                  | the mesh
//! bit  19      18-17   | 16-15  14    13     12   | 11        10     9      8-7   | 6        5     4      3       2       1        0
//!      ENCODES PASS    | FOG    SPOT  POINT  DIR. | TWO_SIDED SHINY  UNLIT  ALPHA | MIRRORED SKIN  MORPHS COMPACT COLORS  TEXTURED NORMALS
//! ```
//!
//! Bit 20 is `SCENERY`, and the top ones are screenfx's `OUTPUT`.

use temblor_gfx::{Field, Key, PipelineState, vertex};
use temblor_screenfx::{OUTPUT, with_targets};

use crate::scene::Instance;
use crate::{MeshRenderer, Vertex};

pub const NORMALS: Field = Field::flag("NORMALS", 0);
/// The mesh has texture coordinates, and the material a texture.
pub const TEXTURED: Field = Field::flag("TEXTURED", 1);
pub const COLORS: Field = Field::flag("COLORS", 2);
pub const COMPACT: Field = Field::flag("COMPACT", 3);
pub const MORPHS: Field = Field::flag("MORPHS", 4);
pub const SKINNED: Field = Field::flag("SKINNED", 5);
/// The transform turns the mesh inside out.
pub const MIRRORED: Field = Field::flag("MIRRORED", 6);
/// 0 for opaque, or one of the two below.
pub const ALPHA: Field = Field::number("ALPHA", 7, 2);
pub const CUTS_OUT: u32 = 1;
pub const BLENDS: u32 = 2;
pub const UNLIT: Field = Field::flag("UNLIT", 9);
pub const SHINY: Field = Field::flag("SHINY", 10);
pub const TWO_SIDED: Field = Field::flag("TWO_SIDED", 11);
pub const DIRECTIONAL_LIGHTS: Field = Field::flag("DIRECTIONAL_LIGHTS", 12);
pub const POINT_LIGHTS: Field = Field::flag("POINT_LIGHTS", 13);
pub const SPOT_LIGHTS: Field = Field::flag("SPOT_LIGHTS", 14);
/// 0 for none, 1 for linear and 2 for exponential.
pub const FOG: Field = Field::number("FOG", 15, 2);
/// A [`Pass`].
pub const PASS: Field = Field::number("PASS", 17, 2);
/// The target does not turn colours into sRGB by itself.
pub const ENCODES: Field = Field::flag("ENCODES", 19);
/// Decals land on it.
pub const SCENERY: Field = Field::flag("SCENERY", 20);

pub const OVERRIDES: &[Field] = &[
    NORMALS,
    TEXTURED,
    COLORS,
    COMPACT,
    MORPHS,
    SKINNED,
    ALPHA,
    UNLIT,
    SHINY,
    DIRECTIONAL_LIGHTS,
    POINT_LIGHTS,
    SPOT_LIGHTS,
    FOG,
    ENCODES,
    SCENERY,
    OUTPUT,
];

/// What a draw writes. Each tests and writes depth, but for blended surfaces, which only [`Pass::Color`] has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Lit and fogged colour, premultiplied.
    Color,
    /// The normal in the world, with -1 to 1 brought to 0 to 1.
    Normals,
    /// Nothing more, in a pass with no colour target: for a shadow map, or ahead of costly shading.
    Depth,
}

/// `key` without what makes no difference to the picture.
pub fn canonical(mut key: Key) -> Key {
    let clear = |key: Key, fields: &[Field]| Key(key.0 & !Key(u64::MAX).only(fields).0);
    let pass = key.get(PASS);
    if key.get(OUTPUT) == 0 || key.get(ALPHA) == BLENDS {
        key = clear(key, &[SCENERY]);
    }
    if pass != Pass::Color as u32 {
        key = clear(key, &[FOG, ENCODES, UNLIT]);
        if key.get(ALPHA) != CUTS_OUT {
            key = clear(key, &[TEXTURED, COLORS]);
        }
    }
    if pass != Pass::Color as u32 || key.has(UNLIT) {
        key = clear(key, &[DIRECTIONAL_LIGHTS, POINT_LIGHTS, SPOT_LIGHTS]);
    }
    if pass != Pass::Normals as u32 && key.only(&[DIRECTIONAL_LIGHTS, POINT_LIGHTS, SPOT_LIGHTS]) == Key::NONE
    {
        key = clear(key, &[NORMALS]);
    }
    if key.only(&[DIRECTIONAL_LIGHTS, POINT_LIGHTS, SPOT_LIGHTS]) == Key::NONE {
        key = clear(key, &[SHINY]);
    }
    key
}

const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    vertex::per_vertex::<Vertex>(&Vertex::ATTRIBUTES),
    vertex::per_instance::<Instance>(&Instance::ATTRIBUTES),
];

pub fn state(key: Key) -> PipelineState {
    let blends = key.get(ALPHA) == BLENDS;
    let state = PipelineState {
        fragment: ["color", "normals", "depth"][key.get(PASS) as usize],
        buffers: BUFFERS,
        primitive: wgpu::PrimitiveState {
            front_face: if key.has(MIRRORED) { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: (!key.has(TWO_SIDED)).then_some(wgpu::Face::Back),
            ..Default::default()
        },
        depth: Some(temblor_gfx::depth_test(
            MeshRenderer::DEPTH_FORMAT,
            wgpu::CompareFunction::GreaterEqual,
            !blends,
        )),
        blend: blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Default::default()
    };
    with_targets(key, state)
}

/// Targets of floats are left linear.
pub fn encodes(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    !format.has_srgb_suffix() && !matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
