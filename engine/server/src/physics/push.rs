//! Doors, lifts and trains. They keep their own clock, `ltime`, which stops while they are blocked.

use glam::Vec3;
use temblor_movement::Space;
use temblor_progs::Edict;

use crate::codes::{flag, movetype, solid};
use crate::game::{Game, Outcome};
use crate::grid::Bounds;

/// How far a rider is raised when rounding has left it inside its lift.
const RESCUE_HEIGHT: f32 = 1.0 / 32.0;

impl Game<'_> {
    pub(super) fn run_pusher(&mut self, pusher: Edict) -> Outcome {
        let (before, due) = (self[pusher].ltime, self[pusher].nextthink);
        let is_due = f64::from(due) < f64::from(before) + self.level.step;
        let seconds = if is_due { (due - before).max(0.0) } else { self.level.step as f32 };
        if seconds != 0.0 {
            self[pusher].ltime += seconds;
            if self[pusher].velocity != Vec3::ZERO {
                self.push(pusher, seconds)?;
            }
        }
        if due > before && due <= self[pusher].ltime {
            self[pusher].nextthink = 0.0;
            self.set_time();
            self.call_with(self[pusher].think, pusher, Edict::WORLD)?;
        }
        Ok(())
    }

    /// Moves a pusher and all that is on it or in its way. If one of them cannot move, none does.
    fn push(&mut self, pusher: Edict, seconds: f32) -> Outcome {
        let fields = &mut self[pusher];
        let (from, by) = (fields.origin, fields.velocity * seconds);
        let reach = Bounds::new(fields.absmin + by, fields.absmax + by);
        fields.origin += by;
        self.link(pusher);

        self.level.scratch.pushed.clear();
        let mut edict = Edict::WORLD;
        while let Some((next, is_riding)) = self.next_to_push(edict, pusher, &reach) {
            edict = next;
            if !is_riding && !self.is_stuck(edict) {
                continue;
            }
            let start = self[edict].origin;
            self.level.scratch.pushed.push((edict, start));
            self.carry(edict, pusher, by)?;
            if self.blocks(edict, pusher, is_riding) {
                self[edict].origin = start;
                self.link_and_touch(edict)?;
                self[pusher].origin = from;
                self[pusher].ltime -= seconds;
                return self.undo_push(pusher, edict);
            }
        }
        Ok(())
    }

    /// The next movable entity that stands on the pusher or is within its `reach`, and whether it stands on it.
    /// The list is made at the start, and again if game code has since moved any that are still to come.
    fn next_to_push(&mut self, after: Edict, pusher: Edict, reach: &Bounds) -> Option<(Edict, bool)> {
        let (movables, waiting) = (&mut self.level.lookup.movables, &mut self.level.scratch.to_push);
        if movables.refresh(&mut self.machine.edicts, after) || after == Edict::WORLD {
            movables.list(&self.machine.edicts, pusher, reach, after, waiting);
        }
        waiting.pop()
    }

    fn carry(&mut self, edict: Edict, pusher: Edict, by: Vec3) -> Outcome {
        if self[edict].movetype != movetype::WALK {
            self[edict].flags.set(flag::ON_GROUND, false);
        }
        let solidity = self[pusher].solid;
        if matches!(solidity, solid::BSP | solid::BOX | solid::SLIDE_BOX) {
            self[pusher].solid = solid::NOT;
            self.shove(edict, by)?;
            self[pusher].solid = solidity;
        }
        Ok(())
    }

    /// Whether an entity that has been carried is still in the way. Corpses and items are crushed instead.
    fn blocks(&mut self, edict: Edict, pusher: Edict, is_riding: bool) -> bool {
        let Some(obstacle) = self.stuck_in(edict) else { return false };
        if is_riding && obstacle == pusher && self.rescue(edict) {
            return false;
        }
        let fields = &mut self[edict];
        if fields.mins.x != fields.maxs.x && matches!(fields.solid, solid::NOT | solid::TRIGGER) {
            fields.mins = Vec3::new(0.0, 0.0, fields.mins.z);
            fields.maxs = fields.mins;
        }
        fields.mins.x != fields.maxs.x
    }

    /// A lift and its rider round differently at each step, and the rider may creep into the floor.
    /// Gives whether raising it a little has freed it.
    fn rescue(&mut self, rider: Edict) -> bool {
        let needed = if self.clients.slot_of(rider).is_some() { 1.0 } else { 2.0 };
        if self.settings.rescue_riders < needed {
            return false;
        }
        let raised = self[rider].origin + Vec3::Z * RESCUE_HEIGHT;
        let is_free = !self.trace_edict(rider, raised, raised).trace.start_solid;
        if is_free {
            self[rider].origin = raised;
        }
        is_free
    }

    fn undo_push(&mut self, pusher: Edict, blocker: Edict) -> Outcome {
        self.link(pusher);
        if self[pusher].blocked.is_set() {
            self.call_with(self[pusher].blocked, pusher, blocker)?;
        }
        for index in 0..self.level.scratch.pushed.len() {
            let (edict, origin) = self.level.scratch.pushed[index];
            self[edict].origin = origin;
            self.link(edict);
        }
        Ok(())
    }
}
