//! Decides which part of the interface gets a key, typed text or the pointer.

use temblor_canvas::Vec2;
use temblor_console::{Console, Key, quoted};
use temblor_csqc::Input;

use crate::keyboard::Keyboard;
use crate::menu::{Menu, Outcome};
use crate::{Focus, Host, Ui, UiCommand, pad};

/// A key going down, or repeating.
#[derive(Debug, Clone, Copy)]
pub struct Press {
    pub key: Key,
    pub repeat: bool,
    pub shift: bool,
    pub ctrl: bool,
}

impl Press {
    /// The letter pressed along with Ctrl.
    pub fn shortcut(self) -> Option<char> {
        self.key.to_char().filter(|_| self.ctrl)
    }

    pub fn pastes(self) -> bool {
        self.shortcut() == Some('v') || (self.key == Key::INS && self.shift)
    }

    pub fn copies(self) -> bool {
        self.shortcut() == Some('c') || (self.key == Key::INS && self.ctrl)
    }
}

#[derive(Debug, Default)]
pub struct Pointer {
    /// In pixels, if it has been seen.
    place: Option<Vec2>,
    /// A window that opens, or lets go of the mouse, hears where the pointer rests. That chooses nothing.
    pub has_rested: bool,
}

impl Ui {
    /// Takes a key or button going down, repeating or going up. A notch of the wheel is a press and a release.
    pub fn key(&mut self, key: Key, down: bool, host: &mut Host<'_>) {
        self.keyboard.muted = down;
        if !down {
            self.release(key, host);
        } else if let Some(press) = self.keyboard.press(key, host.time()) {
            self.press(press, host);
        }
    }

    fn release(&mut self, key: Key, host: &mut Host<'_>) {
        self.keyboard.release(key);
        if key == Key::MOUSE1 {
            self.console_screen.let_go();
            self.timeline.let_go();
        }
        self.offer_to_game_hud(Input::Release(key), host);
        // The binding hears of it in any case, or it might stay held.
        host.console.key_up(key);
    }

    /// The first of these that wants it gets it: the question about video settings, a menu that waits for any key, a
    /// demo's timeline, a mod's HUD, a change of screen, its binding, and the screen that has the keys.
    fn press(&mut self, mut press: Press, host: &mut Host<'_>) {
        let key = press.key;
        self.follow_question(host);
        let focus = self.keys_go_to(host);
        if self.question.is_open() {
            self.keyboard.muted = false;
            let key = if key == Key::START { Key::ESCAPE } else { pad::as_key(key) };
            return self.answer(host, |question, host| question.key(Press { key, ..press }, host));
        } else if focus == Focus::Menu && self.menu.wants_any_key() {
            return self.give_to_waiting_page(press, host);
        } else if key == Key::START {
            self.error = None;
            return self.command(UiCommand::ToggleMenu, host);
        } else if focus != Focus::Game {
            press.key = pad::as_key(key);
        } else if self.timeline.key(press, host) {
            return;
        }
        let change = screen_change(press, focus, host);
        // A HUD that has the pointer is a menu of sorts, and may want Escape to close it. Shift+Escape is never its own.
        let is_open_to_game =
            change.is_none() || (change == Some(UiCommand::ToggleMenu) && self.csqc.has_cursor());
        if focus == Focus::Game && is_open_to_game && self.offer_to_game_hud(Input::Press(key), host) {
            return;
        }
        if change.is_some() || press.key == Key::ENTER {
            self.error = None;
        }
        if let Some(command) = change {
            if !press.repeat {
                self.command(command, host);
            }
        } else if focus == Focus::Game || works_everywhere(key) {
            if !press.repeat {
                host.console.key_down(key);
            }
        } else {
            self.keyboard.muted = press.ctrl;
            self.screen_key(press, focus, host);
        }
    }

    /// Gives the page that waits for a key `press`, as the game would get it.
    fn give_to_waiting_page(&mut self, mut press: Press, host: &mut Host<'_>) {
        let modifiers: Vec<Key> = host.console.bindings.keys_for("+altmodifier").collect();
        if modifiers.contains(&press.key) {
            return;
        } else if modifiers.iter().any(|&key| self.keyboard.holds(key)) {
            press.key = press.key.alternate().unwrap_or(press.key);
        }
        let outcome = self.menu.key(press, host);
        self.keyboard.stop_repeating();
        self.follow(outcome, host);
    }

