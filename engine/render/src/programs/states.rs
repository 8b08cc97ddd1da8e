//! What a key means for a pipeline beside its overrides: entry points, buffers, depth and blending.

use temblor_gfx::{Key, PipelineState, depth_test};
use temblor_screenfx::{DEPTH_FORMAT, with_targets};
use wgpu::{BlendFactor, BlendState, CompareFunction};

use crate::variation::{BLEND, LIGHTS, OUTLINE, OUTLINE_THROUGH_WALLS, SKY, SkyKind};
use crate::{lighting, models, shadows, sprites, world};

pub fn surface(key: Key) -> PipelineState {
    let (vertex, fragment) =
        if key.has(LIGHTS) { ("lit_vertex", "lit_fragment") } else { ("vertex", "fragment") };
    PipelineState { vertex, fragment, ..brush(key) }
}

pub fn lamplit_surface(key: Key) -> PipelineState {
    PipelineState { vertex: "lamplit_vertex", fragment: "lamplit_fragment", ..brush(key) }
}

pub fn sky(key: Key) -> PipelineState {
    let fragment = if key.get(SKY) == SkyKind::Room as u32 { "skyroom_fragment" } else { "fragment" };
    PipelineState { fragment, ..brush(key) }
}

pub fn model(key: Key) -> PipelineState {
    let mut state = PipelineState { buffers: models::MDL_BUFFERS, ..scene(key) };
    state.primitive.front_face = wgpu::FrontFace::Ccw;
    state
}

pub fn lamplit_model(key: Key) -> PipelineState {
    PipelineState { vertex: "lamplit_vertex", fragment: "lamplit_fragment", ..model(key) }
}

/// It blends, yet writes depth, and leaves the G-buffer with the floor in it.
pub fn flat_model(key: Key) -> PipelineState {
    let state = PipelineState {
        buffers: shadows::FLAT_BUFFERS,
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth: Some(depth_test(DEPTH_FORMAT, CompareFunction::Greater, true)),
        blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Default::default()
    };
    let mut state = with_targets(key, state);
    for target in state.more_targets.iter_mut().flatten() {
        (target.blend, target.write_mask) = (None, wgpu::ColorWrites::empty());
    }
    state
}

pub fn mesh(key: Key) -> PipelineState {
    PipelineState { vertex: "mesh_vertex", buffers: models::MESH_BUFFERS, ..model(key) }
}

pub fn lamplit_mesh(key: Key) -> PipelineState {
    PipelineState { vertex: "lamplit_mesh_vertex", fragment: "lamplit_fragment", ..mesh(key) }
}

pub fn flat_mesh(key: Key) -> PipelineState {
    PipelineState { vertex: "mesh_vertex", ..flat_model(key) }
}

pub fn sprite(key: Key) -> PipelineState {
    let mut state = PipelineState { buffers: sprites::BUFFERS, ..scene(key) };
    state.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip;
    state
}

/// Their triangles are mirrored as it suits them.
pub fn particle(key: Key) -> PipelineState {
    let mut state = scene(key);
    state.primitive.cull_mode = None;
    state
}

pub fn halo(key: Key) -> PipelineState {
    PipelineState { buffers: lighting::HALO_BUFFERS, ..particle(key) }
}

/// A batch of faces has one opacity, which is the pass's blend constant.
fn brush(key: Key) -> PipelineState {
    let by_constant = wgpu::BlendComponent {
        src_factor: BlendFactor::Constant,
        dst_factor: BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    PipelineState {
        buffers: world::BUFFERS,
        ..blended(key, BlendState { color: by_constant, alpha: by_constant })
    }
}

fn scene(key: Key) -> PipelineState {
    blended(key, BlendState::PREMULTIPLIED_ALPHA_BLENDING)
}

fn blended(key: Key, blend: BlendState) -> PipelineState {
    // Depth is reversed: the greater is nearer.
    let compare = match key.get(OUTLINE) {
        OUTLINE_THROUGH_WALLS => CompareFunction::Always,
        _ => CompareFunction::GreaterEqual,
    };
    let state = PipelineState {
        primitive: wgpu::PrimitiveState {
            front_face: wgpu::FrontFace::Cw,
            cull_mode: Some(wgpu::Face::Back),
            polygon_mode: if key.has(OUTLINE) { wgpu::PolygonMode::Line } else { wgpu::PolygonMode::Fill },
            ..Default::default()
        },
        depth: Some(depth_test(DEPTH_FORMAT, compare, !key.has(BLEND) && !key.has(OUTLINE))),
        blend: key.has(BLEND).then_some(blend),
        ..Default::default()
    };
    with_targets(key, state)
}
