//! Timing work on the GPU.

use std::time::Duration;

use wgpu::BufferUsages;

use crate::{Readback, RenderDevice};

/// Times `LAPS` stretches of work that follow each other: [`mark`](Self::mark) the start of the first and the end
/// of each. It never waits: the answer comes a frame or two later, and frames recorded meanwhile are not timed.
#[derive(Debug)]
pub struct GpuTimer<const LAPS: usize> {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    stamps: Readback<[u64; MOST_STAMPS]>,
    marks: usize,
    nanoseconds_per_tick: f64,
}

const MOST_STAMPS: usize = 16;

impl<const LAPS: usize> GpuTimer<LAPS> {
    /// A timer of up to 15 laps, if the device has timestamps.
    pub fn new(gpu: &RenderDevice) -> Option<Self> {
        const { assert!(LAPS < MOST_STAMPS) };
        let count = LAPS as u32 + 1;
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("timer"), ty: wgpu::QueryType::Timestamp, count };
        let bytes = size_of::<[u64; MOST_STAMPS]>() as u64;
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.empty_buffer("timer", bytes, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            stamps: Readback::new(gpu),
            marks: 0,
            nanoseconds_per_tick: gpu.queue.get_timestamp_period().into(),
        })
    }

    /// Notes the time at this point. Call it `LAPS + 1` times a frame.
    pub fn mark(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let index = self.marks;
        self.marks = (index + 1) % (LAPS + 1);
        if self.stamps.is_busy() {
            return;
        }
        // An empty pass, because a stamp between passes needs a rarer feature.
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index as u32),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("timer"), timestamp_writes });
        if index == LAPS {
            encoder.resolve_query_set(&self.queries, 0..LAPS as u32 + 1, &self.resolved, 0);
            self.stamps.request(encoder, &self.resolved);
        }
    }

    /// A measurement, if one has come in since the last call. Call it once a frame, before the first mark.
    pub fn take(&mut self) -> Option<[Duration; LAPS]> {
        // Metal may leave the stamp of an empty pass at 0.
        let stamps = self.stamps.take().filter(|stamps| !stamps[..=LAPS].contains(&0))?;
        let ticks = |lap: usize| stamps[lap + 1].saturating_sub(stamps[lap]) as f64;
        Some(std::array::from_fn(|lap| Duration::from_nanos((ticks(lap) * self.nanoseconds_per_tick) as u64)))
    }
}
