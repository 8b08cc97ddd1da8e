//! Moves a [`Snapshot`] on by itself, as the server will if nothing else gets in the way.

use std::convert::Infallible;
use std::ops::{Index, IndexMut};

use glam::Vec3;
use temblor_formats::bsp::Contents;
use temblor_net::extension::TICK;
use temblor_net::{Buttons, Move};
use temblor_progs::EdictFields;
use temblor_world::{HullSize, Hulls, Trace, trace_box};

use crate::codes::{flag, movetype};
use crate::{Hit, Rules, Sliding, Snapshot, Space, Steering, Walking};

/// As the server raises a rider that rounding has left inside its lift.
const RESCUE_HEIGHT: f32 = 1.0 / 32.0;

/// The only body in a [`Replica`].
#[derive(Debug, Clone, Copy)]
struct Player;

/// The number of a brush's entity, which is 0 for the world; or `None` for a box.
type Obstacle = Option<u16>;

/// A snapshot in its map.
pub struct Replica<'a> {
    snapshot: &'a mut Snapshot,
    hulls: &'a Hulls,
    /// The mover that is pushing the player, and so does not stop it.
    pusher: Option<u16>,
}

impl<'a> Replica<'a> {
    /// Makes one tick with `wish`, in the server's order.
    pub fn advance(snapshot: &'a mut Snapshot, hulls: &'a Hulls, wish: &Move) {
        let mut replica = Self { snapshot, hulls, pusher: None };
        let body = &mut replica[Player];
        (body.v_angle, body.button2) = (wish.angles, wish.buttons.contains(Buttons::JUMP).into());
        replica.steer(Player, Vec3::from([wish.forward, wish.side, wish.up].map(f32::from)));
        let Snapshot { habits, body, .. } = replica.snapshot;
        if body.movetype == movetype::WALK {
            habits.apply(body);
        }
        replica.limit_velocity(Player);
        let Ok(()) = replica.travel(Player, replica[Player].movetype);
        (0..replica.snapshot.movers.len()).for_each(|index| replica.run_mover(index));
        let wait = &mut replica[Player].teleport_time;
        *wait -= TICK as f32;
    }

    fn run_mover(&mut self, index: usize) {
        let mover = &mut self.snapshot.movers[index];
        let seconds = mover.seconds_left.min(TICK as f32);
        let by = mover.velocity * seconds;
        if seconds <= 0.0 || by == Vec3::ZERO {
            return;
        }
        (mover.origin, mover.seconds_left) = (mover.origin + by, mover.seconds_left - seconds);
        let entity = mover.entity;
        let is_riding = self[Player].flags.any(flag::ON_GROUND) && self.snapshot.ground == entity;
        if self[Player].movetype != movetype::NOCLIP && (is_riding || self.is_stuck(Player)) {
            self.pusher = Some(entity);
            let Ok(_) = self.shove(Player, by);
            self.pusher = None;
            if is_riding && self.is_stuck(Player) {
                self[Player].origin.z += RESCUE_HEIGHT;
            }
        }
    }

    /// Moves the box from `mins` to `maxs` past the world and the movers.
    fn sweep_brushes(&self, mins: Vec3, maxs: Vec3, start: Vec3, end: Vec3) -> Hit<Obstacle> {
        let size = HullSize::for_width(maxs.x - mins.x);
        let clip = |model: u16, origin: Vec3| {
            let hull = self.hulls.hull(model.into(), size);
            Trace::in_space_of(size.mins() - mins + origin, start, end, |start, end| hull.trace(start, end))
        };
        let trace = clip(0, Vec3::ZERO);
        let mut hit = Hit { trace, edict: (trace.fraction < 1.0 || trace.start_solid).then_some(Some(0)) };
        for mover in self.snapshot.movers.iter().filter(|mover| Some(mover.entity) != self.pusher) {
            hit.consider(clip(mover.model, mover.origin), Some(mover.entity));
        }
        hit
    }
}

impl Index<Player> for Replica<'_> {
    type Output = EdictFields;

    fn index(&self, _: Player) -> &EdictFields {
        &self.snapshot.body
    }
}

impl IndexMut<Player> for Replica<'_> {
    fn index_mut(&mut self, _: Player) -> &mut EdictFields {
        &mut self.snapshot.body
    }
}

impl Space<Player> for Replica<'_> {
    type Obstacle = Obstacle;
    type Error = Infallible;

    fn rules(&self) -> &Rules {
        &self.snapshot.rules
    }

    fn step(&self) -> f64 {
        TICK
    }

    fn time(&self) -> f64 {
        0.0
    }

    fn pull_on(&self, _: Player) -> f32 {
        self.snapshot.pull
    }

    fn contents_at(&self, point: Vec3) -> Contents {
        self.hulls.contents_at(point)
    }

    fn trace_edict(&mut self, _: Player, start: Vec3, end: Vec3) -> Hit<Obstacle> {
        let (mins, maxs) = (self[Player].mins, self[Player].maxs);
        let mut hit = self.sweep_brushes(mins, maxs, start, end);
        for &[low, high] in &self.snapshot.boxes {
            let trace = trace_box(low - maxs, high - mins, start, end);
            // Boxes are rounded, and a round trip old.
            if !trace.start_solid {
                hit.consider(trace, None);
            }
        }
        hit
    }

    fn trace_brushes(&mut self, _: Player, start: Vec3, end: Vec3) -> Trace {
        self.sweep_brushes(Vec3::ZERO, Vec3::ZERO, start, end).trace
    }

    fn is_brush(&self, obstacle: Obstacle) -> bool {
        obstacle.is_some()
    }

    fn shove(&mut self, body: Player, by: Vec3) -> Result<Hit<Obstacle>, Infallible> {
        let hit = self.trace_edict(body, self[body].origin, self[body].origin + by);
        self[body].origin = hit.trace.end;
        Ok(hit)
    }

    fn land(&mut self, body: Player, hit: &Hit<Obstacle>) {
        self[body].flags.set(flag::ON_GROUND, true);
        self.snapshot.ground = hit.edict.flatten().unwrap_or(0);
    }

    fn collide(&mut self, _: Player, _: Obstacle) -> Result<bool, Infallible> {
        Ok(true)
    }

    fn arrive(&mut self, _: Player) -> Result<(), Infallible> {
        Ok(())
    }
}
