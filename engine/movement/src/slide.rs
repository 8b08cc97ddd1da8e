//! Moves an entity along its velocity, sliding on what it meets.

use glam::Vec3;

use crate::Space;

const MOST_BUMPS: usize = 4;

/// What got in the way of a slide.
#[derive(Debug, Clone, Copy, Default)]
pub struct Obstacles {
    pub floor: bool,
    /// An upright surface, which may be a stair, or a corner that left no way on.
    pub wall: bool,
    /// The normal of the last upright surface.
    pub wall_normal: Option<Vec3>,
}

impl Obstacles {
    pub(crate) fn trapped(self) -> Self {
        Self { floor: true, wall: true, ..self }
    }
}

/// Whether a surface is level enough to stand on.
#[inline]
pub fn is_floor(normal: Vec3) -> bool {
    f64::from(normal.z) > 0.7
}

/// Takes `rebound` times the part that goes into a surface out of a velocity.
#[inline]
pub fn deflect(velocity: Vec3, normal: Vec3, rebound: f32) -> Vec3 {
    let deflected = velocity - normal * (velocity.dot(normal) * rebound);
    deflected.map(|speed| if f64::from(speed.abs()) < 0.1 { 0.0 } else { speed })
}

/// A velocity that goes into none of the surfaces: `wanted` along one, or `current` along the crease of two.
fn way_past(normals: &[Vec3], wanted: Vec3, current: Vec3) -> Option<Vec3> {
    let along_one = normals.iter().enumerate().find_map(|(index, &normal)| {
        let along = deflect(wanted, normal, 1.0);
        let blocked =
            normals.iter().enumerate().any(|(other, &normal)| other != index && along.dot(normal) < 0.0);
        (!blocked).then_some(along)
    });
    along_one.or_else(|| {
        let &[first, second] = normals else { return None };
        let crease = first.cross(second);
        Some(crease * crease.dot(current))
    })
}

impl<Body: Copy, S: Space<Body>> Sliding<Body> for S {}

/// Falling and sliding, in any [`Space`].
pub trait Sliding<Body: Copy>: Space<Body> {
    /// Adds a tick of gravity.
    fn fall(&mut self, edict: Body) {
        let pull = self.pull_on(edict);
        self[edict].velocity.z = (f64::from(self[edict].velocity.z) - f64::from(pull) * self.step()) as f32;
    }

    /// Keeps each part of the velocity within the rules, and makes NaN 0.
    fn limit_velocity(&mut self, edict: Body) {
        let (limit, fields) = (self.rules().max_velocity, &mut self[edict]);
        let or_zero = |value: f32| if value.is_nan() { 0.0 } else { value };
        fields.origin = fields.origin.map(or_zero);
        fields.velocity = fields.velocity.map(|speed| or_zero(speed).min(limit).max(-limit));
    }

    /// Moves along the velocity for `seconds`.
    fn slide(&mut self, edict: Body, mut seconds: f32) -> Result<Obstacles, Self::Error> {
        let initial = self[edict].velocity;
        let mut wanted = initial;
        let mut met = Obstacles::default();
        // The surfaces met since it last moved.
        let (mut normals, mut count) = ([Vec3::ZERO; MOST_BUMPS], 0);
        for _ in 0..MOST_BUMPS {
            let (origin, velocity) = (self[edict].origin, self[edict].velocity);
            if velocity == Vec3::ZERO {
                break;
            }
            let hit = self.trace_edict(edict, origin, origin + velocity * seconds);
            if hit.trace.all_solid {
                return Ok(self.halt(edict, met.trapped()));
            }
            if hit.trace.fraction > 0.0 {
                (self[edict].origin, wanted, count) = (hit.trace.end, velocity, 0);
            }
            let Some(other) = hit.edict.filter(|_| hit.trace.fraction != 1.0) else { break };
            let normal = hit.trace.normal;
            met.floor |= is_floor(normal);
            if is_floor(normal) && self.is_brush(other) {
                self.land(edict, &hit);
            }
            if normal.z == 0.0 {
                (met.wall, met.wall_normal) = (true, Some(normal));
            }
            if !self.collide(edict, other)? {
                break;
            }
            seconds -= seconds * hit.trace.fraction;
            normals[count] = normal;
            count += 1;
            match way_past(&normals[..count], wanted, self[edict].velocity) {
                None => return Ok(self.halt(edict, met.trapped())),
                // Turning back would make it shiver in a sloped corner.
                Some(velocity) if velocity.dot(initial) <= 0.0 => return Ok(self.halt(edict, met)),
                Some(velocity) => self[edict].velocity = velocity,
            }
        }
        Ok(met)
    }

    fn halt(&mut self, edict: Body, met: Obstacles) -> Obstacles {
        self[edict].velocity = Vec3::ZERO;
        met
    }
}
