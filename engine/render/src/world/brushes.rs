//! Lists the chunks that a frame may show, of the world and of brush entities alike.

use std::ops::Range;
use std::slice;

use glam::{Affine3A, Vec3};
use temblor_gfx::{Key, RenderDevice, Upload};
use temblor_mesh::geometry::Bounds;

use super::cull::{Culler, Placement};
use super::tree::Node;
use super::{World, items};
use crate::camera::entity_transform;
use crate::dynamic_lights::DynamicLights;
use crate::globals::push_uniform;
use crate::lighting::Wearer;
use crate::queue::{Item, Material, Queue};
use crate::sight::Sight;
use crate::variation::{BLEND, LIGHTS, LightSearch, ROOM_LIT};

/// With `gl_zfix`, brush entities are drawn at this share of their distance, so the world wins a tie.
const Z_FIX_DEPTH: f32 = 1.0 + 1.0 / 2048.0;

/// Chunks are listed together if their box is no wider than this share of its distance. The GPU sorts them out.
const BUNDLE_SPREAD: f32 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BrushMaterial {
    /// `None` for sky that shows a skyroom.
    array: Option<u32>,
    /// Whether its vertices are the copies that were moved into place.
    moved: bool,
    alpha: u8,
}

impl BrushMaterial {
    pub fn wearer(self) -> Option<Wearer> {
        self.array.map(Wearer::Walls)
    }

    /// Whether its faces stay where they are.
    pub fn is_of_world(self) -> bool {
        !self.moved
    }
}

/// Chunks of one kind where they stand. Of the world's, only the visible ones count.
#[derive(Debug, Clone)]
struct Placed {
    chunks: Range<u32>,
    /// 0 for the world.
    placement: u32,
    min: Vec3,
    max: Vec3,
    search: LightSearch,
    is_room_lit: bool,
    /// Its entity's.
    alpha: f32,
}

/// One frame's brush models.
pub struct Brushes {
    in_view: Vec<Placed>,
    layer_shifts: Vec<[i32; 2]>,
    pub culler: Culler,
    /// What sky binds to show a skyroom.
    pub skyroom: Option<wgpu::BindGroup>,
}

impl Brushes {
    pub fn new(gpu: &RenderDevice, pyramid: &wgpu::BindGroupLayout) -> Self {
        Self {
            in_view: Vec::new(),
            layer_shifts: Vec::new(),
            culler: Culler::new(gpu, pyramid),
            skyroom: None,
        }
    }

    pub fn enqueue(
        &mut self,
        sight: Sight<'_>,
        world: &mut World,
        lights: &DynamicLights,
        queue: &mut Queue,
    ) {
        let Sight { scene, settings, camera, mood, .. } = sight;
        self.in_view.clear();
        self.culler.clear();
        self.find_world(sight, world, lights);
        self.find_entities(sight, world, lights);

        for (index, &Placed { ref chunks, placement, min, max, search, is_room_lit, alpha }) in
            self.in_view.iter().enumerate()
        {
            let kind = world.chunks[chunks.start as usize].kind;
            let alpha = match kind.liquid {
                Some((liquid, _)) if alpha >= 1.0 => scene.liquid_alpha[usize::from(liquid)],
                _ if kind.is_sky => 1.0,
                _ => alpha,
            };
            let alpha = (alpha * 255.0).round() as u8;
            if alpha > 0 {
                let blends = alpha < u8::MAX;
                let own =
                    Key::NONE.with(BLEND, blends).with(LIGHTS, search as u32).with(ROOM_LIT, is_room_lit);
                let variation = world.variation(kind, own, mood, settings);
                let array = Some(kind.array).filter(|_| !kind.is_sky || mood.in_skyroom(scene).is_none());
                let material = BrushMaterial { array, moved: placement != 0, alpha };
                let point = if blends { min.midpoint(max) } else { camera.eye.max(min).min(max) };
                queue.push(variation, Material::Brush(material), point.distance_squared(camera.eye), index);
            }
        }
    }

