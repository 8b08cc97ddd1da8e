//! The console: it runs queued text, and gives its caller the commands that belong to others.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use bstr::{BString, ByteSlice};

use crate::buffer::{Buffer, Runaway};
use crate::own_commands::ConsoleCommand;
use crate::provenance::Script;
use crate::visit::Visit;
use crate::{Args, Author, Bindings, Command, Key, Log, Provenance, Source, Variables, common, quoted};

/// A line from a server that has no end is dropped at this length.
const MAX_STUFFED_LINE: usize = 1 << 16;

/// Commands that have been [set aside](Console::set_queue_aside).
#[derive(Debug)]
pub struct Queue(Buffer);

/// Variables, aliases, bindings, the command buffer and the log.
#[derive(Debug)]
pub struct Console {
    pub variables: Variables,
    pub bindings: Bindings,
    pub log: Log,
    pub(crate) aliases: BTreeMap<Vec<u8>, Script>,
    pub(crate) buffer: Buffer,
    pub(crate) visit: Option<Visit>,
    /// The buttons that are held by a command with no key, as `+mlook` is by a config.
    pub(crate) latched: BTreeSet<Vec<u8>>,
    pub(crate) commands: BTreeMap<&'static [u8], &'static str>,
    pub(crate) game_commands: BTreeSet<Vec<u8>>,
    /// The start of a line that a server is sending.
    stuffed: Vec<u8>,
    /// What was not understood since the queue last ran dry, each as a kind and a name.
    pub(crate) unknown: Vec<(&'static str, BString)>,
}

impl Default for Console {
    fn default() -> Self {
        let mut console = Self {
            variables: Variables::default(),
            bindings: Bindings::default(),
            log: Log::default(),
            aliases: BTreeMap::new(),
            buffer: Buffer::default(),
            visit: None,
            latched: BTreeSet::new(),
            commands: BTreeMap::new(),
            game_commands: BTreeSet::new(),
            stuffed: Vec::new(),
            unknown: Vec::new(),
        };
        console.variables.declare(common::VARIABLES);
        console.declare_commands::<ConsoleCommand>();
        console
    }
}

impl Console {
    /// Prints text in Quake's character set. Pieces join until a line break.
    pub fn print(&mut self, text: impl AsRef<[u8]>) {
        self.log.print(text.as_ref());
    }

    /// Prints as [`Console::print`] does, if `developer` is set.
    pub fn debug(&mut self, text: impl AsRef<[u8]>) {
        if self.variables.flag(&common::DEVELOPER) {
            self.print(text);
        }
    }

    /// Prints one of the engine's own messages on a line of its own.
    pub fn print_line(&mut self, message: impl Display) {
        self.log.print_line(&message.to_string());
    }

    /// Queues the player's commands. Put other people's text into them through [`quoted`].
    pub fn queue(&mut self, text: impl AsRef<[u8]>) {
        self.queue_from(text, Source::Player);
    }

    /// Queues commands after all others.
    pub fn queue_from(&mut self, text: impl AsRef<[u8]>, from: impl Into<Provenance>) {
        let from = from.into();
        let outcome = self.buffer_of(from.source).push_back(text.as_ref(), from);
        self.report(outcome);
    }

    /// Queues commands before all others, as `exec` does.
    pub fn insert(&mut self, text: impl AsRef<[u8]>, from: impl Into<Provenance>) {
        let from = from.into();
        let outcome = self.buffer_of(from.source).push_front(text.as_ref(), from);
        self.report(outcome);
    }

    /// Queues text from game code or a demo. Pieces join, and each line is queued when its line break arrives.
    pub fn stuff(&mut self, text: impl AsRef<[u8]>) {
        self.stuffed.extend_from_slice(text.as_ref());
        if let Some(last_break) = self.stuffed.rfind_byte(b'\n') {
            let lines: Vec<u8> = self.stuffed.drain(..=last_break).collect();
            self.queue_from(lines, Source::Server);
        } else if self.stuffed.len() > MAX_STUFFED_LINE {
            self.stuffed.clear();
        }
    }

    /// Drops a server's queued commands, and undoes its changes to bindings and personal settings.
    pub fn forget_server(&mut self) {
        self.stuffed.clear();
        self.buffer.discard(Source::Server);
        self.forget_stranger();
        self.variables.forget_level();
        self.bindings.forget_server();
    }

