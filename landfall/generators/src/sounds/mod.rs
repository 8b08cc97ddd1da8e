//! The sounds and the music.

mod effects;
mod instruments;
mod loops;
mod master;
mod music;
mod synth;

use crate::pipeline::Output;

/// Makes everything in `sound` and `music`.
pub fn generate() -> Vec<Output> {
    effects::all().chain(loops::all()).chain([music::track()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The samples of a WAV that [`crate::files::wav`] wrote, having checked their level and offset.
    fn checked_samples(Output { path, bytes }: &Output) -> Vec<f32> {
        let length = u32::from_le_bytes(bytes[40..44].try_into().unwrap()) as usize;
        let (bits, data) = (bytes[34], &bytes[44..][..length]);
        let samples: Vec<_> = match bits {
            8 => data.iter().map(|&byte| (f32::from(byte) - 128.0) / 128.0).collect(),
            _ => {
                data.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32768.0).collect()
            }
        };
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.05..0.96).contains(&peak), "{path} peaks at {peak}");
        let offset = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(offset.abs() < 0.005, "{path} is off centre by {offset}");
        samples
    }

    #[test]
    fn effects_start_and_end_in_silence() {
        for effect in effects::all() {
            let samples = checked_samples(&effect);
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.001, "{} clicks", effect.path);
        }
    }

    #[test]
    fn a_loop_is_no_rougher_at_its_seam_than_elsewhere() {
        let roughness = |samples: &[f32]| {
            samples.array_windows().map(|[a, b, c]| (a - 2.0 * b + c).abs()).fold(0.0, f32::max)
        };
        for sound in loops::all() {
            let samples = checked_samples(&sound);
            let (start, rest) = samples.split_at(16);
            let (middle, end) = rest.split_at(rest.len() - 16);
            assert!(roughness(&[end, start].concat()) < 1.1 * roughness(middle), "{} has a seam", sound.path);
        }
    }
}
