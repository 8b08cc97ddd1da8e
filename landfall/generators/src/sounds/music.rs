//! The level's music: four slow chords in D minor under a few bells, as one endless loop.

use flacenc::bitsink::ByteSink;
use flacenc::component::BitRepr;
use flacenc::error::Verify;
use flacenc::source::MemSource;

use super::instruments::chime;
use super::master::{SOFT, levelled};
use super::synth::{RATE, Sound, mix, note, sine, wobble};
use crate::pipeline::Output;

/// It has no treble, so it is stored at half the rate.
const THINNING: usize = 2;
const BEAT: f32 = 1.25;
const BAR: f32 = 8.0 * BEAT;

/// A bar's chord, bass first, and the bells on its eight beats, where 0 is a rest. All are MIDI notes.
const BARS: [([u8; 5], [u8; 8]); 4] = [
    ([38, 50, 57, 64, 65], [0, 74, 0, 81, 76, 0, 0, 0]),
    ([34, 53, 57, 62, 65], [0, 77, 0, 74, 69, 0, 0, 72]),
    ([41, 53, 57, 60, 67], [0, 81, 0, 84, 79, 0, 77, 0]),
    ([36, 52, 55, 62, 67], [76, 0, 0, 79, 74, 0, 0, 0]),
];

pub fn track() -> Output {
    let thinned = piece().0.into_iter().step_by(THINNING);
    let samples: Vec<_> = thinned.map(|sample| (sample * 32767.0).round() as i32).collect();
    Output::game("music/track02.flac", flac(&samples))
}

fn piece() -> Sound {
    let bar = |(number, (chord, bells)): (usize, ([u8; 5], [u8; 8]))| {
        let pads = mix(chord.map(|pitch| pad(note(pitch))));
        let struck = bells.into_iter().enumerate().filter(|&(_, pitch)| pitch != 0);
        let bells =
            mix(struck.map(|(beat, pitch)| chime(3.5, pitch).faded(0.02, 0.1).after(beat as f32 * BEAT)));
        (pads * 0.3 + bells.echo(BEAT * 0.75, 0.45).after(BEAT) * 0.5).after(number as f32 * BAR)
    };
    let whole = mix(BARS.into_iter().enumerate().map(bar));
    levelled(whole.wrapped(BAR * BARS.len() as f32), SOFT)
}

/// A soft note that overlaps the next bar. Its overtones drift in and out, each at its own pace.
fn pad(pitch: f32) -> Sound {
    const OVERLAP: f32 = 4.0;
    let overtone = |number: f32| {
        let voice = |detune: f32| sine(BAR + OVERLAP, pitch * number * (1.0 + detune));
        let drift = wobble(0.7, 0.3, 0.05 * number + pitch / 3000.0);
        (voice(0.0006) + voice(-0.0025) * 0.4).gain(drift) * number.powf(-1.6)
    };
    mix([1.0, 2.0, 3.0, 4.0, 5.0].map(overtone)).faded(OVERLAP * 0.8, OVERLAP * 1.1)
}

/// Compresses 16-bit mono.
fn flac(samples: &[i32]) -> Vec<u8> {
    let mut settings = flacenc::config::Encoder::default();
    // Chords of pure tones are foreseen well by a long predictor.
    settings.subframe_coding.qlpc.lpc_order = 24;
    settings.subframe_coding.qlpc.window = flacenc::config::Window::Tukey { alpha: 0.9 };
    let settings = settings.into_verified().expect("the settings are within FLAC's limits");
    let source = MemSource::from_samples(samples, 1, 16, RATE / THINNING);
    let block = settings.block_size;
    let mut stream =
        flacenc::encode_with_fixed_block_size(&settings, source, block).expect("the samples fit");
    // The encoder counts the short last block as the least size, which decoders take for a varying size.
    stream.stream_info_mut().set_block_sizes(block, block).expect("the size was verified");
    let mut file = ByteSink::new();
    stream.write(&mut file).expect("memory can be written to");
    file.into_inner()
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;
    use std::iter;

    use symphonia::core::io::MediaSourceStream;

    use super::*;

    #[test]
    fn the_engines_decoder_reads_all_of_it() {
        let source =
            MediaSourceStream::new(Box::new(Cursor::new(flac(&[1, -1].repeat(4500)))), Default::default());
        let probe = symphonia::default::get_probe();
        let mut reader =
            probe.probe(&Default::default(), source, Default::default(), Default::default()).unwrap();
        let packets = iter::from_fn(|| reader.next_packet().unwrap());
        assert_eq!(packets.map(|packet| packet.dur.get()).sum::<u64>(), 9000);
    }
}
