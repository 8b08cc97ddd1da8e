//! The compute pass that culls faces. A job is one chunk of one brush model; a batch is the jobs of one draw.
//!
//! 1. A `mark` step tests each job's faces against their planes, the frustum and the visible leafs.
//! 2. `arrange` adds up what passed, which gives each job its place and each batch its indirect command.
//! 3. `emit` writes the indices. For brush entities, `place` also copies the vertices to where they stand, so
//!    that any number of doors and items share their draws.
//!
//! With occlusion culling it runs twice, once for each [`Round`]. No step races another thread for a place, so
//! the triangles are in the same order every time.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4, Vec4Swizzles};
use temblor_gfx::{Readback, RenderDevice, Slot, Upload};
use wgpu::BufferUsages;

use super::World;
use super::geometry::{Chunk, Vertex};
use crate::camera::Camera;
use crate::compute::{self, BufferGroup, COMMAND_BYTES, bytes};
use crate::globals::{push_list, push_uniform};
use crate::occlusion;

const LANES: u32 = 64;
/// The commands follow a count of all their indices.
const FIRST_COMMAND: u64 = size_of::<u32>() as u64;
const JOBS: &str = include_str!("../shaders/cull/jobs.wgsl");

/// The faces that one run chooses from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Round {
    All,
    /// Those of the world's opaque ones that were in sight a frame ago.
    Occluders,
    /// The others, unless the occluders hide them.
    Rest,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    jobs: u32,
    batches: u32,
    placements: u32,
    /// 0 if every leaf is visible.
    visibility: u32,
    job_count: u32,
    near: f32,
    padding: [u32; 2],
}

/// Where a brush model stands.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Placement {
    /// Rows.
    to_world: [Vec4; 3],
    /// In the model's space.
    eye: Vec3,
    /// The light of its room, then 1 if it shows its alternate textures plus 2 if it takes that light.
    marks: [u8; 4],
    /// Columns, from an offset from that eye to x, y and w in clip space.
    to_clip: [Vec4; 3],
}

