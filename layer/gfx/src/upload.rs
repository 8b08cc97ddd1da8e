//! One write a frame: a thousand small ones cost about forty times as much.

use std::ops::Range;

use bytemuck::Pod;

use crate::RenderDevice;

/// A buffer that is refilled every frame: [`push`](Self::push) the pieces, then [`flush`](Self::flush).
#[derive(Debug)]
pub struct Upload {
    label: &'static str,
    usage: wgpu::BufferUsages,
    staged: Vec<u8>,
    buffer: wgpu::Buffer,
}

impl Upload {
    /// The alignment that any uniform or storage binding accepts.
    pub const BINDING_ALIGNMENT: usize = 256;

    /// Makes a buffer of `capacity` bytes, which grows when it must.
    pub fn new(gpu: &RenderDevice, label: &'static str, usage: wgpu::BufferUsages, capacity: u64) -> Self {
        Self { label, usage, staged: Vec::new(), buffer: gpu.empty_buffer(label, capacity, usage) }
    }

    /// Adds `data` at the next multiple of four bytes, and returns the bytes that it will lie in.
    pub fn push<T: Pod>(&mut self, data: &[T]) -> Range<u64> {
        self.push_aligned(data, 4)
    }

    /// Adds `data` at the next multiple of `alignment` bytes, and returns the bytes that it will lie in.
    pub fn push_aligned<T: Pod>(&mut self, data: &[T], alignment: usize) -> Range<u64> {
        let start = self.staged.len().next_multiple_of(alignment);
        self.staged.resize(start, 0);
        self.staged.extend_from_slice(bytemuck::cast_slice(data));
        start as u64..self.staged.len() as u64
    }

    /// Overwrites what was pushed at `offset`: for a header that says where later pieces went.
    pub fn replace<T: Pod>(&mut self, offset: u64, value: &T) {
        self.staged[offset as usize..][..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
    }

    /// Writes all that was pushed, for the next submission to see. Returns true if that took a larger
    /// buffer, in which case bind groups that name the old one must be made again.
    pub fn flush(&mut self, gpu: &RenderDevice) -> bool {
        self.staged.resize(self.staged.len().next_multiple_of(4), 0);
        let size = self.staged.len() as u64;
        let grown = size > self.buffer.size();
        if grown {
            self.buffer = gpu.empty_buffer(self.label, size + size / 2, self.usage);
        }
        if size > 0 {
            gpu.write_buffer(&self.buffer, 0, &self.staged);
        }
        self.staged.clear();
        grown
    }

    /// The buffer as of the last flush.
    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    /// A part of the buffer, for a bind group.
    pub fn binding(&self, bytes: Range<u64>) -> wgpu::BindingResource<'_> {
        let size = wgpu::BufferSize::new(bytes.end - bytes.start);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset: bytes.start, size })
    }
}
