//! Which mip level of a smooth image a shape is drawn from.

use temblor_canvas::backend::{Form, Shape};
use temblor_canvas::{Canvas, Image, Rect};

/// How often `image` is halved for `shape`: until a pixel covers under two texels, if the source allows that.
#[inline]
pub(crate) fn level(canvas: &Canvas, shape: &Shape, image: &Image) -> u32 {
    let [corner, second, third, _] = shape.corners;
    let (across, down) = (second - corner, third - corner);
    let by_edges = || {
        let texels = shape.source.size() * shape.source.size();
        (texels.x / across.length_squared()).max(texels.y / down.length_squared())
    };
    let (squared, repeats) = match shape.form {
        Form::Plain(_) => (by_edges(), false),
        Form::Tiled(_) => (by_edges(), true),
        Form::Gradient(index) => {
            let gradient = &canvas.gradients()[index as usize];
            let [a, b, c] = gradient.texels;
            let (u, v) = (down * (b - a).x - across * (c - a).x, down * (b - a).y - across * (c - a).y);
            (u.length_squared().max(v.length_squared()) / across.perp_dot(down).powi(2), gradient.repeats)
        }
    };
    // The margin keeps a scale of exactly a half from flickering between two levels.
    let wanted = ((squared * 1.01) as u32).max(1).ilog2() / 2;
    if wanted == 0 || image.bytes().is_empty() {
        0
    } else if repeats {
        // Only a whole number of texels can repeat.
        wanted.min((image.size().x | image.size().y).trailing_zeros())
    } else {
        let source = Rect::enclosing([shape.source.min, shape.source.max]);
        let (low, high) = (source.min.ceil().as_uvec2(), source.max.as_uvec2());
        let has_whole_texel =
            |level: &u32| ((low + ((1 << level) - 1)) >> *level).cmplt(high >> *level).all();
        (1..=wanted).rev().find(has_whole_texel).unwrap_or(0)
    }
}
