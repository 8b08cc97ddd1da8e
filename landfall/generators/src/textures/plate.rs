//! Painting hard surfaces: flat plates, bevels and bolts, lit from the top left.

use glam::Vec2;

use crate::image::Indexed;
use crate::noise::Noise;
use crate::palette::{FIRST_FULLBRIGHT, shift};

/// Left, top, width and height.
pub type Area = [usize; 4];

/// Where the middle of a pixel lies in a tile of `size`, from 0 to 1.
pub fn within(x: usize, y: usize, size: usize) -> Vec2 {
    (Vec2::new(x as f32, y as f32) + 0.5) / size as f32
}

/// Each brush stroke gives the texture back, so that strokes can be chained.
pub trait Plate: Sized {
    /// Repaints an area, given x and y within it and the old colour.
    fn paint(self, area: Area, color: impl Fn(usize, usize, u8) -> u8) -> Self;

    /// Faint stains, which keep a flat colour from looking like plastic.
    fn worn(self, seed: u32) -> Self;

    fn fill(self, area: Area, color: u8) -> Self {
        self.paint(area, |_, _, _| color)
    }

    fn tint(self, area: Area, steps: i32) -> Self {
        self.paint(area, |_, _, old| shift(old, steps))
    }

    /// Raises an area, or with negative `steps` sinks it.
    fn bevel(self, [x, y, width, height]: Area, steps: i32) -> Self {
        self.tint([x, y, width, 1], steps)
            .tint([x, y, 1, height], steps / 2)
            .tint([x, y + height - 1, width, 1], -steps)
            .tint([x + width - 1, y, 1, height], -steps / 2)
    }

    /// A raised sheet with a dark seam along its right and lower sides.
    fn sheet(self, [x, y, width, height]: Area) -> Self {
        self.bevel([x, y, width - 1, height - 1], 2)
            .tint([x + width - 1, y, 1, height - 1], -5)
            .tint([x, y + height - 1, width, 1], -5)
    }

    /// A bolt near each corner of an area.
    fn bolts(self, [x, y, width, height]: Area, inset: usize) -> Self {
        let (right, bottom) = (x + width - inset - 3, y + height - inset - 3);
        let corners = [[x + inset, y + inset], [right, y + inset], [x + inset, bottom], [right, bottom]];
        corners.into_iter().fold(self, |plate, [x, y]| plate.tint([x, y, 2, 2], -4).tint([x, y + 2, 2, 1], 2))
    }

    /// Horizontal openings, one every `pitch` pixels.
    fn slots(self, area: Area, pitch: usize) -> Self {
        self.paint(area, |_, y, old| match y % pitch {
            row if row < pitch / 2 => shift(old, -6),
            row if row == pitch / 2 => shift(old, 2),
            _ => old,
        })
    }
}

impl Plate for Indexed {
    fn paint(mut self, [left, top, width, height]: Area, color: impl Fn(usize, usize, u8) -> u8) -> Self {
        for y in 0..height {
            for x in 0..width {
                self[[left + x, top + y]] = color(x, y, self[[left + x, top + y]]);
            }
        }
        self
    }

    fn worn(self, seed: u32) -> Self {
        let (noise, width, height) = (Noise(seed), self.width, self.height);
        self.paint([0, 0, width, height], |x, y, old| {
            let point = Vec2::new(x as f32 / width as f32, y as f32 / height as f32);
            let stain = noise.fractal(point, 4, 4) + 0.16 * noise.white(x as i32, y as i32);
            if stain < 0.34 && old < FIRST_FULLBRIGHT { shift(old, -1) } else { old }
        })
    }
}
