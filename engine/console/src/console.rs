//! The console: it runs queued text, and gives its caller the commands that belong to others.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use bstr::{BString, ByteSlice};

use crate::buffer::{Buffer, Runaway};
use crate::builtins::Builtin;
use crate::visit::Visit;
use crate::{Args, Bindings, Command, Key, Log, Source, Variables, common, quoted};

/// A line from a server that has no end is dropped at this length.
const MAX_STUFFED_LINE: usize = 1 << 16;

const MAX_GAME_COMMANDS: usize = 1024;

/// Any more unknown names in one batch of commands are only counted.
const MAX_UNKNOWN_SHOWN: usize = 6;

/// What a [`Name`] stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameKind {
    Command,
    Variable,
    Alias,
}

/// Something that can be typed, with its line of help. An alias's help is its text.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub name: String,
    pub kind: NameKind,
    pub help: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Alias {
    pub text: BString,
    /// What a server wrote keeps a server's rights, whoever calls it.
    pub from_server: bool,
}

/// Commands that have been [set aside](Console::set_queue_aside).
#[derive(Debug)]
pub struct Queue(Buffer);

/// Variables, aliases, bindings, the command buffer and the log.
#[derive(Debug)]
pub struct Console {
    pub variables: Variables,
    pub bindings: Bindings,
    pub log: Log,
    pub(crate) aliases: BTreeMap<Vec<u8>, Alias>,
    pub(crate) buffer: Buffer,
    pub(crate) visit: Option<Visit>,
    commands: BTreeMap<&'static [u8], &'static str>,
    game_commands: BTreeSet<Vec<u8>>,
    stuffed: Vec<u8>,
    /// What was not understood since the queue last ran dry, each as a kind and a name.
    unknown: Vec<(&'static str, BString)>,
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
            commands: BTreeMap::new(),
            game_commands: BTreeSet::new(),
            stuffed: Vec::new(),
            unknown: Vec::new(),
        };
        console.variables.declare(common::VARIABLES);
        console.declare_commands::<Builtin>();
        console
    }
}

impl Console {
    /// Makes a set of commands known, so that [`Console::next_command`] returns them.
    pub fn declare_commands<C: Command>(&mut self) {
        self.commands.extend(C::ALL.iter().map(|&(_, name, help)| (name.as_bytes(), help)));
    }

    /// Makes a command of a mod's known, and says whether it could. It hides an alias, but no command or variable.
    pub fn declare_game_command(&mut self, name: &[u8]) -> bool {
        let name = name.to_ascii_lowercase();
        let is_free = !self.commands.contains_key(&name[..]) && self.variables.entry(&name).is_none();
        let is_free = is_free && self.game_commands.len() < MAX_GAME_COMMANDS;
        self.game_commands.extend(is_free.then_some(name));
        is_free
    }

    /// Whether `name` is one of those.
    pub fn is_game_command(&self, name: &[u8]) -> bool {
        !self.game_commands.is_empty() && self.game_commands.contains(&name.to_ascii_lowercase())
    }

    /// Takes them all back.
    pub fn forget_game_commands(&mut self) {
        self.game_commands.clear();
    }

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
    pub fn queue_from(&mut self, text: impl AsRef<[u8]>, source: Source) {
        let outcome = self.buffer_of(source).push_back(text.as_ref(), source);
        self.report(outcome);
    }

    /// Queues commands before all others, as `exec` does.
    pub fn insert(&mut self, text: impl AsRef<[u8]>, source: Source) {
        let outcome = self.buffer_of(source).push_front(text.as_ref(), source);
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
        self.bindings.settings_mut().for_each(|setting| setting.restore());
    }

