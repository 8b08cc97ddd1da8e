use std::collections::HashMap;
use std::sync::Weak;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use crate::Image;
use crate::image::Pixels;

/// Where an image lies in an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The index of its page.
    pub page: usize,
    /// Its top left texel on that page.
    pub corner: UVec2,
}

/// The answer of [`Atlas::place`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// The image was there already.
    Known(Slot),
    /// The image has just been given room: copy its pixels there.
    New(Slot),
}

/// Packs images onto pages, so that many can be drawn from one texture. It keeps places, not pixels.
///
/// Images lie edge to edge: whoever draws them keeps to the texels of a quad's source.
pub struct Atlas {
    page_side: u32,
    max_side: u32,
    pages: Vec<Option<AtlasAllocator>>,
    entries: HashMap<usize, Entry>,
}

struct Entry {
    image: Weak<Pixels>,
    slot: Slot,
    room: AllocId,
}

/// The packer counts in 16 bits.
const LARGEST_SIDE: u32 = 1 << 14;

impl Atlas {
    /// An atlas of square pages `page_side` across. A larger image gets a larger page, up to `max_side`.
    pub fn new(page_side: u32, max_side: u32) -> Self {
        let max_side = max_side.clamp(1, LARGEST_SIDE);
        Self { page_side: page_side.clamp(1, max_side), max_side, pages: Vec::new(), entries: HashMap::new() }
    }

    /// Finds `image`, or room for it. Returns `None` if it is empty or too large for any page.
    pub fn place(&mut self, image: &Image) -> Option<Placement> {
        if let Some(entry) = self.entries.get(&image.key()) {
            return Some(Placement::Known(entry.slot));
        }
        let size = image.size();
        if size.min_element() == 0 || size.max_element() > self.max_side {
            return None;
        }
        let (slot, room) =
            (0..self.pages.len()).find_map(|page| self.allocate(page, size)).or_else(|| {
                let page = self.add_page(size);
                self.allocate(page, size)
            })?;
        self.entries.insert(image.key(), Entry { image: image.downgrade(), slot, room });
        Some(Placement::New(slot))
    }

    /// The size of a page, or `None` if no image is on it.
    pub fn page_size(&self, page: usize) -> Option<UVec2> {
        let size = self.pages.get(page)?.as_ref()?.size();
        Some(uvec2(size.width as u32, size.height as u32))
    }

    /// Frees the room of every image whose last clone is gone, and the pages that this empties.
    pub fn sweep(&mut self) {
        for (_, entry) in self.entries.extract_if(|_, entry| entry.image.strong_count() == 0) {
            self.pages[entry.slot.page].take_if(|page| {
                page.deallocate(entry.room);
                page.is_empty()
            });
        }
    }

    fn allocate(&mut self, page: usize, size: UVec2) -> Option<(Slot, AllocId)> {
        let room = self.pages[page].as_mut()?.allocate(size2(size.x as i32, size.y as i32))?;
        let corner = uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
        Some((Slot { page, corner }, room.id))
    }

    fn add_page(&mut self, holding: UVec2) -> usize {
        let side = |needed: u32| needed.next_power_of_two().clamp(self.page_side, self.max_side) as i32;
        let allocator = AtlasAllocator::new(size2(side(holding.x), side(holding.y)));
        let page = self.pages.iter().position(Option::is_none).unwrap_or_else(|| {
            self.pages.push(None);
            self.pages.len() - 1
        });
        self.pages[page] = Some(allocator);
        page
    }
}
