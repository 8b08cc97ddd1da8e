//! The menu of controls.

use temblor_console::{Bindings, Key, Source};

use super::list::List;
use super::{Page, Reply, dialog, draw_advice};
use crate::Host;
use crate::input::Press;
use crate::pen::Pen;
use crate::wrap::first_columns;

/// Giving an action more keys than this replaces those that it has.
const MOST_KEYS: usize = 3;
const KEYS_X: i32 = 144;
const KEYS_COLUMNS: usize = 21;

const ACTIONS: &[(&str, &str)] = &[
    ("Forward", "+forward"),
    ("Back", "+back"),
    ("Step left", "+moveleft"),
    ("Step right", "+moveright"),
    ("Jump", "+jump"),
    ("Attack", "+attack"),
    ("Next weapon", "impulse 10"),
    ("Last weapon", "impulse 12"),
    ("Run or walk", "+speed"),
    ("Swim up", "+moveup"),
    ("Swim down", "+movedown"),
    ("Zoom", "+zoom"),
    ("Show scores", "+showscores"),
    ("Turn left", "+left"),
    ("Turn right", "+right"),
    ("Look up", "+lookup"),
    ("Look down", "+lookdown"),
    ("Level the view", "centerview"),
    ("Sidestep", "+strafe"),
    ("Weapon 1", "impulse 1"),
    ("Weapon 2", "impulse 2"),
    ("Weapon 3", "impulse 3"),
    ("Weapon 4", "impulse 4"),
    ("Weapon 5", "impulse 5"),
    ("Weapon 6", "impulse 6"),
    ("Weapon 7", "impulse 7"),
    ("Weapon 8", "impulse 8"),
    ("Quick save", "save quick"),
    ("Quick load", "load quick"),
    ("Pause", "pause"),
    ("Chat", "messagemode"),
    ("Screenshot", "screenshot"),
    ("Console", "toggleconsole"),
];

/// The actions, and a last row that resets them.
struct Keys {
    list: List,
    waiting: bool,
}

pub fn keys() -> Box<dyn Page> {
    Box::new(Keys { list: List::of_text(ACTIONS.len() + 1), waiting: false })
}

/// The keys for `command`. A gamepad's buttons are left alone.
fn keys_for(bindings: &Bindings, command: &str) -> Vec<Key> {
    bindings.keys_for(command).filter(|&key| key < Key::ABUTTON).collect()
}

fn unbind(bindings: &mut Bindings, command: &str) {
    keys_for(bindings, command).into_iter().for_each(|key| bindings.set(key, "", Source::Player));
}

fn reset(host: &mut Host<'_>) -> Reply {
    host.console.queue("resetbinds");
    Reply::Back
}

impl Page for Keys {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        pen.heading(4, "gfx/ttl_cstm", "Controls");
        for (row, y) in self.list.rows() {
            let Some(&(label, command)) = ACTIONS.get(row) else {
                pen.tinted(16, y, "Reset all keys");
                continue;
            };
            pen.tinted(16, y, label);
            let names: Vec<_> =
                keys_for(&host.console.bindings, command).iter().map(Key::to_string).collect();
            let text = match &names[..] {
                _ if self.waiting && row == self.list.chosen => "?".into(),
                [] => "---".into(),
                _ => names.join(", ").to_ascii_uppercase(),
            };
            pen.text(KEYS_X, y, first_columns(text.as_bytes(), KEYS_COLUMNS));
        }
        self.list.draw_marks(pen, 4, host.time());
        let advice = match ACTIONS.get(self.list.chosen) {
            _ if self.waiting => "Press a key or a button.\nEscape cancels.",
            Some(_) => "Enter adds a key.\nBackspace clears them.",
            None => "Go back to the game's own keys.",
        };
        draw_advice(pen, advice);
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        let bindings = &mut host.console.bindings;
        match (ACTIONS.get(self.list.chosen), press.key) {
            _ if press.repeat => return Reply::Nothing,
            (None, Key::ENTER) => {
                return Reply::Open(dialog::ask("Give every key the game's own action?", reset));
            }
            (_, Key::ESCAPE) => self.waiting = false,
            (Some((_, command)), key) if self.waiting => {
                if keys_for(bindings, command).len() >= MOST_KEYS {
                    unbind(bindings, command);
                }
                bindings.set(key, command, Source::Player);
                self.waiting = false;
            }
            (Some(_), Key::ENTER) => self.waiting = true,
            (Some((_, command)), Key::BACKSPACE | Key::DEL) => unbind(bindings, command),
            _ => return Reply::Nothing,
        }
        Reply::Changed
    }

    fn wants_any_key(&self) -> bool {
        self.waiting
    }
}
