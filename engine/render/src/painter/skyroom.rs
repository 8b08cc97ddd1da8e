//! A skyroom is a frame of its own, painted first into a picture that the sky's faces then show.

use glam::Vec4;
use temblor_gfx::{Error, Offscreen, Target};
use temblor_scene::{Frame, OcclusionCulling, Report, Scene, Settings, View};

use super::Painter;
use super::route::Route;
use crate::sight::Mood;

impl Painter {
    /// Submits the frame's skyroom, if it has one and some sky is in view. `scene` is the target of the frame itself.
    pub(super) fn paint_skyroom(
        &mut self,
        frame: &Frame,
        mood: Mood,
        scene: &Target,
        report: &mut Report,
    ) -> Result<(), Error> {
        let Some((view, mood)) = frame.scene.skyroom.zip(mood.in_skyroom(&frame.scene)) else {
            return Ok(());
        };
        let picture = self.skyroom_picture(scene)?;
        if self.stage.sees_sky(frame) {
            self.stage.switch_views();
            let commands = self.encode(&seen_from(frame, view), mood, Route::straight_to(picture), report);
            self.stage.switch_views();
            self.gpu.queue.submit([commands?]);
        }
        Ok(())
    }

    fn skyroom_picture(&mut self, &Target { size, format, .. }: &Target) -> Result<Target, Error> {
        if let Some(kept) = self.skyroom.clone().filter(|kept| kept.size == size && kept.format == format) {
            return Ok(kept);
        }
        let picture = Offscreen::new(&self.gpu, size, format)?.target;
        self.stage.show_in_sky(&picture.view);
        Ok(self.skyroom.insert(picture).clone())
    }
}

fn seen_from(Frame { size, settings, scene, .. }: &Frame, view: View) -> Frame {
    Frame {
        size: *size,
        settings: Settings {
            occlusion: OcclusionCulling::Off,
            lock_visibility: false,
            speeds: false,
            ..*settings
        },
        scene: Scene {
            view: Some(View { blend: Vec4::ZERO, ..view }),
            skyroom: None,
            view_model: None,
            lines: Vec::new(),
            ..scene.clone()
        },
        ..Frame::default()
    }
}
