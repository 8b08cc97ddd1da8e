//! Builtins that talk to the console, and ask what the engine can do.

use bstr::ByteSlice;
use temblor_console::common::DEVELOPER;
use temblor_console::{Console, NameKind, Source, Storage};
use temblor_progs::RunError;

use crate::{Call, Library, Outcome, autocvars};

const LONGEST_COMMAND: usize = 1 << 20;
/// How many variables one machine may make with `registercvar`.
const MOST_REGISTERED: usize = 1024;

impl Library {
    /// Queues what `localcmd` was given with no line break: mappers seldom put one in an `info_command`.
    /// Call it when game code has had its turn.
    pub fn end_command(&mut self, console: &mut Console) {
        if !self.open_command.is_empty() {
            console.queue_from(std::mem::take(&mut self.open_command), Source::Server);
        }
    }
}

impl Call<'_> {
    pub(crate) fn error(&self) -> RunError {
        let mut text = Vec::new();
        self.machine.join_arguments(0, &mut text);
        self.machine.error(text.trim_ascii_end().as_bstr())
    }

    pub(crate) fn print(&mut self) {
        for index in 0..self.machine.argument_count() {
            let text = self.machine.text_argument(index);
            self.console.print(text);
            self.machine.note_printing(text.len());
        }
    }

    pub(crate) fn dprint(&mut self) {
        if self.console.variables.flag(&DEVELOPER) {
            self.print();
        }
    }

    pub(crate) fn cvar(&mut self) {
        self.machine.give(self.console.variables.find_number(self.machine.text_argument(0)).unwrap_or(0.0));
    }

    pub(crate) fn cvar_string(&mut self) {
        let text = self.console.variables.find_text(self.machine.text_argument(0));
        self.machine.give_text(text.unwrap_or_default());
    }

    pub(crate) fn cvar_set(&mut self) {
        let [name, value] = [0, 1].map(|index| self.machine.text_argument(index));
        if !self.console.variables.set(name, value, Source::Server) {
            self.console.debug(format!("cvar_set: there is no variable \"{}\"\n", name.as_bstr()));
        }
        self.library.follow_variables(self.machine, &self.console.variables);
    }

    /// Gives whether the variable is new.
    pub(crate) fn registercvar(&mut self) {
        let [name, value] = [0, 1].map(|index| self.machine.text_argument(index));
        let is_new = !name.is_empty()
            && self.console.kind_of(name).is_none()
            && self.library.registered < MOST_REGISTERED;
        if is_new {
            self.library.registered += 1;
            self.console.variables.create(name, value, Storage::Rule, autocvars::HELP);
        }
        self.machine.give(f32::from(is_new));
    }

    /// Pieces join, and each line is queued when it ends.
    pub(crate) fn localcmd(&mut self) -> Outcome {
        let open = &mut self.library.open_command;
        let before = open.len();
        self.machine.join_arguments(0, open);
        self.machine.note_printing(open.len() - before);
        if let Some(last) = open[before..].rfind_byte(b'\n') {
            self.console.queue_from(open.drain(..=before + last), Source::Server);
        }
        if open.len() > LONGEST_COMMAND {
            return Err(self.machine.error("localcmd: the command is too long"));
        }
        Ok(())
    }

    pub(crate) fn checkextension(&mut self) {
        let wanted = self.machine.text_argument(0);
        let is_there =
            self.library.offer.all_extensions().any(|name| wanted.eq_ignore_ascii_case(name.as_bytes()));
        self.machine.give(f32::from(is_there));
    }

    pub(crate) fn checkbuiltin(&mut self) {
        let wanted = self.machine.program().builtin_number(self.machine.globals.argument(0));
        self.machine.give(f32::from(wanted.is_some_and(|number| self.library.offer.has(number))));
    }

    pub(crate) fn checkcommand(&mut self) {
        self.machine.give::<f32>(match self.console.kind_of(self.machine.text_argument(0)) {
            None => 0.0,
            Some(NameKind::Command) => 1.0,
            Some(NameKind::Alias) => 2.0,
            Some(NameKind::Variable) => 3.0,
        });
    }
}
