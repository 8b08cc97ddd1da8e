//! Light samples: grey ones in the lighting lump, and coloured or unlimited ones in BSPX lumps or a `.lit` file.
//!
//! All hold the same samples in the same order. A `.lit` file is `QLIT`, a version and the samples.

use glam::{UVec3, Vec3};

use super::Bsp;
use super::extensions::{Extensions, one_for_each};
use crate::error::{FormatError, Result};
use crate::reader::Reader;

const LIT_RGB: u32 = 1;
const LIT_HDR: u32 = 0x1_0001;

/// A sample of any brightness. From the top: 5 bits of exponent, and 9 each of blue, green and red.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HdrSample(pub u32);

impl HdrSample {
    /// On the scale of ordinary samples, where 128 shows a texture as it is.
    #[inline]
    pub fn value(self) -> Vec3 {
        let mantissas = UVec3::new(self.0, self.0 >> 9, self.0 >> 18) & 0x1ff;
        mantissas.as_vec3() * ((1_u32 << (self.0 >> 27)) as f32 * (128.0 / (1 << 24) as f32))
    }
}

/// The best samples in a map: [`Bsp::lighting`] and [`Bsp::hdr_lighting`].
pub(super) fn read(grey: &[u8], extensions: &mut Extensions<'_>) -> (Vec<[u8; 3]>, Vec<HdrSample>) {
    // A map that is not meant for older engines has no grey ones.
    let count = |bytes: &[u8], each: usize| if grey.is_empty() { bytes.len() / each } else { grey.len() };
    extensions.read("LIGHTING_E5BGR9", |bytes| read_hdr(bytes, count(bytes, 4))).unwrap_or_else(|| {
        let coloured = extensions.read("RGBLIGHTING", |bytes| read_rgb(bytes, count(bytes, 3)));
        (coloured.map_or_else(|| grey.iter().map(|&grey| [grey; 3]).collect(), <[_]>::to_vec), Vec::new())
    })
}

fn read_rgb(bytes: &[u8], count: usize) -> Result<&[[u8; 3]]> {
    one_for_each(bytes, count, "light samples")
}

fn read_hdr(bytes: &[u8], count: usize) -> Result<(Vec<[u8; 3]>, Vec<HdrSample>)> {
    let samples =
        one_for_each(bytes, count, "light samples")?.iter().map(|&word| HdrSample(u32::from_le_bytes(word)));
    Ok(samples.map(|sample| ((sample.value() + 0.5).as_u8vec3().to_array(), sample)).unzip())
}

impl Bsp {
    /// Takes coloured light from a `.lit` file. An ordinary one beside a map with HDR light is for other engines,
    /// and changes nothing.
    pub fn apply_lit(&mut self, bytes: &[u8]) -> Result<()> {
        let mut reader = Reader::new(bytes, "header");
        reader.magic(b"QLIT", "a .lit file")?;
        let count = self.lighting.len();
        match reader.u32()? {
            LIT_RGB if !self.hdr_lighting.is_empty() => {}
            LIT_RGB => self.lighting.copy_from_slice(read_rgb(reader.rest(), count)?),
            LIT_HDR => (self.lighting, self.hdr_lighting) = read_hdr(reader.rest(), count)?,
            other => {
                let expected = "a .lit file of version 1, or one with HDR light";
                return Err(FormatError::WrongKind { expected, found: format!("version {other}") });
            }
        }
        Ok(())
    }

    /// The light sample with this index, where 128 shows a texture as it is.
    #[inline]
    pub fn light_sample(&self, index: usize) -> Vec3 {
        self.hdr_lighting
            .get(index)
            .map_or_else(|| self.lighting[index].map(f32::from).into(), |hdr| hdr.value())
    }
}
