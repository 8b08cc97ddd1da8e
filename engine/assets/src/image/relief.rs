//! The `_norm` and `_gloss` images that go with a texture or a skin.

use super::catalog::{Catalog, Listed};
use super::{Bitmap, Image, LayerShape};
use crate::error::Warnings;

/// A normal map, a gloss map, or both. Finding them reads nothing.
#[derive(Debug, Clone)]
pub struct ReliefFiles {
    files: [Option<Listed>; 2],
    warnings: Warnings,
}

impl ReliefFiles {
    /// Both as one image, unless neither can be read. Red and green are the normal's lean to the right and up, blue is
    /// the strength of highlights, and alpha their tightness.
    pub fn load(&self) -> Option<Image> {
        let load = |Listed { name, location, .. }: &Listed| {
            self.warnings.or_ignore(location.read().and_then(|bytes| Bitmap::decode(name, &bytes)))
        };
        let images = self.files.each_ref().map(|file| file.as_ref().and_then(load));
        let sizes = images.iter().flatten().map(Bitmap::size);
        let size @ [width, height] = sizes.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])?;
        let [normal, gloss] = images.map(|image| {
            Some(Image { width, height, rgba: image?.top_level(LayerShape::plain(size)).into_owned() })
        });
        Some(Image::from_fn(size, |x, y| {
            let [right, up, ..] = normal.as_ref().map_or([128; 4], |image| image.pixel(x, y));
            let [red, green, blue, tightness] =
                gloss.as_ref().map_or([0, 0, 0, 255], |image| image.pixel(x, y));
            [right, up, ((u16::from(red) + u16::from(green) + u16::from(blue)) / 3) as u8, tightness]
        }))
    }
}

impl Catalog {
    /// `STEM_norm` and `STEM_gloss`, if either is in a game folder of at least `least_rank`.
    pub fn relief_files(&self, stem: &str, least_rank: usize) -> Option<ReliefFiles> {
        let files = ["norm", "gloss"].map(|end| self.find(&format!("{stem}_{end}"), least_rank));
        let is_found = files.iter().any(Option::is_some);
        is_found.then(|| ReliefFiles { files, warnings: self.warnings.clone() })
    }
}
