//! Builtins that talk to the engine: the console, precaching, errors and level changes.

use bstr::ByteSlice;
use temblor_console::{Source, quoted};
use temblor_progs::{Edict, RunError, Str};

use crate::game::{Game, Outcome};
use crate::precache::LONGEST_NAME;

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

    pub(super) fn print_edict(&mut self, edict: Edict) {
        let text = self.machine.describe(edict);
        self.machine.note_printing(text.len());
        self.console.print(text);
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
        self.machine.give(name);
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
        if name.len() > LONGEST_NAME {
            return self
                .fail(format_args!("the name of a model or sound may have at most {LONGEST_NAME} letters"));
        }
        let too_late =
            || self.fail(format_args!("\"{}\" can only be precached in a spawn function", name.as_bstr()));
        self.assets.map_or_else(too_late, Ok)
    }
}
