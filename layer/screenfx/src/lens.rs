//! The camera as the effects see it: a view space in which x is right, y is down and z is depth.

use glam::{Affine3A, UVec2, Vec2, Vec3, Vec4};
use temblor_gfx::Transforms;

pub const WGSL: &str = include_str!("shaders/lens.wgsl");

#[derive(Debug, Clone, Copy)]
pub struct Lens {
    pub to_view: Affine3A,
    /// A scale and an offset from a pixel to the x and y of its ray at depth 1.
    pub to_ray: Vec4,
    /// The picture's.
    pub size: Vec2,
    pub near: f32,
    /// The depth buffer holds `x / depth + y`.
    to_depth: Vec2,
}

impl Lens {
    pub fn new(camera: &Transforms, size: [u32; 2]) -> Self {
        let (projection, size) = (camera.projection, UVec2::from(size).as_vec2());
        let zoom = Vec2::new(projection.x_axis.x, projection.y_axis.y);
        let shift = Vec2::new(projection.z_axis.x, -projection.z_axis.y);
        let (scale, offset) = (2.0 / (size * zoom), (shift - 1.0) / zoom);
        let to_depth = Vec2::new(projection.w_axis.z, -projection.z_axis.z);
        Self {
            to_view: Affine3A::from_scale(Vec3::new(1.0, -1.0, -1.0)) * Affine3A::from_mat4(camera.view),
            to_ray: Vec4::new(scale.x, scale.y, offset.x, offset.y),
            size,
            near: to_depth.x / (1.0 - to_depth.y),
            to_depth,
        }
    }

    /// The x and y in clip space of the ray through `across` at depth 1.
    pub fn on_screen(&self, across: Vec2) -> Vec2 {
        let [scale, offset] = bytemuck::cast::<_, [Vec2; 2]>(self.to_ray);
        ((across - offset) / (scale * self.size) * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
    }

    /// What the depth buffer holds for a depth.
    pub fn buffered(&self, depth: f32) -> f32 {
        (self.to_depth.x / depth + self.to_depth.y).clamp(0.0, 1.0)
    }
}
