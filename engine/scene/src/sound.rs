//! What the mixer is told. Sounds are named by their path under `sound/`.

use std::sync::Arc;

use glam::Vec3;

/// The ears, as of one frame.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Listener {
    pub origin: Vec3,
    pub right: Vec3,
    /// This entity's sounds are at full volume on both sides.
    pub entity: u32,
    /// The levels of water and sky in the listener's leaf.
    pub ambient_levels: [u8; 2],
    pub underwater: bool,
}

/// A change to what is heard. Volumes run from 0 to 1; attenuation is 0 (heard everywhere) to 4.
#[derive(Debug, Clone, PartialEq)]
pub enum SoundEvent {
    /// The level's sounds, to be decoded ahead of their use.
    Precache(Vec<Arc<str>>),
    /// Replaces what `entity` is playing on `channel`, unless that is channel 0.
    Start { sound: Arc<str>, entity: u32, channel: u8, origin: Vec3, volume: f32, attenuation: f32 },
    /// Ends what `entity` is playing on `channel`.
    Stop { entity: u32, channel: u8 },
    /// Loops at one place until the level ends.
    Static { sound: Arc<str>, origin: Vec3, volume: f32, attenuation: f32 },
    /// A sound with no place, such as a menu's.
    Local { sound: Arc<str> },
    /// Ends every sound but the music: the level is over.
    StopAll,
    /// Loops `music/trackNN`; track 0 is silence.
    Music { track: u8 },
    /// The game was paused or resumed.
    Pause(bool),
}
