//! The menu of controls.

mod actions;

use temblor_console::{Bindings, Key, Provenance, Source};

use self::actions::Action;
use super::hints::Hint;
use super::list::List;
use super::sheet::{MARGIN, ROW, Sheet, Title, without_bare_headings};
use super::{Page, Reply, dialog};
use crate::Host;
use crate::input::Press;
use crate::pad::is_button;
use crate::pen::{LETTER, Pen};

/// Giving an action more keys than this replaces those that it has. A gamepad's buttons count apart.
const MOST_KEYS: usize = 3;
const WIDTH: i32 = 480;
const KEYS_X: i32 = 144;
/// Where the buttons are, if the sheet is wide enough for them beside the keys.
const BUTTONS_X: i32 = 336;

struct Keys {
    actions: Vec<Action>,
    /// The places in `actions` of those that the filter lets through.
    shown: Vec<usize>,
    sheet: Sheet,
    waiting: bool,
}

pub fn keys(host: &Host<'_>) -> Box<dyn Page> {
    let sheet = Sheet::new(Title(Some("gfx/ttl_cstm"), "Controls"), WIDTH, ROW, 2);
    let mut page = Keys { actions: actions::all(host), shown: Vec::new(), sheet, waiting: false };
    page.fill_list(host);
    Box::new(page)
}

/// The keys for `command`, or else its buttons on a gamepad.
fn keys_for(bindings: &Bindings, command: &str, on_pad: bool) -> Vec<Key> {
    bindings.keys_for(command).filter(|&key| is_button(key) == on_pad).collect()
}

fn unbind(bindings: &mut Bindings, command: &str, on_pad: bool) {
    keys_for(bindings, command, on_pad).into_iter().for_each(|key| bindings.set(key, "", Source::Player));
}

fn names(bindings: &Bindings, command: &str, on_pad: bool) -> String {
    let name = |key: &Key| key.to_string().to_ascii_uppercase().replace("BUTTON", "");
    let names: Vec<_> = keys_for(bindings, command, on_pad).iter().map(name).collect();
    if names.is_empty() { "---".into() } else { names.join(", ") }
}

impl Keys {
    fn fill_list(&mut self, host: &Host<'_>) {
        let is_wanted = |&place: &usize| match &self.actions[place] {
            Action::Heading(_) => true,
            Action::Bind { label, command, .. } => {
                let keys = [false, true].map(|on_pad| names(&host.console.bindings, command, on_pad));
                self.sheet.admits(&[label, command.as_bytes(), keys[0].as_bytes(), keys[1].as_bytes()])
            }
            Action::ResetAll => self.sheet.admits(&[b"Reset all keys"]),
        };
        let is_heading = |place: &usize| self.actions[*place].is_heading();
        self.shown = without_bare_headings((0..self.actions.len()).filter(is_wanted).collect(), is_heading);
        self.sheet.list.refill(self.shown.iter().map(is_heading), 0);
    }

    fn chosen(&self) -> Option<&Action> {
        self.shown.get(self.sheet.list.chosen).map(|&place| &self.actions[place])
    }

    fn draw_keys(&self, pen: &mut Pen<'_>, y: i32, command: &str, host: &Host<'_>) {
        let (end, on_pad) = (pen.width - MARGIN, host.hardware.pad_in_use);
        let columns: &[_] = match pen.width >= WIDTH && !host.hardware.pads.is_empty() {
            true => &[(false, KEYS_X, BUTTONS_X - LETTER), (true, BUTTONS_X, end)],
            false => &[(on_pad, KEYS_X, end)],
        };
        for &(on_pad, x, end) in columns {
            pen.text(x, y, pen.fitted(names(&host.console.bindings, command, on_pad), end - x));
        }
    }
}

impl Page for Keys {
    fn list(&mut self) -> &mut List {
        &mut self.sheet.list
    }

    fn sheet(&mut self) -> Option<&mut Sheet> {
        Some(&mut self.sheet)
    }

    fn update(&mut self, host: &Host<'_>) {
        if self.sheet.take_new_filter() {
            self.fill_list(host);
        }
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        self.sheet.draw(pen, host.time());
        for (row, y) in self.sheet.list.rows() {
            match &self.actions[self.shown[row]] {
                Action::Heading(words) => self.sheet.draw_heading(pen, y, words),
                Action::ResetAll => pen.text(2 * MARGIN, y, "Reset all keys"),
                Action::Bind { label, command, .. } => {
                    pen.tinted(2 * MARGIN, y, pen.fitted(label, KEYS_X - 3 * MARGIN));
                    match self.waiting && row == self.sheet.list.chosen {
                        true => pen.text(KEYS_X, y, "?"),
                        false => self.draw_keys(pen, y, command, host),
                    }
                }
            }
        }
        let cancel = if host.hardware.pad_in_use { "Start" } else { "Escape" };
        match self.chosen() {
            _ if self.waiting => {
                self.sheet.draw_help(pen, format!("Press a key or a button. {cancel} cancels."))
            }
            Some(Action::Bind { command, .. }) if command == "+altmodifier" => self
                .sheet
                .draw_help(pen, "While this is held, each button has a second action. Hold it to bind one."),
            Some(Action::Bind { label, command, .. }) => {
                self.sheet.draw_help(pen, format!("{label} ({command})"))
            }
            Some(_) => self.sheet.draw_help(pen, "Go back to the game's own keys."),
            None => self.sheet.draw_notice(pen, ""),
        }
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        let bindings = &mut host.console.bindings;
        match (self.chosen().cloned(), press.key) {
            _ if press.repeat => return Reply::Nothing,
            (Some(Action::ResetAll), Key::ENTER) => {
                return Reply::Open(dialog::ask_warily(
                    "Give every key the game's own action?",
                    "resetbinds",
                ));
            }
            (_, Key::ESCAPE | Key::START) => self.waiting = false,
            (Some(Action::Bind { command, author, .. }), key) if self.waiting => {
                if keys_for(bindings, &command, is_button(key)).len() >= MOST_KEYS {
                    unbind(bindings, &command, is_button(key));
                }
                bindings.set(key, command, Provenance { source: Source::Player, author });
                self.waiting = false;
            }
            (Some(Action::Bind { .. }), Key::ENTER) => self.waiting = true,
            (Some(Action::Bind { command, .. }), Key::DEL) => {
                unbind(bindings, &command, host.hardware.pad_in_use)
            }
            _ => return Reply::Nothing,
        }
        Reply::Changed
    }

    fn hints(&self) -> Vec<Hint> {
        match self.chosen() {
            Some(Action::Bind { .. }) => vec![(Key::ENTER, "Bind"), (Key::DEL, "Unbind")],
            Some(_) => vec![(Key::ENTER, "Select")],
            None => Vec::new(),
        }
    }

    fn wants_any_key(&self) -> bool {
        self.waiting
    }
}
