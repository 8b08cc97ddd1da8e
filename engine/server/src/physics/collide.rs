//! Moving boxes among the world and its entities, and telling game code what touched what.

use glam::{Vec3, Vec3A};
use temblor_progs::{Edict, EdictFields, Entity};
use temblor_world::{HullSize, Trace, trace_box};

use crate::area::{Bounds, Layer, Rank};
use crate::codes::{flag, solid};
use crate::game::{Game, Outcome};
use crate::precache::Brush;

/// How much nearer than its box a monster is to a missile, and an item to a player.
const GENEROSITY: f32 = 15.0;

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
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub trace: Trace,
    /// What stopped it, or what it started inside.
    pub edict: Option<Edict>,
}

impl Hit {
    /// What was hit, as game code sees it: nothing is the world.
    pub fn entity(&self) -> Entity {
        self.edict.unwrap_or_default().into()
    }
}

/// An entity that a move may hit.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    rank: Rank,
    edict: Edict,
    /// No hit on it comes before this fraction of the move.
    earliest: f32,
}

/// A quick test of a move's path against boxes, which errs toward a hit.
struct Path {
    start: Vec3A,
    per_unit: Vec3A,
}

impl Path {
    fn earliest_hit(&self, mins: Vec3, maxs: Vec3) -> Option<f32> {
        let low = (Vec3A::from(mins) - 1.0 - self.start) * self.per_unit;
        let high = (Vec3A::from(maxs) + 1.0 - self.start) * self.per_unit;
        let (enter, leave) = (low.min(high).max_element(), low.max(high).min_element());
        if enter > leave || enter > 1.0 || leave < 0.0 { None } else { Some(enter) }
    }
}

