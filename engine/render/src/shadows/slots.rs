//! Shares the atlas out among lights. One that has had a place keeps it for as long as no other needs it.

use std::ops::Range;

use super::tile::{Cube, PAGE, Square};

/// The places of one size.
pub struct Slots(Vec<Slot>);

struct Slot {
    cube: Cube,
    owner: Option<u64>,
    last_used: u64,
}

impl Slots {
    pub fn new(pages: Range<u32>, side: u32) -> Self {
        let (columns, rows) = (PAGE / side / 6, PAGE / side);
        let on_page = |page: u32| {
            (0..columns * rows).map(move |at| Square {
                page,
                corner: [at % columns * 6 * side, at / columns * side],
                side,
            })
        };
        Self(
            pages
                .flat_map(on_page)
                .map(|square| Slot { cube: Cube(square), owner: None, last_used: 0 })
                .collect(),
        )
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The place that `owner` has, if any. `frame` counts from 1.
    pub fn keep(&mut self, owner: u64, frame: u64) -> Option<Cube> {
        let slot = self.0.iter_mut().find(|slot| slot.owner == Some(owner))?;
        slot.last_used = frame;
        Some(slot.cube)
    }

    /// The place that has been idle longest, unless all have been kept or taken in this frame.
    pub fn take(&mut self, owner: u64, frame: u64) -> Option<Cube> {
        let slot =
            self.0.iter_mut().filter(|slot| slot.last_used < frame).min_by_key(|slot| slot.last_used)?;
        (slot.owner, slot.last_used) = (Some(owner), frame);
        Some(slot.cube)
    }
}
