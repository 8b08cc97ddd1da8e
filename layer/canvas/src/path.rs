//! Outlines of lines and curves, which lyon turns into triangles.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};
use lyon::math::{Point, point};
use lyon::path::PathEvent;
use lyon::tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers,
};

use crate::{Color, Painter, Rect};

/// Outlines of lines and curves, to be filled or stroked.
///
/// ```
/// # use temblor_canvas::*;
/// # let mut canvas = Canvas::default();
/// let leaf = Path::new(vec2(0.0, 0.0))
///     .quadratic_to(vec2(80.0, 0.0), vec2(80.0, 80.0))
///     .quadratic_to(vec2(0.0, 80.0), vec2(0.0, 0.0))
///     .close();
/// canvas.painter().fill_path(&leaf, Color::hex(0x50a040));
/// canvas.painter().stroke_path(&leaf, Stroke::round(3.0), Color::BLACK);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Path {
    /// All but the end of the last outline.
    events: Vec<PathEvent>,
    first: Point,
    last: Point,
    is_closed: bool,
    /// Of the control points too.
    bounds: Rect,
    is_finite: bool,
}

/// How a [`Path`] is stroked. A number is a width, with sharp joints and flat ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// How wide the line is. Half lies on each side of the path.
    pub width: f32,
    /// Whether its joints and ends are round.
    pub is_round: bool,
}

impl Stroke {
    /// With round joints and ends.
    pub fn round(width: f32) -> Self {
        Self { width, is_round: true }
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self { width, is_round: false }
    }
}

impl Path {
    /// A path whose first outline begins at `start`.
    pub fn new(start: Vec2) -> Self {
        let (at, bounds) = (point(start.x, start.y), Rect::enclosing([start]));
        let events = vec![PathEvent::Begin { at }];
        Self { events, first: at, last: at, is_closed: false, bounds, is_finite: start.is_finite() }
    }

    /// Straight lines through `points`. [`close`](Self::close) it for a polygon.
    pub fn lines(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points = points.into_iter();
        let start = Self::new(points.next().unwrap_or_default());
        points.fold(start, Self::line_to)
    }

    /// A rectangle with round corners.
    pub fn rounded_rect(area: Rect, radius: f32) -> Self {
        let radius = radius.min(area.size().min_element() / 2.0).max(0.0);
        let [top_left, top_right, bottom_left, bottom_right] = area.grown(-radius).corners();
        let path = Self::new(top_left - vec2(radius, 0.0)).arc(top_left, FRAC_PI_2);
        let turns = [(top_right, Vec2::NEG_Y), (bottom_right, Vec2::X), (bottom_left, Vec2::Y)];
        let turn = |path: Self, (center, out): (Vec2, Vec2)| {
            path.line_to(center + out * radius).arc(center, FRAC_PI_2)
        };
        turns.into_iter().fold(path, turn).close()
    }

    /// Begins another outline. Where two overlap, a fill leaves a hole.
    pub fn move_to(mut self, start: Vec2) -> Self {
        let at = self.include(start);
        self.events.extend([self.end(), PathEvent::Begin { at }]);
        Self { first: at, last: at, is_closed: false, ..self }
    }

    /// Adds a straight line.
    pub fn line_to(mut self, end: Vec2) -> Self {
        let (from, to) = (self.last, self.include(end));
        self.add(PathEvent::Line { from, to })
    }

    /// Adds a Bézier curve with one control point.
    pub fn quadratic_to(mut self, control: Vec2, end: Vec2) -> Self {
        let (from, [ctrl, to]) = (self.last, [control, end].map(|at| self.include(at)));
        self.add(PathEvent::Quadratic { from, ctrl, to })
    }

    /// Adds a Bézier curve with two control points.
    pub fn cubic_to(mut self, first: Vec2, second: Vec2, end: Vec2) -> Self {
        let (from, [ctrl1, ctrl2, to]) = (self.last, [first, second, end].map(|at| self.include(at)));
        self.add(PathEvent::Cubic { from, ctrl1, ctrl2, to })
    }

