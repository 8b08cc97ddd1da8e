//! The map's faces as shadow maps draw them: positions alone.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use temblor_assets::Model;
use temblor_formats::Bsp;
use temblor_formats::bsp::{Child, TextureKind, to_usize};
use temblor_gfx::RenderDevice;
use temblor_scene::{Level, ModelId};
use wgpu::BufferUsages;

use super::tile::Volume;

pub struct Scenery {
    world: Arc<Bsp>,
    /// The world's, and then those of items.
    pub vertices: wgpu::Buffer,
    /// Of brush entities.
    pub indices: wgpu::Buffer,
    /// By [`ModelId`].
    brushes: Vec<Option<Brush>>,
}

#[derive(Clone)]
pub struct Brush {
    pub indices: Range<u32>,
    pub min: Vec3,
    pub max: Vec3,
}

impl Scenery {
    pub fn new(gpu: &RenderDevice, level: &Level) -> Self {
        let (mut vertices, mut indices) = (level.world.vertices.clone(), Vec::new());
        let mut add = |model: &Option<Model>| {
            let Some(Model::Brush { bsp, index }) = model else { return None };
            let (model, first, mut offset) = (bsp.models.get(*index)?, indices.len() as u32, 0);
            if !Arc::ptr_eq(bsp, &level.world) {
                offset = vertices.len() as u32;
                vertices.extend(&bsp.vertices);
            } else if *index == 0 {
                return None;
            }
            for face in to_usize(&model.faces).filter(|&face| is_opaque(bsp, face)) {
                indices.extend(triangles(bsp, face).map(|index| index + offset));
            }
            let brush = Brush { indices: first..indices.len() as u32, min: model.mins, max: model.maxs };
            (!brush.indices.is_empty()).then_some(brush)
        };
        let brushes = level.models.iter().map(&mut add).collect();
        Self {
            world: Arc::clone(&level.world),
            vertices: gpu.buffer("shadow vertices", &vertices, BufferUsages::VERTEX),
            indices: gpu.buffer("shadow indices", &indices, BufferUsages::INDEX),
            brushes,
        }
    }

    pub fn brush(&self, model: ModelId) -> Option<&Brush> {
        self.brushes.get(model as usize)?.as_ref()
    }

    /// The box round the world.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        (self.world.models[0].mins, self.world.models[0].maxs)
    }

    /// Adds the triangles of the world's faces that may be in `volume`.
    pub fn gather(&self, volume: &Volume, indices: &mut Vec<u32>) {
        let (bsp, mut waiting) = (&*self.world, vec![self.world.models[0].root]);
        while let Some(child) = waiting.pop() {
            let Child::Node(node) = child else { continue };
            let node = &bsp.nodes[node as usize];
            if volume.touches(node.mins - 1.0, node.maxs + 1.0) {
                waiting.extend(node.children);
                for face in to_usize(&node.faces).filter(|&face| is_opaque(bsp, face)) {
                    let (min, max) = crate::world::bounds(bsp.face_vertices(&bsp.faces[face]));
                    if volume.touches(min, max) {
                        indices.extend(triangles(bsp, face));
                    }
                }
            }
        }
    }
}

/// Light passes through sky, liquids and fences.
fn is_opaque(bsp: &Bsp, face: usize) -> bool {
    bsp.face_texture(&bsp.faces[face]).kind == TextureKind::Solid
}

fn triangles(bsp: &Bsp, face: usize) -> impl Iterator<Item = u32> {
    let corners = &bsp.corners[to_usize(&bsp.faces[face].corners)];
    (2..corners.len()).flat_map(|rim| [corners[0], corners[rim - 1], corners[rim]])
}
