//! The sound of a capture, as a WAV file.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};
use temblor_audio::Audio;

use crate::error::{Error, Result};

/// Samples a second, as video has them.
pub const RATE: u32 = 48000;
/// A WAV file counts its bytes in 32 bits.
const MOST_HOURS: f64 = 6.0;

pub struct Soundtrack {
    path: PathBuf,
    writer: WavWriter<BufWriter<File>>,
}

impl Soundtrack {
    pub fn create(path: PathBuf) -> Result<Self> {
        let spec =
            WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        Ok(Self { writer: WavWriter::create(&path, spec).map_err(fault(&path))?, path })
    }

    /// Adds what `audio` plays until the file is `seconds` long.
    pub fn mix_until(&mut self, seconds: f64, audio: &mut Audio) -> Result {
        if seconds > MOST_HOURS * 3600.0 {
            return Err(Error::refused(format!(
                "a capture may last {MOST_HOURS} hours: use --from and --to"
            )));
        }
        let missing = (seconds * f64::from(RATE)).round() as u32 - self.writer.duration();
        let samples = audio.render(missing as usize).into_flattened();
        samples.into_iter().try_for_each(|sample| self.writer.write_sample(sample)).map_err(fault(&self.path))
    }

    pub fn finish(self) -> Result {
        self.writer.finalize().map_err(fault(&self.path))
    }
}

fn fault(path: &Path) -> impl FnOnce(hound::Error) -> Error {
    move |error| Error::refused(format!("{}: {error}", path.display()))
}
