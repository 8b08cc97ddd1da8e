//! The mixer: no files, no clock and no device, so the same calls give the same samples.
//!
//! ```text
//! channels + ambience -> volume -> muffler -> + music -> limiter -> out
//! ```

mod ambience;
mod channels;
mod filters;
mod jukebox;
mod voice;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;
use temblor_scene::Listener;

pub(crate) use channels::Owner;
pub(crate) use voice::{Clip, Place};

use crate::{BLOCK, Block};
use ambience::Ambience;
use channels::Channels;
use filters::{Limiter, Muffler};
use jukebox::Jukebox;
use voice::Fader;

/// A sound at one ear has twice its volume, so everything is halved, as in QuakeSpasm.
const HEADROOM: f32 = 0.5;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Settings {
    pub volume: f32,
    pub music_volume: f32,
    pub ambient_level: f32,
    pub ambient_fade: f32,
    pub muffling: f32,
}

pub(crate) struct Mixer {
    pub listener: Listener,
    pub settings: Settings,
    /// Holds the world's sounds and the music.
    pub paused: bool,
    pub jukebox: Jukebox,
    rate: f32,
    channels: Channels,
    ambience: Ambience,
    master: Option<Fader>,
    muffler: Muffler,
    limiter: Limiter,
    scratch: Vec<f32>,
    /// The last block, and how much of it has been handed out.
    block: Block,
    taken: usize,
}

impl Mixer {
    fn new(rate: u32) -> Self {
        Self {
            listener: Listener::default(),
            settings: Settings::default(),
            paused: false,
            jukebox: Jukebox::default(),
            rate: rate as f32,
            channels: Channels::new(rate),
            ambience: Ambience::default(),
            master: None,
            muffler: Muffler::default(),
            limiter: Limiter::default(),
            scratch: Vec::with_capacity(8 * BLOCK),
            block: [Vec2::ZERO; BLOCK],
            taken: BLOCK,
        }
    }

    pub fn start(&mut self, clip: Arc<Clip>, owner: Owner, place: Place) {
        self.channels.start(clip, owner, place, &self.listener);
    }

    pub fn stop(&mut self, owner: Owner) {
        self.channels.stop(|playing| playing == owner);
    }

    /// Stops everything but the music.
    pub fn stop_all(&mut self) {
        self.channels.stop(|_| true);
        self.ambience.stop();
    }

    pub fn add_static(&mut self, clip: Arc<Clip>, place: Place) {
        self.ambience.add_static(clip, place);
    }

    /// Whether the listener is near water (0) or sky (1) and its sound has yet to be given.
    pub fn needs_leaf_sound(&self, kind: usize) -> bool {
        self.listener.ambient_levels[kind] > 0 && !self.ambience.has_leaf_sound(kind)
    }

    pub fn set_leaf_sound(&mut self, kind: usize, clip: Arc<Clip>) {
        self.ambience.set_leaf_sound(kind, clip);
    }

    /// The next left and right samples, between -1 and 1.
    pub fn next_frame(&mut self) -> Vec2 {
        if self.taken == BLOCK {
            self.mix_block();
            self.taken = 0;
        }
        self.taken += 1;
        self.block[self.taken - 1]
    }

    fn mix_block(&mut self) {
        let Self { listener, settings, scratch, block, .. } = self;
        let mut sounds = [Vec2::ZERO; BLOCK];
        self.channels.mix(listener, self.paused, scratch, &mut sounds);
        let seconds = BLOCK as f32 / self.rate;
        self.ambience.mix((!self.paused).then_some(listener), settings, seconds, scratch, &mut sounds);

        block.fill(Vec2::ZERO);
        let volume = Vec2::splat(settings.volume * HEADROOM);
        self.master.get_or_insert(Fader(volume)).add(volume, sounds, block);
        self.muffler.apply(if listener.underwater { settings.muffling } else { 0.0 }, self.rate, block);
        self.jukebox.mix(if self.paused { 0.0 } else { settings.music_volume * HEADROOM }, block);
        self.limiter.apply(self.rate, block);
    }
}

/// The mixer as the player and the device share it. Neither waits for anything while it holds the lock.
#[derive(Clone)]
pub(crate) struct SharedMixer {
    pub rate: u32,
    mixer: Arc<Mutex<Mixer>>,
}

impl SharedMixer {
    pub fn new(rate: u32) -> Self {
        Self { rate, mixer: Arc::new(Mutex::new(Mixer::new(rate))) }
    }

    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
