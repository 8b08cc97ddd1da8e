//! The models that cast shadows in a frame, whether or not they are in view.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};
use temblor_gfx::{Key, RenderDevice};
use temblor_mesh::Animator;
use temblor_mesh::geometry::Bounds;
use temblor_scene::{ModelEntity, ModelId};

use crate::level::LoadedLevel;
use crate::models::{LoadedModel, leap_of};
use crate::sight::Sight;
use crate::variation::{BLEND, CUTOUT, Program, SKINNED, SOFT};

/// Models cast shadows up to this distance, or as far as holds so many of them.
const FARTHEST: f32 = 1280.0;
const MOST: usize = 96;
/// Shadows dwindle over this share of that distance.
const FADE: f32 = 0.25;
/// A smaller thing that shines is a shot, and casts none.
const MOST_SHOT_SIDE: f32 = 48.0;

/// `Posture` in `shaders/lighting/posed.wgsl`.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Posture {
    leap: Vec4,
    first_entries: [u32; 2],
    blend: f32,
    padding: f32,
}

/// One draw's part of a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub model: ModelId,
    piece: u16,
    image: u32,
}

pub struct Caster {
    pub entity: ModelEntity,
    /// From its mesh's table.
    pub to_world: Affine3A,
    pub min: Vec3,
    pub max: Vec3,
    /// From 1 down to 0 at the distance where shadows end.
    pub presence: f32,
    pub posture: Posture,
}

#[derive(Default)]
pub struct Casters {
    pub list: Vec<Caster>,
    /// Each one's distance, and its index in the scene.
    near: Vec<(f32, usize)>,
    /// Apart from that of the models in view, which runs only after the first of the map is drawn.
    animator: Option<Animator>,
}

impl Casters {
    pub fn prepare(&mut self, gpu: &RenderDevice, level: &LoadedLevel) {
        if level.has_meshes() {
            self.animator.get_or_insert_with(|| Animator::new(gpu));
        }
    }

    pub fn find(&mut self, Sight { scene, camera, .. }: Sight<'_>, level: &LoadedLevel, are_wanted: bool) {
        self.animator.iter_mut().for_each(Animator::clear);
        self.list.clear();
        if !are_wanted {
            return;
        }
        let distances = scene.models.iter().map(|entity| entity.origin.distance(camera.eye)).zip(0..);
        self.near.clear();
        self.near.extend(distances.filter(|&(distance, index)| {
            let entity: &ModelEntity = &scene.models[index];
            distance < FARTHEST && entity.casts_shadow && entity.alpha > 0.0 && entity.scale > 0.0
        }));
        let mut range = FARTHEST;
        if self.near.len() > MOST {
            range = self.near.select_nth_unstable_by(MOST, |a, b| a.0.total_cmp(&b.0)).1.0;
            self.near.truncate(MOST);
        }
        // The scene's order, so that a step of the eye changes no shadow map.
        self.near.sort_unstable_by_key(|&(_, index)| index);
        let animator = &mut self.animator;
        self.list.extend(self.near.iter().filter_map(|&(distance, index)| {
            let (entity, presence) = (&scene.models[index], ((1.0 - distance / range) / FADE).min(1.0));
            let caster = Caster::new(entity, level.model(entity.model)?, presence, animator.as_mut())?;
            let is_shot = (caster.max - caster.min).max_element() < MOST_SHOT_SIDE
                && scene.lights.iter().any(|light| light.origin == entity.origin);
            (!is_shot).then_some(caster)
        }));
    }

    /// Records the posing of skeletons.
    pub fn pose(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(animator) = self.animator.as_mut().filter(|animator| !animator.is_empty()) {
            animator.run(&mut encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default()));
        }
    }

    /// Draws `instances` of a part. Vertex buffer 1 must hold them.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        level: &LoadedLevel,
        part: Part,
        instances: Range<u32>,
    ) {
        let Some(model) = level.model(part.model) else { return };
        pass.set_bind_group(1, model.group(part.image, None), &[]);
        if model.program == Program::Mesh {
            pass.set_bind_group(2, self.animator.as_ref().map(Animator::group), &[]);
        }
        model.mesh.bind(pass);
        pass.draw_indexed(model.pieces[usize::from(part.piece)].indices.clone(), 0, instances);
    }
}

impl Caster {
    fn new(
        entity: &ModelEntity,
        model: &LoadedModel,
        presence: f32,
        animator: Option<&mut Animator>,
    ) -> Option<Self> {
        let (mesh, poses) = (&model.mesh, model.poses_of(entity));
        let to_world = model.to_world(entity);
        let Bounds { min, max } = model.bounds(poses).transformed(to_world);
        let first_entries = model.pose(poses, entity.blend, animator)?;
        let blend = entity.blend.clamp(0.0, 1.0);
        let posture = Posture { leap: leap_of(entity, mesh), first_entries, blend, padding: 0.0 };
        (min + max).is_finite().then_some(Self { entity: *entity, to_world, min, max, presence, posture })
    }

    /// Its solid parts, with the program and the features that casting their shadows takes.
    pub fn parts(&self, level: &LoadedLevel) -> impl Iterator<Item = (Part, Program, Key)> {
        level.model(self.entity.model).into_iter().flat_map(move |model| {
            let outfit = model.outfit_of(&self.entity);
            (0..).zip(model.pieces.iter()).filter_map(move |(piece, own)| {
                let (image, key) = own.outfits[outfit]?;
                Some((Part { model: self.entity.model, piece, image }, model.program, casting_key(key)?))
            })
        })
    }
}

/// What matters to a shadow of the features of a model's part, unless that is see-through.
pub fn casting_key(key: Key) -> Option<Key> {
    (!key.has(BLEND) && !key.has(SOFT)).then(|| key.only(&[CUTOUT, SKINNED]))
}