    fn find_world(
        &mut self,
        Sight { settings, camera, .. }: Sight<'_>,
        world: &mut World,
        lights: &DynamicLights,
    ) {
        world.visibility.update(&world.maps[0], camera.eye, settings);
        let placement = self.culler.place(Placement::new(Affine3A::IDENTITY, camera, false, None));
        world.tree.walk(|&Node { min, max, ref chunks }| {
            let visible = world.visibility.among(chunks);
            if visible.is_empty() || !camera.frustum.touches_box(min, max) {
                return false;
            }
            let is_single = chunks.len() == 1;
            let distance = camera.eye.max(min).min(max).distance_squared(camera.eye);
            let is_far = min.distance_squared(max) < distance * BUNDLE_SPREAD.powi(2);
            // Liquids may be see-through, and so are sorted one by one.
            if !(is_single || is_far && world.chunks[visible[0] as usize].kind.liquid.is_none()) {
                return true;
            }
            let search = lights.search(min, max);
            let is_listed = is_single || matches!(search, LightSearch::OutOfReach);
            if is_listed {
                self.in_view.push(Placed {
                    chunks: chunks.clone(),
                    placement,
                    min,
                    max,
                    search,
                    is_room_lit: false,
                    alpha: 1.0,
                });
            }
            !is_listed
        });
    }

    fn find_entities(
        &mut self,
        Sight { scene, settings, camera, .. }: Sight<'_>,
        world: &World,
        lights: &DynamicLights,
    ) {
        let depth = camera.deepen(if settings.z_fix { Z_FIX_DEPTH } else { 1.0 });
        for entity in scene.brushes.iter().filter(|entity| entity.alpha > 0.0 && entity.scale > 0.0) {
            let transform = depth * entity_transform(entity.origin, entity.angles, entity.scale);
            let mut placement = None;
            for index in world.chunks_by_id.get(entity.model as usize).cloned().unwrap_or_default() {
                let chunk = &world.chunks[index];
                let Bounds { min, max } = Bounds { min: chunk.min, max: chunk.max }.transformed(transform);
                if camera.frustum.touches_box(min, max) {
                    let (placement, is_room_lit) = *placement.get_or_insert_with(|| {
                        let item =
                            world.item_centres[entity.model as usize].filter(|_| settings.look.item_light);
                        let light = item.and_then(|centre| {
                            items::room_light(world, scene, transform.transform_point3(centre))
                        });
                        (
                            self.culler.place(Placement::new(transform, camera, entity.alternate, light)),
                            light.is_some(),
                        )
                    });
                    self.in_view.push(Placed {
                        chunks: index as u32..index as u32 + 1,
                        placement,
                        min,
                        max,
                        search: lights.search(min, max),
                        is_room_lit,
                        alpha: entity.alpha,
                    });
                }
            }
        }
    }

    /// Makes a batch of `items`, and returns the range of its one indirect command.
    pub fn gather(&mut self, world: &World, items: &[Item], occludes: bool) -> Range<u32> {
        let placed = items.iter().flat_map(|item| {
            let Placed { chunks, placement, .. } = &self.in_view[item.index as usize];
            let numbers =
                if *placement == 0 { world.visibility.among(chunks) } else { slice::from_ref(&chunks.start) };
            numbers.iter().map(move |&number| (number, *placement))
        });
        self.culler.add_batch(&world.chunks, placed, occludes)
    }

    /// Pushes the texture animation, and returns its offset.
    pub fn push_animation(&mut self, upload: &mut Upload, world: &World, time: f64) -> u32 {
        self.layer_shifts.clear();
        self.layer_shifts.extend(world.textures.layer_shifts(&world.maps, time));
        push_uniform(upload, &self.layer_shifts)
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
        let group = material.array.map_or(self.skyroom.as_ref(), |array| Some(&world.groups[array as usize]));
        pass.set_bind_group(1, group, &[]);
        pass.set_vertex_buffer(
            0,
            if material.moved { self.culler.moved_vertices() } else { &world.buffers.fixed_vertices }
                .slice(..),
        );
        self.culler.draw(pass, command);
    }
}
