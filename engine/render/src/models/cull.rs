//! The compute steps that cull models. Neither changes the picture.
//!
//! `sift` leaves out the instances that the depth pyramid hides, and packs each draw's others in their order.
//! `thin` is for models so far away that most of their triangles cover no pixel: it lists those that may, with an
//! indirect draw for each instance, or a few for a detailed one.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use temblor_gfx::{RenderDevice, Slot, Upload};
use wgpu::BufferUsages;

use super::instance::Instance;
use crate::compute::{self, BufferGroup, COMMAND_BYTES, bytes};
use crate::globals::{push_list, push_uniform};
use crate::occlusion;
use crate::programs::POSES;

/// The corners of more might not fit in 16 bits.
pub const MOST_TRIANGLES_TO_THIN: u32 = (1 << 16) / 3;
/// The triangles that one workgroup thins, and one command draws.
const BLOCK: u32 = 512;

/// The centre of an instance's box in its mesh's table, with a fourth part of 1, and how far the box reaches from there.
pub type CullBox = [Vec4; 2];

/// The instances of one draw.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Batch {
    pub first: u32,
    pub end: u32,
    /// Of each instance.
    pub triangles: u32,
    /// 1 if it is thinned.
    pub is_tiny: u32,
    /// In its model's table.
    pub first_triangle: u32,
    /// Where its thinned indices and commands go.
    pub first_index: u32,
    pub first_command: u32,
    /// Where its piece starts in its model's indices.
    pub own_index: u32,
}

impl Batch {
    /// Where the next batch's thinned indices and commands go.
    pub fn thinned_ends(&self) -> [u32; 2] {
        let instances = (self.end - self.first) * self.is_tiny;
        [
            self.first_index + instances * self.triangles * 3,
            self.first_command + instances * self.triangles.div_ceil(BLOCK),
        ]
    }
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    instances: u32,
    bounds: u32,
    batches: u32,
    batch: u32,
    screen: Vec2,
    padding: Vec2,
}

/// A frame's models, as they are handed to the GPU.
pub struct Lists<'a> {
    /// Where these two lie in `frame_data`.
    pub instances: u32,
    pub boxes: u32,
    pub batches: &'a [Batch],
}

pub struct Culler {
    inputs: BufferGroup<2>,
    sifting: BufferGroup<3>,
    thinning: BufferGroup<2>,
    sift: wgpu::ComputePipeline,
    /// Without the pyramid, and with it.
    thin: [wgpu::ComputePipeline; 2],
    has_pyramid: bool,
    verdicts: wgpu::Buffer,
    /// One for each batch.
    sifted_commands: wgpu::Buffer,
    sifted_instances: wgpu::Buffer,
    thinned_commands: wgpu::Buffer,
    thinned_indices: wgpu::Buffer,
    /// Of the header for `sift`, and then of one for each tiny batch.
    header_offsets: Vec<u32>,
}

impl Culler {
    pub fn new(gpu: &RenderDevice, pyramid: &wgpu::BindGroupLayout, skin: &wgpu::BindGroupLayout) -> Self {
        let inputs = BufferGroup::new(gpu, [Slot::MovingUniform, Slot::Storage]);
        let sifting = BufferGroup::new(gpu, [Slot::WritableStorage; 3]);
        let thinning = BufferGroup::new(gpu, [Slot::WritableStorage; 2]);
        let [shape, hidden] = occlusion::SOURCES;
        let shared =
            [shape, hidden, compute::COMPACT, include_str!("../shaders/cull/instances.wgsl")].concat();
        let [sift] = gpu.compute_pipelines(
            &[&shared, include_str!("../shaders/cull/sift.wgsl")],
            &[&inputs.layout, &sifting.layout, pyramid],
            ["sift"],
        );
        let thin = gpu.compute_pipelines(
            &[&shared, temblor_mesh::wgsl::TABLE, POSES, include_str!("../shaders/cull/thin.wgsl")],
            &[&inputs.layout, &thinning.layout, pyramid, skin],
            ["thin_all", "thin_unhidden"],
        );
        Self {
            inputs,
            sifting,
            thinning,
            sift,
            thin,
            has_pyramid: false,
            verdicts: compute::output(gpu, BufferUsages::empty()),
            sifted_commands: compute::output(gpu, BufferUsages::INDIRECT),
            sifted_instances: compute::output(gpu, BufferUsages::VERTEX),
            thinned_commands: compute::output(gpu, BufferUsages::INDIRECT),
            thinned_indices: compute::output(gpu, BufferUsages::INDEX),
            header_offsets: Vec::new(),
        }
    }

