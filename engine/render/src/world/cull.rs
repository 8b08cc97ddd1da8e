//! The compute pass that culls faces. A job is one chunk of one brush model; a batch is the jobs of one draw.
//!
//! 1. `mark` tests each job's faces against their planes, the frustum and the visible leafs.
//! 2. `arrange` adds up what passed, which gives each job its place and each batch its indirect command.
//! 3. `emit` writes the indices. For brush entities, `place` also copies the vertices to where they stand, so
//!    that any number of doors and items share their draws.
//!
//! No step races another thread for a place, so the triangles are in the same order every time.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4};
use temblor_gfx::{Frustum, Readback, RenderDevice, Slot, Upload};
use wgpu::BufferUsages;

use super::geometry::{Chunk, Vertex};
use crate::globals::{push_list, push_uniform};

const LANES: u32 = 64;
const COMMAND_BYTES: u64 = size_of::<wgpu::util::DrawIndexedIndirectArgs>() as u64;
/// The commands follow a count of all their indices.
const FIRST_COMMAND: u64 = size_of::<u32>() as u64;

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    planes: [Vec4; 4],
    jobs: u32,
    batches: u32,
    placements: u32,
    visibility: u32,
    job_count: u32,
    padding: [u32; 3],
}

/// Where a brush model stands.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Placement {
    to_world: [Vec4; 3],
    /// In the model's space.
    eye: Vec3,
    alternate: f32,
}

impl Placement {
    pub fn new(to_world: Affine3A, eye: Vec3, alternate: bool) -> Self {
        Self {
            to_world: [0, 1, 2].map(|row| Mat4::from(to_world).row(row)),
            eye: to_world.inverse().transform_point3(eye),
            alternate: alternate.into(),
        }
    }
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Job {
    first_face: u32,
    face_count: u32,
    placement: u32,
    /// Among the world's vertices, or else among the moved ones.
    first_vertex: u32,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Batch {
    first_job: u32,
    job_end: u32,
    first_index: u32,
    padding: u32,
}

/// The buffers that the pass writes, in the order of their bindings.
struct Outputs {
    verdicts: wgpu::Buffer,
    commands: wgpu::Buffer,
    indices: wgpu::Buffer,
    moved_vertices: wgpu::Buffer,
}

pub struct Culler {
    layout: wgpu::BindGroupLayout,
    /// `mark`, `arrange`, `emit` and `place`.
    steps: [wgpu::ComputePipeline; 4],
    outputs: Outputs,
    /// The group, and the buffers that it names.
    group: Option<([wgpu::Buffer; 8], wgpu::BindGroup)>,
    max_bytes: u64,
    max_workgroups: usize,
    placements: Vec<Placement>,
    jobs: Vec<Job>,
    batches: Vec<Batch>,
    /// What there must be room for if no face is culled.
    index_count: u32,
    moved_count: u32,
    header_offset: u32,
    index_total: Readback<u32>,
    counted_indices: Option<u32>,
}

impl Culler {
    pub fn new(gpu: &RenderDevice) -> Self {
        let slots =
            [Slot::MovingUniform].into_iter().chain([Slot::Storage; 4]).chain([Slot::WritableStorage; 4]);
        let slots: Vec<_> = slots.map(|slot| (wgpu::ShaderStages::COMPUTE, slot)).collect();
        let layout = gpu.bind_group_layout("cull", &slots);
        let output = |label, usage| gpu.empty_buffer(label, 1 << 12, usage | BufferUsages::STORAGE);
        let limits = gpu.device.limits();
        Self {
            steps: gpu.compute_pipelines(
                &[include_str!("../shaders/cull.wgsl")],
                &[&layout],
                ["mark", "arrange", "emit", "place"],
            ),
            layout,
            outputs: Outputs {
                verdicts: output("verdicts", BufferUsages::empty()),
                commands: output("commands", BufferUsages::INDIRECT | BufferUsages::COPY_SRC),
                indices: output("visible indices", BufferUsages::INDEX),
                moved_vertices: output("moved vertices", BufferUsages::VERTEX),
            },
            group: None,
            max_bytes: limits.max_storage_buffer_binding_size.min(1 << 30) & !3,
            max_workgroups: limits.max_compute_workgroups_per_dimension as usize,
            placements: Vec::new(),
            jobs: Vec::new(),
            batches: Vec::new(),
            index_count: 0,
            moved_count: 0,
            header_offset: 0,
            index_total: Readback::new(gpu),
            counted_indices: None,
        }
    }

    pub fn clear(&mut self) {
        self.placements.clear();
        self.jobs.clear();
        self.batches.clear();
        (self.index_count, self.moved_count) = (0, 0);
    }

    /// Returns the placement's number. The first must be the world's.
    pub fn place(&mut self, placement: Placement) -> u32 {
        self.placements.push(placement);
        self.placements.len() as u32 - 1
    }

    /// Adds chunks with their placements, and returns the range of their command: one, or none if the device
    /// has no room for them.
    pub fn add_batch<'a>(&mut self, chunks: impl Iterator<Item = (&'a Chunk, u32)>) -> Range<u32> {
        let (first_job, first_index, command) =
            (self.jobs.len() as u32, self.index_count, self.batches.len() as u32);
        for (chunk, placement) in chunks {
            let moved = if placement == 0 { 0 } else { chunk.vertices.len() as u32 };
            if !self.has_room(chunk.index_count(), moved) {
                break;
            }
            let first_vertex = if placement == 0 { chunk.vertices.start } else { self.moved_count };
            self.jobs.push(Job {
                first_face: chunk.faces.start,
                face_count: chunk.faces.len() as u32,
                placement,
                first_vertex,
            });
            self.index_count += chunk.index_count();
            self.moved_count += moved;
        }
        if self.jobs.len() as u32 > first_job {
            self.batches.push(Batch { first_job, job_end: self.jobs.len() as u32, first_index, padding: 0 });
        }
        command..self.batches.len() as u32
    }

