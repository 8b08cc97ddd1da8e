//! egui, with the window's input, drawn on a canvas.

use std::collections::HashMap;

use egui::epaint::{self, Primitive};
use egui::{TextureId, ViewportId};
use temblor_canvas::{Color, Image, Painter, Rect, UVec2, Vec2, Vertex, vec2};

use crate::Window;

/// What every GPU takes.
const LONGEST_SIDE: usize = 2048;

/// An egui context whose meshes go on a canvas. An [`App`](crate::App) has one behind
/// [`Frame::ui`](crate::Frame::ui); make your own for a [`Handler`](crate::Handler).
///
/// Paint callbacks and further viewports are ignored.
#[derive(Default)]
pub struct Egui {
    /// egui's own, for styles and fonts.
    pub context: egui::Context,
    images: HashMap<TextureId, Image>,
    /// The last run's, and their scale in pixels to the point.
    meshes: (Vec<egui::ClippedPrimitive>, f32),
    /// Textures that egui is done with once those are painted.
    spent: Vec<TextureId>,
}

impl Egui {
    /// Runs one frame of `build`. Until a frame passes without that, input goes to egui first, and the presses that
    /// it takes are not reported as events.
    pub fn run(&mut self, window: &mut Window, build: impl FnMut(&mut egui::Ui)) {
        let (winit, mut feed) =
            (window.winit(), window.feed.take().unwrap_or_else(|| Feed::new(&self.context, window)));
        let mut input = feed.state.take_egui_input(&winit);
        feed.state.egui_input_mut().events = input.events.split_off(one_gesture(&input.events));
        let output = self.pass(input, build);
        feed.state.handle_platform_output(&winit, output);
        window.feed = Some(Feed { is_used: true, ..feed });
    }

    /// Runs one frame of `build` with no window: on a screen of `size` pixels at `time` seconds, with no input.
    pub fn run_offscreen(&mut self, size: Vec2, time: f64, build: impl FnMut(&mut egui::Ui)) {
        let points = egui::vec2(size.x, size.y) / self.context.zoom_factor();
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        self.pass(egui::RawInput { screen_rect, time: Some(time), ..Default::default() }, build);
    }

    /// Paints the last run, in the window's pixels. Painting again paints nothing.
    pub fn paint(&mut self, painter: &mut Painter<'_>) {
        let (meshes, scale) = std::mem::take(&mut self.meshes);
        for egui::ClippedPrimitive { clip_rect, primitive } in meshes {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let pixels = |point: egui::Pos2| vec2(point.x, point.y) * scale;
            let vertex = |index: u32| {
                let epaint::Vertex { pos, uv, color } = mesh.vertices[index as usize];
                Vertex { position: pixels(pos), uv: vec2(uv.x, uv.y), color: Color(color.to_array()) }
            };
            let clip = Rect { min: pixels(clip_rect.min).round(), max: pixels(clip_rect.max).round() };
            let triangles = mesh.indices.as_chunks().0.iter().map(|corners| corners.map(vertex));
            painter.clipped(clip).triangles(self.images.get(&mesh.texture_id), triangles);
        }
    }

    fn pass(&mut self, input: egui::RawInput, build: impl FnMut(&mut egui::Ui)) -> egui::PlatformOutput {
        for id in self.spent.drain(..) {
            self.images.remove(&id);
        }
        let mut output =
            self.context.run_ui(egui::RawInput { max_texture_side: Some(LONGEST_SIDE), ..input }, build);
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.change(id, delta));
        }
        self.spent.extend(output.textures_delta.free.drain());
        self.meshes =
            (self.context.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
        output.platform_output
    }

    fn change(&mut self, id: TextureId, delta: &epaint::ImageDelta) {
        let egui::ImageData::Color(pixels) = &delta.image;
        let [width, height] = pixels.resolution().map(|side| side as u32);
        let Some(patch) = Image::from_premultiplied(width, height, pixels.as_raw()) else { return };
        match (delta.pos, self.images.get_mut(&id)) {
            (Some(corner), Some(image)) => image.paste(UVec2::from(corner.map(|side| side as u32)), &patch),
            _ if delta.options.magnification == egui::TextureFilter::Linear => {
                _ = self.images.insert(id, patch.smooth())
            }
            _ => _ = self.images.insert(id, patch),
        }
    }
}

/// How many of the events one run can take. egui puts a run's presses and releases where the pointer ends up, so in a
/// slow frame it would miss a click that the pointer has left.
fn one_gesture(events: &[egui::Event]) -> usize {
    let mut has_button = false;
    let leaves = |event: &egui::Event| {
        has_button |= matches!(event, egui::Event::PointerButton { .. });
        has_button && matches!(event, egui::Event::PointerMoved(_) | egui::Event::PointerGone)
    };
    events.iter().position(leaves).unwrap_or(events.len())
}

/// Gathers a window's events for egui.
pub(crate) struct Feed {
    state: egui_winit::State,
    /// Whether egui has run in this frame.
    pub is_used: bool,
}

impl Feed {
    fn new(context: &egui::Context, window: &Window) -> Self {
        let winit = window.winit();
        let mut state =
            egui_winit::State::new(context.clone(), ViewportId::ROOT, &winit, None, winit.theme(), None);
        state.egui_input_mut().focused = window.has_focus();
        Self { state, is_used: false }
    }

    /// Hands egui an event, and says whether it keeps that to itself.
    pub fn takes(&mut self, window: &winit::window::Window, event: &winit::event::WindowEvent) -> bool {
        self.state.on_window_event(window, event).consumed
    }
}

impl std::fmt::Debug for Feed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Feed")
    }
}

#[test]
fn a_click_counts_though_the_pointer_leaves_in_the_same_frame() {
    let (pos, modifiers, button) =
        (egui::pos2(10.0, 10.0), egui::Modifiers::NONE, egui::PointerButton::Primary);
    let [press, release] =
        [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers });
    let [come, go] = [pos, pos * 30.0].map(egui::Event::PointerMoved);
    let (mut egui, mut clicks, mut waiting) = (Egui::default(), 0, Vec::new());
    for new in [vec![], vec![], vec![come, press, release, go], vec![]] {
        waiting.extend(new);
        let events = waiting.drain(..one_gesture(&waiting)).collect();
        egui.pass(egui::RawInput { events, ..Default::default() }, |ui| {
            clicks += u32::from(ui.button("Click here").clicked());
        });
    }
    assert_eq!((clicks, waiting.len()), (1, 0));
}