impl Placement {
    pub fn new(to_world: Affine3A, camera: &Camera, alternate: bool, light: Option<[u8; 3]>) -> Self {
        let [red, green, blue] = light.unwrap_or_default();
        let matrix = Mat4::from(to_world);
        Self {
            to_world: [0, 1, 2].map(|row| matrix.row(row)),
            eye: to_world.inverse().transform_point3(camera.eye),
            marks: [red, green, blue, u8::from(alternate) | u8::from(light.is_some()) << 1],
            to_clip: [0, 1, 2].map(|column| (camera.to_clip * matrix.col(column)).xyww()),
        }
    }
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Job {
    entry: u32,
    /// 8 bits of the first, and above them the chunk's number plus one if it is an occluder.
    face_count_and_memory: u32,
    placement: u32,
    /// From a vertex to its moved copy.
    shift: u32,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Batch {
    first_job: u32,
    job_end: u32,
    first_index: u32,
    padding: u32,
}

/// The buffers that the pass writes.
struct Outputs {
    verdicts: wgpu::Buffer,
    /// Kept from frame to frame. Whatever it holds, the picture is the same.
    seen: wgpu::Buffer,
    commands: wgpu::Buffer,
    indices: wgpu::Buffer,
    moved_vertices: wgpu::Buffer,
}

pub struct Culler {
    shared: BufferGroup<4>,
    marking: BufferGroup<2>,
    emitting: BufferGroup<4>,
    /// In the order of [`Round`].
    marks: [wgpu::ComputePipeline; 3],
    /// `arrange`, `emit` and `place`.
    steps: [wgpu::ComputePipeline; 3],
    outputs: Outputs,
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
    pub fn new(gpu: &RenderDevice, pyramid: &wgpu::BindGroupLayout) -> Self {
        use Slot::{MovingUniform, Storage, WritableStorage};
        let shared = BufferGroup::new(gpu, [MovingUniform, Storage, Storage, WritableStorage]);
        let marking = BufferGroup::new(gpu, [Storage, WritableStorage]);
        let emitting = BufferGroup::new(gpu, [Storage, WritableStorage, WritableStorage, WritableStorage]);
        let [shape, hidden] = occlusion::SOURCES;
        Self {
            marks: gpu.compute_pipelines(
                &[JOBS, shape, hidden, include_str!("../shaders/cull/mark.wgsl")],
                &[&shared.layout, &marking.layout, pyramid],
                ["mark_all", "mark_occluders", "mark_rest"],
            ),
            steps: gpu.compute_pipelines(
                &[JOBS, compute::COMPACT, include_str!("../shaders/cull/emit.wgsl")],
                &[&shared.layout, &emitting.layout],
                ["arrange", "emit", "place"],
            ),
            shared,
            marking,
            emitting,
            outputs: Outputs {
                verdicts: compute::output(gpu, BufferUsages::empty()),
                seen: compute::output(gpu, BufferUsages::empty()),
                commands: compute::output(gpu, BufferUsages::INDIRECT | BufferUsages::COPY_SRC),
                indices: compute::output(gpu, BufferUsages::INDEX),
                moved_vertices: compute::output(gpu, BufferUsages::VERTEX),
            },
            max_bytes: compute::max_bytes(gpu),
            max_workgroups: gpu.device.limits().max_compute_workgroups_per_dimension as usize,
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

    /// Adds some of `chunks`, by number and placement, and returns the range of their command: one, or none if the
    /// device has no room for them.
    pub fn add_batch(
        &mut self,
        chunks: &[Chunk],
        placed: impl Iterator<Item = (u32, u32)>,
        occludes: bool,
    ) -> Range<u32> {
        let (first_job, first_index, command) =
            (self.jobs.len() as u32, self.index_count, self.batches.len() as u32);
        placed.for_each(|(number, placement)| {
            let chunk = &chunks[number as usize];
            let moved = if placement == 0 { 0 } else { chunk.vertices.len() as u32 };
            if self.has_room(chunk.index_count(), moved) {
                self.jobs.push(Job {
                    entry: chunk.entry,
                    face_count_and_memory: chunk.face_count | if occludes { (number + 1) << 8 } else { 0 },
                    placement,
                    shift: if placement == 0 {
                        0
                    } else {
                        self.moved_count.wrapping_sub(chunk.vertices.start)
                    },
                });
                self.index_count += chunk.index_count();
                self.moved_count += moved;
            }
        });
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

    /// Pushes the frame's lists, and makes room for what comes of them.
    pub fn push(&mut self, gpu: &RenderDevice, upload: &mut Upload, camera: &Camera, world: &World) {
        let header = Header {
            jobs: push_list(upload, &self.jobs),
            batches: push_list(upload, &self.batches),
            placements: push_list(upload, &self.placements),
            visibility: world.visibility.partial_row().map_or(0, |row| push_list(upload, row)),
            job_count: self.jobs.len() as u32,
            near: camera.near,
            padding: [0; 2],
        };
        self.header_offset = push_uniform(upload, &[header]);

        let Outputs { verdicts, seen, commands, indices, moved_vertices } = &mut self.outputs;
        compute::grow(gpu, verdicts, bytes::<[u32; 2]>(self.jobs.len() as u32));
        compute::grow(gpu, seen, bytes::<u32>(world.chunks.len() as u32 + 1));
        compute::grow(gpu, commands, FIRST_COMMAND + self.batches.len() as u64 * COMMAND_BYTES);
        compute::grow(gpu, indices, bytes::<u32>(self.index_count));
        compute::grow(gpu, moved_vertices, bytes::<Vertex>(self.moved_count));
    }

    /// Records the steps. `frame` is what was pushed, and `pyramid` the group of [`occlusion::Occlusion`].
    pub fn run(
        &mut self,
        gpu: &RenderDevice,
        pass: &mut wgpu::ComputePass<'_>,
        round: Round,
        frame: &wgpu::Buffer,
        world: &World,
        pyramid: &wgpu::BindGroup,
    ) {
        if self.jobs.is_empty() {
            return;
        }
        let Outputs { verdicts, seen, commands, indices, moved_vertices } = &self.outputs;
        let per_job = (self.jobs.len() as u32).div_ceil(LANES);
        pass.set_pipeline(&self.marks[round as usize]);
        pass.set_bind_group(
            0,
            self.shared.of(gpu, [frame, frame, &world.buffers.faces, verdicts]),
            &[self.header_offset],
        );
        pass.set_bind_group(1, self.marking.of(gpu, [&world.buffers.face_leafs, seen]), &[]);
        pass.set_bind_group(2, pyramid, &[]);
        pass.dispatch_workgroups(per_job, 1, 1);

        pass.set_bind_group(
            1,
            self.emitting.of(gpu, [&world.buffers.loose_vertices, commands, indices, moved_vertices]),
            &[],
        );
        let moves = self.moved_count > 0 && round != Round::Occluders;
        let workgroups = [self.batches.len() as u32, per_job].into_iter().chain(moves.then_some(per_job));
        for (step, workgroups) in self.steps.iter().zip(workgroups) {
            pass.set_pipeline(step);
            pass.dispatch_workgroups(workgroups, 1, 1);
        }
    }

    /// After the last round: asks how many triangles passed if that is `wanted`.
    pub fn count(&mut self, encoder: &mut wgpu::CommandEncoder, wanted: bool) {
        let latest = self.index_total.latest();
        self.counted_indices = latest.filter(|_| wanted);
        if wanted {
            self.index_total.request(encoder, &self.outputs.commands);
        }
    }

    /// Before the first round, in a frame whose triangles will be [counted](Self::count).
    pub fn start_count(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.clear_buffer(&self.outputs.commands, 0, Some(FIRST_COMMAND));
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

    pub fn tested_triangles(&self) -> u64 {
        u64::from(self.index_count / 3)
    }

    /// Those that passed in a recent frame if they are being counted, or else all that were tested.
    pub fn triangles(&self) -> u64 {
        u64::from(self.counted_indices.unwrap_or(self.index_count) / 3)
    }
}
