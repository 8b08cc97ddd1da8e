//! The program's own entities. They are only records: nothing draws them or makes them think.

use temblor_progs::{Edict, Entity, Machine, Str};

use super::{Call, Outcome};

impl Call<'_> {
    fn edict(&self) -> Edict {
        self.module.machine.edicts.resolve(self.module.machine.globals.argument(0))
    }

    pub(super) fn spawn(&mut self) -> Outcome {
        let machine = &mut self.module.machine;
        let edict = self.module.removed.pop().or_else(|| machine.edicts.push());
        let edict = edict.ok_or_else(|| machine.error("no free edicts"))?;
        machine.edicts.clear(edict);
        machine.give(Entity::from(edict));
        Ok(())
    }

    pub(super) fn remove(&mut self) {
        let edict = self.edict();
        if edict != Edict::WORLD && !self.module.machine.edicts.is_free(edict) {
            self.module.machine.edicts.mark_free(edict);
            self.module.removed.push(edict);
        }
    }

    pub(super) fn wasfreed(&mut self) {
        self.give_truth(self.module.machine.edicts.is_free(self.edict()));
    }

    pub(super) fn find(&mut self) {
        self.give_next(|machine, edict| {
            let text: Str = machine.edicts.field(edict, machine.globals.argument::<u32>(1) as usize);
            machine.strings.get(text) == machine.text_argument(2)
        });
    }

    /// Gives the first entity after the argument that `is_wanted`, or else the world.
    pub(super) fn give_next(&mut self, is_wanted: impl Fn(&Machine, Edict) -> bool) {
        let machine = &self.module.machine;
        let found = machine.edicts.after(self.edict()).find(|&edict| is_wanted(machine, edict));
        self.module.machine.give(Entity::from(found.unwrap_or(Edict::WORLD)));
    }
}
