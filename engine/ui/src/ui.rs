//! The interface as a whole: its parts, and which of them has the keys.

use std::fmt::Display;
use std::sync::Arc;

use bstr::BString;
use temblor_assets::Assets;
use temblor_client::{Signon, Status};
use temblor_console::Console;
use temblor_csqc::Csqc;
use temblor_scene::SoundEvent;

use crate::art::{Art, in_font};
use crate::console_screen::{ConsoleScreen, History};
use crate::editor::Editor;
use crate::graph::FrameGraph;
use crate::input::Pointer;
use crate::keyboard::Keyboard;
use crate::menu::{self, Menu};
use crate::notices::FrameRate;
use crate::timeline::TimelineBar;
use crate::{Host, hud};

const MAX_CHAT_LENGTH: usize = 120;

/// What keys go to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    /// Their bindings; or, while there is no game, the console.
    Game,
    /// The console.
    Console,
    /// The chat line.
    Chat {
        /// Whether only the team will hear.
        team: bool,
    },
    /// A menu.
    Menu,
}

/// The HUD, the menus and the console's screen.
pub struct Ui {
    /// Lines to show in the top right corner for as long as they are here, such as the figures of `r_speeds`.
    pub overlay: String,
    /// Whether a graph of the latest frames' times is drawn below them.
    pub shows_frame_times: bool,
    /// A heading and lines to show at the right, for `r_showbboxes`.
    pub entity_fields: BString,
    pub(crate) focus: Focus,
    pub(crate) keyboard: Keyboard,
    pub(crate) pointer: Pointer,
    pub(crate) console_screen: ConsoleScreen,
    pub(crate) menu: Menu,
    /// Whether to keep new video settings. While it is open it is over everything, and has the keys.
    pub(crate) question: Menu,
    pub(crate) timeline: TimelineBar,
    pub(crate) chat: Editor,
    pub(crate) error: Option<Vec<u8>>,
    pub(crate) art: Art,
    pub(crate) csqc: Csqc,
    pub(crate) scores_held: bool,
    pub(crate) frame_rate: FrameRate,
    pub(crate) frame_graph: FrameGraph,
    pub(crate) last_frame: Option<f64>,
    /// What was printed up to this time has been seen on the console, or belongs to loading.
    /// `None` stands for the time of the next frame.
    pub(crate) read_until: Option<f64>,
}

impl Ui {
    /// An interface in the art of the game in `assets`, however much of that is missing. Where the menus lack a
    /// picture they take `stand_in`'s, in its own palette.
    pub fn new(assets: &Assets, stand_in: Option<Arc<Assets>>) -> Self {
        Self {
            overlay: String::new(),
            shows_frame_times: false,
            entity_fields: BString::default(),
            focus: Focus::Game,
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            console_screen: ConsoleScreen::default(),
            menu: Menu::default(),
            question: Menu::default(),
            timeline: TimelineBar::default(),
            chat: Editor::new(MAX_CHAT_LENGTH),
            error: None,
            art: Art::new(assets, stand_in),
            csqc: Csqc::default(),
            scores_held: false,
            frame_rate: FrameRate::default(),
            frame_graph: FrameGraph::default(),
            last_frame: None,
            read_until: None,
        }
    }

    /// Changes to the art of another game.
    pub fn change_game(&mut self, assets: &Assets) {
        self.art = Art::new(assets, self.art.stand_in.take());
        self.error = None;
    }

    /// Loads the art again if replacements have been turned on or off.
    pub(crate) fn follow_replacing(&mut self, assets: &Assets) {
        if self.art.replaces != assets.replaces() {
            self.art = Art::new(assets, self.art.stand_in.take());
        }
    }

    /// The share of the window's height to raise the weapon by, for the status bar's sake.
    pub fn weapon_lift(&self, host: &Host<'_>) -> f32 {
        if self.csqc.draws_hud() { 0.0 } else { hud::weapon_lift(host) }
    }

    /// What has the keys.
    pub fn focus(&self) -> Focus {
        self.focus
    }

    /// Whether the mouse should be grabbed, and turn the view.
    pub fn game_has_mouse(&self, status: &Status) -> bool {
        matches!(self.focus, Focus::Game | Focus::Chat { .. })
            && status.signon != Signon::Disconnected
            && (!status.demo || status.has_free_camera())
            && !self.question.is_open()
            && !self.csqc.has_cursor()
    }

    /// Whether what is typed goes to the console.
    pub fn console_has_keys(&self, status: &Status) -> bool {
        self.focus == Focus::Console || (self.focus != Focus::Menu && status.signon == Signon::Disconnected)
    }

    /// Whether a single player game should stand still.
    pub fn pauses_game(&self) -> bool {
        self.focus != Focus::Game || self.question.is_open()
    }

    /// Closes the console and menus and takes down an error. Call it when a map, a saved game or a demo that the
    /// player asked for has started, but not for the next demo of a loop.
    pub fn return_to_game(&mut self) {
        self.error = None;
        self.console_screen.cover = 0.0;
        self.read_until = None;
        self.leave_for(Focus::Game);
    }

    /// Prints `message`, opens the console, and keeps the message in a banner until the player enters a line or leaves.
    pub fn show_error(&mut self, console: &mut Console, message: impl Display) {
        let message = message.to_string();
        console.print_line(&message);
        self.error = Some(in_font(message.trim()));
        self.console_screen.scroll_to_end();
        self.turn_to(Focus::Console, console);
    }

    /// The lines typed into the console, oldest first, as a file's contents.
    pub fn history(&self) -> Vec<u8> {
        self.console_screen.history.to_bytes()
    }

    /// Brings back what [`Ui::history`] gave.
    pub fn restore_history(&mut self, text: &[u8]) {
        self.console_screen.history = History::from_bytes(text);
    }

    /// The sounds of the menus and of a mod's HUD since the last call.
    pub fn take_sounds(&mut self) -> impl Iterator<Item = SoundEvent> + '_ {
        let of_menus = self.menu.sounds.drain(..).chain(self.question.sounds.drain(..));
        let sounds = of_menus.map(Into::into).chain(self.csqc.take_sounds().map(Into::into));
        sounds.map(|sound| SoundEvent::Local { sound })
    }

    /// Opens or closes the question about new video settings.
    pub(crate) fn follow_question(&mut self, host: &mut Host<'_>) {
        match (host.hardware.seconds_to_confirm, self.question.is_open()) {
            (Some(_), false) => {
                host.console.release_keys();
                self.keyboard.stop_repeating();
                self.pointer.has_rested = false;
                self.question.open(menu::confirm_video());
            }
            (None, true) => self.question.close(),
            _ => {}
        }
    }

    pub(crate) fn keys_go_to(&self, host: &Host<'_>) -> Focus {
        if self.console_has_keys(host.status) { Focus::Console } else { self.focus }
    }

    /// Takes the keys from the game, letting go of whatever they held.
    pub(crate) fn turn_to(&mut self, focus: Focus, console: &mut Console) {
        console.release_keys();
        self.leave_for(focus);
    }

    pub(crate) fn leave_for(&mut self, focus: Focus) {
        if std::mem::replace(&mut self.focus, focus) != focus {
            self.keyboard.stop_repeating();
            self.chat.take();
            self.menu.close();
            self.pointer.has_rested = false;
        }
    }
}
