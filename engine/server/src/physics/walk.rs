//! A player's body: sliding, climbing stairs, and getting out of places that rounding put it in.

use glam::{Vec2, Vec3, Vec3Swizzles};
use temblor_builtins::Axes;
use temblor_formats::bsp::Contents;
use temblor_progs::Edict;

use super::slide::{Obstacles, is_floor};
use super::{STEP_HEIGHT, is_liquid};
use crate::codes::{flag, movetype, solid};
use crate::game::{Game, Outcome};

/// The nudges that are tried, in order, on a player who is caught on a seam between two planes.
const NUDGES: [[f32; 2]; 8] =
    [[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -2.0], [2.0, 2.0], [-2.0, 2.0], [2.0, -2.0], [-2.0, -2.0]];

impl Game<'_> {
    pub(super) fn run_player(&mut self, player: Edict) -> Outcome {
        self.call_now(self.machine.globals.player_pre_think, player)?;
        self.limit_velocity(player);
        let step = self.level.step as f32;
        match self[player].movetype.trunc() {
            movetype::TOSS | movetype::BOUNCE | movetype::GIB => self.run_projectile(player)?,
            kind @ (movetype::NONE | movetype::WALK | movetype::FLY | movetype::NOCLIP) => {
                if !self.think(player)? {
                    return Ok(());
                }
                let fields = &mut self[player];
                match kind {
                    movetype::WALK => self.walk(player)?,
                    movetype::FLY => _ = self.slide(player, step)?,
                    movetype::NOCLIP => fields.origin += fields.velocity * step,
                    _ => {}
                }
            }
            _ => return self.refuse_movetype(player),
        }
        self.link_and_touch(player)?;
        self.call_now(self.machine.globals.player_post_think, player)
    }

    fn walk(&mut self, player: Edict) -> Outcome {
        self.measure_depth(player);
        if self[player].waterlevel <= 1.0 && !self[player].flags.any(flag::WATER_JUMP) {
            self.fall(player);
        }
        self.free_if_stuck(player)?;

        let fields = &mut self[player];
        let (origin, velocity, was_on_ground) =
            (fields.origin, fields.velocity, fields.flags.any(flag::ON_GROUND));
        fields.flags.set(flag::ON_GROUND, false);
        let met = self.slide(player, self.level.step as f32)?;
        let fields = &self[player];
        let has_footing = was_on_ground || fields.waterlevel != 0.0;
        let may_climb = fields.movetype == movetype::WALK
            && !fields.flags.any(flag::WATER_JUMP)
            && !self.settings.no_step;
        if met.wall && has_footing && may_climb { self.climb(player, origin, velocity, met) } else { Ok(()) }
    }

    /// Tries a blocked move again as up, across and down, and keeps that if it ends on a floor.
    fn climb(&mut self, player: Edict, origin: Vec3, velocity: Vec3, below: Obstacles) -> Outcome {
        let without_climbing = (self[player].origin, self[player].velocity);
        self[player].origin = origin;
        self.shove(player, Vec3::new(0.0, 0.0, STEP_HEIGHT))?;

        self[player].velocity = velocity.with_z(0.0);
        let mut met = self.slide(player, self.level.step as f32)?;
        let wall_normal = met.wall_normal.or(below.wall_normal);
        if (met.wall || met.floor) && (origin - self[player].origin).xy().abs().max_element() < 1.0 / 32.0 {
            met = self.nudge_past_seam(player, velocity)?;
        }
        if let Some(normal) = wall_normal.filter(|_| met.wall) {
            self.scrape(player, normal);
        }

        let drop = (f64::from(velocity.z) * self.level.step - f64::from(STEP_HEIGHT)) as f32;
        let hit = self.shove(player, Vec3::new(0.0, 0.0, drop))?;
        if !is_floor(hit.trace.normal) {
            (self[player].origin, self[player].velocity) = without_climbing;
        } else if self[player].solid == solid::BSP {
            // Quake asks this of the player and not of the floor, so a climb leaves the flag to the next step.
            self.land(player, &hit);
        }
        Ok(())
    }

    fn nudge_past_seam(&mut self, player: Edict, velocity: Vec3) -> Outcome<Obstacles> {
        let origin = self[player].origin;
        for nudge in NUDGES {
            self.shove(player, Vec2::from(nudge).extend(0.0))?;
            self[player].velocity = velocity.with_z(0.0);
            let met = self.slide(player, 0.1)?;
            if (origin - self[player].origin).xy().abs().max_element() > 4.0 {
                return Ok(met);
            }
            self[player].origin = origin;
        }
        Ok(self.halt(player, Obstacles::default().trapped()))
    }

    /// A player who faces a wall slides along it more slowly.
    fn scrape(&mut self, player: Edict, normal: Vec3) {
        let fields = &mut self[player];
        let facing = normal.dot(Axes::of(fields.v_angle).forward) + 0.5;
        if facing < 0.0 {
            let along = fields.velocity - normal * normal.dot(fields.velocity);
            fields.velocity = (along * (1.0 + facing)).with_z(fields.velocity.z);
        }
    }

    /// Sets `waterlevel` to how many of the feet, waist and eyes are under.
    fn measure_depth(&mut self, player: Edict) {
        let fields = &self[player];
        let z = fields.origin.z;
        let heights =
            [z + fields.mins.z + 1.0, z + (fields.mins.z + fields.maxs.z) * 0.5, z + fields.view_ofs.z];
        let (mut kind, mut level) = (Contents::EMPTY, 0.0);
        let found = heights.into_iter().map(|height| self.contents_at(fields.origin.with_z(height)));
        for contents in found.take_while(|&contents| is_liquid(contents)) {
            kind = if level == 0.0 { contents } else { kind };
            level += 1.0;
        }
        (self[player].watertype, self[player].waterlevel) = (kind.0 as f32, level);
    }

    /// Moves a stuck player to the last good place, or else to one nearby.
    fn free_if_stuck(&mut self, player: Edict) -> Outcome {
        let origin = self[player].origin;
        if self.stuck_in(player).is_none() {
            self[player].oldorigin = origin;
            return Ok(());
        }
        let nearby = (0..18 * 9).map(|n| origin + glam::ivec3(n / 3 % 3 - 1, n % 3 - 1, n / 9).as_vec3());
        for place in std::iter::once(self[player].oldorigin).chain(nearby) {
            self[player].origin = place;
            if self.stuck_in(player).is_none() {
                return self.link_and_touch(player);
            }
        }
        self[player].origin = origin;
        Ok(())
    }
}
