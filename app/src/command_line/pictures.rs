//! The options of the tools that make many pictures.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::size;
use crate::host::parse_time;
use crate::picture_file::Format;

const JPEG_QUALITY: u8 = 90;

/// What `temblor shots` draws.
#[derive(Debug, Clone, PartialEq, Args)]
pub struct ShotsOptions {
    /// Zips of maps or mods; with none, the maps of the game or of its -game
    #[arg(value_name = "ZIP", value_hint = ValueHint::FilePath)]
    pub zips: Vec<PathBuf>,
    /// The pictures' size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// The pictures' kind
    #[arg(long, value_name = "jpg|png", default_value = "jpg", value_parser = web_format)]
    pub format: Format,
    /// The folder for the pictures, index.html and index.json
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub output: PathBuf,
}

/// What `temblor capture` films.
#[derive(Debug, Clone, PartialEq, Args)]
pub struct CaptureOptions {
    /// One of the game's demos by name, or a .dem file
    #[arg(long, value_name = "NAME", value_hint = ValueHint::FilePath)]
    pub demo: String,
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "60", value_parser = rate)]
    pub fps: f64,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// Where in the demo to start, as in 90 or 1:30
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub from: Option<f64>,
    /// Where in the demo to stop
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub to: Option<f64>,
    /// A video, such as run.mp4, or a folder for numbered PNG files and a WAV file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub output: PathBuf,
}

fn web_format(text: &str) -> Result<Format, &'static str> {
    Format::named(text, JPEG_QUALITY).filter(|&format| format != Format::Tga).ok_or("expected jpg or png")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (1.0..=1000.0).contains(rate)).ok_or("expected a number from 1 to 1000")
}

fn time(text: &str) -> Result<f64, &'static str> {
    parse_time(text).ok_or("expected SECONDS or MINUTES:SECONDS")
}
