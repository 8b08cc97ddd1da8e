//! While a stranger's server or a demo is being played, what it sends is held to a list and kept apart, so that it
//! can neither hold up the player's own commands nor leave anything behind.

use std::collections::{BTreeMap, BTreeSet};

use crate::buffer::Buffer;
use crate::console::Alias;
use crate::{Args, Console, Source};

/// The most aliases that a stranger may make, and the most variables.
pub(crate) const MOST_NAMES: usize = 1024;
/// The most of its commands that run between two ticks.
const MOST_COMMANDS: usize = 1024;

/// Names, apart by spaces. One that ends in `*` stands for all that start so, and one after `!` is an exception.
#[derive(Debug, Clone, Copy)]
pub struct Names(pub &'static [&'static str]);

impl Names {
    /// Whether `name`, in lower case, is among them.
    pub fn has(self, name: &[u8]) -> bool {
        let is_match = |pattern: &str| {
            pattern
                .strip_suffix('*')
                .map_or(name == pattern.as_bytes(), |start| name.starts_with(start.as_bytes()))
        };
        let patterns = || self.0.iter().flat_map(|line| line.split(' '));
        patterns().any(|pattern| !pattern.starts_with('!') && is_match(pattern))
            && !patterns().filter_map(|pattern| pattern.strip_prefix('!')).any(is_match)
    }
}

/// What a stranger may use of the engine's own. Rules, and the names that a mod has made, are always open to it.
#[derive(Debug, Clone, Copy)]
pub struct Rights {
    pub commands: Names,
    pub variables: Names,
}

#[derive(Debug)]
pub(crate) struct Visit {
    pub commands: Names,
    pub buffer: Buffer,
    /// They hide the player's own.
    pub aliases: BTreeMap<Vec<u8>, Alias>,
    pub variables: BTreeSet<Vec<u8>>,
    /// The buttons that it has pressed, without their `+`.
    buttons: BTreeSet<Vec<u8>>,
    commands_run: usize,
}

impl Visit {
    pub fn new(commands: Names) -> Self {
        let (buffer, aliases, variables, buttons, commands_run) = Default::default();
        Self { commands, buffer, aliases, variables, buttons, commands_run }
    }

    pub fn pop(&mut self) -> Option<Args> {
        (self.commands_run < MOST_COMMANDS).then(|| self.buffer.pop())?.inspect(|_| self.commands_run += 1)
    }

    pub fn resume(&mut self) {
        self.buffer.resume();
        self.commands_run = 0;
    }

    /// Whether it may run one of the engine's commands.
    pub fn admits(&mut self, name: &[u8]) -> bool {
        let is_allowed = self.commands.has(name);
        match name {
            [b'+', button @ ..] if is_allowed => _ = self.buttons.insert(button.into()),
            [b'-', button @ ..] => _ = self.buttons.remove(button),
            _ => {}
        }
        is_allowed
    }
}

impl Console {
    /// From now on [`Source::Server`] is a stranger with these rights.
    pub fn begin_visit(&mut self, rights: Rights) {
        self.end_visit();
        self.visit = Some(Visit::new(rights.commands));
        self.variables.open_to_stranger = Some(rights.variables);
    }

    /// Undoes all that the stranger did, if there is one, and gives game code its rights back.
    pub fn end_visit(&mut self) {
        if self.visit.is_some() {
            self.forget_server();
            (self.visit, self.variables.open_to_stranger) = (None, None);
        }
    }

    pub(crate) fn forget_stranger(&mut self) {
        let Some(visit) = &mut self.visit else { return };
        let Visit { variables, buttons, .. } = std::mem::replace(visit, Visit::new(visit.commands));
        self.variables.forget_stranger(&variables);
        for button in buttons {
            self.queue([b"-", &button[..]].concat());
        }
    }

    /// The visit, if a command from `source` is a stranger's.
    pub(crate) fn stranger(&mut self, source: Source) -> Option<&mut Visit> {
        self.visit.as_mut().filter(|_| source == Source::Server)
    }

    pub(crate) fn buffer_of(&mut self, source: Source) -> &mut Buffer {
        self.visit
            .as_mut()
            .filter(|_| source == Source::Server)
            .map_or(&mut self.buffer, |visit| &mut visit.buffer)
    }

    pub(crate) fn aliases_of(&mut self, source: Source) -> &mut BTreeMap<Vec<u8>, Alias> {
        self.visit
            .as_mut()
            .filter(|_| source == Source::Server)
            .map_or(&mut self.aliases, |visit| &mut visit.aliases)
    }

    pub(crate) fn alias(&self, name: &[u8]) -> Option<&Alias> {
        self.visit.as_ref().and_then(|visit| visit.aliases.get(name)).or_else(|| self.aliases.get(name))
    }
}
