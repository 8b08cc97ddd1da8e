use glam::Vec2;

use crate::backend::{Form, Gradient, Paint, Shape};
use crate::painter::Edge;
use crate::paints::{Finish, Paints};
use crate::{Camera, Color, Image, Painter, Rect};

/// A list of things to draw. Add to it through [`Canvas::painter`] or [`Canvas::view`].
///
/// It is plain owned data that grows as needed: fill it on one thread, draw it on another, then
/// [`clear`](Self::clear) it and fill it again without allocating.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    shapes: Vec<Shape>,
    gradients: Vec<Gradient>,
    tiled: usize,
    paints: Paints,
    pub(crate) layers: Vec<Layer>,
    /// The sides of clip rectangles that are not upright.
    pub(crate) edges: Vec<Edge>,
}

/// Shapes in a row that have one depth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub start: u32,
    pub depth: f32,
}

/// A shape as [`Canvas::quads`] describes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad<'a> {
    /// The image that it shows, if any.
    pub image: Option<&'a Image>,
    /// Its bounds in the target's pixels.
    pub area: Rect,
    /// The texels that it shows.
    pub source: Rect,
    /// Its colour or tint, at its first corner.
    pub color: Color,
}

/// No GPU has a larger target.
const LARGEST_TARGET: f32 = 32768.0;

impl Canvas {
    /// A painter in the target's pixels, from the top left corner, at depth 0.
    pub fn painter(&mut self) -> Painter<'_> {
        Painter::new(self)
    }

    /// A painter in the world that `camera` sees. What is out of its view is left out.
    pub fn view(&mut self, camera: &Camera) -> Painter<'_> {
        Painter::new(self).looking_through(camera)
    }

    /// Puts `color` behind everything, over the whole target.
    pub fn background(&mut self, color: Color) {
        self.painter().at_depth(f32::INFINITY).fill(Rect::at(Vec2::ZERO, Vec2::splat(LARGEST_TARGET)), color);
    }

    /// Forgets what was drawn and lets go of its images, but keeps the memory.
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.gradients.clear();
        self.tiled = 0;
        self.paints.clear();
        self.layers.clear();
        self.edges.clear();
    }

    /// The number of quads and triangles.
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// What has been drawn, in call order. With it a program's tests can read its screen without a GPU.
    pub fn quads(&self) -> impl Iterator<Item = Quad<'_>> {
        self.shapes.iter().map(|shape| Quad {
            image: self.paints.all[shape.paint as usize].image.as_ref(),
            area: Rect::enclosing(shape.corners),
            source: shape.source,
            color: match shape.form {
                Form::Plain(color) | Form::Tiled(color) => color,
                Form::Gradient(index) => self.gradients[index as usize].colors[0],
            },
        })
    }
}

/// For renderers: see [`backend`](crate::backend).
impl Canvas {
    /// Every shape, in call order.
    #[inline]
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The states that shapes name. The same one may be here twice.
    #[inline]
    pub fn paints(&self) -> &[Paint] {
        &self.paints.all
    }

    /// The corners of the shapes whose form is [`Form::Gradient`].
    #[inline]
    pub fn gradients(&self) -> &[Gradient] {
        &self.gradients
    }

    /// How many shapes have a form other than [`Form::Plain`].
    pub fn intricate_len(&self) -> usize {
        self.gradients.len() + self.tiled
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, shape: Shape, depth: f32) {
        if self.layers.last().is_none_or(|last| last.depth != depth) {
            self.layers.push(Layer { start: self.shapes.len() as u32, depth });
        }
        self.tiled += usize::from(matches!(shape.form, Form::Tiled(_)));
        self.shapes.push(shape);
    }

    pub(crate) fn add_gradient(&mut self, gradient: Gradient) -> Form {
        self.gradients.push(gradient);
        Form::Gradient(self.gradients.len() as u32 - 1)
    }

    #[inline(always)]
    pub(crate) fn paint(&mut self, image: Option<&Image>, finish: &Finish<'_>) -> u32 {
        self.paints.index_of(image, finish)
    }
}
