//! Turning a canvas's shapes into records and batches, in one visit to each.

use temblor_canvas::backend::{Form, Order, Paint, Shape};
use temblor_canvas::{Blend, Canvas, Color, Image, Rect, Vec2, vec2};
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
    /// For each paint, at the mip level that it was last drawn from.
    places: Vec<Place>,
    /// The opaque shapes of each page, from back to front.
    buckets: Vec<Bucket>,
}

#[derive(Default)]
struct Bucket {
    /// None while it has only plain colours. The first page may be the very target.
    page: Option<usize>,
    paint: u32,
    records: Vec<Record>,
}

/// Where a paint's texels are, and which batches it can join.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The mip level. `None` until it has been placed, and if it cannot be.
    level: Option<u32>,
    page: Option<usize>,
    corner: Vec2,
    /// The texels there to one of the image's own.
    scale: f32,
    flags: u32,
    /// Whether it is set apart when its colour is opaque.
    hides: bool,
    /// The number, from 1, of the last batch that it joined.
    batch: usize,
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
    /// The shapes so far, if they are given depths.
    rank: u32,
}

impl Output<'_> {
    #[inline(always)]
    fn push(&mut self, record: Record) {
        self.room
            .slice(self.written as usize..)
            .split_off_first()
            .into_iter()
            .for_each(|room| room.write(bytemuck::cast(record)));
        self.written += 1;
    }
}

impl Place {
    #[inline(always)]
    fn texel(&self, texel: Vec2) -> Vec2 {
        texel * self.scale + self.corner
    }

    #[inline(always)]
    fn record(&self, shape: &Shape, color: Color, to_clip_space: Vec2, rank: u32) -> Record {
        Record {
            corners: shape.corners.map(|pixel| pixel * to_clip_space + vec2(-1.0, 1.0)),
            source: [self.texel(shape.source.min), self.texel(shape.source.max)],
            color: color.0,
            word: rank << RANK_SHIFT | self.flags,
        }
    }
}

