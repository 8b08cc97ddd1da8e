//! A small synthesiser. Times are in seconds, pitches in hertz.

use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul};

/// Samples in a second.
pub const RATE: usize = 22050;
/// How long a filter may ring after its input has ended.
const RINGING: f32 = 0.1;

/// A value that may change with time: a number, or a function of the seconds gone by.
pub trait Curve {
    fn at(&self, time: f32) -> f32;
}

impl Curve for f32 {
    fn at(&self, _: f32) -> f32 {
        *self
    }
}

impl<Function: Fn(f32) -> f32> Curve for Function {
    fn at(&self, time: f32) -> f32 {
        self(time)
    }
}

/// Goes from one pitch to another at an even musical pace, and stays there.
pub fn glide(from: f32, to: f32, seconds: f32) -> impl Curve + Copy {
    move |time: f32| from * (to / from).powf((time / seconds).min(1.0))
}

/// Swings by `depth` either side of `centre`, `rate` times a second.
pub fn wobble(centre: f32, depth: f32, rate: f32) -> impl Curve + Copy {
    move |time: f32| centre + depth * (time * rate * TAU).sin()
}

/// The pitch of a MIDI note: 60 is middle C.
pub fn note(number: u8) -> f32 {
    440.0 * ((f32::from(number) - 69.0) / 12.0).exp2()
}

