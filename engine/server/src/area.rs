//! The broad phase: finds the entities whose boxes overlap another box.
//!
//! Entities sit in loose grids, each in the one cell that holds its middle, on the finest grid whose cells
//! are as wide as it is. When two are hit at once, Quake's result depends on the order in which its own tree
//! holds them. So each entity has a [`Rank`] that sorts as that tree would, whatever the grids do.

use glam::{UVec2, Vec2, Vec3, Vec3A, Vec3Swizzles};
use temblor_progs::Edict;

const FINEST_CELL: f32 = 128.0;
const MOST_CELLS_ACROSS: f32 = 64.0;
const GRID_STEP: f32 = 4.0;
/// The depth of Quake's tree.
const REGION_DEPTH: u32 = 4;

/// A box along the axes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bounds {
    pub mins: Vec3A,
    pub maxs: Vec3A,
}

impl Bounds {
    pub fn new(mins: Vec3, maxs: Vec3) -> Self {
        Self { mins: mins.into(), maxs: maxs.into() }
    }

    /// Boxes that only touch overlap too.
    pub fn overlaps(&self, other: &Self) -> bool {
        !(self.mins.cmpgt(other.maxs) | self.maxs.cmplt(other.mins)).any()
    }
}

/// An entity's turn among those that one move meets: by region of the map, then by when it was linked.
pub type Rank = u64;

/// Which question an entity is an answer to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Solids,
    Triggers,
}

#[derive(Debug, Clone, Copy)]
struct Member {
    bounds: Bounds,
    rank: Rank,
    edict: Edict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Address {
    layer: Layer,
    grid: usize,
    cell: usize,
}

#[derive(Debug, Clone)]
struct Grid {
    corner: Vec2,
    cell_width: f32,
    size: UVec2,
    cells: Vec<Vec<Member>>,
    population: usize,
}

impl Grid {
    /// Places outside the map belong to the cells at its edge.
    fn cell_at(&self, point: Vec2) -> UVec2 {
        ((point - self.corner) / self.cell_width).as_uvec2().min(self.size - 1)
    }

    fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }
}

/// Where every solid entity and trigger is.
#[derive(Debug)]
pub struct Area {
    world: Bounds,
    /// For each layer, from the finest grid to one of a single cell.
    grids: [Vec<Grid>; 2],
    /// For each edict, its cell and its place there.
    places: Vec<Option<(Address, usize)>>,
    links_made: u64,
}

impl Area {
    pub fn new(world: Bounds) -> Self {
        let extent = (world.maxs - world.mins)
            .xy()
            .to_array()
            .map(|side| if side < 1e9 { side.max(1.0) } else { 1e9 });
        let extent = Vec2::from(extent);
        let mut cell_width = FINEST_CELL.max(extent.max_element() / MOST_CELLS_ACROSS);
        let mut grids: Vec<Grid> = Vec::new();
        while grids.last().is_none_or(|grid| grid.cells.len() > 1) {
            let size = (extent / cell_width).ceil().as_uvec2();
            let cells = vec![Vec::new(); size.element_product() as usize];
            grids.push(Grid { corner: world.mins.xy(), cell_width, size, cells, population: 0 });
            cell_width *= GRID_STEP;
        }
        Self { world, grids: [grids.clone(), grids], places: Vec::new(), links_made: 0 }
    }

    /// Takes every entity out.
    pub fn clear(&mut self) {
        *self = Self::new(self.world);
    }

    /// Puts an entity in, or moves it.
    pub fn link(&mut self, edict: Edict, layer: Layer, bounds: Bounds) {
        self.links_made += 1;
        let member = Member { bounds, edict, rank: self.region(&bounds) << 56 | self.links_made };
        let address = self.address(layer, &bounds);
        if self.places.len() <= edict.index() {
            self.places.resize(edict.index() + 1, None);
        }
        match self.places[edict.index()] {
            Some((old, place)) if old == address => self.grid(address).cells[address.cell][place] = member,
            _ => {
                self.unlink(edict);
                let grid = self.grid(address);
                let place = grid.cells[address.cell].len();
                grid.cells[address.cell].push(member);
                grid.population += 1;
                self.places[edict.index()] = Some((address, place));
            }
        }
    }

    /// Takes an entity out, if it is in.
    pub fn unlink(&mut self, edict: Edict) {
        let Some((address, place)) = self.places.get_mut(edict.index()).and_then(Option::take) else {
            return;
        };
        let grid = self.grid(address);
        grid.population -= 1;
        grid.cells[address.cell].swap_remove(place);
        if let Some(&Member { edict: moved, .. }) = grid.cells[address.cell].get(place) {
            self.places[moved.index()] = Some((address, place));
        }
    }

