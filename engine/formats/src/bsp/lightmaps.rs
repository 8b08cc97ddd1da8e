//! Where each face's light samples lie, and in which styles.
//!
//! A face has a grid of samples, 16 texels apart, for each of up to four styles. These BSPX lumps have a record for
//! each face, and change that:
//!
//! | Lump | Record |
//! |---|---|
//! | `LMSHIFT` | A byte: the samples are two to this power apart |
//! | `LMOFFSET` | Where those samples start |
//! | `LMSTYLE`, `LMSTYLE16` | Any number of styles, of 8 or 16 bits. All ones ends the list |
//! | `DECOUPLED_LM` | A width and a height of 16 bits, an offset, and axes that owe nothing to the texture's |

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3};

use super::extensions::{Extensions, one_for_each};
use super::faces::{project, read_axes};
use super::{Bsp, TexInfo};
use crate::entities;
use crate::error::{FormatError, Result, checked_index};
use crate::reader::Reader;
use crate::text::leading_number;

/// Every style of a map is below this.
pub const LIGHT_STYLES: usize = 1024;

const USUAL_SHIFT: u8 = 4;
const MAX_SHIFT: u8 = 15;
const MAX_LISTED_STYLES: usize = 64;
const NO_STYLE: u8 = u8::MAX;
const NO_LISTED_STYLE: u16 = u16::MAX;

/// How a face's samples are laid on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Along the texture's axes, two to the power of `shift` texels apart.
    Texels { shift: u8 },
    /// Along axes of their own.
    Decoupled,
}

/// A face's grid of light samples.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lightmap {
    /// The face's least texel, rounded down. Unless the samples are decoupled, the first lies there.
    pub texel_min: [i32; 2],
    /// Samples across and down.
    pub size: [u32; 2],
    /// The first sample in [`Bsp::lighting`]. One grid follows another for each style.
    pub offset: u32,
    /// Light styles; the first `style_count` are in use, unless they are listed.
    pub styles: [u8; 4],
    /// 0 for a face with no samples, which is black unless it is special or the map has no light at all.
    pub style_count: u8,
    /// Whether its styles are too many or too high for `styles`, so that only [`Bsp::light_layers`] has them.
    pub has_listed_styles: bool,
    pub spacing: Spacing,
}

impl Lightmap {
    /// The most samples along one side of a lit face.
    pub const MAX_SIDE: u32 = 2048;

    /// A grid with no samples that covers a face.
    fn covering(tex_info: &TexInfo, corners: impl Iterator<Item = Vec3>, shift: u8) -> Self {
        let (low, high) = (corners.map(|corner| tex_info.texel_at(corner)))
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), texel| (low.min(texel), high.max(texel)));
        // The clamp keeps sums of texel positions from overflowing on a wild face.
        let steps = |texel: Vec2| texel.clamp(Vec2::splat(-1e8), Vec2::splat(1e8)) / (1 << shift) as f32;
        let (first, last) = (steps(low).floor().as_ivec2(), steps(high).ceil().as_ivec2());
        Self {
            texel_min: (first * (1 << shift)).to_array(),
            size: (last - first + 1).to_array().map(|side| side.max(1) as u32),
            offset: 0,
            styles: [NO_STYLE; 4],
            style_count: 0,
            has_listed_styles: false,
            spacing: Spacing::Texels { shift },
        }
    }
}

/// What BSPX lumps say of each face beyond its [`Lightmap`]. Most maps have nothing here.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LightmapTables {
    decoupled: Vec<Decoupled>,
    styles: Vec<u16>,
    styles_per_face: usize,
}

