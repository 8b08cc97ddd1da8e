//! The files that stand in for a level's textures, sprites and lamps. `docs/art.md` lists the places.

use std::sync::{Arc, OnceLock};

use md5::{Digest, Md5};
use rayon::prelude::*;
use temblor_formats::bsp::{Texture, TextureKind};
use temblor_formats::lamps::Lamp;
use temblor_formats::{Bsp, Sprite, crc16};

use crate::image::Catalog;
use crate::{ArtFiles, Assets, ImageFile, Model, ReliefFiles, map};

/// id's maps use some names for two pictures. Packs tell them apart by these longer names; the number is the start
/// of the MD5 digest of the picture.
const NAMESAKES: [(&str, &str, u32); 8] = [
    ("metal5_2", "metal5_2_arc", 0x23e9_58bd),
    ("metal5_2", "metal5_2_x", 0xcf5d_c736),
    ("metal5_4", "metal5_4_arc", 0x1b5f_e3c4),
    ("metal5_4", "metal5_4_double", 0x2f77_6c12),
    ("metal5_8", "metal5_8_back", 0xc777_6fb8),
    ("metal5_8", "metal5_8_rune", 0x3cb7_de0b),
    ("plat_top1", "plat_top1_bolt", 0x3472_d258),
    ("plat_top1", "plat_top1_cable", 0xd1bf_a2a4),
];

/// The CRC of the `sky4` that packs call `sky1`.
const OTHER_SKY4: u16 = 13039;

/// What replaces one of a map's textures.
#[derive(Debug, Clone, PartialEq)]
pub enum TextureFiles {
    Surface(ArtFiles),
    /// A scrolling sky, laid out as the map's is: the front layer on the left.
    Sky(ImageFile),
    /// Its back layer and its front one, of which at least one is there.
    SkyLayers([Option<ImageFile>; 2]),
}

/// The replacements of one model, each with the index of what it replaces, in order.
type Found<Files> = Vec<(u32, Files)>;

/// The replacements for a level's maps and sprites. They are decoded by whoever draws them, so that a large pack
/// never lies in memory. What only real-time light needs is not even looked for until it is asked for.
#[derive(Debug, Clone, Default)]
pub struct Replacements {
    maps: Vec<(Arc<Bsp>, MapFiles)>,
    sprites: Vec<(Arc<Sprite>, Found<ImageFile>)>,
    catalog: Option<Arc<Catalog>>,
}

#[derive(Debug, Clone)]
struct MapFiles {
    name: String,
    /// `None` if replacing was off.
    textures: Option<Found<TextureFiles>>,
    lamps: OnceLock<Option<Vec<Lamp>>>,
}

impl Replacements {
    /// By the index in [`Bsp::textures`], in order.
    pub fn of_map(&self, map: &Arc<Bsp>) -> &[(u32, TextureFiles)] {
        of(&self.maps, map).and_then(|files| files.textures.as_deref()).unwrap_or_default()
    }

    /// By the index in [`Sprite::images`], in order.
    pub fn of_sprite(&self, sprite: &Arc<Sprite>) -> &[(u32, ImageFile)] {
        of(&self.sprites, sprite).map_or(&[], Vec::as_slice)
    }

    /// Looks for the normal and gloss maps of a map's textures, which may have some without being replaced.
    pub fn reliefs_of_map(&self, map: &Arc<Bsp>) -> Vec<(u32, ReliefFiles)> {
        let files = of(&self.maps, map).filter(|files| files.textures.is_some());
        let Some((files, catalog)) = files.zip(self.catalog.as_ref()) else { return Vec::new() };
        for_textures(catalog, &files.name, map, |kind, stem| {
            matches!(kind, TextureKind::Solid | TextureKind::Fence).then(|| catalog.relief_files(stem, 0))?
        })
    }

    /// Looks for those beside `image`. One in a lower game folder belongs to another image.
    pub fn relief_of_image(&self, image: &ImageFile) -> Option<ReliefFiles> {
        self.catalog.as_ref()?.relief_files(image.name.rsplit_once('.')?.0, image.rank)
    }

    /// The lamps of a map's `.rtlights`, which the first call reads. A fault is one of [`Assets::take_warnings`].
    pub fn lamps_of_map(&self, map: &Arc<Bsp>) -> Option<&[Lamp]> {
        let (files, catalog) = of(&self.maps, map).zip(self.catalog.as_ref())?;
        let read = || catalog.warnings.or_ignore(map::lamps(&catalog.files, &files.name)).flatten();
        files.lamps.get_or_init(read).as_deref()
    }
}

fn of<'a, T, Files>(all: &'a [(Arc<T>, Files)], model: &Arc<T>) -> Option<&'a Files> {
    all.iter().find(|(own, _)| Arc::ptr_eq(own, model)).map(|(_, files)| files)
}

