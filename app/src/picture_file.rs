//! Pictures as files, and the threads that write them.

use std::collections::VecDeque;
use std::thread::JoinHandle;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::tga::TgaEncoder;
use image::{ExtendedColorType, ImageEncoder};
use temblor_scene::Capture;

use crate::error::{Error, Result};

/// WebGPU's least limit on a texture's side.
pub const LONGEST_SIDE: u32 = 8192;
/// Beyond this, pictures come faster than they can be written, and would fill the memory.
const MOST_WRITERS: usize = 8;

/// A kind of file. None has alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Tga,
    /// With a quality from 1 to 100.
    Jpeg(u8),
}

impl Format {
    /// The format that `word` names, in any letter case.
    pub fn named(word: &str, quality: u8) -> Option<Self> {
        match word.trim_start_matches('.').to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "tga" => Some(Self::Tga),
            "jpg" | "jpeg" => Some(Self::Jpeg(quality.clamp(1, 100))),
            _ => None,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Tga => "tga",
            Self::Jpeg(_) => "jpg",
        }
    }

    /// The bytes of a file.
    pub fn encode(self, capture: Capture) -> Result<Vec<u8>> {
        let ([width, height], color) = (capture.size, ExtendedColorType::Rgb8);
        let rgba = image::RgbaImage::from_raw(width, height, capture.rgba).unwrap_or_default();
        let (rgb, mut file) = (image::DynamicImage::from(rgba).into_rgb8(), Vec::new());
        let written = match self {
            Self::Png => PngEncoder::new(&mut file).write_image(&rgb, width, height, color),
            Self::Tga => TgaEncoder::new(&mut file).disable_rle().write_image(&rgb, width, height, color),
            Self::Jpeg(quality) => {
                JpegEncoder::new_with_quality(&mut file, quality).write_image(&rgb, width, height, color)
            }
        };
        written.map_err(|error| Error::refused(format!("the picture cannot be encoded: {error}")))?;
        Ok(file)
    }
}

/// Reads `WIDTHxHEIGHT`.
pub fn parse_size(text: &str) -> Option<[u32; 2]> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]))
}

/// Jobs that each run on a thread of their own. Their results come in order.
pub struct Writers<T>(VecDeque<JoinHandle<T>>);

impl<T> Default for Writers<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Drop for Writers<T> {
    /// The end of the program would cut their files short.
    fn drop(&mut self) {
        self.0.drain(..).for_each(|job| _ = job.join());
    }
}

impl<T: Send + 'static> Writers<T> {
    pub fn start(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.0.push_back(std::thread::spawn(job));
    }

    /// The result of the oldest job, if it is done. It waits for that only if there are too many.
    pub fn take_done(&mut self) -> Option<T> {
        (self.0.front()?.is_finished() || self.0.len() > MOST_WRITERS).then(|| self.wait())?
    }

    /// The result of the oldest job.
    pub fn wait(&mut self) -> Option<T> {
        Some(self.0.pop_front()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn jobs_are_finished_though_nobody_asks_for_their_results() {
        let ((done, result), mut writers) = (mpsc::channel(), Writers::default());
        writers.start(move || {
            std::thread::sleep(Duration::from_millis(50));
            done.send(())
        });
        drop(writers);
        assert_eq!(result.try_recv(), Ok(()));
    }
}
