//! Models: one instanced draw for each piece of a model and image, with poses blended and skinned on the GPU.

mod cull;
mod instance;
mod loaded;
mod skins;
mod thinning;

use std::ops::Range;

use glam::Vec2;
use temblor_gfx::{RenderDevice, Upload};
use temblor_mesh::Animator;
use temblor_scene::{ModelEntity, ModelId};

pub use instance::{MDL_BUFFERS, MESH_BUFFERS, leap_of};
pub use loaded::LoadedModel;
pub use skins::Tailor;
pub use thinning::THINNING_NEEDS;

use self::cull::{Batch, CullBox, Culler, Lists};
use self::instance::Instance;
use self::skins::Rows;
use self::thinning::Thinning;
use crate::level::LoadedLevel;
use crate::lighting::{Probes, Wearer};
use crate::queue::{Instances, Item, Material, Queue};
use crate::sight::Sight;
use crate::variation::{BLEND, LampSet, Program};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skin {
    model: ModelId,
    piece: u16,
    image: u32,
    rows: Option<Rows>,
    /// Whether its wearers are thinned.
    is_tiny: bool,
}

/// One frame's models.
pub struct Models {
    instances: Instances<Instance>,
    /// In step with those.
    boxes: Instances<CullBox>,
    batches: Vec<Batch>,
    /// In step with the batches.
    skins: Vec<Skin>,

    screen: Vec2,
    thinning: Thinning,
    culler: Culler,
    is_sifted: bool,
    /// Made for the first level that has an IQM, MD5 or MD3.
    animator: Option<Animator>,
}

impl Models {
    pub fn new(gpu: &RenderDevice, pyramid: &wgpu::BindGroupLayout, skin: &wgpu::BindGroupLayout) -> Self {
        Self {
            instances: Instances::default(),
            boxes: Instances::default(),
            batches: Vec::new(),
            skins: Vec::new(),
            screen: Vec2::ZERO,
            thinning: Thinning::new(gpu),
            culler: Culler::new(gpu, pyramid, skin),
            is_sifted: false,
            animator: None,
        }
    }

    /// Builds what `level` needs and no level before it did.
    pub fn prepare(&mut self, gpu: &RenderDevice, level: &LoadedLevel) {
        if level.has_meshes() {
            self.animator.get_or_insert_with(|| Animator::new(gpu));
        }
    }

    pub fn enqueue(
        &mut self,
        gpu: &RenderDevice,
        layout: &wgpu::BindGroupLayout,
        sight @ Sight { scene, screen, .. }: Sight<'_>,
        (level, probes): (&mut LoadedLevel, Option<&mut Probes>),
        queue: &mut Queue,
    ) {
        self.instances.clear();
        self.boxes.clear();
        self.batches.clear();
        self.skins.clear();
        self.screen = screen;
        self.thinning.start(sight);
        self.animator.iter_mut().for_each(Animator::clear);
        let in_world = scene.models.iter().map(|entity| (entity, false));
        let in_hand = scene.view_model.iter().map(|entity| (entity, true));
        let mut probes = probes.filter(|_| sight.mood.lamps_on_models != LampSet::None);
        for (entity, in_hand) in in_world.chain(in_hand).filter(|(entity, _)| entity.alpha > 0.0) {
            let Some((model, palette)) = level.model_mut(entity.model) else { continue };
            let added = self.add(Tailor { gpu, layout, palette }, sight, model, entity, in_hand, queue);
            if let (Some(instance), Some(probes)) = (added, &mut probes) {
                instance.light.x = probes.add(sight, &level.world, entity) as f32;
            }
        }
    }

