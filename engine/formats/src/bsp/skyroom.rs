//! A room of the map that is seen in place of its sky.

use std::fmt;

use bstr::ByteSlice;
use glam::{Quat, Vec3};

use super::Bsp;
use crate::text::leading_number;

/// Where the sky is seen from. As text it is `X Y Z [PARALLAX [SPEED [AXIS_X AXIS_Y AXIS_Z]]]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skyroom {
    pub origin: Vec3,
    /// The share of the viewer's own position that is added to the origin.
    pub parallax: f32,
    /// Degrees a second at which the view turns about `axis`.
    pub speed: f32,
    /// Upright if it is zero.
    pub axis: Vec3,
}

impl Skyroom {
    /// Reads from three to eight numbers.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let mut numbers: Vec<f32> =
            text.fields_with(|c| c.is_ascii_whitespace()).map(|word| leading_number(word) as f32).collect();
        if !(3..=8).contains(&numbers.len()) || !numbers.iter().all(|number| number.is_finite()) {
            return None;
        }
        numbers.resize(8, 0.0);
        let (origin, axis) = (Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[5..]));
        Some(Self { origin, parallax: numbers[3], speed: numbers[4], axis })
    }

    /// Where it is seen from while the viewer's eye is at `eye`.
    pub fn eye(&self, eye: Vec3) -> Vec3 {
        self.origin + eye * self.parallax
    }

    /// How far the view has turned at `time`.
    pub fn turn(&self, time: f64) -> Quat {
        let degrees = (f64::from(self.speed) * time % 360.0) as f32;
        Quat::from_axis_angle(self.axis.normalize_or(Vec3::Z), degrees.to_radians())
    }
}

impl fmt::Display for Skyroom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { origin, parallax, speed, axis } = self;
        write!(
            f,
            "{} {} {} {parallax} {speed} {} {} {}",
            origin.x, origin.y, origin.z, axis.x, axis.y, axis.z
        )
    }
}

impl Bsp {
    /// The skyroom that the `_skyroom` key names.
    pub fn skyroom(&self) -> Option<Skyroom> {
        Skyroom::parse(self.world_key("skyroom")?)
    }
}
