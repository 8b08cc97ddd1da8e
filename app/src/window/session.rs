//! The loop of a window: events go to the host, and its frames go to the render thread.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use temblor_canvas::Rect;
use temblor_console::Key;
use temblor_render::RenderDevice;
use temblor_scene::Framing;
use temblor_shell::{Event, Gamepads, Handler, Window};
use temblor_ui::Focus;

use super::graphics::Graphics;
use super::screen::Screen;
use super::start_mark::StartMark;
use crate::clipboard::Clipboard;
use crate::error::Result;
use crate::host::{TICK, VideoPlan};
use crate::pacing::{Overlap, Pacer};
use crate::terminal::Interruption;
use crate::{CommandLine, Host, keys};

/// The shell calls it round and round: [`Handler::wait`], [`Handler::event`] for each event, and [`Handler::frame`].
pub struct Session<'a> {
    host: &'a mut Host,
    line: &'a CommandLine,
    graphics: Graphics,
    screen: Screen,
    mark: &'a mut Option<StartMark>,
    /// Opened after the first frame, so that the start waits for nothing.
    gamepads: Option<Gamepads>,
    /// Where the last picture went, if it did not fill the window.
    framing: Option<Framing>,
    is_hidden: bool,
    was_in_menu: bool,
    pacer: Pacer,
    overlap: Overlap,
    /// How long this frame has waited for the renderer.
    waited: Duration,
    interruption: Interruption,
    /// Why the loop has to end.
    end: Option<Result>,
}

impl<'a> Session<'a> {
    pub fn start(
        host: &'a mut Host,
        gpu: RenderDevice,
        plan: VideoPlan,
        mark: &'a mut Option<StartMark>,
        window: &Window,
        line: &'a CommandLine,
    ) -> Result<Self> {
        host.clipboard = Clipboard::of_the_desktop();
        // Until the window is told that it has the focus.
        host.focus_lost();
        let graphics = Graphics::start(gpu, &plan.adapter, window, host)?;
        let mut screen = Screen::new(plan);
        screen.survey(window, host);
        Ok(Self {
            host,
            line,
            graphics,
            screen,
            mark,
            gamepads: None,
            framing: None,
            is_hidden: false,
            was_in_menu: true,
            pacer: Pacer::new(),
            overlap: Overlap::default(),
            waited: Duration::ZERO,
            interruption: Interruption::watch(),
            end: None,
        })
    }

    fn wait_for_renderer(&mut self) {
        let start = Instant::now();
        if let Err(error) = self.graphics.wait(self.host) {
            self.end = Some(Err(error));
        }
        self.waited += start.elapsed();
    }

    fn follow_window(&mut self, window: &mut Window) {
        let in_menu = self.host.ui.focus() == Focus::Menu;
        let menu_opened = !std::mem::replace(&mut self.was_in_menu, in_menu) && in_menu;
        if window.monitors_may_have_changed() || menu_opened || self.host.has_new_video_settings() {
            self.screen.survey(window, self.host);
        }
        self.host.video_plan().into_iter().for_each(|plan| self.screen.follow(plan, window));
        self.host.hardware.scale_factor = Some(window.scale_factor());
        if let Some(smaller) = self.graphics.shortage.window_wanted.take() {
            window.set_fullscreen(false);
            window.resize(smaller);
        }
        let size = window.size();
        self.is_hidden = window.is_hidden() || size.contains(&0);
        if !size.contains(&0) {
            (self.host.size, self.framing) = self.graphics.shortage.fit(self.screen.plan.frame(size));
        }
    }

    fn read_gamepads(&mut self) {
        if self.line.no_gamepads || !self.graphics.has_drawn {
            return;
        }
        match self.gamepads.get_or_insert_with(Gamepads::open).poll() {
            Ok(events) => events.into_iter().for_each(|(pad, event)| self.host.pad(pad, event)),
            Err(error) => self.host.console.debug(format!("No gamepads: {error}\n")),
        }
    }

    /// A place in the window as a place in the picture.
    fn in_picture(&self, place: [f32; 2]) -> [f32; 2] {
        let Some(Framing { area, .. }) = self.framing else { return place };
        ((Vec2::from(place) - area.min) / area.size() * UVec2::from(self.host.size).as_vec2()).into()
    }

    fn run_frame(&mut self, window: &mut Window) -> Result {
        if self.graphics.rebuild(window, self.host)? {
            // The game stood still meanwhile.
            self.pacer.lap();
        }
        let start = Instant::now();
        self.follow_window(window);
        self.read_gamepads();
        self.host.advance(self.pacer.lap());
        if let (Some(gamepads), Some((pad, rumble))) = (&mut self.gamepads, self.host.take_rumble()) {
            gamepads.rumble(pad, rumble.strength, rumble.time);
        }
        let mut frame = self.graphics.free_frame();
        self.host.draw(&mut frame);
        let unseen = Framing { window: [0; 2], area: Rect::default() };
        frame.framing = if self.is_hidden { Some(unseen) } else { self.framing };
        let preparing = start.elapsed();

        self.wait_for_renderer();
        self.overlap.note(preparing, std::mem::take(&mut self.waited));
        if let Some(mark) = self.mark.take_if(|_| self.graphics.has_drawn && !window.awaits_focus()) {
            mark.clear();
        }
        if self.host.wants_to_quit() || self.interruption.happened() {
            self.end.get_or_insert(Ok(()));
        }
        window.grab_mouse(!self.line.no_mouse && self.host.wants_mouse());
        if self.end.is_some() { Ok(()) } else { self.graphics.submit(frame, self.host) }
    }
}

impl Handler for Session<'_> {
    type Exit = Result;

    fn wait(&mut self) {
        if !self.overlap.pays() {
            self.wait_for_renderer();
        }
        // The monitor does not hold back a window that draws nothing.
        let least = Duration::from_secs_f64(if self.is_hidden { TICK } else { 0.0 });
        self.pacer.sleep(self.host.frame_period().max(least));
    }

    fn event(&mut self, event: Event) {
        let uses_mouse = !self.line.no_mouse;
        match event {
            Event::Key { key, down } => {
                keys::from_key(key).into_iter().for_each(|key| self.host.key(key, down))
            }
            Event::Text(character) => self.host.text(character),
            Event::Button { button, down } if uses_mouse => self.host.key(keys::from_button(button), down),
            Event::Wheel(notches) if uses_mouse => {
                let key = if notches > 0 { Key::MWHEELUP } else { Key::MWHEELDOWN };
                (0..notches.unsigned_abs())
                    .flat_map(|_| [true, false])
                    .for_each(|down| self.host.key(key, down));
            }
            Event::Motion(motion) => self.host.mouse_moved(Vec2::from(motion)),
            Event::Cursor(place) if uses_mouse => self.host.cursor(self.in_picture(place)),
            Event::Focus(true) => self.host.focus_gained(),
            Event::Focus(false) => self.host.focus_lost(),
            Event::Drop(path) => self.host.drop_file(path),
            Event::Close => self.host.close(),
            _ => {}
        }
    }

    fn frame(&mut self, window: &mut Window) -> ControlFlow<Result> {
        let ran = if self.end.is_some() { Ok(()) } else { self.run_frame(window) };
        ran.err().map(Err).or(self.end.take()).map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }
}
