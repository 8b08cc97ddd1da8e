//! One step of time for every entity: thinking, falling, flying, pushing and walking.
//!
//! The step's length is a double and fields are floats. Where the two meet, the casts are where QuakeSpasm
//! has them, so that the same game gives the same positions.

mod collide;
mod monster;
mod player;
mod push;
mod space;
mod touch;

use bstr::ByteSlice;
use glam::Vec3;
use temblor_formats::bsp::Contents;
use temblor_movement::{STEP_HEIGHT, Sliding, Space, deflect, is_floor, is_liquid};
use temblor_progs::Edict;

pub use collide::{Against, Candidate, Hit, Sweep};

use crate::codes::{flag, movetype};
use crate::game::{Game, Outcome};

/// How much nearer than its box a monster is to a missile, and an item to a player.
const GENEROSITY: f32 = 15.0;
/// A bouncing thing that rises more slowly than this comes to rest.
const SLOWEST_BOUNCE: f32 = 60.0;

impl Game<'_> {
    /// Advances the level by `self.level.step`.
    pub fn run_physics(&mut self) -> Outcome {
        self.set_time();
        self.call_with(self.machine.globals.start_frame, Edict::WORLD, Edict::WORLD)?;
        let frozen = self.settings.freeze_non_clients;
        let count = if frozen { self.clients.slot_count() + 1 } else { usize::MAX };
        for edict in self.machine.edicts.all().take(count) {
            if self.is_free(edict) {
                continue;
            }
            if self.machine.globals.force_retouch != 0.0 {
                self.link_and_touch(edict)?;
            }
            self.run_edict(edict)?;
        }
        if self.machine.globals.force_retouch != 0.0 {
            self.machine.globals.force_retouch -= 1.0;
        }
        if !frozen {
            self.level.time += self.level.step;
        }
        Ok(())
    }

    fn run_edict(&mut self, edict: Edict) -> Outcome {
        if let Some(slot) = self.clients.slot_of(edict) {
            return if self.clients.is_in_level(slot) { self.run_player(slot, edict) } else { Ok(()) };
        }
        match self[edict].movetype {
            movetype::NONE => self.think(edict).map(drop),
            movetype::PUSH => self.run_pusher(edict),
            movetype::STEP => self.run_stepper(edict),
            movetype::NOCLIP => self.run_ghost(edict),
            movetype::TOSS | movetype::GIB | movetype::BOUNCE | movetype::FLY | movetype::MISSILE => {
                self.run_projectile(edict)
            }
            _ => self.refuse_movetype(edict),
        }
    }

    fn refuse_movetype(&self, edict: Edict) -> Outcome {
        let (class, kind) = (self.text(self[edict].classname).as_bstr(), self[edict].movetype);
        self.fail(format_args!("edict {} ({class}) cannot have movetype {kind}", edict.number()))
    }

    /// Runs an entity's think function if it is due in this step. Gives whether the entity still exists.
    fn think(&mut self, edict: Edict) -> Outcome<bool> {
        let due = self[edict].nextthink;
        if due <= 0.0 || f64::from(due) > self.level.time + self.level.step {
            return Ok(true);
        }
        let now = if f64::from(due) < self.level.time { self.level.time as f32 } else { due };
        let record = &mut self.level.records[edict.index()];
        (record.thought_at, record.frame_before_thought) = (now, self.machine.edicts[edict].frame);
        self[edict].nextthink = 0.0;
        self.machine.globals.time = now;
        self.call_with(self[edict].think, edict, Edict::WORLD)?;
        Ok(!self.is_free(edict))
    }

    fn run_ghost(&mut self, edict: Edict) -> Outcome {
        if self.think(edict)? {
            let (step, fields) = (self.level.step as f32, &mut self[edict]);
            fields.angles += fields.avelocity * step;
            fields.origin += fields.velocity * step;
            self.link(edict);
        }
        Ok(())
    }

    fn run_projectile(&mut self, edict: Edict) -> Outcome {
        if !self.think(edict)? || self[edict].flags.any(flag::ON_GROUND) {
            return Ok(());
        }
        self.limit_velocity(edict);
        if !matches!(self[edict].movetype, movetype::FLY | movetype::MISSILE) {
            self.fall(edict);
        }
        let (step, fields) = (self.level.step as f32, &mut self[edict]);
        fields.angles += fields.avelocity * step;
        let hit = self.shove(edict, self[edict].velocity * step)?;
        if hit.trace.fraction == 1.0 || self.is_free(edict) {
            return Ok(());
        }
        let fields = &mut self[edict];
        let bounces = fields.movetype == movetype::BOUNCE;
        fields.velocity = deflect(fields.velocity, hit.trace.normal, if bounces { 1.5 } else { 1.0 });
        if is_floor(hit.trace.normal) && (!bounces || fields.velocity.z < SLOWEST_BOUNCE) {
            (fields.velocity, fields.avelocity) = (Vec3::ZERO, Vec3::ZERO);
            self.land(edict, &hit);
        }
        self.splash(edict);
        Ok(())
    }

    /// Monsters move in their think functions, and fall here.
    fn run_stepper(&mut self, edict: Edict) -> Outcome {
        if !self[edict].flags.any(flag::SUPPORTED) {
            let is_fast = f64::from(self[edict].velocity.z) < f64::from(self.settings.gravity) * -0.1;
            self.fall(edict);
            self.limit_velocity(edict);
            self.slide(edict, self.level.step as f32)?;
            self.link_and_touch(edict)?;
            if is_fast && self[edict].flags.any(flag::ON_GROUND) {
                self.start_plain_sound(edict, b"demon/dland2.wav");
            }
        }
        self.think(edict)?;
        self.splash(edict);
        Ok(())
    }

    /// Keeps `watertype` and `waterlevel` up to date, with a sound on going in or out.
    fn splash(&mut self, edict: Edict) {
        let (origin, hulls) = (self[edict].origin, &self.level.precache.world.hulls);
        let contents =
            self.level.records[edict.index()].contents.at(origin, |point| hulls.contents_at(point));
        let (number, empty) = (contents.0 as f32, Contents::EMPTY.0 as f32);
        let fields = &self[edict];
        let is_new = fields.watertype == 0.0;
        let crossed = !is_new && is_liquid(contents) == (fields.watertype == empty);
        // Out of water the level is the contents' number. That is Quake's slip, and game code sees it.
        let water = if is_new || is_liquid(contents) { (number, 1.0) } else { (empty, number) };
        if (fields.watertype, fields.waterlevel) != water {
            (self[edict].watertype, self[edict].waterlevel) = water;
        }
        if crossed {
            self.start_plain_sound(edict, b"misc/h2ohit1.wav");
        }
    }
}
