//! What the shaders are told of each model that is drawn.

use std::f32::consts::FRAC_1_SQRT_2;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use temblor_gfx::vertex;
use temblor_mesh::{GpuMesh, Vertex};
use temblor_scene::{Leap, ModelEntity};

use crate::camera::Camera;

/// The view model is squeezed into the depths from here to 1, so that it never enters a wall.
const VIEW_MODEL_DEPTH: f32 = 0.7;

const INSTANCES: Option<wgpu::VertexBufferLayout<'static>> = vertex::per_instance::<Instance>(
    &wgpu::vertex_attr_array![
        4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Uint32x2, 10 => Float32x2,
        11 => Float32x4
    ],
);
/// An MDL's vertices have only texture coordinates.
pub const MDL_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[vertex::per_vertex::<Vertex>(&[Vertex::ATTRIBUTES[0]]), INSTANCES];
pub const MESH_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[vertex::per_vertex::<Vertex>(&Vertex::ATTRIBUTES), INSTANCES];

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The rows that give x, y and w in clip space from a position in the mesh's table.
    to_clip: [Vec4; 3],
    /// If it is lit by pixel, the first is the place of its record among the probes.
    pub light: Vec3,
    alpha: f32,
    /// In the model's space.
    toward_light: Vec3,
    blend: f32,
    /// Of both poses in the table, or twice of its matrices.
    first_entries: [u32; 2],
    /// Clip z is `x + y * w`.
    depth: Vec2,
    /// How little a vertex is blended, from 0 to 1, is the length of its move times `xyz`, less `w`.
    leap: Vec4,
}

impl Instance {
    /// `to_world` starts from the mesh's table.
    pub fn new(
        entity: &ModelEntity,
        mesh: &GpuMesh,
        first_entries: [u32; 2],
        to_world: Affine3A,
        camera: &Camera,
    ) -> Self {
        let to_clip = camera.to_clip * Mat4::from(Affine3A::from_translation(-camera.eye) * to_world);
        // Quake shades every model as if from the east and above, and heeds only its yaw.
        let (sin, cos) = entity.angles.y.to_radians().sin_cos();
        Self {
            to_clip: [0, 1, 3].map(|row| to_clip.row(row)),
            light: entity.light,
            alpha: entity.alpha.min(1.0),
            toward_light: Vec3::new(cos, -sin, 1.0) * FRAC_1_SQRT_2,
            blend: entity.blend.clamp(0.0, 1.0),
            first_entries,
            depth: Vec2::new(camera.near, 0.0),
            leap: leap_of(entity, mesh),
        }
    }

    /// Brings it in front of the world, and raises it by a share of the screen's height.
    pub fn hold(&mut self, camera: &Camera, lift: f32) {
        self.depth = Vec2::new(camera.near * (1.0 - VIEW_MODEL_DEPTH), VIEW_MODEL_DEPTH);
        self.to_clip[1] += self.to_clip[2] * lift * 2.0;
    }
}

/// See [`Instance::leap`].
pub fn leap_of(entity: &ModelEntity, mesh: &GpuMesh) -> Vec4 {
    let steps = mesh.unpack().transform_vector3(Vec3::ONE);
    entity.leap.map_or(Vec4::ZERO, |Leap { from, to }| steps.extend(from) / (to - from).max(1e-3))
}
