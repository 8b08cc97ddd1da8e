//! `LIGHTGRID_OCTREE`: the light at evenly spaced points, in blocks that an octree finds.
//!
//! A header (spacing, size, origin, a byte, the root) is followed by nodes (a dividing point and eight children) and
//! by blocks (first point, size, and the points with x running fastest). A point is a count, then a style and a colour
//! that many times; a count of 255 is a point inside a wall.

use glam::{IVec3, UVec3, Vec3};

use super::tree::check_depth;
use crate::error::{FormatError, Result, checked_index};
use crate::reader::Reader;

const BLOCK_FLAG: u32 = 1 << 31;
const BURIED_FLAG: u32 = 1 << 30;
const BURIED_COUNT: u8 = u8::MAX;

/// The light at points throughout a map.
#[derive(Debug, Clone, PartialEq)]
pub struct LightGrid {
    /// Where the point (0, 0, 0) is.
    pub origin: Vec3,
    /// From one point to the next, along each axis.
    pub spacing: Vec3,
    root: Branch,
    nodes: Vec<(IVec3, [Branch; 8])>,
    blocks: Vec<Block>,
    /// Where each point of each block starts in `lump`.
    points: Vec<u32>,
    lump: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Branch {
    Node(u32),
    Block(u32),
    Buried,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Block {
    min: IVec3,
    size: UVec3,
    first_point: usize,
}

impl LightGrid {
    pub(super) fn parse(lump: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(lump, "light grid");
        let (spacing, _size, origin) = (reader.vec3()?, read_point(&mut reader)?, reader.vec3()?);
        if !(origin.is_finite() && spacing.is_finite() && spacing.min_element() > 0.0) {
            return Err(FormatError::Malformed(format!(
                "its points start at {origin} and are {spacing} apart"
            )));
        }
        let _most_styles = reader.take(1)?;
        let (root, count) = (read_branch(&mut reader)?, reader.u32()?);
        let nodes = reader.list(count as usize, |reader| {
            let (middle, mut children) = (read_point(reader)?, [Branch::Buried; 8]);
            children.iter_mut().try_for_each(|child| read_branch(reader).map(|branch| *child = branch))?;
            Ok((middle, children))
        })?;
        let (mut points, count) = (Vec::new(), reader.u32()?);
        let blocks = reader.list(count as usize, |reader| {
            let block = Block {
                min: read_point(reader)?,
                size: read_point(reader)?.as_uvec3(),
                first_point: points.len(),
            };
            for _ in 0..block.size.to_array().into_iter().fold(1, u32::saturating_mul) {
                points.push((lump.len() - reader.rest().len()) as u32);
                let [count] = reader.array()?;
                reader.take(if count == BURIED_COUNT { 0 } else { usize::from(count) * 4 })?;
            }
            Ok(block)
        })?;
        let grid = Self { origin, spacing, root, nodes, blocks, points, lump: lump.to_vec() };
        grid.check_tree().map(|()| grid)
    }

    fn check_tree(&self) -> Result<()> {
        for &branch in self.nodes.iter().flat_map(|(_, children)| children).chain([&self.root]) {
            match branch {
                Branch::Node(node) => checked_index("node", node, self.nodes.len())?,
                Branch::Block(block) => checked_index("block", block, self.blocks.len())?,
                Branch::Buried => continue,
            };
        }
        let node_of = |branch| if let Branch::Node(node) = branch { Some(node as usize) } else { None };
        check_depth(self.nodes.len(), node_of(self.root), |node| self.nodes[node].1.map(node_of)).map(drop)
    }

    /// Each style at `point` with its colour, or `None` if that is in a wall or off the grid.
    pub fn light(&self, point: IVec3) -> Option<impl Iterator<Item = (u8, [u8; 3])>> {
        let mut branch = self.root;
        let block = loop {
            match branch {
                Branch::Node(node) => {
                    let (middle, children) = &self.nodes[node as usize];
                    let [x, y, z] = <[bool; 3]>::from(point.cmpge(*middle)).map(usize::from);
                    branch = children[x * 4 + y * 2 + z];
                }
                Branch::Block(block) => break &self.blocks[block as usize],
                Branch::Buried => return None,
            }
        };
        let place =
            Some(point.wrapping_sub(block.min).as_uvec3()).filter(|place| place.cmplt(block.size).all())?;
        let index =
            block.first_point + (place.x + block.size.x * (place.y + block.size.y * place.z)) as usize;
        let (&count, rest) = self.lump[self.points[index] as usize..].split_first()?;
        let styles = (count != BURIED_COUNT).then(|| &rest.as_chunks().0[..count.into()])?;
        Some(styles.iter().map(|&[style, red, green, blue]| (style, [red, green, blue])))
    }
}

fn read_point(reader: &mut Reader<'_>) -> Result<IVec3> {
    Ok(IVec3::new(reader.i32()?, reader.i32()?, reader.i32()?))
}

fn read_branch(reader: &mut Reader<'_>) -> Result<Branch> {
    Ok(match reader.u32()? {
        value if value & BURIED_FLAG != 0 => Branch::Buried,
        value if value & BLOCK_FLAG != 0 => Branch::Block(value & !BLOCK_FLAG),
        node => Branch::Node(node),
    })
}
