//! A map's collision trees, flattened so that one step of a walk reads one record.
//!
//! A hull is the map's solid space grown by the size of a box, so that moving the box is moving a point.

use glam::Vec3;
use temblor_formats::Bsp;
use temblor_formats::bsp::{Child, ClipChild, Contents};

/// An index in the table of splits or, if negative, the contents of a leaf.
pub(crate) type Link = i32;

#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Split {
    pub normal: Vec3,
    pub distance: f32,
    /// In front of the plane, then behind it.
    pub children: [Link; 2],
    /// 0 to 2 if the normal is that axis.
    pub axis: u32,
}

impl Split {
    /// How far `point` is in front of the plane. Slanted planes use doubles, as QuakeSpasm does.
    #[inline(always)]
    pub fn height(&self, point: &[f32; 3]) -> f32 {
        match point.get(self.axis as usize) {
            Some(along) => along - self.distance,
            None => {
                (self.normal.as_dvec3().dot(Vec3::from(*point).as_dvec3()) - f64::from(self.distance)) as f32
            }
        }
    }
}

/// The three sizes of box that a map is compiled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HullSize {
    Point,
    /// 32 by 32 by 56.
    Player,
    /// 64 by 64 by 88.
    Large,
}

impl HullSize {
    /// The hull that stands for a box of this width.
    #[inline]
    pub fn for_width(width: f32) -> Self {
        match width {
            ..3.0 => Self::Point,
            ..=32.0 => Self::Player,
            _ => Self::Large,
        }
    }

    /// The low corner of the box, from its origin.
    #[inline]
    pub fn mins(self) -> Vec3 {
        match self {
            Self::Point => Vec3::ZERO,
            Self::Player => Vec3::new(-16.0, -16.0, -24.0),
            Self::Large => Vec3::new(-32.0, -32.0, -24.0),
        }
    }
}

/// The hulls of every model in a map.
#[derive(Debug, Clone)]
pub struct Hulls {
    /// The drawing tree, which is the point hull, and then the clip nodes.
    splits: Vec<Split>,
    roots: Vec<[Link; 3]>,
}

impl Hulls {
    /// Flattens the trees of `bsp`.
    pub fn new(bsp: &Bsp) -> Self {
        let split = |plane: u32, children| {
            let plane = &bsp.planes[plane as usize];
            Split { normal: plane.normal, distance: plane.distance, children, axis: plane.axis.into() }
        };
        let leaf = |contents: Contents| contents.0.min(Contents::EMPTY.0);
        let link = |child| match child {
            Child::Node(node) => node as Link,
            Child::Leaf(index) => leaf(bsp.leafs[index as usize].contents),
        };
        let clip_link = |child| match child {
            ClipChild::Node(node) => (bsp.nodes.len() + node as usize) as Link,
            ClipChild::Contents(contents) => leaf(contents),
        };
        let nodes = bsp.nodes.iter().map(|node| split(node.plane, node.children.map(link)));
        let clip_nodes = bsp.clip_nodes.iter().map(|node| split(node.plane, node.children.map(clip_link)));
        let roots = bsp.models.iter().map(|model| {
            let [player, large] = model.clip_roots.map(clip_link);
            [link(model.root), player, large]
        });
        Self { splits: nodes.chain(clip_nodes).collect(), roots: roots.collect() }
    }

    /// One hull of the map's model number `model`, which must exist. The world is model 0.
    #[inline]
    pub fn hull(&self, model: usize, size: HullSize) -> Hull<'_> {
        Hull { splits: &self.splits, root: self.roots[model][size as usize] }
    }

    /// What fills the world at `point`. Currents count as water.
    #[inline]
    pub fn contents_at(&self, point: Vec3) -> Contents {
        match self.hull(0, HullSize::Point).contents_at(point) {
            Contents(-14..=-9) => Contents::WATER,
            contents => contents,
        }
    }
}

/// One collision tree, in its model's own space.
#[derive(Debug, Clone, Copy)]
pub struct Hull<'a> {
    pub(crate) splits: &'a [Split],
    pub(crate) root: Link,
}

impl Hull<'_> {
    /// What fills the hull at `point`.
    #[inline]
    pub fn contents_at(&self, point: Vec3) -> Contents {
        self.contents_under(self.root, &point.to_array())
    }

    #[inline]
    pub(crate) fn contents_under(&self, mut link: Link, point: &[f32; 3]) -> Contents {
        while let Some(split) = self.split(link) {
            link = split.children[usize::from(split.height(point) < 0.0)];
        }
        Contents(link)
    }

    /// `None` for a leaf: a negative link wraps to an index past the end.
    #[inline(always)]
    pub(crate) fn split(&self, link: Link) -> Option<&Split> {
        self.splits.get(link as usize)
    }
}
