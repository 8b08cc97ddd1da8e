//! The scene's shaders, their layouts and their pipeline states.

use std::collections::BTreeMap;

use temblor_gfx::{Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, Slot};
use temblor_mesh::Animator;
use temblor_mesh::wgsl::{SKINNING, TABLE};
pub use temblor_screenfx::DEPTH_FORMAT;
use temblor_screenfx::{OUTPUT, Phase, Setup, with_targets};
use wgpu::{BlendFactor, ShaderStages, TextureViewDimension};

use crate::variation::*;
use crate::{lighting, models, sprites, world};

pub const COMMON: &str = include_str!("shaders/common.wgsl");
pub const POSES: &str = include_str!("shaders/poses.wgsl");
pub const FRAGMENT: &str = temblor_screenfx::wgsl::OUTPUT;
pub const FINISH: &str = include_str!("shaders/finish.wgsl");
pub const DYNAMIC_LIGHTS: &str = include_str!("shaders/lights.wgsl");
pub const SURFACE: &str = include_str!("shaders/surface.wgsl");
pub const MESH: &str = include_str!("shaders/mesh.wgsl");
pub const MODEL: &str = include_str!("shaders/model.wgsl");
pub const TEXELS: &str = include_str!("shaders/texels.wgsl");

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
    /// Those that `classic` does without, by program and whether they draw flat shadows.
    more_shaders: BTreeMap<(Program, bool), ShaderId>,
    gpu: RenderDevice,
    globals: wgpu::BindGroupLayout,
}

impl Programs {
    pub fn new(gpu: &RenderDevice, globals: &wgpu::BindGroupLayout, layouts: Layouts) -> Self {
        let mut server = ShaderServer::new(gpu);
        let shaders = [
            ShaderDescriptor {
                label: "surface",
                sources: &[COMMON, FRAGMENT, FINISH, TEXELS, DYNAMIC_LIGHTS, SURFACE],
                groups: &[globals, &layouts.brush],
                overrides: &[
                    OUTPUT,
                    FOG,
                    OUTLINE,
                    CUTOUT,
                    GLOW,
                    CRISP,
                    WARP,
                    LIGHTS,
                    STYLES,
                    DIM,
                    TRUE_COLOR,
                    LIGHT_ONLY,
                    BLEND,
                    MOLTEN,
                    ROOM_LIT,
                    MULTISAMPLED,
                ],
                state: surface_state,
            },
            ShaderDescriptor {
                label: "sky",
                sources: &[
                    COMMON,
                    FRAGMENT,
                    FINISH,
                    include_str!("shaders/sky.wgsl"),
                    include_str!("shaders/skyroom.wgsl"),
                ],
                groups: &[globals, &layouts.brush],
                overrides: &[OUTPUT, FOG, OUTLINE, SKY],
                state: sky_state,
            },
            ShaderDescriptor {
                label: "model",
                sources: &[COMMON, FRAGMENT, FINISH, TEXELS, TABLE, POSES, MODEL],
                groups: &[globals, &layouts.model],
                overrides: &[
                    OUTPUT, FOG, OUTLINE, CUTOUT, GLOW, CRISP, BLEND, DIM, TRUE_COLOR, SOFT, LIGHT_ONLY,
                ],
                state: model_state,
            },
            ShaderDescriptor {
                label: "mesh",
                sources: &[COMMON, FRAGMENT, FINISH, TEXELS, TABLE, SKINNING, POSES, MODEL, MESH],
                groups: &[globals, &layouts.model, &Animator::layout(gpu)],
                overrides: &[
                    OUTPUT, FOG, OUTLINE, CUTOUT, GLOW, CRISP, BLEND, DIM, TRUE_COLOR, SOFT, LIGHT_ONLY,
                    SKINNED,
                ],
                state: |key| PipelineState {
                    vertex: "mesh_vertex",
                    buffers: models::MESH_BUFFERS,
                    ..model_state(key)
                },
            },
            ShaderDescriptor {
                label: "sprite",
                sources: &[COMMON, FRAGMENT, FINISH, TEXELS, include_str!("shaders/sprite.wgsl")],
                groups: &[globals, &layouts.sprite],
                overrides: &[OUTPUT, FOG, OUTLINE, CUTOUT, GLOW, CRISP, TRUE_COLOR, SOFT, BLEND],
                state: sprite_state,
            },
            ShaderDescriptor {
                label: "particle",
                sources: &[COMMON, FRAGMENT, FINISH, include_str!("shaders/particle.wgsl")],
                groups: &[globals],
                overrides: &[OUTPUT, FOG, OUTLINE, ROUND, MULTISAMPLED],
                state: particle_state,
            },
        ]
        .map(|descriptor| server.add(&descriptor));
        Self {
            layouts,
            server,
            shaders,
            more_shaders: BTreeMap::default(),
            gpu: gpu.clone(),
            globals: globals.clone(),
        }
    }

