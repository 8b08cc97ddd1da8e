//! Fits an image to one layer of a texture, with all its mip levels. Blocks are copied wherever they can be.

use std::borrow::Cow;

use super::blocks::{SIDE, mip_sizes};
use super::{Alpha, Bitmap, BlockFormat, Blocks, Image};

/// What a layer of a texture must be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LayerShape {
    pub size: [u32; 2],
    /// How many times the image goes across and down.
    pub repeats: [u32; 2],
    /// `None` for RGBA.
    pub format: Option<BlockFormat>,
    pub alpha: Alpha,
}

impl LayerShape {
    /// One opaque RGBA image.
    pub fn plain(size: [u32; 2]) -> Self {
        Self { size, repeats: [1, 1], format: None, alpha: Alpha::Opaque }
    }

    /// The size of each mip level, down to one pixel.
    pub fn level_sizes(self) -> impl Iterator<Item = [u32; 2]> {
        mip_sizes(self.size)
    }
}

impl Bitmap {
    /// The bytes of each mip level of a layer that this image fills. Alpha is not premultiplied, as blocks cannot be.
    pub fn layer(&self, shape: LayerShape) -> Vec<Vec<u8>> {
        self.levels(shape, usize::MAX)
    }

    /// The first of those alone.
    pub fn top_level(&self, shape: LayerShape) -> Cow<'_, [u8]> {
        match self {
            Self::Rgba(image) if shape == LayerShape::plain(image.size()) => Cow::Borrowed(&image.rgba),
            _ => Cow::Owned(self.levels(shape, 1).remove(0)),
        }
    }

    fn levels(&self, shape: LayerShape, most: usize) -> Vec<Vec<u8>> {
        let mut levels = Vec::new();
        let mut previous: Option<Image> = None;
        for (level, size) in shape.level_sizes().take(most).enumerate() {
            if let Self::Blocks(blocks) = self
                && let Some(copy) = copied(blocks, shape, level, size)
            {
                levels.push(copy);
                previous = None;
                continue;
            }
            let larger = previous
                .take()
                .or_else(|| Some(shape.format?.decode(levels.last()?, shape.level_sizes().nth(level - 1)?)));
            let mut image = larger.map_or_else(|| self.fitted(shape), |larger| halved(&larger, shape.alpha));
            if shape.alpha != Alpha::Opaque {
                bleed(&mut image);
            } else if shape.format == Some(BlockFormat::Bc1) {
                image.rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            }
            levels.push(shape.format.map_or_else(|| image.rgba.clone(), |format| format.encode(&image)));
            previous = Some(image);
        }
        levels
    }

    fn fitted(&self, LayerShape { size, repeats, alpha, .. }: LayerShape) -> Image {
        let mut image = match self {
            Self::Rgba(image) => Cow::Borrowed(image),
            Self::Blocks(blocks) => Cow::Owned(blocks.decode()),
        };
        while image.size() != [1, 1]
            && (0..2).all(|axis| image.size()[axis] * repeats[axis] >= size[axis] * 2)
        {
            image = Cow::Owned(halved(&image, alpha));
        }
        if image.size() == size && repeats == [1, 1] {
            image.into_owned()
        } else {
            resampled(&image, repeats, size)
        }
    }
}

/// A level of the layer, if it is whole copies of a level of the file.
fn copied(blocks: &Blocks, shape: LayerShape, level: usize, size: [u32; 2]) -> Option<Vec<u8>> {
    let fits = |own: [u32; 2]| {
        (0..2).all(|axis| {
            let repeats = shape.repeats[axis];
            own[axis] * repeats == size[axis] && (repeats == 1 || own[axis].is_multiple_of(SIDE))
        })
    };
    let (own, bytes) = mip_sizes(blocks.size).zip(&blocks.levels).skip(level).find(|&(own, _)| fits(own))?;
    let rows = bytes.chunks(blocks.format.length([own[0], 1]));
    (shape.format == Some(blocks.format)).then(|| {
        let rows: Vec<_> = rows.flat_map(|row| std::iter::repeat_n(row, shape.repeats[0] as usize)).collect();
        rows.concat().repeat(shape.repeats[1] as usize)
    })
}

/// Copies of `image` side by side, stretched to `size`. A whole multiple keeps pixels square; any other is smoothed.
fn resampled(image: &Image, repeats: [u32; 2], size: [u32; 2]) -> Image {
    const ONE: u32 = 256;
    let taps = |axis: usize| -> Vec<(u32, u32, u32)> {
        let (own, new) = (image.size()[axis], size[axis]);
        let old = own * repeats[axis];
        let tap = |at: u32| {
            if new.is_multiple_of(old) {
                return (at / (new / old) % own, 0, 0);
            }
            let centre = (f64::from(at) + 0.5) * f64::from(old) / f64::from(new) - 0.5 + f64::from(own);
            (centre as u32 % own, (centre as u32 + 1) % own, (centre.fract() * f64::from(ONE)) as u32)
        };
        (0..new).map(tap).collect()
    };
    let mix = |one: [u8; 4], other: [u8; 4], share: u32| -> [u8; 4] {
        std::array::from_fn(|at| {
            ((u32::from(one[at]) * (ONE - share) + u32::from(other[at]) * share + ONE / 2) / ONE) as u8
        })
    };
    let (columns, rows) = (taps(0), taps(1));
    Image::from_fn(size, |x, y| {
        let ((left, right, across), (top, bottom, down)) = (columns[x as usize], rows[y as usize]);
        let row = |y| mix(image.pixel(left, y), image.pixel(right, y), across);
        if across | down == 0 { image.pixel(left, top) } else { mix(row(top), row(bottom), down) }
    })
}

/// The next mip level. What is clear adds no colour.
fn halved(image: &Image, alpha: Alpha) -> Image {
    let size = image.size().map(|side| (side / 2).max(1));
    let even = size.map(|side| side * 2);
    let image =
        if image.size() == even { Cow::Borrowed(image) } else { Cow::Owned(resampled(image, [1, 1], even)) };
    Image::from_fn(size, |x, y| {
        let pixel = |right, down| image.pixel(2 * x + right, 2 * y + down).map(u32::from);
        let [a, b, c, d] = [pixel(0, 0), pixel(1, 0), pixel(0, 1), pixel(1, 1)];
        let cover = a[3] + b[3] + c[3] + d[3];
        let is_even = alpha == Alpha::Opaque || cover == 0 || cover == 4 * 255;
        std::array::from_fn(|at| match at {
            0..3 if !is_even => {
                (a[at] * a[3] + b[at] * b[3] + c[at] * c[3] + d[at] * d[3] + cover / 2) / cover
            }
            _ => (a[at] + b[at] + c[at] + d[at] + 2) / 4,
        } as u8)
    })
}

/// Gives each clear pixel the colour of a neighbour that shows, so that smoothing leaves no fringe.
fn bleed(image: &mut Image) {
    let (width, height) = (image.width as usize, image.height as usize);
    let pixels = image.rgba.as_chunks_mut::<4>().0;
    for y in 0..height {
        let rows = [y, (y + 1) % height, (y + height - 1) % height].map(|y| y * width);
        for x in 0..width {
            if pixels[rows[0] + x][3] == 0 {
                let columns =
                    [x, if x + 1 < width { x + 1 } else { 0 }, x.checked_sub(1).unwrap_or(width - 1)];
                let mut around = rows.iter().flat_map(|row| columns.map(|column| pixels[row + column]));
                if let Some([red, green, blue, _]) = around.find(|pixel| pixel[3] > 0) {
                    pixels[rows[0] + x] = [red, green, blue, 0];
                }
            }
        }
    }
}