    /// Takes back the defaults that a game's scripts set, and what its code did, before another game starts.
    pub fn forget_game(&mut self) {
        self.bindings.settings_mut().for_each(|setting| setting.set(b"", Source::Game));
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
            if is_engines && self.stranger(args.source).is_some_and(|visit| !visit.admits(&name)) {
                self.debug(format!("A server or a demo may not use {}\n", args.name()));
            } else if let Some(builtin) = Builtin::parse(&name) {
                self.run_builtin(builtin, &args);
            } else if is_engines || self.game_commands.contains(&name) {
                return Some(args);
            } else if let Some(Alias { text, from_server }) = self.alias(&name).cloned() {
                self.insert(text, if from_server { Source::Server } else { args.source });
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
        if let Some((text, source)) = self.bindings.press(key) {
            self.queue_from(text, source);
        }
    }

    /// Queues the `-` command for each `+` command that pressing `key` ran.
    pub fn key_up(&mut self, key: Key) {
        if let Some((text, source)) = self.bindings.release(key) {
            self.queue_from(text, source);
        }
    }

    /// Lets go of every key.
    pub fn release_keys(&mut self) {
        self.bindings.held().into_iter().for_each(|key| self.key_up(key));
    }

    /// What `name` would be taken for at the start of a command.
    pub fn kind_of(&self, name: &[u8]) -> Option<NameKind> {
        let name = name.to_ascii_lowercase();
        if self.commands.contains_key(&name[..]) || self.game_commands.contains(&name) {
            Some(NameKind::Command)
        } else if self.alias(&name).is_some() {
            Some(NameKind::Alias)
        } else {
            self.variables.entry(&name).map(|_| NameKind::Variable)
        }
    }

    /// Every command, variable and alias, in alphabetical order.
    pub fn names(&self) -> Vec<Name> {
        let name = |name: &[u8], kind: NameKind, help: &[u8]| Name {
            name: name.to_str_lossy().into(),
            kind,
            help: help.to_str_lossy().into(),
        };
        let commands = self.commands.iter().map(|(own, help)| name(own, NameKind::Command, help.as_bytes()));
        let commands = commands.chain(
            self.game_commands.iter().map(|own| name(own, NameKind::Command, b"A command of this game's.")),
        );
        let variables =
            self.variables.entries().map(|(own, entry)| name(own, NameKind::Variable, entry.help.as_bytes()));
        let aliases = self
            .aliases
            .iter()
            .chain(self.visit.iter().flat_map(|visit| &visit.aliases))
            .map(|(own, alias)| name(own, NameKind::Alias, &alias.text));
        let mut names: Vec<Name> = commands.chain(variables).chain(aliases).collect();
        names.sort();
        names
    }

    /// The player's own bindings and settings, as one command each, in a fixed order.
    pub fn chosen_settings(&self) -> Vec<BString> {
        let bindings = self.bindings.chosen().map(|(key, commands)| {
            bstr::join(" ", [b"bind".into(), quoted(key.to_string()), quoted(commands)]).into()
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

    fn show_or_set(&mut self, args: &Args) {
        if args.count() > 0 {
            self.variables.set(args.name(), args.bytes(1), args.source);
        } else if let Some(entry) = self
            .variables
            .entry(args.name())
            .filter(|_| matches!(args.source, Source::Player | Source::Launch))
        {
            let (value, default) = (&entry.setting.value, &entry.setting.default);
            let message =
                format!("\"{}\" is \"{value}\" (default \"{default}\")\n{}", args.name(), entry.help);
            self.print_line(message);
        }
    }

    /// Games ship settings for many engines; only the player's own slips are worth a message.
    pub(crate) fn note_unknown(&mut self, kind: &'static str, name: &[u8], source: Source) {
        if matches!(source, Source::Player | Source::Launch) || self.variables.flag(&common::DEVELOPER) {
            self.unknown.push((kind, name.into()));
        }
    }

    /// One line for them all, as another engine's config has dozens.
    fn report_unknown(&mut self) {
        match &std::mem::take(&mut self.unknown)[..] {
            [] => {}
            [(kind, name)] => self.print_line(format_args!("Unknown {kind} \"{name}\"")),
            all => {
                let shown =
                    if self.variables.flag(&common::DEVELOPER) { all.len() } else { MAX_UNKNOWN_SHOWN };
                let names: Vec<String> = all.iter().take(shown).map(|(_, name)| name.to_string()).collect();
                let more = if all.len() > shown { "..." } else { "" };
                self.print_line(format_args!(
                    "Ignoring {} unknown names: {}{more}",
                    all.len(),
                    names.join(", ")
                ));
            }
        }
    }

    fn report(&mut self, outcome: Result<(), Runaway>) {
        if outcome.is_err() {
            self.print_line(
                "Too many queued commands: does an alias or a config call itself? All were dropped.",
            );
        }
    }
}
