//! The clock, and a track for each layer.

use temblor_shell::egui::{self, Align2, Color32, FontId, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::colors::painted;
use super::document::LayerId;
use super::widgets::{dragged_to, grabbed_at};
use super::{Editor, write};
use crate::effect::Kind;
use crate::{Effect, Gradient, Look};

const NAMES_WIDTH: f32 = 130.0;
const TRACK_HEIGHT: f32 = 18.0;

pub struct Track {
    pub id: LayerId,
    name: String,
    /// `None` for a decal, which has none.
    delay: Option<f32>,
    length: f32,
    color: Color32,
}

/// `kept_for` is how long the game keeps the effect, if it does.
pub fn tracks(effect: &Effect, kept_for: Option<f32>) -> Vec<Track> {
    let early = |color: &Gradient| color.at(0.25);
    let shown = |look: &Look| early(&look.color) * look.tint[0].midpoint(look.tint[1]);
    let held = |delay: f32, life| kept_for.map_or(life, |kept| (kept - delay).max(0.0));
    let mut tracks = Vec::new();
    let mut add = |id: LayerId, name: &str, delay, length, color: glam::Vec3| {
        let name = if name.is_empty() { id.0.word() } else { name }.into();
        tracks.push(Track { id, name, delay, length, color: painted(color * 0.7 + 0.2) });
    };
    for (index, it) in effect.emitters.iter().enumerate() {
        let is_endless = it.is_trail() || (it.rate > 0.0 && it.duration == 0.0);
        let emitting = if is_endless {
            held(it.delay, 0.0)
        } else if it.rate > 0.0 {
            it.duration
        } else {
            0.0
        };
        add((Kind::Emitter, index), &it.name, Some(it.delay), emitting + it.longest_life(), shown(&it.look));
    }
    for (index, it) in effect.beams.iter().enumerate() {
        add((Kind::Beam, index), &it.name, Some(it.delay), held(it.delay, it.life), shown(&it.look));
    }
    for (index, it) in effect.lights.iter().enumerate() {
        add((Kind::Light, index), &it.name, Some(it.delay), held(it.delay, it.life), early(&it.color));
    }
    for (index, it) in effect.decals.iter().enumerate() {
        add((Kind::Decal, index), &it.name, None, it.life, it.tint[0]);
    }
    tracks
}

impl Editor {
    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| self.transport(ui));
        // The scale stays as it is during a drag, or a track would run from the pointer.
        if ui.ctx().dragged_id().is_none() {
            self.seconds_shown = self.rehearsal.length() * 1.1;
        }
        let (ruler, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click_and_drag());
        let across =
            Rangef::new(ruler.left() + NAMES_WIDTH, ruler.right().max(ruler.left() + NAMES_WIDTH + 20.0));
        if let Some(pointer) = dragged_to(&response).or(grabbed_at(ui, &response)) {
            (self.time, self.is_playing) =
                (egui::remap_clamp(pointer.x, across, 0.0..=self.seconds_shown), false);
        }
        self.ruler(ui, Rect::from_x_y_ranges(across, ruler.y_range()));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for track in tracks(&self.document.effect, self.rehearsal.kept_for()) {
                let is_sound = self.document.fault.is_none();
                ui.push_id(track.id, |ui| {
                    ui.add_enabled_ui(is_sound, |ui| ui.horizontal(|ui| self.track(ui, &track, across)))
                });
            }
        });
        let (x, color) = (self.place(self.time, across), ui.visuals().strong_text_color());
        ui.painter().vline(x, Rangef::new(ruler.top(), ui.min_rect().bottom()), Stroke::new(1.5, color));
    }

    fn place(&self, time: f32, across: Rangef) -> f32 {
        egui::remap_clamp(time, 0.0..=self.seconds_shown, across)
    }

    fn transport(&mut self, ui: &mut Ui) {
        let play =
            egui::Button::new(if self.is_playing { "Pause" } else { "Play" }).min_size(vec2(48.0, 0.0));
        self.is_playing ^= ui.add(play).on_hover_text("Space. The arrow keys step.").clicked();
        ui.add(egui::DragValue::new(&mut self.speed).range(0.02..=4.0).speed(0.01).prefix("×"))
            .on_hover_text("Speed");
        ui.separator();
        ui.add_enabled_ui(self.document.fault.is_none(), |ui| {
            ui.menu_button("Add", |ui| {
                for kind in Kind::ALL.into_iter().filter(|kind| ui.button(kind.word()).clicked()) {
                    let next = (kind, Effect::clone(&self.document.effect).layers(kind).len());
                    let outcome = self.document.add(kind);
                    self.rearranged(outcome, next);
                }
            });
            let (kind, index) = self.chosen;
            if ui.button("Copy").on_hover_text("Duplicate the chosen layer").clicked() {
                let outcome = self.document.duplicate(self.chosen);
                self.rearranged(outcome, (kind, index + 1));
            }
            if ui.button("Delete").on_hover_text("Delete the chosen layer").clicked() {
                let outcome = self.document.remove(self.chosen);
                self.rearranged(outcome, (kind, index.saturating_sub(1)));
            }
        });
    }

    fn rearranged(&mut self, outcome: Result<(), String>, chosen: LayerId) {
        if outcome.is_ok() {
            (self.chosen, self.hidden) = (chosen, Vec::new());
        }
        self.report(outcome);
    }

    fn ruler(&self, ui: &Ui, area: Rect) {
        let (visuals, font) = (ui.visuals(), FontId::proportional(10.0));
        ui.painter().rect_filled(area, 2.0, visuals.extreme_bg_color);
        let clock = pos2(area.left() - NAMES_WIDTH, area.center().y);
        ui.painter().text(
            clock,
            Align2::LEFT_CENTER,
            format!("{:.2} s", self.time),
            FontId::monospace(12.0),
            visuals.text_color(),
        );
        let is_roomy = |step: &f32| step / self.seconds_shown * area.width() > 40.0;
        let step =
            [0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0].into_iter().find(is_roomy).unwrap_or(30.0);
        let painter = ui.painter_at(area);
        for time in
            (0..=(self.seconds_shown / step) as u32).map(|tick| (tick as f32 * step * 100.0).round() / 100.0)
        {
            let x = self.place(time, area.x_range());
            painter.vline(x, area.y_range(), visuals.widgets.noninteractive.bg_stroke);
            painter.text(
                pos2(x + 3.0, area.center().y),
                Align2::LEFT_CENTER,
                time,
                font.clone(),
                visuals.weak_text_color(),
            );
        }
    }

    fn track(&mut self, ui: &mut Ui, track: &Track, across: Rangef) {
        let mut is_shown = !self.hidden.contains(&track.id);
        if ui.checkbox(&mut is_shown, "").on_hover_text("Show it in the preview").changed() {
            self.hidden.retain(|&id| id != track.id);
            self.hidden.extend((!is_shown).then_some(track.id));
        }
        let (row, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), TRACK_HEIGHT), Sense::click_and_drag());
        let delay = track.delay.unwrap_or(0.0);
        let ends = [delay, delay + track.length].map(|time| self.place(time, across));
        let bar = Rect::from_x_y_ranges(ends[0]..=ends[1].max(ends[0] + 4.0), row.y_range().shrink(3.0));
        let slides = |at: &egui::Pos2| track.delay.is_some() && bar.expand(3.0).contains(*at);
        if response.hover_pos().as_ref().is_some_and(slides) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::ResizeHorizontal);
        }
        if let Some(press) = grabbed_at(ui, &response) {
            self.chosen = track.id;
            ui.data_mut(|data| data.insert_temp(response.id, slides(&press).then_some(press.x - bar.left())));
        }
        let held_at: Option<f32> = ui.data(|data| data.get_temp(response.id)).flatten();
        if let Some((pointer, held_at)) = dragged_to(&response).zip(held_at) {
            let delay = egui::remap_clamp(pointer.x - held_at, across, 0.0..=self.seconds_shown);
            let outcome =
                self.document.set(track.id, "delay", write::number((delay * 100.0).round() / 100.0));
            self.report(outcome);
        }

        let (painter, visuals) = (ui.painter(), ui.visuals());
        if self.chosen == track.id || response.hovered() {
            let fill =
                visuals.selection.bg_fill.gamma_multiply(if self.chosen == track.id { 0.6 } else { 0.2 });
            painter.rect_filled(row, 2.0, fill);
        }
        painter.rect_filled(bar, 3.0, track.color.gamma_multiply(if is_shown { 1.0 } else { 0.3 }));
        let names = painter.with_clip_rect(row.with_max_x(across.min - 4.0));
        let (start, font) = (row.left_center() + vec2(4.0, 0.0), FontId::proportional(13.0));
        names.text(start, Align2::LEFT_CENTER, &track.name, font, visuals.strong_text_color());
    }
}
