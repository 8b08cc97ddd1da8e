//! The picture in the middle: its camera, and how the effect is played there.

use std::sync::Arc;

use glam::{Vec2, vec3};
use temblor_shell::egui::{self, Align2, Color32, DragValue, FontId, PointerButton, Sense, Ui, vec2};

use super::Editor;
use super::rehearsal::{Play, Rehearsal};
use super::stage::Orbit;
use crate::Effect;
use crate::effect::Kind;

impl Editor {
    /// Returns where the picture goes, in points.
    pub(super) fn preview(&mut self, ui: &mut Ui) -> egui::Rect {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let (orbit, drag) = (&mut self.orbit, Vec2::new(response.drag_delta().x, response.drag_delta().y));
        if response.dragged_by(PointerButton::Primary) {
            orbit.angles -= drag * 0.008;
            orbit.angles.y = orbit.angles.y.clamp(-1.55, 1.55);
        } else {
            orbit.target +=
                orbit.turn() * vec3(-drag.x, 0.0, drag.y) * (orbit.distance * 0.85 / area.height().max(1.0));
        }
        if response.hovered() {
            let zoom = ui.input(|input| (input.smooth_scroll_delta().y * 0.003).exp() * input.zoom_delta());
            orbit.distance = (orbit.distance / zoom).clamp(0.01, 1e6);
        }
        if response.double_clicked() {
            self.frame_effect();
        }

        let (live, square) = (self.rehearsal.snapshot.particles().count(), self.orbit.square);
        let ink = if self.orbit.shade > 0.6 { Color32::from_gray(20) } else { Color32::from_gray(170) };
        let (painter, font) = (ui.painter_at(area), FontId::proportional(12.0));
        let facts = format!("{live} particles. Squares are {square} wide.");
        painter.text(area.left_top() + vec2(8.0, 6.0), Align2::LEFT_TOP, facts, font.clone(), ink);
        let help = "Drag to orbit, right-drag to pan, scroll to zoom, double-click to frame";
        painter.text(area.left_bottom() + vec2(8.0, -6.0), Align2::LEFT_BOTTOM, help, font, ink);
        area
    }

    pub(super) fn frame_effect(&mut self) {
        self.orbit =
            Orbit { angles: self.orbit.angles, shade: self.orbit.shade, ..Orbit::around(&self.rehearsal) };
    }

    /// None of this is saved: it stands for the game.
    pub(super) fn cue_controls(&mut self, ui: &mut Ui) {
        let play = self.rehearsal.play;
        egui::ComboBox::from_id_salt("play").width(60.0).selected_text(format!("{play:?}")).show_ui(
            ui,
            |ui| {
                ui.selectable_value(&mut self.cue.play, None, "As suits it");
                for play in Play::ALL {
                    ui.selectable_value(&mut self.cue.play, Some(play), format!("{play:?}"));
                }
            },
        );
        let mut height = self.rehearsal.height;
        if ui.add(DragValue::new(&mut height).range(0.0..=1e4).speed(0.3).prefix("height ")).changed() {
            self.cue.height = Some(height);
        }
        ui.add(DragValue::new(&mut self.cue.amount).range(0.0..=1e4).speed(0.1).prefix("amount "))
            .on_hover_text("What the game asks for. It multiplies each emitter's `each`.");
        ui.add(DragValue::new(&mut self.cue.seed).speed(0.1).prefix("seed "));
        ui.add(DragValue::new(&mut self.orbit.shade).range(0.0..=1.0).speed(0.005).prefix("floor "));
    }

    /// Brings the rehearsal up to the document, the cue and the clock.
    pub(super) fn rehearse(&mut self) {
        let effect = &self.document.effect;
        let is_same = Arc::ptr_eq(&self.rehearsed.0, effect) && self.rehearsed.1 == self.hidden;
        if !is_same || self.rehearsal.cue != self.cue {
            let was = std::mem::replace(&mut self.rehearsal, Rehearsal::new(effect.clone(), self.cue));
            self.rehearsal.effect = Arc::new(self.without_hidden());
            self.rehearsed = (effect.clone(), self.hidden.clone());
            if was.play != self.rehearsal.play {
                self.frame_effect();
            }
        }
        self.rehearsal.seek(self.time);
    }

    /// Hidden layers stay, and make nothing, so that the others keep their random numbers.
    fn without_hidden(&self) -> Effect {
        let mut effect = Effect::clone(&self.document.effect);
        for &(kind, index) in &self.hidden {
            match kind {
                Kind::Emitter => effect
                    .emitters
                    .get_mut(index)
                    .map(|it| (it.count, it.each, it.rate, it.spacing) = Default::default()),
                Kind::Beam => effect.beams.get_mut(index).map(|it| it.look.opacity = 0.0.into()),
                Kind::Light => effect.lights.get_mut(index).map(|it| it.radius = 0.0),
                Kind::Decal => effect.decals.get_mut(index).map(|it| it.chance = 0.0),
            };
        }
        effect
    }
}