impl Assets {
    /// Finds the replacements for `models`, each with the name of its file.
    pub fn replacements<'a>(&self, models: impl IntoIterator<Item = (&'a str, &'a Model)>) -> Replacements {
        let mut all = Replacements { catalog: Some(Arc::clone(&self.images)), ..Replacements::default() };
        for (name, model) in models {
            match model {
                Model::Brush { bsp, .. } if !name.starts_with('*') => {
                    let textures = self.replaces().then(|| self.texture_files(name, bsp));
                    let files = MapFiles { name: name.into(), textures, lamps: OnceLock::new() };
                    all.maps.push((Arc::clone(bsp), files));
                }
                Model::Sprite(sprite) if self.replaces() => {
                    all.sprites.push((Arc::clone(sprite), self.sprite_files(name, sprite)))
                }
                _ => {}
            }
        }
        all
    }

    /// The replacements for the textures of the map in the file `name`, by their indices.
    pub fn texture_files(&self, name: &str, map: &Bsp) -> Vec<(u32, TextureFiles)> {
        for_textures(&self.images, name, map, |kind, stem| self.files_for(kind, stem))
    }

    fn files_for(&self, kind: TextureKind, stem: &str) -> Option<TextureFiles> {
        match kind {
            TextureKind::Solid | TextureKind::Fence => self.art_files(stem, 0).map(TextureFiles::Surface),
            TextureKind::Liquid(_) => {
                self.image_file(stem, 0).map(|base| TextureFiles::Surface(ArtFiles { base, glow: None }))
            }
            TextureKind::Sky => {
                match ["solid", "alpha"].map(|end| self.image_file(&format!("{stem}_{end}"), 0)) {
                    [None, None] => self.image_file(stem, 0).map(TextureFiles::Sky),
                    layers => Some(TextureFiles::SkyLayers(layers)),
                }
            }
        }
    }

    /// Images in a lower game folder belong to another sprite of the same name.
    fn sprite_files(&self, name: &str, sprite: &Sprite) -> Found<ImageFile> {
        let rank = std::cell::LazyCell::new(|| self.files.rank_of(name).unwrap_or(0));
        let find = |(index, (frame, member)): (u32, (usize, Option<usize>))| {
            let stem = member.map_or(format!("{name}_{frame}"), |member| format!("{name}_{frame}_{member}"));
            // Finding the sprite's own rank touches the disk, so it waits until there is an image.
            self.images.find(&stem, 0)?;
            Some((index, self.image_file(&stem, *rank)?))
        };
        (0..).zip(sprite.image_places()).filter_map(find).collect()
    }
}

/// What `look` finds for each texture of the map in the file `name`, in the best of its places.
fn for_textures<Files: Send>(
    catalog: &Catalog,
    name: &str,
    map: &Bsp,
    look: impl Fn(TextureKind, &str) -> Option<Files> + Sync,
) -> Found<Files> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let own = format!("textures/{}", stem.split_once('/').map_or(stem, |(_, rest)| rest));
    let mut directories = vec![own.as_str(), "textures"];
    directories.retain(|directory| catalog.has_any_in(directory));
    if directories.is_empty() {
        return Vec::new();
    }
    let find = |(index, texture): (usize, &Texture)| {
        let names = file_names(texture, &NAMESAKES);
        let mut stems =
            directories.iter().flat_map(|at| names.iter().map(move |name| format!("{at}/{name}")));
        Some((index as u32, stems.find_map(|stem| look(texture.kind, &stem))?))
    };
    map.textures.par_iter().enumerate().filter_map(find).collect()
}

/// What a texture's file may be called, the best first.
fn file_names(texture: &Texture, namesakes: &[(&str, &str, u32)]) -> Vec<String> {
    let (name, pixels) = (texture.name.to_string().replace('*', "#"), &texture.picture.pixels);
    let longer = namesakes.iter().find(|(plain, _, digest)| {
        name.eq_ignore_ascii_case(plain) && Md5::digest(pixels).starts_with(&digest.to_be_bytes())
    });
    match longer {
        Some(&(_, longer, _)) => vec![name, longer.to_owned()],
        None if name.eq_ignore_ascii_case("sky4") && crc16(pixels) == OTHER_SKY4 => vec!["sky1".into(), name],
        None if name.is_empty() => Vec::new(),
        None => vec![name],
    }
}

#[cfg(test)]
mod tests {
    use temblor_testkit::{Brush, MapBuilder};

    use super::*;

    fn texture(name: &str, pixels: &[u8]) -> Texture {
        let map = MapBuilder::new().room(Brush::new([0; 3], [64; 3], "wall")).build();
        let mut texture = Bsp::parse(&map.bsp).unwrap().textures.remove(0);
        (texture.name, texture.picture.pixels) = (name.into(), pixels.to_vec());
        texture
    }

    /// id's pictures cannot be here, so the digests are those of RFC 1321's examples.
    #[test]
    fn pictures_that_share_a_name_are_told_apart_by_their_pixels() {
        let namesakes = [("lift", "lift_cable", 0x9001_5098), ("lift", "lift_bolt", 0x0cc1_75b9)];
        let names = |name, pixels: &[u8]| file_names(&texture(name, pixels), &namesakes);
        assert_eq!(names("LIFT", b"abc"), ["LIFT", "lift_cable"]);
        assert_eq!(names("lift", b"a"), ["lift", "lift_bolt"]);
        assert_eq!([names("lift", b"b"), names("*lift", b"a")], [["lift"], ["#lift"]]);

        let purple = (0..=u16::MAX).map(u16::to_le_bytes).find(|pixels| crc16(pixels) == OTHER_SKY4).unwrap();
        assert_eq!(names("sky4", &purple), ["sky1", "sky4"]);
        assert_eq!(names("sky4", b"a"), ["sky4"]);
    }
}
