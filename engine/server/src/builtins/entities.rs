//! Builtins that place, move and find entities.

use bstr::ByteSlice;
use glam::Vec3;
use temblor_progs::{Edict, Machine};

use crate::codes::flag;
use crate::game::{Game, Outcome};
use crate::math::stride;

const LONGEST_DROP: f32 = 256.0;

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
