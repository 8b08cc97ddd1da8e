//! The panel of the chosen layer's keys, or of the file's text.

use temblor_shell::egui::{self, CollapsingHeader, Label, RichText, ScrollArea, Sense, TextEdit, Ui};

use super::{Editor, widgets, write};
use crate::Effect;
use crate::effect::field::Field;

const LABEL_WIDTH: f32 = 64.0;

impl Editor {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        // Controls would show the last good version, and change another.
        self.shows_text |= self.document.fault.is_some();
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_text, false, "Controls");
            ui.selectable_value(&mut self.shows_text, true, "Text");
        });
        ui.separator();
        if self.shows_text || self.document.fault.is_some() {
            ScrollArea::both().id_salt("text").auto_shrink(false).show(ui, |ui| self.text(ui));
        } else {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.controls(ui));
        }
    }

    fn text(&mut self, ui: &mut Ui) {
        let mut text = self.document.text.clone();
        let (bad_line, visuals) =
            (self.document.fault.as_ref().and_then(|fault| fault.line), ui.visuals().clone());
        let mut colored = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            let mut job = egui::text::LayoutJob::default();
            for (number, line) in (1..).zip(text.as_str().split_inclusive('\n')) {
                let color = match line.trim_start().chars().next() {
                    _ if Some(number) == bad_line => visuals.error_fg_color,
                    Some('#') => visuals.weak_text_color(),
                    Some('[') => visuals.hyperlink_color,
                    _ => visuals.strong_text_color(),
                };
                job.append(line, 0.0, egui::TextFormat::simple(egui::FontId::monospace(12.0), color));
            }
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let edit = TextEdit::multiline(&mut text).code_editor().desired_width(f32::INFINITY);
        if ui.add(edit.layouter(&mut colored)).changed() {
            self.document.replace(text, Some("typing".into()));
            self.report(Ok(()));
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let (mut effect, mut blank) = (Effect::clone(&self.document.effect), Effect::default());
        let (kind, index) = self.chosen;
        let mut layers = effect.layers(kind);
        let Some(layer) = layers.get_mut(index) else {
            ui.weak("Choose a layer in the timeline, or add one.");
            return;
        };
        let mut rows: Vec<_> = layer.fields().into_iter().zip(blank.add(kind).fields()).collect();
        while let Some(group) = rows.first().map(|(field, _)| field.about.group) {
            let members: Vec<_> = rows.extract_if(.., |(field, _)| field.about.group == group).collect();
            CollapsingHeader::new(RichText::new(group).strong()).default_open(true).show_unindented(
                ui,
                |ui| {
                    for (mut field, default) in members {
                        let id = (self.chosen, field.about.key);
                        ui.push_id(id, |ui| ui.horizontal(|ui| self.row(ui, &mut field, &default)));
                    }
                },
            );
        }
    }

    fn row(&mut self, ui: &mut Ui, field: &mut Field<'_>, default: &Field<'_>) {
        let (key, before, default) =
            (field.about.key, write::value(&field.slot).to_string(), write::value(&default.slot));
        let name = RichText::new(key);
        let name = if before == default.to_string() { name } else { name.strong() };
        let label = ui.add(Label::new(name).selectable(false).sense(Sense::click()));
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        let label =
            label.on_hover_text(format!("{}\n\nDouble-click for the default.", field.about.help.trim()));

        widgets::control(ui, field, &self.folder());
        let after = write::value(&field.slot);
        if label.double_clicked() {
            let outcome = self.document.reset(self.chosen, key, default);
            self.report(outcome);
        } else if after.to_string() != before {
            let outcome = self.document.set(self.chosen, key, after);
            self.report(outcome);
        }
    }
}
