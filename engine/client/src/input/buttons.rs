//! Which buttons are held, and what happened to them since they were last read.

use crate::Button;

#[derive(Debug, Clone, Default)]
struct State {
    /// The keys that hold it; `None` stands for a command that was typed.
    keys: Vec<Option<i32>>,
    pressed: bool,
    released: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Buttons([State; Button::COUNT]);

impl Buttons {
    pub fn press(&mut self, button: Button, key: Option<i32>) {
        const MOST_KEYS: usize = 8;
        let state = &mut self.0[button as usize];
        state.pressed |= state.keys.is_empty();
        if !state.keys.contains(&key) && state.keys.len() < MOST_KEYS {
            state.keys.push(key);
        }
    }

    /// With no key it lets go of all, which frees a stuck button.
    pub fn release(&mut self, button: Button, key: Option<i32>) {
        let state = &mut self.0[button as usize];
        let was_held = !state.keys.is_empty();
        state.keys.retain(|&held| key.is_some() && held != key);
        state.released |= was_held && state.keys.is_empty();
    }

    pub fn is_held(&self, button: Button) -> bool {
        !self.0[button as usize].keys.is_empty()
    }

    /// Quake's guess at the share of the time since the last reading for which the button was down.
    pub fn take_share(&mut self, button: Button) -> f32 {
        let state = &mut self.0[button as usize];
        let changes = (std::mem::take(&mut state.pressed), std::mem::take(&mut state.released));
        match (!state.keys.is_empty(), changes) {
            (true, (false, _)) => 1.0,
            (true, (true, false)) => 0.5,
            (true, (true, true)) => 0.75,
            (false, (true, _)) => 0.25,
            (false, (false, _)) => 0.0,
        }
    }

    /// The share of `plus` less that of `minus`.
    pub fn take_axis(&mut self, plus: Button, minus: Button) -> f32 {
        self.take_share(plus) - self.take_share(minus)
    }
}
