//! Simulation on the GPU. A page is uploaded once, and stays until it changes or ends.

use std::collections::HashMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use temblor_gfx::{RenderDevice, Slot, Upload};
use wgpu::BufferUsages;

use super::quad::layer_glow_soft;
use crate::system::snapshot::{PAGE, Page, Record, SAMPLES, Style};

const PAGE_BYTES: u64 = (PAGE * size_of::<Record>()) as u64;
const WORKGROUP: usize = 64;

/// That of `simulate.wgsl`.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
struct Job {
    first_record: u32,
    count: u32,
    first_quad: u32,
    first_sample: u32,
    time: f32,
    drag: f32,
    fade: f32,
    stretch: f32,
    facing: u32,
    layer_glow_soft: u32,
    frames: u32,
}

/// A page that is to be simulated in this frame.
#[derive(Debug)]
pub struct Order {
    pub page: Arc<Page>,
    pub first_layer: u32,
    pub first_quad: u32,
}

#[derive(Debug)]
pub struct Simulator {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
    records: wgpu::Buffer,
    /// By address, each with its slot in `records`. A page that is held cannot change.
    resident: HashMap<usize, (Arc<Page>, u32)>,
    free: Vec<u32>,
    jobs: Upload,
    samples: Upload,
}

impl Simulator {
    /// The most pages that a device can take.
    pub fn most_pages(gpu: &RenderDevice) -> usize {
        let limits = gpu.device.limits();
        let pages = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / PAGE_BYTES;
        pages.min(limits.max_compute_workgroups_per_dimension.into()) as usize
    }

    pub fn new(gpu: &RenderDevice) -> Self {
        let slots = [Slot::Uniform, Slot::WritableStorage, Slot::Storage, Slot::Storage, Slot::Storage];
        let layout =
            gpu.bind_group_layout("simulation", &slots.map(|slot| (wgpu::ShaderStages::COMPUTE, slot)));
        let sources = [include_str!("quad.wgsl"), include_str!("simulate.wgsl")];
        let [pipeline] = gpu.compute_pipelines(&sources, &[&layout], ["simulate"]);
        let [jobs, samples] =
            ["pages", "curves"].map(|label| Upload::new(gpu, label, BufferUsages::STORAGE, 1 << 12));
        let records = gpu.empty_buffer("particles", 0, BufferUsages::STORAGE);
        Self { layout, pipeline, records, resident: HashMap::new(), free: Vec::new(), jobs, samples }
    }

    /// Records the making of quads for `orders`, which are at `time`.
    pub fn run(
        &mut self,
        gpu: &RenderDevice,
        encoder: &mut wgpu::CommandEncoder,
        orders: &[Order],
        time: f64,
        [camera, quads]: [&wgpu::Buffer; 2],
    ) {
        self.settle(gpu, orders);
        let styles = orders.chunk_by(|a, b| Arc::ptr_eq(&a.page.style, &b.page.style));
        for (first_sample, orders) in (0..).step_by(SAMPLES).zip(styles) {
            let style: &Style = &orders[0].page.style;
            for (color, scale) in style.colors.iter().zip(style.scales) {
                self.samples.push(&[color.x, color.y, color.z, color.w, scale]);
            }
            for Order { page, first_layer, first_quad } in orders {
                self.jobs.push(&[Job {
                    first_record: self.resident[&Arc::as_ptr(page).addr()].1 * PAGE as u32,
                    count: page.records.len() as u32,
                    first_quad: *first_quad,
                    first_sample,
                    time: (time - page.epoch) as f32,
                    drag: style.drag,
                    fade: style.fade,
                    stretch: style.stretch,
                    facing: style.facing.map_or(3, |facing| facing as u32),
                    layer_glow_soft: layer_glow_soft(style, *first_layer),
                    frames: if style.animate { style.frames.len() as u32 } else { 0 },
                }]);
            }
        }
        self.jobs.flush(gpu);
        self.samples.flush(gpu);
        let buffers = [camera, quads, &self.records, self.jobs.buffer(), self.samples.buffer()];
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &gpu.bind_group(&self.layout, buffers.map(wgpu::Buffer::as_entire_binding)),
            &[],
        );
        pass.dispatch_workgroups((PAGE / WORKGROUP) as u32, orders.len() as u32, 1);
    }

    /// Makes the pages of `orders` resident, and no others.
    pub fn settle(&mut self, gpu: &RenderDevice, orders: &[Order]) {
        if orders.len() > self.resident.len() + self.free.len() {
            let slots = orders.len().next_power_of_two().min(Self::most_pages(gpu));
            self.records = gpu.empty_buffer("particles", slots as u64 * PAGE_BYTES, BufferUsages::STORAGE);
            (self.resident, self.free) = (HashMap::new(), (0..slots as u32).collect());
        }
        let addresses = orders.iter().map(|order| Arc::as_ptr(&order.page).addr());
        let staying = addresses.filter_map(|address| self.resident.remove_entry(&address)).collect();
        let leaving = std::mem::replace(&mut self.resident, staying);
        self.free.extend(leaving.into_values().map(|(_, slot)| slot));
        for Order { page, .. } in orders {
            self.resident.entry(Arc::as_ptr(page).addr()).or_insert_with(|| {
                let slot = self.free.pop().expect("there is a slot for each order");
                gpu.write_buffer(&self.records, u64::from(slot) * PAGE_BYTES, &page.records);
                (page.clone(), slot)
            });
        }
    }
}
