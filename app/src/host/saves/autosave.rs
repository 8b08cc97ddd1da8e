//! When to save unasked: not too often, and only where the player would be glad to come back to.

use temblor_server::{Edict, Server};

/// The seconds since the player was last hurt, fired or came into the level.
const CALM_SECONDS: f64 = 3.0;
const LEAST_HEALTH: f32 = 30.0;

const MOVETYPE_WALK: f32 = 3.0;
const FL_ONGROUND: u32 = 512;
const CONTENTS_WATER: f32 = -3.0;
/// The `waterlevel` at which the head is under.
const SUBMERGED: f32 = 3.0;

/// Its times are the level's.
#[derive(Debug, Default)]
pub(super) struct Autosave {
    last_saved: f64,
    last_disturbed: f64,
    health: f32,
}

impl Autosave {
    pub fn starting_at(time: f64) -> Self {
        Self { last_saved: time, last_disturbed: time, health: 0.0 }
    }

    /// Makes the next one due at this `time` plus the interval, which may be infinitely early or late.
    pub fn count_from(&mut self, time: f64) {
        self.last_saved = time;
    }

    /// Watches `player` in this frame, and says whether to save now.
    pub fn is_due(&mut self, server: &Server, player: Edict, interval: f32) -> bool {
        let (time, field) = (server.time(), |name| server.number(player, name).unwrap_or_default());
        let (health, before) = (field("health"), self.health);
        // Health above 100 wears off by itself, a point at a time.
        if (health < before && (health < 100.0 || before - health > 1.0)) || field("button0") != 0.0 {
            self.last_disturbed = time;
        }
        self.health = health;
        time - self.last_saved >= f64::from(interval).max(CALM_SECONDS)
            && time - self.last_disturbed >= CALM_SECONDS
            && health >= LEAST_HEALTH
            && field("movetype") == MOVETYPE_WALK
            && field("flags") as u32 & FL_ONGROUND != 0
            && (field("waterlevel") == 0.0
                || (field("watertype") == CONTENTS_WATER && field("waterlevel") < SUBMERGED))
    }
}
