//! The leafs that may be seen from the eye, and the chunks that have a face in any of them.

use std::ops::Range;

use glam::Vec3;
use temblor_formats::Bsp;
use temblor_formats::bsp::Contents;
use temblor_scene::Settings;

use super::lists::Lists;

/// The near plane can poke through a liquid's surface that is this close, so both sides must be drawn.
const NEAR_SURFACE: f32 = 8.0;

pub struct Visibility {
    /// The chunks of each bit of a row.
    leaf_chunks: Lists,
    outlook: Outlook,
    /// That of the other eye, where there is a skyroom.
    parked: Option<Outlook>,
}

/// What one eye sees.
#[derive(Clone, Default)]
struct Outlook {
    /// The eye's leaf, and one across a liquid's surface or else the same again.
    leafs: Option<[usize; 2]>,
    row: Vec<u8>,
    /// The rows of those two leafs.
    rows: [Vec<u8>; 2],
    sees_all: bool,
    /// The numbers of the visible chunks, rising.
    chunks: Vec<u32>,
    /// For each chunk and one more, how many before it are visible.
    places: Vec<u32>,
}

impl Visibility {
    /// `chunks` gives the leafs of each of the world's own chunks, as bits of a row.
    pub fn new<C, L>(bsp: &Bsp, chunks: impl Fn() -> C) -> Self
    where
        C: ExactSizeIterator<Item = L>,
        L: Iterator<Item = u32>,
    {
        let pairs = || {
            let mut last_chunk = vec![u32::MAX; bsp.visible_leaf_count];
            let is_new = move |&(bit, number): &(u32, u32)| {
                std::mem::replace(&mut last_chunk[bit as usize], number) != number
            };
            (0..).zip(chunks()).flat_map(|(number, leafs)| leafs.map(move |bit| (bit, number))).filter(is_new)
        };
        Self {
            leaf_chunks: Lists::new(bsp.visible_leaf_count, pairs),
            outlook: Outlook { places: vec![0; chunks().len() + 1], ..Outlook::default() },
            parked: None,
        }
    }

    /// Follows the eye, unless the settings say otherwise.
    pub fn update(&mut self, bsp: &Bsp, eye: Vec3, settings: &Settings) {
        if !settings.lock_visibility || self.outlook.leafs.is_none() {
            let leafs = if settings.no_vis { [0; 2] } else { leafs_around(bsp, eye) };
            self.outlook.move_to(bsp, leafs, &self.leaf_chunks);
        }
    }

    /// Changes to a second eye or back, so that neither has its lists made anew in every frame.
    pub fn switch_eyes(&mut self) {
        let parked = self.parked.get_or_insert_with(|| self.outlook.clone());
        std::mem::swap(parked, &mut self.outlook);
    }

    /// The visible ones among `chunks`.
    pub fn among(&self, chunks: &Range<u32>) -> &[u32] {
        let Outlook { chunks: visible, places, .. } = &self.outlook;
        &visible[places[chunks.start as usize] as usize..places[chunks.end as usize] as usize]
    }

    /// A bit for each leaf, unless that would leave out no face.
    pub fn partial_row(&self) -> Option<&[u8]> {
        (!self.outlook.sees_all).then_some(&self.outlook.row)
    }
}

impl Outlook {
    fn move_to(&mut self, bsp: &Bsp, leafs: [usize; 2], leaf_chunks: &Lists) {
        if self.leafs.replace(leafs) == Some(leafs) {
            return;
        }
        let [row, other] = &mut self.rows;
        bsp.visible_from(leafs[0], row);
        bsp.visible_from(leafs[1], other);
        row.iter_mut().zip(other).for_each(|(bits, other)| *bits |= *other);
        // Not every compiler lets a leaf see itself.
        for bit in leafs.into_iter().filter_map(|leaf| leaf.checked_sub(1)) {
            if let Some(bits) = row.get_mut(bit / 8) {
                *bits |= 1 << (bit % 8);
            }
        }
        if *row != self.row {
            std::mem::swap(row, &mut self.row);
            self.list_chunks(bsp.visible_leaf_count as u32, leaf_chunks);
        }
    }

    fn list_chunks(&mut self, leaf_count: u32, leaf_chunks: &Lists) {
        self.places.fill(0);
        self.sees_all = true;
        for bit in 0..leaf_count {
            let chunks = leaf_chunks.of(bit);
            if self.row[bit as usize / 8] >> (bit % 8) & 1 != 0 {
                chunks.iter().for_each(|&chunk| self.places[chunk as usize] = 1);
            } else {
                self.sees_all &= chunks.is_empty();
            }
        }
        self.chunks.clear();
        for (number, place) in (0..).zip(&mut self.places) {
            if std::mem::replace(place, self.chunks.len() as u32) != 0 {
                self.chunks.push(number);
            }
        }
    }
}

/// Leaf 0, which sees everything, stands for any place that has no view of its own.
fn leafs_around(bsp: &Bsp, eye: Vec3) -> [usize; 2] {
    let contents = |leaf: usize| bsp.leafs[leaf].contents;
    let is_open = |leaf: usize| !matches!(contents(leaf), Contents::SOLID | Contents::SKY);
    let own = bsp.leaf_at(eye);
    if !is_open(own) {
        return [0; 2];
    }
    let offsets = [Vec3::Z, Vec3::X, Vec3::Y].into_iter().flat_map(|axis| [axis, -axis]);
    let mut nearby = offsets.map(|offset| bsp.leaf_at(eye + offset * NEAR_SURFACE));
    [own, nearby.find(|&leaf| is_open(leaf) && contents(leaf) != contents(own)).unwrap_or(own)]
}
