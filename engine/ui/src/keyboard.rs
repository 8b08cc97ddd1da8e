//! Which keys are down, and which of them repeats.

use temblor_console::Key;

use crate::input::Press;

/// The seconds until a gamepad's held direction first repeats, and then between repeats.
const DELAY: f64 = 0.35;
const PERIOD: f64 = 0.07;

#[derive(Debug, Default)]
pub struct Keyboard {
    /// Whether the last press was used up, so that the character it types is not wanted.
    pub muted: bool,
    held: Vec<Key>,
    /// The one key whose repeats count: the last to go down, if the focus has not moved since.
    repeating: Option<Key>,
    next_repeat: f64,
}

impl Keyboard {
    pub fn holds(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Takes a key going down or repeating at `time`. A repeat that does not count gives nothing.
    pub fn press(&mut self, key: Key, time: f64) -> Option<Press> {
        let repeat = self.holds(key);
        if !repeat {
            self.held.push(key);
            (self.repeating, self.next_repeat) = (Some(key), time + DELAY);
        }
        // Ctrl with Alt is how some layouts reach their third level.
        let ctrl = self.holds(Key::CTRL) && !self.holds(Key::ALT);
        let ctrl = ctrl || (cfg!(target_os = "macos") && self.holds(Key::COMMAND));
        (self.repeating == Some(key)).then(|| Press { key, repeat, shift: self.holds(Key::SHIFT), ctrl })
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
    }

    pub fn stop_repeating(&mut self) {
        self.repeating = None;
    }

    /// The gamepad's direction that should be pressed again at `time`. A keyboard repeats its keys by itself.
    pub fn take_repeat(&mut self, time: f64) -> Option<Key> {
        let is_direction = |key: &Key| (Key::DPAD_UP..=Key::DPAD_RIGHT).contains(key);
        let key =
            self.repeating.filter(|key| is_direction(key) && self.holds(*key) && time >= self.next_repeat)?;
        self.next_repeat = time + PERIOD;
        Some(key)
    }
}