    /// Takes back the defaults that a game's scripts set, and what its code did, before another game starts.
    pub fn forget_game(&mut self) {
        self.bindings.unbind_all(Source::Game);
        self.variables.forget_game();
    }

    /// Runs queued commands up to the next declared one that is not the console's own, and returns that.
    /// `None` means that the queue is empty, or held by `wait`.
    pub fn next_command(&mut self) -> Option<Args> {
        loop {
            let Some(args) = self.buffer.pop().or_else(|| self.visit.as_mut()?.pop()) else {
                self.report_unknown();
                return None;
            };
            let name = args.name().to_ascii_lowercase();
            let is_engines = self.commands.contains_key(&name[..]);
            if is_engines && self.stranger(args.source).is_some_and(|visit| !visit.commands.has(&name)) {
                self.debug(format!("A server or a demo may not use {}\n", args.name()));
            } else if let Some(command) = ConsoleCommand::parse(&name) {
                self.run(command, &args);
            } else if is_engines {
                self.note_controls(&name, &args);
                return Some(args);
            } else if self.game_commands.contains(&name) {
                return Some(args);
            } else if let Some(Script { text, author }) = self.alias(&name).cloned() {
                self.insert(text, args.provenance().opening(author));
            } else if self.variables.entry(&name).is_some() {
                self.show_or_set(&args);
            } else {
                self.note_unknown("command", args.name(), args.source);
            }
        }
    }

    /// Ends a `wait`. Call it once a tick.
    pub fn resume(&mut self) {
        self.buffer.resume();
        self.visit.iter_mut().for_each(Visit::resume);
    }

    /// The first of the queued commands.
    pub fn upcoming(&self) -> Option<&Args> {
        self.buffer.first()
    }

    /// Takes all queued commands out of the way of those that are queued next.
    pub fn set_queue_aside(&mut self) -> Queue {
        Queue(std::mem::take(&mut self.buffer))
    }

    /// Puts them back, ahead of any that have not been run meanwhile.
    pub fn take_queue_back(&mut self, Queue(earlier): Queue) {
        let later = std::mem::replace(&mut self.buffer, earlier);
        self.buffer.append(later);
    }

    /// Whether no command is queued.
    pub fn is_idle(&self) -> bool {
        self.buffer.is_empty() && self.visit.as_ref().is_none_or(|visit| visit.buffer.is_empty())
    }

    /// Queues what `key` is bound to. A repeat of a key that is down does nothing.
    pub fn key_down(&mut self, key: Key) {
        if let Some(script) = self.bindings.press(key) {
            self.queue_for_key(script);
        }
    }

    /// Queues the `-` command for each `+` command that pressing `key` ran.
    pub fn key_up(&mut self, key: Key) {
        if let Some(script) = self.bindings.release(key) {
            self.queue_for_key(script);
        }
    }

    /// Lets go of every key.
    pub fn release_keys(&mut self) {
        self.bindings.held().into_iter().for_each(|key| self.key_up(key));
    }

    /// The player's own bindings and settings, as one command each, in a fixed order.
    pub fn chosen_settings(&self) -> Vec<BString> {
        let bindings = self.bindings.chosen().map(|(key, Script { text, author })| {
            let command = if *author == Author::Player || text.is_empty() { "bind" } else { "modbind" };
            bstr::join(" ", [command.into(), quoted(key.to_string()), quoted(text)]).into()
        });
        let mut variables: Vec<BString> = (self.variables.entries())
            .filter_map(|(name, entry)| {
                let value = quoted(entry.setting.chosen.as_ref().filter(|_| entry.storage.is_saved())?);
                Some(bstr::join(" ", [b"seta".into(), quoted(name), value]).into())
            })
            .collect();
        variables.sort();
        bindings.chain(variables).collect()
    }

    fn queue_for_key(&mut self, Script { text, author }: Script) {
        self.queue_from(text, Provenance::from(Source::Player).opening(author));
    }

    fn report(&mut self, outcome: Result<(), Runaway>) {
        if outcome.is_err() {
            self.print_line(
                "Too many queued commands: does an alias or a config call itself? All were dropped.",
            );
        }
    }
}
