//! Turns wishes into key presses and mouse movement, at a human pace.

use glam::{Vec2, Vec3};
use temblor::Host;
use temblor_console::Key;

/// Degrees for each step of the mouse, with the default settings.
const MOUSE_STEP: f32 = 3.0 * 0.022;
/// How quickly the view closes on where it should be, when walking and when aiming.
const GLANCE: f32 = 7.0;
const SNAP: f32 = 17.0;
/// Degrees a second.
const FASTEST_TURN: f32 = 420.0;
/// A key goes down when this share of the wished direction is along it, and comes up below the second.
const PRESS: f32 = 0.42;
const RELEASE: f32 = 0.25;

/// What the player means to do in one frame.
#[derive(Debug, Default, Clone, Copy)]
pub struct Intent {
    /// The direction to look in.
    pub look: Option<Vec3>,
    pub is_aiming: bool,
    /// The direction to move in, or zero.
    pub walk: Vec2,
    pub jump: bool,
    pub fire: bool,
    /// The key of the weapon to take up.
    pub weapon: Option<char>,
}

#[derive(Debug, Default, Clone)]
pub struct Hands {
    held: Vec<Key>,
    /// Pitch and yaw, in degrees a second.
    turning: Vec2,
}

/// The pitch and yaw that `view` must turn by to look along `direction`.
pub fn turn_to(view: Vec2, direction: Vec3) -> Vec2 {
    let pitch = -direction.z.atan2(direction.truncate().length()).to_degrees();
    let yaw = direction.y.atan2(direction.x).to_degrees();
    (Vec2::new(pitch, yaw) - view).map(|turn| (turn + 180.0).rem_euclid(360.0) - 180.0)
}

impl Hands {
    /// `view` is the present pitch and yaw.
    pub fn perform(&mut self, intent: Intent, view: Vec2, seconds: f32, host: &mut Host) {
        let turn = intent.look.map_or(Vec2::ZERO, |direction| turn_to(view, direction));
        self.move_mouse(turn, if intent.is_aiming { SNAP } else { GLANCE }, seconds, host);

        let forward = Vec2::from_angle(view.y.to_radians());
        let walk = intent.walk.normalize_or_zero();
        let directions = [('w', forward), ('s', -forward), ('a', forward.perp()), ('d', -forward.perp())];
        let mut wanted = Vec::new();
        for (letter, direction) in directions {
            let is_wanted =
                |key: &Key| walk.dot(direction) > if self.held.contains(key) { RELEASE } else { PRESS };
            wanted.extend(Key::from_char(letter).filter(is_wanted));
        }
        wanted.extend(intent.jump.then_some(Key::SPACE));
        wanted.extend(intent.fire.then_some(Key::MOUSE1));
        wanted.extend(intent.weapon.and_then(Key::from_char));
        self.hold(wanted, host);
    }

    /// A critically damped spring, so that a turn starts and ends gently.
    fn move_mouse(&mut self, turn: Vec2, stiffness: f32, seconds: f32, host: &mut Host) {
        let pull = self.turning + turn * (stiffness * stiffness * seconds);
        self.turning = (pull / (1.0 + stiffness * seconds).powi(2)).clamp_length_max(FASTEST_TURN);
        host.mouse_moved(Vec2::new(-self.turning.y, self.turning.x) * (seconds / MOUSE_STEP));
    }

    /// Lets go of every key but these.
    pub fn hold(&mut self, keys: Vec<Key>, host: &mut Host) {
        self.held.iter().filter(|key| !keys.contains(key)).for_each(|&key| host.key(key, false));
        keys.iter().filter(|key| !self.held.contains(key)).for_each(|&key| host.key(key, true));
        self.held = keys;
    }
}
