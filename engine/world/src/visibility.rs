//! Which of the world's leafs may be seen from a place, and which a box touches.

use std::ops::ControlFlow;

use glam::Vec3;
use temblor_formats::Bsp;
use temblor_formats::bsp::{Child, Contents, Plane};

/// How far a view may bob from the eye position that the server knows.
const VIEW_SLACK: f32 = 8.0;

/// A set of leafs. Keep one and refill it: that allocates nothing, and costs little if the eye has not changed leaf.
///
/// One set serves one map.
#[derive(Debug, Clone, Default)]
pub struct VisibleSet {
    bits: Vec<u8>,
    row: Vec<u8>,
    /// The leafs whose rows are in `bits`.
    sources: Vec<usize>,
    wanted: Vec<usize>,
}

impl VisibleSet {
    /// Becomes what may be seen from the leaf that holds `eye`.
    pub fn look_from(&mut self, bsp: &Bsp, eye: Vec3) {
        self.wanted.clear();
        self.wanted.push(bsp.leaf_at(eye));
        self.merge_rows(bsp);
    }

    /// Becomes what may be seen from anywhere within eight units of `eye`: the "fat" PVS.
    /// An eye deep in solid space sees everything, as the renderer's does.
    pub fn look_from_around(&mut self, bsp: &Bsp, eye: Vec3) {
        self.look_from_around_each(bsp, [eye]);
    }

    /// Becomes what may be seen from around any of `eyes`.
    pub fn look_from_around_each(&mut self, bsp: &Bsp, eyes: impl IntoIterator<Item = Vec3>) {
        self.wanted.clear();
        for eye in eyes {
            let sides = |plane: &Plane| {
                let height = eye.dot(plane.normal) - plane.distance;
                [height >= -VIEW_SLACK, height <= VIEW_SLACK]
            };
            let before = self.wanted.len();
            let _ = walk(bsp, bsp.models[0].root, &sides, &mut |leaf| {
                self.wanted.push(leaf);
                ControlFlow::Continue(())
            });
            if self.wanted.len() == before {
                self.wanted.push(0);
            }
        }
        self.merge_rows(bsp);
    }

    fn merge_rows(&mut self, bsp: &Bsp) {
        if self.wanted == self.sources {
            return;
        }
        std::mem::swap(&mut self.wanted, &mut self.sources);
        self.bits.clear();
        self.bits.resize(bsp.visibility_row_length(), 0);
        for &leaf in &self.sources {
            bsp.visible_from(leaf, &mut self.row);
            self.bits.iter_mut().zip(&self.row).for_each(|(all, row)| *all |= row);
        }
    }

    /// Whether the leaf with this index is in the set. Solid space never is.
    #[inline]
    pub fn contains(&self, leaf: usize) -> bool {
        let bit = leaf.wrapping_sub(1);
        self.bits.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
    }
}

/// Calls `visit` with the index of each open leaf of the world that a box touches, until it breaks.
pub fn leafs_touching(
    bsp: &Bsp,
    mins: Vec3,
    maxs: Vec3,
    mut visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let sides = |plane: &Plane| {
        let negative = plane.normal.cmplt(Vec3::ZERO);
        let (highest, lowest) = (Vec3::select(negative, mins, maxs), Vec3::select(negative, maxs, mins));
        [highest.dot(plane.normal) > plane.distance, lowest.dot(plane.normal) < plane.distance]
    };
    walk(bsp, bsp.models[0].root, &sides, &mut visit)
}

/// Visits the open leafs under `child`, going down the sides (front, back) that `sides` picks for each plane.
fn walk(
    bsp: &Bsp,
    child: Child,
    sides: &impl Fn(&Plane) -> [bool; 2],
    visit: &mut impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    match child {
        Child::Leaf(leaf) if bsp.leafs[leaf as usize].contents == Contents::SOLID => {
            ControlFlow::Continue(())
        }
        Child::Leaf(leaf) => visit(leaf as usize),
        Child::Node(node) => {
            let node = &bsp.nodes[node as usize];
            let picked = node.children.into_iter().zip(sides(&bsp.planes[node.plane as usize]));
            picked.filter(|&(_, wanted)| wanted).try_for_each(|(child, _)| walk(bsp, child, sides, visit))
        }
    }
}
