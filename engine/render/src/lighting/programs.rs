//! The scene's shaders that only this module draws with. Each is parsed when it is first needed.

use temblor_gfx::{Field, Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer};
use temblor_mesh::Animator;
use temblor_mesh::wgsl::{SKINNING, TABLE};
use temblor_screenfx::{OUTPUT, with_targets};

use super::group::Groups;
use super::halos;
use crate::models::MESH_BUFFERS;
use crate::programs::*;
use crate::shadows::{FLAT_BUFFERS, POSED};
use crate::variation::*;

const LAMP_SOURCES: [&str; 2] =
    [include_str!("../shaders/lighting/lamps.wgsl"), include_str!("../shaders/lighting/shadows.wgsl")];
const WALL_OVERRIDES: &[Field] = &[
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
    LAMPS,
    RELIEF,
    MULTISAMPLED,
];
/// An MDL has all but the first.
const MESH_OVERRIDES: &[Field] = &[
    SKINNED, OUTPUT, FOG, OUTLINE, CUTOUT, GLOW, CRISP, BLEND, DIM, TRUE_COLOR, SOFT, LIGHT_ONLY, LAMPS,
    RELIEF,
];

/// Adds the shader of a variation that [`Variation::is_beyond_classic`].
pub fn add_shader(
    server: &mut ShaderServer,
    gpu: &RenderDevice,
    (globals, layouts): (&wgpu::BindGroupLayout, &Layouts),
    variation: Variation,
) -> ShaderId {
    let (program, lamps, palette) = (variation.program(), Groups::layout(gpu), Animator::layout(gpu));
    let is_mesh = program == Program::Mesh;
    let mut groups = vec![globals, if program == Program::Surface { &layouts.brush } else { &layouts.model }];
    groups.extend(is_mesh.then_some(&palette));
    let lamp_group = format!("const LAMP_GROUP = {};", groups.len());
    let lamplit = [COMMON, FRAGMENT, FINISH, TEXELS, &lamp_group, LAMP_SOURCES[0], LAMP_SOURCES[1]];
    let mut add = |label, sources: &[&[&str]], groups: &[_], overrides, state| {
        server.add(&ShaderDescriptor { label, sources: &sources.concat(), groups, overrides, state })
    };
    if variation.key().has(FLAT) {
        let sources = [COMMON, TABLE, SKINNING, POSES, POSED, include_str!("../shaders/lighting/flat.wgsl")];
        let state: fn(Key) -> PipelineState =
            if is_mesh { |key| flat_state(key, "mesh_vertex") } else { |key| flat_state(key, "vertex") };
        return add("flat shadow", &[&sources], &groups, &[FOG, OUTLINE, CUTOUT, SKINNED], state);
    }
    if program == Program::Halo {
        let sources = [COMMON, FRAGMENT, include_str!("../shaders/lighting/halo.wgsl")];
        let state = |key| PipelineState { buffers: halos::BUFFERS, ..particle_state(key) };
        return add("halo", &[&sources], &groups[..1], &[OUTPUT, FOG, OUTLINE], state);
    }
    groups.push(&lamps);
    if program == Program::Surface {
        let own = [DYNAMIC_LIGHTS, SURFACE, include_str!("../shaders/lighting/wall.wgsl")];
        let state = |key| lamplit_state(brush_state(key));
        return add("lamplit surface", &[&lamplit, &own], &groups, WALL_OVERRIDES, state);
    }
    let own = [TABLE, POSES, MODEL, include_str!("../shaders/lighting/model.wgsl")];
    if !is_mesh {
        let state = |key| lamplit_state(model_state(key));
        return add("lamplit model", &[&lamplit, &own], &groups, &MESH_OVERRIDES[1..], state);
    }
    let more = [SKINNING, MESH, include_str!("../shaders/lighting/mesh.wgsl")];
    let state = |key| PipelineState {
        vertex: "lamplit_mesh_vertex",
        buffers: MESH_BUFFERS,
        ..lamplit_state(model_state(key))
    };
    add("lamplit mesh", &[&lamplit, &own, &more], &groups, MESH_OVERRIDES, state)
}

fn lamplit_state(plain: PipelineState) -> PipelineState {
    PipelineState { vertex: "lamplit_vertex", fragment: "lamplit_fragment", ..plain }
}

/// It blends, yet writes depth, and leaves the G-buffer with the floor in it.
fn flat_state(key: Key, vertex: &'static str) -> PipelineState {
    let mut state = PipelineState {
        vertex,
        buffers: FLAT_BUFFERS,
        depth: depth_state(true, true),
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Default::default()
    };
    state.primitive.cull_mode = Some(wgpu::Face::Back);
    state.depth.iter_mut().for_each(|depth| depth.depth_compare = Some(wgpu::CompareFunction::Greater));
    let mut state = with_targets(key, state);
    for target in state.more_targets.iter_mut().flatten() {
        (target.blend, target.write_mask) = (None, wgpu::ColorWrites::empty());
    }
    state
}
