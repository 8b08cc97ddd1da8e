//! A player's body: sliding, climbing stairs, and getting out of places that rounding put it in.

use glam::{Vec2, Vec3, Vec3Swizzles};
use temblor_builtins::Axes;
use temblor_formats::bsp::Contents;

use crate::codes::{flag, movetype, solid};
use crate::slide::{Obstacles, is_floor};
use crate::{Sliding, Space, is_liquid};

/// The tallest stair.
pub const STEP_HEIGHT: f32 = 18.0;
/// The nudges that are tried, in order, on a player who is caught on a seam between two planes.
const NUDGES: [[f32; 2]; 8] =
    [[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -2.0], [2.0, 2.0], [-2.0, 2.0], [2.0, -2.0], [-2.0, -2.0]];

impl<Body: Copy, S: Space<Body>> Walking<Body> for S {}

/// How a player's body moves, in any [`Space`].
pub trait Walking<Body: Copy>: Sliding<Body> {
    /// Moves a player for a tick, by the movetype `kind`.
    fn travel(&mut self, player: Body, kind: f32) -> Result<(), Self::Error> {
        let (step, fields) = (self.step() as f32, &mut self[player]);
        match kind {
            movetype::WALK => self.walk(player)?,
            movetype::FLY => _ = self.slide(player, step)?,
            movetype::NOCLIP => fields.origin += fields.velocity * step,
            _ => {}
        }
        Ok(())
    }

    fn walk(&mut self, player: Body) -> Result<(), Self::Error> {
        self.measure_depth(player);
        if self[player].waterlevel <= 1.0 && !self[player].flags.any(flag::WATER_JUMP) {
            self.fall(player);
        }
        self.free_if_stuck(player)?;

        let fields = &mut self[player];
        let (origin, velocity, was_on_ground) =
            (fields.origin, fields.velocity, fields.flags.any(flag::ON_GROUND));
        fields.flags.set(flag::ON_GROUND, false);
        let met = self.slide(player, self.step() as f32)?;
        let fields = &self[player];
        let has_footing = was_on_ground || fields.waterlevel != 0.0;
        let may_climb =
            fields.movetype == movetype::WALK && !fields.flags.any(flag::WATER_JUMP) && !self.rules().no_step;
        if met.wall && has_footing && may_climb { self.climb(player, origin, velocity, met) } else { Ok(()) }
    }

    /// Tries a blocked move again as up, across and down, and keeps that if it ends on a floor.
    fn climb(
        &mut self,
        player: Body,
        origin: Vec3,
        velocity: Vec3,
        below: Obstacles,
    ) -> Result<(), Self::Error> {
        let without_climbing = (self[player].origin, self[player].velocity);
        self[player].origin = origin;
        self.shove(player, Vec3::new(0.0, 0.0, STEP_HEIGHT))?;

        self[player].velocity = velocity.with_z(0.0);
        let mut met = self.slide(player, self.step() as f32)?;
        let wall_normal = met.wall_normal.or(below.wall_normal);
        if (met.wall || met.floor) && (origin - self[player].origin).xy().abs().max_element() < 1.0 / 32.0 {
            met = self.nudge_past_seam(player, velocity)?;
        }
        if let Some(normal) = wall_normal.filter(|_| met.wall) {
            self.scrape(player, normal);
        }

        let drop = (f64::from(velocity.z) * self.step() - f64::from(STEP_HEIGHT)) as f32;
        let hit = self.shove(player, Vec3::new(0.0, 0.0, drop))?;
        if !is_floor(hit.trace.normal) {
            (self[player].origin, self[player].velocity) = without_climbing;
        } else if self[player].solid == solid::BSP {
            // Quake asks this of the player and not of the floor, so a climb leaves the flag to the next step.
            self.land(player, &hit);
        }
        Ok(())
    }

    fn nudge_past_seam(&mut self, player: Body, velocity: Vec3) -> Result<Obstacles, Self::Error> {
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
    fn scrape(&mut self, player: Body, normal: Vec3) {
        let fields = &mut self[player];
        let facing = normal.dot(Axes::of(fields.v_angle).forward) + 0.5;
        if facing < 0.0 {
            let along = fields.velocity - normal * normal.dot(fields.velocity);
            fields.velocity = (along * (1.0 + facing)).with_z(fields.velocity.z);
        }
    }

    /// Sets `waterlevel` to how many of the feet, waist and eyes are under.
    fn measure_depth(&mut self, player: Body) {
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
    fn free_if_stuck(&mut self, player: Body) -> Result<(), Self::Error> {
        let origin = self[player].origin;
        if !self.is_stuck(player) {
            self[player].oldorigin = origin;
            return Ok(());
        }
        let nearby = (0..18 * 9).map(|n| origin + glam::ivec3(n / 3 % 3 - 1, n % 3 - 1, n / 9).as_vec3());
        for place in std::iter::once(self[player].oldorigin).chain(nearby) {
            self[player].origin = place;
            if !self.is_stuck(player) {
                return self.arrive(player);
            }
        }
        self[player].origin = origin;
        Ok(())
    }
}