    /// Pushes what goes with the instances, and makes room for the results.
    pub fn push(
        &mut self,
        gpu: &RenderDevice,
        upload: &mut Upload,
        lists: Lists<'_>,
        screen: Vec2,
        has_pyramid: bool,
    ) {
        self.has_pyramid = has_pyramid;
        let header = Header {
            instances: lists.instances,
            bounds: lists.boxes,
            batches: push_list(upload, lists.batches),

            screen,
            ..Header::zeroed()
        };
        let tiny = (0..).zip(lists.batches).filter(|(_, batch)| batch.is_tiny != 0).map(|(number, _)| number);
        self.header_offsets.clear();
        self.header_offsets.extend(
            [0].into_iter().chain(tiny).map(|batch| push_uniform(upload, &[Header { batch, ..header }])),
        );

        let instances = lists.batches.last().map_or(0, |last| last.end);
        let [indices, commands] = lists.batches.last().map_or([0; 2], Batch::thinned_ends);
        compute::grow(gpu, &mut self.verdicts, bytes::<u32>(instances));
        compute::grow(gpu, &mut self.sifted_commands, lists.batches.len() as u64 * COMMAND_BYTES);
        compute::grow(gpu, &mut self.sifted_instances, bytes::<Instance>(instances));
        compute::grow(gpu, &mut self.thinned_commands, u64::from(commands) * COMMAND_BYTES);
        compute::grow(gpu, &mut self.thinned_indices, bytes::<u32>(indices));
    }

    /// Records `sift` for so many batches. Group 2 must be the pyramid's.
    pub fn sift(
        &mut self,
        gpu: &RenderDevice,
        pass: &mut wgpu::ComputePass<'_>,
        frame: &wgpu::Buffer,
        batches: u32,
    ) {
        let outputs = [&self.verdicts, &self.sifted_commands, &self.sifted_instances];
        pass.set_pipeline(&self.sift);
        pass.set_bind_group(0, self.inputs.of(gpu, [frame, frame]), &self.header_offsets[..1]);
        pass.set_bind_group(1, self.sifting.of(gpu, outputs), &[]);
        pass.dispatch_workgroups(batches, 1, 1);
    }

    /// Records `thin` for every tiny batch, given with its skin. Group 2 must be the pyramid's.
    pub fn thin<'a>(
        &mut self,
        gpu: &RenderDevice,
        pass: &mut wgpu::ComputePass<'_>,
        frame: &wgpu::Buffer,
        tiny: impl Iterator<Item = (&'a Batch, &'a wgpu::BindGroup)>,
    ) {
        for ((batch, skin), &offset) in tiny.zip(&self.header_offsets[1..]) {
            pass.set_pipeline(&self.thin[usize::from(self.has_pyramid)]);
            pass.set_bind_group(0, self.inputs.of(gpu, [frame, frame]), &[offset]);
            pass.set_bind_group(
                1,
                self.thinning.of(gpu, [&self.thinned_commands, &self.thinned_indices]),
                &[],
            );
            pass.set_bind_group(3, skin, &[]);
            pass.dispatch_workgroups(batch.end - batch.first, batch.triangles.div_ceil(BLOCK), 1);
        }
    }

    pub fn draw_sifted(&self, pass: &mut wgpu::RenderPass<'_>, number: u32, batch: &Batch) {
        pass.set_vertex_buffer(1, self.sifted_instances.slice(bytes::<Instance>(batch.first)..));
        pass.draw_indexed_indirect(&self.sifted_commands, u64::from(number) * COMMAND_BYTES);
    }

    /// Vertex buffer 1 must hold all instances.
    pub fn draw_thinned(&self, pass: &mut wgpu::RenderPass<'_>, batch: &Batch) {
        pass.set_index_buffer(self.thinned_indices.slice(..), wgpu::IndexFormat::Uint32);
        let (first, [_, end]) = (batch.first_command, batch.thinned_ends());
        pass.multi_draw_indexed_indirect(
            &self.thinned_commands,
            u64::from(first) * COMMAND_BYTES,
            end - first,
        );
    }
}
