//! The camera that follows the player from behind.

use glam::Vec3;
use temblor_console::Variables;
use temblor_scene::Axes;
use temblor_world::Hull;

use crate::Placement;
use crate::variables::{CHASE_BACK, CHASE_RIGHT, CHASE_UP};

/// How far the camera stays from a wall, so that the near plane does not cut into it.
const CLEARANCE: f32 = 6.0;
const AIM_RANGE: f32 = 65536.0;

/// A camera behind `eye` that looks at what `eye` aims at, so that the crosshair stays true.
pub fn chase(eye: Placement, walls: Hull, variables: &Variables) -> Placement {
    let distance = |variable| variables.number(variable).clamp(-AIM_RANGE, AIM_RANGE);
    let Axes { forward, right, .. } = Axes::new(eye.angles);
    let offset =
        (right * distance(&CHASE_RIGHT) - forward * distance(&CHASE_BACK)).with_z(distance(&CHASE_UP));
    let backed = walls.trace(eye.origin, eye.origin + offset);
    let origin = walls.trace(backed.end, backed.end + backed.normal * CLEARANCE).end;
    let aim = walls.trace(eye.origin, eye.origin + forward * AIM_RANGE).end - origin;
    let level = aim.truncate().length();
    let yaw = if level > 0.01 { aim.y.atan2(aim.x).to_degrees() } else { eye.angles.y };
    Placement { origin, angles: Vec3::new(-aim.z.atan2(level).to_degrees(), yaw, 0.0) }
}
