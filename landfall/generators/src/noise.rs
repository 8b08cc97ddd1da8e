//! Seeded noise. A point runs from 0 to 1 across a tile, and every pattern repeats beyond that.

use glam::{IVec2, Vec2};

/// The noise of one seed.
#[derive(Clone, Copy, Debug)]
pub struct Noise(pub u32);

impl Noise {
    /// An unrelated value from 0 to 1 for each pair of whole numbers.
    pub fn white(self, x: i32, y: i32) -> f32 {
        let key = [self.0, x as u32, y as u32].map(u32::to_le_bytes);
        (xxhash_rust::xxh3::xxh3_64(key.as_flattened()) >> 40) as f32 / (1 << 24) as f32
    }

    /// Soft blobs from 0 to 1, `cells` of them across a tile.
    pub fn smooth(self, point: Vec2, cells: i32) -> f32 {
        let point = point * cells as f32;
        let corner = |dx, dy| {
            let cell = (point.floor().as_ivec2() + IVec2::new(dx, dy)).rem_euclid(IVec2::splat(cells));
            self.white(cell.x, cell.y)
        };
        let ease = point.fract_gl().map(|t| t * t * (3.0 - 2.0 * t));
        let row = |dy| corner(0, dy) + (corner(1, dy) - corner(0, dy)) * ease.x;
        row(0) + (row(1) - row(0)) * ease.y
    }

    /// Clouds from 0 to 1: `octaves` layers of [`Noise::smooth`], each twice as fine and half as strong.
    pub fn fractal(self, point: Vec2, cells: i32, octaves: u32) -> f32 {
        let strength = |octave| 1.0 / (1 << octave) as f32;
        let layer = |octave: u32| Self(self.0 ^ (octave << 24)).smooth(point, cells << octave);
        (0..octaves).map(|octave| layer(octave) * strength(octave)).sum::<f32>()
            / (0..octaves).map(strength).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tiles_and_depends_on_the_seed() {
        let point = Vec2::new(0.375, 0.96875);
        let value = Noise(1).fractal(point, 3, 4);
        assert!((0.0..1.0).contains(&value));
        assert_eq!(Noise(1).fractal(point + Vec2::new(-1.0, 2.0), 3, 4), value);
        assert_ne!(Noise(2).fractal(point, 3, 4), value);
    }
}
