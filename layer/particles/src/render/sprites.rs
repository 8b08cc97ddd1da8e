//! Every sprite's frames in one texture array, so that they share a draw.

use std::collections::HashMap;
use std::sync::Arc;

use temblor_gfx::{Image, RenderDevice, TextureShape};

use crate::Picture;

const LEAST_SIDE: u32 = 128;
const GREATEST_SIDE: u32 = 256;
/// Room for all the built-in sprites.
const LEAST_LAYERS: u32 = 32;

type Frames = Arc<[Picture]>;

#[derive(Debug)]
pub struct Sprites {
    pub view: wgpu::TextureView,
    /// By address, each with its first layer. Holding the frames keeps their address from being used again.
    known: HashMap<usize, (Frames, u32)>,
    used: u32,
}

fn address(frames: &Frames) -> usize {
    frames.as_ptr().addr()
}

fn side_for(frames: &Frames) -> u32 {
    let longest = frames.iter().map(|frame| frame.width.max(frame.height)).max().unwrap_or(0);
    longest.clamp(LEAST_SIDE, GREATEST_SIDE).next_power_of_two()
}

/// They stop at 4 by 4, as fewer texels would turn a thin spark into a bar.
fn levels(side: u32) -> u32 {
    side.ilog2() - 1
}

impl Sprites {
    pub fn new(gpu: &RenderDevice) -> Self {
        Self::with_room(gpu, LEAST_SIDE, LEAST_LAYERS)
    }

    fn with_room(gpu: &RenderDevice, side: u32, layers: u32) -> Self {
        let dimension = wgpu::TextureViewDimension::D2Array;
        let shape = TextureShape { layers, levels: levels(side), dimension, ..TextureShape::flat([side; 2]) };
        Self { view: gpu.empty_texture("sprites", shape), known: HashMap::new(), used: 0 }
    }

    /// `None` for frames that the device has no room for.
    pub fn first_layer(&self, frames: &Frames) -> Option<u32> {
        self.known.get(&address(frames)).map(|(_, first)| *first)
    }

    /// Uploads those that are new. When they do not fit, the array is made anew with only what is `wanted`.
    pub fn hold<'a>(&mut self, gpu: &RenderDevice, wanted: impl Iterator<Item = &'a Frames> + Clone) {
        if wanted.clone().all(|frames| self.add(gpu, frames)) {
            return;
        }
        let each: HashMap<_, _> = wanted.clone().map(|frames| (address(frames), frames)).collect();
        let (texture, most) = (self.view.texture(), gpu.device.limits().max_texture_array_layers);
        let side = each.values().copied().map(side_for).fold(texture.width(), u32::max);
        let needed = each.values().map(|frames| frames.len() as u32).sum::<u32>();
        let layers = (needed + LEAST_LAYERS).next_power_of_two().max(texture.depth_or_array_layers());
        // With more than the device holds, a new array every frame would be no better.
        if needed <= most || texture.depth_or_array_layers() < most {
            *self = Self::with_room(gpu, side, layers.min(most));
        }
        wanted.for_each(|frames| _ = self.add(gpu, frames));
    }

    /// Returns whether the array has them now.
    fn add(&mut self, gpu: &RenderDevice, frames: &Frames) -> bool {
        if self.known.contains_key(&address(frames)) {
            return true;
        }
        let (texture, end) = (self.view.texture(), self.used + frames.len() as u32);
        let side = texture.width();
        if end > texture.depth_or_array_layers() || side_for(frames) > side {
            return false;
        }
        for (layer, frame) in (self.used..).zip(frames.iter()) {
            let top = Image { width: side, height: side, pixels: frame.premultiplied_square(side) };
            for (level, image) in (0..levels(side)).zip(top.with_mips()) {
                gpu.write_texture(texture, level, [0, 0, layer], [image.width; 2], image.bytes());
            }
        }
        self.known.insert(address(frames), (frames.clone(), std::mem::replace(&mut self.used, end)));
        true
    }
}
