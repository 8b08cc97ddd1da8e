//! Alt+Enter, which goes to fullscreen and back.

use temblor_console::{Key, Source, Variables};

use super::plan;
use super::variables::VID_FULLSCREEN;

#[derive(Debug, Default)]
pub struct Shortcut {
    alt_held: bool,
    /// Whether the Enter that is down belongs to the shortcut, so that its repeats do nothing.
    is_held: bool,
    /// The kind of fullscreen to go back to.
    last_fullscreen: u32,
}

impl Shortcut {
    /// Hears every key, and says whether it has used this one up.
    pub fn takes(&mut self, key: Key, down: bool, variables: &mut Variables) -> bool {
        match key {
            Key::ALT => self.alt_held = down,
            Key::ENTER | Key::KP_ENTER if !down => self.is_held = false,
            Key::ENTER | Key::KP_ENTER if self.is_held => return true,
            Key::ENTER | Key::KP_ENTER if self.alt_held => {
                let now = plan::number(variables, &VID_FULLSCREEN);
                let before = std::mem::replace(&mut self.last_fullscreen, now);
                let next = if now == 0 { before.max(1) } else { 0 };
                variables.set(VID_FULLSCREEN.name, next.to_string(), Source::Player);
                self.is_held = true;
                return true;
            }
            _ => {}
        }
        false
    }

    pub fn release_keys(&mut self) {
        (self.alt_held, self.is_held) = (false, false);
    }
}
