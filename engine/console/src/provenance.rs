//! Where a command came from, and who wrote it.

use bstr::BString;

/// How a command came to be run. It decides how long what it sets lasts, and whose wish wins.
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

impl Source {
    /// Whether the player set it going, and so expects to hear of what goes wrong.
    pub fn is_players(self) -> bool {
        matches!(self, Self::Player | Self::Launch)
    }
}

/// Who wrote a command, the most trusted first. It decides what the command may do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Author {
    /// The person at this machine.
    #[default]
    Player,
    /// The maker of a game's or mod's configs, even when the player runs one or presses a key that it bound.
    Game,
    /// Game code, a demo or another machine's server.
    Server,
}

/// Both. Made from a [`Source`] alone, it has that source's usual author.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Provenance {
    pub source: Source,
    pub author: Author,
}

impl From<Source> for Provenance {
    fn from(source: Source) -> Self {
        let author = match source {
            Source::Player | Source::Launch => Author::Player,
            Source::Game => Author::Game,
            Source::Server => Author::Server,
        };
        Self { source, author }
    }
}

impl Provenance {
    /// That of the text which a command with this one opens, if `author` wrote it. Neither lends the other its rights.
    pub fn opening(self, author: Author) -> Self {
        match self.author.max(author) {
            Author::Server => Source::Server.into(),
            author => Self { author, ..self },
        }
    }
}

/// Commands that are kept for later, as an alias or on a key.
#[derive(Debug, Clone, Default)]
pub(crate) struct Script {
    pub text: BString,
    pub author: Author,
}