    /// Visits, in no particular order, the entities of a layer that overlap `bounds`.
    #[inline]
    pub fn search(&self, layer: Layer, bounds: &Bounds, mut visit: impl FnMut(Edict, Rank)) {
        for grid in self.grids[layer as usize].iter().filter(|grid| grid.population > 0) {
            let reach = grid.cell_width * 0.5 + 1.0;
            let low = grid.cell_at(bounds.mins.xy() - reach);
            let high = grid.cell_at(bounds.maxs.xy() + reach).max(low);
            for row in low.y..high.y + 1 {
                for cell in &grid.cells[grid.index(low.with_y(row))..=grid.index(high.with_y(row))] {
                    for member in cell.iter().filter(|member| member.bounds.overlaps(bounds)) {
                        visit(member.edict, member.rank);
                    }
                }
            }
        }
    }

    fn grid(&mut self, address: Address) -> &mut Grid {
        &mut self.grids[address.layer as usize][address.grid]
    }

    fn address(&self, layer: Layer, bounds: &Bounds) -> Address {
        let grids = &self.grids[layer as usize];
        let width = (bounds.maxs - bounds.mins).xy().abs();
        let fits = |grid: &Grid| width.cmple(Vec2::splat(grid.cell_width)).all();
        let grid = grids.iter().position(fits).unwrap_or(grids.len() - 1);
        let cell = grids[grid].cell_at((bounds.mins + bounds.maxs).xy() * 0.5);
        Address { layer, grid, cell: grids[grid].index(cell) }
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
    use temblor_progs::{Edicts, Entity};

    use super::*;

    fn edicts(count: usize) -> Vec<Edict> {
        let mut edicts = Edicts::default();
        while edicts.get(Entity(count as u32 - 1)).is_none() {
            edicts.push();
        }
        edicts.all().collect()
    }

    fn found(area: &Area, bounds: &Bounds) -> Vec<Edict> {
        let mut found = Vec::new();
        area.search(Layer::Solids, bounds, |edict, rank| found.push((rank, edict)));
        found.sort();
        found.into_iter().map(|(_, edict)| edict).collect()
    }

    #[test]
    fn finds_what_a_full_scan_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut random_bounds = || {
            let widest = [20.0, 130.0, 600.0, 9000.0][random.usize(..4)];
            let mut point = || Vec3::new(random.f32(), random.f32(), random.f32());
            let mins = (point() - 0.5) * Vec3::new(7000.0, 5000.0, 100.0);
            Bounds::new(mins, mins + point() * widest)
        };
        let mut area =
            Area::new(Bounds::new(Vec3::new(-3000.0, -2000.0, 0.0), Vec3::new(3000.0, 2000.0, 50.0)));
        let edicts = edicts(200);
        let mut linked = vec![None; edicts.len()];
        for step in 0..3000 {
            let (edict, bounds) = (edicts[step * 7 % edicts.len()], random_bounds());
            linked[edict.index()] = (step % 3 > 0).then_some(bounds);
            match step % 6 {
                0 => area.unlink(edict),
                3 => area.link(edict, Layer::Triggers, bounds),
                _ => area.link(edict, Layer::Solids, bounds),
            }
            let query = random_bounds();
            let overlaps =
                |edict: &Edict| linked[edict.index()].is_some_and(|bounds: Bounds| bounds.overlaps(&query));
            let mut found = found(&area, &query);
            found.sort();
            assert_eq!(found, edicts.iter().copied().filter(overlaps).collect::<Vec<_>>());
        }
    }

    #[test]
    fn ranks_by_region_and_then_by_age() {
        let world = Bounds::new(Vec3::splat(-1000.0), Vec3::splat(1000.0));
        let at = |y: f32| Bounds::new(Vec3::new(-5.0, y - 5.0, 0.0), Vec3::new(5.0, y + 5.0, 0.0));
        let mut area = Area::new(world);
        let [south, north, first, second] = edicts(4)[..] else { unreachable!() };
        for (edict, y) in [(south, -300.0), (north, 300.0), (first, 0.0), (second, 0.0)] {
            area.link(edict, Layer::Solids, at(y));
        }
        assert_eq!(found(&area, &world), [first, second, north, south]);
        area.link(first, Layer::Solids, at(0.0));
        assert_eq!(found(&area, &world), [second, first, north, south]);
    }
}
