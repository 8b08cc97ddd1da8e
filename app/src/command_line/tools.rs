//! The tools, and the options of each.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueHint};
use temblor_particles::editor::Play;

use super::reference::quake_words;
use super::values::{finite, play, png, rate, size, time, web_format};
use crate::picture_file::Format;

/// What to do instead of playing.
#[derive(Debug, Clone, PartialEq, Subcommand)]
pub enum Tool {
    /// Draw one picture with no window
    #[command(after_help = quake_words())]
    Shot(ShotOptions),
    /// Draw every map, and write a page to browse them in
    #[command(after_help = quake_words())]
    Shots(ShotsOptions),
    /// Make a video of a demo, with its sound
    #[command(after_help = quake_words())]
    Capture(CaptureOptions),
    /// Time every frame of a demo
    #[command(after_help = quake_words())]
    Bench(BenchOptions),
    /// Say what files are, what they lack, and whether they can be used
    #[command(after_help = quake_words())]
    Check(CheckOptions),
    /// Edit an effect, or draw a contact sheet of it
    Fx(FxOptions),
    /// List the graphics adapters, monitors, modes and games of this machine
    Info,
    /// Print a script that completes Temblor's command line in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, for man
    Manual,
    /// Print every console variable and command with its help, as Markdown
    Reference,
}

/// What `temblor shot` draws.
#[derive(Debug, Clone, PartialEq, Args)]
pub struct ShotOptions {
    /// A game's or mod's folder, or a .bsp, .dem, .sav, .pak, .pk3 or .zip to draw
    #[arg(value_hint = ValueHint::AnyPath)]
    pub path: Option<PathBuf>,
    /// The map; the default is the game's first
    #[arg(long, value_name = "NAME", conflicts_with = "demo")]
    pub map: Option<String>,
    /// A demo to take the picture from
    #[arg(long, value_name = "NAME")]
    pub demo: Option<String>,
    /// How far into the demo
    #[arg(long, value_name = "SECONDS", value_parser = finite)]
    pub time: Option<f32>,
    /// Where the eye is; the default is the player's
    #[arg(long, num_args = 3, value_names = ["X", "Y", "Z"], allow_negative_numbers = true, value_parser = finite)]
    #[arg(action = clap::ArgAction::Set)]
    pub at: Option<Vec<f32>>,
    /// Where it looks, in degrees; a positive pitch is down
    #[arg(long, num_args = 2, value_names = ["PITCH", "YAW"], allow_negative_numbers = true, value_parser = finite)]
    #[arg(action = clap::ArgAction::Set)]
    pub look: Option<Vec<f32>>,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// The file to write: a JPEG or TGA if its name ends so, and otherwise a PNG
    #[arg(short, long, value_name = "FILE.png")]
    pub output: PathBuf,
}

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

/// What `temblor bench` times.
#[derive(Debug, Clone, PartialEq, Args)]
pub struct BenchOptions {
    /// One of the game's demos by name, or a .dem file
    #[arg(value_hint = ValueHint::FilePath)]
    pub demo: String,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// Present every frame in a window
    #[arg(long)]
    pub window: bool,
    /// Check every command but draw nothing, which leaves the cost on the CPU
    #[arg(long, conflicts_with = "window")]
    pub no_gpu: bool,
    /// Time each part of the presets, turning them on one after another
    #[arg(long, conflicts_with = "window")]
    pub parts: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// What `temblor check` reads.
#[derive(Debug, Clone, PartialEq, Args)]
pub struct CheckOptions {
    /// A map, model, sprite, image, sound, demo, save, game code, effect, archive or folder
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// What `temblor fx` opens.
#[derive(Debug, Clone, PartialEq, Args)]
pub struct FxOptions {
    /// An effect's .toml file; the editor starts a new one if there is none
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// Write a contact sheet there, and open no window
    #[arg(short, long, value_name = "FILE.png", value_parser = png)]
    pub output: Option<PathBuf>,
    /// How the effect is played; the default is the way that suits it
    #[arg(long, value_name = "HOW", value_parser = play(), ignore_case = true)]
    pub play: Option<Play>,
    /// The count that game code would ask for
    #[arg(long, value_name = "N", default_value = "1", value_parser = finite)]
    pub amount: f32,
    /// Another number gives other particles
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u32,
}
