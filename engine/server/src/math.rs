//! Quake's arithmetic on angles and vectors, rounded where QuakeSpasm rounds it.

use std::f64::consts::PI;

use glam::Vec3;

/// A level move of `distance` toward `yaw`.
pub fn stride(yaw: f32, distance: f32) -> Vec3 {
    let radians = (f64::from(yaw) * PI * 2.0 / 360.0) as f32;
    let (sin, cos) = f64::from(radians).sin_cos();
    Vec3::new((cos * f64::from(distance)) as f32, (sin * f64::from(distance)) as f32, 0.0)
}

/// An angle brought within 0 to 360, in 65536 steps.
pub fn wrap_angle(degrees: f32) -> f32 {
    let steps = (f64::from(degrees) * (65536.0 / 360.0)) as i32 & 0xffff;
    (360.0 / 65536.0 * f64::from(steps)) as f32
}

/// `angle` after turning toward `ideal` by at most `speed`; `None` if it is there already.
pub fn turned(angle: f32, ideal: f32, speed: f32) -> Option<f32> {
    let current = wrap_angle(angle);
    let shortest = match ideal - current {
        turn @ 180.0.. => turn - 360.0,
        turn @ ..=-180.0 => turn + 360.0,
        turn => turn,
    };
    (current != ideal).then(|| {
        wrap_angle(current + if shortest > 0.0 { shortest.min(speed) } else { shortest.max(-speed) })
    })
}

/// The middle of a box that is placed at `origin`.
pub fn centre(origin: Vec3, mins: Vec3, maxs: Vec3) -> Vec3 {
    origin + (mins + maxs) * 0.5
}
