//! Turns what a player asks for into velocity: running, swimming and flying.

use glam::{Vec3, Vec3Swizzles};
use temblor_builtins::Axes;

use crate::Space;
use crate::codes::{flag, movetype};

/// The most speed that steering can add in one direction in the air.
const AIR_CONTROL: f32 = 30.0;
const SINK_SPEED: f32 = 60.0;

impl<Body: Copy, S: Space<Body>> Steering<Body> for S {}

/// What a player's keys do, in any [`Space`].
pub trait Steering<Body: Copy>: Space<Body> {
    /// Applies a player's wish, whose parts are speeds forward, to the right and up.
    fn steer(&mut self, player: Body, wish: Vec3) {
        if self[player].movetype == movetype::NONE {
            return;
        }
        let (punch, amount) = direction_and_length(self[player].punchangle);
        self[player].punchangle = punch * ((f64::from(amount) - 10.0 * self.step()) as f32).max(0.0);
        if self[player].health <= 0.0 {
            return;
        }
        self.turn_body(player);
        let fields = &self[player];
        let is_ghost = fields.movetype == movetype::NOCLIP;
        if fields.flags.any(flag::WATER_JUMP) {
            self.leap_from_water(player);
        } else if is_ghost && self.rules().fly_where_looking {
            let (velocity, _) =
                self.within_top_speed(heading(fields.v_angle, wish) + Vec3::Z * (wish.z * 2.0));
            self[player].velocity = velocity;
        } else if fields.waterlevel >= 2.0 && !is_ghost {
            self.swim(player, wish);
        } else {
            self.run(player, wish);
        }
    }

    /// The body shows a third of the view's pitch, and leans into a sidestep.
    fn turn_body(&mut self, player: Body) {
        let (most, full_at) = (self.rules().roll_angle, self.rules().roll_speed);
        let fields = &mut self[player];
        let sideways = fields.velocity.dot(Axes::of(fields.angles).right);
        let lean = if sideways.abs() < full_at { sideways.abs() * most / full_at } else { most };
        fields.angles.z = if sideways < 0.0 { -lean } else { lean } * 4.0;
        if fields.fixangle == 0.0 {
            let view = fields.v_angle + fields.punchangle;
            (fields.angles.x, fields.angles.y) = (-view.x / 3.0, view.y);
        }
    }

    fn leap_from_water(&mut self, player: Body) {
        let (time, fields) = (self.time(), &mut self[player]);
        if time > f64::from(fields.teleport_time) || fields.waterlevel == 0.0 {
            fields.flags.set(flag::WATER_JUMP, false);
            fields.teleport_time = 0.0;
        }
        fields.velocity = fields.movedir.with_z(fields.velocity.z);
    }

    fn within_top_speed(&self, velocity: Vec3) -> (Vec3, f32) {
        let (speed, top) = (velocity.length(), self.rules().max_speed);
        if speed > top { (velocity * (top / speed), top) } else { (velocity, speed) }
    }

    fn swim(&mut self, player: Body, wish: Vec3) {
        let mut wanted = heading(self[player].v_angle, wish);
        wanted.z += if wish == Vec3::ZERO { -SINK_SPEED } else { wish.z };
        let (wanted, wanted_speed) = self.within_top_speed(wanted);
        let wanted_speed = (f64::from(wanted_speed) * 0.7) as f32;

        let speed = self[player].velocity.length();
        let slowed = self.slow_down(player, speed, speed, self.rules().friction);
        if wanted_speed != 0.0 {
            let gain = f64::from(self.rules().accelerate * wanted_speed) * self.step();
            self.speed_up(player, direction_and_length(wanted).0, wanted_speed - slowed, gain);
        }
    }

    fn run(&mut self, player: Body, mut wish: Vec3) {
        let fields = &self[player];
        // No backing straight into the teleporter that one has just left.
        if self.time() < f64::from(fields.teleport_time) {
            wish.x = wish.x.max(0.0);
        }
        let rise = if fields.movetype == movetype::WALK { 0.0 } else { wish.z };
        let asked = heading(fields.angles, wish).with_z(rise);
        let (wanted, wanted_speed) = self.within_top_speed(asked);
        let accelerate = self.rules().accelerate;
        if fields.movetype == movetype::NOCLIP {
            self[player].velocity = wanted;
        } else if fields.flags.any(flag::ON_GROUND) {
            self.drag_feet(player);
            let (direction, _) = direction_and_length(asked);
            let gain = f64::from(accelerate) * self.step() * f64::from(wanted_speed);
            self.speed_up(player, direction, wanted_speed - self[player].velocity.dot(direction), gain);
        } else {
            let (direction, speed) = direction_and_length(wanted);
            let gain = f64::from(accelerate * wanted_speed) * self.step();
            self.speed_up(player, direction, speed.min(AIR_CONTROL) - fields.velocity.dot(direction), gain);
        }
    }

    /// Friction on the ground, which is stronger just before a drop.
    fn drag_feet(&mut self, player: Body) {
        let fields = &self[player];
        let speed = fields.velocity.xy().length();
        if speed == 0.0 {
            return;
        }
        let ahead = (fields.origin + fields.velocity / speed * 16.0).with_z(fields.origin.z + fields.mins.z);
        let ground = self.trace_brushes(player, ahead, ahead.with_z(ahead.z - 34.0));
        let edge = if ground.fraction == 1.0 { self.rules().edge_friction } else { 1.0 };
        self.slow_down(player, speed, speed.max(self.rules().stop_speed), self.rules().friction * edge);
    }

    /// Takes `friction` times `basis` a second off `speed`, and gives what is left.
    fn slow_down(&mut self, player: Body, speed: f32, basis: f32, friction: f32) -> f32 {
        if speed == 0.0 {
            return 0.0;
        }
        let left =
            ((f64::from(speed) - self.step() * f64::from(basis) * f64::from(friction)) as f32).max(0.0);
        self[player].velocity *= left / speed;
        left
    }

    fn speed_up(&mut self, player: Body, direction: Vec3, shortfall: f32, gain: f64) {
        if shortfall > 0.0 {
            self[player].velocity += direction * (gain as f32).min(shortfall);
        }
    }
}

fn heading(angles: Vec3, wish: Vec3) -> Vec3 {
    let axes = Axes::of(angles);
    axes.forward * wish.x + axes.right * wish.y
}

/// A vector's direction and length. Zero stays zero.
#[inline]
pub fn direction_and_length(vector: Vec3) -> (Vec3, f32) {
    let length = vector.length();
    (if length == 0.0 { vector } else { vector * (1.0 / length) }, length)
}
