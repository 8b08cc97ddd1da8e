//! The view, in the forms that culling and the shaders want.

use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3};
use temblor_gfx::{Frustum, Transforms};
use temblor_scene::{Axes, View};

#[derive(Debug, Clone, Copy)]
pub struct Camera {
    pub eye: Vec3,
    pub axes: Axes,
    /// Half of the view's width and height at depth 1.
    pub slope: Vec2,
    pub near: f32,
    /// From an offset from the eye to clip space.
    pub to_clip: Mat4,
    pub frustum: Frustum,
}

impl Camera {
    /// Quake's near plane, which view models are made for.
    const NEAR: f32 = 4.0;
    /// How far the near plane's corners may reach without entering a wall that the player touches.
    const CLEARANCE: f32 = 12.0;

    pub fn new(view: &View) -> Self {
        let fov = view.fov.max(Vec2::splat(0.1)).min(Vec2::splat(179.0)).map(f32::to_radians);
        let slope = (fov / 2.0).map(f32::tan);
        let near = Self::NEAR.min(Self::CLEARANCE / slope.extend(1.0).length());
        let finite = |vector: Vec3| if vector.is_finite() { vector } else { Vec3::ZERO };
        let (eye, axes) = (finite(view.origin), Axes::new(finite(view.angles)));
        let centred = Transforms::default().perspective(fov, near).looking(Vec3::ZERO, axes.forward, axes.up);
        let frustum = centred.nested(Mat4::from_translation(-eye)).frustum();
        Self { eye, axes, slope, near, to_clip: centred.view_projection(), frustum }
    }

    /// The view as the layer's crates take it.
    pub fn transforms(&self) -> Transforms {
        let looking = Transforms::default().looking(self.eye, self.axes.forward, self.axes.up);
        looking.perspective(self.slope.map(f32::atan) * 2.0, self.near)
    }

    /// A point as right, down and depth.
    pub fn view_space(&self, point: Vec3) -> Vec3 {
        let offset = point - self.eye;
        Vec3::new(offset.dot(self.axes.right), -offset.dot(self.axes.up), offset.dot(self.axes.forward))
    }

    /// Scales distances from the eye, which changes depth and leaves the picture as it is.
    pub fn deepen(&self, factor: f32) -> Affine3A {
        Affine3A::from_mat3_translation(Mat3::from_diagonal(Vec3::splat(factor)), self.eye * (1.0 - factor))
    }
}

/// From an entity's own space to the world's.
pub fn entity_transform(origin: Vec3, angles: Vec3, scale: f32) -> Affine3A {
    let Axes { forward, right, up } = Axes::new(angles);
    Affine3A::from_mat3_translation(Mat3::from_cols(forward, -right, up) * scale, origin)
}
