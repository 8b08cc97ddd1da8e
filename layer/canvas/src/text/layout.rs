//! Shaping, wrapping and aligning.

use std::hash::{BuildHasher, RandomState};

use cosmic_text::{Buffer, LayoutRun, Metrics, Shaping};
use glam::{Vec2, vec2};

use super::cache::Cache;
use super::fonts::Library;
use super::glyphs::Face;
use super::{Align, TextStyle};
use crate::Rect;

/// In bytes.
const BUDGET: usize = 4 << 20;

/// Text that has been set, from the place that it is written at.
pub(super) struct Layout {
    pub glyphs: Vec<Placed>,
    pub bounds: Rect,
}

pub(super) struct Placed {
    pub face: Face,
    /// On the baseline.
    pub origin: Vec2,
}

/// Layouts by a hash of their text and style, so that finding one does not allocate. The hash has a secret key.
pub(super) struct Layouts {
    cache: Cache<u64, Layout>,
    hasher: RandomState,
}

impl Layouts {
    pub fn new() -> Self {
        Self { cache: Cache::new(BUDGET), hasher: RandomState::new() }
    }

    /// `None` if the style has no size.
    pub fn get(&mut self, library: &mut Library, text: &str, style: &TextStyle) -> Option<&Layout> {
        let metrics = Metrics::relative(style.size, style.line_height);
        if ![metrics.font_size, metrics.line_height].iter().all(|&size| size > 0.0 && size.is_finite()) {
            return None;
        }
        let wrap = style.wrap.filter(|width| width.is_finite());
        let numbers = (metrics.font_size.to_bits(), metrics.line_height.to_bits(), wrap.map(f32::to_bits));
        Some(self.cache.get(self.hasher.hash_one((text, numbers, style.font, style.align)), || {
            let style = TextStyle { wrap, ..*style };
            let layout = arrange(&shape(library, text, &style, metrics), &style);
            let cost = size_of::<Layout>() + size_of_val(&layout.glyphs[..]);
            (layout, cost)
        }))
    }
}

fn shape(library: &mut Library, text: &str, style: &TextStyle, metrics: Metrics) -> Buffer {
    // The shaper wants one paragraph to a line, and would look through every font for a control character.
    let tidy = |letter: char| match letter {
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\n' | '\r' | '\t' => letter,
        _ if letter.is_control() => ' ',
        _ => letter,
    };
    let mut buffer = Buffer::new_empty(metrics);
    buffer.set_size(style.wrap, None);
    let (tidied, attributes) = (text.chars().map(tidy).collect::<String>(), library.attributes(style.font));
    buffer.set_text(&tidied, &attributes.as_attrs(), Shaping::Advanced, Some(cosmic_text::Align::Left));
    buffer.shape_until_scroll(&mut library.system, false);
    let lacks_glyphs = buffer.layout_runs().flat_map(|line| line.glyphs).any(|glyph| glyph.glyph_id == 0);
    if lacks_glyphs && library.list_installed() { shape(library, text, style, metrics) } else { buffer }
}

fn arrange(buffer: &Buffer, style: &TextStyle) -> Layout {
    let width =
        style.wrap.unwrap_or_else(|| buffer.layout_runs().map(|line| extent(&line).1).fold(0.0, f32::max));
    let mut layout = Layout { glyphs: Vec::new(), bounds: Rect::enclosing([]) };
    for line in buffer.layout_runs() {
        let (start, line_width) = extent(&line);
        let left = match style.align {
            Align::Natural if line.rtl => width - line_width,
            Align::Natural | Align::Left => 0.0,
            Align::Center => -line_width / 2.0,
            Align::Right => -line_width,
        };
        layout.glyphs.extend(line.glyphs.iter().map(|glyph| Placed {
            face: Face::of(glyph),
            origin: vec2(left + glyph.x - start, line.line_y + glyph.y)
                + vec2(glyph.x_offset, -glyph.y_offset) * glyph.font_size,
        }));
        let (room, so_far) = (Rect::new(left, line.line_top, line_width, line.line_height), layout.bounds);
        layout.bounds = Rect { min: so_far.min.min(room.min), max: so_far.max.max(room.max) };
    }
    layout
}

/// Where a line starts, and its width, without the space that it was wrapped at.
fn extent(line: &LayoutRun<'_>) -> (f32, f32) {
    let end = line.glyphs.iter().map(|glyph| glyph.end).max().filter(|&end| end < line.text.len());
    let end = end.and_then(|end| line.text.get(..end)).map_or(usize::MAX, |text| text.trim_end().len());
    let spans =
        line.glyphs.iter().filter(|glyph| glyph.start < end).map(|glyph| (glyph.x, glyph.x + glyph.w));
    let (left, right) = spans.reduce(|all, span| (all.0.min(span.0), all.1.max(span.1))).unwrap_or_default();
    (left, right - left)
}
