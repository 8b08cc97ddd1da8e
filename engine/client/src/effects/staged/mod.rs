//! Effects from files, which take the place of the classic ones under `r_effects`, and those that game code names.

mod commands;
mod cues;
mod decals;
mod repertoire;
mod step;
mod surroundings;

use std::hash::{BuildHasher, Hash};

use bstr::ByteSlice;
use glam::Vec3;
use rustc_hash::{FxBuildHasher, FxHashMap};
use temblor_console::Console;
use temblor_net::{EffectMessage, ServerMessage as M, TempEntity};
use temblor_particles::{Spawn, System};
use temblor_scene::{DynamicLight, Scene, look};

use self::cues::Cue;
use self::decals::Decals;
pub use self::repertoire::Repertoire;
use self::surroundings::Mover;
use crate::game::Game;

/// More effects than this between two pictures are dropped.
const MOST_CUES: usize = 4096;
/// A spray that is nearer to the eye is shrunk, so that the player's own blood does not fill the view.
const ARMS_LENGTH: f32 = 64.0;
const LEAST_SCALE: f32 = 0.35;
const LONGEST_NAME: usize = 255;

/// What an entity has from an effect.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Worn {
    /// It had one in the last frame, where its trail now ends.
    pub is_under_way: bool,
    /// The effect stands for its classic trail, its glow, and its sprite.
    pub has_trail: bool,
    pub has_light: bool,
    pub hides_sprite: bool,
}

#[derive(Debug, Default)]
pub struct Stage {
    seen: System,
    /// With decals and classic particles, effects are played here for their marks alone.
    unseen: System,
    /// Each with its time, and whether it is to be seen.
    cues: Vec<(Cue, f64, bool)>,
    decals: Decals,
    movers: Vec<Mover>,
    /// The server's, by number.
    names: FxHashMap<u16, String>,
    /// For an entity: the number of its trail, and the server's frame that said so.
    followers: FxHashMap<u16, (u16, u64)>,
    /// Until an effect is wanted, nothing is read or stepped.
    is_open: bool,
    /// `r_effects` and `r_decals`, as of the last step.
    replaces: bool,
    leaves_marks: bool,
}

/// `r_effects` and `r_decals`.
fn wishes(console: &Console) -> [bool; 2] {
    [&look::R_EFFECTS, &look::R_DECALS].map(|part| look::value(&console.variables, part) != 0.0)
}

/// Seeds come from what happens and not from its order, so that a seek in a demo finds the same smoke.
fn seed(what: impl Hash, place: Vec3) -> u64 {
    FxBuildHasher.hash_one((what, place.to_array().map(f32::to_bits)))
}

impl Stage {
    fn cue(&mut self, cue: Cue, time: f64, is_seen: bool) {
        if self.cues.len() < MOST_CUES {
            self.cues.push((cue, time, is_seen));
        }
    }

    pub fn lights(&self) -> impl Iterator<Item = DynamicLight> {
        self.seen.lights().iter().map(|light| DynamicLight {
            origin: light.position,
            radius: light.radius,
            color: light.color,
            min_light: 0.0,
            casts_shadows: light.shadows,
            corona: light.corona,
        })
    }

    pub fn draw(&self, scene: &mut Scene) {
        if self.is_open {
            self.seen.snapshot(&mut scene.effects);
            self.decals.draw(scene);
        }
    }
}

impl Game {
    fn open_stage(&mut self, console: &mut Console) {
        self.stage.is_open = true;
        self.precache.repertoire.keep_up(console);
    }

    /// Plays the effect for one of Quake's own messages, and says whether that takes the classic one's place.
    pub fn stage_classic(&mut self, message: &M, console: &mut Console) -> bool {
        let [replaces, leaves_marks] = wishes(console);
        if !replaces && !leaves_marks {
            return false;
        }
        self.open_stage(console);
        let (repertoire, palette) = (&self.precache.repertoire, &self.precache.level.palette);
        let cue = match *message {
            M::Particle { origin, direction, count, color } => {
                let nearness = origin.distance(self.view.eye.origin) / ARMS_LENGTH;
                let scale = if count == u8::MAX { 1.0 } else { nearness.clamp(LEAST_SCALE, 1.0) };
                let cue = repertoire.spray(origin, direction, [color, count], palette);
                cue.map(|cue| Cue { spawn: Spawn { scale, ..cue.spawn }, ..cue })
            }
            M::TempEntity(TempEntity::Point { effect, origin }) => repertoire.point(effect, origin),
            M::TempEntity(TempEntity::ColoredExplosion { origin, first_color, colors }) => {
                repertoire.colored_explosion(origin, [first_color, colors], palette)
            }
            _ => None,
        };
        cue.map(|cue| self.stage.cue(cue, self.clock.newest, replaces)).is_some() && replaces
    }

    /// What game code names has no classic form, so it is played whatever `r_effects` is.
    pub fn stage_named(&mut self, message: EffectMessage, console: &mut Console) {
        let (effect, spawn) = match message {
            EffectMessage::Name { effect, name } => {
                self.stage.names.insert(effect, name[..name.len().min(LONGEST_NAME)].to_str_lossy().into());
                return;
            }
            EffectMessage::Follow { effect, entity } => {
                self.stage.followers.insert(entity, (effect, self.clock.frame));
                return self.open_stage(console);
            }
            EffectMessage::Point { effect, origin, velocity, count } => {
                (effect, Spawn { direction: velocity, velocity, amount: count.into(), ..Spawn::at(origin) })
            }
            EffectMessage::Trail { effect, start, end } => {
                (effect, Spawn { end: Some(end), ..Spawn::at(start) })
            }
        };
        self.open_stage(console);
        let Some(name) = self.stage.names.get(&effect) else { return };
        match self.precache.repertoire.cue(name, spawn, 0.0) {
            Some(cue) => self.stage.cue(cue, self.clock.newest, true),
            None => self.precache.repertoire.miss(name, console),
        }
    }
}
