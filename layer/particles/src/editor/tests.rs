//! The panels with no window. A control is found by the words beside it, wherever the layout has put those.

use egui::{Event, PointerButton, Pos2, RawInput, Rect, Shape, vec2};

use super::*;

const FLASH: &str = "# A flash.\nversion = 1\n\n[[light]]\nlife = 60\nradius = 100 # too small?\n";
const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1200.0, 760.0));

struct Artist {
    editor: Editor,
    context: egui::Context,
    /// Those of the latest frame.
    words: Vec<(String, Rect)>,
}

impl Artist {
    /// A frame with `event`, and one in which its outcome shows.
    fn act(&mut self, event: Event) {
        for events in [vec![event], Vec::new()] {
            let input = RawInput { events, screen_rect: Some(WINDOW), ..RawInput::default() };
            let mut output = self.context.run_ui(input, |ui| _ = self.editor.ui(ui));
            output.textures_delta.clear();
            let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
                Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
                _ => None,
            });
            self.words = texts.collect();
        }
    }

    fn find(&self, words: &str) -> Rect {
        self.words.iter().find(|(own, _)| own == words).expect(words).1
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.act(Event::PointerMoved(pos));
            self.act(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    }

    fn click(&mut self, words: &str) {
        let place = self.find(words).center();
        self.drag(place, place);
    }

    /// A place on the control whose label is `key`.
    fn control(&self, key: &str) -> Pos2 {
        let label = self.find(key);
        label.center().lerp(Pos2::new(WINDOW.right(), label.center().y), 0.5)
    }
}

#[test]
fn a_pointer_bends_a_curve_undoes_that_moves_a_slider_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flash.toml");
    std::fs::write(&path, FLASH).unwrap();
    let editor = Editor::new(Document::open(&path).unwrap(), Cue::default());
    let mut artist = Artist { editor, context: egui::Context::default(), words: Vec::new() };
    artist.act(Event::PointerGone);

    let curve = artist.control("scale");
    artist.drag(curve, curve + vec2(0.0, 12.0));
    assert_eq!(artist.editor.document.effect.lights[0].scale.keys().len(), 2);
    artist.click("Undo");
    assert_eq!(artist.editor.document.text, FLASH);

    let slider = artist.control("radius");
    artist.drag(slider, Pos2::new(WINDOW.right() - 1.0, slider.y));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), FLASH);
    artist.click("Save");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), FLASH.replace("100", "800"));
}
