//! Timing work on the GPU.

use std::time::Duration;

use wgpu::BufferUsages;

use crate::{Readback, RenderDevice};

/// Times what is recorded between [`start`](Self::start) and [`stop`](Self::stop). It never waits: the
/// answer comes a frame or two later, and frames recorded meanwhile are not timed.
#[derive(Debug)]
pub struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    stamps: Readback<[u64; 2]>,
    nanoseconds_per_tick: f64,
}

impl GpuTimer {
    /// A timer, if the device has timestamps.
    pub fn new(gpu: &RenderDevice) -> Option<Self> {
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("timer"), ty: wgpu::QueryType::Timestamp, count: 2 };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.empty_buffer("timer", 16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            stamps: Readback::new(gpu),
            nanoseconds_per_tick: gpu.queue.get_timestamp_period().into(),
        })
    }

    /// Marks the start of the work.
    pub fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        if !self.stamps.is_busy() {
            self.stamp(encoder, 0);
        }
    }

    /// Marks the end of the work.
    pub fn stop(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if !self.stamps.is_busy() {
            self.stamp(encoder, 1);
            encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
            self.stamps.request(encoder, &self.resolved);
        }
    }

    /// The newest measurement. Call it once a frame, outside `start` and `stop`.
    pub fn latest(&mut self) -> Option<Duration> {
        let [start, stop] = self.stamps.latest()?;
        Some(Duration::from_nanos((stop.checked_sub(start)? as f64 * self.nanoseconds_per_tick) as u64))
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
