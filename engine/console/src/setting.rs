//! A variable's value or a key's commands, and whose wish wins.

use crate::Source;

/// A value in force, and what each source last asked for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Setting<T> {
    pub value: T,
    pub default: T,
    pub chosen: Option<T>,
    pub launched: Option<T>,
}

impl<T: Clone> Setting<T> {
    pub fn new(default: T) -> Self {
        Self { value: default.clone(), default, chosen: None, launched: None }
    }

    pub fn set(&mut self, value: T, source: Source) {
        match source {
            Source::Player => (self.chosen, self.launched) = (Some(value), None),
            Source::Launch => self.launched = Some(value),
            Source::Game => self.default = value,
            Source::Server => return self.value = value,
        }
        self.restore();
    }

    pub fn reset(&mut self, source: Source) {
        self.set(self.default.clone(), source);
        if source == Source::Player {
            self.chosen = None;
        }
    }

    /// The value that holds when no server has a say.
    pub fn own_value(&self) -> &T {
        self.launched.as_ref().or(self.chosen.as_ref()).unwrap_or(&self.default)
    }

    /// Undoes what a server did.
    pub fn restore(&mut self) {
        self.value = self.own_value().clone();
    }
}
