//! The functions that the engine gives to game code.
//!
//! To add one, write a method of [`Game`] in the file for its subject and give it a line in the table here.

mod engine;
mod entities;
mod math;
mod messages;
mod senses;

use std::fmt::Display;
use std::io::Write;

use bstr::ByteSlice;
use glam::Vec3;
use temblor_progs::{Edict, Entity};

use crate::game::{Game, Outcome};

/// A number for the rerelease's questions to which the answer is always no. No engine uses one this high.
const ALWAYS_ZERO: u32 = 1 << 20;

/// The rerelease declares builtins as `#0` and binds them by name, and its first version moved three prints.
pub fn bind(name: &[u8], number: u32) -> u32 {
    match (number, name.to_ascii_lowercase().as_slice()) {
        (90, b"centerprint") | (0, b"ex_centerprint") => 73,
        (91, b"bprint") | (0, b"ex_bprint") => 23,
        (92, b"sprint") | (0, b"ex_sprint") => 24,
        (0, b"ex_localsound") => 80,
        (0, b"ex_finalefinished" | b"ex_checkplayerexflags" | b"ex_walkpathtogoal") => ALWAYS_ZERO,
        (0, b"checkextension") => 99,
        (0, b"checkcommand") => 294,
        _ => number,
    }
}

impl Game<'_> {
    pub fn run_builtin(&mut self, number: u32) -> Outcome {
        match number {
            1 => self.makevectors(),
            2 => self.setorigin()?,
            3 => self.setmodel()?,
            4 => self.setsize()?,
            6 => return self.fail("break statement"),
            7 => self.random(),
            8 => self.sound()?,
            9 => self.normalize(),
            10 => self.error()?,
            11 => self.objerror(),
            12 => self.vlen(),
            13 => self.vectoyaw(),
            14 => self.spawn().map(|edict| self.give_edict(edict))?,
            15 => self.edict_argument(0).map(|edict| self.remove(edict))?,
            16 => self.traceline()?,
            17 => self.checkclient(),
            18 => self.find()?,
            19 | 76 => self.precache(Self::precache_sound)?,
            20 | 75 => self.precache(Self::precache_model)?,
            21 => self.stuffcmd()?,
            22 => self.findradius(),
            23 => self.bprint(),
            24 => self.sprint()?,
            25 => self.dprint(),
            26 => self.ftos(),
            27 => self.vtos(),
            28 => self.machine.edicts.all().for_each(|edict| self.print_edict(edict)),
            29 => self.traceon(),
            // traceoff
            30 => {}
            31 => self.edict_argument(0).map(|edict| self.print_edict(edict))?,
            32 => self.walkmove()?,
            34 => self.droptofloor(),
            35 => self.lightstyle(),
            36 => self.rint(),
            37 => self.give(self.float(0).floor()),
            38 => self.give(self.float(0).ceil()),
            40 => self.checkbottom()?,
            41 => self.give(self.contents_at(self.vector(0)).0 as f32),
            43 => self.give(self.float(0).abs()),
            44 => self.aim()?,
            45 => self.cvar(),
            46 => self.localcmd()?,
            47 => self.nextent()?,
            48 => self.particle(),
            49 => self.turn(self.this()),
            51 => self.vectoangles(),
            52 | 53 => self.write(|writer, value: f32| _ = writer.u8(value as i32 as u8))?,
            54 => self.write(|writer, value: f32| _ = writer.u16(value as i32 as u16))?,
            55 => self.write(|writer, value: f32| _ = writer.i32(value as i32))?,
            56 => self.write(|writer, value| _ = writer.coord(value))?,
            57 => self.write(|writer, value| _ = writer.angle(value))?,
            58 => self.write_string()?,
            59 => self.write_entity()?,
            67 => self.movetogoal()?,
            // precache_file only tells the compiler what to pack.
            68 | 77 => self.precache(|_, _| Ok(()))?,
            69 => self.makestatic()?,
            70 => self.changelevel(),
            72 => self.cvar_set(),
            73 => self.centerprint()?,
            74 => self.ambientsound(),
            78 => self.setspawnparms()?,
            79 | ALWAYS_ZERO => self.give(0.0),
            80 => self.localsound()?,
            99 => self.checkextension(),
            294 => self.checkcommand(),
            _ => {
                let name = self.machine.builtin_name().as_bstr();
                return self.fail(format_args!("this engine has no builtin #{number} ({name})"));
            }
        }
        Ok(())
    }

    fn float(&self, index: usize) -> f32 {
        self.machine.globals.argument(index)
    }

    fn vector(&self, index: usize) -> Vec3 {
        self.machine.globals.argument(index)
    }

    fn edict_argument(&self, index: usize) -> Outcome<Edict> {
        let entity: Entity = self.machine.globals.argument(index);
        self.machine
            .edicts
            .get(entity)
            .map_or_else(|| self.fail(format_args!("there is no entity {}", entity.0)), Ok)
    }

    /// Hands the string arguments from `first` on, as one text, to `act`.
    fn with_text<T>(&mut self, first: usize, act: impl FnOnce(&mut Self, &[u8]) -> T) -> T {
        let mut text = std::mem::take(&mut self.level.scratch.text);
        text.clear();
        (first..self.machine.argument_count())
            .for_each(|index| text.extend(self.machine.text_argument(index)));
        let result = act(self, &text);
        self.level.scratch.text = text;
        result
    }

    /// QuakeC's `self`.
    fn this(&self) -> Edict {
        self.machine.edicts.resolve(self.machine.globals.this)
    }

    fn give(&mut self, value: f32) {
        self.machine.globals.set_result(value);
    }

    fn give_vector(&mut self, value: Vec3) {
        self.machine.globals.set_result(value);
    }

    fn give_edict(&mut self, edict: Edict) {
        self.machine.globals.set_result(Entity::from(edict));
    }

    fn give_text(&mut self, text: impl Display) {
        let buffer = &mut self.level.scratch.text;
        buffer.clear();
        // Writing to a `Vec` cannot fail.
        let _ = write!(buffer, "{text}");
        let string = self.machine.strings.temporary(buffer);
        self.machine.globals.set_result(string);
    }
}
