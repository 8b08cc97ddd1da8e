//! The interface as a whole: what has the keys, and what is drawn over what.

use std::fmt::Display;
use std::sync::Arc;

use bstr::BString;
use temblor_assets::Assets;
use temblor_canvas::Canvas;
use temblor_client::{Signon, Status};
use temblor_console::common::VIEWSIZE;
use temblor_console::{Console, Source};
use temblor_csqc::Csqc;
use temblor_scene::SoundEvent;

use crate::art::{Art, in_font};
use crate::editor::Editor;
use crate::graph::FrameGraph;
use crate::hud::{self, Detail};
use crate::input::{Keyboard, Pointer};
use crate::menu::{self, Menu, Section};
use crate::notices::{self, FrameRate};
use crate::pen::Pen;
use crate::scale::Scales;
use crate::settings::{SCR_CLOCK, SCR_SHOWFPS};
use crate::terminal::{History, Terminal, draw_backdrop};
use crate::timeline::TimelineBar;
use crate::{Host, UiCommand};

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
    pub(crate) terminal: Terminal,
    pub(crate) menu: Menu,
    /// Whether to keep new video settings. While it is open it is over everything, and has the keys.
    pub(crate) question: Menu,
    pub(crate) timeline: TimelineBar,
    pub(crate) chat: Editor,
    pub(crate) error: Option<Vec<u8>>,
    pub(crate) art: Art,
    pub(crate) csqc: Csqc,
    pub(crate) scores_held: bool,
    frame_rate: FrameRate,
    frame_graph: FrameGraph,
    last_frame: Option<f64>,
    /// What was printed up to this time has been seen on the console, or belongs to loading.
    /// `None` stands for the time of the next frame.
    read_until: Option<f64>,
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
            terminal: Terminal::default(),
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
        self.terminal.cover = 0.0;
        self.read_until = None;
        self.leave_for(Focus::Game);
    }

    /// Prints `message`, opens the console, and keeps the message in a banner until the player enters a line or leaves.
    pub fn show_error(&mut self, console: &mut Console, message: impl Display) {
        let message = message.to_string();
        console.print_line(&message);
        self.error = Some(in_font(message.trim()));
        self.terminal.scroll_to_end();
        self.turn_to(Focus::Console, console);
    }

    /// The lines typed into the console, oldest first, as a file's contents.
    pub fn history(&self) -> Vec<u8> {
        self.terminal.history.to_bytes()
    }

    /// Brings back what [`Ui::history`] gave.
    pub fn restore_history(&mut self, text: &[u8]) {
        self.terminal.history = History::from_bytes(text);
    }

    /// The sounds of the menus and of a mod's HUD since the last call.
    pub fn take_sounds(&mut self) -> impl Iterator<Item = SoundEvent> + '_ {
        let of_menus = self.menu.sounds.drain(..).chain(self.question.sounds.drain(..));
        let sounds = of_menus.map(Into::into).chain(self.csqc.take_sounds().map(Into::into));
        sounds.map(|sound| SoundEvent::Local { sound })
    }

    /// Runs one of the interface's commands.
    pub fn command(&mut self, command: UiCommand, host: &mut Host<'_>) {
        use UiCommand::*;
        let page = match command {
            ToggleConsole | ToggleMenu if self.keys_go_to(host) == Focus::Console => {
                if host.connected() {
                    return self.leave_for(Focus::Game);
                }
                menu::main()
            }
            ToggleConsole => return self.turn_to(Focus::Console, host.console),
            ToggleMenu if self.focus == Focus::Menu => return self.leave_for(Focus::Game),
            ToggleMenu | MenuMain => menu::main(),
            MenuSinglePlayer => menu::single_player(),
            MenuLoad => menu::load(),
            MenuSave => menu::save(host),
            MenuMultiplayer => menu::multiplayer(),
            MenuSetup => menu::setup(host),
            MenuOptions => menu::options(host),
            MenuVideo => menu::section(Section::Display, host),
            MenuGraphics => menu::section(Section::Graphics, host),
            MenuGamepad => menu::section(Section::Gamepad, host),
            MenuMaps => menu::maps(host),
            MenuDemos => menu::demos(host),
            MenuGames => menu::games(),
            MenuKeys => menu::keys(host),
            MenuQuit => menu::quit(),
            Help => menu::help(),
            Chat | TeamChat if !host.playing() => return,
            Chat | TeamChat => return self.turn_to(Focus::Chat { team: command == TeamChat }, host.console),
            ShowScores | HideScores => return self.scores_held = command == ShowScores,
            SizeUp => return resize_hud(host.console, 10.0),
            SizeDown => return resize_hud(host.console, -10.0),
        };
        self.turn_to(Focus::Menu, host.console);
        self.menu.open(page);
    }

    /// Adds this frame's interface to `canvas`.
    pub fn draw(&mut self, canvas: &mut Canvas, host: &mut Host<'_>) {
        let seconds = (host.time() - self.last_frame.replace(host.time()).unwrap_or(host.time())).max(0.0);
        self.follow_question(host);
        self.repeat_button(host);
        self.menu.update(host);
        self.slide_console(seconds as f32, host);
        let read_until = *self.read_until.get_or_insert(host.time());
        let scales = Scales::new(host);
        self.follow_replacing(host.assets);
        self.art.typeface.follow_language(host);

        let is_behind_menu = self.menu.is_open() && !self.menu.shows_game();
        let covered = is_behind_menu || self.question.is_open() || self.terminal.cover > 0.0;
        if host.status.signon == Signon::Playing && !is_behind_menu {
            let mut window = Pen::new(canvas.painter(), scales.window, &mut self.art, host.assets);
            hud::draw(&mut window, &scales, host, &self.csqc, self.scores_held, covered);
            self.draw_game_hud(canvas, &scales, seconds as f32, host);
        }

        let mut window = Pen::new(canvas.painter(), scales.window, &mut self.art, host.assets);
        if host.status.signon == Signon::Playing {
            let mut pen = window.scaled(scales.console);
            let quiet = covered || Detail::new(host) == Detail::Photo;
            let y = if quiet { 0 } else { notices::draw_messages(&mut pen, read_until, host) };
            if let Focus::Chat { team } = self.focus {
                notices::draw_chat(&mut pen, y, &self.chat, team, host.time());
            }
        } else if host.connected() || self.focus == Focus::Menu {
            draw_backdrop(&mut window, 1.0, 1.0);
        }

        if !self.entity_fields.is_empty() {
            crate::inspector::draw(&mut window, &self.entity_fields);
        }
        if self.focus == Focus::Game {
            self.timeline.draw(&mut window, &scales, host);
        }
        if self.focus == Focus::Menu {
            self.menu.draw(&mut window, host);
        } else if self.terminal.cover > 0.0 {
            self.terminal.draw(&mut window, &scales, host);
        } else if host.status.signon == Signon::Loading {
            window.menu_screen(&scales).heading(hud::PLAQUE_Y, "gfx/loading", "Loading");
        }

        self.question.draw(&mut window, host);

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
        self.art.faults.drain(..).for_each(|fault| host.console.print_line(format_args!("Ignoring {fault}")));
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

    fn slide_console(&mut self, seconds: f32, host: &Host<'_>) {
        if self.terminal.cover > 0.0 || host.status.signon != Signon::Playing {
            self.read_until = None;
        }
        match (host.status.signon, self.focus) {
            (_, Focus::Menu) => self.terminal.cover = 0.0,
            (Signon::Disconnected, _) => self.terminal.cover = 1.0,
            (_, Focus::Console) => self.terminal.slide(0.5, seconds, host),
            (Signon::Loading, _) => self.terminal.cover = 0.0,
            (Signon::Playing, _) => self.terminal.slide(0.0, seconds, host),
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

fn resize_hud(console: &mut Console, step: f32) {
    let size = console.variables.number(&VIEWSIZE).max(100.0) + step;
    console.variables.set_number(VIEWSIZE.name, size.clamp(100.0, 130.0), Source::Player);
}
