//! WAV files: good, odd, broken, huge and missing.

use temblor_audio::{Sound, WavError};

use crate::*;

fn steps() -> Wav {
    Wav::new(11025, vec![0.0, 0.5, -0.5, -1.0, 0.25])
}

const STEPS: [i16; 5] = [0, 16384, -16384, -32768, 8192];

fn patched(wav: Wav, at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = wav.build();
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn every_width_gives_the_same_samples() {
    for bits in [8, 16, 24, 32] {
        let sound = Sound::from_wav(&steps().bits(bits).loop_from(2).build()).unwrap();
        assert_eq!((sound.rate(), sound.samples(), sound.loop_start()), (11025, &STEPS[..], Some(2)));
    }
    let mut floats = patched(steps().bits(32), 20, &[3]);
    floats.splice(44.., [0.0f32, 0.5, -0.5, -7.0, 0.25].into_iter().flat_map(f32::to_le_bytes));
    assert_eq!(Sound::from_wav(&floats).unwrap().samples(), STEPS);
}

#[test]
fn an_extensible_header_names_its_encoding_later() {
    let mut file = patched(steps(), 16, &[40, 0, 0, 0, 0xfe, 0xff]);
    file.splice(36..36, [&[22, 0, 16, 0, 4, 0, 0, 0, 1][..], &[0; 15]].concat());
    assert_eq!(Sound::from_wav(&file).unwrap().samples(), STEPS);
}

#[test]
fn stereo_becomes_mono() {
    assert_eq!(Sound::from_wav(&steps().channels(2).build()).unwrap().samples(), [8192, -24576]);
}

#[test]
fn slightly_wrong_headers_are_tolerated() {
    let (riff_size, byte_rate_and_align, data_size) = (4, 28, 40);
    for (at, bytes) in [(riff_size, &[0; 4][..]), (byte_rate_and_align, &[0; 6]), (data_size, &[0xff; 4])] {
        assert_eq!(Sound::from_wav(&patched(steps(), at, bytes)).unwrap().samples(), STEPS);
    }
    let mut unpadded = steps().bits(8).loop_from(1).build();
    unpadded.remove(44 + STEPS.len());
    assert_eq!(Sound::from_wav(&unpadded).unwrap().loop_start(), Some(1));
}

#[test]
fn loops_that_make_no_sense_are_trimmed_or_ignored() {
    let cases = [
        (steps().loop_from(5), None),
        (steps().loop_sampler(1, 3), None),
        (steps().chunk(b"cue ", &[0; 4]), None),
        (steps().loop_marked(1, u32::MAX), Some(1)),
        (steps().loop_marked(1, 0), Some(1)),
        (steps().loop_sampler(0, 1).loop_from(3), Some(3)),
    ];
    for (wav, loop_start) in cases {
        let sound = Sound::from_wav(&wav.build()).unwrap();
        assert_eq!((sound.samples(), sound.loop_start()), (&STEPS[..], loop_start));
    }
}

#[test]
fn unplayable_files_say_why() {
    let error = |file: &[u8]| Sound::from_wav(file).unwrap_err();
    assert_eq!(error(b"OggS"), WavError::NotWav);
    assert_eq!(error(&steps().build()[..30]), WavError::NoChunk("fmt"));
    assert_eq!(error(&steps().build()[..36]), WavError::NoChunk("data"));
    assert!(error(&patched(steps(), 20, &[2])).to_string().starts_with("encoding 2 (ADPCM) with 16 bits"));
    assert_eq!(error(&patched(steps(), 22, &[0])), WavError::Layout { channels: 0, rate: 11025 });
    assert_eq!(error(&patched(steps(), 24, &[0; 4])), WavError::Layout { channels: 1, rate: 0 });
}

#[test]
fn a_damaged_file_is_played_or_reported() {
    let mut rig = Rig::new();
    let whole = steps().loop_marked(1, 3).loop_sampler(0, 2).build();
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    let spoilt = (0..whole.len()).map(|at| [&whole[..at], &[0xff], &whole[at + 1..]].concat());
    for (number, file) in cut.chain(spoilt).enumerate() {
        rig.game.add(&format!("sound/{number}.wav"), &file);
        rig.send([own(&format!("{number}.wav"))]);
        rig.hear(0.01);
        assert_eq!(
            rig.printed(&format!("sound/{number}.wav: ")),
            usize::from(Sound::from_wav(&file).is_err())
        );
    }
}

#[test]
fn a_missing_sound_is_reported_once() {
    let mut rig = Rig::new();
    for _ in 0..2 {
        rig.send([
            SoundEvent::Precache(vec!["".into(), "gone.wav".into()]),
            own("gone.wav"),
            own("gone.wav"),
        ]);
        rig.send([SoundEvent::StopAll, SoundEvent::Precache(Vec::new())]);
    }
    assert_eq!(rig.console.log.text(), "Cannot play sound/gone.wav: not found\n");
}

#[test]
fn nine_million_samples_play_to_their_end() {
    let mut rig = Rig::new();
    let mut samples = vec![0.0; 9_000_000 - 22050];
    samples.extend([0.5; 22050]);
    rig.add("speech.wav", Wav::new(RATE, samples).bits(8));
    rig.send([own("speech.wav")]);
    let heard = rig.hear(9_100_000.0 / f64::from(RATE));
    assert_eq!(heard.frames.iter().position(|frame| frame[0] != 0), Some(9_000_000 - 22050));
    assert_eq!(heard.frames.iter().rposition(|frame| frame[0] != 0), Some(9_000_000 - 1));
}

#[test]
fn three_hundred_precached_sounds_each_play_to_their_end() {
    let mut rig = Rig::new();
    let names: Vec<Arc<str>> = (0..300).map(|number| format!("{number}.wav").into()).collect();
    for (number, name) in names.iter().enumerate() {
        rig.add(name, Wav::new(RATE, vec![0.5; 100 + number]));
    }
    rig.send([SoundEvent::Precache(names.clone())]);
    for (number, name) in names.iter().enumerate() {
        rig.game.remove(&format!("sound/{name}"));
        rig.send([own(name)]);
        assert_eq!(rig.hear(0.02).side(0).filter(|&sample| sample == FULL).count(), 100 + number);
    }
}
