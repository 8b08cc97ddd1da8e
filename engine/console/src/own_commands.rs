//! The commands that the console runs itself.

use bstr::ByteSlice;

use self::ConsoleCommand::*;
use crate::provenance::Script;
use crate::visit::MOST_NAMES;
use crate::{Args, Author, Command, Console, Key, NameKind, Source, Storage};

crate::commands! {
    pub(crate) enum ConsoleCommand {
        Alias "alias" "alias [NAME [COMMANDS]]: makes a new command. With no commands, lists the aliases that start with NAME.",
        Unalias "unalias" "unalias NAME: removes an alias.",
        UnaliasAll "unaliasall" "Removes every alias.",
        Bind "bind" "bind KEY [COMMANDS]: makes a key run commands. With only a key, shows them.",
        ModBind "modbind" "modbind KEY COMMANDS: as bind, with only the rights of a mod's configs. Keys that a mod chose are stored so.",
        Unbind "unbind" "unbind KEY: makes a key do nothing.",
        UnbindAll "unbindall" "Makes every key do nothing.",
        BindList "bindlist" "Lists the bound keys.",
        ResetBinds "resetbinds" "Gives every key the game's own binding again.",
        Echo "echo" "echo TEXT: prints the text.",
        Wait "wait" "Holds the commands after it until the next tick.",
        Set "set" "set NAME VALUE: sets a variable, making it if there is none.",
        SetSaved "seta" "seta NAME VALUE: as set, and a variable that it makes is stored with your settings.",
        Toggle "toggle" "toggle VARIABLE: turns it from 0 to 1, or from anything else to 0.",
        Cycle "cycle" "cycle VARIABLE VALUE VALUE...: moves it on to the next of the values.",
        Increase "inc" "inc VARIABLE [AMOUNT]: adds the amount, or 1.",
        Reset "reset" "reset VARIABLE: gives it its default.",
        ResetAll "resetall" "Gives every variable its default.",
        ResetSaved "resetcfg" "Gives every stored setting its default.",
        VariableList "cvarlist" "cvarlist [PREFIX]: lists variables, with their values and help.",
        CommandList "cmdlist" "cmdlist [PREFIX]: lists commands, with their help.",
        Find "find" "find WORD: lists the commands, variables and aliases that have the word in their name or help.",
        Apropos "apropos" "apropos WORD: the same as find.",
        Clear "clear" "Empties the console.",
    }
}

impl ConsoleCommand {
    fn fewest_arguments(self) -> usize {
        match self {
            Unalias | Bind | ModBind | Unbind | Toggle | Increase | Reset | Find | Apropos => 1,
            Set | SetSaved | Cycle => 2,
            _ => 0,
        }
    }
}

impl Console {
    pub(crate) fn run(&mut self, command: ConsoleCommand, args: &Args) {
        if args.count() < command.fewest_arguments() {
            return self.print_line(command.usage());
        }
        let (name, source) = (args.bytes(1), args.source);
        let word = args.text(1).to_ascii_lowercase();
        match command {
            Alias if args.count() < 2 => self.list(Some(NameKind::Alias), |name, _| name.starts_with(&word)),
            Alias => self.make_alias(args),
            Unalias => _ = self.aliases_of(source).remove(&name.to_ascii_lowercase()),
            UnaliasAll => self.aliases_of(source).clear(),
            Bind | ModBind | Unbind => self.bind(command, args),
            UnbindAll => self.bindings.unbind_all(source),
            ResetBinds => self.bindings.reset_all(source),
            BindList => {
                let keys: Vec<Key> = self.bindings.iter().map(|(key, _)| key).collect();
                keys.into_iter().for_each(|key| self.show_binding(key));
            }
            Echo => self.print([&args.joined(1)[..], b"\n"].concat()),
            Wait => self.buffer_of(source).wait(),
            Set | SetSaved => {
                self.make_variable(name, command == SetSaved, source);
                self.set_variable(name, args.bytes(2), args);
            }
            Toggle | Cycle | Increase | Reset => self.adjust(command, args),
            ResetAll | ResetSaved => {
                for name in self.variables.names() {
                    let saved =
                        self.variables.entry(&name).is_some_and(|entry| entry.storage == Storage::Saved);
                    if saved || command == ResetAll {
                        self.variables.reset(name, args.provenance());
                    }
                }
            }
            VariableList => self.list(Some(NameKind::Variable), |name, _| name.starts_with(&word)),
            CommandList => self.list(Some(NameKind::Command), |name, _| name.starts_with(&word)),
            Find | Apropos => {
                self.list(None, |name, help| {
                    name.contains(&word) || help.to_ascii_lowercase().contains(&word)
                });
            }
            Clear => self.log.clear(),
        }
    }

