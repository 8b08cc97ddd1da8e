//! The server at work: everything that game code, physics and clients' commands may change, borrowed together.

use std::fmt::Display;
use std::ops::{Index, IndexMut};

use bstr::ByteSlice;
use temblor_assets::Assets;
use temblor_console::Console;
use temblor_net::{ServerMessage, Sound};
use temblor_progs::{Edict, EdictFields, Function, Host, Machine, RunError, StackEntry, Str, execute};

use crate::clients::Clients;
use crate::level::{Level, Record};
use crate::math::centre;
use crate::variables::{SV_GAMEPLAYFIX_RANDOM, Settings};

/// The result of anything that may run game code.
pub type Outcome<T = ()> = Result<T, RunError>;

/// Indexing by an edict gives its fields.
pub struct Game<'a> {
    pub machine: &'a mut Machine,
    pub level: &'a mut Level,
    pub clients: &'a mut Clients,
    pub settings: &'a mut Settings,
    pub console: &'a mut Console,
    /// There only while the map's entities spawn, which is when game code may precache.
    pub assets: Option<&'a Assets>,
}

impl Index<Edict> for Game<'_> {
    type Output = EdictFields;

    #[inline]
    fn index(&self, edict: Edict) -> &EdictFields {
        &self.machine.edicts[edict]
    }
}

impl IndexMut<Edict> for Game<'_> {
    #[inline]
    fn index_mut(&mut self, edict: Edict) -> &mut EdictFields {
        &mut self.machine.edicts[edict]
    }
}

impl Host for Game<'_> {
    fn machine(&mut self) -> &mut Machine {
        self.machine
    }

    fn builtin(&mut self, number: u32) -> Outcome {
        self.run_builtin(number)
    }

    fn trace(&mut self, place: &StackEntry) {
        self.console.print_line(place);
    }
}

impl Game<'_> {
    /// Ends the game, with a stack trace if game code is running.
    pub fn fail<T>(&self, message: impl Display) -> Outcome<T> {
        Err(self.machine.error(message))
    }

    pub fn text(&self, string: Str) -> &[u8] {
        self.machine.strings.get(string)
    }

    pub fn is_free(&self, edict: Edict) -> bool {
        self.machine.edicts.is_free(edict)
    }

    /// Tells game code the time.
    pub fn set_time(&mut self) {
        self.machine.globals.time = self.level.time as f32;
    }

    /// Calls game code with `self` and `other` set.
    pub fn call_with(&mut self, function: Function, this: Edict, other: Edict) -> Outcome {
        self.machine.globals.other = other.into();
        self.call(function, this)
    }

    /// Calls game code with `self` and `time` set.
    pub fn call_now(&mut self, function: Function, this: Edict) -> Outcome {
        self.set_time();
        self.call(function, this)
    }

    /// Calls game code with `self` set.
    pub fn call(&mut self, function: Function, this: Edict) -> Outcome {
        self.machine.globals.this = this.into();
        if !function.is_set() {
            let class = self.text(self[this].classname).as_bstr();
            return self.fail(format_args!("call to a null function for edict {} ({class})", this.number()));
        }
        execute(self, function)
    }

    /// Catches up with the console's variables, if any has changed.
    pub fn follow_variables(&mut self) {
        if self.settings.version != self.console.variables.changes() {
            self.read_variables();
        }
    }

    pub fn read_variables(&mut self) {
        let (library, variables) = (&mut self.level.library, &self.console.variables);
        *self.settings = Settings::read(variables);
        library.random_avoids_ends = variables.flag(&SV_GAMEPLAYFIX_RANDOM);
        library.follow_variables(self.machine, variables);
    }

    /// A blank edict: the first free one that has rested, or else a new one.
    pub fn spawn(&mut self) -> Outcome<Edict> {
        let Some(rested) = self.level.vacancies.take(self.level.time) else { return self.append_edict() };
        let edict = self.machine.edicts.resolve(rested);
        self.machine.edicts.clear(edict);
        Ok(edict)
    }

    pub fn append_edict(&mut self) -> Outcome<Edict> {
        let Some(edict) = self.machine.edicts.push() else {
            return self.fail(format_args!("too many entities ({})", self.machine.edicts.count()));
        };
        if self.level.records.len() <= edict.index() {
            self.level.records.resize_with(edict.index() + 1, Record::default);
        }
        Ok(edict)
    }

    /// Frees an edict. Only what would show or act is reset: game code goes on reading the rest.
    pub fn remove(&mut self, edict: Edict) {
        if edict == Edict::WORLD {
            return;
        }
        let fields = &mut self[edict];
        (fields.model, fields.modelindex, fields.frame, fields.skin, fields.colormap) = Default::default();
        (fields.origin, fields.angles, fields.solid, fields.takedamage) = Default::default();
        fields.nextthink = -1.0;
        self.machine.edicts.mark_free(edict);
        self.level.area.unlink(edict);
        self.level.records[edict.index()].presence.place(None);
        if self.clients.slot_of(edict).is_none() {
            self.level.vacancies.add(edict, self.level.time);
        }
    }

    /// The number of a precached sound that the protocol can name. One that is not precached is reported.
    pub fn sound_number(&mut self, name: Str) -> Option<u16> {
        let name = self.machine.strings.get(name);
        let number = self.level.precache.sounds.number(name).filter(|&number| number != 0);
        if number.is_none() {
            self.console.print_line(format_args!("The sound \"{}\" was not precached", name.as_bstr()));
            self.machine.note_printing(name.len());
        }
        number.filter(|&number| self.level.can_send(number))
    }

    /// Plays one of the engine's own sounds, if the game has it.
    pub fn start_plain_sound(&mut self, edict: Edict, name: &[u8]) {
        if let Some(sound) =
            self.level.precache.sounds.number(name).filter(|&number| self.level.can_send(number))
        {
            self.start_sound(edict, sound, 0, u8::MAX, 1.0);
        }
    }

    pub fn start_sound(&mut self, edict: Edict, sound: u16, channel: u8, volume: u8, attenuation: f32) {
        let fields = &self[edict];
        let (entity, origin) = (edict.number(), centre(fields.origin, fields.mins, fields.maxs));
        // Protocol 15 packs the entity and channel into 13 and 3 bits.
        let fits = self.level.protocol.is_extended() || (entity < 1 << 13 && channel < 1 << 3);
        if let Some(mut writer) = self.level.unreliable().filter(|_| fits) {
            writer.message(&ServerMessage::Sound(Sound {
                entity,
                channel,
                sound,
                volume,
                attenuation,
                origin,
            }));
        }
    }
}
