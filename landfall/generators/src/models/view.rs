//! How a weapon is held. Weapons are built about their barrel's axis, with x as the distance from the eye.

use super::kit::*;

/// Where the barrel's axis passes the eye.
const GRIP: Vec3 = vec3(2.0, -8.8, -8.4);
/// The weapon points a little inward and leans away, which shows more of its flank.
const CANT: [f32; 3] = [-1.0, 3.0, 5.0];
/// The engine moves a weapon about as the player runs, and with the size of the view.
const EYES: [Vec3; 4] =
    [vec3(-3.0, 0.0, 1.0), vec3(3.0, 0.0, 1.0), vec3(-3.0, 0.0, -3.0), vec3(3.0, 0.0, -3.0)];

/// Adds `idle1` and `fire1` to `fire4`. `action` poses the moving parts: it is given the frame's number, and
/// a pose that is already thrown back and up by that frame's `recoil`.
pub fn hold(mut model: Model, recoil: [f32; 4], action: impl Fn(Pose, usize) -> Pose) -> Model {
    let rest = model.rest().shift(ROOT, GRIP).turn(ROOT, CANT);
    let kicked =
        |by: f32| rest.clone().shift(ROOT, [-by, 0.0, -0.1 * by]).turn(ROOT, [-1.6 * by, 0.0, 1.2 * by]);
    model.animate("idle", [action(kicked(0.0), 0)]);
    model.animate("fire", (1..).zip(recoil).map(|(frame, by)| action(kicked(by), frame)));
    model.keep_faces_seen_from(&EYES);
    model
}
