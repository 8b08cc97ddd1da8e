//! MDL models: one instanced draw for each model and skin, with poses blended on the GPU.

mod loaded;
mod mesh;

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec4};
use temblor_gfx::{RenderDevice, Upload, vertex};
use temblor_scene::{ModelEntity, ModelId};

pub use loaded::{LoadedModel, Tailor};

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
#[derive(Default)]
pub struct Models {
    queued: Vec<Instance>,
    sorted: Vec<Instance>,
    bytes: Range<u64>,
}

impl Models {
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
        let in_world = scene.models.iter().map(|entity| (entity, 0.0));
        let in_hand = scene.view_model.iter().map(|entity| (entity, VIEW_MODEL_DEPTH));
        for (entity, least_depth) in in_world.chain(in_hand).filter(|(entity, _)| entity.alpha > 0.0) {
            let Some((model, palette)) = level.model_mut(entity.model) else { continue };
            let transform = entity_transform(entity.origin, entity.angles, entity.scale);
            let (mins, maxs) = (model.mdl.mins, model.mdl.maxs);
            let centre = transform.transform_point3(mins.midpoint(maxs));
            if !camera.frustum.touches_sphere(centre, mins.distance(maxs) / 2.0 * entity.scale.abs()) {
                continue;
            }
            let image = if (entity.skin as usize) < model.mdl.skin_images.len() { entity.skin } else { 0 };
            let skin = Skin { model: entity.model, image, rows: entity.colors.map(loaded::color_rows) };
            let key = model.make_skin(Tailor { gpu, layout, palette }, image, skin.rows);
            let variation = mood.variation(Program::Model, key.with(BLEND, entity.alpha < 1.0));
            let distance = if least_depth > 0.0 { -1.0 } else { centre.distance_squared(camera.eye) };
            queue.push(variation, Material::Model(skin), distance, self.queued.len());
            self.queued.push(instance(entity, model, transform, camera, least_depth));
        }
    }

    pub fn gather(&mut self, items: &[Item]) -> Range<u32> {
        queue::gather(items, &self.queued, &mut self.sorted)
    }

    pub fn push(&mut self, upload: &mut Upload) {
        self.bytes = upload.push_aligned(&self.sorted, 16);
    }

    /// Returns the number of triangles drawn.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        level: &LoadedLevel,
        skin: Skin,
        instances: Range<u32>,
    ) -> u64 {
        let Some(model) = level.model(skin.model) else { return 0 };
        pass.set_bind_group(1, model.skin(skin.image, skin.rows).map(|skin| &skin.group), &[]);
        pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, model.uvs.slice(..));
        pass.set_vertex_buffer(1, upload.buffer().slice(self.bytes.clone()));
        pass.draw_indexed(0..model.index_count, 0, instances.clone());
        u64::from(model.index_count / 3) * instances.len() as u64
    }
}

fn instance(
    entity: &ModelEntity,
    model: &LoadedModel,
    transform: Affine3A,
    camera: &Camera,
    least_depth: f32,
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
        blend: entity.blend,
        first_vertices: entity
            .poses
            .map(|pose| if (pose as usize) < mdl.pose_count() { pose * model.vertex_count } else { 0 }),
        depth: Vec2::new(camera.near * (1.0 - least_depth), least_depth),
    }
}
