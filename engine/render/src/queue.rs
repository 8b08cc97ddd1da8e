//! Sorts what is in view into as few draws as its order allows.

use std::cmp::Ordering;
use std::ops::Range;

use bytemuck::Pod;
use temblor_gfx::Upload;

use crate::models::Skin;
use crate::shadows::Part;
use crate::sprites::SpriteImage;
use crate::variation::{BLEND, CUTOUT, FLAT, Program, Variation};
use crate::world::BrushMaterial;

/// What a draw binds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    Brush(BrushMaterial),
    Model(Skin),
    Sprite(SpriteImage),
    Particles,
    /// The flat shadows of a part of a model.
    Shadow(Part),
    Halos,
}

/// Ranks are drawn in this order. Those that cannot reject a pixel before shading it come late, and so does
/// the sky, which most things hide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Opaque,
    Cutout,
    Shadow,
    Sky,
    Translucent,
}

/// What the things in one draw have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    rank: Rank,
    pub variation: Variation,
    pub material: Material,
}

impl State {
    /// Whether `r_showtris` shows it.
    pub fn has_outline(&self) -> bool {
        !matches!(self.material, Material::Shadow(_) | Material::Halos)
    }

    /// Whether it is drawn ahead of occlusion culling: the world's opaque faces are.
    pub fn occludes(&self) -> bool {
        self.rank == Rank::Opaque && matches!(self.material, Material::Brush(brush) if brush.is_of_world())
    }
}

/// One thing to draw.
#[derive(Debug, Clone, Copy)]
pub struct Item {
    state: State,
    distance: f32,
    /// Its place in the list of whoever queued it.
    pub index: u32,
}

impl Item {
    /// Translucent things go from far to near. The rest go by state, then from near to far. No two tie.
    fn order(&self, other: &Self) -> Ordering {
        let nearer = self.distance.total_cmp(&other.distance);
        let order = match (self.state.rank, other.state.rank) {
            (Rank::Translucent, Rank::Translucent) => nearer.reverse().then(self.state.cmp(&other.state)),
            _ => self.state.cmp(&other.state).then(nearer),
        };
        order.then(self.index.cmp(&other.index))
    }
}

#[derive(Debug, Clone)]
pub struct Draw {
    pub state: State,
    /// Its sprites or particles, or the number of its batch.
    pub range: Range<u32>,
    distance: f32,
    sequence: usize,
}

#[derive(Debug, Default)]
pub struct Queue {
    items: Vec<Item>,
    draws: Vec<Draw>,
}

impl Queue {
    pub fn clear(&mut self) {
        self.items.clear();
        self.draws.clear();
    }

    /// Adds a thing. Any measure that grows with distance from the eye will do, if all use the same.
    pub fn push(&mut self, variation: Variation, material: Material, distance: f32, index: usize) {
        let rank = match variation.key() {
            key if key.has(BLEND) => Rank::Translucent,
            key if key.has(FLAT) => Rank::Shadow,
            key if key.has(CUTOUT) => Rank::Cutout,
            _ if variation.program() == Program::Sky => Rank::Sky,
            _ => Rank::Opaque,
        };
        self.items.push(Item { state: State { rank, variation, material }, distance, index: index as u32 });
    }

    /// Makes the draws. `gather` lists one draw's items for the GPU, and returns the draw's range.
    pub fn sort(&mut self, mut gather: impl FnMut(State, &[Item]) -> Range<u32>) {
        self.items.sort_unstable_by(Item::order);
        for (sequence, items) in self.items.chunk_by(|a, b| a.state == b.state).enumerate() {
            let Item { state, distance, .. } = items[0];
            let range = gather(state, items);
            if !range.is_empty() {
                self.draws.push(Draw { state, range, distance, sequence });
            }
        }
        // What is near goes first, so that what it hides is never shaded.
        let opaque = self.draws.partition_point(|draw| draw.state.rank == Rank::Opaque);
        self.draws[..opaque]
            .sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.sequence.cmp(&b.sequence)));
    }

    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }
}

/// A frame's things of one kind, on their way to a vertex buffer in the order of their draws.
pub struct Instances<T> {
    queued: Vec<T>,
    sorted: Vec<T>,
    /// Where they were pushed.
    bytes: Range<u64>,
}

impl<T> Default for Instances<T> {
    fn default() -> Self {
        Self { queued: Vec::new(), sorted: Vec::new(), bytes: 0..0 }
    }
}

impl<T: Pod> Instances<T> {
    pub fn clear(&mut self) {
        self.queued.clear();
        self.sorted.clear();
    }

    /// Returns the index to [queue](Queue::push) it with.
    pub fn add(&mut self, instance: T) -> usize {
        self.queued.push(instance);
        self.queued.len() - 1
    }

    pub fn get_mut(&mut self, index: usize) -> &mut T {
        &mut self.queued[index]
    }

    /// Lists those of one draw side by side, and returns their range.
    pub fn gather(&mut self, items: &[Item]) -> Range<u32> {
        let first = self.sorted.len() as u32;
        self.sorted.extend(items.iter().map(|item| self.queued[item.index as usize]));
        first..self.sorted.len() as u32
    }

    /// Pushes them, and returns their index in the shaders' `frame_data`.
    pub fn push(&mut self, upload: &mut Upload) -> u32 {
        self.bytes = upload.push_aligned(&self.sorted, 16);
        (self.bytes.start / 16) as u32
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>, slot: u32, upload: &Upload) {
        pass.set_vertex_buffer(slot, upload.buffer().slice(self.bytes.clone()));
    }
}
