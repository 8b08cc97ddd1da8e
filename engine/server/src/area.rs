//! The broad phase: which solid entities and triggers are near a box, as they were last linked.
//!
//! When two are hit at once, Quake's result depends on the order in which its own tree holds them. So each
//! entity has a [`Rank`] that sorts as that tree would, whatever the grids do.

use glam::Vec3Swizzles;
use temblor_progs::{Edict, EdictFields, Edicts};

use crate::codes::solid;
use crate::grid::{Bounds, Grid};
use crate::lookup;

/// The depth of Quake's tree.
const REGION_DEPTH: u32 = 4;

/// An entity's turn among those that one move meets: by region of the map, then by when it was linked.
pub type Rank = u64;

/// Which question an entity is an answer to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// Solids that lie within the bounds that they were linked with.
    Boxes,
    /// Solids that may not: brush models, and boxes that game code has moved without linking them again.
    Shapes,
    Triggers,
}

impl Layer {
    pub fn for_solid(fields: &EdictFields, linked: &Bounds) -> Self {
        let own = Bounds::new(fields.origin + fields.mins, fields.origin + fields.maxs);
        let is_inside = linked.contains(&own) && own.mins.cmple(own.maxs).all();
        if fields.solid != solid::BSP && is_inside { Self::Boxes } else { Self::Shapes }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Link {
    layer: Option<Layer>,
    /// How many links had been made by then.
    number: u64,
}

/// Where every solid entity and trigger is.
#[derive(Debug)]
pub struct Area {
    pub world: Bounds,
    /// By layer.
    pub grids: [Grid; 3],
    /// By edict.
    links: Vec<Link>,
    links_made: u64,
}

impl Area {
    pub fn new(world: Bounds) -> Self {
        Self { world, grids: std::array::from_fn(|_| Grid::new(world)), links: Vec::new(), links_made: 0 }
    }

    /// Puts an entity in, or moves it.
    pub fn link(&mut self, edict: Edict, layer: Layer, bounds: Bounds) {
        if self.links.len() <= edict.index() {
            self.links.resize(edict.index() + 1, Link::default());
        }
        self.links_made += 1;
        self.links[edict.index()].number = self.links_made;
        self.place(edict, layer, bounds);
    }

    /// Takes an entity out, if it is in.
    pub fn unlink(&mut self, edict: Edict) {
        if let Some(layer) = self.links.get_mut(edict.index()).and_then(|link| link.layer.take()) {
            self.grids[layer as usize].place(edict, None);
        }
    }

    /// Moves solids that have changed since they were linked to the layer where they now belong.
    pub fn sort_solids(&mut self, edicts: &mut Edicts) {
        edicts.take_changes(lookup::AREA, |edict, fields| {
            let linked = self.linked(edict).filter(|&(layer, _)| layer != Layer::Triggers);
            if let Some(((_, bounds), fields)) = linked.zip(fields) {
                self.place(edict, Layer::for_solid(&fields, &bounds), bounds);
            }
        });
    }

    /// Visits, in no particular order, the entities of a layer that overlap `bounds`.
    #[inline]
    pub fn search(&self, layer: Layer, bounds: &Bounds, visit: impl FnMut(Edict)) {
        self.grids[layer as usize].search(bounds, visit);
    }

    /// An entity's layer and bounds, if it is in.
    pub fn linked(&self, edict: Edict) -> Option<(Layer, Bounds)> {
        let layer = self.links.get(edict.index())?.layer?;
        Some((layer, self.grids[layer as usize].bounds(edict)?))
    }

    /// The rank of an entity that is in. That of any other, the world too, is 0.
    pub fn rank(&self, edict: Edict) -> Rank {
        self.linked(edict)
            .map_or(0, |(_, bounds)| self.region(&bounds) << 56 | self.links[edict.index()].number)
    }

    fn place(&mut self, edict: Edict, layer: Layer, bounds: Bounds) {
        if self.links[edict.index()].layer != Some(layer) {
            self.unlink(edict);
            self.links[edict.index()].layer = Some(layer);
        }
        self.grids[layer as usize].place(edict, Some(bounds));
    }

    /// Halves the map across its longer side until a cut meets the box. Regions are numbered as a walk finds
    /// them that takes a whole before its halves, and the upper half first.
    fn region(&self, bounds: &Bounds) -> u64 {
        let (mut low, mut high, mut number) = (self.world.mins.xy(), self.world.maxs.xy(), 0);
        for depth in 0..REGION_DEPTH {
            let axis = if high.x - low.x > high.y - low.y { 0 } else { 1 };
            let cut = 0.5 * (high[axis] + low[axis]);
            if bounds.mins[axis] > cut {
                (low[axis], number) = (cut, number + 1);
            } else if bounds.maxs[axis] < cut {
                (high[axis], number) = (cut, number + (1 << (REGION_DEPTH - depth)));
            } else {
                break;
            }
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::grid::tests::edicts;

    #[test]
    fn ranks_by_region_and_then_by_age() {
        let at = |y: f32| Bounds::new(Vec3::new(-5.0, y - 5.0, 0.0), Vec3::new(5.0, y + 5.0, 0.0));
        let mut area = Area::new(Bounds::new(Vec3::splat(-1000.0), Vec3::splat(1000.0)));
        let [south, north, first, second] = edicts(4)[..] else { unreachable!() };
        for (edict, y) in [(south, -300.0), (north, 300.0), (first, 0.0), (second, 0.0)] {
            area.link(edict, Layer::Boxes, at(y));
        }
        assert!([first, second, north, south].is_sorted_by_key(|edict| area.rank(*edict)));
        area.link(first, Layer::Shapes, at(0.0));
        assert!([second, first, north, south].is_sorted_by_key(|edict| area.rank(*edict)));
        assert!(area.rank(second) < area.rank(first));
    }
}
