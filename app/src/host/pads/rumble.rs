//! What the player's hands feel: their own weapon, harm, and blasts nearby.

use std::time::Duration;

use temblor_client::{Status, stat};
use temblor_scene::{Listener, SoundEvent};

/// The channel that game code plays a weapon's sounds on.
const WEAPON_CHANNEL: u8 = 1;
const EXPLOSION: &str = "weapons/r_exp3.wav";
/// How far away an explosion is still felt.
const BLAST_REACH: f32 = 600.0;
/// The harm that shakes the pad as hard as it goes.
const GREAT_HARM: f32 = 40.0;

/// A pulse of a gamepad's motors.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rumble {
    /// Of the heavy motor and the light one, from 0 to 1.
    pub strength: [f32; 2],
    pub time: Duration,
}

#[derive(Debug, Default)]
pub(in crate::host) struct Feeling {
    pulse: Option<Rumble>,
    /// Health and armour together, and the end of the pain, a frame ago.
    last: (f32, f64),
}

impl Feeling {
    pub fn hear(&mut self, sound: &SoundEvent, listener: &Listener) {
        let SoundEvent::Start { sound, entity, channel, origin, .. } = sound else { return };
        if *entity == listener.entity && *channel == WEAPON_CHANNEL {
            self.add([0.4, 0.9], 100);
        } else if &**sound == EXPLOSION {
            let nearness = 1.0 - origin.distance(listener.origin) / BLAST_REACH;
            self.add([nearness, nearness / 2.0], 300);
        }
    }

    /// Health also falls without pain, as a megahealth wears off.
    pub(super) fn watch(&mut self, status: &Status) {
        let life = status.exact_stat(stat::HEALTH) + status.exact_stat(stat::ARMOR);
        let (life_before, pain_before) = std::mem::replace(&mut self.last, (life, status.pain_until));
        if status.pain_until > pain_before {
            self.add([0.5 + 0.5 * (life_before - life).max(0.0) / GREAT_HARM, 0.3], 200);
        }
    }

    pub(super) fn take(&mut self) -> Option<Rumble> {
        self.pulse.take()
    }

    fn add(&mut self, strength: [f32; 2], milliseconds: u64) {
        if strength[0] > 0.0 {
            let pulse = self.pulse.get_or_insert(Rumble { strength: [0.0; 2], time: Duration::ZERO });
            pulse.strength = [0, 1].map(|motor| pulse.strength[motor].max(strength[motor]).min(1.0));
            pulse.time = pulse.time.max(Duration::from_millis(milliseconds));
        }
    }
}
