//! What compute passes keep from frame to frame: buffers that grow, and the groups that name them.

use temblor_gfx::{RenderDevice, Slot};
use wgpu::{BindingResource, BufferUsages};

/// The bytes of one indirect draw.
pub const COMMAND_BYTES: u64 = size_of::<wgpu::util::DrawIndexedIndirectArgs>() as u64;

/// What a shader needs in order to pack a list.
pub const COMPACT: &str = include_str!("shaders/cull/compact.wgsl");

pub fn bytes<T>(count: u32) -> u64 {
    u64::from(count) * size_of::<T>() as u64
}

/// A small buffer for a compute pass to write.
pub fn output(gpu: &RenderDevice, usage: BufferUsages) -> wgpu::Buffer {
    gpu.empty_buffer("culling output", 1 << 12, usage | BufferUsages::STORAGE)
}

/// The most that an output may need.
pub fn max_bytes(gpu: &RenderDevice) -> u64 {
    gpu.device.limits().max_storage_buffer_binding_size.min(1 << 30) & !15
}

/// Replaces `buffer` with an empty one, with room to spare, if it is smaller than `needed`.
pub fn grow(gpu: &RenderDevice, buffer: &mut wgpu::Buffer, needed: u64) {
    if buffer.size() < needed {
        *buffer = gpu.empty_buffer("culling output", (needed * 2).min(max_bytes(gpu)), buffer.usage());
    }
}

/// A group of buffers, which is made again when one of them has been replaced.
pub struct BufferGroup<const N: usize> {
    pub layout: wgpu::BindGroupLayout,
    slots: [Slot; N],
    made: Option<([wgpu::Buffer; N], wgpu::BindGroup)>,
}

impl<const N: usize> BufferGroup<N> {
    /// What the binding of a moving uniform covers.
    const UNIFORM_BYTES: u64 = 32;

    pub fn new(gpu: &RenderDevice, slots: [Slot; N]) -> Self {
        let layout = gpu.bind_group_layout("culling", &slots.map(|slot| (wgpu::ShaderStages::COMPUTE, slot)));
        Self { layout, slots, made: None }
    }

    pub fn of(&mut self, gpu: &RenderDevice, buffers: [&wgpu::Buffer; N]) -> &wgpu::BindGroup {
        let made = self.made.take().filter(|(named, _)| named.each_ref() == buffers).unwrap_or_else(|| {
            let resources = buffers.into_iter().zip(self.slots).map(|(buffer, slot)| {
                let size = wgpu::BufferSize::new(Self::UNIFORM_BYTES).filter(|_| slot == Slot::MovingUniform);
                BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
            });
            (buffers.map(Clone::clone), gpu.bind_group(&self.layout, resources))
        });
        &self.made.insert(made).1
    }
}
