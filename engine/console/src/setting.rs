//! Who asked for a change, and whose wish wins.

use bstr::BString;

/// Where a command came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    /// Typed, bound to a key, chosen in a menu, or in the player's own configs. Its settings are stored.
    #[default]
    Player,
    /// The game's start-up scripts. They set defaults, which give way to what the player chose.
    Game,
    /// Game code or a demo. Its changes take effect, but are never stored.
    Server,
}

/// A value in force, and the player's choice if they made one.
#[derive(Debug, Clone, Default)]
pub(crate) struct Setting {
    pub value: BString,
    pub default: BString,
    pub chosen: Option<BString>,
}

impl Setting {
    pub fn new(default: &[u8]) -> Self {
        Self { value: default.into(), default: default.into(), chosen: None }
    }

    pub fn set(&mut self, value: &[u8], source: Source) {
        match source {
            Source::Player => self.chosen = Some(value.into()),
            Source::Game => self.default = value.into(),
            Source::Server => {}
        }
        if source != Source::Game || self.chosen.is_none() {
            self.value = value.into();
        }
    }

    pub fn reset(&mut self, source: Source) {
        if source == Source::Player {
            self.chosen = None;
        }
        if source != Source::Game || self.chosen.is_none() {
            self.value = self.default.clone();
        }
    }

    /// Undoes what a server did.
    pub fn restore(&mut self) {
        self.value = self.chosen.as_ref().unwrap_or(&self.default).clone();
    }
}
