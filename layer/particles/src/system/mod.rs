//! The simulation. It needs no GPU.

mod collide;
mod dice;
mod emit;
mod marks;
pub(crate) mod snapshot;
mod source;
mod store;
mod world;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Quat, Vec3};

pub use self::snapshot::{Particle, Snapshot};
use self::source::Source;
use self::store::Store;
pub use self::world::{Floor, Hit, Mark, PointLight, Spawn, World};
use crate::Effect;

/// A clock that is being corrected may go back by this many seconds, and effects wait for it.
const LONGEST_WAIT: f64 = 0.25;
/// Effects that can play at once. More are ignored.
const MOST_SOURCES: usize = 1 << 16;

/// Every effect that is playing.
///
/// Each frame, [`play`](Self::play) and [`keep`](Self::keep) effects, [`update`](Self::update), and take the
/// [`lights`](Self::lights), the [`marks`](Self::marks) and a [`snapshot`](Self::snapshot). The particles at a given time
/// depend on the seeds, and not on how many updates led there.
#[derive(Debug)]
pub struct System {
    /// No particles are born while there are so many. The default is 262,144.
    pub limit: usize,
    /// Multiplies the number of particles, as a quality setting. The default is 1.
    pub density: f32,
    up: Vec3,
    time: f64,
    started: u64,
    played: Vec<Source>,
    /// With whether each has been kept since the last update.
    kept: BTreeMap<u64, (Source, bool)>,
    store: Store,
    lights: Vec<PointLight>,
    marks: Vec<Mark>,
}

/// What all the parts of an update need.
struct Step<'a> {
    time: f64,
    world: &'a dyn World,
    up: Vec3,
    /// From a file's axes to the world's.
    upright: Quat,
    limit: usize,
    density: f32,
    lights: &'a mut Vec<PointLight>,
    marks: &'a mut Vec<Mark>,
}

impl Default for System {
    /// A system for a world in which z is up.
    fn default() -> Self {
        Self::with_up(Vec3::Z)
    }
}

impl System {
    /// A system for a world in which `up` is up. The z of effect files is turned to that.
    pub fn with_up(up: Vec3) -> Self {
        Self {
            limit: 1 << 18,
            density: 1.0,
            up: up.normalize_or(Vec3::Z),
            time: f64::NEG_INFINITY,
            started: 0,
            played: Vec::new(),
            kept: BTreeMap::new(),
            store: Store::default(),
            lights: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// Plays an effect once, from `time`, which may be past or to come. A spawn that is not finite is ignored.
    pub fn play(&mut self, effect: &Arc<Effect>, time: f64, spawn: Spawn) {
        let has_room = self.played.len() < MOST_SOURCES && time.is_finite();
        if let Some(spawn) = self.checked(spawn).filter(|_| has_room) {
            let source = self.source(effect, spawn, false);
            self.played.push(Source { start: time, ..source });
        }
    }

    /// Keeps an effect going for one more update: a rocket's trail, a torch, a held beam. `id` is yours to choose.
    ///
    /// It starts with the first update that it is kept for, and stops with the first that it is not, though its
    /// particles live on. The way from one origin to the next is its trail. Another effect under the same id starts afresh.
    pub fn keep(&mut self, id: u64, effect: &Arc<Effect>, spawn: Spawn) {
        let Some(spawn) = self.checked(spawn) else { return };
        match self.kept.get_mut(&id) {
            Some((source, is_renewed)) if Arc::ptr_eq(&source.effect, effect) => {
                (source.spawn, *is_renewed) = (spawn, true);
            }
            _ => {
                let source = self.source(effect, spawn, true);
                self.kept.insert(id, (source, true));
            }
        }
    }

    /// Stops a kept effect now. Do so before keeping one that has teleported, or it leaves a trail all the way.
    pub fn release(&mut self, id: u64) {
        self.kept.remove(&id);
    }

    /// Removes every effect and particle.
    pub fn clear(&mut self) {
        *self = Self {
            limit: self.limit,
            density: self.density,
            started: self.started,
            ..Self::with_up(self.up)
        };
    }

    /// Moves on to `time`, in seconds. A leap forward costs only what is still alive after it.
    ///
    /// Going back by up to a quarter of a second holds everything still. Going back further, as when a recording is
    /// rewound, removes all but what has started since the last update.
    pub fn update(&mut self, time: f64, world: &impl World) {
        if !time.is_finite() {
            return;
        }
        if time < self.time - LONGEST_WAIT {
            self.played.retain(|source| source.done.is_infinite());
            self.kept.retain(|_, (source, _)| source.done.is_infinite());
            (self.store, self.time) = (Store::default(), time);
        }
        self.time = self.time.max(time);
        self.lights.clear();
        self.marks.clear();
        let mut step = Step {
            time: self.time,
            world,
            up: self.up,
            upright: Quat::from_rotation_arc(Vec3::Z, self.up),
            limit: self.limit,
            density: self.density,
            lights: &mut self.lights,
            marks: &mut self.marks,
        };
        self.store.drop_beams();
        self.store.refused = 0;
        self.played.retain_mut(|source| {
            source.update(&mut self.store, &mut step);
            !source.is_over()
        });
        self.kept.retain(|_, (_, is_renewed)| std::mem::take(is_renewed));
        for (source, _) in self.kept.values_mut() {
            if source.done.is_infinite() {
                (source.start, source.was_at) = (step.time, source.spawn.origin);
            }
            source.update(&mut self.store, &mut step);
        }
        self.store.collide(&mut step);
        self.store.drop_ended(self.time);
    }

    /// The lights as of the last update.
    pub fn lights(&self) -> &[PointLight] {
        &self.lights
    }

    /// The decals that the last update left. Keeping and drawing them is the game's part.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Fills `snapshot` with the particles and beams as of the last update.
    pub fn snapshot(&self, snapshot: &mut Snapshot) {
        (snapshot.time, snapshot.up) = (self.time, self.up);
        snapshot.pages.clear();
        snapshot.pages.extend(self.store.pages().cloned());
    }

    /// The spawn with a unit direction, unless it is not finite.
    fn checked(&self, spawn: Spawn) -> Option<Spawn> {
        let line = spawn.end.map_or(Vec3::ZERO, |end| end - spawn.origin);
        let direction = spawn.direction.normalize_or(line.normalize_or(self.up));
        let all = spawn.origin + line + spawn.velocity + spawn.tint + spawn.amount + spawn.scale;
        (all.is_finite() && spawn.scale > 0.0).then_some(Spawn { direction, ..spawn })
    }

    fn source(&mut self, effect: &Arc<Effect>, spawn: Spawn, is_kept: bool) -> Source {
        self.started += 1;
        let (effect, serial, was_at) = (effect.clone(), self.started, spawn.origin);
        Source { effect, spawn, is_kept, serial, start: 0.0, done: f64::NEG_INFINITY, was_at, travelled: 0.0 }
    }
}
