use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};
use rustc_hash::FxHashMap;

use crate::{Image, WeakImage};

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
    /// The image has just been given room: copy its pixels there. The page may have grown for it.
    New(Slot),
}

/// Packs images onto pages, so that many can be drawn from one texture. It keeps places, not pixels.
///
/// A full page doubles, and its images stay where they are. Images lie edge to edge: whoever draws them keeps to
/// the texels of a shape's source.
pub struct Atlas {
    first_side: u32,
    max_side: u32,
    pages: Vec<Option<Page>>,
    entries: FxHashMap<u64, Entry>,
}

struct Page {
    size: UVec2,
    /// The first square and each doubling, with their corners. A page that is all one image's has none.
    parts: Vec<(UVec2, AtlasAllocator)>,
}

struct Entry {
    image: WeakImage,
    slot: Slot,
    /// Which part of the page, and where in that.
    room: Option<(usize, AllocId)>,
}

/// Shared pages stop growing at 256 MiB.
const LARGEST_SHARED_SIDE: u32 = 1 << 13;

impl Atlas {
    /// An atlas whose pages start `first_side` across and never pass `max_side`. An image of over twice that
    /// side gets a page to itself.
    pub fn new(first_side: u32, max_side: u32) -> Self {
        let first_side = first_side.min(max_side).clamp(1, LARGEST_SHARED_SIDE);
        Self { first_side, max_side, pages: Vec::new(), entries: FxHashMap::default() }
    }

    /// Finds `image`, or room for it. Returns `None` if it has no pixels or is too large for any page.
    pub fn place(&mut self, image: &Image) -> Option<Placement> {
        if let Some(entry) = self.entries.get(&image.id()) {
            return Some(Placement::Known(entry.slot));
        }
        let size = image.size();
        if image.bytes().is_empty() || size.max_element() > self.max_side {
            return None;
        }
        let limit = self.max_side.min(LARGEST_SHARED_SIDE);
        // A page's third doubling adds a square of twice its first side.
        let largest_shared = if 4 * self.first_side <= limit { 2 * self.first_side } else { self.first_side };
        if size.max_element() > largest_shared {
            return Some(Placement::New(self.place_alone(image)));
        }
        let on = |pages: &mut [Option<Page>], page: usize| {
            let (corner, room) = pages[page].as_mut()?.allocate(size, limit)?;
            Some((Slot { page, corner }, Some(room)))
        };
        let (slot, room) =
            (0..self.pages.len()).find_map(|page| on(&mut self.pages, page)).or_else(|| {
                let size = UVec2::splat(self.first_side);
                let page = self.add(Page { size, parts: vec![(UVec2::ZERO, packer(size))] });
                on(&mut self.pages, page)
            })?;
        self.entries.insert(image.id(), Entry { image: image.downgrade(), slot, room });
        Some(Placement::New(slot))
    }

    /// Gives `image`, which has no place yet, a page of its own size, whether or not it has pixels.
    pub fn place_alone(&mut self, image: &Image) -> Slot {
        let slot =
            Slot { page: self.add(Page { size: image.size(), parts: Vec::new() }), corner: UVec2::ZERO };
        self.entries.insert(image.id(), Entry { image: image.downgrade(), slot, room: None });
        slot
    }

    /// The size of a page, or `None` if no image is on it.
    pub fn page_size(&self, page: usize) -> Option<UVec2> {
        Some(self.pages.get(page)?.as_ref()?.size)
    }

    /// Frees the room of every image whose last clone is gone, and the pages that this empties.
    pub fn sweep(&mut self) {
        for (_, entry) in self.entries.extract_if(|_, entry| !entry.image.is_alive()) {
            self.pages[entry.slot.page].take_if(|page| {
                entry.room.into_iter().for_each(|(part, room)| page.parts[part].1.deallocate(room));
                page.parts.iter().all(|(_, part)| part.is_empty())
            });
        }
    }

    fn add(&mut self, page: Page) -> usize {
        let index = self.pages.iter().position(Option::is_none).unwrap_or_else(|| {
            self.pages.push(None);
            self.pages.len() - 1
        });
        self.pages[index] = Some(page);
        index
    }
}

impl Page {
    fn allocate(&mut self, size: UVec2, limit: u32) -> Option<(UVec2, (usize, AllocId))> {
        let found = self.parts.iter_mut().enumerate().find_map(|(index, (corner, part))| {
            let room = part.allocate(size2(size.x as i32, size.y as i32))?;
            Some((
                *corner + uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32),
                (index, room.id),
            ))
        });
        found.or_else(|| {
            let step = self.size * if self.size.x > self.size.y { UVec2::Y } else { UVec2::X };
            if self.parts.is_empty() || (self.size + step).max_element() > limit {
                return None;
            }
            self.parts.push((step, packer(self.size)));
            self.size += step;
            self.allocate(size, limit)
        })
    }
}

fn packer(size: UVec2) -> AtlasAllocator {
    AtlasAllocator::new(size2(size.x as i32, size.y as i32))
}
