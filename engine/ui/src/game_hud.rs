//! A mod's own HUD gets its news, its commands and its input through the interface, whose art it draws with.

use temblor_assets::Assets;
use temblor_canvas::{Canvas, Vec2};
use temblor_client::{Hooks, News, Status};
use temblor_console::{Args, Console};
use temblor_csqc::{Context, Csqc, Input, Screen};

use crate::hud::Detail;
use crate::scale::Scales;
use crate::{Focus, Host, Ui};

impl Hooks for Ui {
    fn hear(&mut self, news: News<'_, '_>, status: &Status, console: &mut Console, assets: &Assets) -> bool {
        self.follow_replacing(assets);
        self.csqc.hear(news, &mut Context { status, console, assets, gallery: &mut self.art })
    }
}

impl Ui {
    /// Whether a mod's own HUD has taken the place of the status bar.
    pub fn has_game_hud(&self) -> bool {
        self.csqc.draws_hud()
    }

    /// Ends that HUD. Call it before the client disconnects; a new level ends it by itself.
    pub fn end_game_hud(&mut self, host: &mut Host<'_>) {
        self.with_csqc(host, Csqc::shut_down);
    }

    /// Runs a command that it has registered.
    pub fn game_command(&mut self, args: &Args, host: &mut Host<'_>) {
        if !self.with_csqc(host, |csqc, context| csqc.command(args.line(), context)) {
            host.console.debug(format!("CSQC did not take the command {}\n", args.name()));
        }
    }

    /// Takes movement of the grabbed mouse, and gives what is left of it to turn the view.
    pub fn mouse_moved(&mut self, motion: Vec2, host: &mut Host<'_>) -> Vec2 {
        if self.offer_to_game_hud(Input::Motion(motion), host) {
            Vec2::ZERO
        } else {
            motion * self.csqc.sensitivity()
        }
    }

    /// Says whether the HUD has used up `input`.
    pub(crate) fn offer_to_game_hud(&mut self, input: Input, host: &mut Host<'_>) -> bool {
        self.with_csqc(host, |csqc, context| csqc.input(input, context))
    }

    pub(crate) fn draw_game_hud(
        &mut self,
        canvas: &mut Canvas,
        scales: &Scales,
        seconds: f32,
        host: &mut Host<'_>,
    ) {
        let screen = Screen {
            size: scales.window,
            scale: scales.hud,
            seconds,
            scores_held: self.scores_held,
            has_menu: self.focus == Focus::Menu,
        };
        if Detail::new(host) < Detail::Photo || self.scores_held || host.status.intermission.is_some() {
            self.with_csqc(host, |csqc, context| csqc.draw(&mut canvas.painter(), screen, context));
        }
    }

    fn with_csqc<T>(
        &mut self,
        host: &mut Host<'_>,
        call: impl FnOnce(&mut Csqc, &mut Context<'_>) -> T,
    ) -> T {
        let (status, assets) = (host.status, host.assets);
        call(&mut self.csqc, &mut Context { status, console: host.console, assets, gallery: &mut self.art })
    }
}
