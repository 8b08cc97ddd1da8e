//! The effect editor, and contact sheets. They need the `editor` feature.
//!
//! ```no_run
//! temblor_particles::editor::edit("fire.toml".as_ref(), Default::default())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod colors;
mod curves;
mod document;
mod inspector;
mod preview;
mod rehearsal;
mod sheet;
mod stage;
#[cfg(test)]
mod tests;
mod timeline;
mod widgets;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Vec2, vec2};
use temblor_shell::canvas::Color;
use temblor_shell::egui::{self, Button, Key, Modifiers, Panel, Ui};
use temblor_shell::{App, Frame};

use self::document::{Document, LayerId};
use self::rehearsal::Rehearsal;
pub use self::rehearsal::{Cue, Play};
pub use self::sheet::contact_sheet;
use self::stage::{Orbit, Stage};
use crate::Effect;
use crate::effect::Kind;

/// Opens a file in the editor's window, and returns when that is closed. A file that does not exist is made when it is
/// first saved. Call it on the main thread, once.
pub fn edit(path: &Path, cue: Cue) -> Result<(), Box<dyn std::error::Error>> {
    App::with_state("Effects", Editor::new(Document::open(path)?, cue))
        .size([1200, 760])
        .on_device_lost(|editor, _| editor.stage = None)
        .on_close(|editor| {
            editor.leaving = Leaving::Asked;
            editor.document.is_saved()
        })
        .run(|editor, frame| Ok(editor.frame(frame)?))?;
    Ok(())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Leaving {
    No,
    Asked,
    Yes,
}

struct Editor {
    document: Document,
    chosen: LayerId,
    hidden: Vec<LayerId>,
    shows_text: bool,
    /// The last thing that happened, or why it could not.
    news: Result<String, String>,
    leaving: Leaving,
    title: String,

    cue: Cue,
    rehearsal: Rehearsal,
    /// The version and the hidden layers that `rehearsal` was made from.
    rehearsed: (Arc<Effect>, Vec<LayerId>),
    time: f32,
    speed: f32,
    is_playing: bool,
    seconds_shown: f32,
    orbit: Orbit,
    stage: Option<Stage>,
}

impl Editor {
    fn new(document: Document, cue: Cue) -> Self {
        let rehearsal = Rehearsal::new(document.effect.clone(), cue);
        Self {
            chosen: timeline::tracks(&document.effect, None)
                .first()
                .map_or((Kind::Emitter, 0), |track| track.id),
            hidden: Vec::new(),
            shows_text: false,
            news: Ok(if document.is_saved() { "" } else { "A new effect, not yet saved" }.into()),
            leaving: Leaving::No,
            title: String::new(),
            cue,
            rehearsed: (document.effect.clone(), Vec::new()),
            time: 0.0,
            speed: 1.0,
            is_playing: true,
            seconds_shown: rehearsal.length(),
            orbit: Orbit::around(&rehearsal),
            stage: None,
            rehearsal,
            document,
        }
    }

    fn frame(&mut self, frame: &mut Frame<'_>) -> Result<(), temblor_gfx::Error> {
        if self.document.follow() {
            self.news = Ok("The file was changed elsewhere. Undo brings back what was here.".into());
        }
        if self.is_playing {
            self.time = (self.time + frame.delta * self.speed) % (self.rehearsal.length() * 1.1);
        }
        let mut area = egui::Rect::ZERO;
        frame.ui(|ui| area = self.ui(ui) * ui.pixels_per_point());
        self.rehearse();

        let (corner, size) =
            (vec2(area.left(), area.top()).floor(), vec2(area.width(), area.height()).ceil());
        let stage = self.stage.get_or_insert_with(|| Stage::new(frame.gpu));
        let picture = stage.draw(&self.rehearsal, &self.orbit, size.max(Vec2::ONE).as_uvec2())?;
        frame.canvas.painter().image(&frame.composer.adopt(&picture.target.view), corner, Color::WHITE);

        let title =
            format!("{}{} - Effects", self.document.name(), if self.document.is_saved() { "" } else { "*" });
        if let Some(window) = frame.window.as_mut().filter(|_| title != self.title) {
            window.set_title(&title);
            self.title = title;
        }
        if self.leaving == Leaving::Yes {
            frame.quit();
        }
        Ok(())
    }

    /// Returns where the preview goes, in points.
    fn ui(&mut self, ui: &mut Ui) -> egui::Rect {
        ui.ctx().set_theme(egui::Theme::Dark);
        // Presses are timed by frames, and a heavy effect makes those long.
        ui.ctx().options_mut(|options| options.input_options.max_click_duration = 10.0);
        ui.visuals_mut().error_fg_color = egui::Color32::from_rgb(255, 130, 115);
        let mut saves = self.shortcuts(ui);
        Panel::top("tools").show(ui, |ui| {
            ui.add_space(3.0);
            ui.horizontal_wrapped(|ui| saves |= self.tools(ui));
            ui.add_space(1.0);
        });
        Panel::bottom("news").show(ui, |ui| match (&self.document.fault, &self.news) {
            (_, Err(cause)) => ui.colored_label(ui.visuals().error_fg_color, cause),
            (Some(fault), _) => ui.colored_label(ui.visuals().error_fg_color, fault.to_string()),
            (None, Ok(news)) => ui.label(news),
        });
        Panel::right("inspector").default_size(330.0).min_size(310.0).show(ui, |ui| self.inspector(ui));
        let tracks = timeline::tracks(&self.document.effect, None).len().clamp(5, 9);
        let height = 65.0 + 21.0 * tracks as f32;
        Panel::bottom("timeline").resizable(true).default_size(height).show(ui, |ui| self.timeline(ui));
        let area = egui::CentralPanel::no_frame().show(ui, |ui| self.preview(ui)).inner;
        // Last, so that what was being typed is in it.
        if saves {
            self.save();
        }
        if self.leaving == Leaving::Asked {
            self.ask_to_save(ui);
        }
        area
    }

    /// Returns whether to save.
    fn shortcuts(&mut self, ui: &mut Ui) -> bool {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if ui.input(|input| input.pointer.any_pressed()) {
            self.document.end_gesture();
        }
        if pressed(Modifiers::COMMAND, Key::Q) {
            self.leaving = Leaving::Asked;
        }
        if !ui.ctx().text_edit_focused() {
            if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
                self.travel(Document::redo);
            } else if pressed(Modifiers::COMMAND, Key::Z) {
                self.travel(Document::undo);
            }
            self.is_playing ^= pressed(Modifiers::NONE, Key::Space);
            for (key, step) in [(Key::ArrowLeft, -1.0 / 60.0), (Key::ArrowRight, 1.0 / 60.0)] {
                if pressed(Modifiers::NONE, key) {
                    (self.time, self.is_playing) = ((self.time + step).clamp(0.0, self.seconds_shown), false);
                }
            }
        }
        let saves = pressed(Modifiers::COMMAND, Key::S);
        if saves && !self.shows_text {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        saves
    }

    /// Returns whether to save.
    fn tools(&mut self, ui: &mut Ui) -> bool {
        let save = Button::new("Save").selected(!self.document.is_saved());
        let (saves, [can_undo, can_redo]) =
            (ui.add(save).on_hover_text("Ctrl+S").clicked(), self.document.can_undo_and_redo());
        if ui.add_enabled(can_undo, Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
            self.travel(Document::undo);
        }
        if ui.add_enabled(can_redo, Button::new("Redo")).on_hover_text("Ctrl+Shift+Z").clicked() {
            self.travel(Document::redo);
        }
        ui.separator();
        ui.weak("Preview");
        self.cue_controls(ui);
        saves
    }

    /// Undoes or redoes, which makes any news stale.
    fn travel(&mut self, step: fn(&mut Document)) {
        step(&mut self.document);
        self.report(Ok(()));
    }

    fn save(&mut self) {
        let saved = self.document.save().map(|()| format!("Saved {}", self.document.path.display()));
        self.news = saved.map_err(|error| format!("Not saved: {error}"));
    }

    fn ask_to_save(&mut self, ui: &Ui) {
        if self.document.is_saved() {
            self.leaving = Leaving::Yes;
            return;
        }
        let modal = egui::Modal::new(egui::Id::unique("leaving")).show(ui.ctx(), |ui| {
            ui.label(format!("Save the changes to {}?", self.document.name()));
            ui.add_space(8.0);
            ui.horizontal(|ui| ["Save", "Discard", "Cancel"].map(|answer| ui.button(answer).clicked())).inner
        });
        let ([saves, discards, cancels], is_dismissed) = (modal.inner, modal.should_close());
        if saves {
            self.save();
        }
        if discards || self.document.is_saved() {
            self.leaving = Leaving::Yes;
        } else if saves || cancels || is_dismissed {
            self.leaving = Leaving::No;
        }
    }

    fn report(&mut self, outcome: Result<(), String>) {
        self.news = outcome.map(|()| String::new()).map_err(|cause| format!("Not changed: {cause}"));
    }

    /// Where the effect's images are.
    fn folder(&self) -> PathBuf {
        Path::new(".").join(self.document.path.with_file_name(""))
    }
}
