//! Who asked for a change, and whose wish wins.

use bstr::BString;

/// Where a command came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    /// Typed, bound to a key, or chosen in a menu. Its settings are stored.
    #[default]
    Player,
    /// The command line and `autoexec.cfg`. They win over what is stored, for this run only.
    Launch,
    /// The game's start-up scripts. They set defaults, which give way to the two above.
    Game,
    /// Game code, a demo or another machine's server. Its changes take effect, but are never stored.
    Server,
}

/// A value in force, and what each source last asked for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Setting {
    pub value: BString,
    pub default: BString,
    pub chosen: Option<BString>,
    pub launched: Option<BString>,
}

impl Setting {
    pub fn new(default: &[u8]) -> Self {
        Self { value: default.into(), default: default.into(), ..Self::default() }
    }

    pub fn set(&mut self, value: &[u8], source: Source) {
        match source {
            Source::Player => (self.chosen, self.launched) = (Some(value.into()), None),
            Source::Launch => self.launched = Some(value.into()),
            Source::Game => self.default = value.into(),
            Source::Server => return self.value = value.into(),
        }
        self.restore();
    }

    pub fn reset(&mut self, source: Source) {
        self.set(&self.default.clone(), source);
        if source == Source::Player {
            self.chosen = None;
        }
    }

    /// The value that holds when no server has a say.
    pub fn own_value(&self) -> &BString {
        self.launched.as_ref().or(self.chosen.as_ref()).unwrap_or(&self.default)
    }

    /// Undoes what a server did.
    pub fn restore(&mut self) {
        self.value = self.own_value().clone();
    }
}
