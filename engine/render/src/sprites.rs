//! Sprites: a texture for each image, and a quad for each entity.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rayon::prelude::*;
use temblor_assets::{Alpha, Art, Bitmap, Image, ImageFile};
use temblor_formats::sprite::{Orientation, SpritePicture};
use temblor_formats::{Palette, Sprite};
use temblor_gfx::{Key, RenderDevice, Upload, vertex};
use temblor_scene::{Axes, Level, ModelId, SpriteEntity};

use crate::camera::Camera;
use crate::level::LoadedLevel;
use crate::queue::{Instances, Material, Queue};
use crate::sight::Sight;
use crate::textures::{paletted, true_color};
use crate::variation::{BLEND, Program};

pub const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[vertex::per_instance::<Quad>(
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x3],
)];

/// Oriented sprites are decals: this share of their distance keeps them in front of their wall.
const DECAL_DEPTH: f32 = 0.999;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpriteImage {
    model: ModelId,
    image: u32,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    top_left: Vec3,
    alpha: f32,
    across: Vec3,
    down: Vec3,
}

/// A sprite on the GPU.
#[derive(Clone)]
pub struct LoadedSprite {
    sprite: Arc<Sprite>,
    replacements: Vec<(u32, ImageFile)>,
    /// Each with the features that it needs.
    images: Vec<(Key, wgpu::BindGroup)>,
}

impl LoadedSprite {
    pub fn new(
        gpu: &RenderDevice,
        layout: &wgpu::BindGroupLayout,
        sprite: &Arc<Sprite>,
        level: &Level,
    ) -> Self {
        let replacements = level.replacements.of_sprite(sprite);
        let lookup = paletted::with_hole(&level.palette, Palette::CLEAR);
        let upload = |index: usize| {
            let SpritePicture { width, height, ref pixels } = sprite.images[index].picture;
            let replacement = replacements.iter().find(|(own, _)| *own as usize == index);
            let own =
                || sprite.true_color.then(|| Bitmap::Rgba(Image { width, height, rgba: pixels.clone() }));
            let (view, key) = match replacement.and_then(|(_, file)| file.load()).or_else(own) {
                Some(base) => {
                    let alpha = base.alpha().max(Alpha::Cutout);
                    true_color::upload(gpu, &Art { base, glow: None }, alpha)
                }
                None => {
                    let pixels = pixels.iter().map(|&index| lookup[usize::from(index)]).collect();
                    let layers = [[temblor_gfx::Image { width, height, pixels }]];
                    (gpu.texture("sprite", wgpu::TextureViewDimension::D2Array, &layers), Key::NONE)
                }
            };
            (key, gpu.bind_group(layout, [wgpu::BindingResource::TextureView(&view)]))
        };
        let images = (0..sprite.images.len()).into_par_iter().map(upload).collect();
        Self { sprite: Arc::clone(sprite), replacements: replacements.to_vec(), images }
    }

    /// Whether it is `sprite` as `level` shows it.
    pub fn is(&self, sprite: &Arc<Sprite>, level: &Level) -> bool {
        Arc::ptr_eq(&self.sprite, sprite) && self.replacements == level.replacements.of_sprite(sprite)
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.images.iter().map(|&(key, _)| key)
    }
}

/// One frame's sprites.
#[derive(Default)]
pub struct Sprites {
    pub quads: Instances<Quad>,
}

impl Sprites {
    pub fn enqueue(
        &mut self,
        Sight { scene, camera, mood, .. }: Sight<'_>,
        level: &LoadedLevel,
        queue: &mut Queue,
    ) {
        self.quads.clear();
        for entity in scene.sprites.iter().filter(|entity| entity.alpha > 0.0) {
            let Some(LoadedSprite { sprite, images, .. }) = level.sprite(entity.model) else { continue };
            let image = if (entity.image as usize) < sprite.images.len() { entity.image } else { 0 };
            let quad = quad(entity, sprite, image as usize, camera);
            let half_diagonal = (quad.across + quad.down) / 2.0;
            if camera.frustum.touches_sphere(quad.top_left + half_diagonal, half_diagonal.length()) {
                let variation =
                    mood.variation(Program::Sprite, images[image as usize].0.with(BLEND, entity.alpha < 1.0));
                let material = Material::Sprite(SpriteImage { model: entity.model, image });
                queue.push(
                    variation,
                    material,
                    entity.origin.distance_squared(camera.eye),
                    self.quads.add(quad),
                );
            }
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        level: &LoadedLevel,
        image: SpriteImage,
        quads: Range<u32>,
    ) {
        if let Some(sprite) = level.sprite(image.model) {
            pass.set_bind_group(1, &sprite.images[image.image as usize].1, &[]);
            self.quads.bind(pass, 0, upload);
            pass.draw(0..4, quads);
        }
    }
}

fn quad(entity: &SpriteEntity, sprite: &Sprite, image: usize, camera: &Camera) -> Quad {
    let image = &sprite.images[image];
    let [right, up] = right_and_up(sprite.orientation, entity, camera).map(|axis| axis * entity.scale);
    let depth = camera.deepen(if sprite.orientation == Orientation::Oriented { DECAL_DEPTH } else { 1.0 });
    Quad {
        top_left: depth.transform_point3(entity.origin + right * image.left + up * image.up),
        alpha: entity.alpha.min(1.0),
        across: depth.transform_vector3(right * image.picture.width as f32),
        down: depth.transform_vector3(-up * image.picture.height as f32),
    }
}

fn right_and_up(orientation: Orientation, entity: &SpriteEntity, camera: &Camera) -> [Vec3; 2] {
    let Axes { forward, right, up } = camera.axes;
    let upright = |toward: Vec3| [toward.cross(Vec3::Z).normalize_or(right), Vec3::Z];
    match orientation {
        Orientation::ParallelUpright => upright(forward),
        Orientation::FacingUpright => upright(entity.origin - camera.eye),
        Orientation::Parallel => [right, up],
        Orientation::Oriented => {
            let own = Axes::new(entity.angles);
            [own.right, own.up]
        }
        Orientation::ParallelOriented => {
            let (sin, cos) = entity.angles.z.to_radians().sin_cos();
            [right * cos + up * sin, up * cos - right * sin]
        }
    }
}
