//! Reads the values of the tools' options.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use temblor_particles::editor::Play;

use crate::host::parse_time;
use crate::picture_file::{Format, parse_size};

/// Of the pictures that tools write.
pub const JPEG_QUALITY: u8 = 90;

pub fn finite(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number: &f32| number.is_finite()).ok_or("expected a number")
}

pub fn size(text: &str) -> Result<[u32; 2], &'static str> {
    parse_size(text).ok_or("expected WIDTHxHEIGHT, each from 1 to 8192, as in 1920x1080")
}

pub fn web_format(text: &str) -> Result<Format, &'static str> {
    Format::named(text, JPEG_QUALITY).filter(|&format| format != Format::Tga).ok_or("expected jpg or png")
}

pub fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (1.0..=1000.0).contains(rate)).ok_or("expected a number from 1 to 1000")
}

pub fn time(text: &str) -> Result<f64, &'static str> {
    parse_time(text).ok_or("expected SECONDS or MINUTES:SECONDS")
}

pub fn png(text: &str) -> Result<PathBuf, &'static str> {
    text.to_ascii_lowercase()
        .ends_with(".png")
        .then(|| text.into())
        .ok_or("expected a name that ends in .png")
}

pub fn play() -> impl TypedValueParser<Value = Play> {
    PossibleValuesParser::new(["once", "held", "flying", "line"]).map(|word| {
        match &*word.to_ascii_lowercase() {
            "once" => Play::Once,
            "held" => Play::Held,
            "flying" => Play::Flying,
            _ => Play::Line,
        }
    })
}
