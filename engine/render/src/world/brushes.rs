//! Lists the chunks that a frame may show, of the world and of brush entities alike.

use std::ops::Range;

use glam::{Affine3A, Vec3};
use temblor_gfx::{RenderDevice, Upload};

use super::World;
use super::cull::{Culler, Placement};
use crate::camera::{Camera, entity_transform};
use crate::globals::push_uniform;
use crate::lights::Lights;
use crate::queue::{Item, Material, Queue};
use crate::sight::Sight;

/// With `gl_zfix`, brush entities are drawn at this share of their distance, so the world wins a tie.
const Z_FIX_DEPTH: f32 = 1.0 + 1.0 / 2048.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BrushMaterial {
    array: u32,
    /// Whether its vertices are the copies that were moved into place.
    moved: bool,
    alpha: u8,
}

/// A chunk where it stands.
#[derive(Debug, Clone, Copy)]
struct Placed {
    chunk: u32,
    /// 0 for the world.
    placement: u32,
    min: Vec3,
    max: Vec3,
    /// Its entity's.
    alpha: f32,
}

/// One frame's brush models.
pub struct Brushes {
    in_view: Vec<Placed>,
    layer_shifts: Vec<[i32; 2]>,
    culler: Culler,
}

impl Brushes {
    pub fn new(gpu: &RenderDevice) -> Self {
        Self { in_view: Vec::new(), layer_shifts: Vec::new(), culler: Culler::new(gpu) }
    }

    pub fn enqueue(&mut self, sight: Sight<'_>, world: &mut World, lights: &Lights, queue: &mut Queue) {
        let Sight { scene, settings, camera, mood } = sight;
        self.in_view.clear();
        self.culler.clear();
        self.find_world(sight, world);
        self.find_entities(sight, world);

        for (index, &Placed { chunk, placement, min, max, alpha }) in self.in_view.iter().enumerate() {
            let look = world.chunks[chunk as usize].look;
            let alpha = match look.liquid {
                Some((liquid, _)) if alpha >= 1.0 => scene.liquid_alpha[usize::from(liquid)],
                _ if look.is_sky => 1.0,
                _ => alpha,
            };
            let alpha = (alpha * 255.0).round() as u8;
            if alpha > 0 {
                let blends = alpha < u8::MAX;
                let variation = world.variation(look, blends, lights.lighting(min, max), mood, settings);
                let material = BrushMaterial { array: look.array, moved: placement != 0, alpha };
                let point = if blends { min.midpoint(max) } else { camera.eye.max(min).min(max) };
                queue.push(variation, Material::Brush(material), point.distance_squared(camera.eye), index);
            }
        }
    }

    fn find_world(&mut self, Sight { settings, camera, .. }: Sight<'_>, world: &mut World) {
        let eye = Some(camera.eye).filter(|_| !settings.no_vis);
        world.visibility.update(
            &world.maps[0],
            eye,
            &world.chunks[world.models[0][0].clone()],
            &world.face_leafs,
        );
        let placement = self.culler.place(Placement::new(Affine3A::IDENTITY, camera.eye, false));
        let placed = world.visibility.chunks.iter().map(|&index| {
            let chunk = &world.chunks[index as usize];
            Placed { chunk: index, placement, min: chunk.min, max: chunk.max, alpha: 1.0 }
        });
        self.in_view.extend(placed.filter(|placed| camera.frustum.touches_box(placed.min, placed.max)));
    }

    fn find_entities(&mut self, Sight { scene, settings, camera, .. }: Sight<'_>, world: &World) {
        let depth = camera.deepen(if settings.z_fix { Z_FIX_DEPTH } else { 1.0 });
        for entity in scene.brushes.iter().filter(|entity| entity.alpha > 0.0 && entity.scale > 0.0) {
            let transform = depth * entity_transform(entity.origin, entity.angles, entity.scale);
            let mut placement = None;
            for index in world.chunks_by_id.get(entity.model as usize).cloned().unwrap_or_default() {
                let chunk = &world.chunks[index];
                let centre = transform.transform_point3(chunk.min.midpoint(chunk.max));
                let reach = transform.matrix3.abs() * (chunk.max - chunk.min) / 2.0;
                let (min, max) = (centre - reach, centre + reach);
                if camera.frustum.touches_box(min, max) {
                    let placement = *placement.get_or_insert_with(|| {
                        self.culler.place(Placement::new(transform, camera.eye, entity.alternate))
                    });
                    self.in_view.push(Placed {
                        chunk: index as u32,
                        placement,
                        min,
                        max,
                        alpha: entity.alpha,
                    });
                }
            }
        }
    }

    /// Makes a batch of `items`, and returns the range of its one indirect command.
    pub fn gather(&mut self, world: &World, items: &[Item]) -> Range<u32> {
        let placed = items.iter().map(|item| self.in_view[item.index as usize]);
        self.culler.add_batch(placed.map(|placed| (&world.chunks[placed.chunk as usize], placed.placement)))
    }

    /// Pushes what the shaders read, and returns the offset of the texture animation.
    pub fn push(&mut self, upload: &mut Upload, world: &World, camera: &Camera, time: f64) -> u32 {
        self.layer_shifts.clear();
        self.layer_shifts.extend(world.textures.layer_shifts(&world.maps, time));
        let animation = push_uniform(upload, &self.layer_shifts);
        self.culler.push(upload, &camera.frustum, &world.visibility.row);
        animation
    }

    pub fn cull(
        &mut self,
        gpu: &RenderDevice,
        encoder: &mut wgpu::CommandEncoder,
        upload: &Upload,
        world: &World,
        count: bool,
    ) {
        self.culler.run(
            gpu,
            encoder,
            [upload.buffer(), &world.faces, &world.face_leaf_buffer, &world.vertices],
            count,
        );
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        world: &World,
        material: BrushMaterial,
        command: u32,
    ) {
        let alpha = f64::from(material.alpha) / 255.0;
        if material.alpha < u8::MAX {
            pass.set_blend_constant(wgpu::Color { r: alpha, g: alpha, b: alpha, a: alpha });
        }
        pass.set_bind_group(1, &world.groups[material.array as usize], &[]);
        pass.set_vertex_buffer(
            0,
            if material.moved { self.culler.moved_vertices() } else { &world.vertices }.slice(..),
        );
        self.culler.draw(pass, command);
    }

    pub fn triangles(&self) -> u64 {
        self.culler.triangles()
    }
}
