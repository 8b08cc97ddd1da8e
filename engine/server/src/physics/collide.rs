//! Moving boxes among the world and its entities.

use glam::{Vec3, Vec3A, Vec3Swizzles};
use temblor_movement::Space;
use temblor_progs::Edict;
use temblor_world::{HullSize, Trace, trace_box};

use super::GENEROSITY;
use crate::area::{Layer, Rank};
use crate::codes::{flag, solid};
use crate::game::Game;
use crate::grid::Bounds;
use crate::precache::Brush;

/// A move that is longer than this is searched a stretch at a time, each twice the one before.
const FIRST_STRETCH: f32 = 96.0;

/// What stops a move besides the world and brush entities.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Against {
    Everything,
    BrushesOnly,
    /// Everything, with monsters made easier to hit.
    MissileTargets,
}

/// A box to move.
#[derive(Debug, Clone, Copy)]
pub struct Sweep {
    pub start: Vec3,
    pub end: Vec3,
    pub mins: Vec3,
    pub maxs: Vec3,
    pub against: Against,
    /// It passes through this entity, its owner, and what it owns.
    pub mover: Edict,
}

impl Sweep {
    pub fn line(start: Vec3, end: Vec3, against: Against, mover: Edict) -> Self {
        Self { start, end, mins: Vec3::ZERO, maxs: Vec3::ZERO, against, mover }
    }

    /// The box as it is to monsters, or else as it is to the rest.
    fn size(&self, to_monsters: bool) -> (Vec3, Vec3) {
        if to_monsters && self.against == Against::MissileTargets {
            (Vec3::splat(-GENEROSITY), Vec3::splat(GENEROSITY))
        } else {
            (self.mins, self.maxs)
        }
    }

    fn bounds(&self) -> Bounds {
        let (mins, maxs) = self.size(true);
        Bounds::new(self.start.min(self.end) + mins - 1.0, self.start.max(self.end) + maxs + 1.0)
    }
}

/// How a [`Sweep`] ended.
pub type Hit = temblor_movement::Hit<Edict>;

/// An entity that a move may hit.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    rank: Rank,
    edict: Edict,
    /// No hit on it comes before this fraction of the move.
    earliest: f32,
}

/// A move, made ready for quick tests against boxes that err toward a hit.
struct Path<'a> {
    sweep: &'a Sweep,
    /// All the space that it may touch.
    bounds: Bounds,
    /// The largest that its box is to anything.
    size: Bounds,
    start: Vec3A,
    per_unit: Vec3A,
}

impl<'a> Path<'a> {
    fn of(sweep: &'a Sweep) -> Self {
        let (mins, maxs) = sweep.size(true);
        let size = Bounds::new(mins.min(sweep.mins), maxs.max(sweep.maxs));
        let per_unit = Vec3A::from(sweep.end - sweep.start).recip();
        Self { sweep, bounds: sweep.bounds(), size, start: sweep.start.into(), per_unit }
    }

    fn earliest_hit(&self, solid: Bounds) -> Option<f32> {
        let low = (solid.mins - self.size.maxs - 1.0 - self.start) * self.per_unit;
        let high = (solid.maxs - self.size.mins + 1.0 - self.start) * self.per_unit;
        let (enter, leave) = (low.min(high).max_element(), low.max(high).min_element());
        if enter > leave || enter > 1.0 || leave < 0.0 { None } else { Some(enter) }
    }

    /// The space that it may touch between two fractions of the way.
    fn stretch(&self, from: f32, to: f32) -> Bounds {
        let [from, to] =
            [from, to].map(|part| self.start + (Vec3A::from(self.sweep.end) - self.start) * part);
        Bounds { mins: from.min(to) + self.size.mins - 2.0, maxs: from.max(to) + self.size.maxs + 2.0 }
    }
}

