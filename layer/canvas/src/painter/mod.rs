mod clip;
mod quads;
mod shapes;

use glam::{Affine2, Vec2, vec2};

pub(crate) use self::clip::Edge;
pub use self::shapes::Vertex;
use crate::paints::Finish;
use crate::{Blend, Camera, Canvas, Material, Rect};

/// Draws on a canvas in coordinates of its own, at a depth, within a clip rectangle.
///
/// A painter lends out others that are moved, turned or clipped further, so there is no state to restore.
/// What cannot be seen (empty, transparent, clipped away or not finite) is left out of the canvas.
#[derive(Debug)]
pub struct Painter<'a> {
    canvas: &'a mut Canvas,
    state: State<'a>,
}

#[derive(Clone, Copy, Debug)]
struct State<'a> {
    /// From the painter's units to the target's pixels, in which the rectangles below are.
    transform: Affine2,
    /// Whether that only moves and scales, without mirroring.
    upright: bool,
    /// What crosses this is cut.
    clip: Rect,
    /// The start and end, among the canvas's edges, of those that cut as well.
    edges: [usize; 2],
    /// What is wholly outside this is left out. It is within `clip`.
    visible: Rect,
    depth: f32,
    finish: Finish<'a>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas) -> Self {
        let state = State {
            transform: Affine2::IDENTITY,
            upright: true,
            clip: Rect::EVERYTHING,
            edges: [0; 2],
            visible: Rect::EVERYTHING,
            depth: 0.0,
            finish: Finish::new(None, Blend::Over),
        };
        Self { canvas, state }
    }

    /// A painter whose (0, 0) is at `origin` and whose units are `scale` times as large.
    pub fn transformed(&mut self, origin: Vec2, scale: f32) -> Painter<'_> {
        self.mapped(Affine2::from_cols(vec2(scale, 0.0), vec2(0.0, scale), origin))
    }

    /// A painter whose (0, 0) is at `origin`, turned clockwise about it by `radians`.
    pub fn rotated(&mut self, origin: Vec2, radians: f32) -> Painter<'_> {
        self.mapped(Affine2::from_angle_translation(radians, origin))
    }

    /// A painter whose points `transform` takes to this one's.
    pub fn mapped(&mut self, transform: Affine2) -> Painter<'_> {
        self.with(self.state.mapped(transform))
    }

    /// A painter in the world that `camera` sees, whose screen starts at this painter's (0, 0).
    ///
    /// What is wholly out of view is left out. For a view in part of the target, clip to that part first.
    pub fn through(&mut self, camera: &Camera) -> Painter<'_> {
        self.with(self.state).looking_through(camera)
    }

    /// A painter that draws only inside `area`. Clipping cuts the shapes, so it adds no draw call.
    pub fn clipped(&mut self, area: Rect) -> Painter<'_> {
        let mut state = self.state;
        let bounds = state.bounds(area);
        state.visible = state.visible.intersection(if area.is_empty() { Rect::default() } else { bounds });
        if state.upright {
            state.clip = state.clip.intersection(bounds);
        } else {
            let ([start, end], edges) = (state.edges, &mut self.canvas.edges);
            let new_start = edges.len();
            edges.extend_from_within(start..end);
            edges.extend(Edge::around(area, state.transform));
            state.edges = [new_start, edges.len()];
        }
        self.with(state)
    }

    /// A painter at `depth`. What has the greater depth is behind, whenever it is drawn; at equal depths, later
    /// calls cover earlier ones.
    pub fn at_depth(&mut self, depth: f32) -> Painter<'_> {
        self.with(State { depth, ..self.state })
    }

    /// A painter whose calls meet what is behind them by `blend`.
    pub fn blended(&mut self, blend: Blend) -> Painter<'_> {
        self.with(State { finish: Finish::new(self.state.finish.material, blend), ..self.state })
    }

    /// A painter whose calls are shaded by `material`.
    pub fn with_material<'b>(&'b mut self, material: &'b Material) -> Painter<'b> {
        self.with(State { finish: Finish::new(Some(material), self.state.finish.blend), ..self.state })
    }

    /// From this painter's units to the target's pixels.
    pub fn transform(&self) -> Affine2 {
        self.state.transform
    }

    /// Whether anything inside `area` might be seen. Ask it to skip the work of drawing a whole group.
    pub fn can_show(&self, area: Rect) -> bool {
        self.state.visible.overlaps(self.state.bounds(area))
    }

    pub(crate) fn looking_through(mut self, camera: &Camera) -> Self {
        let screen = self.state.bounds(Rect::at(Vec2::ZERO, camera.screen));
        self.state = State {
            visible: self.state.visible.intersection(screen),
            ..self.state.mapped(camera.transform())
        };
        self
    }

    /// The most pixels that a unit covers, in either direction.
    pub(crate) fn magnification(&self) -> f32 {
        let matrix = self.state.transform.matrix2;
        matrix.x_axis.length().max(matrix.y_axis.length())
    }

    /// The same painter in the target's pixels.
    #[cfg(feature = "text")]
    pub(crate) fn in_pixels(&mut self) -> Painter<'_> {
        self.with(State { transform: Affine2::IDENTITY, upright: true, ..self.state })
    }

    fn with<'b>(&'b mut self, state: State<'b>) -> Painter<'b> {
        Painter { canvas: self.canvas, state }
    }
}

impl State<'_> {
    fn mapped(self, further: Affine2) -> Self {
        let transform = self.transform * further;
        let [wide, down_across, across_down, tall] = transform.matrix2.to_cols_array();
        Self {
            transform,
            upright: down_across == 0.0 && across_down == 0.0 && wide > 0.0 && tall > 0.0,
            ..self
        }
    }

    /// The bounds of `area` in pixels.
    #[inline]
    fn bounds(&self, area: Rect) -> Rect {
        let Affine2 { matrix2, translation } = self.transform;
        if self.upright {
            let scale = vec2(matrix2.x_axis.x, matrix2.y_axis.y);
            Rect { min: translation + area.min * scale, max: translation + area.max * scale }
        } else if area.size().is_finite() {
            Rect::enclosing(area.corners().map(|corner| self.transform.transform_point2(corner)))
        } else {
            Rect::EVERYTHING
        }
    }
}
