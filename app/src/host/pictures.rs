//! Frames on their way to the renderer, and what comes back: figures and screenshots.

use std::io::Write;
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

use temblor_assets::{AssetError, UserFolder};
use temblor_render::PostEffects;
use temblor_scene::{Capture, Frame, Report};

use super::variables::VID_VSYNC;
use super::{Host, Role};
use crate::error::{Error, Result};
use crate::png;

#[derive(Default)]
pub(super) struct Pictures {
    effects: PostEffects,
    screenshot_wanted: bool,
    /// The latest that was measured.
    gpu_time: Option<Duration>,
    /// Screenshots that are being encoded, off the frame.
    writers: Vec<JoinHandle<Result<PathBuf>>>,
}

impl Pictures {
    pub fn ask_for_screenshot(&mut self) {
        self.screenshot_wanted = true;
    }

    /// A screenshot shows the moment of its command, so later ones wait for the frame.
    pub fn holds_commands(&self) -> bool {
        self.screenshot_wanted
    }
}

impl Host {
    /// Describes the present picture in `frame`.
    pub fn draw(&mut self, frame: &mut Frame) {
        let variables = &self.console.variables;
        frame.size = self.size.map(|side| side.max(1));
        frame.settings = temblor_render::settings(variables);
        frame.settings.vsync = variables.flag(&VID_VSYNC) && !self.demos.is_timed();
        frame.post_effect = self.pictures.effects.for_frame(variables);
        frame.wants_capture = std::mem::take(&mut self.pictures.screenshot_wanted);
        self.client.draw(frame.size, variables, &mut frame.scene);
        frame.canvas.clear();
        self.ui.shows_frame_times = variables.number(&temblor_render::R_SPEEDS) >= 2.0;
        self.draw_for_mappers(frame);
        self.with_ui(|ui, host| {
            ui.draw(&mut frame.canvas, host);
            frame.scene.view_model_lift = ui.weapon_lift(host);
        });
        self.assets.progress.set(None);
        frame.progress = Some(self.assets.progress.clone());
    }

    /// Has a mod's HUD draw a frame that nobody sees. It notices pickups and runs its animations only as it draws,
    /// so a picture of one moment needs those before it.
    pub(crate) fn rehearse_hud(&mut self) {
        if self.ui.has_game_hud() {
            self.with_ui(|ui, host| ui.draw(&mut Default::default(), host));
        }
    }

    /// Loads what `r_postfx` names. A fault is a line on the console, so that a modder can go on editing.
    pub(super) fn follow_post_effect(&mut self) {
        let followed =
            self.pictures.effects.update(&self.assets, &self.console.variables, self.console.log.time);
        match followed.map_err(|why| format!("r_postfx: {why}")) {
            Err(why) if self.role == Role::Tool => self.fail(Error::refused(why)),
            Err(why) => self.console.print_line(why),
            Ok(()) => {}
        }
    }

    /// Takes what the renderer wrote into a frame that it has drawn.
    pub fn frame_drawn(&mut self, frame: &mut Frame) {
        if frame.scene.view.is_some() {
            self.demos.count_frame();
        }
        self.pictures.gpu_time =
            frame.report.gpu_times.map(|passes| passes.iter().sum()).or(self.pictures.gpu_time);
        self.ui.overlay = if frame.settings.speeds {
            describe(&frame.report, self.pictures.gpu_time)
        } else {
            String::new()
        };
        if let Some(capture) = frame.report.capture.take() {
            let (folder, map) = (self.library.user.clone(), self.client.status().map_name.to_string());
            self.pictures.writers.push(std::thread::spawn(move || write_screenshot(&folder, &map, &capture)));
        }
        if self.pictures.writers.iter().all(JoinHandle::is_finished) {
            self.finish_screenshots();
        }
    }

    pub(super) fn finish_screenshots(&mut self) {
        for writer in std::mem::take(&mut self.pictures.writers) {
            match writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(path) => self.console.print_line(format_args!("Wrote {}", path.display())),
                Err(error) => self.fail(error),
            }
        }
    }
}

fn write_screenshot(folder: &UserFolder, map: &str, capture: &Capture) -> Result<PathBuf> {
    let bytes = png::encode(capture)?;
    // The map's name may come from a demo.
    let stem: String =
        map.chars().filter(|c| c.is_ascii_alphanumeric() || "_-".contains(*c)).take(64).collect();
    let stem = if stem.is_empty() { "temblor" } else { &stem };
    let (path, mut file) = folder.create_numbered(&format!("screenshots/{stem}_"), "png")?;
    file.write_all(&bytes).map_err(AssetError::io(&path))?;
    Ok(path)
}

/// The lines of `r_speeds`.
fn describe(report: &Report, gpu_time: Option<Duration>) -> String {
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
