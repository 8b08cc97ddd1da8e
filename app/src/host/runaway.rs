//! Stops game code, or a mod's config, whose commands lead to more of them for ever, so that no frame would come.

use temblor_console::{Args, Author, Command};

use super::commands::HostCommand;
use crate::error::{Error, Result};

/// A map may hand on to another as it starts, but not many in a row.
const MOST_LEVELS: usize = 32;
const MOST_COMMANDS: usize = 1 << 16;

/// What they have asked for in one run of the command buffer.
#[derive(Default)]
pub(super) struct Requests {
    levels: usize,
    commands: usize,
}

impl Requests {
    pub fn count(&mut self, args: &Args) -> Result {
        use HostCommand::*;
        let who = match args.author {
            Author::Player => return Ok(()),
            Author::Game => "a config of the game",
            Author::Server => "game code",
        };
        self.commands += 1;
        if let Some(Map | ChangeLevel | Restart | ReloadMap | Load | Game) = HostCommand::parse(args.name()) {
            self.levels += 1;
        }
        if self.levels > MOST_LEVELS {
            Err(Error::Runaway { who, what: "it starts level after level" })
        } else if self.commands > MOST_COMMANDS {
            Err(Error::Runaway { who, what: "it gives commands without end" })
        } else {
            Ok(())
        }
    }
}