    fn answer(&mut self, host: &mut Host<'_>, input: impl FnOnce(&mut Menu, &mut Host<'_>) -> Outcome) {
        if let Outcome::Leave(_) = input(&mut self.question, host) {
            host.console.queue("vid_revert");
        }
    }

    /// Presses a gamepad's direction again if it has been held for long enough.
    pub(crate) fn repeat_button(&mut self, host: &mut Host<'_>) {
        if let Some(key) = self.keyboard.take_repeat(host.time())
            && (self.keys_go_to(host) != Focus::Game || host.status.demo)
        {
            self.key(key, true, host);
        }
    }

    /// Takes a typed character, after the press that typed it. The font has only ASCII.
    pub fn text(&mut self, character: char, host: &mut Host<'_>) {
        if self.question.is_open() {
            return self
                .answer(host, |question, host| question.character(character.try_into().unwrap_or(0), host));
        }
        if self.keys_go_to(host) == Focus::Game && !character.is_control() {
            self.offer_to_game_hud(Input::Text(character), host);
        }
        if self.keyboard.muted || !matches!(character, ' '..='~') {
            return;
        }
        match self.keys_go_to(host) {
            Focus::Game => {}
            Focus::Console => self.console_screen.character(character as u8),
            Focus::Chat { .. } => self.chat.insert(character as u8),
            Focus::Menu => {
                let outcome = self.menu.character(character as u8, host);
                self.follow(outcome, host);
            }
        }
    }

    /// Takes the place of the free pointer, in pixels.
    pub fn cursor(&mut self, place: [f32; 2], host: &mut Host<'_>) {
        let place = Vec2::from(place);
        let is_elsewhere = self.pointer.place.replace(place) != Some(place);
        let moved = std::mem::replace(&mut self.pointer.has_rested, true) && is_elsewhere;
        let button_down = self.keyboard.holds(Key::MOUSE1);
        (self.menu.pointer, self.question.pointer) = (Some(place), Some(place));
        match self.keys_go_to(host) {
            _ if self.question.is_open() && moved => self.question.pointer_moved(button_down, host),
            _ if self.question.is_open() => {}
            Focus::Game if self.csqc.has_cursor() => _ = self.offer_to_game_hud(Input::Pointer(place), host),
            Focus::Game if moved => self.timeline.pointer_moved(place, host),
            Focus::Menu if moved => self.menu.pointer_moved(button_down, host),
            Focus::Console => self.console_screen.pointer_moved(place),
            _ => {}
        }
    }

    /// Lets go of every key. Call it when the window loses the keyboard, as releases then go elsewhere.
    pub fn focus_lost(&mut self, console: &mut Console) {
        self.keyboard = Keyboard::default();
        self.console_screen.let_go();
        self.timeline.let_go();
        console.release_keys();
    }

    fn screen_key(&mut self, press: Press, focus: Focus, host: &mut Host<'_>) {
        match (focus, press.key) {
            (Focus::Menu, _) => {
                let outcome = self.menu.key(press, host);
                self.follow(outcome, host);
            }
            (Focus::Chat { team }, Key::ENTER) => {
                if !self.chat.text().trim_ascii().is_empty() {
                    let command: &[u8] = if team { b"say_team " } else { b"say " };
                    host.console.queue([command, &quoted(self.chat.text())].concat());
                }
                self.leave_for(Focus::Game);
            }
            (Focus::Chat { .. }, Key::ESCAPE) => self.leave_for(Focus::Game),
            (Focus::Chat { .. }, _) => self.chat.edit_with(host.clipboard, press),
            (Focus::Console | Focus::Game, Key::MOUSE1) => {
                self.console_screen.click(self.pointer.place, host)
            }
            (Focus::Console | Focus::Game, _) => self.console_screen.key(press, host),
        }
    }

    fn follow(&mut self, outcome: Outcome, host: &mut Host<'_>) {
        match outcome {
            Outcome::Stay => {}
            Outcome::Turned => self.keyboard.stop_repeating(),
            Outcome::Leave(focus) => self.turn_to(focus, host.console),
        }
    }
}

/// The command that `press` runs at once, so that whatever is typed next goes to the right place.
fn screen_change(press: Press, focus: Focus, host: &Host<'_>) -> Option<UiCommand> {
    let key = press.key;
    let for_console =
        host.console.bindings.get(key).is_some_and(|bound| bound.eq_ignore_ascii_case(b"toggleconsole"));
    let is_typing = key.to_char().is_some() && (key != Key::BACKQUOTE || matches!(focus, Focus::Chat { .. }));
    let skips_demo =
        matches!(key, Key::ENTER | Key::KP_ENTER | Key::SPACE | Key::MOUSE1 | Key::ABUTTON | Key::BBUTTON)
            || key.to_char().is_some_and(|c| c.is_ascii_alphanumeric());
    match focus {
        _ if key == Key::ESCAPE && press.shift => Some(UiCommand::ToggleConsole),
        Focus::Game | Focus::Console if key == Key::ESCAPE => Some(UiCommand::ToggleMenu),
        _ if for_console && (focus == Focus::Game || !is_typing) => Some(UiCommand::ToggleConsole),
        Focus::Game if host.status.demo && skips_demo && !host.status.has_free_camera() => {
            Some(UiCommand::MenuMain)
        }
        _ => None,
    }
}

/// Whether `key` runs its binding from the console and menus too, as one for screenshots should.
fn works_everywhere(key: Key) -> bool {
    (Key::F1..=Key::F12).contains(&key) || matches!(key, Key::PRINTSCREEN | Key::PAUSE)
}
