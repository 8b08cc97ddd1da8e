//! The three matrices that take a point from a model to the screen.

use glam::{Mat4, Vec2, Vec3};

use crate::Frustum;

/// Model, view and projection matrices. It is `Copy`: to push a transform, take a copy.
///
/// View space is right-handed and looks down -Z. Each matrix starts as the identity.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Transforms {
    /// Model space to world space.
    pub model: Mat4,
    /// World space to view space.
    pub view: Mat4,
    /// View space to clip space.
    pub projection: Mat4,
}

impl Transforms {
    /// Puts the camera at `eye`, looking along the unit vector `forward`.
    #[must_use]
    pub fn looking(self, eye: Vec3, forward: Vec3, up: Vec3) -> Self {
        Self { view: glam::camera::rh::view::look_to_mat4(eye, forward, up), ..self }
    }

    /// Projects with horizontal and vertical fields of view in radians. Depth is reversed and there is no
    /// far plane: it is 1 at `near` and tends to 0, so clear to 0 and keep the greater.
    #[must_use]
    pub fn perspective(self, fov: Vec2, near: f32) -> Self {
        let aspect = (fov.x / 2.0).tan() / (fov.y / 2.0).tan();
        Self {
            projection: glam::camera::rh::proj::directx::perspective_infinite_reverse(fov.y, aspect, near),
            ..self
        }
    }

    /// [`perspective`](Self::perspective) with a vertical field of view, and whatever width suits a target of `size`.
    #[must_use]
    pub fn lens(self, vertical_fov: f32, size: Vec2, near: f32) -> Self {
        let horizontal_fov = ((vertical_fov / 2.0).tan() * size.x / size.y).atan() * 2.0;
        self.perspective(Vec2::new(horizontal_fov, vertical_fov), near)
    }

    /// Projects pixels, from the top left corner of a target of `size`.
    #[must_use]
    pub fn pixels(self, size: Vec2) -> Self {
        Self {
            projection: glam::camera::rh::proj::directx::orthographic(0.0, size.x, size.y, 0.0, -1.0, 1.0),
            ..self
        }
    }

    /// Moves into a child's space: `local` applies before the present model matrix.
    #[must_use]
    pub fn nested(self, local: Mat4) -> Self {
        Self { model: self.model * local, ..self }
    }

    /// Model space to view space.
    pub fn model_view(&self) -> Mat4 {
        self.view * self.model
    }

    /// World space to clip space.
    pub fn view_projection(&self) -> Mat4 {
        self.projection * self.view
    }

    /// Model space to clip space.
    pub fn model_view_projection(&self) -> Mat4 {
        self.view_projection() * self.model
    }

    /// World space to model space.
    pub fn inverse_model(&self) -> Mat4 {
        self.model.inverse()
    }

    /// View space to world space.
    pub fn inverse_view(&self) -> Mat4 {
        self.view.inverse()
    }

    /// Clip space to view space.
    pub fn inverse_projection(&self) -> Mat4 {
        self.projection.inverse()
    }

    /// View space to model space.
    pub fn inverse_model_view(&self) -> Mat4 {
        self.model_view().inverse()
    }

    /// Clip space to world space.
    pub fn inverse_view_projection(&self) -> Mat4 {
        self.inverse_view() * self.inverse_projection()
    }

    /// Clip space to model space.
    pub fn inverse_model_view_projection(&self) -> Mat4 {
        self.inverse_model() * self.inverse_view_projection()
    }

    /// The camera's position in model space.
    pub fn eye(&self) -> Vec3 {
        self.inverse_model_view().w_axis.truncate()
    }

    /// What the camera sees, in model space.
    pub fn frustum(&self) -> Frustum {
        Frustum::from_matrix(self.model_view_projection())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Transforms {
        let fov = Vec2::new(90f32.to_radians(), 60f32.to_radians());
        Transforms::default().looking(Vec3::new(10.0, 0.0, 0.0), Vec3::X, Vec3::Z).perspective(fov, 4.0)
    }

    #[test]
    fn depth_is_reversed_and_has_no_end() {
        let depth = |x| camera().view_projection().project_point3(Vec3::new(x, 0.0, 0.0)).z;
        assert_eq!(depth(14.0), 1.0);
        assert!(depth(1e9) > 0.0 && depth(1e9) < depth(1e8));
    }

    #[test]
    fn inverses_undo_their_products() {
        let moved = camera().nested(Mat4::from_translation(Vec3::Y * 5.0)).nested(Mat4::from_rotation_z(1.0));
        let point = Vec3::new(40.0, -30.0, 2.0);
        let clip = moved.model_view_projection().project_point3(point);
        assert!(moved.inverse_model_view_projection().project_point3(clip).abs_diff_eq(point, 1e-3));
        assert!(moved.model.transform_point3(moved.eye()).abs_diff_eq(Vec3::X * 10.0, 1e-4));
    }

    #[test]
    fn the_frustum_keeps_what_touches_it() {
        let frustum = camera().frustum();
        assert!(frustum.touches_sphere(Vec3::new(110.0, 105.0, 0.0), 5.0));
        assert!(!frustum.touches_sphere(Vec3::new(110.0, 110.0, 0.0), 5.0));
        assert!(frustum.touches_box(Vec3::new(100.0, 95.0, 0.0), Vec3::new(110.0, 200.0, 1.0)));
        assert!(!frustum.touches_box(Vec3::splat(-20.0), Vec3::splat(5.0)));
    }

    #[test]
    fn pixels_start_at_the_top_left() {
        let matrix = Transforms::default().pixels(Vec2::new(200.0, 100.0)).view_projection();
        assert_eq!(matrix.project_point3(Vec3::ZERO).truncate(), Vec2::new(-1.0, 1.0));
    }
}
