//! MDL models: one instanced draw for each model and skin, with poses blended on the GPU.

mod cull;
mod loaded;
mod mesh;

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec4};
use temblor_gfx::{RenderDevice, Upload, vertex};
use temblor_scene::{ModelEntity, ModelId};

pub use loaded::{LoadedModel, Tailor};

use self::cull::{Batch, Sieve};
use self::mesh::Bounds;
use crate::camera::{Camera, entity_transform};
use crate::level::LoadedLevel;
use crate::queue::{self, Item, Material, Queue};
use crate::sight::Sight;
use crate::variation::{BLEND, Program};

pub const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    vertex::per_vertex::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2]),
    vertex::per_instance::<Instance>(&wgpu::vertex_attr_array![
        1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Uint32x2, 7 => Float32x2
    ]),
];

/// The view model is squeezed into the depths from here to 1, so that it never enters a wall.
const VIEW_MODEL_DEPTH: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skin {
    model: ModelId,
    image: u32,
    rows: Option<[u8; 2]>,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    /// The rows that give x, y and w in clip space from a pose's bytes.
    to_clip: [Vec4; 3],
    light: Vec3,
    alpha: f32,
    /// In the model's space.
    toward_light: Vec3,
    blend: f32,
    first_vertices: [u32; 2],
    /// Clip z is `x + y * w`.
    depth: Vec2,
}

/// One frame's models.
pub struct Models {
    queued: Vec<Instance>,
    sorted: Vec<Instance>,
    /// In step with those two.
    queued_bounds: Vec<Bounds>,
    sorted_bounds: Vec<Bounds>,
    batches: Vec<Batch>,
    bytes: Range<u64>,
    sieve: Sieve,
    is_sifted: bool,
}

impl Models {
    pub fn new(gpu: &RenderDevice, pyramid: &wgpu::BindGroupLayout) -> Self {
        Self {
            queued: Vec::new(),
            sorted: Vec::new(),
            queued_bounds: Vec::new(),
            sorted_bounds: Vec::new(),
            batches: Vec::new(),
            bytes: 0..0,
            sieve: Sieve::new(gpu, pyramid),
            is_sifted: false,
        }
    }

    pub fn enqueue(
        &mut self,
        gpu: &RenderDevice,
        layout: &wgpu::BindGroupLayout,
        Sight { scene, camera, mood, .. }: Sight<'_>,
        level: &mut LoadedLevel,
        queue: &mut Queue,
    ) {
        self.queued.clear();
        self.sorted.clear();
        self.queued_bounds.clear();
        self.sorted_bounds.clear();
        self.batches.clear();
        let in_world = scene.models.iter().map(|entity| (entity, false));
        let in_hand = scene.view_model.iter().map(|entity| (entity, true));
        for (entity, in_hand) in in_world.chain(in_hand).filter(|(entity, _)| entity.alpha > 0.0) {
            let Some((model, palette)) = level.model_mut(entity.model) else { continue };
            let transform = entity_transform(entity.origin, entity.angles, entity.scale);
            let (mins, maxs) = (model.mdl.mins, model.mdl.maxs);
            let centre = transform.transform_point3(mins.midpoint(maxs));
            if !in_hand
                && !camera.frustum.touches_sphere(centre, mins.distance(maxs) / 2.0 * entity.scale.abs())
            {
                continue;
            }
            let image = if (entity.skin as usize) < model.mdl.skin_images.len() { entity.skin } else { 0 };
            let skin = Skin { model: entity.model, image, rows: entity.colors.map(loaded::color_rows) };
            let key = model.make_skin(Tailor { gpu, layout, palette }, image, skin.rows);
            let variation = mood.variation(Program::Model, key.with(BLEND, entity.alpha < 1.0));
            let distance = if in_hand { -1.0 } else { centre.distance_squared(camera.eye) };
            queue.push(variation, Material::Model(skin), distance, self.queued.len());
            let poses =
                entity.poses.map(|pose| if (pose as usize) < model.mdl.pose_count() { pose } else { 0 });
            let mut instance = instance(entity, model, poses, transform, camera);
            if in_hand {
                instance.depth = Vec2::new(camera.near * (1.0 - VIEW_MODEL_DEPTH), VIEW_MODEL_DEPTH);
                instance.to_clip[1] += instance.to_clip[2] * scene.view_model_lift * 2.0;
            }
            self.queued.push(instance);
            self.queued_bounds.push(model.bounds(poses));
        }
    }

