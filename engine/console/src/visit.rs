//! While a stranger's server or a demo is being played, what it sends is held to a list and kept apart, so that it
//! can neither hold up the player's own commands nor leave anything behind.

use std::collections::{BTreeMap, BTreeSet};

use crate::buffer::Buffer;
use crate::provenance::Script;
use crate::{Args, Console, Names, Rights, Source};

/// The most aliases that a stranger may make, and the most variables.
pub(crate) const MOST_NAMES: usize = 1024;
/// The most of its commands that run between two ticks.
const MOST_COMMANDS: usize = 1024;
/// A longer command is dropped, which bounds its aliases and variables.
const LONGEST_COMMAND: usize = 4096;
/// Only an alias that calls itself many times over queues more. Then all are dropped.
const MOST_QUEUED: usize = 1 << 15;

#[derive(Debug)]
pub(crate) struct Visit {
    pub commands: Names,
    pub buffer: Buffer,
    /// They hide the player's own.
    pub aliases: BTreeMap<Vec<u8>, Script>,
    pub variables: BTreeSet<Vec<u8>>,
    /// The buttons that it has touched, and whether it left each one down.
    buttons: BTreeMap<Vec<u8>, bool>,
    has_given_impulse: bool,
    commands_run: usize,
}

impl Visit {
    pub fn new(commands: Names) -> Self {
        let (buffer, aliases, variables, buttons, has_given_impulse, commands_run) = Default::default();
        Self { commands, buffer, aliases, variables, buttons, has_given_impulse, commands_run }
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

    /// Notes one of the engine's commands that is about to run, if it is one that leaving has to undo or redo.
    pub(crate) fn note_controls(&mut self, name: &[u8], args: &Args) {
        let visit = self.visit.as_mut().filter(|_| args.source == Source::Server);
        match (visit, name) {
            (Some(visit), [sign @ (b'+' | b'-'), button @ ..]) => {
                visit.buttons.insert(button.into(), *sign == b'+');
            }
            (Some(visit), b"impulse") => visit.has_given_impulse = true,
            (None, [b'+', button @ ..]) if args.count() == 0 => _ = self.latched.insert(button.into()),
            (None, [b'-', button @ ..]) if args.count() == 0 => _ = self.latched.remove(button),
            _ => {}
        }
    }

    pub(crate) fn forget_stranger(&mut self) {
        let Some(visit) = &mut self.visit else { return };
        let Visit { variables, buttons, has_given_impulse, .. } =
            std::mem::replace(visit, Visit::new(visit.commands));
        self.variables.forget_stranger(&variables);
        let mut undoing = Vec::new();
        for (button, is_down) in buttons {
            undoing.extend(is_down.then(|| [b"-", &button[..]].concat()));
            undoing.extend(self.latched.contains(&button).then(|| [b"+", &button[..]].concat()));
        }
        // A demo makes no moves, so its impulse would wait for the player's next game.
        undoing.extend(has_given_impulse.then(|| b"impulse 0".into()));
        // Ahead of the player's own commands, which may press the same again.
        self.insert(bstr::join("\n", undoing), Source::Player);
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

    pub(crate) fn aliases_of(&mut self, source: Source) -> &mut BTreeMap<Vec<u8>, Script> {
        self.visit
            .as_mut()
            .filter(|_| source == Source::Server)
            .map_or(&mut self.aliases, |visit| &mut visit.aliases)
    }

    pub(crate) fn alias(&self, name: &[u8]) -> Option<&Script> {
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
