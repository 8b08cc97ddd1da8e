//! Timing work on the GPU.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::RenderDevice;

/// Times what is recorded between [`start`](Self::start) and [`stop`](Self::stop). It never waits: the
/// answer comes a frame or two later, and frames recorded meanwhile are not timed.
#[derive(Debug)]
pub struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// Set while an answer is awaited, and filled with whether it could be read.
    awaited: Option<Arc<OnceLock<bool>>>,
    latest: Option<Duration>,
}

impl GpuTimer {
    /// A timer, if the device has timestamps.
    pub fn new(gpu: &RenderDevice) -> Option<Self> {
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("timer"), ty: wgpu::QueryType::Timestamp, count: 2 };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.empty_buffer(
                "timer",
                16,
                wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
            ),
            readable: gpu.readable_buffer(16),
            awaited: None,
            latest: None,
        })
    }

    /// Marks the start of the work.
    pub fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        if self.awaited.is_none() {
            self.stamp(encoder, 0);
        }
    }

    /// Marks the end of the work.
    pub fn stop(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.awaited.is_some() {
            return;
        }
        self.stamp(encoder, 1);
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        let answer = Arc::clone(self.awaited.insert(Arc::default()));
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |result| {
            answer.get_or_init(|| result.is_ok());
        });
    }

    /// The newest measurement. Call it once a frame, outside `start` and `stop`.
    pub fn latest(&mut self, gpu: &RenderDevice) -> Option<Duration> {
        if let Some(&mapped) = self.awaited.as_ref().and_then(|answer| answer.get()) {
            self.awaited = None;
            if mapped {
                self.latest = self.read(gpu);
                self.readable.unmap();
            }
        }
        self.latest
    }

    fn read(&self, gpu: &RenderDevice) -> Option<Duration> {
        let [start, stop]: [u64; 2] = bytemuck::pod_read_unaligned(&self.readable.get_mapped_range(..).ok()?);
        let nanoseconds = stop.checked_sub(start)? as f64 * f64::from(gpu.queue.get_timestamp_period());
        Some(Duration::from_nanos(nanoseconds as u64))
    }

    /// An empty pass, because a stamp between passes needs a rarer feature.
    fn stamp(&self, encoder: &mut wgpu::CommandEncoder, index: u32) {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("timer"), timestamp_writes });
    }
}
