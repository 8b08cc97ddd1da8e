//! Culling shapes, and cutting them to the clip rectangles.

use glam::{Affine2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2};

use super::{Painter, State};
use crate::backend::{Form, Gradient, Shape};
use crate::{Color, Image, Rect};

/// A line in pixels. What is on the side of its normal is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    normal: Vec2,
    offset: f32,
}

/// A corner of a triangle, in pixels and texels.
#[derive(Clone, Copy, Default)]
pub(super) struct Corner {
    pub position: Vec2,
    pub texel: Vec2,
    pub color: Color,
}

/// Where a shape is against a painter's clip rectangles.
#[derive(PartialEq)]
pub(super) enum Fit {
    Hidden,
    Inside,
    Crossing,
}

/// The texels that a triangle may show.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub image: Option<&'a Image>,
    pub source: Rect,
    pub repeats: bool,
}

impl Edge {
    /// The sides of `area` that are not infinitely far.
    pub fn around(area: Rect, transform: Affine2) -> impl Iterator<Item = Self> {
        let normals = transform.matrix2.inverse().transpose();
        let sides = [
            (Vec2::X, area.min.x),
            (Vec2::Y, area.min.y),
            (Vec2::NEG_X, -area.max.x),
            (Vec2::NEG_Y, -area.max.y),
        ];
        sides.into_iter().filter(|(_, offset)| offset.is_finite()).map(move |(inward, offset)| {
            let normal = normals * inward;
            Self { normal, offset: offset + normal.dot(transform.translation) }
        })
    }

    fn distance(self, point: Vec2) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// Where it cuts the line between two corners. Triangles that share that line get the very same point.
    fn crossing(self, kept: Corner, lost: Corner) -> Corner {
        let (near, far) = (self.distance(kept.position), self.distance(lost.position));
        let part = near / (near - far);
        let [from, to] = [kept, lost].map(|corner| Vec4::from(corner.color.0.map(f32::from)));
        let position = kept.position + (lost.position - kept.position) * part;
        Corner {
            // Rounding leaves the point off the edge, by much if the shape is huge.
            position: position - self.normal * (self.distance(position) / self.normal.length_squared()),
            texel: kept.texel + (lost.texel - kept.texel) * part,
            color: Color((from + (to - from) * part + 0.5).to_array().map(|channel| channel as u8)),
        }
    }
}

impl Painter<'_> {
    #[inline(always)]
    pub(super) fn fit(&self, [a, b, c, d]: [Vec2; 4]) -> Fit {
        let (upper, lower) = (Vec4::from((a, b)), Vec4::from((c, d)));
        let (min, max) = (self.state.visible.min.xyxy(), self.state.visible.max.xyxy());
        // What is not finite fails this too.
        let is_well_inside = upper.cmpgt(min) & upper.cmplt(max) & lower.cmpgt(min) & lower.cmplt(max);
        if is_well_inside.all() && self.state.edges[1] == 0 {
            Fit::Inside
        } else {
            self.fit_closely(upper, lower)
        }
    }

    #[inline]
    fn fit_closely(&self, upper: Vec4, lower: Vec4) -> Fit {
        let (corners, State { visible, clip, edges: [start, end], .. }) =
            ([upper.xy(), upper.zw(), lower.xy(), lower.zw()], self.state);
        let (least, most) = (upper.min(lower), upper.max(lower));
        let bounds = Rect { min: least.xy().min(least.zw()), max: most.xy().max(most.zw()) };
        let keeps_all = |edge: &Edge| corners.iter().all(|&corner| edge.distance(corner) >= 0.0);
        if !visible.overlaps(bounds) || !(upper + lower).is_finite() {
            Fit::Hidden
        } else if clip.encloses(bounds) && self.canvas.edges[start..end].iter().all(keeps_all) {
            Fit::Inside
        } else {
            Fit::Crossing
        }
    }

    /// Adds what can be seen of a triangle.
    pub(super) fn add_triangle(&mut self, corners: [Corner; 3], window: Window<'_>, depth: f32) {
        match self.fit([0, 1, 2, 2].map(|index| corners[index].position)) {
            Fit::Hidden => {}
            Fit::Inside => self.push_triangle(corners, window, depth),
            Fit::Crossing => self.cut(corners, 0, window, depth),
        }
    }

    /// Cuts by the edges from the `first` on: the sides of the upright clip rectangle, then the others.
    fn cut(&mut self, corners: [Corner; 3], first: usize, window: Window<'_>, depth: f32) {
        let (clip, [start, end]) = (self.state.clip, self.state.edges);
        let upright = [
            (1.0, 0.0, clip.min.x),
            (0.0, 1.0, clip.min.y),
            (-1.0, 0.0, -clip.max.x),
            (0.0, -1.0, -clip.max.y),
        ]
        .map(|(x, y, offset)| Edge { normal: vec2(x, y), offset });
        let mut edges = upright.iter().chain(&self.canvas.edges[start..end]).zip(1..).skip(first);
        let cutting = edges.find_map(|(&edge, next)| {
            let kept = corners.map(|corner| edge.distance(corner.position) >= 0.0);
            (kept != [true; 3]).then_some((edge, next, kept))
        });
        let Some((edge, next, kept)) = cutting else { return self.push_triangle(corners, window, depth) };
        // The corner that is alone on its side comes first.
        let Some(odd) = (0..3).find(|&at| kept[at] != kept[(at + 1) % 3] && kept[at] != kept[(at + 2) % 3])
        else {
            return;
        };
        let [alone, b, c] = [0, 1, 2].map(|step| corners[(odd + step) % 3]);
        if kept[odd] {
            self.cut([alone, edge.crossing(alone, b), edge.crossing(alone, c)], next, window, depth);
        } else {
            let (from_b, from_c) = (edge.crossing(b, alone), edge.crossing(c, alone));
            self.cut([from_b, b, c], next, window, depth);
            self.cut([from_b, c, from_c], next, window, depth);
        }
    }

    fn push_triangle(&mut self, corners: [Corner; 3], window: Window<'_>, depth: f32) {
        let (colors, material) = (corners.map(|corner| corner.color), self.state.finish.material);
        if colors == [Color::TRANSPARENT; 3] {
            return;
        }
        let form = if window.image.is_none() && material.is_none() && colors == [colors[0]; 3] {
            Form::Plain(colors[0])
        } else {
            let texels = corners.map(|corner| corner.texel);
            self.canvas.add_gradient(Gradient { texels, colors, repeats: window.repeats })
        };
        let paint = self.canvas.paint(window.image, &self.state.finish);
        let corners = [0, 1, 2, 2].map(|index| corners[index].position);
        self.canvas.push(Shape { corners, source: window.source, paint, form }, depth);
    }
}