impl LightmapTables {
    fn styles_of(&self, face: usize) -> &[u16] {
        &self.styles[face * self.styles_per_face..][..self.styles_per_face]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Decoupled {
    size: [u32; 2],
    offset: i32,
    axes: [[f32; 4]; 2],
}

impl Bsp {
    /// For each style of the face with this index: that style, and its samples in [`Bsp::lighting`].
    #[inline]
    pub fn light_layers(&self, face: usize) -> impl Iterator<Item = (u16, Range<usize>)> {
        let lightmap = &self.faces[face].lightmap;
        (0..lightmap.style_count.into()).map(move |layer: usize| {
            let style = if lightmap.has_listed_styles {
                self.lightmap_tables.styles_of(face)[layer]
            } else {
                lightmap.styles[layer].into()
            };
            let area = (lightmap.size[0] * lightmap.size[1]) as usize;
            let first = lightmap.offset as usize + layer * area;
            (style, first..first + area)
        })
    }

    /// Where `point` is among the samples of the face with this index: the first is at 0, and they are 1 apart.
    /// `texel` is the face's texel there.
    #[inline]
    pub fn lightmap_position(&self, face: usize, point: Vec3, texel: Vec2) -> Vec2 {
        let lightmap = &self.faces[face].lightmap;
        match lightmap.spacing {
            Spacing::Texels { shift } => {
                (texel - IVec2::from(lightmap.texel_min).as_vec2()) / (1 << shift) as f32
            }
            Spacing::Decoupled => project(&self.lightmap_tables.decoupled[face].axes, point),
        }
    }
}

/// All that decides the lightmaps of a map's faces, but for their own records.
#[derive(Default)]
pub(super) struct Layouts<'a> {
    pub tables: LightmapTables,
    shifts: &'a [[u8; 1]],
    offsets: &'a [[u8; 4]],
    /// For a map with no `shifts`.
    shift: u8,
    sample_count: usize,
}

impl<'a> Layouts<'a> {
    pub fn read(extensions: &mut Extensions<'a>, entities: &[u8], faces: usize, sample_count: usize) -> Self {
        let earlier_faults = extensions.faults.len();
        let shifts = extensions.read("LMSHIFT", |bytes| read_shifts(bytes, faces));
        let offsets = extensions.read("LMOFFSET", |bytes| one_for_each(bytes, faces, "faces"));
        let styles = extensions.read("LMSTYLE16", |bytes| read_styles(bytes, faces, u16::from_le_bytes));
        let widened = |[style]: [u8; 1]| if style == NO_STYLE { NO_LISTED_STYLE } else { style.into() };
        let styles =
            styles.or_else(|| extensions.read("LMSTYLE", |bytes| read_styles(bytes, faces, widened)));

        let scale = entities::worldspawn(entities).setting(&["lightmap_scale"]);
        let shift = scale.and_then(|scale| (leading_number(scale) as u16).checked_ilog2());
        let mut layouts =
            Self { shift: shift.map_or(USUAL_SHIFT, |shift| shift as u8), sample_count, ..Self::default() };
        // These three describe one set of samples, so none is of use without the others.
        if extensions.faults.len() == earlier_faults {
            (layouts.shifts, layouts.offsets) = (shifts.unwrap_or_default(), offsets.unwrap_or_default());
            (layouts.tables.styles, layouts.tables.styles_per_face) = styles.unwrap_or_default();
        }
        layouts.tables.decoupled =
            extensions.read("DECOUPLED_LM", |bytes| read_decoupled(bytes, faces)).unwrap_or_default();
        layouts
    }

    /// The lightmap of the face with this number, which keeps those of its styles whose samples the map has.
    #[inline]
    pub fn lightmap(
        &self,
        face: usize,
        tex_info: &TexInfo,
        corners: impl Iterator<Item = Vec3>,
        own_styles: [u8; 4],
        own_offset: i32,
    ) -> Lightmap {
        let bare =
            Lightmap::covering(tex_info, corners, self.shifts.get(face).map_or(self.shift, |&[shift]| shift));
        let mut lightmap = Lightmap { styles: own_styles, ..bare };
        let mut offset = self.offsets.get(face).map_or(own_offset, |&offset| i32::from_le_bytes(offset));
        if let Some(decoupled) =
            self.tables.decoupled.get(face).filter(|decoupled| !decoupled.size.contains(&0))
        {
            (lightmap.size, lightmap.spacing, offset) =
                (decoupled.size, Spacing::Decoupled, decoupled.offset);
        }
        let mut named = own_styles.iter().take_while(|&&style| style != NO_STYLE).count();
        if let listed @ [_, ..] = self.tables.styles_of(face) {
            named = listed.iter().take_while(|&&style| style != NO_LISTED_STYLE).count();
            lightmap.styles =
                std::array::from_fn(|slot| listed.get(slot).map_or(NO_STYLE, |&style| style as u8));
            lightmap.has_listed_styles =
                named > 4 || listed[..named].iter().any(|&style| style > u8::MAX.into());
        }
        let offset = usize::try_from(offset).unwrap_or(usize::MAX).min(self.sample_count);
        let [width, height] = lightmap.size;
        let usable = !tex_info.special && width.max(height) <= Lightmap::MAX_SIDE;
        let stored = if usable { (self.sample_count - offset) / (width * height) as usize } else { 0 };
        match named.min(stored) {
            0 => bare,
            count => Lightmap { offset: offset as u32, style_count: count as u8, ..lightmap },
        }
    }
}

fn read_shifts(bytes: &[u8], faces: usize) -> Result<&[[u8; 1]]> {
    let largest = bytes.iter().copied().max().unwrap_or_default();
    if largest > MAX_SHIFT {
        return Err(FormatError::OutOfRange {
            what: "a shift",
            value: largest.into(),
            min: 0,
            max: MAX_SHIFT.into(),
        });
    }
    one_for_each(bytes, faces, "faces")
}

/// The styles, and how many each face has room for.
fn read_styles<const N: usize>(
    bytes: &[u8],
    faces: usize,
    style: impl Fn([u8; N]) -> u16,
) -> Result<(Vec<u16>, usize)> {
    let each = (bytes.len() / N / faces.max(1)).clamp(1, MAX_LISTED_STYLES);
    let styles: Vec<u16> = one_for_each(bytes, faces * each, "faces")?.iter().copied().map(style).collect();
    for &style in styles.iter().filter(|&&style| style != NO_LISTED_STYLE) {
        checked_index("light style", style, LIGHT_STYLES)?;
    }
    Ok((styles, each))
}

fn read_decoupled(bytes: &[u8], faces: usize) -> Result<Vec<Decoupled>> {
    let read = |record: &[u8; 40]| {
        let mut record = Reader::new(record, "data");
        let (size, offset) = ([record.u16()?, record.u16()?].map(u32::from), record.i32()?);
        Ok(Decoupled { size, offset, axes: read_axes(&mut record)? })
    };
    one_for_each(bytes, faces, "faces")?.iter().map(read).collect()
}
