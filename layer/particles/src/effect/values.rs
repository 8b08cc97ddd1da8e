//! Values that vary: from one particle to the next, or over a life.

use std::ops::{Add, Mul};

use glam::Vec3;

/// A number that is drawn at random between two.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Span {
    /// The least.
    pub min: f32,
    /// The greatest.
    pub max: f32,
}

impl Span {
    /// The number that lies `share` of the way from the least to the greatest.
    pub fn at(self, share: f32) -> f32 {
        self.min + (self.max - self.min) * share
    }
}

impl From<f32> for Span {
    fn from(value: f32) -> Self {
        Self { min: value, max: value }
    }
}

impl From<[f32; 2]> for Span {
    fn from([a, b]: [f32; 2]) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }
}

/// A value over a life, which runs from 0 to 1. It goes straight from key to key, and is level beyond them.
#[derive(Debug, Clone, PartialEq)]
pub struct Curve<T = f32> {
    /// In order, and never empty.
    pub(crate) keys: Vec<(f32, T)>,
}

/// A colour over a life. Red, green and blue run from 0 to 1.
pub type Gradient = Curve<Vec3>;

impl<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>> Curve<T> {
    /// The same value throughout.
    pub fn constant(value: T) -> Self {
        Self { keys: vec![(0.0, value)] }
    }

    /// A curve through `(time, value)` keys, in any order. With none it is zero.
    pub fn new(keys: impl IntoIterator<Item = (f32, T)>) -> Self {
        let mut keys: Vec<_> = keys.into_iter().collect();
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        if keys.is_empty() { Self::constant(T::default()) } else { Self { keys } }
    }

    /// The keys, in order of time.
    pub fn keys(&self) -> &[(f32, T)] {
        &self.keys
    }

    /// The value at `time`.
    pub fn at(&self, time: f32) -> T {
        let next = self.keys.partition_point(|key| key.0 <= time);
        match (self.keys[next.saturating_sub(1)], self.keys.get(next)) {
            ((start, from), Some(&(end, to))) if next > 0 => {
                let share = (time - start) / (end - start);
                from * (1.0 - share) + to * share
            }
            ((_, level), _) => level,
        }
    }
}

#[test]
fn a_curve_is_straight_between_keys_and_level_beyond_them() {
    let curve = Curve::new([(0.75, 0.0), (0.25, 4.0), (0.75, 9.0)]);
    assert_eq!([0.0, 0.25, 0.5, 0.75, 1.0].map(|time| curve.at(time)), [4.0, 4.0, 2.0, 9.0, 9.0]);
}
