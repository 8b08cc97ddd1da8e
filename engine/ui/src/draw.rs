//! One frame of the interface: what is drawn over what.

use temblor_canvas::Canvas;
use temblor_client::Signon;

use crate::console_screen::draw_backdrop;
use crate::hud::{self, Detail};
use crate::pen::Pen;
use crate::scale::Scales;
use crate::variables::{SCR_CLOCK, SCR_SHOWFPS};
use crate::{Focus, Host, Ui, inspector, notices};

impl Ui {
    /// Adds this frame's interface to `canvas`, from the back to the front.
    pub fn draw(&mut self, canvas: &mut Canvas, host: &mut Host<'_>) {
        let seconds = self.catch_up(host);
        let scales = Scales::new(host);
        self.draw_hud(canvas, &scales, seconds, host);
        self.draw_messages(canvas, &scales, host);
        self.draw_screens(canvas, &scales, host);
        self.draw_figures_and_error(canvas, &scales, seconds, host);
        self.art.faults.drain(..).for_each(|fault| host.console.print_line(format_args!("Ignoring {fault}")));
    }

    /// Does all that goes by time or follows a variable, and gives the seconds since the last frame.
    fn catch_up(&mut self, host: &mut Host<'_>) -> f64 {
        let seconds = (host.time() - self.last_frame.replace(host.time()).unwrap_or(host.time())).max(0.0);
        self.follow_question(host);
        self.repeat_button(host);
        self.menu.update(host);
        self.slide_console(seconds as f32, host);
        self.follow_replacing(host.assets);
        self.art.typeface.follow_language(host);
        seconds
    }

    fn slide_console(&mut self, seconds: f32, host: &Host<'_>) {
        if self.console_screen.cover > 0.0 || host.status.signon != Signon::Playing {
            self.read_until = None;
        }
        match (host.status.signon, self.focus) {
            (_, Focus::Menu) => self.console_screen.cover = 0.0,
            (Signon::Disconnected, _) => self.console_screen.cover = 1.0,
            (_, Focus::Console) => self.console_screen.slide(0.5, seconds, host),
            (Signon::Loading, _) => self.console_screen.cover = 0.0,
            (Signon::Playing, _) => self.console_screen.slide(0.0, seconds, host),
        }
    }

    fn is_behind_menu(&self) -> bool {
        self.menu.is_open() && !self.menu.shows_game()
    }

    /// Whether something is over the middle of the game's picture.
    fn is_covered(&self) -> bool {
        self.is_behind_menu() || self.question.is_open() || self.console_screen.cover > 0.0
    }

    fn draw_hud(&mut self, canvas: &mut Canvas, scales: &Scales, seconds: f64, host: &mut Host<'_>) {
        if host.status.signon == Signon::Playing && !self.is_behind_menu() {
            let covered = self.is_covered();
            let mut window = Pen::new(canvas.painter(), scales.window, &mut self.art, host.assets);
            hud::draw(&mut window, scales, host, &self.csqc, self.scores_held, covered);
            self.draw_game_hud(canvas, scales, seconds as f32, host);
        }
    }

    /// Recent messages and the chat line; or, with no game to show, a background.
    fn draw_messages(&mut self, canvas: &mut Canvas, scales: &Scales, host: &Host<'_>) {
        let read_until = *self.read_until.get_or_insert(host.time());
        let quiet = self.is_covered() || Detail::new(host) == Detail::Photo;
        let mut window = Pen::new(canvas.painter(), scales.window, &mut self.art, host.assets);
        if host.status.signon == Signon::Playing {
            let mut pen = window.scaled(scales.console);
            let y = if quiet { 0 } else { notices::draw_messages(&mut pen, read_until, host) };
            if let Focus::Chat { team } = self.focus {
                notices::draw_chat(&mut pen, y, &self.chat, team, host.time());
            }
        } else if host.connected() || self.focus == Focus::Menu {
            draw_backdrop(&mut window, 1.0, 1.0);
        }
    }

    fn draw_screens(&mut self, canvas: &mut Canvas, scales: &Scales, host: &Host<'_>) {
        let mut window = Pen::new(canvas.painter(), scales.window, &mut self.art, host.assets);
        if !self.entity_fields.is_empty() {
            inspector::draw(&mut window, &self.entity_fields);
        }
        if self.focus == Focus::Game {
            self.timeline.draw(&mut window, scales, host);
        }
        if self.focus == Focus::Menu {
            self.menu.draw(&mut window, host);
        } else if self.console_screen.cover > 0.0 {
            self.console_screen.draw(&mut window, scales, host);
        } else if host.status.signon == Signon::Loading {
            window.menu_screen(scales).heading(hud::PLAQUE_Y, "gfx/loading", "Loading");
        }
        self.question.draw(&mut window, host);
    }

    fn draw_figures_and_error(
        &mut self,
        canvas: &mut Canvas,
        scales: &Scales,
        seconds: f64,
        host: &Host<'_>,
    ) {
        let mut window = Pen::new(canvas.painter(), scales.window, &mut self.art, host.assets);
        let mut pen = window.scaled(scales.console);
        let shows_clock = host.status.signon == Signon::Playing && host.console.variables.flag(&SCR_CLOCK);
        let clock = shows_clock.then(|| hud::level_time(host.status));
        let rate =
            if host.console.variables.flag(&SCR_SHOWFPS) { self.frame_rate.count(seconds) } else { "" };
        let y =
            notices::draw_figures(&mut pen, rate.lines().chain(clock.as_deref()).chain(self.overlay.lines()));
        if self.shows_frame_times {
            self.frame_graph.draw(&mut pen, y, seconds);
        }
        if let Some(message) = &self.error {
            notices::draw_error(&mut pen, message);
        }
    }
}
