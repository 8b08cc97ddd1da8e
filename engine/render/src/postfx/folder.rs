//! Reading what a chain is made of, and noticing when any of it is saved.

use std::collections::HashMap;

use temblor_assets::{Assets, FileStamp};
use temblor_canvas::Image;

use super::palette;
use super::text::LONGEST_SIDE;

/// Where a game keeps the chains and shaders of `r_postfx`.
pub const POSTFX_FOLDER: &str = "postfx";
const MOST_PICTURES: usize = 16;

/// Every file that was asked for, found or not, as it was then.
#[derive(Default)]
pub struct Stamps(Vec<(String, Option<FileStamp>)>);

impl Stamps {
    pub fn are_stale(&self, assets: &Assets) -> bool {
        self.0.iter().any(|(path, then)| assets.files.stamp(path) != *then)
    }
}

/// The `postfx` folder of the search path.
pub struct Folder<'a> {
    assets: &'a Assets,
    pub stamps: Stamps,
    pictures: HashMap<String, Image>,
}

pub fn path(name: &str) -> String {
    format!("{POSTFX_FOLDER}/{name}")
}

impl<'a> Folder<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self { assets, stamps: Stamps::default(), pictures: HashMap::new() }
    }

    fn find(&mut self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.stamps.0.push((path(name), self.assets.files.stamp(&path(name))));
        Ok(self.assets.files.find(&path(name)).map_err(|error| error.to_string())?.map(|file| file.bytes))
    }

    pub fn text(&mut self, name: &str) -> Result<Option<String>, String> {
        let text = self.find(name)?.map(String::from_utf8).transpose();
        text.map_err(|_| format!("{}: save it as UTF-8 text", path(name)))
    }

    /// The picture in a file, or one of those made from the palette.
    pub fn picture(&mut self, name: &str) -> Result<Image, String> {
        let key = name.to_ascii_lowercase();
        if let Some(known) = self.pictures.get(&key) {
            return Ok(known.clone());
        }
        let picture = match key.as_str() {
            _ if self.pictures.len() == MOST_PICTURES => {
                return Err(format!("a chain may use at most {MOST_PICTURES} pictures"));
            }
            "palette" => palette::row(&self.assets.palette),
            "nearest" => palette::nearest(&self.assets.palette),
            _ => {
                let missing =
                    || format!("`{name}` is not a target, `palette`, `nearest` or a file in postfx/");
                decode(&self.find(name)?.ok_or_else(missing)?)
                    .map_err(|error| format!("{}: {error}", path(name)))?
            }
        };
        Ok(self.pictures.entry(key).or_insert(picture).clone())
    }

    /// The names that `r_postfx` would find here.
    pub fn chains(&self) -> Vec<String> {
        ["toml", "wgsl"]
            .iter()
            .flat_map(|extension| self.assets.files.list(POSTFX_FOLDER, extension))
            .collect()
    }
}

/// A small file can hold a vast picture, so its header is read first.
fn decode(file: &[u8]) -> Result<Image, Box<dyn std::error::Error>> {
    let (width, height) =
        image::ImageReader::new(std::io::Cursor::new(file)).with_guessed_format()?.into_dimensions()?;
    if width.max(height) > LONGEST_SIDE {
        return Err(format!("a picture's sides may be at most {LONGEST_SIDE}").into());
    }
    Ok(Image::decode(file)?)
}
