//! The entities that the server updates, and those that it has left in place for good.

mod animation;
mod leaps;
mod motion;
mod statics;

use glam::Vec3;
use temblor_net::{EntityState, EntityUpdate, entity_effect};

pub use animation::Animation;
pub use leaps::Travels;
pub use motion::{Placement, blend_angles};
pub use statics::Statics;

use crate::clock::Clock;
use crate::effects::Worn;
use crate::light::FloorLight;
use animation::USUAL_INTERVAL;
use motion::Motion;

#[derive(Debug, Clone, Default)]
pub struct Entity {
    /// As of the latest update.
    pub state: EntityState,
    /// Where it is on screen.
    pub shown: Placement,
    pub animation: Animation,
    /// The time to its next think, where the protocol tells it.
    pub interval: Option<f32>,
    /// Where the last particle of its trail was left.
    pub trail_end: Vec3,
    /// Where it came into sight.
    pub birthplace: Vec3,
    pub worn: Worn,
    pub light: FloorLight,
    motion: Motion,
    steps: bool,
}

impl Entity {
    /// An entity with no past to blend from.
    pub fn new(state: EntityState) -> Self {
        let shown = Placement { origin: state.origin, angles: state.angles };
        Self {
            state,
            shown,
            animation: Animation::resting_at(state.frame),
            trail_end: state.origin,
            birthplace: state.origin,
            motion: Motion::resting_at(shown),
            ..Self::default()
        }
    }

    fn change_to(&mut self, state: EntityState, clock: &Clock) {
        let place = Placement { origin: state.origin, angles: state.angles };
        if self.motion.is_teleport_to(state.origin) {
            self.motion = Motion::resting_at(place);
            (self.trail_end, self.worn.is_under_way) = (state.origin, false);
        }
        self.motion.move_to(place, self.steps.then(|| self.interval.unwrap_or(USUAL_INTERVAL)), clock);
        if state.model != self.state.model {
            self.animation = Animation::starting_at(state.frame, clock.previous);
        }
        self.animation.change_to(
            state.frame,
            self.interval,
            state.effects & entity_effect::MUZZLE_FLASH != 0,
            clock,
        );
        self.state = state;
    }

    pub fn origin_at(&self, time: f64) -> Vec3 {
        self.motion.at(time).origin
    }

    /// Moves it to where it is at `time`.
    pub fn show(&mut self, time: f64, smooth_steps: bool) {
        self.shown = if self.steps && !smooth_steps { self.motion.target() } else { self.motion.at(time) };
    }
}

#[derive(Debug, Clone, Default)]
struct Slot {
    baseline: EntityState,
    entity: Entity,
    /// The server's frame that last held it.
    seen_in: Option<u64>,
}

/// The entities by number. Only those in the server's latest frame are present.
#[derive(Debug, Clone, Default)]
pub struct Entities {
    slots: Vec<Slot>,
    present: Vec<u16>,
    /// The server's frame that first held any.
    first_frame: Option<u64>,
}

impl Entities {
    pub fn begin_frame(&mut self) {
        self.present.clear();
    }

    pub fn set_baseline(&mut self, number: u16, baseline: EntityState) {
        slot(&mut self.slots, number).baseline = baseline;
    }

    /// Applies an update. `timed` says whether the protocol carries think intervals.
    pub fn update(&mut self, update: &EntityUpdate, timed: bool, clock: &Clock) -> &Entity {
        let slot = slot(&mut self.slots, update.entity);
        let state = update.apply(&slot.baseline);
        let last_seen = slot.seen_in.replace(clock.frame);
        if last_seen != Some(clock.frame) {
            self.present.push(update.entity);
        }
        if last_seen.is_none_or(|frame| frame + 1 < clock.frame) {
            let (old, is_first_frame) =
                (&slot.entity, *self.first_frame.get_or_insert(clock.frame) == clock.frame);
            let is_as = |known: &EntityState| {
                (known.model, known.frame, known.origin) == (state.model, state.frame, state.origin)
            };
            // What only comes back into sight must not play its animation again.
            let animation = if is_as(&old.state) {
                old.animation.clone()
            } else if is_first_frame || is_as(&slot.baseline) {
                Animation::resting_at(state.frame)
            } else {
                Animation::starting_at(state.frame, clock.previous)
            };
            slot.entity = Entity { animation, ..Entity::new(state) };
        }
        slot.entity.steps = update.step;
        slot.entity.interval =
            timed.then(|| update.next_think.map_or(USUAL_INTERVAL, |wait| time_to_think(wait, clock.gap())));
        slot.entity.change_to(state, clock);
        &slot.entity
    }

    /// The entity as it was last seen, present or not.
    pub fn get(&self, number: u16) -> Option<&Entity> {
        self.slots.get(usize::from(number)).map(|slot| &slot.entity)
    }

    /// About the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    pub fn for_each_present(&mut self, mut visit: impl FnMut(u16, &mut Entity)) {
        for &number in &self.present {
            visit(number, &mut self.slots[usize::from(number)].entity);
        }
    }
}

fn slot(slots: &mut Vec<Slot>, number: u16) -> &mut Slot {
    let index = usize::from(number);
    if index >= slots.len() {
        slots.resize_with(index + 1, Slot::default);
    }
    &mut slots[index]
}

/// A think's result comes with the first frame after it is due, so the wait is rounded up to whole frames.
fn time_to_think(wait: u8, gap: f32) -> f32 {
    // Half a step less, in case the server rounded up.
    let wait = (f32::from(wait) - 0.5) / 255.0;
    if gap > 0.0 { (wait / gap).ceil().max(1.0) * gap } else { wait }
}