    fn shader(&mut self, variation: Variation) -> ShaderId {
        if !variation.is_beyond_classic() {
            return self.shaders[variation.program() as usize];
        }
        let add =
            || lighting::add_shader(&mut self.server, &self.gpu, (&self.globals, &self.layouts), variation);
        *self.more_shaders.entry((variation.program(), variation.key().has(FLAT))).or_insert_with(add)
    }

    pub fn pipeline(&mut self, variation: Variation, setup: &Setup) -> &wgpu::RenderPipeline {
        let shader = self.shader(variation);
        self.server.pipeline(shader, setup.key(variation.key()), setup.format)
    }

    /// Builds those of `variations` that are drawn in the pass of `setup`.
    pub fn warm(&mut self, variations: &[Variation], setup: &Setup) {
        let named: Vec<_> = variations
            .iter()
            .filter(|variation| phase_of(variation.key()) == setup.phase)
            .map(|&variation| (self.shader(variation), setup.key(variation.key())))
            .collect();
        self.server.warm(named, setup.format);
    }
}

pub fn phase_of(key: Key) -> Phase {
    match key {
        _ if key.has(OUTLINE) => Phase::Overlay,
        _ if key.has(BLEND) => Phase::Transparent,
        _ => Phase::Opaque,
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
    blended_state(key, wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)
}

fn blended_state(key: Key, blend: wgpu::BlendState) -> PipelineState {
    let state = PipelineState {
        primitive: wgpu::PrimitiveState {
            front_face: wgpu::FrontFace::Cw,
            cull_mode: Some(wgpu::Face::Back),
            polygon_mode: if key.has(OUTLINE) { wgpu::PolygonMode::Line } else { wgpu::PolygonMode::Fill },
            ..Default::default()
        },
        depth: depth_state(key.get(OUTLINE) != OUTLINE_THROUGH_WALLS, !key.has(BLEND) && !key.has(OUTLINE)),
        blend: key.has(BLEND).then_some(blend),
        ..Default::default()
    };
    with_targets(key, state)
}

/// A batch of faces has one opacity, which is the pass's blend constant.
pub fn brush_state(key: Key) -> PipelineState {
    let by_constant = wgpu::BlendComponent {
        src_factor: BlendFactor::Constant,
        dst_factor: BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    let blend = wgpu::BlendState { color: by_constant, alpha: by_constant };
    PipelineState { buffers: world::BUFFERS, ..blended_state(key, blend) }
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

pub fn model_state(key: Key) -> PipelineState {
    let mut state = PipelineState { buffers: models::MDL_BUFFERS, ..scene_state(key) };
    state.primitive.front_face = wgpu::FrontFace::Ccw;
    state
}

/// Their triangles are mirrored as it suits them.
pub fn particle_state(key: Key) -> PipelineState {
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

    use temblor_screenfx::Options;

    use super::*;
    use crate::globals::Bindings;

    /// Every value of every `width` fields together, unlit and lit: light brings fields into play that are dropped
    /// without it.
    fn variations(width: usize) -> Vec<Variation> {
        use Program::*;
        let mut found = BTreeSet::new();
        for program in [Surface, Sky, Model, Mesh, Sprite, Particle, Halo] {
            let pairs =
                program.fields().iter().flat_map(|&one| program.fields().iter().map(move |&two| [one, two]));
            for key in pairs.flat_map(|pair| Key::all(&pair[..width])) {
                let lit = key.with(STYLES, key.get(STYLES).max(1));
                found.extend([key, lit].map(|key| Variation::new(program, key)));
            }
        }
        found.into_iter().collect()
    }

    #[test]
    fn every_pair_of_features_builds_and_each_for_every_pass() {
        let gpu = RenderDevice::open(&crate::device_options()).unwrap();
        let mut programs = Programs::new(&gpu, &Bindings::new(&gpu).layout, Layouts::new(&gpu));
        let (pairs, format) = (variations(2), wgpu::TextureFormat::Rgba8Unorm);
        Options::default().setups(format).for_each(|setup| programs.warm(&pairs, &setup));
        assert_eq!(gpu.take_counters().pipelines_built as usize, pairs.len());

        let blended = |single: &Variation| Variation::new(single.program(), single.key().with(BLEND, true));
        let singles: Vec<_> = variations(1).iter().flat_map(|single| [*single, blended(single)]).collect();
        for options in [Options::all(), Options { samples: 4, order_independent: false, ..Options::all() }] {
            options.setups(format).for_each(|setup| programs.warm(&singles, &setup));
        }
        gpu.check().unwrap();
    }
}
