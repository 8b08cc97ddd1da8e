//! Normal and gloss maps on the GPU. Each texture array or skin that has some gets an array of them, whose first
//! layer is flat and dull.

use rayon::prelude::*;
use temblor_assets::{Bitmap, Image, LayerShape, ReliefFiles};
use temblor_gfx::RenderDevice;
use temblor_scene::{Level, ModelId};

use super::group::Wearer;
use crate::level::LoadedLevel;
use crate::textures::true_color;

/// The layers of an array have one size, so a few large maps would make all of them large.
const MOST_SIDE: u32 = 1024;
const MOST_BYTES: usize = 256 << 20;
const FLAT: [u8; 4] = [128, 128, 0, 255];

/// The maps of one layer of a texture.
pub struct Member {
    pub files: ReliefFiles,
    pub layer: u32,
    /// How many times its image goes across and down that layer.
    pub repeats: [u32; 2],
}

pub struct Relief {
    pub view: wgpu::TextureView,
    /// For each layer of the texture, the layer of `view`. The last stands for all later ones.
    pub layers: wgpu::Buffer,
}

impl Relief {
    pub fn new(gpu: &RenderDevice, members: &[Member]) -> Self {
        let most = gpu.device.limits().max_texture_array_layers as usize - 1;
        let load = |member: &Member| Some((member.layer, member.repeats, shrunk(member.files.load()?)));
        let loaded: Vec<_> = members.par_iter().take(most).filter_map(load).collect();
        let side = |axis: usize| {
            let sides = loaded.iter().map(|(_, repeats, image)| image.size()[axis] * repeats[axis]);
            sides.max().unwrap_or(1).min(MOST_SIDE)
        };
        let mut size = [side(0), side(1)];
        while (size[0] * size[1]) as usize * 4 * loaded.len() > MOST_BYTES {
            size = size.map(|side| side.div_ceil(2));
        }
        let shape = LayerShape::plain(size);
        let view = true_color::empty(gpu, shape, loaded.len() as u32 + 1);
        true_color::write(gpu, &view, 0, &Bitmap::Rgba(Image::from_fn([1, 1], |_, _| FLAT)), shape);
        loaded.par_iter().enumerate().for_each(|(index, (_, repeats, image))| {
            true_color::write(gpu, &view, index as u32 + 1, image, LayerShape { repeats: *repeats, ..shape });
            gpu.flush_uploads();
        });

        let mut layers = vec![0_u32; loaded.iter().map(|own| own.0 as usize + 2).max().unwrap_or(1)];
        (1..).zip(&loaded).for_each(|(own, &(layer, ..))| layers[layer as usize] = own);
        Self { view, layers: gpu.buffer("relief layers", &layers, wgpu::BufferUsages::STORAGE) }
    }
}

/// Finds, reads and uploads all of a level's normal and gloss maps, and tells `loaded` what has some.
pub fn load_all(gpu: &RenderDevice, level: &Level, loaded: &mut LoadedLevel) -> Vec<(Wearer, Relief)> {
    let walls = loaded.world.find_reliefs(level).into_iter();
    let mut found: Vec<_> = walls.map(|(array, members)| (Wearer::Walls(array), members)).collect();
    for id in 0..level.models.len() as ModelId {
        let Some((model, _)) = loaded.model_mut(id) else { continue };
        let (first, images) = (found.len(), (0..).zip(&model.source.wardrobe.images));
        found.extend(images.filter_map(|(image, skin)| {
            let files = level.replacements.relief_of_image(&skin.files.as_ref()?.base)?;
            Some((Wearer::Skin(id, image), vec![Member { files, layer: 0, repeats: [1, 1] }]))
        }));
        model
            .set_reliefs(|image| found[first..].iter().any(|(wearer, _)| *wearer == Wearer::Skin(id, image)));
    }
    found.into_iter().map(|(wearer, members)| (wearer, Relief::new(gpu, &members))).collect()
}

fn shrunk(image: Image) -> Bitmap {
    let (size @ [width, height], bitmap) =
        (image.size().map(|side| side.min(MOST_SIDE)), Bitmap::Rgba(image));
    Bitmap::Rgba(Image { width, height, rgba: bitmap.top_level(LayerShape::plain(size)).into_owned() })
}
