//! The sounds that entities, menus and commands start.

use std::sync::Arc;

use glam::Vec2;
use temblor_scene::Listener;

use super::voice::{Clip, Place, Voice};
use crate::Block;

const MAX_CHANNELS: usize = 1024;

/// Who started a sound, which decides what replaces it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    /// Replaced by the entity's next sound on that channel, unless it is channel 0.
    Entity { entity: u32, channel: u8 },
    /// Replaced by the next of its kind.
    Interface,
    /// Never replaced.
    Command,
}

impl Owner {
    /// Whether it plays one sound at a time.
    pub fn is_exclusive(self) -> bool {
        !matches!(self, Self::Command | Self::Entity { channel: 0, .. })
    }
}

#[derive(Debug)]
struct Channel {
    voice: Voice,
    owner: Owner,
    place: Place,
    /// It fades out over the next block.
    stopped: bool,
}

impl Channel {
    fn is_listeners_own(&self, listener: &Listener) -> bool {
        !matches!(self.owner, Owner::Entity { entity, .. } if entity != listener.entity || entity == 0)
    }

    fn gains(&self, listener: &Listener) -> Vec2 {
        if self.is_listeners_own(listener) {
            Vec2::splat(self.place.volume)
        } else {
            self.place.gains(listener)
        }
    }
}

#[derive(Debug)]
pub(super) struct Channels {
    playing: Vec<Channel>,
    random: fastrand::Rng,
    /// A tenth of a second.
    most_skipped: u64,
}

impl Channels {
    pub fn new(rate: u32) -> Self {
        let playing = Vec::with_capacity(MAX_CHANNELS + 1);
        Self { playing, random: fastrand::Rng::with_seed(0), most_skipped: u64::from(rate / 10) }
    }

    pub fn start(&mut self, clip: Arc<Clip>, owner: Owner, place: Place, listener: &Listener) {
        if owner.is_exclusive() {
            self.stop(|playing| playing == owner);
        }
        let mut new = Channel { voice: Voice::new(clip), owner, place, stopped: false };
        // Copies that start together would only make one loud sound.
        let audible = |channel: &Channel| channel.gains(listener) != Vec2::ZERO;
        let is_twin =
            |other: &Channel| other.voice.elapsed == 0 && Arc::ptr_eq(&other.voice.clip, &new.voice.clip);
        if self.playing.iter().any(|other| is_twin(other) && audible(other)) {
            new.voice.elapsed = self.random.u64(..=self.most_skipped.min(new.voice.frames_left() / 2));
        }
        self.playing.push(new);
        if self.playing.len() > MAX_CHANNELS {
            let worth = |channel: &Channel| {
                (
                    !channel.stopped,
                    channel.is_listeners_own(listener),
                    audible(channel),
                    channel.voice.frames_left(),
                )
            };
            let least = (0..self.playing.len()).min_by_key(|&index| worth(&self.playing[index]));
            self.playing.swap_remove(least.unwrap_or_default());
        }
    }

    pub fn stop(&mut self, is_meant: impl Fn(Owner) -> bool) {
        self.playing.retain_mut(|channel| {
            channel.stopped |= is_meant(channel.owner);
            !(channel.stopped && channel.voice.fader.is_silent())
        });
    }

    /// A pause holds entities' sounds where they are, and lets the others play.
    pub fn mix(&mut self, listener: &Listener, paused: bool, scratch: &mut Vec<f32>, out: &mut Block) {
        self.playing.retain_mut(|channel| {
            let fading = channel.stopped || paused && matches!(channel.owner, Owner::Entity { .. });
            if !(fading && channel.voice.fader.is_silent()) {
                channel.voice.mix(if fading { Vec2::ZERO } else { channel.gains(listener) }, scratch, out);
            }
            !channel.stopped && channel.voice.frames_left() > 0
        });
    }
}
