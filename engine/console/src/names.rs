//! The names that the console knows, and what it says of those that it does not.

use bstr::ByteSlice;

use crate::{Command, Console, Source, common};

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

    /// Games ship settings for many engines; only the player's own slips are worth a message.
    pub(crate) fn note_unknown(&mut self, kind: &'static str, name: &[u8], source: Source) {
        if source.is_players() || self.variables.flag(&common::DEVELOPER) {
            self.unknown.push((kind, name.into()));
        }
    }

    /// One line for them all, as another engine's config has dozens.
    pub(crate) fn report_unknown(&mut self) {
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
}
