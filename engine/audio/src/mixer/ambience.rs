//! The loops that last a whole level: static sounds, water and wind.

use std::sync::Arc;

use glam::Vec2;
use temblor_scene::Listener;

use super::Settings;
use super::voice::{Clip, Place, Voice};
use crate::Block;

/// Water or wind below this level, of 255, is not played.
const FAINTEST: f32 = 8.0;

#[derive(Debug, Default)]
pub(super) struct Ambience {
    /// All the places of one sound share a voice, so a hundred torches cost as much as one.
    statics: Vec<(Voice, Vec<Place>)>,
    /// Water and wind, with their levels of 255.
    leaf_sounds: [Option<(Voice, f32)>; 2],
    /// These fade out over the next block.
    ending: Vec<Voice>,
}

impl Ambience {
    pub fn add_static(&mut self, clip: Arc<Clip>, place: Place) {
        match self.statics.iter_mut().find(|(voice, _)| Arc::ptr_eq(&voice.clip, &clip)) {
            Some((_, places)) => places.push(place),
            None => self.statics.push((Voice::new(clip), vec![place])),
        }
    }

    pub fn has_leaf_sound(&self, kind: usize) -> bool {
        self.leaf_sounds[kind].is_some()
    }

    pub fn set_leaf_sound(&mut self, kind: usize, clip: Arc<Clip>) {
        self.leaf_sounds[kind] = Some((Voice::new(clip), 0.0));
    }

    pub fn stop(&mut self) {
        self.ending.extend(self.statics.drain(..).map(|(voice, _)| voice));
        self.ending.extend(self.leaf_sounds.iter_mut().filter_map(Option::take).map(|(voice, _)| voice));
    }

    /// Adds a block, which lasts `seconds`. With no listener it is silent.
    pub fn mix(
        &mut self,
        listener: Option<&Listener>,
        settings: &Settings,
        seconds: f32,
        scratch: &mut Vec<f32>,
        out: &mut Block,
    ) {
        self.ending.drain(..).for_each(|mut voice| voice.mix(Vec2::ZERO, scratch, out));
        for (voice, places) in &mut self.statics {
            let total = |listener| {
                places.iter().map(|place| place.gains(listener)).filter(|gains| gains.is_finite()).sum()
            };
            voice.mix(listener.map_or(Vec2::ZERO, total), scratch, out);
        }
        for (kind, playing) in self.leaf_sounds.iter_mut().enumerate() {
            let Some((voice, level)) = playing else { continue };
            let gain = listener.map_or(0.0, |listener| {
                let wanted = (settings.ambient_level * f32::from(listener.ambient_levels[kind])).min(255.0);
                let most = settings.ambient_fade * seconds;
                *level += (if wanted < FAINTEST { 0.0 } else { wanted } - *level).clamp(-most, most);
                *level / 255.0
            });
            voice.mix(Vec2::splat(gain), scratch, out);
        }
    }
}
