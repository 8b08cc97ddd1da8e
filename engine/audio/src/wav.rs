//! WAV files, with the loop points that Quake's sounds carry.
//!
//! After `RIFF`, a size and `WAVE` come chunks: a four-letter name, a size, and a body padded to even length.
//! `fmt ` describes the samples and `data` holds them. A sound loops if it has a `cue ` chunk: from the first
//! cue point to the end, or for the length in a following `LIST` whose purpose is `mark`. A `smpl` chunk
//! makes no loop: the peers ignore it, so a mod's shot may carry one from a sample library and must still end.
//! Mods' files often misstate sizes and rates of bytes, so those are not relied on.

use std::ops::Range;

use crate::RATES;

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
/// The real encoding comes later in the chunk.
const EXTENSIBLE: u16 = 0xfffe;

/// Why a WAV file cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WavError {
    #[error("not a WAV file")]
    NotWav,
    #[error("its \"{0}\" chunk is missing or cut short")]
    NoChunk(&'static str),
    #[error("encoding {encoding}{} with {bits} bits a sample is not plain PCM", name_of(*.encoding))]
    Encoding { encoding: u16, bits: u16 },
    #[error("{channels} channels at {rate} Hz cannot be played")]
    Layout { channels: u16, rate: u32 },
}

fn name_of(encoding: u16) -> &'static str {
    match encoding {
        2 | 0x11 => " (ADPCM)",
        6 => " (A-law)",
        7 => " (mu-law)",
        0x55 => " (MP3)",
        _ => "",
    }
}

/// A decoded sound effect.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sound {
    rate: u32,
    samples: Vec<i16>,
    /// Always before the end.
    loop_start: Option<usize>,
}

impl Sound {
    /// Decodes a WAV file. Its channels are mixed into one, and what follows its loop is dropped.
    pub fn from_wav(file: &[u8]) -> Result<Self, WavError> {
        if !file.starts_with(b"RIFF") || file.get(8..12) != Some(b"WAVE") {
            return Err(WavError::NotWav);
        }
        let format = chunk(file, b"fmt ").and_then(Format::parse).ok_or(WavError::NoChunk("fmt"))?;
        let mut samples = format.decode(chunk(file, b"data").ok_or(WavError::NoChunk("data"))?)?;
        let repeated = cue_loop(file).filter(|range| range.start < range.end.min(samples.len()));
        if let Some(range) = &repeated {
            samples.truncate(range.end);
        }
        Ok(Self { rate: format.rate, samples, loop_start: repeated.map(|range| range.start) })
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The samples, up to the end of the loop if there is one.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// Where playing goes on after the last sample, if it loops.
    pub fn loop_start(&self) -> Option<usize> {
        self.loop_start
    }

    /// A copy that loops: as a whole, if it has no loop of its own.
    pub(crate) fn looped(&self) -> Self {
        Self { loop_start: self.loop_start.or((!self.samples.is_empty()).then_some(0)), ..self.clone() }
    }

    /// Replaces `out` with a span of the sound as it is heard: silence before it, silence or the loop after.
    pub(crate) fn read(&self, span: Range<i64>, out: &mut Vec<f32>) {
        let wanted = (span.end - span.start) as usize;
        out.clear();
        out.resize(wanted.min((-span.start).max(0) as usize), 0.0);
        let (mut at, length) = (span.start.max(0) as usize, self.samples.len());
        while out.len() < wanted {
            if at >= length {
                let Some(start) = self.loop_start else { break };
                at = start + (at - start) % (length - start);
            }
            let run = &self.samples[at..length.min(at + wanted - out.len())];
            out.extend(run.iter().map(|&sample| f32::from(sample) / 32768.0));
            at += run.len();
        }
        out.resize(wanted, 0.0);
    }
}

struct Format {
    encoding: u16,
    channels: u16,
    rate: u32,
    bits: u16,
}

impl Format {
    fn parse(body: &[u8]) -> Option<Self> {
        let short = |at| field(body, at).map(u16::from_le_bytes);
        let encoding = if short(0)? == EXTENSIBLE { short(24)? } else { short(0)? };
        Some(Self {
            encoding,
            channels: short(2)?,
            rate: u32::from_le_bytes(field(body, 4)?),
            bits: short(14)?,
        })
    }

    fn decode(&self, data: &[u8]) -> Result<Vec<i16>, WavError> {
        let &Self { encoding, channels, rate, bits } = self;
        if channels == 0 || !RATES.contains(&rate) {
            return Err(WavError::Layout { channels, rate });
        }
        Ok(match (encoding, bits.div_ceil(8)) {
            (INTEGER, 1) => self.mono(data, |[byte]| (i16::from(byte) - 128) << 8),
            (INTEGER, 2) => self.mono(data, i16::from_le_bytes),
            (INTEGER, 3) => self.mono(data, |[_, high @ ..]: [u8; 3]| i16::from_le_bytes(high)),
            (INTEGER, 4) => self.mono(data, |[_, _, high @ ..]: [u8; 4]| i16::from_le_bytes(high)),
            (FLOAT, 4) => self.mono(data, |bytes| (f32::from_le_bytes(bytes) * 32768.0) as i16),
            _ => return Err(WavError::Encoding { encoding, bits }),
        })
    }

    fn mono<const WIDTH: usize>(&self, data: &[u8], sample: impl Fn([u8; WIDTH]) -> i16) -> Vec<i16> {
        let mean = |frame: &[[u8; WIDTH]]| {
            (frame.iter().map(|&bytes| i32::from(sample(bytes))).sum::<i32>() / i32::from(self.channels))
                as i16
        };
        data.as_chunks().0.chunks_exact(self.channels.into()).map(mean).collect()
    }
}

fn field<const SIZE: usize>(bytes: &[u8], at: usize) -> Option<[u8; SIZE]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    field(bytes, at).map(|bytes| u32::from_le_bytes(bytes) as usize)
}

/// Each chunk's name and body. One that claims more than there is ends with the file.
fn chunks(file: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    let mut rest = &file[12..];
    std::iter::from_fn(move || {
        let (name, size) = (field(rest, 0)?, number(rest, 4)?);
        let (body, after) = rest[8..].split_at(size.min(rest.len() - 8));
        // Some editors leave the padding out; no name starts with a byte that is not a letter.
        let padded = size % 2 == 1 && after.first().is_some_and(|byte| !byte.is_ascii_alphabetic());
        rest = &after[usize::from(padded)..];
        Some((name, body))
    })
}

fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    chunks(file).find(|(name, _)| name == wanted).map(|(_, body)| body)
}

fn cue_loop(file: &[u8]) -> Option<Range<usize>> {
    let start = number(chunk(file, b"cue ")?, 24)?;
    let mark = chunks(file).find(|(name, body)| name == b"LIST" && field(body, 20) == Some(*b"mark"));
    let length = mark.and_then(|(_, body)| number(body, 16)).filter(|&length| length > 0);
    Some(start..start.saturating_add(length.unwrap_or(usize::MAX)))
}
