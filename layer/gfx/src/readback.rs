//! Fetching a small value from the GPU without stalling it.

use std::sync::{Arc, OnceLock};

use bytemuck::Pod;

use crate::RenderDevice;

/// The latest copy of a value that the GPU writes. It never waits: an answer comes a frame or two after
/// its request, and requests made meanwhile are dropped. The size of `T` is a multiple of four.
#[derive(Debug)]
pub struct Readback<T> {
    buffer: wgpu::Buffer,
    /// Set while an answer is awaited, and filled with whether it could be read.
    awaited: Option<Arc<OnceLock<bool>>>,
    latest: Option<T>,
}

impl<T: Pod> Readback<T> {
    /// A readback with no answer yet.
    pub fn new(gpu: &RenderDevice) -> Self {
        Self { buffer: gpu.readable_buffer(size_of::<T>() as u64), awaited: None, latest: None }
    }

    /// Whether a request would be dropped.
    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }

    /// Asks for the value at the start of `source`, which has `COPY_SRC` usage. Submit the encoder.
    pub fn request(&mut self, encoder: &mut wgpu::CommandEncoder, source: &wgpu::Buffer) {
        if self.is_busy() {
            return;
        }
        encoder.copy_buffer_to_buffer(source, 0, &self.buffer, 0, size_of::<T>() as u64);
        let answer = Arc::clone(self.awaited.insert(Arc::default()));
        encoder.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., move |result| {
            answer.get_or_init(|| result.is_ok());
        });
    }

    /// The newest answer. Answers arrive when the device is polled or given more work.
    pub fn latest(&mut self) -> Option<T> {
        let answered = self.awaited.take_if(|answer| answer.get().is_some());
        if answered.is_some_and(|answer| answer.get() == Some(&true)) {
            let bytes = self.buffer.get_mapped_range(..).ok();
            self.latest = bytes.map(|bytes| bytemuck::pod_read_unaligned(&bytes[..size_of::<T>()]));
            self.buffer.unmap();
        }
        self.latest
    }

    /// The newest answer, unless it has been taken already.
    pub fn take(&mut self) -> Option<T> {
        self.latest();
        self.latest.take()
    }
}
