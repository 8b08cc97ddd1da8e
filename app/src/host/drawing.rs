//! Frames on their way to the renderer, and what comes back: figures and photos.

use std::time::Duration;

use temblor_render::PostEffects;
use temblor_scene::look::{Preset, R_PRESET};
use temblor_scene::{Frame, Report};

use super::variables::VID_VSYNC;
use super::{Host, Role};
use crate::error::Error;

#[derive(Default)]
pub(super) struct Drawing {
    effects: PostEffects,
    /// The value of `r_preset` that was last checked.
    preset: Vec<u8>,
    /// The latest that was measured.
    gpu_time: Option<Duration>,
}

impl Host {
    /// Describes the present picture in `frame`.
    pub fn draw(&mut self, frame: &mut Frame) {
        // First, as a menu takes the pointer by the layout that it was last drawn in.
        self.add_photos(frame);
        frame.wants_capture = false;
        self.describe(frame);
        self.assets.progress.set(None);
        frame.progress = Some(self.assets.progress.clone());
    }

    /// Describes all that is on the screen.
    pub(super) fn describe(&mut self, frame: &mut Frame) {
        frame.size = self.size.map(|side| side.max(1));
        self.describe_scene(frame);
        let variables = &self.console.variables;
        frame.settings.vsync = variables.flag(&VID_VSYNC) && !self.demos.is_timed();
        frame.post_effect = self.drawing.effects.for_frame(variables);
        frame.canvas.clear();
        self.ui.shows_frame_times = variables.number(&temblor_render::R_SPEEDS) >= 2.0;
        self.draw_for_mappers(frame);
        self.with_ui(|ui, host| {
            ui.draw(&mut frame.canvas, host);
            frame.scene.view_model_lift = ui.weapon_lift(host);
        });
    }

    /// Describes the level and how it is drawn, for the size that `frame` has.
    pub(super) fn describe_scene(&mut self, frame: &mut Frame) {
        frame.settings = temblor_render::settings(&self.console.variables);
        self.client.draw(frame.size, &self.console.variables, &mut frame.scene);
    }

    /// Has a mod's HUD draw a frame that nobody sees. It notices pickups and runs its animations only as it draws,
    /// so a picture of one moment needs those before it.
    pub(crate) fn rehearse_hud(&mut self) {
        if self.ui.has_game_hud() {
            self.with_ui(|ui, host| ui.draw(&mut Default::default(), host));
        }
    }

    /// Loads what `r_postfx` names, and checks `r_preset`. A fault is a line on the console, so that a modder can go on
    /// editing.
    pub(super) fn follow_picture_settings(&mut self) {
        let followed =
            self.drawing.effects.update(&self.assets, &self.console.variables, self.console.log.time);
        match followed.map_err(|why| format!("r_postfx: {why}")).and_then(|()| self.check_preset()) {
            Err(why) if self.role == Role::Tool => self.fail(Error::refused(why)),
            Err(why) => self.console.print_line(why),
            Ok(()) => {}
        }
    }

    /// Fails once for each value that names no preset.
    fn check_preset(&mut self) -> Result<(), String> {
        let value = self.console.variables.text(&R_PRESET);
        if self.drawing.preset == **value {
            return Ok(());
        }
        self.drawing.preset = value.to_vec();
        Preset::named(value)
            .map(drop)
            .ok_or_else(|| format!("r_preset: \"{value}\" is none of classic, enhanced and realtime"))
    }

    /// Takes what the renderer wrote into a frame that it has drawn.
    pub fn frame_drawn(&mut self, frame: &mut Frame) {
        if frame.scene.view.is_some() {
            self.demos.count_frame();
        }
        self.drawing.gpu_time =
            frame.report.gpu_times.map(|passes| passes.iter().sum()).or(self.drawing.gpu_time);
        self.ui.overlay =
            if frame.settings.speeds { speeds(&frame.report, self.drawing.gpu_time) } else { String::new() };
        self.develop_photos(frame);
    }
}

/// The lines of `r_speeds`.
fn speeds(report: &Report, gpu_time: Option<Duration>) -> String {
    let milliseconds = |time: Duration| format!("{:.2} ms", time.as_secs_f64() * 1000.0);
    format!(
        "{} draws\n{} triangles\n{} hidden\n{} bytes uploaded\nCPU {}\nGPU {}",
        report.draws,
        report.triangles,
        report.hidden_triangles.unwrap_or(0),
        report.bytes_uploaded,
        milliseconds(report.cpu_time),
        gpu_time.map_or("not timed".into(), milliseconds),
    )
}
