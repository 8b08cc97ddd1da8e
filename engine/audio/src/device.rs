//! The sound card, and the thread that serves it.

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, ErrorKind, FromSample, I24, SampleFormat, SizedSample, StreamConfig, SupportedStreamConfig,
    SupportedStreamConfigRange,
};
use glam::Vec2;
use temblor_assets::Assets;

use crate::mixer::SharedMixer;
use crate::player::{Decoding, Player, Request};

/// Frames in each of the device's buffers: about 11 ms.
const PERIOD: u32 = 512;

/// The thread that owns the stream and runs the player. Dropping it closes the device.
pub(crate) struct Device {
    /// `None` asks the thread to end.
    requests: mpsc::Sender<Option<Request>>,
    thread: Option<JoinHandle<()>>,
}

impl Device {
    /// Opens the default output, and says how it is set up.
    pub fn open(
        assets: Arc<Assets>,
        messages: mpsc::Sender<String>,
    ) -> Result<(Self, String), Box<dyn Error>> {
        let (requests, incoming) = mpsc::channel();
        let (answer, opened) = mpsc::channel();
        let thread = thread::Builder::new().name("sound".into()).spawn(move || {
            // ALSA would explain a missing card at length on standard error.
            #[cfg(target_os = "linux")]
            let _alsa_messages = alsa::Output::local_error_handler();
            let output = Output::open(None);
            answer.send(output.as_ref().map(|output| output.description.clone()).map_err(Clone::clone)).ok();
            if let Ok(output) = output {
                let player =
                    Player::new(output.mixer.clone(), assets, Decoding::Background, messages.clone());
                if let Err(error) = serve(output, player, incoming.iter().map_while(|request| request)) {
                    messages.send(format!("No sound: the device was lost: {error}")).ok();
                }
            }
        })?;
        Ok((Self { requests, thread: Some(thread) }, opened.recv()??))
    }

    /// Never waits. Once the device is lost, requests are dropped.
    pub fn send(&self, request: Request) {
        self.requests.send(Some(request)).ok();
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.requests.send(None).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

/// When the device goes away, as headphones do, the sound moves to the new default.
fn serve(
    mut output: Output,
    mut player: Player,
    requests: impl Iterator<Item = Request>,
) -> Result<(), cpal::Error> {
    for request in requests {
        if output.lost.load(Ordering::Relaxed) {
            drop(output);
            output = Output::open(Some(player.mixer.clone()))?;
        }
        player.handle(request);
    }
    Ok(())
}

/// A running stream.
struct Output {
    _stream: cpal::Stream,
    mixer: SharedMixer,
    lost: Arc<AtomicBool>,
    description: String,
}

impl Output {
    /// Plays `mixer`, or a new one at the rate that the device likes.
    fn open(mixer: Option<SharedMixer>) -> Result<Self, cpal::Error> {
        let device = cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
        let usual = device.default_output_config()?;
        let mixer = mixer.unwrap_or_else(|| SharedMixer::new(usual.sample_rate()));
        let mut offered = preferred(device.supported_output_configs()?, mixer.rate);
        offered.extend((usual.sample_rate() == mixer.rate).then_some(usual));

        let mut outcome = Err(ErrorKind::UnsupportedConfig.into());
        for config in &offered {
            for buffer_size in [BufferSize::Fixed(PERIOD), BufferSize::Default] {
                outcome = outcome.or_else(|_| Self::start(&device, config, buffer_size, &mixer));
            }
        }
        outcome
    }

    fn start(
        device: &cpal::Device,
        offer: &SupportedStreamConfig,
        buffer_size: BufferSize,
        mixer: &SharedMixer,
    ) -> Result<Self, cpal::Error> {
        let build = match offer.sample_format() {
            SampleFormat::I16 => stream::<i16>,
            SampleFormat::F32 => stream::<f32>,
            SampleFormat::I32 => stream::<i32>,
            SampleFormat::I24 => stream::<I24>,
            SampleFormat::U16 => stream::<u16>,
            SampleFormat::U8 => stream::<u8>,
            _ => return Err(ErrorKind::UnsupportedConfig.into()),
        };
        let lost = Arc::new(AtomicBool::new(false));
        let stream =
            build(device, StreamConfig { buffer_size, ..offer.config() }, mixer.clone(), lost.clone())?;
        stream.play()?;
        let description =
            format!("{} Hz, {} channels, {}", mixer.rate, offer.channels(), offer.sample_format());
        Ok(Self { _stream: stream, mixer: mixer.clone(), lost, description })
    }
}

/// What the device offers at `rate`: stereo before all else, then 16-bit, then floats.
fn preferred(
    ranges: impl Iterator<Item = SupportedStreamConfigRange>,
    rate: u32,
) -> Vec<SupportedStreamConfig> {
    let mut offered: Vec<_> = ranges.filter_map(|range| range.try_with_sample_rate(rate)).collect();
    offered.sort_by_key(|config| {
        let (channels, format) = (config.channels(), config.sample_format());
        (
            channels < 2,
            channels,
            format != SampleFormat::I16,
            format != SampleFormat::F32,
            format.sample_size() == 1,
        )
    });
    offered.truncate(4);
    offered
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mixer: SharedMixer,
    lost: Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let fill = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
        let mut mixer = mixer.lock();
        samples.chunks_exact_mut(channels).for_each(|speakers| spread(mixer.next_frame(), speakers));
    };
    let on_error = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated) {
            lost.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}

/// One speaker gets both sides; those past the front two get silence.
fn spread<T: SizedSample + FromSample<f32>>(frame: Vec2, speakers: &mut [T]) {
    match speakers {
        [] => {}
        [only] => *only = T::from_sample(frame.element_sum() / 2.0),
        [left, right, rest @ ..] => {
            (*left, *right) = (T::from_sample(frame.x), T::from_sample(frame.y));
            rest.fill(T::EQUILIBRIUM);
        }
    }
}

#[cfg(test)]
mod tests {
    use cpal::SupportedBufferSize;

    use super::*;

    fn best(offers: &[(u16, u32, SampleFormat)]) -> Option<(u16, SampleFormat)> {
        let range = |&(channels, top_rate, format)| {
            SupportedStreamConfigRange::new(channels, 8000, top_rate, SupportedBufferSize::Unknown, format)
        };
        preferred(offers.iter().map(range), 48000)
            .first()
            .map(|config| (config.channels(), config.sample_format()))
    }

    #[test]
    fn sixteen_bit_stereo_is_taken_where_offered() {
        use SampleFormat::{F32, I16, I32, U8};
        let all = [
            (1, 48000, I16),
            (6, 48000, I16),
            (2, 48000, U8),
            (2, 48000, I32),
            (2, 48000, F32),
            (2, 48000, I16),
        ];
        let choices: Vec<_> = (1..=all.len()).map(|count| best(&all[..count]).unwrap()).collect();
        assert_eq!(choices, all.map(|(channels, _, format)| (channels, format)));
        assert_eq!(best(&[(2, 44100, I16)]), None);
    }

    #[test]
    fn frames_are_converted_for_any_speakers() {
        let frame = Vec2::new(0.5, -0.25);
        let (mut mono, mut stereo, mut surround) = ([0.0f32], [0i16; 2], [0u8; 4]);
        spread(frame, &mut mono);
        spread(frame, &mut stereo);
        spread(frame, &mut surround);
        assert_eq!((mono, stereo, surround), ([0.125], [16384, -8192], [192, 96, 128, 128]));
    }
}
