//! Moves a point through a hull until it meets something solid.

use glam::Vec3;
use temblor_formats::bsp::Contents;

use crate::hull::{Hull, Link, Split};

/// A move stops this far short of a surface, so that rounding cannot leave it inside.
const CLEARANCE: f64 = 1.0 / 32.0;

/// How a move ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trace {
    /// The part of the move that was made; 1 if nothing was hit.
    pub fraction: f32,
    /// Where it stopped.
    pub end: Vec3,
    /// The normal of the surface that was hit, or zero.
    pub normal: Vec3,
    /// That surface's distance from its model's origin, along the normal.
    pub distance: f32,
    /// It began in solid space.
    pub start_solid: bool,
    /// It never left solid space. Such a move counts as made in full.
    pub all_solid: bool,
    /// It passed through empty space.
    pub in_open: bool,
    /// It passed through liquid or sky.
    pub in_water: bool,
}

/// A place along the move.
#[derive(Clone, Copy)]
struct Stop {
    point: [f32; 3],
    fraction: f32,
}

impl Stop {
    #[inline(always)]
    fn toward(&self, other: &Self, part: f32) -> Self {
        Self {
            point: std::array::from_fn(|axis| {
                self.point[axis] + part * (other.point[axis] - self.point[axis])
            }),
            fraction: self.fraction + (other.fraction - self.fraction) * part,
        }
    }
}

impl Hull<'_> {
    /// Moves a point from `start` to `end`.
    pub fn trace(&self, start: Vec3, end: Vec3) -> Trace {
        let mut trace = Trace {
            fraction: 1.0,
            end,
            normal: Vec3::ZERO,
            distance: 0.0,
            start_solid: false,
            all_solid: true,
            in_open: false,
            in_water: false,
        };
        let [from, to] =
            [(start, 0.0), (end, 1.0)].map(|(point, fraction)| Stop { point: point.into(), fraction });
        self.cross(self.root, from, &to, &mut trace);
        trace
    }

    /// Follows the part of the move that lies under `link`. Gives whether it got through.
    fn cross(&self, mut link: Link, mut from: Stop, to: &Stop, trace: &mut Trace) -> bool {
        while let Some(split) = self.split(link) {
            let (first, last) = (split.height(&from.point), split.height(&to.point));
            // Branches, unlike indexing by the side, let the processor fetch the next split early.
            match (first < 0.0, last < 0.0) {
                (false, false) => link = split.children[0],
                (true, true) => link = split.children[1],
                (behind, _) => {
                    let clear = f64::from(first) + if behind { CLEARANCE } else { -CLEARANCE };
                    let part = ((clear / f64::from(first - last)) as f32).clamp(0.0, 1.0);
                    let middle = from.toward(to, part);
                    if !self.cross(split.children[usize::from(behind)], from, &middle, trace) {
                        return false;
                    }
                    link = split.children[usize::from(!behind)];
                    if self.contents_under(link, &middle.point) == Contents::SOLID {
                        if !trace.all_solid {
                            trace.face(split, behind);
                            trace.stop_at(self.back_out(&from, to, part));
                        }
                        return false;
                    }
                    from = middle;
                }
            }
        }
        trace.pass_through(Contents(link));
        true
    }

    /// The place at `part` of the way, or an earlier one if the clearance put that inside another surface.
    fn back_out(&self, from: &Stop, to: &Stop, mut part: f32) -> Stop {
        let mut stop = from.toward(to, part);
        while self.contents_under(self.root, &stop.point) == Contents::SOLID {
            part = (f64::from(part) - 0.1) as f32;
            if part < 0.0 || part.is_nan() {
                break;
            }
            stop = from.toward(to, part);
        }
        stop
    }
}

impl Trace {
    /// Has `trace` make a move in the space of something that lies at `origin`.
    #[inline]
    pub fn in_space_of(origin: Vec3, start: Vec3, end: Vec3, trace: impl FnOnce(Vec3, Vec3) -> Self) -> Self {
        let mut trace = trace(start - origin, end - origin);
        trace.end = if trace.fraction == 1.0 { end } else { trace.end + origin };
        trace
    }

    fn pass_through(&mut self, contents: Contents) {
        match contents {
            Contents::SOLID => self.start_solid = true,
            Contents::EMPTY => (self.all_solid, self.in_open) = (false, true),
            _ => (self.all_solid, self.in_water) = (false, true),
        }
    }

    fn face(&mut self, split: &Split, from_behind: bool) {
        // Subtracting from zero leaves no negative zeros, which game code would take as true.
        (self.normal, self.distance) = if from_behind {
            (Vec3::ZERO - split.normal, -split.distance)
        } else {
            (split.normal, split.distance)
        };
    }

    fn stop_at(&mut self, stop: Stop) {
        (self.fraction, self.end) = (stop.fraction, stop.point.into());
    }
}

/// Moves a point from `start` to `end` past the solid box from `mins` to `maxs`.
pub fn trace_box(mins: Vec3, maxs: Vec3, start: Vec3, end: Vec3) -> Trace {
    let splits: [Split; 6] = std::array::from_fn(|index| {
        let axis = index / 2;
        let inside = if index == 5 { Contents::SOLID.0 } else { index as Link + 1 };
        let (distance, children) = match index % 2 {
            0 => (maxs[axis], [Contents::EMPTY.0, inside]),
            _ => (mins[axis], [inside, Contents::EMPTY.0]),
        };
        Split { normal: Vec3::AXES[axis], distance, children, axis: axis as u32 }
    });
    Hull { splits: &splits, root: 0 }.trace(start, end)
}
