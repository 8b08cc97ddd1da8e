//! Builtins by which game code sees: lines of sight, noticing players, and aiming.

use glam::Vec3;
use temblor_console::common::TEAMPLAY;
use temblor_movement::{Space, direction_and_length};
use temblor_progs::{Edict, EdictFields};

use crate::codes::flag;
use crate::game::{Game, Outcome};
use crate::level::Level;
use crate::math::centre;
use crate::physics::{Against, Hit, Sweep};
use crate::variables::SV_AIM;

/// How long monsters look for one player before they turn to the next.
const LOOKOUT_SECONDS: f64 = 0.1;
/// The value of `.takedamage` that draws aim.
const AIMED_AT: f32 = 2.0;
/// `tracetoss` follows a throw for ten seconds.
const TOSS_STEP: f32 = 0.05;
const TOSS_STEPS: usize = 200;

impl Game<'_> {
    pub(super) fn traceline(&mut self) -> Outcome {
        let sweep = Sweep::line(self.point(0), self.point(1), self.against(2), self.edict_argument(3)?);
        let hit = self.trace(&sweep);
        self.report(&hit);
        Ok(())
    }

    pub(super) fn tracebox(&mut self) -> Outcome {
        let [start, mins, maxs, end] = [0, 1, 2, 3].map(|index| self.point(index));
        let hit = self.trace(&Sweep {
            start,
            end,
            mins,
            maxs,
            against: self.against(4),
            mover: self.edict_argument(5)?,
        });
        self.report(&hit);
        Ok(())
    }

    /// Finds where an entity would come down, without moving it.
    pub(super) fn tracetoss(&mut self) -> Outcome {
        let (thrown, ignored) = (self.edict_argument(0)?, self.edict_argument(1)?);
        let EdictFields { mut origin, mut velocity, mins, maxs, .. } = self[thrown];
        for _ in 0..TOSS_STEPS {
            velocity.z -= self.pull_on(thrown) * TOSS_STEP;
            let end = origin + velocity * TOSS_STEP;
            if !end.is_finite() {
                break;
            }
            let hit = self.trace(&Sweep {
                start: origin,
                end,
                mins,
                maxs,
                against: Against::Everything,
                mover: thrown,
            });
            self.report(&hit);
            if hit.edict.is_some_and(|other| other != ignored || other == Edict::WORLD) {
                break;
            }
            origin = end;
        }
        Ok(())
    }

    fn point(&self, index: usize) -> Vec3 {
        Some(self.vector(index)).filter(|point| !point.is_nan()).unwrap_or_default()
    }

    fn against(&self, index: usize) -> Against {
        match self.float(index) as i32 {
            1 => Against::BrushesOnly,
            2 => Against::MissileTargets,
            _ => Against::Everything,
        }
    }

    fn report(&mut self, hit: &Hit) {
        let (trace, globals) = (hit.trace, &mut *self.machine.globals);
        globals.trace_allsolid = trace.all_solid.into();
        globals.trace_startsolid = trace.start_solid.into();
        globals.trace_inopen = trace.in_open.into();
        globals.trace_inwater = trace.in_water.into();
        globals.trace_fraction = trace.fraction;
        globals.trace_endpos = trace.end;
        globals.trace_plane_normal = trace.normal;
        globals.trace_plane_dist = trace.distance;
        globals.trace_ent = hit.edict.unwrap_or_default().into();
    }

    /// Gives the player whose turn it is, if `self` may be in that player's view.
    pub(super) fn checkclient(&mut self) {
        if self.level.time - self.level.lookout.chosen_at >= LOOKOUT_SECONDS {
            self.watch_next_player();
        }
        let (this, player) = (self.this(), self.level.lookout.player);
        let eye = self[this].origin + self[this].view_ofs;
        let is_seen = !self.is_free(player) && self[player].health > 0.0 && {
            let Level { records, precache, lookout, .. } = &mut *self.level;
            let leaf = records[this.index()].eye_leaf.at(eye, |eye| precache.map.leaf_at(eye) as u32);
            lookout.sees.contains(leaf as usize)
        };
        self.give_edict(if is_seen { player } else { Edict::WORLD });
    }

    /// With no other player to turn to, it stays with the same one, even under `notarget`.
    fn watch_next_player(&mut self) {
        let edicts = &self.machine.edicts;
        let players = || self.clients.slots().map(|slot| slot.edict(edicts));
        let current = players().find(|&player| player >= self.level.lookout.player).unwrap_or_default();
        let mut others =
            players().filter(|&other| other > current).chain(players().filter(|&other| other < current));
        let is_prey = |&other: &Edict| {
            !self.is_free(other) && self[other].health > 0.0 && !self[other].flags.any(flag::NO_TARGET)
        };
        let player = others.find(is_prey).unwrap_or(current);
        let (eye, level) = (self[player].origin + self[player].view_ofs, &mut *self.level);
        (level.lookout.player, level.lookout.chosen_at) = (player, level.time);
        level.lookout.sees.look_from(&level.precache.map, eye);
    }

    /// Gives `v_forward`, tipped up or down toward a target that is nearly in line.
    pub(super) fn aim(&mut self) -> Outcome {
        let (shooter, forward) = (self.edict_argument(0)?, self.machine.globals.v_forward);
        let direction = self.best_target(shooter, forward).map_or(forward, |target| {
            let gap = self[target].origin - self[shooter].origin;
            direction_and_length((forward * gap.dot(forward)).with_z(gap.z)).0
        });
        self.give_vector(direction);
        Ok(())
    }

    /// `None` if there is no target, or if the shot would hit one anyway.
    fn best_target(&mut self, shooter: Edict, forward: Vec3) -> Option<Edict> {
        let (origin, team) = (self[shooter].origin, self[shooter].team);
        let muzzle = origin.with_z(origin.z + 20.0);
        let spares_team = self.console.variables.flag(&TEAMPLAY) && team > 0.0;
        let is_target = |game: &Self, other: Edict| {
            game[other].takedamage == AIMED_AT && !(spares_team && game[other].team == team)
        };
        let first_hit =
            |game: &mut Self, end| game.trace(&Sweep::line(muzzle, end, Against::Everything, shooter)).edict;
        if first_hit(self, muzzle + forward * 2048.0).is_some_and(|other| is_target(self, other)) {
            return None;
        }
        let (mut best, mut best_alignment) = (None, self.console.variables.number(&SV_AIM));
        for other in self.machine.edicts.all().skip(1) {
            if other == shooter || !is_target(self, other) {
                continue;
            }
            let middle = centre(self[other].origin, self[other].mins, self[other].maxs);
            let alignment = direction_and_length(middle - muzzle).0.dot(forward);
            if alignment >= best_alignment && first_hit(self, middle) == Some(other) {
                (best, best_alignment) = (Some(other), alignment);
            }
        }
        best
    }
}
