//! What there is to draw in one frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Vec3, Vec4};
use temblor_geometry::{Bounds, Transform};
use temblor_gfx::Transforms;

use crate::rig::matrix_rows;
use crate::variation::encodes;
use crate::{Fog, Joints, Light, Model, Pose};

/// A camera, lights and models, described afresh for each frame. [`clear`](Self::clear) keeps its memory.
#[derive(Debug, Clone)]
pub struct Scene {
    /// The view and the projection, whose depth must be reversed, as that of [`Transforms::perspective`] is.
    pub camera: Transforms,
    /// What [`MeshRenderer::render`](crate::MeshRenderer::render) clears to, linear and opaque. With none, it draws over
    /// what the target has.
    pub background: Option<Vec3>,
    /// The light that comes from all sides.
    pub ambient: Vec3,
    /// Every one is worked out for every pixel.
    pub lights: Vec<Light>,
    /// The fog.
    pub fog: Fog,
    pub(crate) objects: Vec<Object>,
    given: Vec<Transform>,
}

#[derive(Debug, Clone)]
pub(crate) struct Object {
    pub model: Model,
    pub transform: Affine3A,
    pub tint: Vec4,
    pub is_scenery: bool,
    /// Given joints are in the scene's list, at this range.
    pose: (Pose<'static>, Range<usize>),
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    to_world: [Vec4; 3],
    tint: Vec4,
    shape_weights: Vec4,
    first_entries: [u32; 4],
    turn_normals: Mat3,
    first_joint: u32,
    padding: [u32; 2],
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 10] = wgpu::vertex_attr_array![
        4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Uint32x4,
        10 => Float32x3, 11 => Float32x3, 12 => Float32x3, 13 => Uint32
    ];
}

impl Scene {
    /// An empty scene on black, with a little ambient light.
    pub fn new(camera: Transforms) -> Self {
        Self {
            camera,
            background: Some(Vec3::ZERO),
            ambient: Vec3::splat(0.05),
            lights: Vec::new(),
            fog: Fog::None,
            objects: Vec::new(),
            given: Vec::new(),
        }
    }

    /// Takes out the models and the lights.
    pub fn clear(&mut self) {
        self.lights.clear();
        self.objects.clear();
        self.given.clear();
    }

    /// Adds a copy of a model. `transform` takes it from its own space to the world's.
    pub fn add(&mut self, model: &Model, transform: Affine3A, pose: Pose<'_>) {
        self.add_tinted(model, transform, pose, Vec4::ONE);
    }

    /// The same, with its colours multiplied by `tint`. Below an opacity of 1, all its parts blend.
    pub fn add_tinted(&mut self, model: &Model, transform: Affine3A, pose: Pose<'_>, tint: Vec4) {
        let first = self.given.len();
        let joints = match pose.joints {
            Joints::Rest => Joints::Rest,
            Joints::Keyframes(keyframes, blend) => Joints::Keyframes(keyframes, blend),
            Joints::Given(given) => {
                self.given.extend_from_slice(given);
                Joints::Given(&[])
            }
        };
        let count = model.mesh().shape_count();
        let shapes = pose.shapes.map(|(shape, weight)| (if shape < count { shape } else { 0 }, weight));
        let pose = (Pose { shapes, joints }, first..self.given.len());
        self.objects.push(Object { model: model.clone(), transform, tint, is_scenery: false, pose });
    }

    /// Adds a copy that screenfx's fixed decals land on, such as a wall. They leave all others alone.
    pub fn add_scenery(&mut self, model: &Model, transform: Affine3A) {
        let pose = (Pose::REST, 0..0);
        self.objects.push(Object {
            model: model.clone(),
            transform,
            tint: Vec4::ONE,
            is_scenery: true,
            pose,
        });
    }

    /// The background as a target of `format` is cleared to it.
    pub fn clear_color(&self, format: wgpu::TextureFormat) -> Option<wgpu::Color> {
        let stored = |part| if encodes(format) { to_srgb(part) } else { part }.into();
        let [r, g, b] = self.background?.to_array().map(stored);
        Some(wgpu::Color { r, g, b, a: 1.0 })
    }

    pub(crate) fn joints_of(&self, Object { pose: (pose, given), .. }: &Object) -> Joints<'_> {
        match pose.joints {
            Joints::Given(_) => Joints::Given(&self.given[given.clone()]),
            other => other,
        }
    }
}

impl Object {
    /// The box around it in the world. Given joints can take it anywhere.
    pub fn bounds(&self) -> Option<Bounds> {
        let (mesh, pose) = (self.model.mesh(), &self.pose.0);
        let own = match (mesh.skinned_bounds(), pose.joints) {
            (Some(_), Joints::Given(_)) => return None,
            (Some(bounds), _) => bounds,
            (None, _) => pose.shapes.iter().fold(Bounds::default(), |sum, &(shape, weight)| {
                let Bounds { min, max } = mesh.shape_bounds(shape);
                let (one, other) = (min * weight, max * weight);
                Bounds { min: sum.min + one.min(other), max: sum.max + one.max(other) }
            }),
        };
        Some(own.transformed(self.transform * mesh.unpack()))
    }

    pub fn instance(&self, first_joint: u32) -> Instance {
        let (mesh, shapes) = (self.model.mesh(), self.pose.0.shapes);
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = self.transform.matrix3.into();
        // The inverse transposed, but for its length. This one exists even for a model that is squashed flat.
        let turn_normals = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * x.dot(y.cross(z)).signum();
        Instance {
            to_world: matrix_rows(self.transform * mesh.unpack()),
            tint: self.tint,
            shape_weights: shapes.map(|(_, weight)| weight).into(),
            first_entries: shapes.map(|(shape, _)| mesh.first_entry(shape)),
            turn_normals,
            first_joint,
            padding: [0; 2],
        }
    }
}

fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
