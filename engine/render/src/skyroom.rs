//! A skyroom is a frame of its own, drawn first into a picture that the sky's faces then show.

use temblor_gfx::{Error, Offscreen, RenderDevice, Target, TextureShape};
use temblor_scene::{Frame, OcclusionCulling, Report, Scene, Settings, View};
use wgpu::BindingResource;

use crate::camera::Camera;
use crate::globals::Bindings;
use crate::screen_effects::ScreenEffects;
use crate::sight::Mood;
use crate::stage::Stage;

/// The picture of the skyroom, while there is one.
#[derive(Default)]
pub struct Skyroom {
    picture: Option<Target>,
}

impl Skyroom {
    /// Submits the frame's skyroom, if it has one and some sky is in view, and reports its draws and triangles.
    /// `scene` is the target of the frame itself.
    pub fn paint(
        &mut self,
        gpu: &RenderDevice,
        (stage, bindings, effects): (&mut Stage, &mut Bindings, &mut ScreenEffects),
        frame: &Frame,
        mood: Mood,
        scene: &Target,
    ) -> Result<Report, Error> {
        let mut report = Report::default();
        let Some((view, mood)) = frame.scene.skyroom.zip(mood.in_skyroom(&frame.scene)) else {
            return Ok(report);
        };
        let picture = self.picture(gpu, stage, scene.size, scene.format)?;
        if !stage.sees_sky(frame) {
            return Ok(report);
        }
        let (frame, camera) = (seen_from(frame, view), Camera::new(&view));
        effects.prepare(&frame, &camera, &picture)?;
        stage.switch_views();
        stage.select(&frame, &camera, mood);
        let offsets = stage.push(&mut bindings.upload, &frame, &camera, true);
        let globals = bindings.flush(gpu, &frame);

        let mut encoder = gpu.encoder();
        stage.cast_shadows(&mut encoder, &bindings.upload, &mut report);
        stage.cull(&mut encoder, &bindings.upload, false);
        let stats = effects.passes.draw(&mut encoder, stage.has_transparent(), |pass, setup| {
            pass.set_bind_group(0, &globals, &offsets);
            stage.draw(pass, &bindings.upload, setup, frame.settings.show_triangles, &mut report);
        });
        report.draws += stats.draws;
        stage.count(&mut encoder, false, &mut report);
        stage.switch_views();
        gpu.queue.submit([encoder.finish()]);
        Ok(report)
    }

    fn picture(
        &mut self,
        gpu: &RenderDevice,
        stage: &mut Stage,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Result<Target, Error> {
        if let Some(kept) = self.picture.clone().filter(|kept| kept.size == size && kept.format == format) {
            return Ok(kept);
        }
        let picture = Offscreen::new(gpu, size, format)?.target;
        // It stands where other faces have their lightmaps, beside no textures.
        let shape =
            TextureShape { dimension: wgpu::TextureViewDimension::D2Array, ..TextureShape::flat([1; 2]) };
        let no_textures = gpu.empty_texture("no textures", shape);
        stage.show_in_sky([&no_textures, &picture.view].map(BindingResource::TextureView));
        Ok(self.picture.insert(picture).clone())
    }
}

fn seen_from(Frame { size, settings, scene, .. }: &Frame, view: View) -> Frame {
    Frame {
        size: *size,
        settings: Settings { occlusion: OcclusionCulling::Off, lock_visibility: false, ..*settings },
        scene: Scene {
            view: Some(view),
            skyroom: None,
            view_model: None,
            lines: Vec::new(),
            ..scene.clone()
        },
        ..Frame::default()
    }
}
