//! MDL models: one instanced draw for each model and skin, with poses blended on the GPU.

mod cull;
mod loaded;
mod mesh;
mod thinning;

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec4};
use temblor_gfx::{RenderDevice, Upload, vertex};
use temblor_scene::{ModelEntity, ModelId};

pub use loaded::{LoadedModel, Tailor};
pub use thinning::THINNING_NEEDS;

use self::cull::{Batch, Culler, Lists};
use self::mesh::Bounds;
use self::thinning::Thinning;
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
    /// Whether its wearers are thinned.
    is_tiny: bool,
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
    /// In step with the batches.
    skins: Vec<Skin>,

    bytes: Range<u64>,
    screen: Vec2,
    thinning: Thinning,
    culler: Culler,
    is_sifted: bool,
}

impl Models {
    pub fn new(gpu: &RenderDevice, pyramid: &wgpu::BindGroupLayout, skin: &wgpu::BindGroupLayout) -> Self {
        Self {
            queued: Vec::new(),
            sorted: Vec::new(),
            queued_bounds: Vec::new(),
            sorted_bounds: Vec::new(),
            batches: Vec::new(),
            skins: Vec::new(),
            bytes: 0..0,
            screen: Vec2::ZERO,
            thinning: Thinning::new(gpu),
            culler: Culler::new(gpu, pyramid, skin),
            is_sifted: false,
        }
    }

    pub fn enqueue(
        &mut self,
        gpu: &RenderDevice,
        layout: &wgpu::BindGroupLayout,
        sight @ Sight { scene, camera, mood, screen, .. }: Sight<'_>,
        level: &mut LoadedLevel,
        queue: &mut Queue,
    ) {
        self.queued.clear();
        self.sorted.clear();
        self.queued_bounds.clear();
        self.sorted_bounds.clear();
        self.batches.clear();
        self.skins.clear();
        self.screen = screen;
        self.thinning.start(sight);
        let in_world = scene.models.iter().map(|entity| (entity, false));
        let in_hand = scene.view_model.iter().map(|entity| (entity, true));
        for (entity, in_hand) in in_world.chain(in_hand).filter(|(entity, _)| entity.alpha > 0.0) {
            let Some((model, palette)) = level.model_mut(entity.model) else { continue };
            let poses =
                entity.poses.map(|pose| if (pose as usize) < model.mdl.pose_count() { pose } else { 0 });
            let unpack =
                Affine3A::from_mat3_translation(Mat3::from_diagonal(model.mdl.scale), model.mdl.translate);
            let to_world = entity_transform(entity.origin, entity.angles, entity.scale) * unpack;
            let bounds = model.bounds(poses);
            let [low, high] = bounds.map(|corner| to_world.transform_point3(corner.truncate().as_vec3()));
            let (centre, radius) = (low.midpoint(high), low.distance(high) / 2.0);
            if !in_hand && !camera.frustum.touches_sphere(centre, radius) {
                continue;
            }
            let image = if (entity.skin as usize) < model.mdl.skin_images.len() { entity.skin } else { 0 };
            let (rows, blends) = (entity.colors.map(loaded::color_rows), entity.alpha < 1.0);
            let key = model.make_skin(Tailor { gpu, layout, palette }, image, rows);
            let is_tiny = !in_hand
                && !blends
                && self.thinning.takes(model.triangle_count, radius, camera.view_space(centre).z);
            let material = Material::Model(Skin { model: entity.model, image, rows, is_tiny });
            let distance = if in_hand { -1.0 } else { centre.distance_squared(camera.eye) };
            queue.push(
                mood.variation(Program::Model, key.with(BLEND, blends)),
                material,
                distance,
                self.queued.len(),
            );

            let mut instance =
                instance(entity, poses.map(|pose| pose * model.vertex_count), to_world, camera);
            if in_hand {
                instance.depth = Vec2::new(camera.near * (1.0 - VIEW_MODEL_DEPTH), VIEW_MODEL_DEPTH);
                instance.to_clip[1] += instance.to_clip[2] * scene.view_model_lift * 2.0;
            }
            self.queued.push(instance);
            self.queued_bounds.push(bounds);
        }
    }

