use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use glam::{UVec2, Vec2, uvec2};

use crate::{Color, Rect};

/// Pixels, shared by its clones. Two images are equal if one is a clone of the other.
///
/// The pixels stay in main memory, so an image outlives any GPU device, and several can draw it.
/// It is drawn with crisp texels, as pixel art wants, unless it is made [`smooth`](Self::smooth).
#[derive(Clone)]
pub struct Image {
    pixels: Arc<Pixels>,
    smooth: bool,
}

/// Says whether an [`Image`] still has a clone, without keeping its pixels.
#[derive(Clone, Debug)]
pub struct WeakImage(Weak<Pixels>);

/// Why an image could not be made, read or written.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// A file could not be read.
    #[error("cannot read the image {}: {reason}", path.display())]
    Read {
        /// Where it was looked for.
        path: PathBuf,
        /// What was wrong.
        reason: String,
    },
    /// Some bytes are not a picture in a known format.
    #[error("cannot decode the image, which must be a PNG or JPEG file: {0}")]
    Decode(String),
    /// A file could not be written.
    #[error("cannot write the image {}: {reason}", path.display())]
    Write {
        /// Where it was to go.
        path: PathBuf,
        /// What was wrong.
        reason: String,
    },
    /// A normal map does not match its image.
    #[error("the normal map is {}x{}: make it {}x{}, as its image is", normals.x, normals.y, image.x, image.y)]
    NormalsSize {
        /// The size of the image.
        image: UVec2,
        /// The size of the normal map.
        normals: UVec2,
    },
}

/// The message, since that is what `main` and `unwrap` print.
impl fmt::Debug for ImageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

struct Pixels {
    id: u64,
    size: UVec2,
    /// The size again, as every sprite asks for it.
    extent: Vec2,
    /// Empty if they are held elsewhere.
    texels: Vec<[u8; 4]>,
    normals: Option<Image>,
    opaque: OnceLock<bool>,
    half: OnceLock<Image>,
}

