//! The compute pass that leaves hidden models out. It packs each draw's other instances, in their order.

use std::ops::Range;

use temblor_gfx::{RenderDevice, Slot, Upload};
use wgpu::BufferUsages;

use super::Instance;
use super::mesh::Bounds;
use crate::globals::{push_list, push_uniform};
use crate::occlusion;
use crate::scratch::{self, BufferGroup, COMMAND_BYTES, bytes};

pub struct Sieve {
    inputs: BufferGroup<2>,
    outputs: BufferGroup<3>,
    pipeline: wgpu::ComputePipeline,
    verdicts: wgpu::Buffer,
    commands: wgpu::Buffer,
    instances: wgpu::Buffer,
    header_offset: u32,
    batch_count: u32,
}

/// One draw's first instance, the end of its instances, and its model's number of indices.
pub type Batch = [u32; 4];

impl Sieve {
    pub fn new(gpu: &RenderDevice, pyramid: &wgpu::BindGroupLayout) -> Self {
        let inputs = BufferGroup::new(gpu, [Slot::MovingUniform, Slot::Storage]);
        let outputs = BufferGroup::new(gpu, [Slot::WritableStorage; 3]);
        let [shape, hidden] = occlusion::SOURCES;
        let sources = [
            shape,
            hidden,
            include_str!("../shaders/cull/compact.wgsl"),
            include_str!("../shaders/cull/models.wgsl"),
        ];
        let [pipeline] =
            gpu.compute_pipelines(&sources, &[&inputs.layout, &outputs.layout, pyramid], ["sift"]);
        Self {
            inputs,
            outputs,
            pipeline,
            verdicts: scratch::output(gpu, BufferUsages::empty()),
            commands: scratch::output(gpu, BufferUsages::INDIRECT),
            instances: scratch::output(gpu, BufferUsages::VERTEX),
            header_offset: 0,
            batch_count: 0,
        }
    }

    /// Pushes what goes with the `instances` that have been pushed, and makes room for the results.
    pub fn push(
        &mut self,
        gpu: &RenderDevice,
        upload: &mut Upload,
        instances: Range<u64>,
        bounds: &[Bounds],
        batches: &[Batch],
    ) {
        let mut header = [0; 16];
        header[..3].copy_from_slice(&[
            (instances.start / 16) as u32,
            push_list(upload, bounds),
            push_list(upload, batches),
        ]);
        self.header_offset = push_uniform(upload, &header);
        self.batch_count = batches.len() as u32;
        scratch::grow(gpu, &mut self.verdicts, bytes::<u32>(bounds.len() as u32));
        scratch::grow(gpu, &mut self.commands, batches.len() as u64 * COMMAND_BYTES);
        scratch::grow(gpu, &mut self.instances, instances.end - instances.start);
    }

    pub fn run(
        &mut self,
        gpu: &RenderDevice,
        pass: &mut wgpu::ComputePass<'_>,
        frame: &wgpu::Buffer,
        pyramid: &wgpu::BindGroup,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, self.inputs.of(gpu, [frame, frame]), &[self.header_offset]);
        pass.set_bind_group(1, self.outputs.of(gpu, [&self.verdicts, &self.commands, &self.instances]), &[]);
        pass.set_bind_group(2, pyramid, &[]);
        pass.dispatch_workgroups(self.batch_count, 1, 1);
    }

    /// Draws what is left of the batch `number`, whose instances begin at `first`.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, number: u32, first: u32) {
        pass.set_vertex_buffer(1, self.instances.slice(bytes::<Instance>(first)..));
        pass.draw_indexed_indirect(&self.commands, u64::from(number) * COMMAND_BYTES);
    }
}
