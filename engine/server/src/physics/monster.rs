//! How monsters turn, take a step, and find their way toward a goal.

use glam::{Vec3, vec2};
use temblor_formats::bsp::Contents;
use temblor_movement::Space;
use temblor_progs::Edict;

use super::{Against, STEP_HEIGHT, Sweep};
use crate::codes::flag;
use crate::game::{Game, Outcome};
use crate::math::{stride, turned, wrap_angle};

impl Game<'_> {
    /// Turns toward `ideal_yaw` by at most `yaw_speed`.
    pub fn turn(&mut self, monster: Edict) {
        let fields = &mut self[monster];
        if let Some(yaw) = turned(fields.angles.y, fields.ideal_yaw, fields.yaw_speed) {
            fields.angles.y = yaw;
        }
    }

    /// Whether all four corners of a monster have ground within a stair's height of that under its middle.
    pub fn has_footing(&mut self, monster: Edict) -> bool {
        let fields = &self[monster];
        let (low, high) = (fields.origin + fields.mins, fields.origin + fields.maxs);
        let corners = [vec2(low.x, low.y), vec2(low.x, high.y), vec2(high.x, low.y), vec2(high.x, high.y)];
        if corners.iter().all(|corner| self.contents_at(corner.extend(low.z - 1.0)) == Contents::SOLID) {
            return true;
        }
        let mut ground_under = |place: glam::Vec2| {
            let (top, bottom) = (place.extend(low.z), place.extend(low.z - 2.0 * STEP_HEIGHT));
            let trace = self.trace(&Sweep::line(top, bottom, Against::BrushesOnly, monster)).trace;
            (trace.fraction != 1.0).then_some(trace.end.z)
        };
        let Some(middle) = ground_under(((low + high) * 0.5).truncate()) else { return false };
        corners
            .into_iter()
            .all(|corner| ground_under(corner).is_some_and(|height| middle - height <= STEP_HEIGHT))
    }

    /// Takes one whole step and links the monster, or does not move at all. Gives whether it moved.
    pub fn take_step(&mut self, monster: Edict, by: Vec3) -> Outcome<bool> {
        let step = self.try_step(monster, by);
        if step != Step::Refused {
            self.link_and_touch(monster)?;
        }
        Ok(self.finish_step(monster, step))
    }

    fn finish_step(&mut self, monster: Edict, step: Step) -> bool {
        if step == Step::IntoAir {
            self[monster].flags.set(flag::ON_GROUND, false);
        }
        step != Step::Refused
    }

    fn try_step(&mut self, monster: Edict, by: Vec3) -> Step {
        if self[monster].flags.any(flag::FLY | flag::SWIM) {
            self.glide(monster, by)
        } else {
            self.tread(monster, by)
        }
    }

    /// Fliers and swimmers try to stay a little above their enemy.
    fn glide(&mut self, monster: Edict, by: Vec3) -> Step {
        let (origin, enemy) = (self[monster].origin, self.machine.edicts.resolve(self[monster].enemy));
        let level = origin + by;
        let toward_enemy = (enemy != Edict::WORLD).then(|| match origin.z - self[enemy].origin.z {
            above if above > 40.0 => level.with_z(level.z - 8.0),
            above if above < 30.0 => level.with_z(level.z + 8.0),
            _ => level,
        });
        let mut places = toward_enemy.into_iter().chain([level]);
        let Some(place) =
            places.find(|&place| self.trace_edict(monster, origin, place).trace.fraction == 1.0)
        else {
            return Step::Refused;
        };
        if self[monster].flags.any(flag::SWIM) && self.contents_at(place) == Contents::EMPTY {
            return Step::Refused;
        }
        self[monster].origin = place;
        Step::Taken
    }

    /// Walkers are lowered on to the new place from a stair's height above it.
    fn tread(&mut self, monster: Edict, by: Vec3) -> Step {
        let origin = self[monster].origin;
        let top = (origin + by).with_z(origin.z + by.z + STEP_HEIGHT);
        let bottom = top.with_z(top.z - 2.0 * STEP_HEIGHT);
        let mut hit = self.trace_edict(monster, top, bottom);
        if hit.trace.start_solid && !hit.trace.all_solid {
            hit = self.trace_edict(monster, top.with_z(top.z - STEP_HEIGHT), bottom);
        }
        let is_slipping = self[monster].flags.any(flag::PARTIAL_GROUND);
        if hit.trace.start_solid || hit.trace.all_solid || (hit.trace.fraction == 1.0 && !is_slipping) {
            return Step::Refused;
        }
        if hit.trace.fraction == 1.0 {
            self[monster].origin = origin + by;
            return Step::IntoAir;
        }
        self[monster].origin = hit.trace.end;
        if self.has_footing(monster) {
            if is_slipping {
                self[monster].flags.set(flag::PARTIAL_GROUND, false);
            }
            self[monster].groundentity = hit.edict.unwrap_or_default().into();
        } else if !is_slipping {
            self[monster].origin = origin;
            return Step::Refused;
        }
        Step::Taken
    }

    /// Turns toward `yaw`, and steps that way if it is clear. Gives whether it is clear.
    fn head_toward(&mut self, monster: Edict, yaw: f32, distance: f32) -> Outcome<bool> {
        self[monster].ideal_yaw = yaw;
        self.turn(monster);
        let origin = self[monster].origin;
        let step = self.try_step(monster, stride(yaw, distance));
        let is_clear = self.finish_step(monster, step);
        let still_to_turn = self[monster].angles.y - yaw;
        if still_to_turn > 45.0 && still_to_turn < 315.0 {
            self[monster].origin = origin;
        }
        self.link_and_touch(monster)?;
        Ok(is_clear)
    }

    /// Takes a step toward `goalentity`, mostly keeping to the direction that it had.
    pub fn chase(&mut self, monster: Edict, distance: f32) -> Outcome {
        let goal = self.machine.edicts.resolve(self[monster].goalentity);
        let (own, its) = (&self[monster], &self[goal]);
        let is_far =
            (its.absmin.cmpgt(own.absmax + distance) | its.absmax.cmplt(own.absmin - distance)).any();
        if own.enemy != Edict::WORLD && !is_far {
            return Ok(());
        }
        if self.level.library.random.u8(..4) == 0
            || !self.head_toward(monster, self[monster].ideal_yaw, distance)?
        {
            self.choose_direction(monster, goal, distance)?;
        }
        Ok(())
    }

    /// Tries the directions nearest the goal's, then the old one, then any, and turns back only if it must.
    fn choose_direction(&mut self, monster: Edict, goal: Edict, distance: f32) -> Outcome {
        let old = wrap_angle((self[monster].ideal_yaw / 45.0).trunc() * 45.0);
        let back = wrap_angle(old - 180.0);
        let gap = self[goal].origin - self[monster].origin;
        let along = |gap: f32, forward, backward| {
            (gap.abs() > 10.0).then_some(if gap > 0.0 { forward } else { backward })
        };
        let mut straight = [along(gap.x, 0.0, 180.0), along(gap.y, 90.0, 270.0)];
        let diagonal = straight.iter().all(Option::is_some).then_some(match (gap.x > 0.0, gap.y > 0.0) {
            (true, true) => 45.0,
            (true, false) => 315.0,
            (false, true) => 135.0,
            // Not 225: monsters have always veered here.
            (false, false) => 215.0,
        });
        if self.level.library.random.bool() || gap.y.trunc().abs() > gap.x.trunc().abs() {
            straight.reverse();
        }
        let mut compass = [0.0, 45.0, 90.0, 135.0, 180.0, 225.0, 270.0, 315.0];
        if self.level.library.random.bool() {
            compass.reverse();
        }
        let preferred =
            diagonal.into_iter().chain(straight.into_iter().flatten()).chain([old]).chain(compass);
        for yaw in preferred.filter(|&yaw| yaw != back).chain([back]) {
            if self.head_toward(monster, yaw, distance)? {
                return Ok(());
            }
        }
        self[monster].ideal_yaw = old;
        if !self.has_footing(monster) {
            self[monster].flags.set(flag::PARTIAL_GROUND, true);
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Step {
    Refused,
    Taken,
    /// Taken by a monster whose floor was already going; now it falls.
    IntoAir,
}