impl Image {
    /// An image from rows of RGBA bytes with straight alpha, top row first.
    /// Returns `None` unless there are exactly `4 * width * height` bytes.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Option<Self> {
        let texels = texels_of(width, height, rgba)?.iter().map(|&texel| Color::from_straight(texel).0);
        Some(Self::new(uvec2(width, height), texels.collect(), None))
    }

    /// As [`Self::from_rgba`], for colours that are already multiplied by alpha.
    pub fn from_premultiplied(width: u32, height: u32, rgba: &[u8]) -> Option<Self> {
        Some(Self::new(uvec2(width, height), texels_of(width, height, rgba)?.to_vec(), None))
    }

    /// An image with the colour `texel(x, y)` at each place.
    pub fn from_fn(width: u32, height: u32, mut texel: impl FnMut(u32, u32) -> Color) -> Self {
        let mut texels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            texels.extend((0..width).map(|x| texel(x, y).0));
        }
        Self::new(uvec2(width, height), texels, None)
    }

    /// An image with a size but no pixels, which a renderer can let stand for a texture of its own.
    pub fn placeholder(width: u32, height: u32) -> Self {
        Self::new(uvec2(width, height), Vec::new(), None)
    }

    fn new(size: UVec2, texels: Vec<[u8; 4]>, normals: Option<Self>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let pixels = Pixels {
            id,
            size,
            extent: size.as_vec2(),
            texels,
            normals,
            opaque: OnceLock::new(),
            half: OnceLock::new(),
        };
        Self { pixels: Arc::new(pixels), smooth: false }
    }

    /// The same pixels, to be blended where they are enlarged and averaged where they are shrunk.
    #[must_use]
    pub fn smooth(&self) -> Self {
        Self { smooth: true, ..self.clone() }
    }

    /// Whether it has been made [`smooth`](Self::smooth).
    #[inline]
    pub fn is_smooth(&self) -> bool {
        self.smooth
    }

    /// A copy that carries a normal map for lighting. The map has the same size, and green points up.
    pub fn with_normals(&self, normals: &Self) -> Result<Self, ImageError> {
        if normals.size() != self.size() {
            return Err(ImageError::NormalsSize { image: self.size(), normals: normals.size() });
        }
        let copy = Self::new(self.size(), self.pixels.texels.clone(), Some(normals.clone()));
        Ok(Self { smooth: self.smooth, ..copy })
    }

    /// Its normal map, if it carries one.
    pub fn normals(&self) -> Option<&Self> {
        self.pixels.normals.as_ref()
    }

    /// Replaces the texels under `patch`, whose top left corner is at `corner`. What overhangs is left out.
    ///
    /// This becomes a new image: clones, and canvases that it was drawn on, keep the old pixels.
    pub fn paste(&mut self, corner: UVec2, patch: &Self) {
        let mut texels = self.pixels.texels.clone();
        let rows = texels.chunks_exact_mut(self.size().x.max(1) as usize).skip(corner.y as usize);
        for (row, new) in rows.zip(patch.pixels.texels.chunks_exact(patch.size().x.max(1) as usize)) {
            row.iter_mut().skip(corner.x as usize).zip(new).for_each(|(texel, new)| *texel = *new);
        }
        self.pixels = Self::new(self.size(), texels, self.normals().cloned()).pixels;
    }

    /// Width and height in texels.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.pixels.size
    }

    /// All of the image, as a source rectangle.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.pixels.extent }
    }

    /// The colour at a place. It is transparent outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let index = y as usize * self.size().x as usize + x as usize;
        Color(self.pixels.texels.get(index).filter(|_| x < self.size().x).copied().unwrap_or_default())
    }

    /// Rows of premultiplied RGBA bytes, top row first.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.texels.as_flattened()
    }

    /// Whether it has pixels, and all of them hide what is behind.
    pub fn is_opaque(&self) -> bool {
        let texels = &self.pixels.texels;
        *self.pixels.opaque.get_or_init(|| !texels.is_empty() && texels.iter().all(|texel| texel[3] == 255))
    }

    /// The next mip level, in which each texel is the mean of four. An odd last row or column is left out.
    /// It is made once, and lives as long as this image.
    pub fn halved(&self) -> &Self {
        self.pixels.half.get_or_init(|| {
            let (size, width) = (self.size() / 2, self.size().x.max(1) as usize);
            let mut texels = Vec::with_capacity(self.pixels.texels.len() / 4);
            for rows in self.pixels.texels.chunks_exact(2 * width) {
                let [upper, lower] = [&rows[..width], &rows[width..]].map(|row| row.as_chunks::<2>().0);
                texels.extend(upper.iter().zip(lower).map(|([a, b], [c, d])| {
                    std::array::from_fn(|i| {
                        ((a[i] as u16 + b[i] as u16 + c[i] as u16 + d[i] as u16 + 2) / 4) as u8
                    })
                }));
            }
            Self::new(size, texels, self.normals().map(|normals| normals.halved().clone())).smooth()
        })
    }

    /// A number that only its clones share, smooth or not. It is never 0.
    #[inline]
    pub fn id(&self) -> u64 {
        self.pixels.id
    }

    /// A handle by which a cache can tell when to forget this image.
    pub fn downgrade(&self) -> WeakImage {
        WeakImage(Arc::downgrade(&self.pixels))
    }
}

fn texels_of(width: u32, height: u32, rgba: &[u8]) -> Option<&[[u8; 4]]> {
    let (texels, rest) = rgba.as_chunks();
    (rest.is_empty() && texels.len() as u64 == width as u64 * height as u64).then_some(texels)
}

impl WeakImage {
    /// Whether any clone of the image is left.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl PartialEq for Image {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pixels, &other.pixels) && self.smooth == other.smooth
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size().x, self.size().y)
    }
}
