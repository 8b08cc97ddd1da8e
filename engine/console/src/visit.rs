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
/// A longer command is dropped, which bounds its aliases and variables.
const LONGEST_COMMAND: usize = 4096;
/// Only an alias that calls itself many times over queues more. Then all are dropped.
const MOST_QUEUED: usize = 1 << 15;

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
    /// The commands that take back the buttons and the impulse that it has given.
    releases: BTreeSet<Vec<u8>>,
    commands_run: usize,
}

impl Visit {
    pub fn new(commands: Names) -> Self {
        let (buffer, aliases, variables, releases, commands_run) = Default::default();
        Self { commands, buffer, aliases, variables, releases, commands_run }
    }

    pub fn pop(&mut self) -> Option<Args> {
        if self.buffer.len() > MOST_QUEUED {
            self.buffer.discard(Source::Server);
        }
        while self.commands_run < MOST_COMMANDS {
            let command = self.buffer.pop()?;
            self.commands_run += 1;
            if command.line().len() <= LONGEST_COMMAND {
                return Some(command);
            }
        }
        None
    }

    pub fn resume(&mut self) {
        self.buffer.resume();
        self.commands_run = 0;
    }

    /// Whether it may run one of the engine's commands.
    pub fn admits(&mut self, name: &[u8]) -> bool {
        let is_allowed = self.commands.has(name);
        match name {
            [b'+', button @ ..] if is_allowed => _ = self.releases.insert([b"-", button].concat()),
            [b'-', ..] => _ = self.releases.remove(name),
            // A demo makes no moves, so this would wait for the player's next game.
            b"impulse" if is_allowed => _ = self.releases.insert(b"impulse 0".into()),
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
        let Visit { variables, releases, .. } = std::mem::replace(visit, Visit::new(visit.commands));
        self.variables.forget_stranger(&variables);
        // Ahead of the player's own commands, which may press the same again.
        releases.into_iter().for_each(|release| self.insert(release, Source::Player));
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

#[test]
fn an_alias_that_breeds_is_dropped_within_a_tick() {
    let mut console = Console::default();
    console.begin_visit(Rights { commands: Names(&["alias"]), variables: Names(&[]) });
    console.stuff(format!("alias a \"{}\"; a\n", "a;".repeat(100)));
    assert_eq!(console.next_command(), None);
    assert!(console.is_idle());
}
