//! The scene's shaders, their layouts and their pipeline states.

use temblor_gfx::{Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, Slot};
use temblor_mesh::Animator;
use temblor_mesh::wgsl::{SKINNING, TABLE};
use wgpu::{BlendFactor, ShaderStages, TextureFormat, TextureViewDimension};

use crate::variation::*;
use crate::{models, sprites, world};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub const COMMON: &str = include_str!("shaders/common.wgsl");
pub const POSES: &str = include_str!("shaders/poses.wgsl");
const MODEL: &str = include_str!("shaders/model.wgsl");
const TEXELS: &str = include_str!("shaders/texels.wgsl");

/// What group 1 holds, for each kind of thing.
#[derive(Clone)]
pub struct Layouts {
    /// A texture array and the lightmaps.
    pub brush: wgpu::BindGroupLayout,
    /// A skin and the model's table.
    pub model: wgpu::BindGroupLayout,
    pub sprite: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(gpu: &RenderDevice) -> Self {
        let texels = (ShaderStages::VERTEX_FRAGMENT, Slot::Texture(TextureViewDimension::D2Array));
        let lightmaps = (ShaderStages::FRAGMENT, Slot::Texture(TextureViewDimension::D2));
        Self {
            brush: gpu.bind_group_layout("brush", &[texels, lightmaps]),
            model: gpu.bind_group_layout(
                "model",
                &[texels, (ShaderStages::VERTEX | ShaderStages::COMPUTE, Slot::IntegerTexture)],
            ),
            sprite: gpu.bind_group_layout("sprite", &[texels]),
        }
    }
}

pub struct Programs {
    pub layouts: Layouts,
    server: ShaderServer,
    /// In the order of [`Program`].
    shaders: [ShaderId; 6],
}

impl Programs {
    pub fn new(gpu: &RenderDevice, globals: &wgpu::BindGroupLayout, layouts: Layouts) -> Self {
        let mut server = ShaderServer::new(gpu);
        let shaders = [
            ShaderDescriptor {
                label: "surface",
                sources: &[
                    COMMON,
                    TEXELS,
                    include_str!("shaders/lights.wgsl"),
                    include_str!("shaders/surface.wgsl"),
                ],
                groups: &[globals, &layouts.brush],
                overrides: &[
                    FOG, OUTLINE, CUTOUT, GLOW, CRISP, WARP, LIGHTS, STYLES, DIM, TRUE_COLOR, LIGHT_ONLY,
                ],
                state: surface_state,
            },
            ShaderDescriptor {
                label: "sky",
                sources: &[COMMON, include_str!("shaders/sky.wgsl"), include_str!("shaders/skyroom.wgsl")],
                groups: &[globals, &layouts.brush],
                overrides: &[FOG, OUTLINE, SKY],
                state: sky_state,
            },
            ShaderDescriptor {
                label: "model",
                sources: &[COMMON, TEXELS, TABLE, POSES, MODEL],
                groups: &[globals, &layouts.model],
                overrides: &[FOG, OUTLINE, CUTOUT, GLOW, CRISP, BLEND, DIM, TRUE_COLOR, SOFT, LIGHT_ONLY],
                state: model_state,
            },
            ShaderDescriptor {
                label: "mesh",
                sources: &[COMMON, TEXELS, TABLE, SKINNING, POSES, MODEL, include_str!("shaders/mesh.wgsl")],
                groups: &[globals, &layouts.model, &Animator::layout(gpu)],
                overrides: &[
                    FOG, OUTLINE, CUTOUT, GLOW, CRISP, BLEND, DIM, TRUE_COLOR, SOFT, LIGHT_ONLY, SKINNED,
                ],
                state: |key| PipelineState {
                    vertex: "mesh_vertex",
                    buffers: models::MESH_BUFFERS,
                    ..model_state(key)
                },
            },
            ShaderDescriptor {
                label: "sprite",
                sources: &[COMMON, TEXELS, include_str!("shaders/sprite.wgsl")],
                groups: &[globals, &layouts.sprite],
                overrides: &[FOG, OUTLINE, CUTOUT, GLOW, CRISP, TRUE_COLOR, SOFT],
                state: sprite_state,
            },
            ShaderDescriptor {
                label: "particle",
                sources: &[COMMON, include_str!("shaders/particle.wgsl")],
                groups: &[globals],
                overrides: &[FOG, OUTLINE, ROUND],
                state: particle_state,
            },
        ]
        .map(|descriptor| server.add(&descriptor));
        Self { layouts, server, shaders }
    }

