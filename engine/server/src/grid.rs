//! Finds the entities whose boxes overlap another box.
//!
//! Entities sit in loose grids, each in the one cell that holds its middle, on the finest tier whose cells are
//! as wide as it is. A cell is a linked list, so moving about allocates nothing.

use std::cell::Cell;

use glam::{UVec2, Vec2, Vec3, Vec3A, Vec3Swizzles};
use temblor_progs::{Edict, EdictFields};

const FINEST_CELL: f32 = 128.0;
const MOST_CELLS_ACROSS: f32 = 256.0;
const TIER_STEP: f32 = 4.0;
/// Ends a list. The world is in no grid.
const NOBODY: Edict = Edict::WORLD;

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

    /// An entity's `absmin` and `absmax`.
    pub fn of(fields: &EdictFields) -> Self {
        Self::new(fields.absmin, fields.absmax)
    }

    /// Boxes that only touch overlap too.
    pub fn overlaps(&self, other: &Self) -> bool {
        !(self.mins.cmpgt(other.maxs) | self.maxs.cmplt(other.mins)).any()
    }

    pub fn contains(&self, other: &Self) -> bool {
        (self.mins.cmple(other.mins) & self.maxs.cmpge(other.maxs)).all()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Address {
    tier: u8,
    cell: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Member {
    bounds: Bounds,
    address: Option<Address>,
    previous: Edict,
    next: Edict,
}

#[derive(Debug, Clone)]
struct Tier {
    cell_width: f32,
    cells_per_unit: f32,
    columns: u32,
    last_cell: Vec2,
    /// The first member of each cell.
    cells: Vec<Edict>,
    population: usize,
}

impl Tier {
    /// Places outside the map belong to the cells at its edge.
    #[inline]
    fn cell_at(&self, from_corner: Vec2) -> UVec2 {
        // A number from 0 to 2^23 that is added to 2^23 is rounded to a whole one, which is then in the low bits.
        const ROUNDER: f32 = 8_388_608.0;
        let cell = (from_corner * self.cells_per_unit).max(Vec2::ZERO).min(self.last_cell) + ROUNDER;
        UVec2::new(cell.x.to_bits(), cell.y.to_bits()) & 0xffff
    }
}

#[derive(Debug, Clone)]
pub struct Grid {
    corner: Vec2,
    /// From the finest to one of a single cell.
    tiers: Vec<Tier>,
    /// Bit N says that tier N has members.
    inhabited: u32,
    /// By edict.
    members: Vec<Member>,
    examined: Cell<u64>,
}

impl Grid {
    pub fn new(world: Bounds) -> Self {
        let extent = (world.maxs - world.mins).xy().map(|side| if side < 1e9 { side.max(1.0) } else { 1e9 });
        let mut cell_width = FINEST_CELL.max(extent.max_element() / MOST_CELLS_ACROSS);
        let mut tiers: Vec<Tier> = Vec::new();
        while tiers.last().is_none_or(|tier| tier.cells.len() > 1) {
            let last_cell = (extent / cell_width).round();
            let size = last_cell.as_uvec2() + 1;
            let (cells, cells_per_unit) = (vec![NOBODY; size.element_product() as usize], cell_width.recip());
            tiers.push(Tier { cell_width, cells_per_unit, columns: size.x, last_cell, cells, population: 0 });
            cell_width *= TIER_STEP;
        }
        Self { corner: world.mins.xy(), tiers, inhabited: 0, members: Vec::new(), examined: Cell::new(0) }
    }

    /// The box that an entity was put in with.
    pub fn bounds(&self, edict: Edict) -> Option<Bounds> {
        self.members.get(edict.index()).filter(|member| member.address.is_some()).map(|member| member.bounds)
    }

    /// Puts an entity in, moves it, or takes it out. Gives whether that changed anything.
    pub fn place(&mut self, edict: Edict, bounds: Option<Bounds>) -> bool {
        if edict == NOBODY || self.bounds(edict) == bounds {
            return false;
        }
        if self.members.len() <= edict.index() {
            self.members.resize(edict.index() + 1, Member::default());
        }
        let address = bounds.map(|bounds| self.address(&bounds));
        let member = &mut self.members[edict.index()];
        member.bounds = bounds.unwrap_or_default();
        if member.address != address {
            self.leave(edict);
            address.inspect(|&address| self.join(edict, address));
        }
        true
    }

    /// Visits, in no particular order, the entities that overlap `bounds`.
    #[inline]
    pub fn search(&self, bounds: &Bounds, mut visit: impl FnMut(Edict)) {
        // A coordinate that is not a number overlaps everything.
        let low = (bounds.mins.xy() - self.corner).max(Vec2::MIN);
        let high = (bounds.maxs.xy() - self.corner).min(Vec2::MAX);
        let (mut tiers, mut examined) = (self.inhabited, 0);
        while tiers != 0 {
            let tier = &self.tiers[tiers.trailing_zeros() as usize];
            tiers &= tiers - 1;
            let reach = tier.cell_width * 0.5 + 1.0;
            let low = tier.cell_at(low - reach);
            let high = tier.cell_at(high + reach).max(low) + 1;
            for row in low.y..high.y {
                let start = (row * tier.columns) as usize;
                for mut edict in tier.cells[start + low.x as usize..start + high.x as usize].iter().copied() {
                    while edict != NOBODY {
                        let member = &self.members[edict.index()];
                        if member.bounds.overlaps(bounds) {
                            visit(edict);
                        }
                        (edict, examined) = (member.next, examined + 1);
                    }
                }
            }
        }
        self.examined.update(|before| before + examined);
    }

    /// How many entities all searches have looked at.
    pub fn examined(&self) -> u64 {
        self.examined.get()
    }

    fn address(&self, bounds: &Bounds) -> Address {
        let width = (bounds.maxs - bounds.mins).xy().abs();
        let fits = |tier: &Tier| width.cmple(Vec2::splat(tier.cell_width)).all();
        let index = self.tiers.iter().position(fits).unwrap_or(self.tiers.len() - 1);
        let tier = &self.tiers[index];
        let cell = tier.cell_at((bounds.mins + bounds.maxs).xy() * 0.5 - self.corner);
        Address { tier: index as u8, cell: cell.y * tier.columns + cell.x }
    }

    fn join(&mut self, edict: Edict, address: Address) {
        let tier = &mut self.tiers[usize::from(address.tier)];
        let next = std::mem::replace(&mut tier.cells[address.cell as usize], edict);
        tier.population += 1;
        self.inhabited |= 1 << address.tier;
        self.members[next.index()].previous = edict;
        let member = &mut self.members[edict.index()];
        (member.address, member.previous, member.next) = (Some(address), NOBODY, next);
    }

    fn leave(&mut self, edict: Edict) {
        let Member { previous, next, .. } = self.members[edict.index()];
        let Some(address) = self.members[edict.index()].address.take() else { return };
        let tier = &mut self.tiers[usize::from(address.tier)];
        self.members[next.index()].previous = previous;
        match previous {
            NOBODY => tier.cells[address.cell as usize] = next,
            _ => self.members[previous.index()].next = next,
        }
        tier.population -= 1;
        if tier.population == 0 {
            self.inhabited &= !(1 << address.tier);
        }
    }
}

#[cfg(test)]
pub mod tests {
    use temblor_progs::Edicts;

    use super::*;

    /// This many edicts, without the world.
    pub fn edicts(count: usize) -> Vec<Edict> {
        let mut edicts = Edicts::default();
        std::iter::from_fn(|| edicts.push()).take(count).collect()
    }

    #[test]
    fn finds_what_a_full_scan_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut random_bounds = || {
            let widest = [20.0, 130.0, 600.0, 9000.0, -200.0, f32::NAN, f32::INFINITY][random.usize(..7)];
            let mut point = || Vec3::new(random.f32(), random.f32(), random.f32());
            let mins = (point() - 0.5) * Vec3::new(7000.0, 5000.0, 100.0);
            Bounds::new(mins, mins + point() * widest)
        };
        let mut grid =
            Grid::new(Bounds::new(Vec3::new(-3000.0, -2000.0, 0.0), Vec3::new(3000.0, 2000.0, 50.0)));
        let edicts = edicts(200);
        let mut placed = vec![None; edicts.len() + 1];
        for step in 0..5000 {
            let edict = edicts[step * 7 % edicts.len()];
            placed[edict.index()] = (step % 3 > 0).then(&mut random_bounds);
            grid.place(edict, placed[edict.index()]);
            let (query, mut found) = (random_bounds(), Vec::new());
            grid.search(&query, |edict| found.push(edict));
            found.sort();
            let overlaps =
                |edict: &Edict| placed[edict.index()].is_some_and(|bounds| bounds.overlaps(&query));
            assert_eq!(found, edicts.iter().copied().filter(overlaps).collect::<Vec<_>>());
        }
    }
}
