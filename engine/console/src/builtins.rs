//! The commands that the console runs itself.

use bstr::ByteSlice;

use crate::console::Alias;
use crate::visit::MOST_NAMES;
use crate::{Args, Command, Console, Key, NameKind, Source, Storage};

crate::commands! {
    pub(crate) enum Builtin {
        Alias "alias" "alias NAME COMMANDS: makes a new command. With less, shows one or all.",
        Unalias "unalias" "unalias NAME: removes an alias.",
        UnaliasAll "unaliasall" "Removes every alias.",
        Bind "bind" "bind KEY COMMANDS: makes a key run commands. With only a key, shows them.",
        Unbind "unbind" "unbind KEY: makes a key do nothing.",
        UnbindAll "unbindall" "Makes every key do nothing.",
        BindList "bindlist" "Lists the bound keys.",
        ResetBinds "resetbinds" "Gives every key the game's own binding again.",
        Echo "echo" "echo TEXT: prints the text.",
        Wait "wait" "Holds the commands after it until the next tick.",
        Set "set" "set NAME VALUE: sets a variable, making it if there is none.",
        SetSaved "seta" "seta NAME VALUE: as set, and stores it with the settings unless it is the engine's own.",
        Toggle "toggle" "toggle VARIABLE: turns it from 0 to 1, or from anything else to 0.",
        Cycle "cycle" "cycle VARIABLE VALUE VALUE...: moves it on to the next of the values.",
        Increase "inc" "inc VARIABLE AMOUNT: adds the amount, or 1.",
        Reset "reset" "reset VARIABLE: gives it its default.",
        ResetAll "resetall" "Gives every variable its default.",
        ResetSaved "resetcfg" "Gives every stored setting its default.",
        VariableList "cvarlist" "cvarlist PREFIX: lists variables, with their values and help.",
        CommandList "cmdlist" "cmdlist PREFIX: lists commands, with their help.",
        Find "find" "find WORD: lists the names whose name or help holds the word.",
        Apropos "apropos" "apropos WORD: the same as find.",
        Clear "clear" "Empties the console.",
    }
}

impl Builtin {
    fn fewest_arguments(self) -> usize {
        use Builtin::*;
        match self {
            Unalias | Bind | Unbind | Toggle | Increase | Reset | Find | Apropos => 1,
            Set | SetSaved | Cycle => 2,
            _ => 0,
        }
    }
}