fn bounds_of(fields: &EdictFields) -> Bounds {
    Bounds::new(fields.absmin, fields.absmax)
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

    /// Moves an entity's box, but not the entity.
    pub fn trace_edict(&mut self, edict: Edict, start: Vec3, end: Vec3) -> Hit {
        self.trace(&self.sweep_of(edict, start, end))
    }

    /// What an entity is stuck in, if anything.
    pub fn stuck_in(&mut self, edict: Edict) -> Option<Edict> {
        let hit = self.trace_edict(edict, self[edict].origin, self[edict].origin);
        hit.trace.start_solid.then(|| hit.edict.unwrap_or_default())
    }

    pub fn trace(&mut self, sweep: &Sweep) -> Hit {
        let trace = clip_to_brush(&self.level.precache.world, self[Edict::WORLD].origin, sweep, false);
        let mut hit =
            Hit { trace, edict: (trace.fraction < 1.0 || trace.start_solid).then_some(Edict::WORLD) };
        if trace.all_solid {
            return hit;
        }
        let mut candidates = std::mem::take(&mut self.level.scratch.candidates);
        self.gather(sweep, &mut candidates);
        candidates.sort_unstable_by_key(|candidate| candidate.rank);
        for Candidate { edict, earliest, .. } in candidates.drain(..) {
            if hit.trace.all_solid || earliest > hit.trace.fraction {
                continue;
            }
            let mut trace = self.clip_to_edict(edict, sweep);
            if trace.all_solid || trace.start_solid || trace.fraction < hit.trace.fraction {
                trace.start_solid |= hit.trace.start_solid;
                hit = Hit { trace, edict: Some(edict) };
            }
        }
        self.level.scratch.candidates = candidates;
        hit
    }

    fn gather(&self, sweep: &Sweep, candidates: &mut Vec<Candidate>) {
        let (mover, bounds) = (&self[sweep.mover], sweep.bounds());
        let (mins, maxs) = sweep.size(true);
        let (mins, maxs) = (mins.min(sweep.mins), maxs.max(sweep.maxs));
        let path = Path { start: sweep.start.into(), per_unit: Vec3A::from(sweep.end - sweep.start).recip() };
        self.level.area.search(Layer::Solids, &bounds, |edict, rank| {
            let other = &self[edict];
            let earliest = match other.solid {
                solid::BSP => Some(0.0),
                solid::NOT | solid::TRIGGER => None,
                _ if sweep.against == Against::BrushesOnly => None,
                _ => path.earliest_hit(other.origin + other.mins - maxs, other.origin + other.maxs - mins),
            };
            let Some(earliest) = earliest else { return };
            let related = edict == sweep.mover || other.owner == sweep.mover || mover.owner == edict;
            let too_small = mover.size.x != 0.0 && other.size.x == 0.0;
            if !related && !too_small && bounds.overlaps(&bounds_of(other)) {
                candidates.push(Candidate { rank, edict, earliest });
            }
        });
    }

    fn clip_to_edict(&self, edict: Edict, sweep: &Sweep) -> Trace {
        let other = &self[edict];
        let is_monster = other.flags.any(flag::MONSTER);
        if let Some(brush) = self.level.precache.brush(other.modelindex).filter(|_| other.solid == solid::BSP)
        {
            return clip_to_brush(brush, other.origin, sweep, is_monster);
        }
        let (mins, maxs) = sweep.size(is_monster);
        in_space_of(other.origin, sweep, |start, end| {
            trace_box(other.mins - maxs, other.maxs - mins, start, end)
        })
    }

    /// Records where an entity now is. Call it after changing its origin, size or solidity.
    pub fn link(&mut self, edict: Edict) {
        if edict == Edict::WORLD || self.is_free(edict) {
            return;
        }
        let fields = &mut self.machine.edicts[edict];
        // Moves stop just short of what they hit, so boxes are grown to meet.
        let margin =
            if fields.flags.any(flag::ITEM) { Vec3::new(GENEROSITY, GENEROSITY, 0.0) } else { Vec3::ONE };
        fields.absmin = fields.origin + fields.mins - margin;
        fields.absmax = fields.origin + fields.maxs + margin;
        let bounds = bounds_of(fields);
        self.level.records[edict.index()].presence.place((fields.modelindex != 0.0).then_some(bounds));
        match fields.solid {
            solid::NOT => self.level.area.unlink(edict),
            solid::TRIGGER => self.level.area.link(edict, Layer::Triggers, bounds),
            _ => self.level.area.link(edict, Layer::Solids, bounds),
        }
    }

    /// Links an entity, and runs the touch function of each trigger that it is in.
    pub fn link_and_touch(&mut self, edict: Edict) -> Outcome {
        self.link(edict);
        if edict == Edict::WORLD || self.is_free(edict) || self[edict].solid == solid::NOT {
            return Ok(());
        }
        // Touch functions move things and so come back here; each visit uses the top of one stack.
        let mut stack = std::mem::take(&mut self.level.scratch.triggers);
        let base = stack.len();
        self.level.area.search(Layer::Triggers, &bounds_of(&self[edict]), |trigger, rank| {
            if self.is_inside_trigger(edict, trigger) {
                stack.push((rank, trigger));
            }
        });
        stack[base..].sort_unstable();
        let found = base..stack.len();
        self.level.scratch.triggers = stack;
        for place in found {
            let (_, trigger) = self.level.scratch.triggers[place];
            if self.is_inside_trigger(edict, trigger) {
                self.set_time();
                self.touch(trigger, edict)?;
            }
        }
        self.level.scratch.triggers.truncate(base);
        Ok(())
    }

    fn is_inside_trigger(&self, edict: Edict, trigger: Edict) -> bool {
        let fields = &self[trigger];
        let is_armed = fields.touch.is_set() && fields.solid == solid::TRIGGER;
        trigger != edict && is_armed && bounds_of(fields).overlaps(&bounds_of(&self[edict]))
    }

    /// Runs the touch functions of two entities that have collided.
    pub fn impact(&mut self, first: Edict, second: Edict) -> Outcome {
        self.set_time();
        for (this, other) in [(first, second), (second, first)] {
            if self[this].touch.is_set() && self[this].solid != solid::NOT {
                self.touch(this, other)?;
            }
        }
        Ok(())
    }

    fn touch(&mut self, this: Edict, other: Edict) -> Outcome {
        let outer = (self.machine.globals.this, self.machine.globals.other);
        self.call_with(self[this].touch, this, other)?;
        (self.machine.globals.this, self.machine.globals.other) = outer;
        Ok(())
    }
}

fn clip_to_brush(brush: &Brush, origin: Vec3, sweep: &Sweep, is_monster: bool) -> Trace {
    let (mins, maxs) = sweep.size(is_monster);
    let size = HullSize::for_width(maxs.x - mins.x);
    let hull = brush.hulls.hull(brush.model, size);
    in_space_of(size.mins() - mins + origin, sweep, |start, end| hull.trace(start, end))
}

fn in_space_of(origin: Vec3, sweep: &Sweep, trace: impl FnOnce(Vec3, Vec3) -> Trace) -> Trace {
    let mut trace = trace(sweep.start - origin, sweep.end - origin);
    trace.end = if trace.fraction == 1.0 { sweep.end } else { trace.end + origin };
    trace
}
