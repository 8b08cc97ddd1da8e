//! A capture as numbered PNG files and a WAV file.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use temblor_assets::{AssetError, UserFolder};
use temblor_scene::Capture;

use super::Reel;
use crate::error::{Error, Result};
use crate::picture_file::{Format, Writers};

const SOUND: &str = "sound.wav";
const FRAME: &str = "frame_";

/// Whether `path` is a folder, or is written as one.
pub fn is_meant(path: &Path) -> bool {
    path.is_dir() || path.extension().is_none() || path.to_string_lossy().ends_with(is_separator)
}

pub struct Folder {
    path: PathBuf,
    frames: u64,
    writers: Writers<Result>,
}

impl Folder {
    pub fn create(path: &Path) -> Result<Self> {
        // What is left of a longer capture would pass for the end of this one.
        let names = UserFolder::new(path).names();
        if let Some(name) = names.iter().find(|&name| name == SOUND || name.starts_with(FRAME)) {
            return Err(Error::refused(format!(
                "{} is in the way: give a new folder",
                path.join(name).display()
            )));
        }
        fs::create_dir_all(path).map_err(AssetError::io(path))?;
        Ok(Self { path: path.into(), frames: 0, writers: Writers::default() })
    }
}

impl Reel for Folder {
    fn sound_file(&self) -> PathBuf {
        self.path.join(SOUND)
    }

    fn add(&mut self, picture: Capture) -> Result {
        let path = self.path.join(format!("{FRAME}{:06}.png", self.frames));
        self.frames += 1;
        self.writers.start(move || {
            Ok(fs::write(&path, Format::Png.encode(picture)?).map_err(AssetError::io(&path))?)
        });
        std::iter::from_fn(|| self.writers.take_done()).collect()
    }

    fn finish(mut self: Box<Self>) -> Result {
        std::iter::from_fn(|| self.writers.wait()).collect()
    }
}
