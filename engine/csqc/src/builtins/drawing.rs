//! Text, pictures and shapes. Outside the two entry points that draw, these do nothing.

use glam::{Vec2, Vec4, Vec4Swizzles};
use temblor_canvas::{Color, Image, Painter, Rect, Vertex};

use super::{Call, Outcome, Stage};
use crate::markup::Glyphs;

/// A loop that has gone wrong would otherwise fill the memory before it met the limit on statements.
const MAX_SHAPES: usize = 1 << 17;
const USUAL_LETTER: f32 = 8.0;

/// The screen, in the program's units.
pub struct Surface<'a> {
    painter: Painter<'a>,
    clip: Rect,
    shapes: usize,
    /// The polygon that has been begun.
    texture: Option<Image>,
    corners: Vec<Vertex>,
}

impl<'a> Surface<'a> {
    pub fn new(painter: Painter<'a>) -> Self {
        Self { painter, clip: Rect::EVERYTHING, shapes: 0, texture: None, corners: Vec::new() }
    }

    /// A painter for one more shape.
    fn painter(&mut self) -> Painter<'_> {
        self.shapes += 1;
        self.painter.clipped(self.clip)
    }

    /// A negative size mirrors the image.
    fn image(&mut self, image: &Image, source: Rect, corner: Vec2, size: Vec2, tint: Vec4) {
        let mirror = size.cmplt(Vec2::ZERO);
        let source = Rect {
            min: Vec2::select(mirror, source.max, source.min),
            max: Vec2::select(mirror, source.min, source.max),
        };
        self.painter().stretch(image, source, upright(corner, size), color(tint));
    }
}

fn upright(corner: Vec2, size: Vec2) -> Rect {
    Rect::at(corner + size.min(Vec2::ZERO), size.abs())
}

fn color(rgba: Vec4) -> Color {
    let rgba = rgba.clamp(Vec4::ZERO, Vec4::ONE);
    Color(((rgba.xyz() * rgba.w).extend(rgba.w) * 255.0).round().to_array().map(|channel| channel as u8))
}

impl Call<'_> {
    fn point(&self, index: usize) -> Vec2 {
        self.module.machine.vector_argument(index).truncate()
    }

    /// The colour at `index`, and the opacity after it.
    fn tint(&self, index: usize) -> Vec4 {
        self.module.machine.vector_argument(index).extend(self.float(index + 1))
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Surface<'_>)) -> Outcome {
        if let Stage::Drawing(surface) = &mut self.stage {
            draw(surface);
        }
        self.check_shapes()
    }

    fn check_shapes(&self) -> Outcome {
        match &self.stage {
            Stage::Drawing(surface) if surface.shapes > MAX_SHAPES => Err(self
                .module
                .machine
                .error(format_args!("more than {MAX_SHAPES} things drawn in one frame"))),
            _ => Ok(()),
        }
    }

    /// Draws a row of glyphs, each in its own shade, by the arguments that all three text builtins have.
    fn write(&mut self, text: impl for<'t> FnOnce(&'t [u8], &mut dyn FnMut((u8, Vec4)))) -> Outcome {
        let (mut corner, size, tint) = (self.point(0), self.point(2), self.tint(3));
        let (font, Stage::Drawing(surface)) = (self.context.gallery.font(), &mut self.stage) else {
            return Ok(());
        };
        text(self.module.machine.text_argument(1), &mut |(glyph, shade)| {
            if let Some(source) = font.glyph(glyph).filter(|_| glyph != b' ') {
                surface.image(font.sheet(), source, corner, size, tint * shade);
            }
            corner.x += size.x;
        });
        self.check_shapes()
    }

    pub(super) fn drawcharacter(&mut self) -> Outcome {
        let glyph = self.float(1) as i32 as u8;
        self.write(|_, put| put((glyph, Vec4::ONE)))
    }

    pub(super) fn drawrawstring(&mut self) -> Outcome {
        self.write(|text, put| text.iter().for_each(|&glyph| put((glyph, Vec4::ONE))))
    }

    pub(super) fn drawstring(&mut self) -> Outcome {
        self.write(|text, put| Glyphs::new(text).for_each(put))
    }

    pub(super) fn stringwidth(&mut self) {
        let letters =
            if self.float(1) == 0.0 { self.text(0).len() } else { Glyphs::new(self.text(0)).count() };
        let width = letters as f32 * self.optional_float(2).unwrap_or(USUAL_LETTER);
        self.module.machine.give(width);
    }

    pub(super) fn drawpic(&mut self) -> Outcome {
        let Some(picture) = self.picture(1) else { return Ok(()) };
        let (corner, size, tint) = (self.point(0), self.point(2), self.tint(3));
        self.draw(|surface| surface.image(&picture.image, picture.image.bounds(), corner, size, tint))
    }

    pub(super) fn drawsubpic(&mut self) -> Outcome {
        let Some(picture) = self.picture(2) else { return Ok(()) };
        let (corner, size, tint) = (self.point(0), self.point(1), self.tint(5));
        // A share such as 0.3 of 320 texels misses the whole number by a hair, and would show the next texel.
        let texels = |share: Vec2| (share * picture.image.size().as_vec2() * 256.0).round() / 256.0;
        let source = Rect { min: texels(self.point(3)), max: texels(self.point(3) + self.point(4)) };
        self.draw(|surface| surface.image(&picture.image, source, corner, size, tint))
    }

    pub(super) fn drawfill(&mut self) -> Outcome {
        let (area, tint) = (upright(self.point(0), self.point(1)), self.tint(2));
        self.draw(|surface| surface.painter().fill(area, color(tint)))
    }

    pub(super) fn drawline(&mut self) -> Outcome {
        let (width, from, to, tint) = (self.float(0), self.point(1), self.point(2), self.tint(3));
        self.draw(|surface| surface.painter().line(from, to, width, color(tint)))
    }

    /// With no such picture, the polygon has only its colours.
    pub(super) fn begin_polygon(&mut self) {
        let picture = if self.text(0).is_empty() { None } else { self.picture(0) };
        if let Stage::Drawing(surface) = &mut self.stage {
            surface.texture = picture.map(|picture| picture.image);
            surface.corners.clear();
        }
    }

    pub(super) fn add_vertex(&mut self) -> Outcome {
        let corner = Vertex { position: self.point(0), uv: self.point(1), color: color(self.tint(2)) };
        self.draw(|surface| {
            surface.corners.push(corner);
            surface.shapes += 1;
        })
    }

    /// The corners make a fan, and more may follow for another polygon of the same picture.
    pub(super) fn end_polygon(&mut self) -> Outcome {
        self.draw(|Surface { painter, clip, texture, corners, .. }| {
            let fan = corners.array_windows().skip(1).map(|&[one, next]| [corners[0], one, next]);
            painter.clipped(*clip).triangles(texture.as_ref(), fan);
            corners.clear();
        })
    }

    pub(super) fn drawsetcliparea(&mut self) {
        self.clip_to(Rect::new(self.float(0), self.float(1), self.float(2), self.float(3)));
    }

    pub(super) fn drawresetcliparea(&mut self) {
        self.clip_to(Rect::EVERYTHING);
    }

    fn clip_to(&mut self, area: Rect) {
        if let Stage::Drawing(surface) = &mut self.stage {
            surface.clip = area;
        }
    }
}
