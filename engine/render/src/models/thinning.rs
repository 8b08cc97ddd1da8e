//! Which models are worth thinning: tiny ones, and only when there are many.

use temblor_gfx::RenderDevice;
use temblor_scene::OcclusionCulling;
use wgpu::Features;

use super::cull::MOST_TRIANGLES_TO_THIN;
use crate::compute;
use crate::occlusion::LEAST_PIXELS;
use crate::sight::Sight;

/// An indirect draw must name its instance. Without the second, wgpu makes a multi-draw of single ones.
pub const THINNING_NEEDS: Features =
    Features::INDIRECT_FIRST_INSTANCE.union(Features::MULTI_DRAW_INDIRECT_COUNT);
/// A model is tiny if it has a triangle for so many pixels of the square of its radius.
const PIXELS_PER_TRIANGLE: f32 = 2.0;
/// Thinning starts when tiny models have a triangle for so many pixels of the screen.
const SCREEN_PIXELS_PER_TRIANGLE: u64 = 4;

pub struct Thinning {
    /// 0 where the device lacks what it takes.
    most_instances: u32,
    most_triangles: u64,
    /// The tiny triangles that this frame has to reach before it thins. 0 if the frame before was crowded.
    threshold: u64,
    /// At depth 1.
    pixels_per_unit: f32,
    near: f32,
    /// Of this frame's tiny models so far.
    instances: u32,
    triangles: u64,
}

impl Thinning {
    pub fn new(gpu: &RenderDevice) -> Self {
        let is_possible = gpu.device.features().contains(THINNING_NEEDS);
        Self {
            most_instances: if is_possible {
                gpu.device.limits().max_compute_workgroups_per_dimension
            } else {
                0
            },
            most_triangles: compute::max_bytes(gpu) / compute::bytes::<u32>(3),
            threshold: 0,
            pixels_per_unit: 0.0,
            near: 0.0,
            instances: 0,
            triangles: 0,
        }
    }

    pub fn start(&mut self, Sight { settings, camera, screen, .. }: Sight<'_>) {
        let crowd = (screen.element_product() as u64).max(LEAST_PIXELS) / SCREEN_PIXELS_PER_TRIANGLE;
        self.threshold = match settings.occlusion_in_force() {
            OcclusionCulling::Off => u64::MAX,
            OcclusionCulling::WhereItPays if self.triangles < crowd => crowd,
            OcclusionCulling::WhereItPays | OcclusionCulling::Always => 0,
        };
        self.pixels_per_unit = (screen / 2.0 / camera.slope).max_element();
        (self.near, self.instances, self.triangles) = (camera.near, 0, 0);
    }

    /// Whether to thin a model that lies within `radius` of a point at `depth`.
    pub fn takes(&mut self, triangles: u32, radius: f32, depth: f32) -> bool {
        let is_tiny = depth - radius > self.near
            && (radius * self.pixels_per_unit / depth).powi(2) < triangles as f32 * PIXELS_PER_TRIANGLE;
        let fits = triangles <= MOST_TRIANGLES_TO_THIN
            && self.instances < self.most_instances
            && self.triangles + u64::from(triangles) <= self.most_triangles;
        if is_tiny && fits {
            self.instances += 1;
            self.triangles += u64::from(triangles);
        }
        is_tiny && fits && self.triangles > self.threshold
    }
}
