//! Which leafs can see which. A row has a bit for each leaf of the world; a zero byte is followed by its repeat count.
//!
//! A `.vis` file replaces the rows of BSP29 maps, mostly so that their water can be seen through. Each of its
//! patches is a map's file name in 32 bytes and a length, then the rows and the leafs, each after its own length.

use bstr::BStr;

use super::Bsp;
use crate::error::{FormatError, Result, checked_index};
use crate::reader::Reader;

const LEAF_BYTES: usize = 28;

/// The names of the maps that a `.vis` file has patches for, such as `e1m1.bsp`.
pub fn vis_patch_names(bytes: &[u8]) -> Result<Vec<&BStr>> {
    patches(bytes).map(|(name, patch)| patch.and_then(read_patch).map(|_| name)).collect()
}

/// Each patch's name, and what it holds.
fn patches(bytes: &[u8]) -> impl Iterator<Item = (&BStr, Result<&[u8]>)> {
    let mut reader = Some(Reader::new(bytes, "patches"));
    std::iter::from_fn(move || {
        let mut rest = reader.take().filter(|reader| !reader.rest().is_empty())?;
        let name = rest.name(32).unwrap_or_default();
        let patch = read_sized(&mut rest);
        reader = patch.is_ok().then_some(rest);
        Some((name, patch))
    })
}

/// The rows, and the leafs.
fn read_patch(patch: &[u8]) -> Result<[&[u8]; 2]> {
    let mut reader = Reader::new(patch, "patches");
    Ok([read_sized(&mut reader)?, read_sized(&mut reader)?])
}

fn read_sized<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8]> {
    let length = reader.u32()?;
    reader.take(length as usize)
}

impl Bsp {
    /// Takes the visibility that a `.vis` file has for the map in the file `name`, and says whether it had any.
    pub fn apply_vis(&mut self, bytes: &[u8], name: &str) -> Result<bool> {
        let Some((_, patch)) = patches(bytes).find(|(own, _)| own.eq_ignore_ascii_case(name.as_bytes()))
        else {
            return Ok(false);
        };
        let [rows, leafs] = read_patch(patch?)?;
        let (found, wanted) = (leafs.len() / LEAF_BYTES, self.leafs.len());
        if found != wanted {
            let fault =
                format!("it has {found} leafs and {name} has {wanted}: they are from different compiles");
            return Err(FormatError::Malformed(fault));
        }
        for (leaf, record) in self.leafs.iter_mut().zip(leafs.as_chunks::<LEAF_BYTES>().0) {
            let [_, _, _, _, a, b, c, d, .., water, sky, slime, lava] = *record;
            leaf.visibility_offset = checked_index("row", u32::from_le_bytes([a, b, c, d]), rows.len()).ok();
            leaf.ambient_levels = [water, sky, slime, lava];
        }
        self.visibility = rows.to_vec();
        Ok(true)
    }

    /// The bytes in a row of [`Bsp::visible_from`].
    pub fn visibility_row_length(&self) -> usize {
        self.visible_leaf_count.div_ceil(8)
    }

    /// Fills `row` with what `leaf` may see: bit `n - 1` stands for leaf `n`.
    /// Solid space, and a leaf with no row, see everything.
    pub fn visible_from(&self, leaf: usize, row: &mut Vec<u8>) {
        let length = self.visibility_row_length();
        row.clear();
        if let Some(offset) = self.leafs[leaf].visibility_offset.filter(|_| leaf != 0) {
            let mut packed = self.visibility[offset as usize..].iter();
            while row.len() < length {
                match packed.next() {
                    Some(0) => row.resize(row.len() + packed.next().map_or(0, |&run| run.into()), 0),
                    Some(&bits) => row.push(bits),
                    None => break,
                }
            }
        }
        row.resize(length, 0xff);
    }
}