    /// Goes on clockwise around `center` for `radians`, up to a whole turn either way.
    pub fn arc(self, center: Vec2, radians: f32) -> Self {
        const PIECES: u8 = 4;
        let step = radians.clamp(-4.0 * FRAC_PI_2, 4.0 * FRAC_PI_2) / f32::from(PIECES);
        let handle = 4.0 / 3.0 * (step / 4.0).tan();
        (0..PIECES).fold(self, |path, _| {
            let from = vec2(path.last.x, path.last.y) - center;
            let to = Vec2::from_angle(step).rotate(from);
            path.cubic_to(center + from + from.perp() * handle, center + to - to.perp() * handle, center + to)
        })
    }

    /// Makes the end of the current outline join its start when it is stroked.
    pub fn close(self) -> Self {
        Self { is_closed: true, ..self }
    }

    fn include(&mut self, at: Vec2) -> Point {
        self.bounds = Rect::enclosing([self.bounds.min, self.bounds.max, at]);
        self.is_finite &= at.is_finite();
        point(at.x, at.y)
    }

    fn add(mut self, event: PathEvent) -> Self {
        self.events.push(event);
        Self { last: event.to(), ..self }
    }

    fn end(&self) -> PathEvent {
        PathEvent::End { last: self.last, first: self.first, close: self.is_closed }
    }

    fn events(&self) -> impl Iterator<Item = PathEvent> {
        self.events.iter().copied().chain([self.end()])
    }
}

/// Curves in a path are cut no finer than this part of its size, however far one zooms in.
const FINEST: f32 = 1e-6;

impl Painter<'_> {
    /// Fills what is inside an odd number of the path's outlines.
    pub fn fill_path(&mut self, path: &Path, color: Color) {
        let Some(tolerance) = self.tolerance_for(path, 0.0) else { return };
        let mut mesh = VertexBuffers::new();
        let mut output = BuffersBuilder::new(&mut mesh, |vertex: FillVertex<'_>| vertex.position());
        if FillTessellator::new()
            .tessellate(path.events(), &FillOptions::tolerance(tolerance), &mut output)
            .is_ok()
        {
            self.add_mesh(&mesh, color);
        }
    }

    /// Draws a line along the path. Where it crosses itself, a transparent colour is laid twice.
    pub fn stroke_path(&mut self, path: &Path, stroke: impl Into<Stroke>, color: Color) {
        let Stroke { width, is_round } = stroke.into();
        let reach = width * StrokeOptions::DEFAULT_MITER_LIMIT;
        let Some(tolerance) = self.tolerance_for(path, reach).filter(|_| width > 0.0) else { return };
        let mut options = StrokeOptions::tolerance(tolerance).with_line_width(width);
        if is_round {
            options = options.with_line_cap(LineCap::Round).with_line_join(LineJoin::Round);
        }
        let mut mesh = VertexBuffers::new();
        let mut output = BuffersBuilder::new(&mut mesh, |vertex: StrokeVertex<'_, '_>| vertex.position());
        if StrokeTessellator::new().tessellate(path.events(), &options, &mut output).is_ok() {
            self.add_mesh(&mesh, color);
        }
    }

    /// In the path's units, or `None` if nothing within `reach` of it can be seen.
    fn tolerance_for(&self, path: &Path, reach: f32) -> Option<f32> {
        let bounds = path.bounds.grown(reach);
        let tolerance = (Self::TOLERANCE / self.magnification()).max(bounds.size().max_element() * FINEST);
        // lyon squares coordinates.
        let is_sound = path.is_finite && bounds.min.abs().max(bounds.max.abs()).length_squared().is_finite();
        (is_sound && tolerance.is_finite() && self.can_show(bounds)).then_some(tolerance.max(FINEST))
    }

    fn add_mesh(&mut self, mesh: &VertexBuffers<Point, u32>, color: Color) {
        for triangle in mesh.indices.as_chunks().0 {
            self.triangle(triangle.map(|index| mesh.vertices[index as usize].to_array().into()), color);
        }
    }
}