    fn add(
        &mut self,
        tailor: Tailor<'_>,
        Sight { scene, camera, mood, .. }: Sight<'_>,
        model: &mut LoadedModel,
        entity: &ModelEntity,
        in_hand: bool,
        queue: &mut Queue,
    ) -> Option<&mut Instance> {
        let (mesh, poses) = (&model.mesh, model.poses_of(entity));
        let (to_world, bounds) = (model.to_world(entity), model.bounds(poses));
        let (centre, radius) =
            (to_world.transform_point3(bounds.centre()), to_world.transform_vector3(bounds.reach()).length());
        if !in_hand && !camera.frustum.touches_sphere(centre, radius) {
            return None;
        }
        let first_entries = model.pose(poses, entity.blend, self.animator.as_mut())?;
        let mut instance = Instance::new(entity, mesh, first_entries, to_world, camera);
        if in_hand {
            instance.hold(camera, scene.view_model_lift);
        }

        let outfit = model.outfit_of(entity);
        let rows = entity.colors.map(skins::color_rows);
        if let Some(rows) = rows {
            model.dye(tailor, outfit, rows);
        }
        let distance = if in_hand { -1.0 } else { centre.distance_squared(camera.eye) };
        let index = self.instances.add(instance);
        self.boxes.add([bounds.centre().extend(1.0), bounds.reach().extend(0.0)]);
        for (number, piece) in (0..).zip(model.pieces.iter()) {
            let Some((image, key)) = piece.outfits[outfit] else { continue };
            let variation =
                mood.variation(model.program, key.with(BLEND, key.has(BLEND) || entity.alpha < 1.0));
            let is_tiny = model.program == Program::Model
                && !in_hand
                && !variation.key().has(BLEND)
                && self.thinning.takes(piece.indices.len() as u32 / 3, radius, camera.view_space(centre).z);
            let skin = Skin { model: entity.model, piece: number, image, rows, is_tiny };
            queue.push(variation, Material::Model(skin), distance, index);
        }
        Some(self.instances.get_mut(index))
    }

    /// Makes a batch of `items`, and returns the range of its number.
    pub fn gather(&mut self, level: &LoadedLevel, skin: Skin, items: &[Item]) -> Range<u32> {
        let Some(model) = level.model(skin.model) else { return 0..0 };
        let Range { start: first, end } = self.instances.gather(items);
        self.boxes.gather(items);
        let [first_index, first_command] = self.batches.last().map_or([0; 2], Batch::thinned_ends);
        let indices = &model.pieces[usize::from(skin.piece)].indices;
        self.batches.push(Batch {
            first,
            end,
            triangles: indices.len() as u32 / 3,
            is_tiny: skin.is_tiny.into(),
            first_triangle: model.mesh.first_entry(model.mesh.shape_count()),
            first_index,
            first_command,
            own_index: indices.start,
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
        let instances = self.instances.push(upload);
        self.is_sifted = has_pyramid && (1..=u16::MAX.into()).contains(&self.batches.len());
        if self.is_sifted || self.has_tiny() {
            let lists = Lists { instances, boxes: self.boxes.push(upload), batches: &self.batches };
            self.culler.push(gpu, upload, lists, self.screen, has_pyramid);
        }
    }

    /// Records the posing of skeletons, and whatever culling this frame has, after the pyramid if there is one.
    pub fn cull(
        &mut self,
        gpu: &RenderDevice,
        pass: &mut wgpu::ComputePass<'_>,
        upload: &Upload,
        level: &LoadedLevel,
        pyramid: &wgpu::BindGroup,
    ) {
        self.animator.iter_mut().for_each(|animator| animator.run(pass));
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
        if model.program == Program::Mesh {
            pass.set_bind_group(2, self.animator.as_ref().map(Animator::group), &[]);
        }
        model.mesh.bind(pass);
        self.instances.bind(pass, 1, upload);
        if skin.is_tiny {
            self.culler.draw_thinned(pass, batch);
        } else if self.is_sifted {
            self.culler.draw_sifted(pass, number, batch);
        } else {
            pass.draw_indexed(
                batch.own_index..batch.own_index + batch.triangles * 3,
                0,
                batch.first..batch.end,
            );
        }
    }
}

impl Skin {
    pub fn wearer(self) -> Wearer {
        Wearer::Skin(self.model, self.image)
    }

    fn group(self, level: &LoadedLevel) -> Option<&wgpu::BindGroup> {
        Some(level.model(self.model)?.group(self.image, self.rows))
    }
}