impl Console {
    pub(crate) fn run_builtin(&mut self, builtin: Builtin, args: &Args) {
        if args.count() < builtin.fewest_arguments() {
            return self.print_line(format_args!("Usage: {}", Builtin::ALL[builtin as usize].2));
        }
        let (name, source) = (args.bytes(1), args.source);
        let word = args.text(1).to_ascii_lowercase();
        match builtin {
            Builtin::Alias if args.count() < 2 => {
                self.list(Some(NameKind::Alias), |name, _| name.starts_with(&word))
            }
            Builtin::Alias
                if self.stranger(source).is_some_and(|visit| visit.aliases.len() >= MOST_NAMES) => {}
            // It would swallow what the player sets, such as a password.
            Builtin::Alias if self.stranger(source).is_some() && self.variables.entry(name).is_some() => {}
            Builtin::Alias => {
                let alias = Alias { text: args.joined(2), from_server: source == Source::Server };
                self.aliases_of(source).insert(name.to_ascii_lowercase(), alias);
            }
            Builtin::Unalias => _ = self.aliases_of(source).remove(&name.to_ascii_lowercase()),
            Builtin::UnaliasAll => self.aliases_of(source).clear(),
            Builtin::Bind | Builtin::Unbind => self.bind(args, builtin == Builtin::Unbind),
            Builtin::UnbindAll => self.bindings.settings_mut().for_each(|key| key.set(b"", source)),
            Builtin::ResetBinds => self.bindings.settings_mut().for_each(|key| key.reset(source)),
            Builtin::BindList => {
                let keys: Vec<Key> = self.bindings.iter().map(|(key, _)| key).collect();
                keys.into_iter().for_each(|key| self.show_binding(key));
            }
            Builtin::Echo => self.print([&args.joined(1)[..], b"\n"].concat()),
            Builtin::Wait => self.buffer_of(source).wait(),
            Builtin::Set | Builtin::SetSaved
                if let Some(visit) = self.visit.as_mut().filter(|_| source == Source::Server) =>
            {
                if self.variables.entry(name).is_none() && visit.variables.len() < MOST_NAMES {
                    visit.variables.insert(name.to_ascii_lowercase());
                    self.variables.create(name, b"", Storage::Rule, "Made by a server or a demo.");
                }
                self.variables.set(name, args.bytes(2), source);
            }
            Builtin::Set | Builtin::SetSaved => {
                let storage = if builtin == Builtin::SetSaved { Storage::SavedRule } else { Storage::Rule };
                self.variables.create(name, b"", storage, "Made by a set or seta command.");
                if builtin == Builtin::SetSaved {
                    self.variables.keep(name);
                }
                self.variables.set(name, args.bytes(2), source);
            }
            Builtin::Toggle | Builtin::Cycle | Builtin::Increase | Builtin::Reset => {
                self.adjust(builtin, args)
            }
            Builtin::ResetAll | Builtin::ResetSaved => {
                for name in self.variables.names() {
                    let saved =
                        self.variables.entry(&name).is_some_and(|entry| entry.storage == Storage::Saved);
                    if saved || builtin == Builtin::ResetAll {
                        self.variables.reset(name, source);
                    }
                }
            }
            Builtin::VariableList => self.list(Some(NameKind::Variable), |name, _| name.starts_with(&word)),
            Builtin::CommandList => self.list(Some(NameKind::Command), |name, _| name.starts_with(&word)),
            Builtin::Find | Builtin::Apropos => {
                self.list(None, |name, help| {
                    name.contains(&word) || help.to_ascii_lowercase().contains(&word)
                });
            }
            Builtin::Clear => self.log.clear(),
        }
    }

    fn bind(&mut self, args: &Args, unbind: bool) {
        match Key::parse(args.bytes(1)) {
            Some(key) if unbind => self.bindings.set(key, "", args.source),
            Some(key) if args.count() == 1 => self.show_binding(key),
            Some(key) => self.bindings.set(key, args.joined(2), args.source),
            None => self.note_unknown("key", args.bytes(1), args.source),
        }
    }

    fn show_binding(&mut self, key: Key) {
        let commands =
            self.bindings.get(key).map_or("is not bound".into(), |commands| format!("\"{commands}\""));
        self.print_line(format_args!("{key} {commands}"));
    }

    /// Changes a variable according to its present value.
    fn adjust(&mut self, builtin: Builtin, args: &Args) {
        let (name, source) = (args.bytes(1), args.source);
        let (Some(number), Some(text)) = (self.variables.find_number(name), self.variables.find_text(name))
        else {
            return self.print_line(format_args!("There is no variable \"{name}\""));
        };
        match builtin {
            Builtin::Toggle => self.variables.set_number(name, (number == 0.0).into(), source),
            Builtin::Increase => {
                let amount = if args.count() > 1 { args.number(2) } else { 1.0 };
                self.variables.set_number(name, number + amount, source)
            }
            Builtin::Cycle => {
                let is_current = |&index: &usize| {
                    let value = args.bytes(index);
                    value
                        .to_str_lossy()
                        .parse()
                        .map_or(value.eq_ignore_ascii_case(text), |value: f32| value == number)
                };
                let next = (2..args.count()).find(is_current).map_or(2, |index| index + 1);
                self.variables.set(name, args.bytes(next), source)
            }
            _ => self.variables.reset(name, source),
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
