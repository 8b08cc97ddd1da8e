//! Rectangles of whole pixels, and a set of those that have changed.

/// Beyond this many, rectangles are joined: each costs a copy and a few quads.
const MOST_REGIONS: usize = 16;

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Region {
    /// From its top left corner, width and height.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// All of a picture of this size.
    pub const fn whole([width, height]: [u32; 2]) -> Self {
        Self::new(0, 0, width, height)
    }

    /// How many pixels it has.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Left, top, right and bottom.
    pub(super) fn edges(self) -> [i64; 4] {
        let [x, y, width, height] = [self.x, self.y, self.width, self.height].map(i64::from);
        [x, y, x + width, y + height]
    }

    fn between([left, top, right, bottom]: [i64; 4]) -> Self {
        Self::new(left as u32, top as u32, (right - left) as u32, (bottom - top) as u32)
    }

    /// The part of it that is within `edges`, if any is.
    pub(super) fn within(self, edges: [i64; 4]) -> Option<Self> {
        let own = self.edges();
        let part = [own[0].max(edges[0]), own[1].max(edges[1]), own[2].min(edges[2]), own[3].min(edges[3])];
        (part[0] < part[2] && part[1] < part[3]).then(|| Self::between(part))
    }

    /// This part of a texture, as a copy names it.
    pub(super) fn of(self, view: &wgpu::TextureView) -> (wgpu::TexelCopyTextureInfo<'_>, wgpu::Extent3d) {
        let origin = wgpu::Origin3d { x: self.x, y: self.y, z: 0 };
        let size = wgpu::Extent3d { width: self.width, height: self.height, depth_or_array_layers: 1 };
        (wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() }, size)
    }

    fn joined(self, other: Self) -> Self {
        let (a, b) = (self.edges(), other.edges());
        Self::between([a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }
}

/// A few rectangles that do not overlap, and cover all that was added.
#[derive(Debug, Default)]
pub(super) struct Dirt(pub Vec<Region>);

impl Dirt {
    pub fn add(&mut self, mut new: Region) {
        let waste = |a: Region, b: Region| a.joined(b).area() - a.area() - b.area();
        loop {
            let overlapping = self.0.iter().position(|old| old.within(new.edges()).is_some());
            let nearest = || (0..self.0.len()).min_by_key(|&index| waste(self.0[index], new));
            match overlapping.or_else(|| nearest().filter(|_| self.0.len() == MOST_REGIONS)) {
                Some(index) => new = new.joined(self.0.swap_remove(index)),
                None => return self.0.push(new),
            }
        }
    }
}

#[test]
fn dirt_stays_few_and_apart_and_covers_everything() {
    let (mut random, mut dirt, mut added) = (fastrand::Rng::with_seed(1), Dirt::default(), Vec::new());
    for _ in 0..200 {
        added.push(Region::new(random.u32(..2000), random.u32(..2000), random.u32(1..40), random.u32(1..40)));
        dirt.add(added[added.len() - 1]);
        assert!(dirt.0.len() <= MOST_REGIONS);
        assert!(dirt.0.iter().all(|a| dirt.0.iter().filter(|b| b.within(a.edges()).is_some()).count() == 1));
        assert!(added.iter().all(|&small| dirt.0.iter().any(|big| big.within(small.edges()) == Some(small))));
        if added.len() == 3 {
            assert_eq!(dirt.0, added);
        }
    }
}
