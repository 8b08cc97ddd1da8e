//! Fog, which a map sets and commands fade.

use glam::{Vec3, Vec4};
use temblor_console::{Args, Console};

use crate::clock::progress;

/// Red, green, blue and density.
const CLEAR: Vec4 = Vec4::new(0.3, 0.3, 0.3, 0.0);

#[derive(Debug, Clone)]
pub struct FadingFog {
    from: Vec4,
    to: Vec4,
    start: f64,
    duration: f32,
}

impl FadingFog {
    /// The fog of a map's key: density, red, green and blue, or the first few of them.
    pub fn new(numbers: impl Iterator<Item = f32>) -> Self {
        let mut fog = Self { from: CLEAR, to: CLEAR, start: 0.0, duration: 0.0 };
        let mut given = CLEAR;
        [3, 0, 1, 2].into_iter().zip(numbers).for_each(|(part, number)| given[part] = number);
        fog.fade_to(given.w, given.truncate(), 0.0, 0.0);
        fog
    }

    pub fn fade_to(&mut self, density: f32, color: Vec3, duration: f32, time: f64) {
        let to = color.clamp(Vec3::ZERO, Vec3::ONE).extend(density.clamp(0.0, f32::MAX));
        *self = Self { from: self.at(time), to, start: time, duration };
    }

    /// Red, green, blue and density.
    pub fn at(&self, time: f64) -> Vec4 {
        self.from.lerp(self.to, progress(time - self.start, self.duration))
    }

    pub fn command(&mut self, args: &Args, time: f64, console: &mut Console) {
        let color = |first: usize| Vec3::from([0, 1, 2].map(|part| args.number(first + part)));
        match args.count() {
            1 | 2 => self.fade_to(args.number(1), self.to.truncate(), args.number(2), time),
            3 => self.fade_to(self.to.w, color(1), 0.0, time),
            4 | 5 => self.fade_to(args.number(1), color(2), args.number(5), time),
            _ => console.print_line(format_args!(
                "Use: fog DENSITY [SECONDS], fog RED GREEN BLUE, or fog DENSITY RED GREEN BLUE [SECONDS]\nNow: {}",
                self.as_command()
            )),
        }
    }

    /// The command that sets the fog as it will be once any fade is over.
    pub fn as_command(&self) -> String {
        let [red, green, blue, density] = self.to.to_array();
        format!("fog {density} {red} {green} {blue}")
    }
}
