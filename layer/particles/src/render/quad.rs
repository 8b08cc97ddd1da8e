//! A particle as the camera sees it. `simulate.wgsl` makes the same on the GPU.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec3Swizzles, vec2};
use temblor_gfx::vertex::Unorm16x2;

use super::View;
use crate::system::snapshot::{Record, Style};
use crate::{Facing, Particle};

/// What a colour's 16 bits reach up to.
const BRIGHTEST: f32 = 16.0;

#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Camera {
    to_view: Mat4,
    pub projection: Mat4,
    up: Vec3,
    /// The width of a pixel at a depth of 1.
    pixel: f32,
    fog: f32,
    padding: [f32; 3],
}

impl Camera {
    pub fn new(&View { transforms, height, fog, .. }: &View, up: Vec3) -> Self {
        let (to_view, projection) = (transforms.view, transforms.projection);
        let pixel = 2.0 / (projection.y_axis.y.abs() * height.max(1) as f32);
        Self { to_view, projection, up, pixel, fog, padding: [0.0; 3] }
    }
}

/// In view space, with half of each side.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Quad {
    pub middle: Vec3,
    layer_glow_soft: u32,
    right: Vec3,
    red_green: Unorm16x2,
    down: Vec3,
    blue_alpha: Unorm16x2,
}

/// The word that a style's quads share, to which each adds its cell.
pub fn layer_glow_soft(style: &Style, first_layer: u32) -> u32 {
    let [glow, soft] = [style.glow, style.soft].map(|share| u32::from((share * 255.0).round() as u8));
    first_layer | glow << 16 | soft << 24
}

impl Quad {
    /// `None` if it would not show.
    #[inline]
    pub fn new(
        particle: &Particle,
        record: &Record,
        style: &Style,
        shared: u32,
        camera: &Camera,
    ) -> Option<Self> {
        let turned = |way| camera.to_view.transform_vector3(way);
        let mut middle = camera.to_view.transform_point3(particle.position);
        let (depth, own_radius) = (-middle.z, particle.size * 0.5);
        // A tiny one would flicker between pixels, so it is made wider and fainter.
        let radius = own_radius.max(depth * camera.pixel).max(1e-9);
        // Fog thins it, which needs no colour: what lies behind is deeper in the fog still.
        let mut alpha = particle.color.w * own_radius / radius * (-(camera.fog * depth).powi(2)).exp2();
        if matches!(style.facing, Some(Facing::Camera | Facing::Velocity)) {
            // One that is about to pass the eye would fill the screen, and then vanish at once.
            alpha *= (depth / radius - 0.5).clamp(0.0, 1.0);
        }
        if alpha < 1.0 / 512.0 {
            return None;
        }
        let spun = |right: Vec3, down: Vec3| {
            let (sin, cos) = particle.angle.sin_cos();
            ((right * cos - down * sin) * radius, (down * cos + right * sin) * radius)
        };
        let (right, down) = match style.facing {
            Some(Facing::Camera) => spun(Vec3::X, Vec3::NEG_Y),
            Some(Facing::Flat) => {
                let normal = Vec3::from_array(record.normal.map(f32::from)).normalize();
                let along = if normal.z.abs() > 0.9 { Vec3::Y } else { Vec3::Z }.cross(normal).normalize();
                spun(turned(along), turned(along.cross(normal)))
            }
            Some(Facing::Velocity) => {
                let (ray, travel) = (middle.normalize(), turned(particle.velocity) * (style.stretch * 0.5));
                let across = travel.reject_from_normalized(ray);
                let way = across.normalize_or(Vec3::X);
                // The particle is at the head.
                middle -= travel;
                (across + way * radius, ray.cross(way) * radius)
            }
            None => {
                let right = turned(particle.velocity) * 0.5;
                (right, middle.cross(right).normalize_or(Vec3::NEG_Y) * radius)
            }
        };
        let color = particle.color.truncate() / BRIGHTEST;
        let (red_green, blue_alpha) = (color.xy().into(), vec2(color.z, alpha).into());
        Some(Self { middle, layer_glow_soft: shared + particle.cell, right, red_green, down, blue_alpha })
    }

    /// The distance from its middle to a corner.
    pub fn reach(&self) -> f32 {
        (self.right.length_squared() + self.down.length_squared()).sqrt()
    }
}