impl Game<'_> {
    /// A move of an entity's own box.
    pub fn sweep_of(&self, edict: Edict, start: Vec3, end: Vec3) -> Sweep {
        Sweep {
            start,
            end,
            mins: self[edict].mins,
            maxs: self[edict].maxs,
            against: Against::Everything,
            mover: edict,
        }
    }

    /// What an entity is stuck in, if anything.
    pub fn stuck_in(&mut self, edict: Edict) -> Option<Edict> {
        let hit = self.trace_edict(edict, self[edict].origin, self[edict].origin);
        hit.trace.start_solid.then(|| hit.edict.unwrap_or_default())
    }

    /// Whether [`Game::stuck_in`] would give anything. That need not be put in order, and players who share a place
    /// each ask 164 times in a tick.
    pub(super) fn is_in_solid(&self, edict: Edict) -> bool {
        let sweep = self.sweep_of(edict, self[edict].origin, self[edict].origin);
        let (path, mut is_held) = (Path::of(&sweep), false);
        for layer in [Layer::Boxes, Layer::Shapes] {
            self.level.area.search(layer, &path.bounds, |other| {
                is_held = is_held
                    || self.earliest_hit(other, &path).is_some()
                        && self.clip_to_edict(other, &sweep).start_solid;
            });
            if is_held {
                return true;
            }
        }
        clip_to_brush(&self.level.precache.world, self[Edict::WORLD].origin, &sweep, false).start_solid
    }

    pub fn trace(&mut self, sweep: &Sweep) -> Hit {
        let trace = clip_to_brush(&self.level.precache.world, self[Edict::WORLD].origin, sweep, false);
        let hit = Hit { trace, edict: (trace.fraction < 1.0 || trace.start_solid).then_some(Edict::WORLD) };
        if trace.all_solid {
            return hit;
        }
        let (path, length) = (Path::of(sweep), (sweep.end - sweep.start).xy().abs().max_element());
        if length > 2.0 * FIRST_STRETCH && (sweep.end - sweep.start).is_finite() {
            self.level.area.sort_solids(&mut self.machine.edicts);
            if let Some(nearest) = self.nearest_hit(&path, FIRST_STRETCH / length, hit) {
                return nearest;
            }
        }
        self.hit_in_turn(&path, hit)
    }

    /// Tries each entity in Quake's order. One that the move starts inside sets aside all before it.
    fn hit_in_turn(&mut self, path: &Path, mut hit: Hit) -> Hit {
        let mut candidates = std::mem::take(&mut self.level.scratch.candidates);
        for layer in [Layer::Boxes, Layer::Shapes] {
            self.level.area.search(layer, &path.bounds, |edict| {
                if let Some(earliest) = self.earliest_hit(edict, path) {
                    candidates.push(Candidate { rank: self.level.area.rank(edict), edict, earliest });
                }
            });
        }
        candidates.sort_unstable_by_key(|candidate| candidate.rank);
        for Candidate { edict, earliest, .. } in candidates.drain(..) {
            if hit.trace.all_solid || earliest > hit.trace.fraction {
                continue;
            }
            hit.consider(self.clip_to_edict(edict, path.sweep), edict);
        }
        self.level.scratch.candidates = candidates;
        hit
    }

    /// What [`hit_in_turn`](Self::hit_in_turn) gives, found without looking at what lies beyond it.
    /// `None` if the move starts inside an entity, as then the nearest hit need not be the one that counts.
    fn nearest_hit(&self, path: &Path, first_stretch: f32, mut hit: Hit) -> Option<Hit> {
        let (area, mut starts_inside) = (&self.level.area, false);
        let mut try_edict = |edict, hit: &mut Hit| {
            let is_passed_over = self.earliest_hit(edict, path).is_none_or(|part| part > hit.trace.fraction)
                || area.linked(edict).is_none_or(|(_, bounds)| !bounds.overlaps(&path.bounds));
            if is_passed_over {
                return;
            }
            let mut trace = self.clip_to_edict(edict, path.sweep);
            starts_inside |= trace.all_solid || trace.start_solid;
            let has_earlier_turn = || hit.edict.is_some_and(|best| area.rank(edict) < area.rank(best));
            if trace.fraction < hit.trace.fraction
                || trace.fraction == hit.trace.fraction && has_earlier_turn()
            {
                trace.start_solid = hit.trace.start_solid;
                *hit = Hit { trace, edict: Some(edict) };
            }
        };
        area.search(Layer::Shapes, &path.bounds, |edict| try_edict(edict, &mut hit));
        let (mut from, mut to) = (0.0, first_stretch);
        while from <= hit.trace.fraction {
            area.search(Layer::Boxes, &path.stretch(from, to.min(hit.trace.fraction)), |edict| {
                try_edict(edict, &mut hit)
            });
            (from, to) = (to, to * 2.0 + first_stretch);
        }
        (!starts_inside).then_some(hit)
    }

    /// No hit on an entity comes before this fraction of a move. `None` if there can be none at all.
    #[inline]
    fn earliest_hit(&self, edict: Edict, path: &Path) -> Option<f32> {
        let (sweep, other) = (path.sweep, &self[edict]);
        let earliest = match other.solid {
            _ if edict == sweep.mover => return None,
            solid::BSP => 0.0,
            solid::NOT | solid::TRIGGER => return None,
            _ if sweep.against == Against::BrushesOnly => return None,
            _ => path.earliest_hit(Bounds::new(other.origin + other.mins, other.origin + other.maxs))?,
        };
        let mover = &self[sweep.mover];
        let related = other.owner == sweep.mover || mover.owner == edict;
        let too_small = mover.size.x != 0.0 && other.size.x == 0.0;
        (!related && !too_small && path.bounds.overlaps(&Bounds::of(other))).then_some(earliest)
    }

    fn clip_to_edict(&self, edict: Edict, sweep: &Sweep) -> Trace {
        let other = &self[edict];
        let is_monster = other.flags.any(flag::MONSTER);
        if let Some(brush) = self.level.precache.brush(other.modelindex).filter(|_| other.solid == solid::BSP)
        {
            return clip_to_brush(brush, other.origin, sweep, is_monster);
        }
        let (mins, maxs) = sweep.size(is_monster);
        Trace::in_space_of(other.origin, sweep.start, sweep.end, |start, end| {
            trace_box(other.mins - maxs, other.maxs - mins, start, end)
        })
    }
}

fn clip_to_brush(brush: &Brush, origin: Vec3, sweep: &Sweep, is_monster: bool) -> Trace {
    let (mins, maxs) = sweep.size(is_monster);
    let size = HullSize::for_width(maxs.x - mins.x);
    let hull = brush.hulls.hull(brush.model, size);
    Trace::in_space_of(size.mins() - mins + origin, sweep.start, sweep.end, |start, end| {
        hull.trace(start, end)
    })
}
