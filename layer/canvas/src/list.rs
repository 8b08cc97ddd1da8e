use std::ops::Range;

use crate::{Color, Image, Painter, Rect};

/// One rectangle of a canvas, already transformed and clipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Where it goes, in the target's pixels. Finite and never empty.
    pub area: Rect,
    /// The texels that it shows. Beyond its edges the image repeats. Unused if there is no image.
    pub source: Rect,
    /// The colour that the image is multiplied by, or that fills the area if there is none.
    pub color: Color,
}

/// A list of things to draw, in painting order. Add to it through [`Canvas::painter`].
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    quads: Vec<Quad>,
    runs: Vec<(Option<Image>, Range<usize>)>,
}

impl Canvas {
    /// A painter in the target's pixels, with no clipping.
    pub fn painter(&mut self) -> Painter<'_> {
        Painter::new(self)
    }

    /// Forgets what was drawn and lets go of its images, but keeps the memory.
    pub fn clear(&mut self) {
        self.quads.clear();
        self.runs.clear();
    }

    /// The number of quads.
    pub fn len(&self) -> usize {
        self.quads.len()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.quads.is_empty()
    }

    /// The quads in painting order, in runs that share an image or have none.
    pub fn runs(&self) -> impl Iterator<Item = (Option<&Image>, &[Quad])> {
        self.runs.iter().map(|(image, range)| (image.as_ref(), &self.quads[range.clone()]))
    }

    pub(crate) fn push(&mut self, image: Option<&Image>, quad: Quad) {
        let index = self.quads.len();
        self.quads.push(quad);
        match self.runs.last_mut() {
            Some((last, range)) if last.as_ref() == image => range.end += 1,
            _ => self.runs.push((image.cloned(), index..index + 1)),
        }
    }
}