    /// Makes a batch of `items`, and returns the range of its number.
    pub fn gather(&mut self, level: &LoadedLevel, skin: Skin, items: &[Item]) -> Range<u32> {
        let Some(model) = level.model(skin.model) else { return 0..0 };
        let Range { start: first, end } = queue::gather(items, &self.queued, &mut self.sorted);
        queue::gather(items, &self.queued_bounds, &mut self.sorted_bounds);
        let [first_index, first_command] = self.batches.last().map_or([0; 2], Batch::thinned_ends);
        self.batches.push(Batch {
            first,
            end,
            triangles: model.triangle_count,
            is_tiny: skin.is_tiny.into(),
            first_triangle: model.mdl.pose_count() as u32 * model.vertex_count,
            first_index,
            first_command,
            padding: 0,
        });
        self.skins.push(skin);

        self.batches.len() as u32 - 1..self.batches.len() as u32
    }

    /// Those in view, before any culling on the GPU.
    pub fn triangles(&self) -> u64 {
        self.batches.iter().map(|batch| u64::from(batch.end - batch.first) * u64::from(batch.triangles)).sum()
    }

    fn has_tiny(&self) -> bool {
        self.skins.iter().any(|skin| skin.is_tiny)
    }

    /// `has_pyramid` says whether occlusion culling is on.
    pub fn push(&mut self, gpu: &RenderDevice, upload: &mut Upload, has_pyramid: bool) {
        self.bytes = upload.push_aligned(&self.sorted, 16);
        self.is_sifted = has_pyramid && (1..=u16::MAX.into()).contains(&self.batches.len());
        if self.is_sifted || self.has_tiny() {
            let lists =
                Lists { instances: self.bytes.clone(), bounds: &self.sorted_bounds, batches: &self.batches };
            self.culler.push(gpu, upload, lists, self.screen, has_pyramid);
        }
    }

    /// Records whatever culling this frame has, after the pyramid if there is one.
    pub fn cull(
        &mut self,
        gpu: &RenderDevice,
        pass: &mut wgpu::ComputePass<'_>,
        upload: &Upload,
        level: &LoadedLevel,
        pyramid: &wgpu::BindGroup,
    ) {
        pass.set_bind_group(2, pyramid, &[]);
        if self.is_sifted {
            self.culler.sift(gpu, pass, upload.buffer(), self.batches.len() as u32);
        }
        if self.has_tiny() {
            let tiny = self.batches.iter().zip(&self.skins).filter(|(_, skin)| skin.is_tiny);
            let with_groups = tiny.filter_map(|(batch, skin)| Some((batch, skin.group(level)?)));
            self.culler.thin(gpu, pass, upload.buffer(), with_groups);
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        level: &LoadedLevel,
        skin: Skin,
        number: u32,
    ) {
        let Some(model) = level.model(skin.model) else { return };
        let batch = &self.batches[number as usize];
        pass.set_bind_group(1, skin.group(level), &[]);
        pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, model.uvs.slice(..));
        pass.set_vertex_buffer(1, upload.buffer().slice(self.bytes.clone()));
        if skin.is_tiny {
            self.culler.draw_thinned(pass, batch);
        } else if self.is_sifted {
            self.culler.draw_sifted(pass, number, batch);
        } else {
            pass.draw_indexed(0..batch.triangles * 3, 0, batch.first..batch.end);
        }
    }
}

impl Skin {
    fn group(self, level: &LoadedLevel) -> Option<&wgpu::BindGroup> {
        Some(&level.model(self.model)?.skin(self.image, self.rows)?.group)
    }
}

/// `to_world` starts from a pose's bytes.
fn instance(entity: &ModelEntity, first_vertices: [u32; 2], to_world: Affine3A, camera: &Camera) -> Instance {
    let to_clip = camera.to_clip * Mat4::from(Affine3A::from_translation(-camera.eye) * to_world);
    // Quake shades every model as if from the east and above, and heeds only its yaw.
    let (sin, cos) = entity.angles.y.to_radians().sin_cos();
    Instance {
        to_clip: [0, 1, 3].map(|row| to_clip.row(row)),
        light: entity.light,
        alpha: entity.alpha.min(1.0),
        toward_light: Vec3::new(cos, -sin, 1.0) * FRAC_1_SQRT_2,
        blend: entity.blend.clamp(0.0, 1.0),
        first_vertices,
        depth: Vec2::new(camera.near, 0.0),
    }
}
