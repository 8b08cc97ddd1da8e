//! Recording where entities are, and telling game code what touched what.

use glam::Vec3;
use temblor_progs::Edict;

use super::GENEROSITY;
use crate::area::Layer;
use crate::codes::{flag, solid};
use crate::game::{Game, Outcome};
use crate::grid::Bounds;

impl Game<'_> {
    /// Records where an entity now is. Call it after changing its origin, size or solidity.
    pub fn link(&mut self, edict: Edict) {
        if edict == Edict::WORLD || self.is_free(edict) {
            return;
        }
        let fields = &mut self.machine.edicts[edict];
        // Moves stop just short of what they hit, so boxes are grown to meet.
        let margin =
            if fields.flags.any(flag::ITEM) { Vec3::new(GENEROSITY, GENEROSITY, 0.0) } else { Vec3::ONE };
        fields.absmin = fields.origin + fields.mins - margin;
        fields.absmax = fields.origin + fields.maxs + margin;
        let bounds = Bounds::of(fields);
        self.level.records[edict.index()].presence.place((fields.modelindex != 0.0).then_some(bounds));
        match fields.solid {
            solid::NOT => self.level.area.unlink(edict),
            solid::TRIGGER => self.level.area.link(edict, Layer::Triggers, bounds),
            _ => self.level.area.link(edict, Layer::for_solid(fields, &bounds), bounds),
        }
    }

    /// Links an entity, and runs the touch function of each trigger that it is in.
    pub fn link_and_touch(&mut self, edict: Edict) -> Outcome {
        self.link(edict);
        if edict == Edict::WORLD || self.is_free(edict) || self[edict].solid == solid::NOT {
            return Ok(());
        }
        // Touch functions move things and so come back here; each visit uses the top of one stack.
        let mut stack = std::mem::take(&mut self.level.scratch.triggers);
        let base = stack.len();
        self.level.area.search(Layer::Triggers, &Bounds::of(&self[edict]), |trigger| {
            if self.is_inside_trigger(edict, trigger) {
                stack.push((self.level.area.rank(trigger), trigger));
            }
        });
        stack[base..].sort_unstable();
        let found = base..stack.len();
        self.level.scratch.triggers = stack;
        for place in found {
            let (_, trigger) = self.level.scratch.triggers[place];
            if self.is_inside_trigger(edict, trigger) {
                self.set_time();
                self.touch(trigger, edict)?;
            }
        }
        self.level.scratch.triggers.truncate(base);
        Ok(())
    }

    fn is_inside_trigger(&self, edict: Edict, trigger: Edict) -> bool {
        let fields = &self[trigger];
        let is_armed = fields.touch.is_set() && fields.solid == solid::TRIGGER;
        trigger != edict && is_armed && Bounds::of(fields).overlaps(&Bounds::of(&self[edict]))
    }

    /// Runs the touch functions of two entities that have collided.
    pub fn impact(&mut self, first: Edict, second: Edict) -> Outcome {
        self.set_time();
        for (this, other) in [(first, second), (second, first)] {
            if self[this].touch.is_set() && self[this].solid != solid::NOT {
                self.touch(this, other)?;
            }
        }
        Ok(())
    }

    fn touch(&mut self, this: Edict, other: Edict) -> Outcome {
        let outer = (self.machine.globals.this, self.machine.globals.other);
        self.call_with(self[this].touch, this, other)?;
        (self.machine.globals.this, self.machine.globals.other) = outer;
        Ok(())
    }
}
