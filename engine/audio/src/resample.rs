//! Changes the sample rate with a Kaiser-windowed sinc filter.
//!
//! A resampler keeps no state: any block of output can be had from its frame number. So a sound that is out of
//! earshot costs nothing, and nothing drifts however long it plays.

use std::f64::consts::PI;
use std::ops::Range;

use glam::Vec4;

use crate::BLOCK;

/// The filter's length, in samples of the lower of the two rates.
const LENGTH: f64 = 32.0;
/// Where the filter is half closed, as a share of the lower rate's highest frequency.
const CUTOFF: f64 = 0.92;
/// Gives about 70 dB between what passes and what does not.
const KAISER_BETA: f64 = 7.0;
/// The usual pairs of rates need fewer positions between samples than this, and so are exact.
const MAX_PHASES: u64 = 1024;
/// Positions in the input are fixed-point, with this many bits of fraction.
const FRACTION: u32 = 32;

#[derive(Debug)]
pub(crate) struct Resampler {
    /// The two rates in lowest terms.
    from: u64,
    to: u64,
    phases: u64,
    /// A multiple of 4.
    taps: usize,
    /// `taps` weights for each phase.
    weights: Vec<Vec4>,
}

impl Resampler {
    pub fn new(from: u32, to: u32) -> Self {
        let common = greatest_common_divisor(from, to);
        let (from, to) = (u64::from(from / common), u64::from(to / common));
        let narrowing = (to as f64 / from as f64).min(1.0);
        let taps = ((LENGTH / narrowing) as usize).next_multiple_of(4);
        let phases = to.min(MAX_PHASES);
        let weights =
            (0..phases).flat_map(|phase| filter(phase as f64 / phases as f64, taps, narrowing * CUTOFF));
        Self { from, to, phases, taps, weights: weights.collect() }
    }

    /// How many frames of output so many samples of input make.
    pub fn frames(&self, samples: usize) -> u64 {
        (samples as u64 * self.to).div_ceil(self.from)
    }

    /// The input that the block from output frame `first` is made of.
    pub fn span(&self, first: u64) -> Range<i64> {
        let start = (first * self.from / self.to) as i64 - centre(self.taps) as i64;
        let last = self.positions(first)(BLOCK - 1) >> FRACTION;
        start..start + last as i64 + self.taps as i64
    }

    /// The block from output frame `first`, given the input of its [`Resampler::span`].
    pub fn run(&self, first: u64, input: &[f32]) -> [f32; BLOCK] {
        if self.from == self.to {
            return std::array::from_fn(|frame| input[centre(self.taps) + frame]);
        }
        let (position, row) = (self.positions(first), self.taps / 4);
        std::array::from_fn(|frame| {
            let at = position(frame);
            let phase = ((at % (1 << FRACTION) * self.phases) >> FRACTION) as usize;
            let (samples, _) = input[(at >> FRACTION) as usize..][..self.taps].as_chunks();
            let mut sum = Vec4::ZERO;
            for (&weights, &samples) in self.weights[phase * row..][..row].iter().zip(samples) {
                sum += weights * Vec4::from_array(samples);
            }
            sum.element_sum()
        })
    }

    /// Where in its span each frame of a block falls. Rounding up keeps exact phases from slipping back one.
    fn positions(&self, first: u64) -> impl Fn(usize) -> u64 {
        let offset = ((first * self.from % self.to) << FRACTION).div_ceil(self.to);
        let step = (self.from << FRACTION).div_ceil(self.to);
        move |frame| offset + frame as u64 * step
    }
}

/// The tap that lies on or just before the position being made.
fn centre(taps: usize) -> usize {
    taps / 2 - 1
}

/// The weights for a position `offset` past the centre tap. They sum to 1, so that a steady level stays steady.
fn filter(offset: f64, taps: usize, cutoff: f64) -> Vec<Vec4> {
    let weight = |tap: usize| {
        let distance = tap as f64 - centre(taps) as f64 - offset;
        let (angle, edge) = (PI * cutoff * distance, 2.0 * distance / taps as f64);
        let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
        sinc * bessel_i0(KAISER_BETA * (1.0 - edge * edge).sqrt())
    };
    let weights: Vec<f64> = (0..taps).map(weight).collect();
    let total: f64 = weights.iter().sum();
    weights
        .as_chunks()
        .0
        .iter()
        .map(|four| Vec4::from_array(four.map(|weight| (weight / total) as f32)))
        .collect()
}

fn bessel_i0(x: f64) -> f64 {
    (1..16).rev().fold(1.0, |rest, k| 1.0 + rest * x * x / f64::from(4 * k * k))
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
