//! Builtins that place, move and find entities.

use bstr::ByteSlice;
use glam::Vec3;
use temblor_movement::Space;
use temblor_progs::{Bits, Edict, Machine};

use crate::codes::flag;
use crate::game::{Game, Outcome};
use crate::math::{stride, turned};

const LONGEST_DROP: f32 = 256.0;

/// How a search compares a field with the value that it seeks.
#[derive(Clone, Copy)]
pub enum Test {
    Text,
    Value,
    Flags,
}

impl Game<'_> {
    pub(super) fn setorigin(&mut self) -> Outcome {
        let edict = self.edict_argument(0)?;
        self[edict].origin = self.vector(1);
        self.link(edict);
        Ok(())
    }

    pub(super) fn setsize(&mut self) -> Outcome {
        let (edict, mins, maxs) = (self.edict_argument(0)?, self.vector(1), self.vector(2));
        if mins.cmpgt(maxs).any() {
            return self.fail(format_args!("setsize: the box from {mins} to {maxs} is inside out"));
        }
        self.resize(edict, mins, maxs);
        Ok(())
    }

    pub(super) fn setmodel(&mut self) -> Outcome {
        let (edict, name) = (self.edict_argument(0)?, self.machine.text_argument(1));
        let Some(number) = self.level.precache.models().number(name) else {
            return self.fail(format_args!("setmodel: \"{}\" was not precached", name.as_bstr()));
        };
        let model = self.machine.strings.lasting(self.level.precache.models().name(number));
        (self[edict].model, self[edict].modelindex) = (model, number.into());
        let shape = self.level.precache.shape(number);
        self.resize(edict, shape.mins, shape.maxs);
        Ok(())
    }

    fn resize(&mut self, edict: Edict, mins: Vec3, maxs: Vec3) {
        let fields = &mut self[edict];
        (fields.mins, fields.maxs, fields.size) = (mins, maxs, maxs - mins);
        self.link(edict);
    }

    pub(super) fn nextent(&mut self) -> Outcome {
        let next = self.machine.edicts.after(self.edict_argument(0)?).next();
        self.give_edict(next.unwrap_or_default());
        Ok(())
    }

    pub(super) fn find(&mut self) -> Outcome {
        let after = self.edict_argument(0)?;
        let Machine { edicts, strings, globals, .. } = &mut *self.machine;
        let (field, wanted) = (globals.argument::<u32>(1) as usize, strings.get(globals.argument(2)));
        let found = self.level.lookup.texts.find(edicts, strings, after, field, wanted);
        self.give_edict(found.unwrap_or_default());
        Ok(())
    }

    /// Gives the last of those found; each one's `chain` is the one before.
    pub(super) fn findradius(&mut self) {
        let (middle, radius) = (self.vector(0), self.float(1));
        let mut last = Edict::WORLD;
        for &edict in self.level.lookup.centres.within(&mut self.machine.edicts, middle, radius) {
            self.machine.edicts[edict].chain = std::mem::replace(&mut last, edict).into();
        }
        self.give_edict(last);
    }

    /// The next entity after the first argument whose field passes `test`.
    pub(super) fn find_next(&mut self, test: Test) -> Outcome {
        let found = self.passing(self.edict_argument(0)?, 1, test).next();
        self.give_edict(found.unwrap_or_default());
        Ok(())
    }

    /// As `findradius`, for all entities whose field passes `test`.
    pub(super) fn find_chain(&mut self, test: Test) {
        let mut last = Edict::WORLD;
        for edict in self.passing(Edict::WORLD, 0, test).collect::<Vec<_>>() {
            self[edict].chain = std::mem::replace(&mut last, edict).into();
        }
        self.give_edict(last);
    }

    /// The field is argument `first`, and the value that is sought comes after it.
    fn passing(&self, after: Edict, first: usize, test: Test) -> impl Iterator<Item = Edict> {
        let Machine { edicts, globals, strings, .. } = &*self.machine;
        let (field, wanted) = (globals.argument::<u32>(first) as usize, globals.argument::<f32>(first + 1));
        edicts.after(after).filter(move |&edict| match (test, edicts.field::<f32>(edict, field)) {
            (Test::Text, value) => strings.get(bytemuck::cast(value)) == strings.get(bytemuck::cast(wanted)),
            // An entity is sought by its bits.
            (Test::Value, value) => value == wanted || value.to_bits() == wanted.to_bits(),
            (Test::Flags, value) => Bits(value).any(Bits(wanted).get()),
        })
    }

    pub(super) fn copyentity(&mut self) -> Outcome {
        let (from, to) = (self.edict_argument(0)?, self.edict_argument(1)?);
        if to == Edict::WORLD || self.is_free(to) {
            return self.fail("copyentity: the copy would go to the world, or to a removed entity");
        }
        self.machine.edicts.copy(from, to);
        self.link(to);
        Ok(())
    }

    /// Turns toward `idealpitch` by at most `pitch_speed`.
    pub(super) fn changepitch(&mut self) -> Outcome {
        let (edict, field) = (self.edict_argument(0)?, self.machine.program().field(b"pitch_speed"));
        let speed = field.map_or(0.0, |field| self.machine.edicts.field(edict, field.offset));
        let fields = &mut self[edict];
        fields.angles.x = turned(fields.angles.x, fields.idealpitch, speed).unwrap_or(fields.angles.x);
        Ok(())
    }

    pub(super) fn droptofloor(&mut self) {
        let edict = self.this();
        let origin = self[edict].origin;
        let hit = self.trace_edict(edict, origin, origin.with_z(origin.z - LONGEST_DROP));
        let has_landed = hit.trace.fraction != 1.0 && !hit.trace.all_solid;
        if has_landed {
            self[edict].origin = hit.trace.end;
            self.link(edict);
            self.land(edict, &hit);
        }
        self.give(has_landed.into());
    }

    pub(super) fn checkbottom(&mut self) -> Outcome {
        let has_footing = self.has_footing(self.edict_argument(0)?);
        self.give(has_footing.into());
        Ok(())
    }

    pub(super) fn walkmove(&mut self) -> Outcome {
        let (monster, by) = (self.this(), stride(self.float(0), self.float(1)));
        let has_moved = self[monster].flags.any(flag::SUPPORTED) && self.take_step(monster, by)?;
        self.give(has_moved.into());
        Ok(())
    }

    pub(super) fn movetogoal(&mut self) -> Outcome {
        let monster = self.this();
        if self[monster].flags.any(flag::SUPPORTED) {
            return self.chase(monster, self.float(0));
        }
        self.give(0.0);
        Ok(())
    }
}