impl Gather<'_> {
    /// `bytes` has room for every shape and every sequel.
    pub fn run(mut self, scratch: &mut Scratch, bytes: WriteOnly<'_, [u8]>) {
        let Scratch { order, places, buckets } = scratch;
        places.clear();
        places.resize(self.canvas.paints().len(), Place::default());
        let mut output = Output { room: bytes.into_chunks().0, written: 0, rank: 0 };
        order.back_to_front(self.canvas, |shapes| self.add(shapes, places, buckets, &mut output));
        self.batches.last_mut().into_iter().for_each(|last| last.records.end = output.written);
        self.add_opaque(buckets, &mut output);
        self.stats.bytes_uploaded += u64::from(output.written) * Record::SIZE as u64;
    }

    #[inline(never)]
    fn add(
        &mut self,
        shapes: &[Shape],
        places: &mut [Place],
        buckets: &mut Vec<Bucket>,
        output: &mut Output<'_>,
    ) {
        let to_clip_space = vec2(2.0, -2.0) / self.size;
        for shape in shapes {
            let place = &mut places[shape.paint as usize];
            if (place.level.is_none() || place.flags & SMOOTH != 0) && !self.update(place, shape) {
                self.stats.skipped += 1;
                continue;
            }
            output.rank += u32::from(self.with_depth);
            let Form::Plain(color) = shape.form else {
                let record = place.record(shape, Color::WHITE, to_clip_space, output.rank);
                self.add_intricate(record, shape, place, buckets, output);
                continue;
            };
            if place.hides && color.is_opaque() {
                bucket(buckets, shape, place).push(place.record(shape, color, to_clip_space, output.rank));
            } else {
                self.join_batch(shape, place, output.written);
                output.push(place.record(shape, color, to_clip_space, output.rank));
            }
        }
    }

    /// Adds a shape that needs a sequel.
    #[inline(never)]
    fn add_intricate(
        &mut self,
        mut record: Record,
        shape: &Shape,
        place: &mut Place,
        buckets: &mut Vec<Bucket>,
        output: &mut Output<'_>,
    ) {
        let image = self.canvas.paints()[shape.paint as usize].image.as_ref();
        let whole = [place.corner, place.texel(image.map_or(Rect::UNIT, Image::bounds).max)];
        let (colors, flags, sequel) = match shape.form {
            Form::Plain(color) | Form::Tiled(color) => ([color; 3], REPEATS, Record::tiles(whole)),
            Form::Gradient(index) => {
                let gradient = &self.canvas.gradients()[index as usize];
                if gradient.repeats {
                    record.source = whole;
                }
                let sequel = Record::gradient(gradient, gradient.texels.map(|texel| place.texel(texel)));
                (gradient.colors, GRADIENT | (u32::from(gradient.repeats) * REPEATS), sequel)
            }
        };
        (record.color, record.word) = (colors[0].0, record.word | flags);
        if place.hides && colors.iter().all(|color| color.is_opaque()) {
            // A bucket is read backward.
            bucket(buckets, shape, place).extend([sequel, record]);
        } else {
            self.join_batch(shape, place, output.written);
            output.push(record);
            output.push(sequel);
        }
    }

    /// Makes the last batch one that `shape` can be part of, from record `at` on.
    #[inline(always)]
    fn join_batch(&mut self, shape: &Shape, place: &mut Place, at: u32) {
        if place.batch == self.batches.len() && place.batch != 0 {
            return;
        }
        let paints = self.canvas.paints();
        let suits = |last: &&mut Batch| {
            let (old, new) = (&paints[last.paint as usize], &paints[shape.paint as usize]);
            let shares_page = last.page == place.page || last.page.is_none() || place.page.is_none();
            shares_page && old.blend == new.blend && old.material == new.material
        };
        if let Some(last) = self.batches.last_mut().filter(suits) {
            last.page = last.page.or(place.page);
        } else {
            self.batches.last_mut().into_iter().for_each(|last| last.records.end = at);
            self.batches.push(Batch {
                page: place.page,
                paint: shape.paint,
                depth: Depth::Ignored,
                records: at..at,
            });
        }
        place.batch = self.batches.len();
    }

    /// Puts a batch for each bucket before the transparent ones.
    fn add_opaque(&mut self, buckets: &mut [Bucket], output: &mut Output<'_>) {
        let transparent = self.batches.len();
        for bucket in buckets.iter_mut().filter(|bucket| !bucket.records.is_empty()) {
            let start = output.written;
            bucket.records.drain(..).rev().for_each(|record| output.push(record));
            let records = start..output.written;
            self.batches.push(Batch {
                page: bucket.page.take(),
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

    /// Brings `place` to the mip level that `shape` wants, and says whether it can be drawn.
    #[inline(always)]
    fn update(&mut self, place: &mut Place, shape: &Shape) -> bool {
        let paint = &self.canvas.paints()[shape.paint as usize];
        let smooth = paint.image.as_ref().filter(|image| image.is_smooth());
        let level = smooth.map_or(0, |image| mips::level(self.canvas, shape, image));
        place.level == Some(level) || self.place(paint, level).map(|found| *place = found).is_some()
    }

    #[inline(never)]
    fn place(&mut self, paint: &Paint, level: u32) -> Option<Place> {
        let is_usual = paint.blend == Blend::Over && paint.material.is_none();
        let hides = self.with_depth && is_usual && paint.image.as_ref().is_none_or(Image::is_opaque);
        let plain = Place { level: Some(level), scale: 1.0 / (1 << level) as f32, hides, ..Place::default() };
        let Some(image) = &paint.image else { return Some(plain) };
        let slot = self.pages.slot((0..level).fold(image, |image, _| image.halved()), self.stats)?;
        let flags = IMAGE | (u32::from(image.is_smooth()) * SMOOTH) | (u32::from(level > 0) * SHRUNK);
        Some(Place { page: Some(slot.page), corner: slot.corner.as_vec2(), flags, ..plain })
    }
}

#[inline(always)]
fn bucket<'a>(buckets: &'a mut Vec<Bucket>, shape: &Shape, place: &Place) -> &'a mut Vec<Record> {
    // Plain colours can be drawn with any page.
    let page = place.page.unwrap_or(0);
    if page >= buckets.len() {
        buckets.resize_with(page + 1, Bucket::default);
    }
    let bucket = &mut buckets[page];
    (bucket.page, bucket.paint) = (bucket.page.or(place.page), shape.paint);
    &mut bucket.records
}
