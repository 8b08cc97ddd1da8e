//! Makes a raw sound fit to play: at a set loudness, with no offset, click or needless bytes.

use super::synth::{RATE, Sound, samples_in};
use crate::files::{self, Depth};
use crate::pipeline::Output;

/// Loudnesses, in decibels below full scale.
pub const LOUD: f32 = -13.0;
pub const NORMAL: f32 = -17.0;
pub const SOFT: f32 = -21.0;
pub const FAINT: f32 = -26.0;

const CEILING: f32 = 0.95;
/// What is lower is felt by no loudspeaker, and only uses up room.
const LOWEST_PITCH: f32 = 30.0;

/// `sound/NAME.wav`, played once.
pub fn once(name: &str, decibels: f32, sound: Sound) -> Output {
    const SILENCE: f32 = 0.003;
    let Sound(mut samples) = levelled(sound.high_pass(LOWEST_PITCH), decibels);
    samples.truncate(samples.iter().rposition(|sample| sample.abs() > SILENCE).unwrap_or(0));
    save(name, Sound(samples).faded(0.001, 0.01), None)
}

/// `sound/NAME.wav`, repeating every `seconds`.
pub fn looping(name: &str, decibels: f32, seconds: f32, sound: Sound) -> Output {
    save(name, levelled(sound.high_pass(LOWEST_PITCH).wrapped(seconds), decibels), Some(0))
}

/// Brings it to `decibels`, and rounds off any peaks that would then not fit.
pub fn levelled(sound: Sound, decibels: f32) -> Sound {
    let gain = 10.0_f32.powf(decibels / 20.0) / loudness(&sound);
    sound.driven(gain / CEILING) * CEILING
}

/// The mean level of the loudest tenth of a second, leaving out the bass, to which the ear is dull.
fn loudness(sound: &Sound) -> f32 {
    let (Sound(heard), window) = (sound.clone().high_pass(120.0), samples_in(0.1));
    let loudest = heard.windows(window).step_by(window / 8).map(energy).fold(0.0, f32::max);
    (loudest / window as f32).sqrt()
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

/// A sound with next to no treble is stored at half the rate, and one that is loud enough to cover the hiss
/// of eight bits, at half the depth.
fn save(name: &str, sound: Sound, loop_start: Option<usize>) -> Output {
    let treble = sound.clone().high_pass(RATE as f32 / 4.0).high_pass(RATE as f32 / 4.0);
    let step = if energy(&treble.0) < 0.0005 * energy(&sound.0) { 2 } else { 1 };
    let mean_decibels = 10.0 * (energy(&sound.0) / sound.0.len() as f32).log10();
    let depth = if mean_decibels > FAINT - 7.0 { Depth::Eight } else { Depth::Sixteen };
    let samples: Vec<_> = sound.0.into_iter().step_by(step).collect();
    Output::game(&format!("sound/{name}.wav"), files::wav(&samples, RATE / step, depth, loop_start))
}
