//! Turning a canvas's shapes into records and batches, in one visit to each.

use temblor_canvas::backend::{Form, Order, Paint, Shape};
use temblor_canvas::{Blend, Canvas, Image, Rect, Vec2, vec2};
use wgpu::WriteOnly;

use crate::list::Batch;
use crate::pages::Pages;
use crate::program::Depth;
use crate::record::{GRADIENT, IMAGE, RANK_SHIFT, REPEATS, Record, SHRUNK, SMOOTH};
use crate::{Stats, mips};

/// What gathering keeps from frame to frame, so as not to allocate.
#[derive(Default)]
pub(crate) struct Scratch {
    order: Order,
    /// For each paint. A smooth image's depends on the shape, and one that cannot be drawn has none.
    places: Vec<Option<Place>>,
    /// For each paint, whether it hides what is behind an opaque colour.
    hides: Vec<bool>,
    /// The opaque shapes of each page, from back to front.
    buckets: Vec<Bucket>,
}

#[derive(Default)]
struct Bucket {
    paint: u32,
    records: Vec<Record>,
}

/// Where a shape's texels are.
#[derive(Clone, Copy)]
struct Place {
    page: Option<usize>,
    corner: Vec2,
    /// The texels there to one of the image's own.
    scale: f32,
    flags: u32,
    /// Whether it has the usual blend and no material.
    is_usual: bool,
}

/// One canvas on its way into a buffer.
pub(crate) struct Gather<'a> {
    pub canvas: &'a Canvas,
    pub size: Vec2,
    /// Whether opaque shapes are set apart, to be drawn first and from front to back.
    pub with_depth: bool,
    pub pages: &'a mut Pages,
    pub batches: &'a mut Vec<Batch>,
    pub stats: &'a mut Stats,
}

struct Output<'a> {
    room: WriteOnly<'a, [[u8; Record::SIZE]]>,
    written: u32,
}

impl Output<'_> {
    #[inline(always)]
    fn push(&mut self, record: Record) {
        if let Some(room) = self.room.split_off_first() {
            room.write(bytemuck::cast(record));
            self.written += 1;
        }
    }
}

