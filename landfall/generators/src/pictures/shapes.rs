//! Shapes, and painting with them. A shape gives the distance in pixels to its edge, negative inside.

use glam::{Vec2, vec2};

use crate::image::Indexed;
use crate::palette::{CLEAR, Ramp, STEEL};

pub trait Shape: Fn(Vec2) -> f32 {}
impl<Distance: Fn(Vec2) -> f32> Shape for Distance {}

/// The rectangle of `[x, y, width, height]`, with `chamfer` cut from each corner.
pub fn plate([x, y, width, height]: [i32; 4], chamfer: i32) -> impl Shape + Copy {
    let half = vec2(width as f32, height as f32) / 2.0;
    move |point: Vec2| {
        let beyond = (point - vec2(x as f32, y as f32) - half).abs() - half;
        beyond.max_element().max((beyond.element_sum() + chamfer as f32 - 0.3) * 0.71)
    }
}

/// The rectangle of `[x, y, width, height]`.
pub fn block(area: [i32; 4]) -> impl Shape + Copy {
    plate(area, 0)
}

pub fn disc(centre: Vec2, radius: f32) -> impl Shape + Copy {
    move |point: Vec2| point.distance(centre) - radius
}

/// The band of `width` along the edge of `shape`.
pub fn rim(shape: impl Shape, width: f32) -> impl Shape {
    move |point: Vec2| shape(point).abs() - width / 2.0
}

/// A line of `width` through `corners`.
pub fn line(corners: &[[i32; 2]], width: f32) -> impl Shape {
    move |point: Vec2| nearest_edge(edges(corners), point) - width / 2.0
}

/// What `corners` enclose.
pub fn polygon(corners: &[[i32; 2]]) -> impl Shape {
    let closed = [corners, &corners[..1]].concat();
    move |point: Vec2| {
        let passes_to_the_right = |&[from, to]: &[Vec2; 2]| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
        };
        let inside = edges(&closed).filter(passes_to_the_right).count() % 2 == 1;
        nearest_edge(edges(&closed), point) * if inside { -1.0 } else { 1.0 }
    }
}

fn edges(corners: &[[i32; 2]]) -> impl Iterator<Item = [Vec2; 2]> {
    corners.array_windows().map(|ends| ends.map(|[x, y]| vec2(x as f32, y as f32)))
}

fn nearest_edge(edges: impl Iterator<Item = [Vec2; 2]>, point: Vec2) -> f32 {
    let distance = |[from, to]: [Vec2; 2]| {
        let along = (point - from).dot(to - from) / from.distance_squared(to);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    edges.map(distance).fold(f32::MAX, f32::min)
}

/// A clear picture.
pub fn blank(width: usize, height: usize) -> Indexed {
    Indexed::new(width, height, CLEAR)
}

impl Indexed {
    /// Offers each pixel's centre to `paint`, which may give it a new colour.
    pub(super) fn paint(&mut self, paint: impl Fn(Vec2) -> Option<u8>) -> &mut Self {
        for (at, pixel) in self.pixels.iter_mut().enumerate() {
            let centre = vec2((at % self.width) as f32, (at / self.width) as f32) + 0.5;
            *pixel = paint(centre).unwrap_or(*pixel);
        }
        self
    }

    pub(super) fn fill(&mut self, shape: impl Shape, color: u8) -> &mut Self {
        self.paint(|point| (shape(point) < 0.0).then_some(color))
    }

    /// Raises `shape`, with a bevel that is lit from the top left and a dark outline.
    pub(super) fn emboss(&mut self, shape: impl Shape, ramp: Ramp, brightness: f32) -> &mut Self {
        self.emboss_shaded(shape, ramp, |_| brightness)
    }

    /// As [`Self::emboss`], with a brightness for each point of the face.
    pub(super) fn emboss_shaded(
        &mut self,
        shape: impl Shape,
        ramp: Ramp,
        face: impl Fn(Vec2) -> f32,
    ) -> &mut Self {
        const TO_LIGHT: Vec2 = vec2(-0.6, -1.0);
        let cover = |point: Vec2| (0.5 - shape(point)).clamp(0.0, 1.0);
        self.paint(|point| match shape(point) {
            1.2.. => None,
            0.4.. => Some(STEEL.at(0)),
            _ => {
                let bevel = cover(point - TO_LIGHT) - cover(point + TO_LIGHT);
                Some(ramp.shade((face(point) + 0.2 * bevel) * cover(point).sqrt()))
            }
        })
    }

    /// Sinks `shape` into the surface, with a floor of `color`.
    pub(super) fn recess(&mut self, shape: impl Shape, color: u8) -> &mut Self {
        self.fill(|point| shape(point - Vec2::Y), STEEL.at(7)).fill(shape, color)
    }

    /// Fills `shape` with slanting stripes of `color` and black.
    pub(super) fn stripe(&mut self, shape: impl Shape, color: u8) -> &mut Self {
        let stripe = |point: Vec2| if point.element_sum() % 8.0 < 4.0 { color } else { STEEL.at(1) };
        self.paint(|point| (shape(point) < 0.0).then(|| stripe(point)))
    }

    /// Lays `other` on top, at `[x, y]`.
    pub(super) fn paste(&mut self, [x, y]: [usize; 2], other: &Self) -> &mut Self {
        for (at, &index) in other.pixels.iter().enumerate().filter(|(_, index)| **index != CLEAR) {
            self[[x + at % other.width, y + at / other.width]] = index;
        }
        self
    }

    /// Lays `other` on top, midway across, at `y`.
    pub(super) fn paste_centred(&mut self, y: usize, other: &Self) -> &mut Self {
        self.paste([(self.width - other.width) / 2, y], other)
    }

    /// The part at `[x, y, width, height]`.
    pub(super) fn crop(&self, [left, top, width, height]: [usize; 4]) -> Self {
        Self::from_fn(width, height, |x, y| self[[left + x, top + y]])
    }
}