    fn has_room(&self, indices: u32, moved: u32) -> bool {
        bytes::<u32>(self.index_count + indices).max(bytes::<Vertex>(self.moved_count + moved))
            <= self.max_bytes
            && self.batches.len().max(self.jobs.len() / LANES as usize) < self.max_workgroups
    }

    pub fn push(&mut self, upload: &mut Upload, frustum: &Frustum, visibility: &[u8]) {
        let header = Header {
            planes: [0, 1, 2, 3].map(|side| frustum.planes[side]),
            jobs: push_list(upload, &self.jobs),
            batches: push_list(upload, &self.batches),
            placements: push_list(upload, &self.placements),
            visibility: push_list(upload, visibility),
            job_count: self.jobs.len() as u32,
            padding: [0; 3],
        };
        self.header_offset = push_uniform(upload, &[header]);
    }

    /// Records the pass. `inputs` are the frame's data, and the world's faces, their leafs and its vertices.
    pub fn run(
        &mut self,
        gpu: &RenderDevice,
        encoder: &mut wgpu::CommandEncoder,
        inputs: [&wgpu::Buffer; 4],
        count: bool,
    ) {
        self.counted_indices = self.index_total.latest().filter(|_| count && !self.jobs.is_empty());
        if self.jobs.is_empty() {
            return;
        }
        self.grow_outputs(gpu);
        let group = self.bind(gpu, inputs);
        if count {
            encoder.clear_buffer(&self.outputs.commands, 0, Some(FIRST_COMMAND));
        }
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pass.set_bind_group(0, &group, &[self.header_offset]);
        let per_job = (self.jobs.len() as u32).div_ceil(LANES);
        let workgroups =
            [per_job, self.batches.len() as u32, per_job, if self.moved_count > 0 { per_job } else { 0 }];
        for (step, workgroups) in self.steps.iter().zip(workgroups).filter(|&(_, workgroups)| workgroups > 0)
        {
            pass.set_pipeline(step);
            pass.dispatch_workgroups(workgroups, 1, 1);
        }
        drop(pass);
        if count {
            self.index_total.request(encoder, &self.outputs.commands);
        }
    }

    fn grow_outputs(&mut self, gpu: &RenderDevice) {
        let Outputs { verdicts, commands, indices, moved_vertices } = &mut self.outputs;
        let needs = [
            (verdicts, bytes::<[u32; 2]>(self.jobs.len() as u32)),
            (commands, FIRST_COMMAND + self.batches.len() as u64 * COMMAND_BYTES),
            (indices, bytes::<u32>(self.index_count)),
            (moved_vertices, bytes::<Vertex>(self.moved_count)),
        ];
        for (buffer, needed) in needs.into_iter().filter(|(buffer, needed)| buffer.size() < *needed) {
            *buffer = gpu.empty_buffer("culling output", (needed * 2).min(self.max_bytes), buffer.usage());
        }
    }

    fn bind(
        &mut self,
        gpu: &RenderDevice,
        [frame, faces, leafs, vertices]: [&wgpu::Buffer; 4],
    ) -> wgpu::BindGroup {
        let Outputs { verdicts, commands, indices, moved_vertices } = &self.outputs;
        let buffers = [frame, faces, leafs, vertices, verdicts, commands, indices, moved_vertices];
        let kept = self.group.take().filter(|(named, _)| named.each_ref() == buffers);
        let current = kept.unwrap_or_else(|| {
            let header = wgpu::BufferBinding {
                buffer: frame,
                offset: 0,
                size: wgpu::BufferSize::new(bytes::<Header>(1)),
            };
            let resources = [wgpu::BindingResource::Buffer(header)]
                .into_iter()
                .chain(buffers.map(wgpu::Buffer::as_entire_binding));
            (buffers.map(Clone::clone), gpu.bind_group(&self.layout, resources))
        });
        self.group.insert(current).1.clone()
    }

    pub fn moved_vertices(&self) -> &wgpu::Buffer {
        &self.outputs.moved_vertices
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, command: u32) {
        pass.set_index_buffer(self.outputs.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed_indirect(
            &self.outputs.commands,
            FIRST_COMMAND + u64::from(command) * COMMAND_BYTES,
        );
    }

    /// Those that passed in a recent frame if they are being counted, or else all that were tested.
    pub fn triangles(&self) -> u64 {
        u64::from(self.counted_indices.unwrap_or(self.index_count) / 3)
    }
}

fn bytes<T>(count: u32) -> u64 {
    u64::from(count) * size_of::<T>() as u64
}
