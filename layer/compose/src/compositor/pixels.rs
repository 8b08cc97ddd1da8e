//! How a caller's pixels lie in memory.

use temblor_canvas::Color;

use super::{CompositeError, Region};

/// The order of a pixel's four bytes in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Red, green, blue, alpha.
    Rgba,
    /// Blue, green, red, alpha.
    Bgra,
    /// Alpha, red, green, blue.
    Argb,
    /// Alpha, blue, green, red.
    Abgr,
}

impl Order {
    /// That of a `u32` written `0xAARRGGBB`.
    const WORD: Self = if cfg!(target_endian = "little") { Self::Bgra } else { Self::Argb };

    /// Which byte red, green, blue and alpha each are.
    pub(super) const fn places(self) -> [usize; 4] {
        match self {
            Self::Rgba => [0, 1, 2, 3],
            Self::Bgra => [2, 1, 0, 3],
            Self::Argb => [1, 2, 3, 0],
            Self::Abgr => [3, 2, 1, 0],
        }
    }
}

/// What a pixel's alpha byte means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alpha {
    /// The colours are already multiplied by it, as toolkits keep them.
    Premultiplied,
    /// The colours are not multiplied by it, as in image files.
    Straight,
    /// Nothing. A layer is opaque, and a result is as if over black, with 0 in this byte.
    Unused,
}

/// How pixels lie in a buffer: four bytes each, in rows from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PixelLayout {
    /// The order of the bytes.
    pub order: Order,
    /// The meaning of alpha.
    pub alpha: Alpha,
    /// Bytes from the start of one row to the start of the next, or `None` if there is no gap. Gaps are left alone.
    pub stride: Option<usize>,
}

impl PixelLayout {
    /// As in tiny-skia's `Pixmap`, and a canvas's `Image`.
    pub const RGBA: Self = Self { order: Order::Rgba, alpha: Alpha::Premultiplied, stride: None };
    /// As in a PNG, and the `image` crate's `RgbaImage`.
    pub const STRAIGHT_RGBA: Self = Self { alpha: Alpha::Straight, ..Self::RGBA };
    /// `0xAARRGGBB` words, as in Cairo's `ARGB32` and Qt's `ARGB32_Premultiplied`.
    pub const ARGB32: Self = Self { order: Order::WORD, ..Self::RGBA };
    /// `0x00RRGGBB` words, as in softbuffer and minifb.
    pub const XRGB32: Self = Self { alpha: Alpha::Unused, ..Self::ARGB32 };

    /// The same with rows `bytes` apart.
    pub const fn with_stride(self, bytes: usize) -> Self {
        Self { stride: Some(bytes), ..self }
    }

    /// The stride of a picture of `size`, if `length` bytes hold it. The last row needs no gap after it.
    pub(super) fn stride_for(self, size: [u32; 2], length: usize) -> Result<usize, CompositeError> {
        let row = size[0] as usize * 4;
        let stride = self.stride.unwrap_or(row);
        if stride < row {
            return Err(CompositeError::Stride { stride, width: size[0] });
        }
        let needed = stride.saturating_mul(size[1] as usize - 1).saturating_add(row);
        if length < needed {
            return Err(CompositeError::ShortBuffer { length, needed, size });
        }
        Ok(stride)
    }

    /// Whether its pixels are as the GPU keeps them.
    pub(super) fn is_native(self) -> bool {
        Self { stride: None, ..self } == Self::RGBA
    }

    /// Appends `row` to `native` as premultiplied RGBA.
    pub(super) fn decode(self, row: &[u8], native: &mut Vec<[u8; 4]>) {
        let shifts = self.shifts();
        let pixels = row
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| shifts.map(|shift| (u32::from_le_bytes(bytes) >> shift) as u8));
        match self.alpha {
            Alpha::Premultiplied => native.extend(pixels),
            Alpha::Straight => native.extend(pixels.map(|pixel| Color::from_straight(pixel).0)),
            Alpha::Unused => native.extend(pixels.map(|[red, green, blue, _]| [red, green, blue, 255])),
        }
    }

    /// Fills `row` from premultiplied RGBA. `pack.wgsl` does the same.
    pub(super) fn encode(self, native: &[u8], row: &mut [u8]) {
        if self.is_native() {
            return row.copy_from_slice(native);
        }
        match self.alpha {
            Alpha::Premultiplied => self.pack(native, row, |pixel| pixel),
            Alpha::Unused => self.pack(native, row, |[red, green, blue, _]| [red, green, blue, 0]),
            Alpha::Straight => self.pack(native, row, |[red, green, blue, alpha]| {
                let straight = |channel: u32| ((channel * 255 + alpha / 2) / alpha.max(1)).min(255);
                [straight(red), straight(green), straight(blue), alpha]
            }),
        }
    }

    /// In whole words, which the compiler does several at a time.
    fn pack(self, native: &[u8], row: &mut [u8], convert: impl Fn([u32; 4]) -> [u32; 4]) {
        let to = self.shifts();
        for (packed, &bytes) in row.as_chunks_mut().0.iter_mut().zip(native.as_chunks().0) {
            let word = u32::from_le_bytes(bytes);
            let [red, green, blue, alpha] =
                convert([word & 255, (word >> 8) & 255, (word >> 16) & 255, word >> 24]);
            *packed = (red << to[0] | green << to[1] | blue << to[2] | alpha << to[3]).to_le_bytes();
        }
    }

    pub(super) fn shifts(self) -> [u32; 4] {
        self.order.places().map(|place| place as u32 * 8)
    }
}

/// Where each row of `region` lies in a buffer with `stride`.
pub(super) fn rows(region: Region, stride: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let starts =
        (region.y..region.y + region.height).map(move |y| y as usize * stride + region.x as usize * 4);
    starts.map(move |start| start..start + region.width as usize * 4)
}
