//! Which leafs can see which. A row has a bit for each leaf of the world; a zero byte is followed by its repeat count.

use super::Bsp;

impl Bsp {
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
