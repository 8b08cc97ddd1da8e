//! Sines and cosines from a table. `sin_cos` would be the larger part of a sprite's cost.

use std::f64::consts::TAU;

use glam::{Vec2, Vec4, Vec4Swizzles};

const STEPS: usize = 512;
const STEP: f64 = TAU / STEPS as f64;
/// Adding this rounds to a whole number, and leaves that in the low bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
const LARGEST_ANGLE: f32 = 40_000.0;

static AXES: [Vec4; STEPS] = {
    let (mut axes, mut step) = ([Vec4::ZERO; STEPS], 0);
    while step < STEPS / 4 {
        let (cos, sin) = (series(step as f64 * STEP, 0), series(step as f64 * STEP, 1));
        axes[step] = Vec4::new(cos, sin, -sin, cos);
        axes[step + STEPS / 4] = Vec4::new(-sin, cos, -cos, -sin);
        axes[step + STEPS / 2] = Vec4::new(-cos, -sin, sin, -cos);
        axes[step + STEPS / 4 * 3] = Vec4::new(sin, -cos, cos, sin);
        step += 1;
    }
    axes
};

/// Taylor's series from the term of this `power`: 0 for the cosine, 1 for the sine.
const fn series(angle: f64, mut power: u8) -> f32 {
    let (mut sum, mut term) = (0.0, if power == 0 { 1.0 } else { angle });
    while power < 20 {
        sum += term;
        term *= -angle * angle / ((power + 1) as f64 * (power + 2) as f64);
        power += 2;
    }
    sum as f32
}

/// The x axis and then the y axis, turned clockwise by `angle`.
#[inline(always)]
pub(crate) fn axes(angle: f32) -> Vec4 {
    if angle.abs() > LARGEST_ANGLE {
        return exact_axes(angle);
    }
    let steps = angle * (1.0 / STEP) as f32 + ROUNDER;
    let (near, rest) = (AXES[steps.to_bits() as usize % STEPS], angle - (steps - ROUNDER) * STEP as f32);
    let turned = near.yxwz() * Vec4::new(-1.0, 1.0, -1.0, 1.0);
    (near + turned * rest) - (near * rest) * (0.5 * rest)
}

#[cold]
fn exact_axes(angle: f32) -> Vec4 {
    let x = Vec2::from_angle(angle);
    Vec4::from((x, x.perp()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_are_as_exact_as_the_angle_is() {
        assert_eq!(axes(0.0), Vec4::new(1.0, 0.0, 0.0, 1.0));
        for angle in (-9000..9000).map(|step| step as f32 / 700.0).chain([39_999.0, 1e6, -3e7]) {
            let error = 2e-7 + (angle.abs() * 1e-7).min(0.004);
            assert!(axes(angle).abs_diff_eq(exact_axes(angle), error), "{angle}");
        }
    }
}
