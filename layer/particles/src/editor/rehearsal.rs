//! An effect played above a floor, which can be wound to any time.

use std::sync::Arc;

use glam::{Vec3, vec3};

use crate::{Effect, Floor, Mark, Snapshot, Spawn, System};

/// Half the length of a line, and of a flight.
const HALF_WAY: f32 = 128.0;
const FLIGHT_SECONDS: f32 = 0.6;
/// Short enough that no particle is passed over with its mark.
const STRIDE: f32 = 0.2;
const LONGEST: f32 = 60.0;

/// How a preview plays an effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Play {
    /// Once, at a point, as an explosion is.
    Once,
    /// Kept for a while: at a point, as a torch is, or along a line if it has a beam.
    Held,
    /// Kept on something that flies past, as a rocket's trail is.
    Flying,
    /// Once, along a line, as a beam is.
    Line,
}

impl Play {
    pub(super) const ALL: [Self; 4] = [Self::Once, Self::Held, Self::Flying, Self::Line];

    /// The way that shows all of an effect.
    fn suiting(effect: &Effect) -> Self {
        let is_endless = effect.emitters.iter().any(|emitter| emitter.rate > 0.0 && emitter.duration == 0.0);
        if effect.beams.is_empty() && effect.emitters.iter().any(|emitter| emitter.is_trail()) {
            Self::Flying
        } else if is_endless {
            Self::Held
        } else if effect.beams.is_empty() {
            Self::Once
        } else {
            Self::Line
        }
    }
}

/// What a preview asks of an effect, as a game would.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cue {
    /// How it is played. `None` is the way that suits it.
    pub play: Option<Play>,
    /// [`Spawn::amount`].
    pub amount: f32,
    /// [`Spawn::seed`].
    pub seed: u64,
    /// How far above the floor it is. `None` is a height from which its decals reach.
    pub height: Option<f32>,
}

impl Default for Cue {
    fn default() -> Self {
        Self { play: None, amount: 1.0, seed: 0, height: None }
    }
}

#[derive(Debug)]
pub(super) struct Rehearsal {
    pub effect: Arc<Effect>,
    pub cue: Cue,
    pub play: Play,
    pub height: f32,
    pub system: System,
    pub snapshot: Snapshot,
    pub marks: Vec<Mark>,
    /// `None` before the first update.
    time: Option<f32>,
}

impl Rehearsal {
    pub fn new(effect: Arc<Effect>, cue: Cue) -> Self {
        let play = cue.play.unwrap_or_else(|| Play::suiting(&effect));
        let reaches =
            effect.decals.iter().filter(|decal| decal.from.is_empty()).map(|decal| decal.reach / 4.0);
        let height = cue.height.unwrap_or_else(|| reaches.fold(32.0, f32::min));
        let (system, snapshot, marks) = Default::default();
        Self { effect, cue, play, height, system, snapshot, marks, time: None }
    }

    pub fn time(&self) -> f32 {
        self.time.unwrap_or(0.0)
    }

    /// Seconds for which the effect is kept, if it is.
    pub fn kept_for(&self) -> Option<f32> {
        match self.play {
            Play::Held => Some(self.effect.duration().max(2.0)),
            Play::Flying => Some(FLIGHT_SECONDS),
            Play::Once | Play::Line => None,
        }
    }

    /// Seconds until all is over.
    pub fn length(&self) -> f32 {
        (self.kept_for().unwrap_or(0.0) + self.effect.duration()).clamp(0.1, LONGEST)
    }

    pub fn seek(&mut self, time: f32) {
        if self.time.is_none_or(|now| time < now) {
            self.system.clear();
            self.marks.clear();
            if self.kept_for().is_none() {
                self.system.play(&self.effect, 0.0, self.spawn(0.0));
            }
            self.update(0.0);
        }
        while self.time() < time {
            let release = self.kept_for().filter(|&release| release > self.time());
            self.update((self.time() + STRIDE).min(time).min(release.unwrap_or(time)));
        }
        self.system.snapshot(&mut self.snapshot);
    }

    /// The middle and the radius of a ball that holds most of the effect.
    pub fn bounds(&self) -> (Vec3, f32) {
        let (mut trial, mut seen) = (Self::new(self.effect.clone(), self.cue), Vec::new());
        for moment in 0..12 {
            trial.seek(self.length() * (moment as f32 / 12.0).powi(2));
            let some = trial.snapshot.particles().step_by(trial.snapshot.count() / 500 + 1);
            seen.extend(some.filter(|it| it.position.is_finite() && it.position.z > -it.size));
        }
        let rise = seen.iter().map(|it| it.position.z).sum::<f32>() + self.height;
        let middle = Vec3::Z * (rise / (seen.len() + 1) as f32).max(0.0);
        // A picture is wider than it is high.
        let wide = vec3(0.75, 1.0, 1.0);
        let mut reaches: Vec<_> =
            seen.iter().map(|it| ((it.position - middle) * wide).length() + it.size / 2.0).collect();
        reaches.sort_by(f32::total_cmp);
        // A few far sparks may leave the picture.
        let most = reaches.get(reaches.len() * 17 / 20).copied().unwrap_or(64.0);
        let sizes = seen.iter().map(|it| it.size * 0.6).chain(trial.marks.iter().map(|mark| mark.size * 0.6));
        let way = if self.is_long() { HALF_WAY * 0.75 } else { 0.1 };
        (middle, sizes.fold(most.max(way), f32::max))
    }

    fn is_long(&self) -> bool {
        matches!(self.play, Play::Flying | Play::Line)
            || (self.play == Play::Held && !self.effect.beams.is_empty())
    }

    fn spawn(&self, time: f32) -> Spawn {
        let spawn =
            Spawn { amount: self.cue.amount, seed: self.cue.seed, ..Spawn::at(Vec3::Z * self.height) };
        let (start, way) = (vec3(-HALF_WAY, 0.0, self.height), Vec3::X * (2.0 * HALF_WAY));
        match self.play {
            Play::Flying => {
                let velocity = way / FLIGHT_SECONDS;
                Spawn { origin: start + velocity * time, direction: way, velocity, ..spawn }
            }
            _ if self.is_long() => Spawn { origin: start, end: Some(start + way), ..spawn },
            _ => spawn,
        }
    }

    fn update(&mut self, time: f32) {
        if self.kept_for().is_some_and(|release| time <= release) {
            self.system.keep(0, &self.effect, self.spawn(time));
        }
        self.system.update(time.into(), &Floor(Vec3::Z));
        self.marks.extend_from_slice(self.system.marks());
        self.time = Some(time);
    }
}
