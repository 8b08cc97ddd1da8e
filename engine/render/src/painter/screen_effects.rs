//! What a frame asks of `temblor-screenfx`, which has the scene's passes and their targets.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::Affine3A;
use rustc_hash::FxHashMap;
use temblor_canvas::Color;
use temblor_gfx::{Error, Image, Offscreen, RenderDevice, Target};
use temblor_scene::{Buffer, Frame, Mark, ModelId, Scene, Settings};
use temblor_screenfx::{self as fx, Channel, Options, Receiver, ScreenFx};

use crate::camera::{Camera, entity_transform};

/// Near a player's height.
const OCCLUSION_RADIUS: f32 = 64.0;
/// A hit is reported up to a few units off its wall, in eighths of a unit.
const LEAST_DECAL_DEPTH: f32 = 6.0;

/// What `vid_fsaa` can be on `gpu`, rising from 1.
pub fn sample_counts(gpu: &RenderDevice) -> Vec<u32> {
    let windows = ScreenFx::sample_counts(gpu, wgpu::TextureFormat::Bgra8Unorm);
    ScreenFx::sample_counts(gpu, Offscreen::FORMAT)
        .into_iter()
        .filter(|count| windows.contains(count))
        .collect()
}

pub struct ScreenEffects {
    pub passes: ScreenFx,
    gpu: RenderDevice,
    /// Whether the CPU draws, and so pays dearly for every texel.
    in_software: bool,
    sample_counts: OnceCell<Vec<u32>>,
    decals: Vec<fx::Decal>,
    /// Where each brush model stands.
    brushes: FxHashMap<ModelId, Affine3A>,
    images: Option<Arc<[temblor_assets::Image]>>,
}

impl ScreenEffects {
    pub fn new(gpu: &RenderDevice) -> Self {
        Self {
            passes: ScreenFx::new(gpu),
            gpu: gpu.clone(),
            in_software: gpu.is_software(),
            sample_counts: OnceCell::new(),
            decals: Vec::new(),
            brushes: FxHashMap::default(),
            images: None,
        }
    }

    pub fn options(&self, Settings { look, samples, scale, show_buffer, .. }: &Settings) -> Options {
        let offered = || self.sample_counts.get_or_init(|| sample_counts(&self.gpu)).iter().copied();
        Options {
            background: wgpu::Color::BLACK,
            samples: if *samples > 1 { offered().rfind(|count| count <= samples).unwrap_or(1) } else { 1 },
            occlusion: look.occlusion,
            occlusion_radius: OCCLUSION_RADIUS,
            occlusion_coarseness: (if self.in_software { 3.0 } else { 2.0 } / scale).ceil() as u32,
            smooth_occlusion: !self.in_software,
            glow: look.glow,
            decals: look.decals,
            order_independent: look.order_independent,
            soft_edges: look.soft_particles,
            show: show_buffer.map(|buffer| match buffer {
                Buffer::Depth => Channel::Depth,
                Buffer::Normals => Channel::Normals,
                Buffer::Emission => Channel::Emission,
                Buffer::Occlusion => Channel::Occlusion,
                Buffer::Glow => Channel::Glow,
            }),
        }
    }

    /// Readies [`Self::passes`] to draw the frame's scene to `target`.
    pub fn prepare(&mut self, frame: &Frame, camera: &Camera, target: &Target) -> Result<(), Error> {
        let options = self.options(&frame.settings);
        self.decals.clear();
        if options.decals && !frame.scene.decals.is_empty() {
            self.follow_images(&frame.scene);
            self.place_decals(&frame.scene);
        }
        self.passes.prepare(target, &camera.transforms(), &options, &self.decals)
    }

    fn follow_images(&mut self, Scene { decal_images, .. }: &Scene) {
        if decal_images.as_ref().map(Arc::as_ptr) != self.images.as_ref().map(Arc::as_ptr) {
            self.images.clone_from(decal_images);
            self.passes.set_decal_images(
                decal_images.iter().flat_map(|images| images.iter()).map(premultiplied).collect(),
            );
        }
    }

    fn place_decals(&mut self, scene: &Scene) {
        self.brushes.clear();
        let stands = |brush: &temblor_scene::BrushEntity| {
            (brush.model, entity_transform(brush.origin, brush.angles, brush.scale))
        };
        self.brushes.extend(scene.brushes.iter().map(stands));
        self.decals.extend(scene.decals.iter().filter_map(|decal| {
            let (to_world, on) = match decal.brush {
                Some(model) => (*self.brushes.get(&model)?, Receiver::Moving),
                None => (Affine3A::IDENTITY, Receiver::Fixed),
            };
            Some(fx::Decal {
                position: to_world.transform_point3(decal.position),
                normal: to_world.transform_vector3(decal.normal),
                radius: decal.radius,
                depth: (decal.radius / 2.0).max(LEAST_DECAL_DEPTH),
                angle: decal.angle,
                color: decal.color,
                mark: match decal.mark {
                    Mark::Hole => fx::Mark::Hole,
                    Mark::Scorch => fx::Mark::Scorch,
                    Mark::Splat => fx::Mark::Splat,
                    Mark::Spot => fx::Mark::Spot,
                    Mark::Image(number) => fx::Mark::Image(number),
                },
                on,
            })
        }));
    }
}

fn premultiplied(image: &temblor_assets::Image) -> Image {
    let scaled = |&pixel: &[u8; 4]| Color::from_straight(pixel).0;
    Image { width: image.width, height: image.height, pixels: image.pixels().iter().map(scaled).collect() }
}
