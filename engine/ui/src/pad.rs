//! A gamepad's buttons outside the game.

use temblor_console::Key;

/// The seconds until a held direction first repeats, and then between repeats.
const DELAY: f64 = 0.35;
const PERIOD: f64 = 0.07;

pub fn is_button(key: Key) -> bool {
    (Key::ABUTTON..=Key::BACK).contains(&key)
}

/// The key that `key` stands for in the menus and the console.
pub fn as_key(key: Key) -> Key {
    match key {
        Key::ABUTTON | Key::KP_ENTER => Key::ENTER,
        Key::BBUTTON => Key::ESCAPE,
        Key::XBUTTON => Key::DEL,
        Key::DPAD_UP => Key::UPARROW,
        Key::DPAD_DOWN => Key::DOWNARROW,
        Key::DPAD_LEFT => Key::LEFTARROW,
        Key::DPAD_RIGHT => Key::RIGHTARROW,
        Key::LSHOULDER => Key::PGUP,
        Key::RSHOULDER => Key::PGDN,
        _ => key,
    }
}

/// Repeats a held direction, as a keyboard does by itself.
#[derive(Debug, Default)]
pub struct Repeater {
    next: f64,
}

impl Repeater {
    pub fn restart(&mut self, time: f64) {
        self.next = time + DELAY;
    }

    /// Whether `key`, which is held, should be pressed again now.
    pub fn is_due(&mut self, key: Key, time: f64) -> bool {
        let is_due = (Key::DPAD_UP..=Key::DPAD_RIGHT).contains(&key) && time >= self.next;
        if is_due {
            self.next = time + PERIOD;
        }
        is_due
    }
}
