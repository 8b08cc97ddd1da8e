//! The shapes of decals.

use glam::Vec2;
use temblor_gfx::{Image, RenderDevice};

/// Every shape is brought to this many texels each way.
pub const SIDE: u32 = 128;

/// The shape of a decal. Those that are built in are white, and take the decal's colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// A pit with a chipped rim, for a shot.
    Hole,
    /// Soot that streaks outward, for a blast.
    Scorch,
    /// A pool among drops, for blood or paint.
    Splat,
    /// A soft disc.
    Spot,
    /// One of those given to [`ScreenFx::set_decal_images`](crate::ScreenFx::set_decal_images).
    Image(u32),
}

/// How much each covers at a point from -1 to 1, in the order of [`Mark`].
const SHAPES: [fn(Vec2) -> f32; 4] = [hole, scorch, splat, |point| edge(point.length(), 0.2, 1.0)];

impl Mark {
    pub(crate) fn layer(self) -> Option<u32> {
        match self {
            Self::Hole => Some(0),
            Self::Scorch => Some(1),
            Self::Splat => Some(2),
            Self::Spot => Some(3),
            Self::Image(number) => number.checked_add(SHAPES.len() as u32),
        }
    }
}

/// The shapes and then some images, each with its mip levels. Images come during play, so none is fitted twice.
#[derive(Debug)]
pub struct Marks {
    images: Vec<Image>,
    layers: Vec<Vec<Image>>,
}

impl Marks {
    pub fn new() -> Self {
        let shapes = SHAPES.into_iter().map(|shape| {
            Image::from_fn(SIDE, SIDE, |x, y| {
                let point = (Vec2::new(x as f32, y as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
                [(shape(point) * edge(point.length(), 0.9, 1.0) * 255.0).round() as u8; 4]
            })
        });
        Self { images: Vec::new(), layers: shapes.map(Image::with_mips).collect() }
    }

    /// An array of the shapes and then `images`, or as many as the device holds.
    pub fn upload(&mut self, gpu: &RenderDevice, mut images: Vec<Image>) -> wgpu::TextureView {
        images.truncate(gpu.device.limits().max_texture_array_layers as usize - SHAPES.len());
        let kept = self.images.iter().zip(&images).take_while(|(old, new)| old == new).count();
        self.layers.truncate(SHAPES.len() + kept);
        self.layers.extend(images[kept..].iter().map(|image| fitted(image).with_mips()));
        self.images = images;
        gpu.texture("marks", wgpu::TextureViewDimension::D2Array, &self.layers)
    }
}

fn fitted(image: &Image) -> Image {
    if image.pixels.is_empty() {
        return Image::from_fn(SIDE, SIDE, |_, _| [0; 4]);
    }
    image.resized(SIDE * 2, SIDE * 2).halved()
}

fn hole(point: Vec2) -> f32 {
    let (distance, way) = (point.length(), point.normalize_or_zero());
    let pit = edge(distance + noise(way * 2.0 + 7.0) * 0.14, 0.36, 0.48);
    let chips =
        edge(distance, 0.3, 0.55 + noise(way * 3.5 + 20.0) * 0.5) * (0.4 + 0.35 * noise(point * 7.0 + 40.0));
    pit.max(chips)
}

fn scorch(point: Vec2) -> f32 {
    let way = point.normalize_or_zero();
    let streaks = 0.6 * noise(way * 3.0 + 11.0) + 0.4 * noise(way * 9.0 + 30.0);
    let grain = 0.6 * noise(point * 5.0 + 50.0) + 0.4 * noise(point * 13.0 + 70.0);
    edge(point.length(), 0.1, 0.72 + streaks * 0.4) * (0.8 + 0.2 * grain)
}

fn splat(point: Vec2) -> f32 {
    let drop = |number: i32| {
        let (distance, turn) = (random(number, 1).sqrt() * 0.8, random(number, 2) * std::f32::consts::TAU);
        let radius = (0.2 - distance * 0.19) * (0.4 + random(number, 3) * 0.7);
        (radius.powi(2) / point.distance_squared(Vec2::from_angle(turn) * distance).max(1e-6)).powi(2)
    };
    // Drops that lie close run together.
    let pool = (0.06 / point.length_squared().max(1e-6)).powi(2) + (0..26).map(drop).sum::<f32>();
    (1.0 - edge(pool, 0.45, 1.1)) * (0.78 + 0.22 * noise(point * 4.0 + 90.0))
}

/// 1 up to `inner`, and smoothly down to 0 at `outer`.
fn edge(value: f32, inner: f32, outer: f32) -> f32 {
    let rest = ((outer - value) / (outer - inner)).clamp(0.0, 1.0);
    rest * rest * (3.0 - 2.0 * rest)
}

/// From 0 to 1, with about one hill to a unit.
fn noise(point: Vec2) -> f32 {
    let (cell, share) = (point.floor().as_ivec2(), (point - point.floor()).map(|part| edge(part, 0.0, 1.0)));
    let row = |y| random(cell.x, y) * share.x + random(cell.x + 1, y) * (1.0 - share.x);
    row(cell.y) * share.y + row(cell.y + 1) * (1.0 - share.y)
}

fn random(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae3d);
    ((mixed ^ mixed >> 13) & 0xffff) as f32 / 65535.0
}
