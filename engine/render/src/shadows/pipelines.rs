//! The pipelines that draw into shadow maps.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use temblor_gfx::{
    Field, Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, depth_test, vertex,
};
use temblor_mesh::wgsl::{SKINNING, TABLE};
use temblor_mesh::{Animator, Vertex};
use wgpu::CompareFunction;

use super::casters::Posture;
use crate::programs::{POSED, VARIATION};
use crate::variation::{CUTOUT, Program, SKINNED};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

const CLEARS: Field = Field::flag("CLEARS", 0);

const INSTANCES: Option<wgpu::VertexBufferLayout<'static>> = vertex::per_instance::<Instance>(
    &wgpu::vertex_attr_array![
        4 => Float32x4, 5 => Uint32x2, 6 => Float32x2, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4
    ],
);
const BRUSH_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[vertex::per_vertex::<Vec3>(&wgpu::vertex_attr_array![0 => Float32x3]), INSTANCES];
const MODEL_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[vertex::per_vertex::<Vertex>(&Vertex::ATTRIBUTES), INSTANCES];

/// One thing in one tile.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub posture: Posture,
    pub to_clip: Mat4,
}

/// In the order in which a page draws them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Empties a tile. A pass can clear only its whole page.
    Clear,
    Brush,
    Model(Program, Key),
}

pub struct Pipelines {
    server: ShaderServer,
    /// For brushes, MDLs and meshes.
    shaders: [ShaderId; 3],
    /// Group 0, which in the scene has the globals.
    pub nothing: wgpu::BindGroup,
}

impl Pipelines {
    pub fn new(gpu: &RenderDevice, skin: &wgpu::BindGroupLayout) -> Self {
        const CAST: &str = include_str!("../shaders/lighting/cast.wgsl");
        let (mut server, first) = (ShaderServer::new(gpu), gpu.bind_group_layout("nothing", &[]));
        let sources = &[VARIATION, TABLE, SKINNING, POSED, CAST];
        let shaders = [
            ShaderDescriptor {
                label: "brush caster",
                sources,
                groups: &[],
                overrides: &[],
                state: |key| match key.has(CLEARS) {
                    true => state("clear_vertex", "solid_fragment", &[], CompareFunction::Always),
                    false => state("brush_vertex", "solid_fragment", BRUSH_BUFFERS, CompareFunction::Greater),
                },
            },
            ShaderDescriptor {
                label: "model caster",
                sources,
                groups: &[&first, skin],
                overrides: &[CUTOUT],
                state: |_| state("model_vertex", "fragment", MODEL_BUFFERS, CompareFunction::Greater),
            },
            ShaderDescriptor {
                label: "mesh caster",
                sources,
                groups: &[&first, skin, &Animator::layout(gpu)],
                overrides: &[CUTOUT, SKINNED],
                state: |_| state("mesh_vertex", "fragment", MODEL_BUFFERS, CompareFunction::Greater),
            },
        ]
        .map(|descriptor| server.add(&descriptor));
        Self { server, shaders, nothing: gpu.bind_group(&first, []) }
    }

    fn name(&self, kind: Kind) -> (ShaderId, Key) {
        match kind {
            Kind::Clear | Kind::Brush => (self.shaders[0], Key::NONE.with(CLEARS, kind == Kind::Clear)),
            Kind::Model(program, key) => (self.shaders[if program == Program::Mesh { 2 } else { 1 }], key),
        }
    }

    pub fn warm(&mut self, models: impl Iterator<Item = Kind>) {
        let named: Vec<_> =
            [Kind::Clear, Kind::Brush].into_iter().chain(models).map(|kind| self.name(kind)).collect();
        self.server.warm(named, FORMAT);
    }

    pub fn get(&mut self, kind: Kind) -> &wgpu::RenderPipeline {
        let (shader, key) = self.name(kind);
        self.server.pipeline(shader, key, FORMAT)
    }
}

/// Both sides of a face cast: a map has no outside, and a light may be nearer to a wall than its near plane.
fn state(
    vertex: &'static str,
    fragment: &'static str,
    buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    compare: CompareFunction,
) -> PipelineState {
    let depth = Some(depth_test(FORMAT, compare, true));
    PipelineState { vertex, fragment, buffers, depth, ..Default::default() }
}
