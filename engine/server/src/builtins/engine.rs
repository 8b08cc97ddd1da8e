//! Builtins that talk to the engine: the console, precaching, errors and level changes.

use bstr::ByteSlice;
use temblor_console::{NameKind, Source, quoted};
use temblor_progs::{Edict, RunError, Str};

use crate::game::{Game, Outcome};
use crate::level::LONGEST_BACKLOG;

impl Game<'_> {
    pub(super) fn error(&mut self) -> Outcome {
        self.print_edict(self.this());
        Err(self.error_from_arguments())
    }

    /// Only `self` is lost, and the function goes on.
    pub(super) fn objerror(&mut self) {
        let error = self.error_from_arguments();
        self.console.print_line(format_args!("Removing an entity: {error}"));
        self.print_edict(self.this());
        self.remove(self.this());
    }

    fn error_from_arguments(&mut self) -> RunError {
        self.with_text(0, |game, text| game.machine.error(text.trim_ascii_end().as_bstr()))
    }

    /// Says once in a level that there is no tracing, and where it was asked for.
    pub(super) fn traceon(&mut self) {
        if !std::mem::replace(&mut self.level.has_declined_trace, true) {
            let notice = self.machine.error("traceon: Temblor does not list statements as they run");
            self.console.print_line(format_args!("{notice}"));
        }
    }

    pub(super) fn dprint(&mut self) {
        for index in 0..self.machine.argument_count() {
            self.console.debug(self.machine.text_argument(index));
        }
    }

    pub(super) fn print_edict(&mut self, edict: Edict) {
        self.console.print(self.machine.describe(edict));
    }

    pub(super) fn cvar(&mut self) {
        self.give(self.console.variables.find_number(self.machine.text_argument(0)).unwrap_or(0.0));
    }

    pub(super) fn cvar_set(&mut self) {
        let [name, value] = [0, 1].map(|index| self.machine.text_argument(index));
        if !self.console.variables.set(name, value, Source::Server) {
            self.console.debug(format!("cvar_set: there is no variable \"{}\"\n", name.as_bstr()));
        }
        self.follow_variables();
    }

    pub(super) fn checkextension(&mut self) {
        self.give(self.machine.text_argument(0).eq_ignore_ascii_case(b"FTE_QC_CHECKCOMMAND").into());
    }

    pub(super) fn checkcommand(&mut self) {
        let wanted = self.machine.text_argument(0);
        let found =
            self.console.names().into_iter().find(|known| wanted.eq_ignore_ascii_case(known.name.as_bytes()));
        self.give(found.map_or(0.0, |known| match known.kind {
            NameKind::Command => 1.0,
            NameKind::Alias => 2.0,
            NameKind::Variable => 3.0,
        }));
    }

    /// Pieces join, and each line is queued when it ends.
    pub(super) fn localcmd(&mut self) -> Outcome {
        let piece = self.machine.text_argument(0);
        let (ending, rest) = piece.split_at(piece.rfind_byte(b'\n').map_or(0, |last| last + 1));
        if !ending.is_empty() {
            let lines = [&std::mem::take(&mut self.level.open_command)[..], ending].concat();
            self.console.queue_from(lines, Source::Server);
        }
        self.level.open_command.extend_from_slice(rest);
        if self.level.open_command.len() > LONGEST_BACKLOG {
            return self.fail("localcmd: the command is too long");
        }
        Ok(())
    }

    /// The end of a tick ends a line too: mappers seldom put a line break in an `info_command`.
    pub fn end_local_command(&mut self) {
        if !self.level.open_command.is_empty() {
            self.console.queue_from(std::mem::take(&mut self.level.open_command), Source::Server);
        }
    }

    /// An exit may be touched many times before the command runs; only the first counts.
    pub(super) fn changelevel(&mut self) {
        if self.level.time >= self.level.next_exit {
            self.level.next_exit = f64::INFINITY;
            let map = self.machine.text_argument(0).trim_ascii();
            self.console.queue_from([b"changelevel ", quoted(map).as_slice()].concat(), Source::Server);
        }
    }

    pub(super) fn setspawnparms(&mut self) -> Outcome {
        let client = self.client_argument("setspawnparms")?;
        self.machine.globals.parms = self.clients[client].parms;
        Ok(())
    }

    /// Hands the named file to `add`, and the name back to game code.
    pub(super) fn precache(&mut self, add: impl FnOnce(&mut Self, &[u8]) -> Outcome) -> Outcome {
        let name: Str = self.machine.globals.argument(0);
        self.machine.globals.set_result(name);
        let name = self.text(name).to_vec();
        add(self, &name)
    }

    pub fn precache_sound(&mut self, name: &[u8]) -> Outcome {
        if self.level.precache.sounds.number(name).is_none() {
            self.assets_for(name)?;
            self.level.precache.sounds.add(name).ok_or_else(|| self.machine.error("too many sounds"))?;
        }
        Ok(())
    }

    pub fn precache_model(&mut self, name: &[u8]) -> Outcome {
        if self.level.precache.models().number(name).is_none() {
            let model =
                self.assets_for(name)?.model(&name.to_str_lossy()).or_else(|fault| self.fail(fault))?;
            self.level
                .precache
                .add_model(name, model)
                .ok_or_else(|| self.machine.error("too many models"))?;
        }
        Ok(())
    }

    fn assets_for(&self, name: &[u8]) -> Outcome<&temblor_assets::Assets> {
        let too_late =
            || self.fail(format_args!("\"{}\" can only be precached in a spawn function", name.as_bstr()));
        self.assets.map_or_else(too_late, Ok)
    }
}