    /// What a variable's name does as a command.
    pub(crate) fn show_or_set(&mut self, args: &Args) {
        if args.count() > 0 {
            self.set_variable(args.name(), args.bytes(1), args);
        } else if let Some(entry) = self.variables.entry(args.name()).filter(|_| args.source.is_players()) {
            let (value, default) = (&entry.setting.value, &entry.setting.default);
            let message =
                format!("\"{}\" is \"{value}\" (default \"{default}\")\n{}", args.name(), entry.help);
            self.print_line(message);
        }
    }

    fn set_variable(&mut self, name: &[u8], value: &[u8], args: &Args) {
        // Mods with bots ask for more slots, and the player has to know why there are none.
        if args.author == Author::Game && self.is_shut_to(name, args.author) {
            let name = name.as_bstr();
            self.print_line(format_args!(
                "only the player may set {name}, and not a game's or mod's configs, keys or aliases"
            ));
        }
        self.variables.set(name, value, args.provenance());
    }

    fn is_shut_to(&self, name: &[u8], author: Author) -> bool {
        self.variables.entry(name).is_some_and(|entry| entry.is_shut_to(author))
    }

    fn make_variable(&mut self, name: &[u8], is_saved: bool, source: Source) {
        if let Some(visit) = self.visit.as_mut().filter(|_| source == Source::Server) {
            if self.variables.entry(name).is_none() && visit.variables.len() < MOST_NAMES {
                visit.variables.insert(name.to_ascii_lowercase());
                self.variables.create(name, b"", Storage::Rule, "Made by a server or a demo.");
            }
        } else {
            self.variables.create(name, b"", Storage::Rule, "Made by a set or seta command.");
            if is_saved {
                self.variables.keep(name);
            }
        }
    }

    fn make_alias(&mut self, args: &Args) {
        let (name, author) = (args.bytes(1).to_ascii_lowercase(), args.author);
        // Under a variable's name it would swallow what the player sets, such as a password.
        let is_variable = self.variables.entry(&name).is_some();
        let is_refused = match self.stranger(args.source) {
            Some(visit) => is_variable || visit.aliases.len() >= MOST_NAMES,
            None => self.is_shut_to(&name, author),
        };
        if !is_refused {
            self.aliases_of(args.source).insert(name, Script { text: args.joined(2), author });
        }
    }

    fn bind(&mut self, command: ConsoleCommand, args: &Args) {
        let from = args.provenance().opening(if command == ModBind { Author::Game } else { Author::Player });
        match Key::parse(args.bytes(1)) {
            Some(key) if command == Unbind => self.bindings.set(key, "", from),
            Some(key) if args.count() == 1 => self.show_binding(key),
            Some(key) => self.bindings.set(key, args.joined(2), from),
            None => self.note_unknown("key", args.bytes(1), args.source),
        }
    }

    fn show_binding(&mut self, key: Key) {
        let commands =
            self.bindings.get(key).map_or("is not bound".into(), |commands| format!("\"{commands}\""));
        self.print_line(format_args!("{key} {commands}"));
    }

    /// Changes a variable according to its present value.
    fn adjust(&mut self, command: ConsoleCommand, args: &Args) {
        let (name, from) = (args.bytes(1), args.provenance());
        let (Some(number), Some(text)) = (self.variables.find_number(name), self.variables.find_text(name))
        else {
            return self.print_line(format_args!("There is no variable \"{name}\""));
        };
        match command {
            Toggle => self.variables.set_number(name, (number == 0.0).into(), from),
            Increase => {
                let amount = if args.count() > 1 { args.number(2) } else { 1.0 };
                self.variables.set_number(name, number + amount, from)
            }
            Cycle => {
                let is_current = |&index: &usize| {
                    let value = args.bytes(index);
                    value
                        .to_str_lossy()
                        .parse()
                        .map_or(value.eq_ignore_ascii_case(text), |value: f32| value == number)
                };
                let next = (2..args.count()).find(is_current).map_or(2, |index| index + 1);
                self.variables.set(name, args.bytes(next), from)
            }
            _ => self.variables.reset(name, from),
        };
    }

    fn list(&mut self, kind: Option<NameKind>, wanted: impl Fn(&str, &str) -> bool) {
        let mut names = self.names();
        names.retain(|entry| kind.is_none_or(|kind| kind == entry.kind) && wanted(&entry.name, &entry.help));
        for entry in &names {
            let value = self.variables.find_text(&entry.name).filter(|_| entry.kind == NameKind::Variable);
            let value = value.map(|value| format!(" \"{value}\"")).unwrap_or_default();
            self.print_line(format_args!("{}{value} - {}", entry.name, entry.help));
        }
        self.print_line(format_args!("{} found", names.len()));
    }
}
