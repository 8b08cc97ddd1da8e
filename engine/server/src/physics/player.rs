//! Turns what a player asks for into velocity: running, swimming and flying.

use glam::{Vec3, Vec3Swizzles};
use temblor_builtins::Axes;
use temblor_progs::Edict;

use super::{Against, Sweep};
use crate::codes::{flag, movetype};
use crate::game::Game;
use crate::math::{direction_and_length, stride};

/// The most speed that steering can add in one direction in the air.
const AIR_CONTROL: f32 = 30.0;
const SINK_SPEED: f32 = 60.0;

impl Game<'_> {
    /// Applies a player's wish, whose parts are speeds forward, to the right and up.
    pub fn steer(&mut self, player: Edict, wish: Vec3) {
        if self[player].movetype == movetype::NONE {
            return;
        }
        let (punch, amount) = direction_and_length(self[player].punchangle);
        self[player].punchangle = punch * ((f64::from(amount) - 10.0 * self.level.step) as f32).max(0.0);
        if self[player].health <= 0.0 {
            return;
        }
        self.turn_body(player);
        let fields = &self[player];
        let is_ghost = fields.movetype == movetype::NOCLIP;
        if fields.flags.any(flag::WATER_JUMP) {
            self.leap_from_water(player);
        } else if is_ghost && self.settings.fly_where_looking {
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
    fn turn_body(&mut self, player: Edict) {
        let (most, full_at) = (self.settings.roll_angle, self.settings.roll_speed);
        let fields = &mut self[player];
        let sideways = fields.velocity.dot(Axes::of(fields.angles).right);
        let lean = if sideways.abs() < full_at { sideways.abs() * most / full_at } else { most };
        fields.angles.z = if sideways < 0.0 { -lean } else { lean } * 4.0;
        if fields.fixangle == 0.0 {
            let view = fields.v_angle + fields.punchangle;
            (fields.angles.x, fields.angles.y) = (-view.x / 3.0, view.y);
        }
    }

    fn leap_from_water(&mut self, player: Edict) {
        let (time, fields) = (self.level.time, &mut self[player]);
        if time > f64::from(fields.teleport_time) || fields.waterlevel == 0.0 {
            fields.flags.set(flag::WATER_JUMP, false);
            fields.teleport_time = 0.0;
        }
        fields.velocity = fields.movedir.with_z(fields.velocity.z);
    }

    fn within_top_speed(&self, velocity: Vec3) -> (Vec3, f32) {
        let (speed, top) = (velocity.length(), self.settings.max_speed);
        if speed > top { (velocity * (top / speed), top) } else { (velocity, speed) }
    }

    fn swim(&mut self, player: Edict, wish: Vec3) {
        let mut wanted = heading(self[player].v_angle, wish);
        wanted.z += if wish == Vec3::ZERO { -SINK_SPEED } else { wish.z };
        let (wanted, wanted_speed) = self.within_top_speed(wanted);
        let wanted_speed = (f64::from(wanted_speed) * 0.7) as f32;

        let speed = self[player].velocity.length();
        let slowed = self.slow_down(player, speed, speed, self.settings.friction);
        if wanted_speed != 0.0 {
            let gain = f64::from(self.settings.accelerate * wanted_speed) * self.level.step;
            self.speed_up(player, direction_and_length(wanted).0, wanted_speed - slowed, gain);
        }
    }

    fn run(&mut self, player: Edict, mut wish: Vec3) {
        let fields = &self[player];
        // No backing straight into the teleporter that one has just left.
        if self.level.time < f64::from(fields.teleport_time) {
            wish.x = wish.x.max(0.0);
        }
        let rise = if fields.movetype == movetype::WALK { 0.0 } else { wish.z };
        let asked = heading(fields.angles, wish).with_z(rise);
        let (wanted, wanted_speed) = self.within_top_speed(asked);
        let accelerate = self.settings.accelerate;
        if fields.movetype == movetype::NOCLIP {
            self[player].velocity = wanted;
        } else if fields.flags.any(flag::ON_GROUND) {
            self.drag_feet(player);
            let (direction, _) = direction_and_length(asked);
            let gain = f64::from(accelerate) * self.level.step * f64::from(wanted_speed);
            self.speed_up(player, direction, wanted_speed - self[player].velocity.dot(direction), gain);
        } else {
            let (direction, speed) = direction_and_length(wanted);
            let gain = f64::from(accelerate * wanted_speed) * self.level.step;
            self.speed_up(player, direction, speed.min(AIR_CONTROL) - fields.velocity.dot(direction), gain);
        }
    }

    /// Friction on the ground, which is stronger just before a drop.
    fn drag_feet(&mut self, player: Edict) {
        let fields = &self[player];
        let speed = fields.velocity.xy().length();
        if speed == 0.0 {
            return;
        }
        let ahead = (fields.origin + fields.velocity / speed * 16.0).with_z(fields.origin.z + fields.mins.z);
        let ground =
            self.trace(&Sweep::line(ahead, ahead.with_z(ahead.z - 34.0), Against::BrushesOnly, player));
        let edge = if ground.trace.fraction == 1.0 { self.settings.edge_friction } else { 1.0 };
        self.slow_down(player, speed, speed.max(self.settings.stop_speed), self.settings.friction * edge);
    }

    /// Takes `friction` times `basis` a second off `speed`, and gives what is left.
    fn slow_down(&mut self, player: Edict, speed: f32, basis: f32, friction: f32) -> f32 {
        if speed == 0.0 {
            return 0.0;
        }
        let left =
            ((f64::from(speed) - self.level.step * f64::from(basis) * f64::from(friction)) as f32).max(0.0);
        self[player].velocity *= left / speed;
        left
    }

    fn speed_up(&mut self, player: Edict, direction: Vec3, shortfall: f32, gain: f64) {
        if shortfall > 0.0 {
            self[player].velocity += direction * (gain as f32).min(shortfall);
        }
    }

    /// Sets `idealpitch` from the slope of the ground ahead, for those who do not look with the mouse.
    pub fn judge_slope(&mut self, player: Edict) {
        let fields = &self[player];
        if !fields.flags.any(flag::ON_GROUND) {
            return;
        }
        let (eye, forward) = (fields.origin + Vec3::Z * fields.view_ofs.z, stride(fields.angles.y, 12.0));
        let mut heights = [0.0; 6];
        for (height, paces) in heights.iter_mut().zip(3_u8..) {
            let top = eye + forward * f32::from(paces);
            let trace =
                self.trace(&Sweep::line(top, top.with_z(top.z - 160.0), Against::BrushesOnly, player)).trace;
            if trace.all_solid || trace.fraction == 1.0 {
                return;
            }
            *height = trace.end.z;
        }
        let mut rises =
            heights.windows(2).map(|pair| (pair[1] - pair[0]).trunc()).filter(|&rise| rise != 0.0).peekable();
        match rises.next() {
            None => self[player].idealpitch = 0.0,
            Some(first) if rises.peek().is_some() && rises.all(|rise| rise == first) => {
                self[player].idealpitch = -first * self.settings.ideal_pitch_scale;
            }
            Some(_) => {}
        }
    }
}

fn heading(angles: Vec3, wish: Vec3) -> Vec3 {
    let axes = Axes::of(angles);
    axes.forward * wish.x + axes.right * wish.y
}
