//! Sound effects and music. One that loads is resampled and mixed.

use std::sync::Arc;

use glam::Vec3;
use temblor_audio::{Audio, Sound, measure_music};
use temblor_console::Console;
use temblor_scene::{Listener, SoundEvent};
use temblor_testkit::Wav;

use crate::Kind;
use crate::studio::{Studio, Trial};

const TONES: [&[u8]; 3] = [
    include_bytes!("../../../engine/audio/tests/sound/tones/tone.flac"),
    include_bytes!("../../../engine/audio/tests/sound/tones/tone.mp3"),
    include_bytes!("../../../engine/audio/tests/sound/tones/tone.ogg"),
];

pub const KINDS: &[Kind] = &[
    Kind { file: "sound/trial.wav", seeds: effects, run: play_effect },
    Kind {
        file: "music/track02.ogg",
        seeds: |_| TONES.map(Vec::from).into_iter().chain([tone().bits(16).build()]).collect(),
        run: |trial| {
            measure_music(trial.bytes.into()).is_ok() & hear(&trial, [SoundEvent::Music { track: 2 }])
        },
    },
];

fn tone() -> Wav {
    Wav::tone(11025, 441.0, 24)
}

fn effects(_: &mut Studio) -> Vec<Vec<u8>> {
    let looped = [tone().loop_from(4), tone().loop_marked(4, 8), tone().loop_sampler(4, 12)];
    let plain = [8, 16, 24, 32].map(|bits| tone().bits(bits).channels(bits / 8));
    looped.iter().chain(&plain).map(Wav::build).collect()
}

fn play_effect(trial: Trial<'_>) -> bool {
    let (sound, origin): (Arc<str>, _) = ("trial.wav".into(), Vec3::X);
    let events = [
        SoundEvent::Static { sound: sound.clone(), origin, volume: 1.0, attenuation: 1.0 },
        SoundEvent::Start { sound, entity: 2, channel: 1, origin, volume: 1.0, attenuation: 1.0 },
    ];
    Sound::from_wav(trial.bytes).is_ok() && hear(&trial, events)
}

/// Says whether anything was heard.
fn hear(trial: &Trial<'_>, events: impl IntoIterator<Item = SoundEvent>) -> bool {
    let rate = [44100, 8000, 48000, 11025][usize::from(trial.settings) % 4];
    let mut audio = Audio::offline(trial.assets().expect("the arena").into(), rate);
    audio.update(&Listener::default(), events, &mut Console::default());
    audio.render(2048).iter().any(|&frame| frame != [0; 2])
}