impl Gather<'_> {
    /// `bytes` has room for every shape and every sequel.
    pub fn run(mut self, scratch: &mut Scratch, bytes: WriteOnly<'_, [u8]>) {
        let Scratch { order, places, hides, buckets } = scratch;
        let canvas = self.canvas;
        places.clear();
        places.extend(canvas.paints().iter().map(|paint| match &paint.image {
            Some(image) if image.is_smooth() => None,
            _ => self.place(paint, 0),
        }));
        hides.clear();
        hides.extend(canvas.paints().iter().map(|paint| {
            self.with_depth && is_usual(paint) && paint.image.as_ref().is_none_or(Image::is_opaque)
        }));

        let to_clip_space = vec2(2.0, -2.0) / self.size;
        let mut output = Output { room: bytes.into_chunks().0, written: 0 };
        // The page of the last batch, while that has the usual blend and no material.
        let (mut usual_page, mut rank) = (None, 0u32);
        for shapes in order.back_to_front(canvas) {
            for shape in shapes {
                let Some(place) = places[shape.paint as usize].or_else(|| self.place_smooth(shape)) else {
                    self.stats.skipped += 1;
                    continue;
                };
                rank += u32::from(self.with_depth);
                let on_page = |texel: Vec2| texel * place.scale + place.corner;
                let mut record = Record {
                    corners: shape.corners.map(|pixel| pixel * to_clip_space + vec2(-1.0, 1.0)),
                    source: [on_page(shape.source.min), on_page(shape.source.max)],
                    color: [0; 4],
                    word: rank << RANK_SHIFT | place.flags,
                };
                let (is_opaque, sequel) = match shape.form {
                    Form::Plain(color) => {
                        record.color = color.0;
                        (color.is_opaque(), None)
                    }
                    _ => self.complete(&mut record, shape, place),
                };
                if hides[shape.paint as usize] && is_opaque {
                    // Plain colours can be drawn with any page.
                    let page = place.page.unwrap_or(0);
                    buckets.resize_with(buckets.len().max(page + 1), Bucket::default);
                    buckets[page].paint = shape.paint;
                    // They will be read backward.
                    buckets[page].records.extend(sequel);
                    buckets[page].records.push(record);
                    continue;
                }
                if !(place.is_usual && usual_page == Some(place.page)) {
                    let page = self.enter_batch(shape.paint, place.page, output.written);
                    usual_page = place.is_usual.then_some(page);
                }
                output.push(record);
                if let Some(sequel) = sequel {
                    output.push(sequel);
                }
            }
        }
        self.batches.last_mut().into_iter().for_each(|last| last.records.end = output.written);
        self.add_opaque(buckets, &mut output);
        self.stats.bytes_uploaded += u64::from(output.written) * Record::SIZE as u64;
    }

    /// Finishes the record of a shape that is not plain. Says whether its colours are opaque, and gives its sequel.
    #[inline(never)]
    fn complete(&self, record: &mut Record, shape: &Shape, place: Place) -> (bool, Option<Record>) {
        let image = self.canvas.paints()[shape.paint as usize].image.as_ref();
        let whole = Rect::at(place.corner, image.map_or(Rect::UNIT, Image::bounds).size() * place.scale);
        match shape.form {
            Form::Plain(color) | Form::Tiled(color) => {
                (record.color, record.word) = (color.0, record.word | REPEATS);
                (color.is_opaque(), Some(Record::tiles(whole)))
            }
            Form::Gradient(index) => {
                let gradient = &self.canvas.gradients()[index as usize];
                (record.color, record.word) = (gradient.colors[0].0, record.word | GRADIENT);
                if gradient.repeats {
                    (record.source, record.word) = ([whole.min, whole.max], record.word | REPEATS);
                }
                let texels = gradient.texels.map(|texel| texel * place.scale + place.corner);
                (
                    gradient.colors.iter().all(|color| color.is_opaque()),
                    Some(Record::gradient(gradient, texels)),
                )
            }
        }
    }

    /// Makes the last batch one that a shape can join, and gives its page.
    #[inline(never)]
    fn enter_batch(&mut self, paint: u32, page: Option<usize>, at: u32) -> Option<usize> {
        if let Some(last) = self.batches.last_mut() {
            let [old, new] = [last.paint, paint].map(|paint| &self.canvas.paints()[paint as usize]);
            let shares_page = last.page == page || last.page.is_none() || page.is_none();
            if shares_page && old.blend == new.blend && old.material == new.material {
                last.page = last.page.or(page);
                return last.page;
            }
            last.records.end = at;
        }
        self.batches.push(Batch { page, paint, depth: Depth::Ignored, records: at..at });
        page
    }

    /// Puts a batch for each bucket before the transparent ones.
    fn add_opaque(&mut self, buckets: &mut [Bucket], output: &mut Output<'_>) {
        let transparent = self.batches.len();
        for (page, bucket) in buckets.iter_mut().enumerate().filter(|(_, bucket)| !bucket.records.is_empty())
        {
            let start = output.written;
            bucket.records.drain(..).rev().for_each(|record| output.push(record));
            let records = start..output.written;
            self.batches.push(Batch {
                page: Some(page),
                paint: bucket.paint,
                depth: Depth::Written,
                records,
            });
        }
        if self.batches.len() > transparent {
            self.batches[..transparent].iter_mut().for_each(|batch| batch.depth = Depth::Tested);
            self.batches.rotate_left(transparent);
        }
    }

    #[inline(never)]
    fn place_smooth(&mut self, shape: &Shape) -> Option<Place> {
        let paint = &self.canvas.paints()[shape.paint as usize];
        self.place(paint, mips::level(self.canvas, shape, paint.image.as_ref()?))
    }

    fn place(&mut self, paint: &Paint, level: u32) -> Option<Place> {
        let is_usual = is_usual(paint);
        let Some(image) = &paint.image else {
            return Some(Place { page: None, corner: Vec2::ZERO, scale: 1.0, flags: 0, is_usual });
        };
        let slot = self.pages.slot((0..level).fold(image, |image, _| image.halved()), self.stats)?;
        let flags = IMAGE | (u32::from(image.is_smooth()) * SMOOTH) | (u32::from(level > 0) * SHRUNK);
        let scale = 1.0 / (1 << level) as f32;
        Some(Place { page: Some(slot.page), corner: slot.corner.as_vec2(), scale, flags, is_usual })
    }
}

fn is_usual(paint: &Paint) -> bool {
    paint.blend == Blend::Over && paint.material.is_none()
}