pub fn samples_in(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

fn times(seconds: f32) -> impl Iterator<Item = f32> {
    (0..samples_in(seconds)).map(|at| at as f32 / RATE as f32)
}

/// Samples, about -1 to 1. Adding mixes, and multiplying changes the volume.
#[derive(Clone, Default)]
pub struct Sound(pub Vec<f32>);

/// `wave` is given the phase from 0 to 1, and how far that moves in a sample.
fn oscillator(seconds: f32, pitch: impl Curve, wave: impl Fn(f32, f32) -> f32) -> Sound {
    let mut phase = 0.0_f64;
    let sample = |time| {
        let step = pitch.at(time) / RATE as f32;
        phase = (phase + f64::from(step)).fract();
        wave(phase as f32, step)
    };
    Sound(times(seconds).map(sample).collect())
}

/// A pure tone.
pub fn sine(seconds: f32, pitch: impl Curve) -> Sound {
    oscillator(seconds, pitch, |phase, _| (phase * TAU).sin())
}

/// A bright buzz.
pub fn saw(seconds: f32, pitch: impl Curve) -> Sound {
    oscillator(seconds, pitch, ramp)
}

/// A hollow buzz.
pub fn square(seconds: f32, pitch: impl Curve) -> Sound {
    oscillator(seconds, pitch, |phase, step| ramp(phase, step) - ramp((phase + 0.5).fract(), step))
}

/// A sawtooth whose jump is rounded over a sample each way, which keeps false tones out of high notes.
fn ramp(phase: f32, step: f32) -> f32 {
    let nearness = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + nearness(phase) - nearness(1.0 - phase)
}

/// White noise.
pub fn noise(seconds: f32, seed: u64) -> Sound {
    let mut random = fastrand::Rng::with_seed(seed);
    Sound(times(seconds).map(|_| random.f32() * 2.0 - 1.0).collect())
}

/// Ticks at random, about `density` of them a second.
pub fn crackle(seconds: f32, density: impl Curve, seed: u64) -> Sound {
    let mut random = fastrand::Rng::with_seed(seed);
    noise(seconds, seed + 1)
        .map(|time, size| if random.f32() * (RATE as f32) < density.at(time) { size } else { 0.0 })
}

impl Sound {
    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE as f32
    }

    /// `change` is given each sample's time and value.
    pub fn map(self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        Self(times(self.seconds()).zip(self.0).map(|(time, sample)| change(time, sample)).collect())
    }

    pub fn gain(self, gain: impl Curve) -> Self {
        self.map(|time, sample| sample * gain.at(time))
    }

    /// Starts at once and dies away, like something struck.
    pub fn struck(self) -> Self {
        let seconds = self.seconds();
        self.gain(|time: f32| (-4.0 * time / seconds).exp()).faded(0.002, seconds / 3.0)
    }

    /// Rises smoothly over `attack`, and falls over the last `release`.
    pub fn faded(self, attack: f32, release: f32) -> Self {
        let (seconds, ease) = (self.seconds(), |part: f32| (part.min(1.0) * PI / 2.0).sin().powi(2));
        self.gain(|time: f32| ease(time / attack) * ease((seconds - time) / release))
    }

    /// Distorts, more with a greater `amount`.
    pub fn driven(self, amount: f32) -> Self {
        self.map(|_, sample| (sample * amount).tanh())
    }

    /// Takes out what is above `cutoff`.
    pub fn low_pass(self, cutoff: impl Curve) -> Self {
        self.filter(cutoff, 0.8, |[low, _, _]| low)
    }

    /// Takes out what is below `cutoff`.
    pub fn high_pass(self, cutoff: impl Curve) -> Self {
        self.filter(cutoff, 0.7, |[_, _, high]| high)
    }

    /// Keeps what is near `centre`; with more `resonance`, it rings.
    pub fn band_pass(self, centre: impl Curve, resonance: f32) -> Self {
        self.filter(centre, resonance, |[_, band, _]| band / resonance.sqrt())
    }

    /// A state-variable filter, which stays stable while its cutoff moves.
    fn filter(self, cutoff: impl Curve, resonance: f32, choose: impl Fn([f32; 3]) -> f32) -> Self {
        let (mut band_state, mut low_state) = (0.0, 0.0);
        self.padded(RINGING).map(|time, input| {
            let step = (PI * cutoff.at(time) / RATE as f32).tan();
            let feedback = step + 1.0 / resonance;
            let high = (input - feedback * band_state - low_state) / (1.0 + step * feedback);
            let band = band_state + step * high;
            let low = low_state + step * band;
            (band_state, low_state) = (band + step * high, low + step * band);
            choose([low, band, high])
        })
    }

    /// Repeats every `delay`, each time duller and softer by `feedback`.
    pub fn echo(self, delay: f32, feedback: f32) -> Self {
        const INAUDIBLE: f32 = 0.001;
        let Self(mut samples) = self.padded(delay * INAUDIBLE.log(feedback));
        let (gap, mut dulled) = (samples_in(delay), 0.0);
        for at in gap..samples.len() {
            dulled += (samples[at - gap] - dulled) * 0.6;
            samples[at] += dulled * feedback;
        }
        Self(samples)
    }

    /// Adds `amount` of the reverberation of a room in which it takes `seconds` to die away.
    pub fn room(self, seconds: f32, amount: f32) -> Self {
        const WALLS: [f32; 6] = [0.0297, 0.0371, 0.0411, 0.0503, 0.0619, 0.0773];
        let reflections = WALLS.map(|delay| {
            let feedback = 0.001_f32.powf(delay / seconds);
            self.clone().after(delay).echo(delay, feedback)
                * (amount * (1.0 - feedback * feedback).sqrt() / 2.0)
        });
        reflections.into_iter().fold(self, Add::add)
    }

    /// Starts later.
    pub fn after(self, seconds: f32) -> Self {
        Self([vec![0.0; samples_in(seconds)], self.0].concat())
    }

    fn padded(self, seconds: f32) -> Self {
        Self([self.0, vec![0.0; samples_in(seconds)]].concat())
    }

    /// Wraps what is past `seconds` round to the start, as it would be heard in a loop. There is no seam if
    /// every steady tone and wobble fits that time a whole number of times.
    pub fn wrapped(self, seconds: f32) -> Self {
        let mut samples = vec![0.0; samples_in(seconds)];
        for (at, sample) in (0..samples.len()).cycle().zip(self.0) {
            samples[at] += sample;
        }
        Self(samples)
    }
}

impl Add for Sound {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0.0);
        self.0.iter_mut().zip(other.0).for_each(|(sum, sample)| *sum += sample);
        self
    }
}

impl Mul<f32> for Sound {
    type Output = Self;

    fn mul(self, gain: f32) -> Self {
        self.gain(gain)
    }
}

/// All of `sounds` at once.
pub fn mix(sounds: impl IntoIterator<Item = Sound>) -> Sound {
    sounds.into_iter().fold(Sound::default(), Add::add)
}
