//! The options of the effect editor.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use temblor_particles::editor::Play;

use super::finite;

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

fn png(text: &str) -> Result<PathBuf, &'static str> {
    text.to_ascii_lowercase()
        .ends_with(".png")
        .then(|| text.into())
        .ok_or("expected a name that ends in .png")
}

fn play() -> impl TypedValueParser<Value = Play> {
    PossibleValuesParser::new(["once", "held", "flying", "line"]).map(|word| {
        match &*word.to_ascii_lowercase() {
            "once" => Play::Once,
            "held" => Play::Held,
            "flying" => Play::Flying,
            _ => Play::Line,
        }
    })
}
