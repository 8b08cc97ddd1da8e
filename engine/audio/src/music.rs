//! Music: a compressed file, decoded a block at a time and looped without a gap.

use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::{Arc, mpsc};
use std::{io, iter, thread};

use glam::Vec2;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::{Error, Result};
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use crate::resample::Resampler;
use crate::{BLOCK, Block, RATES};

/// How far a decoding thread runs ahead: about a second.
const BLOCKS_AHEAD: usize = 192;

/// Gives `None` when it has nothing ready, and may be asked again.
pub(crate) type Stream = Box<dyn Iterator<Item = Block> + Send>;

/// One pass through a file.
struct Pass {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    packets: VecDeque<Packet>,
    channels: Vec<Vec<f32>>,
}

impl Pass {
    fn open(file: &Arc<[u8]>) -> Result<Self> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(file.clone())), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Hint::new(), source, Default::default(), Default::default())?;
        let found = reader.default_track(TrackType::Audio);
        let found = found.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
        let (track, parameters) = found.ok_or(Error::Unsupported("no audio track"))?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?;
        Ok(Self { reader, decoder, track, packets: VecDeque::new(), channels: Vec::new() })
    }

    /// Opens a file and decodes its first sound, which gives its rate.
    fn start(file: &Arc<[u8]>) -> Result<(Self, [Vec<f32>; 2], u32)> {
        let (mut pass, mut sides) = (Self::open(file)?, [Vec::new(), Vec::new()]);
        let rate = pass.decode(&mut sides).filter(|rate| RATES.contains(rate));
        Ok((pass, sides, rate.ok_or(Error::DecodeError("no playable sound"))?))
    }

    /// Padding is trimmed only at the file's end. FFmpeg's Ogg pages misstate their times, so that packets in
    /// mid-stream look padded too, and trimming those would click. A cut file just ends.
    fn next_packet(&mut self) -> Option<Packet> {
        if self.packets.is_empty() {
            let packets = iter::from_fn(|| self.reader.next_packet().ok()?);
            for packet in packets.filter(|packet| packet.track_id == self.track) {
                let whole = packet.trim_end == Duration::ZERO;
                self.packets.push_back(packet);
                if whole {
                    self.packets.iter_mut().for_each(|packet| packet.trim_end = Duration::ZERO);
                    break;
                }
            }
        }
        self.packets.pop_front()
    }

    /// Appends the next packet that has any sound, and returns its rate.
    fn decode(&mut self, sides: &mut [Vec<f32>; 2]) -> Option<u32> {
        loop {
            let packet = self.next_packet()?;
            let Ok(decoded) = self.decoder.decode(&packet) else { continue };
            if decoded.is_empty() {
                continue;
            }
            decoded.copy_to_vecs_planar(&mut self.channels);
            for (side, channel) in sides.iter_mut().zip(self.channels.iter().cycle()) {
                side.extend(
                    channel.iter().map(|&sample| if sample.is_nan() { 0.0 } else { sample.clamp(-2.0, 2.0) }),
                );
            }
            return Some(decoded.spec().rate());
        }
    }
}

/// What a piece of music is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MusicSummary {
    /// Such as `ogg`.
    pub format: &'static str,
    pub rate: u32,
    pub seconds: f64,
}

/// Decodes all of a file that is to be played as music.
pub fn measure_music(file: Arc<[u8]>) -> io::Result<MusicSummary> {
    let (mut pass, mut sides, rate) = Pass::start(&file).map_err(io::Error::other)?;
    let mut frames = sides[0].len();
    sides.iter_mut().for_each(Vec::clear);
    while pass.decode(&mut sides).is_some() {
        frames += sides[0].len();
        sides.iter_mut().for_each(Vec::clear);
    }
    let format = pass.reader.format_info().short_name;
    Ok(MusicSummary { format, rate, seconds: frames as f64 / f64::from(rate) })
}

/// An endless iterator over a piece of music, at the mixer's rate.
pub(crate) struct Track {
    file: Arc<[u8]>,
    pass: Pass,
    resampler: Resampler,
    /// Decoded samples, left and right, of which the first is number `start`.
    sides: [Vec<f32>; 2],
    start: i64,
    frame: u64,
}

impl Track {
    /// Opens an Ogg Vorbis, MP3, FLAC or WAV file, whatever its name.
    pub fn open(file: Arc<[u8]>, rate: u32) -> Result<Self> {
        let (pass, mut sides, own_rate) = Pass::start(&file)?;
        let resampler = Resampler::new(own_rate, rate);
        let start = resampler.span(0).start;
        for side in &mut sides {
            side.splice(..0, iter::repeat_n(0.0, -start as usize));
        }
        Ok(Self { file, pass, resampler, sides, start, frame: 0 })
    }

    /// Decodes on a thread of its own, which ends when the stream is dropped.
    pub fn in_background(mut self) -> io::Result<Stream> {
        let (sender, receiver) = mpsc::sync_channel(BLOCKS_AHEAD);
        thread::Builder::new()
            .name("music".into())
            .spawn(move || self.try_for_each(|block| sender.send(block).ok()))?;
        Ok(Box::new(iter::from_fn(move || receiver.try_recv().ok())))
    }
}

impl Iterator for Track {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let span = self.resampler.span(self.frame);
        while self.start + (self.sides[0].len() as i64) < span.end {
            if self.pass.decode(&mut self.sides).is_none() {
                self.pass = Pass::open(&self.file).ok()?;
                self.pass.decode(&mut self.sides)?;
            }
        }
        let [left, right] = self.sides.each_mut().map(|side| {
            side.drain(..(span.start - self.start) as usize);
            self.resampler.run(self.frame, side)
        });
        self.start = span.start;
        self.frame += BLOCK as u64;
        Some(std::array::from_fn(|frame| Vec2::new(left[frame], right[frame])))
    }
}