    /// Makes a batch of `items`, and returns the range of its number.
    pub fn gather(&mut self, level: &LoadedLevel, skin: Skin, items: &[Item]) -> Range<u32> {
        let instances = queue::gather(items, &self.queued, &mut self.sorted);
        queue::gather(items, &self.queued_bounds, &mut self.sorted_bounds);
        let index_count = level.model(skin.model).map_or(0, |model| model.index_count);
        self.batches.push([instances.start, instances.end, index_count, 0]);
        self.batches.len() as u32 - 1..self.batches.len() as u32
    }

    /// Those in view, hidden or not.
    pub fn triangles(&self) -> u64 {
        self.batches
            .iter()
            .map(|&[first, end, indices, _]| u64::from(end - first) * u64::from(indices / 3))
            .sum()
    }

    /// `occlusion` says whether [`Self::sift`] will follow.
    pub fn push(&mut self, gpu: &RenderDevice, upload: &mut Upload, occlusion: bool) {
        self.bytes = upload.push_aligned(&self.sorted, 16);
        let most_batches = || gpu.device.limits().max_compute_workgroups_per_dimension as usize;
        self.is_sifted = occlusion && (1..=most_batches()).contains(&self.batches.len());
        if self.is_sifted {
            self.sieve.push(gpu, upload, self.bytes.clone(), &self.sorted_bounds, &self.batches);
        }
    }

    /// Records the step that leaves out the hidden ones.
    pub fn sift(
        &mut self,
        gpu: &RenderDevice,
        pass: &mut wgpu::ComputePass<'_>,
        upload: &Upload,
        pyramid: &wgpu::BindGroup,
    ) {
        if self.is_sifted {
            self.sieve.run(gpu, pass, upload.buffer(), pyramid);
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        level: &LoadedLevel,
        skin: Skin,
        batch: u32,
    ) {
        let Some(model) = level.model(skin.model) else { return };
        let [first, end, index_count, _] = self.batches[batch as usize];
        pass.set_bind_group(1, model.skin(skin.image, skin.rows).map(|skin| &skin.group), &[]);
        pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, model.uvs.slice(..));
        if self.is_sifted {
            self.sieve.draw(pass, batch, first);
        } else {
            pass.set_vertex_buffer(1, upload.buffer().slice(self.bytes.clone()));
            pass.draw_indexed(0..index_count, 0, first..end);
        }
    }
}

fn instance(
    entity: &ModelEntity,
    model: &LoadedModel,
    poses: [u32; 2],
    transform: Affine3A,
    camera: &Camera,
) -> Instance {
    let mdl = &model.mdl;
    let unpack = Affine3A::from_mat3_translation(Mat3::from_diagonal(mdl.scale), mdl.translate);
    let to_clip = camera.to_clip * Mat4::from(Affine3A::from_translation(-camera.eye) * transform * unpack);
    // Quake shades every model as if from the east and above, and heeds only its yaw.
    let (sin, cos) = entity.angles.y.to_radians().sin_cos();
    Instance {
        to_clip: [0, 1, 3].map(|row| to_clip.row(row)),
        light: entity.light,
        alpha: entity.alpha.min(1.0),
        toward_light: Vec3::new(cos, -sin, 1.0) * FRAC_1_SQRT_2,
        blend: entity.blend.clamp(0.0, 1.0),
        first_vertices: poses.map(|pose| pose * model.vertex_count),
        depth: Vec2::new(camera.near, 0.0),
    }
}
