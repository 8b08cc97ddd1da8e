//! Pitch, purity and loops across rates.

use crate::*;

/// 63 dB below a test tone.
const INAUDIBLE: f64 = FULL / 1400.0;

fn play(wav: Wav, rate: u32, seconds: f64) -> Heard {
    let mut rig = Rig::at_rate(rate);
    rig.add("test.wav", wav);
    rig.send([own("test.wav")]);
    rig.hear(seconds)
}

#[test]
fn a_tone_is_the_same_tone_at_any_pair_of_rates() {
    for from in [8000, 11025, 11127, 22050, 44000, 44100, 48000, 64000, 192_000] {
        for to in [22050, 44100, 48000] {
            let error = play(Wav::tone(from, 1000.0, from as usize / 4), to, 0.2).worst_error(1000.0, FULL);
            assert!(error < INAUDIBLE, "{from} to {to} Hz is off by {error}");
        }
    }
}

#[test]
fn raising_the_rate_keeps_high_notes_and_adds_no_images() {
    let heard = play(Wav::tone(11025, 4000.0, 5000), 48000, 0.3);
    heard.assert_level(4000.0, [FULL; 2]);
    for image in [11025.0 - 4000.0, 11025.0 + 4000.0, 22050.0 - 4000.0] {
        assert!(heard.level(image)[0] < INAUDIBLE, "{image} Hz");
    }
}

#[test]
fn lowering_the_rate_folds_nothing_back() {
    let heard = play(Wav::tone(64000, 30000.0, 30000), RATE, 0.3);
    assert!(heard.level(44100.0 - 30000.0)[0] < INAUDIBLE);
}

#[test]
fn a_loop_has_no_seam_and_does_not_drift() {
    // 25 samples are 108.8 frames.
    let heard = play(Wav::tone(11025, 441.0, 75).loop_from(50), 48000, 5.0);
    assert!(heard.worst_error(441.0, FULL) < INAUDIBLE);
}

#[test]
fn only_the_marked_part_repeats() {
    let parts = [vec![0.2; 1000], vec![0.4; 1000], vec![-0.8; 1000]].concat();
    let left: Vec<_> = play(Wav::new(RATE, parts).loop_marked(1000, 1000), RATE, 0.2).side(0).collect();
    assert!(left[..1000].iter().all(|sample| (sample - 0.1).abs() < 1e-4));
    assert!(left[1000..].iter().all(|sample| (sample - 0.2).abs() < 1e-4));
}
