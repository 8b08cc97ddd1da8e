//! Turns requests that name files into decoded sounds for the mixer. All slow work is here, outside its lock.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fmt::Display;
use std::sync::{Arc, mpsc};

use glam::Vec3;
use temblor_assets::Assets;
use temblor_scene::{Listener, SoundEvent};

use crate::Sound;
use crate::mixer::{Clip, Owner, Place, Settings, SharedMixer};
use crate::music::{Stream, Track};
use crate::resample::Resampler;

/// In the order of a leaf's ambient levels.
const LEAF_SOUNDS: [&str; 2] = ["ambience/water1.wav", "ambience/wind2.wav"];
/// Within one game folder, the last wins.
const MUSIC_ENDINGS: [&str; 5] = [".wav", ".mp3", ".flac", ".ogg", ""];

pub(crate) enum Request {
    Listen(Listener, Settings),
    Event(SoundEvent),
    Play {
        sound: String,
        volume: f32,
    },
    StopSounds,
    /// A name under `music/`, or `None` for silence.
    Music(Option<String>),
    PauseMusic(bool),
    Game(Arc<Assets>),
}

/// Where music is decoded.
#[derive(Clone, Copy)]
pub(crate) enum Decoding {
    /// As it is mixed, so that it is never late.
    Inline,
    Background,
}

pub(crate) struct Player {
    pub mixer: SharedMixer,
    assets: Arc<Assets>,
    decoding: Decoding,
    /// `None` for a sound that could not be loaded.
    clips: HashMap<Arc<str>, Option<Arc<Clip>>>,
    resamplers: HashMap<u32, Arc<Resampler>>,
    messages: mpsc::Sender<String>,
    already_said: HashSet<String>,
}

impl Player {
    pub fn new(
        mixer: SharedMixer,
        assets: Arc<Assets>,
        decoding: Decoding,
        messages: mpsc::Sender<String>,
    ) -> Self {
        let (clips, resamplers, already_said) = Default::default();
        Self { mixer, assets, decoding, clips, resamplers, messages, already_said }
    }

    pub fn handle(&mut self, request: Request) {
        match request {
            Request::Listen(listener, settings) => {
                let mut mixer = self.mixer.lock();
                (mixer.listener, mixer.settings) = (listener, settings);
            }
            Request::Event(event) => self.event(event),
            Request::Play { sound, volume } => {
                self.start(&sound, Owner::Command, place(Vec3::ZERO, volume, 0.0))
            }
            Request::StopSounds => self.mixer.lock().stop_all(),
            Request::Music(name) => {
                let stream = name.and_then(|name| self.music(&name).map_err(|error| self.say(error)).ok());
                self.mixer.lock().jukebox.play(stream);
            }
            Request::PauseMusic(paused) => self.mixer.lock().jukebox.paused = paused,
            Request::Game(assets) => {
                self.event(SoundEvent::StopAll);
                self.mixer.lock().jukebox.play(None);
                *self = Self::new(self.mixer.clone(), assets, self.decoding, self.messages.clone());
            }
        }
        self.load_leaf_sounds();
    }

    fn event(&mut self, event: SoundEvent) {
        match event {
            SoundEvent::Precache(names) => {
                let wanted: HashSet<_> = names.iter().collect();
                self.clips.retain(|name, _| wanted.contains(name));
                names.iter().filter(|name| !name.is_empty()).for_each(|name| drop(self.clip(name)));
            }
            SoundEvent::Start { sound, entity, channel, origin, volume, attenuation } => {
                self.start(&sound, Owner::Entity { entity, channel }, place(origin, volume, attenuation));
            }
            SoundEvent::Stop { entity, channel } => self.mixer.lock().stop(Owner::Entity { entity, channel }),
            SoundEvent::Static { sound, origin, volume, attenuation } => match self.clip(&sound) {
                Some(clip) if clip.sound.loop_start().is_some() => {
                    self.mixer.lock().add_static(clip, place(origin, volume, attenuation));
                }
                Some(_) => {
                    self.say(format_args!("sound/{sound}: it has no loop, which a static sound needs"))
                }
                None => {}
            },
            SoundEvent::Local { sound } => self.start(&sound, Owner::Interface, place(Vec3::ZERO, 1.0, 0.0)),
            SoundEvent::StopAll => {
                let mut mixer = self.mixer.lock();
                mixer.stop_all();
                mixer.paused = false;
            }
            SoundEvent::Music { track } => {
                self.handle(Request::Music((track > 0).then(|| format!("track{track:02}"))))
            }
            SoundEvent::Pause(paused) => self.mixer.lock().paused = paused,
        }
    }

    fn start(&mut self, name: &str, owner: Owner, place: Place) {
        match self.clip(name) {
            Some(clip) => self.mixer.lock().start(clip, owner, place),
            // A door's loop must end even if the sound that replaces it is missing.
            None if owner.is_exclusive() => self.mixer.lock().stop(owner),
            None => {}
        }
    }

    fn load_leaf_sounds(&mut self) {
        for (kind, name) in LEAF_SOUNDS.into_iter().enumerate() {
            let needed = self.mixer.lock().needs_leaf_sound(kind);
            if needed && let Some(clip) = self.clip(name) {
                // LibreQuake's water has no loop point.
                let looped = Clip { sound: clip.sound.looped(), resampler: clip.resampler.clone() };
                self.mixer.lock().set_leaf_sound(kind, Arc::new(looped));
            }
        }
    }

    fn clip(&mut self, name: &str) -> Option<Arc<Clip>> {
        if let Some(known) = self.clips.get(name) {
            return known.clone();
        }
        let clip = self.load(&format!("sound/{name}")).map_err(|error| self.say(error)).ok();
        self.clips.insert(name.into(), clip.clone());
        clip
    }

    fn load(&mut self, path: &str) -> Result<Arc<Clip>, Box<dyn Error>> {
        let sound = Sound::from_wav(&self.assets.read(path)?).map_err(|error| format!("{path}: {error}"))?;
        let make = || Arc::new(Resampler::new(sound.rate(), self.mixer.rate));
        let resampler = self.resamplers.entry(sound.rate()).or_insert_with(make).clone();
        Ok(Arc::new(Clip { sound, resampler }))
    }

    /// A mod's music wins over the base game's, whatever their formats.
    fn music(&self, name: &str) -> Result<Stream, Box<dyn Error>> {
        let paths = MUSIC_ENDINGS.map(|ending| format!("music/{name}{ending}"));
        let found = paths.iter().filter_map(|path| Some((self.assets.files.rank_of(path)?, path)));
        let (_, path) =
            found.max_by_key(|found| found.0).ok_or(format!("music/{name}: no ogg, mp3, flac or wav"))?;
        let track = Track::open(self.assets.read(path)?.into(), self.mixer.rate);
        let track = track.map_err(|error| format!("{path}: {error}"))?;
        Ok(match self.decoding {
            Decoding::Inline => Box::new(track),
            Decoding::Background => track.in_background()?,
        })
    }

    /// Reports a file that cannot be played, once for each game.
    fn say(&mut self, fault: impl Display) {
        let message = format!("Cannot play {fault}");
        if self.already_said.insert(message.clone()) {
            // With nobody listening, the game is shutting down.
            self.messages.send(message).ok();
        }
    }
}

fn place(origin: Vec3, volume: f32, attenuation: f32) -> Place {
    Place { origin, volume: volume.clamp(0.0, 1.0), attenuation }
}
