//! A chain's text file, as `docs/postfx.md` describes it.

use std::collections::BTreeMap;

use serde::Deserialize;
use temblor_compose::{TargetOptions, TargetSize};
use toml::Spanned;

/// The newest `format` that is understood.
const FORMAT: i64 = 1;
const MOST_BYTES: usize = 64 * 1024;
const MOST_PASSES: usize = 16;
const MOST_TARGETS: usize = 8;
/// Of targets and pictures.
pub const LONGEST_SIDE: u32 = 4096;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChainFile {
    #[serde(rename = "format")]
    _format: Option<std::num::NonZeroU32>,
    #[serde(default)]
    pub hud: bool,
    #[serde(default)]
    pub targets: BTreeMap<Spanned<String>, TargetEntry>,
    #[serde(default, rename = "pass")]
    pub passes: Vec<Spanned<PassEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetEntry {
    scale: Option<f32>,
    height: Option<u32>,
    size: Option<[u32; 2]>,
    #[serde(default)]
    float: bool,
    #[serde(default)]
    keep: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PassEntry {
    pub shader: Option<String>,
    pub effect: Option<String>,
    pub source: Option<String>,
    pub target: Option<String>,
    pub blend: Option<String>,
    #[serde(default)]
    pub values: BTreeMap<String, Setting>,
    #[serde(default)]
    pub textures: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a value is a number, a list of numbers, or a console variable's name in quotes"
)]
pub enum Setting {
    Number(f64),
    Numbers(Vec<f64>),
    Variable(String),
}

/// A chain file's name and text, for messages.
pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn blame(&self, offset: usize, why: impl std::fmt::Display) -> String {
        format!(
            "{}:{}: {why}",
            self.name,
            self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
        )
    }

    pub fn parse(&self) -> Result<ChainFile, String> {
        if self.text.len() > MOST_BYTES {
            return Err(format!("{}: a chain may have at most {MOST_BYTES} bytes", self.name));
        }
        let blame =
            |error: toml::de::Error| self.blame(error.span().map_or(0, |span| span.start), error.message());
        // A newer file would otherwise be refused for its first new key.
        let format = toml::from_str::<toml::Table>(self.text)
            .map_err(blame)?
            .get("format")
            .and_then(toml::Value::as_integer);
        if let Some(format) = format.filter(|&format| format > FORMAT) {
            return Err(format!(
                "{}: format {format} needs a newer Temblor; this one reads format {FORMAT}",
                self.name
            ));
        }
        let file: ChainFile = toml::from_str(self.text).map_err(blame)?;
        if !(1..=MOST_PASSES).contains(&file.passes.len()) || file.targets.len() > MOST_TARGETS {
            return Err(format!(
                "{}: a chain has 1 to {MOST_PASSES} of [[pass]], and up to {MOST_TARGETS} targets",
                self.name
            ));
        }
        Ok(file)
    }
}

impl TargetEntry {
    pub fn options(&self) -> Result<TargetOptions, String> {
        let fits = |side| (1..=LONGEST_SIDE).contains(&side);
        let size = match (self.scale, self.height, self.size) {
            (None, None, None) => TargetSize::Scale(1.0),
            (Some(scale), None, None) if scale > 0.0 && scale <= 1.0 => TargetSize::Scale(scale),
            (None, Some(height), None) if fits(height) => TargetSize::Height(height),
            (None, None, Some(size)) if size.into_iter().all(fits) => TargetSize::Fixed(size),
            _ => {
                return Err(format!(
                    "a target has one of `scale` (above 0, up to 1), `height` and `size` (from 1 to {LONGEST_SIDE})"
                ));
            }
        };
        Ok(TargetOptions { size, float: self.float, keep: self.keep })
    }
}
