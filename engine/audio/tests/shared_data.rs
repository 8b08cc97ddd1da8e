//! LibreQuake's sounds and music.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use temblor_assets::Assets;
use temblor_audio::{Audio, Sound};
use temblor_console::Console;
use temblor_scene::{Listener, SoundEvent};
use temblor_testkit::shared_data;

const RATE: usize = 48000;

fn base() -> PathBuf {
    shared_data().join("librequake")
}

fn offline(rate: u32) -> (Audio, Console) {
    (Audio::offline(Arc::new(Assets::open_base(base(), &[]).unwrap()), rate), Console::default())
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn peak(samples: &[i16]) -> f32 {
    samples.iter().map(|&sample| f32::from(sample).abs()).fold(0.0, f32::max)
}

fn mean_level(samples: &[i16]) -> f64 {
    (samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len().max(1) as f64)
        .sqrt()
}

#[test]
fn every_sound_plays_at_its_level_and_ends_unless_it_loops() {
    let (mut audio, mut console) = offline(RATE as u32);
    let folder = base().join("id1/sound");
    let files = files_under(&folder);
    assert!(files.len() > 200);
    for path in files {
        let name = path.strip_prefix(&folder).unwrap().to_str().unwrap();
        let sound =
            Sound::from_wav(&fs::read(&path).unwrap()).unwrap_or_else(|error| panic!("{name}: {error}"));
        audio.update(&Listener::default(), [SoundEvent::Local { sound: name.into() }], &mut console);
        let frames = sound.samples().len() * RATE / sound.rate() as usize;
        // The default volume is 0.7, and the mixer halves it.
        let (own, heard) =
            (mean_level(sound.samples()) * 0.35, mean_level(audio.render(frames).as_flattened()));
        assert!(own * 0.8 - 1.0 <= heard && heard <= own * 1.05 + 1.0, "{name} is at {heard}, not {own}");
        audio.render(600);
        assert_eq!(peak(audio.render(RATE).as_flattened()) > 0.0, sound.loop_start().is_some(), "{name}");
        audio.update(&Listener::default(), [SoundEvent::StopAll], &mut console);
        audio.render(600);
    }
    assert_eq!(console.log.text(), "");
}

#[test]
fn water_and_wind_are_heard() {
    for ambient_levels in [[255, 0], [0, 255]] {
        let (mut audio, mut console) = offline(RATE as u32);
        audio.update(&Listener { ambient_levels, ..Listener::default() }, [], &mut console);
        assert!(peak(audio.render(2 * RATE).as_flattened()) > 100.0);
        assert_eq!(console.log.text(), "");
    }
}

#[test]
fn the_music_plays_through_and_starts_again() {
    // An Ogg page counts the samples so far at offset 6; Vorbis's first header has the rate at offset 40.
    let file = fs::read(base().join("id1/music/track02.ogg")).unwrap();
    let last_page = file.windows(4).rposition(|mark| mark == b"OggS").unwrap();
    let number = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap());
    let (length, rate) = (number(last_page + 6) as usize, number(40));

    let (mut audio, mut console) = offline(rate);
    audio.update(&Listener::default(), [SoundEvent::Music { track: 2 }], &mut console);
    let heard = audio.render(length + 200_000);
    let passage = &heard[100_000..101_000];
    assert!(peak(passage.as_flattened()) > 100.0);
    let period = heard[100_001..].windows(passage.len()).position(|later| later == passage).unwrap() + 1;
    // The file's own count is off by less than a packet.
    assert!(period.abs_diff(length) < 1024, "it repeats after {period} frames, not {length}");
}
