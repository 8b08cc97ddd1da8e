//! Sounds.

use std::f64::consts::TAU;

use crate::bytes::Put;

/// Builds a PCM WAV file: 16-bit mono unless told otherwise.
#[derive(Clone, Debug)]
pub struct Wav {
    rate: u32,
    channels: u32,
    bits: u32,
    samples: Vec<f32>,
    chunks: Vec<u8>,
}

impl Wav {
    /// The given samples, from -1 to 1.
    pub fn new(rate: u32, samples: Vec<f32>) -> Self {
        Self { rate, channels: 1, bits: 16, samples, chunks: Vec::new() }
    }

    /// A sine wave of `length` samples at half of full scale.
    pub fn tone(rate: u32, hertz: f64, length: usize) -> Self {
        let sample = |n| 0.5 * (TAU * hertz * n as f64 / f64::from(rate)).sin() as f32;
        Self::new(rate, (0..length).map(sample).collect())
    }

    /// Stores 8, 16, 24 or 32 bits a sample.
    pub fn bits(mut self, bits: u32) -> Self {
        self.bits = bits;
        self
    }

    /// Takes the samples as interleaved channels.
    pub fn channels(mut self, channels: u32) -> Self {
        self.channels = channels;
        self
    }

    /// Loops from `start` to the end, by a `cue ` chunk, as Quake's sounds do.
    pub fn loop_from(self, start: u32) -> Self {
        self.chunk(b"cue ", &words(&[1, 1, start, u32::from_le_bytes(*b"data"), 0, 0, start]))
    }

    /// Loops `length` samples from `start`, by a `cue ` chunk and a `LIST` with a `mark`.
    pub fn loop_marked(self, start: u32, length: u32) -> Self {
        let list = [b"adtlltxt".to_vec(), words(&[20, 1, length]), b"mark".to_vec(), vec![0; 8]].concat();
        self.loop_from(start).chunk(b"LIST", &list)
    }

    /// Loops from sample `first` to `last`, both included, by a `smpl` chunk.
    pub fn loop_sampler(self, first: u32, last: u32) -> Self {
        self.chunk(b"smpl", &words(&[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0]))
    }

    /// Adds any chunk after the samples.
    pub fn chunk(mut self, id: &[u8; 4], body: &[u8]) -> Self {
        self.chunks.put(&chunk(id, body));
        self
    }

    /// The file.
    pub fn build(&self) -> Vec<u8> {
        let width = self.bits / 8;
        let mut format = Vec::new();
        format.u16(1);
        format.u16(self.channels);
        format.put(&words(&[self.rate, self.rate * self.channels * width]));
        format.u16(self.channels * width);
        format.u16(self.bits);

        let full = f64::from(1u32 << (self.bits - 1));
        let bias = if self.bits == 8 { 128 } else { 0 };
        let mut data = Vec::new();
        for &sample in &self.samples {
            let value = (f64::from(sample) * full).round().clamp(-full, full - 1.0) as i32 + bias;
            data.put(&value.to_le_bytes()[..width as usize]);
        }
        chunk(
            b"RIFF",
            &[b"WAVE", &chunk(b"fmt ", &format)[..], &chunk(b"data", &data), &self.chunks].concat(),
        )
    }
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let mut out = id.to_vec();
    out.i32(body.len());
    out.put(body);
    out.resize(out.len().next_multiple_of(2), 0);
    out
}