    pub fn pipeline(&mut self, variation: Variation, format: TextureFormat) -> &wgpu::RenderPipeline {
        self.server.pipeline(self.shaders[variation.program() as usize], variation.key(), format)
    }

    pub fn warm(&mut self, variations: impl IntoIterator<Item = Variation>, format: TextureFormat) {
        let named = variations
            .into_iter()
            .map(|variation| (self.shaders[variation.program() as usize], variation.key()));
        self.server.warm(named, format);
    }
}

/// Depth is reversed: the greater is nearer.
pub fn depth_state(test: bool, write: bool) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(write),
        depth_compare: Some(if test {
            wgpu::CompareFunction::GreaterEqual
        } else {
            wgpu::CompareFunction::Always
        }),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    })
}

fn scene_state(key: Key) -> PipelineState {
    PipelineState {
        primitive: wgpu::PrimitiveState {
            front_face: wgpu::FrontFace::Cw,
            cull_mode: Some(wgpu::Face::Back),
            polygon_mode: if key.has(OUTLINE) { wgpu::PolygonMode::Line } else { wgpu::PolygonMode::Fill },
            ..Default::default()
        },
        depth: depth_state(key.get(OUTLINE) != OUTLINE_THROUGH_WALLS, !key.has(BLEND) && !key.has(OUTLINE)),
        blend: key.has(BLEND).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Default::default()
    }
}

/// A batch of faces has one opacity, which is the pass's blend constant.
fn brush_state(key: Key) -> PipelineState {
    let by_constant = wgpu::BlendComponent {
        src_factor: BlendFactor::Constant,
        dst_factor: BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    let blend = key.has(BLEND).then_some(wgpu::BlendState { color: by_constant, alpha: by_constant });
    PipelineState { buffers: world::BUFFERS, blend, ..scene_state(key) }
}

fn surface_state(key: Key) -> PipelineState {
    let (vertex, fragment) =
        if key.has(LIGHTS) { ("lit_vertex", "lit_fragment") } else { ("vertex", "fragment") };
    PipelineState { vertex, fragment, ..brush_state(key) }
}

fn sky_state(key: Key) -> PipelineState {
    let fragment = if key.get(SKY) == SkyKind::Room as u32 { "skyroom_fragment" } else { "fragment" };
    PipelineState { fragment, ..brush_state(key) }
}

fn model_state(key: Key) -> PipelineState {
    let mut state = PipelineState { buffers: models::MDL_BUFFERS, ..scene_state(key) };
    state.primitive.front_face = wgpu::FrontFace::Ccw;
    state
}

/// Their triangles are mirrored as it suits them.
fn particle_state(key: Key) -> PipelineState {
    let mut state = scene_state(key);
    state.primitive.cull_mode = None;
    state
}

fn sprite_state(key: Key) -> PipelineState {
    let mut state = PipelineState { buffers: sprites::BUFFERS, ..scene_state(key) };
    state.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip;
    state
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::globals::Bindings;

    #[test]
    fn every_legal_key_builds() {
        use Program::*;
        let gpu = RenderDevice::open(&crate::device_options()).unwrap();
        let mut programs = Programs::new(&gpu, &Bindings::new(&gpu).layout, Layouts::new(&gpu));
        let keys_of =
            |program: Program| Key::all(program.fields()).map(move |key| Variation::new(program, key));
        let legal: BTreeSet<_> =
            [Surface, Sky, Model, Mesh, Sprite, Particle].into_iter().flat_map(keys_of).collect();
        programs.warm(legal.iter().copied(), TextureFormat::Rgba8Unorm);
        gpu.check().unwrap();
        assert_eq!(gpu.take_counters().pipelines_built as usize, legal.len());
    }
}
