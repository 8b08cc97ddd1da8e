//! Triangles, lines and circles.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::Painter;
use super::clip::{Corner, Window};
use crate::{Color, Image, Rect};

/// A corner for [`Painter::triangles`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// Its place in the image, from (0, 0) at the top left to (1, 1). Beyond those the image repeats.
    pub uv: Vec2,
    /// The colour there, which multiplies the image.
    pub color: Color,
}

const MAX_SIDES: u32 = 4096;

impl Painter<'_> {
    /// How far, in pixels, straight pieces may stray from the curve that they stand for.
    pub(crate) const TOLERANCE: f32 = 0.1;

    /// Fills a triangle with one colour.
    pub fn triangle(&mut self, corners: [Vec2; 3], color: Color) {
        self.triangles(None, [corners.map(|position| Vertex { position, uv: Vec2::ZERO, color })]);
    }

    /// Draws triangles whose colour and place in `image` vary between their corners. They may face either way.
    pub fn triangles(&mut self, image: Option<&Image>, triangles: impl IntoIterator<Item = [Vertex; 3]>) {
        let source = image.map_or(Rect::UNIT, Image::bounds);
        for vertices in triangles.into_iter().filter(|_| !source.is_empty()) {
            let corners = vertices.map(|Vertex { position, uv, color }| Corner {
                position: self.state.transform.transform_point2(position),
                texel: uv * source.max,
                color,
            });
            let repeats =
                image.is_some() && !Rect::UNIT.encloses(Rect::enclosing(vertices.map(|vertex| vertex.uv)));
            self.add_triangle(corners, Window { image, source, repeats }, self.state.depth);
        }
    }

    /// Draws a straight line that ends squarely at its points. For joints and round ends, stroke a
    /// [`Path`](crate::Path).
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        if let Some(along) = (to - from).try_normalize().filter(|_| width > 0.0) {
            let aside = along.perp() * (width / 2.0);
            self.fill_corners([from - aside, to - aside, from + aside, to + aside], color);
        }
    }

    /// Draws a border `width` wide just inside `area`.
    pub fn outline(&mut self, area: Rect, width: f32, color: Color) {
        let inner = area.grown(-width);
        if inner.is_empty() {
            self.fill(area, color);
        } else if width > 0.0 {
            let (outer, inner) = (area.corners(), inner.corners());
            for [from, to] in [[0, 1], [1, 3], [3, 2], [2, 0]] {
                self.fill_corners([outer[from], outer[to], inner[from], inner[to]], color);
            }
        }
    }

    /// Fills a circle, with as many sides as it takes to look round at its size on the target.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.circle_with_sides(center, radius, self.sides_for(radius), color);
    }

    /// Fills a regular polygon of 3 to 4096 sides, with a corner to the right of its centre.
    pub fn circle_with_sides(&mut self, center: Vec2, radius: f32, sides: u32, color: Color) {
        if !self.can_show_circle(center, radius) {
            return;
        }
        let sides = sides.clamp(3, MAX_SIDES);
        let rim = |corner: u32| center + spoke(corner, sides) * radius;
        // Bands across it take half as many shapes as a fan would.
        let (mut upper, mut lower) = (rim(sides - 1), rim(0));
        for band in 1..sides.div_ceil(2) {
            let (next_upper, next_lower) = (rim(sides - 1 - band), rim(band));
            self.fill_corners([upper, lower, next_upper, next_lower], color);
            (upper, lower) = (next_upper, next_lower);
        }
    }

    /// Draws a border `width` wide just inside a circle.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, color: Color) {
        if width > 0.0 && self.can_show_circle(center, radius) {
            let (sides, inner) = (self.sides_for(radius), (radius - width).max(0.0));
            for side in 0..sides {
                let (from, to) = (spoke(side, sides), spoke((side + 1) % sides, sides));
                let corners = [from * radius, to * radius, from * inner, to * inner];
                self.fill_corners(corners.map(|corner| center + corner), color);
            }
        }
    }

    fn can_show_circle(&self, center: Vec2, radius: f32) -> bool {
        radius > 0.0 && self.can_show(Rect::around(center, Vec2::splat(2.0 * radius)))
    }

    /// A multiple of four, so that the circle is as wide as it is tall.
    fn sides_for(&self, radius: f32) -> u32 {
        let sides = PI * (radius * self.magnification() / (2.0 * Self::TOLERANCE)).sqrt();
        (sides.ceil() as u32).clamp(8, MAX_SIDES).next_multiple_of(4)
    }

    fn fill_corners(&mut self, corners: [Vec2; 4], color: Color) {
        let corners = corners.map(|corner| self.state.transform.transform_point2(corner));
        self.add_quad(None, Rect::UNIT, corners, color, self.state.depth);
    }
}

fn spoke(corner: u32, sides: u32) -> Vec2 {
    Vec2::from_angle(corner as f32 * TAU / sides as f32)
}
