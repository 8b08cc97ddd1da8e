//! Where the player's eye and weapon are: bob, lean, recoil, hits and stairs.

mod chase;
mod tints;

use std::f32::consts::PI;

use glam::Vec3;
use temblor_console::Variables;
use temblor_net::ClientData;
use temblor_scene::Axes;

pub use chase::chase;
pub use tints::{Tints, submerges};

use crate::Placement;
use crate::clock::{Clock, progress};
use crate::variables::*;

/// The bits of the player's items that change the view.
pub mod item {
    pub const INVISIBILITY: u32 = 1 << 19;
    pub const INVULNERABILITY: u32 = 1 << 20;
    pub const BIOSUIT: u32 = 1 << 21;
    pub const QUAD_DAMAGE: u32 = 1 << 22;
}

/// Keeps the eye off the planes of the map, where a liquid's surface would vanish.
const OFF_PLANE: f32 = 1.0 / 32.0;
/// Less than half of the player's width.
const MOST_EYE_SHIFT: f32 = 14.0;
const DEAD_ROLL: f32 = 80.0;
/// Units a second at which the eye follows the feet up a step, and how far it may lag.
const STAIR_SPEED: f32 = 80.0;
const STAIR_LAG: f32 = 12.0;
/// Recoil is sent in whole degrees, and wears off by one in this time.
const PUNCH_STEP: f32 = 0.1;

#[derive(Debug, Default)]
pub struct PlayerView {
    /// What the server last said of the player.
    pub player: ClientData,
    pub eye: Placement,
    /// With its pitch upward, as an entity's is.
    pub weapon: Placement,
    previous_velocity: Vec3,
    punch_from: Vec3,
    punch_start: f64,
    /// The pitch and roll that the last hit gave, and when.
    kick: Vec3,
    kick_start: f64,
    /// The height that the eye rests on, which trails the player's on stairs.
    floor: Option<f32>,
}

impl PlayerView {
    pub fn receive(&mut self, player: ClientData, clock: &Clock) {
        if player.punch != self.player.punch {
            (self.punch_from, self.punch_start) = (self.smooth_punch(clock.previous), clock.previous);
        }
        self.previous_velocity = std::mem::replace(&mut self.player, player).velocity;
    }

    /// Bobs and climbs as prediction says, and not as the server did.
    pub fn move_as(&mut self, velocity: Vec3, on_ground: bool) {
        (self.previous_velocity, self.player.velocity, self.player.on_ground) =
            (velocity, velocity, on_ground);
    }

    /// Tilts the view away from a hit that came from `from`.
    pub fn hit(&mut self, force: f32, from: Vec3, body: Placement, time: f64, variables: &Variables) {
        let (axes, direction) = (Axes::new(body.angles), (from - body.origin).normalize_or_zero());
        let pitch = direction.dot(axes.forward) * variables.number(&V_KICKPITCH);
        let roll = direction.dot(axes.right) * variables.number(&V_KICKROLL);
        (self.kick, self.kick_start) = (Vec3::new(pitch, 0.0, roll) * force, time);
    }

    /// Places the eye and the weapon of a player who is at `body` and looks along its angles.
    pub fn follow(&mut self, body: Placement, clock: &Clock, seconds: f32, variables: &Variables) {
        let axes = Axes::new(body.angles);
        let velocity = self.previous_velocity.lerp(self.player.velocity, clock.fraction());
        let bob = bob(velocity, clock.now, variables);
        let height = f32::from(self.player.view_height) + bob + self.stair_lag(body.origin.z, seconds);
        let head = body.origin + Vec3::Z * height;

        let kick = self.kick * (1.0 - progress(clock.now - self.kick_start, variables.number(&V_KICKTIME)));
        let mut angles = body.angles + kick + sway(clock.now, variables) * variables.number(&V_IDLESCALE);
        angles.z += lean(velocity.dot(axes.right), variables);
        if self.player.health <= 0 {
            angles.z = DEAD_ROLL;
        }
        angles += match variables.number(&V_GUNKICK) as i32 {
            1 => self.player.punch,
            2 => self.smooth_punch(clock.now),
            _ => Vec3::ZERO,
        };
        self.eye = Placement { origin: head + OFF_PLANE + eye_shift(&axes, variables), angles };
        self.weapon = Placement {
            origin: head + axes.forward * bob * 0.4,
            angles: body.angles.with_x(-(body.angles.x + kick.x)),
        };
    }

    /// Looks from an intermission's camera, which sways a little.
    pub fn watch_from(&mut self, camera: Placement, time: f64, variables: &Variables) {
        self.eye = Placement { angles: camera.angles + sway(time, variables), ..camera };
    }

    fn smooth_punch(&self, time: f64) -> Vec3 {
        self.punch_from.lerp(self.player.punch, progress(time - self.punch_start, PUNCH_STEP))
    }

    /// How far the eye is still below where it belongs, as a negative number.
    fn stair_lag(&mut self, height: f32, seconds: f32) -> f32 {
        let climbing = self.floor.filter(|_| self.player.on_ground);
        let floor = climbing
            .map_or(height, |floor| (floor + STAIR_SPEED * seconds).clamp(height - STAIR_LAG, height));
        self.floor = Some(floor);
        floor - height
    }
}

fn bob(velocity: Vec3, time: f64, variables: &Variables) -> f32 {
    let (period, high) = (f64::from(variables.number(&CL_BOBCYCLE)), variables.number(&CL_BOBUP));
    if period <= 0.0 {
        return 0.0;
    }
    let cycle = (time / period).rem_euclid(1.0) as f32;
    let half_turns = if cycle < high { cycle / high } else { 1.0 + (cycle - high) / (1.0 - high) };
    let bob =
        velocity.truncate().length() * variables.number(&CL_BOB) * (0.3 + 0.7 * (half_turns * PI).sin());
    if bob.is_nan() { 0.0 } else { bob.clamp(-7.0, 4.0) }
}

/// Degrees of roll at a speed to the right.
fn lean(sideways: f32, variables: &Variables) -> f32 {
    (sideways / variables.number(&CL_ROLLSPEED).max(1.0)).clamp(-1.0, 1.0) * variables.number(&CL_ROLLANGLE)
}

fn sway(time: f64, variables: &Variables) -> Vec3 {
    let axes = [
        (&V_IPITCH_CYCLE, &V_IPITCH_LEVEL),
        (&V_IYAW_CYCLE, &V_IYAW_LEVEL),
        (&V_IROLL_CYCLE, &V_IROLL_LEVEL),
    ];
    Vec3::from(axes.map(|(rate, reach)| {
        (time * f64::from(variables.number(rate))).sin() as f32 * variables.number(reach)
    }))
}

fn eye_shift(axes: &Axes, variables: &Variables) -> Vec3 {
    let shift = |variable| variables.number(variable).clamp(-MOST_EYE_SHIFT, MOST_EYE_SHIFT);
    axes.forward * shift(&SCR_OFSX) + axes.right * shift(&SCR_OFSY) + axes.up * shift(&SCR_OFSZ)
}
