//! Which image each part of a model wears, and where those are found.

use temblor_formats::mesh::{MeshFormat, Surface, sidecars};
use temblor_formats::{Mdl, MeshModel, Picture};

use super::replacing::Listings;
use super::{directory, stem};
use crate::error::AssetError;
use crate::{ArtFiles, Assets, ImageFile, ImageKind};

/// A skin runs through so many images, at 10 Hz.
const SLOTS: usize = 4;
/// Game code names a skin by a byte.
const MOST_SKINS: usize = 256;

/// A paletted image.
#[derive(Debug, Clone, PartialEq)]
pub enum SkinPicture {
    /// One of the MDL's `skin_images`.
    Own(usize),
    Lmp(Picture),
    /// None: the vertices' colours show.
    Plain,
    /// What wears it is not drawn.
    Hidden,
}

/// One image of a model.
#[derive(Debug, Clone, PartialEq)]
pub struct SkinImage {
    /// Shown if it can be decoded.
    pub files: Option<ArtFiles>,
    /// What a player's shirt and trousers add to `files`, each times its colour.
    pub clothes: [Option<ImageFile>; 2],
    /// Shown otherwise.
    pub picture: SkinPicture,
}

impl From<SkinPicture> for SkinImage {
    fn from(picture: SkinPicture) -> Self {
        Self { files: None, clothes: [None, None], picture }
    }
}

/// A model's images, and the outfits that they make up. There is at least one of each.
#[derive(Debug, Clone, PartialEq)]
pub struct Wardrobe {
    pub images: Vec<SkinImage>,
    /// Each has an index in `images` for each part of the model.
    pub outfits: Vec<Vec<u32>>,
    /// Each skin's outfits.
    skins: Vec<[u32; SLOTS]>,
}

impl Wardrobe {
    /// Each image is an outfit.
    pub(super) fn of_mdl(mdl: &Mdl) -> Self {
        let skin = |skin: usize| {
            std::array::from_fn(|slot| mdl.skin_image_at(skin, (slot as f64 + 0.5) / 10.0) as u32)
        };
        Self {
            images: (0..mdl.skin_images.len()).map(|image| SkinPicture::Own(image).into()).collect(),
            outfits: (0..mdl.skin_images.len() as u32).map(|image| vec![image]).collect(),
            skins: (0..mdl.skins.len()).map(skin).collect(),
        }
    }

    pub(super) fn plain(parts: usize) -> Self {
        Self {
            images: vec![SkinPicture::Plain.into()],
            outfits: vec![vec![0; parts]],
            skins: vec![[0; SLOTS]],
        }
    }

    /// The index in `outfits` for `skin` at `time`. A skin that does not exist gives skin 0.
    #[inline]
    pub fn outfit_at(&self, skin: usize, time: f64) -> u32 {
        self.skins.get(skin).unwrap_or(&self.skins[0])[(time * 10.0) as usize % SLOTS]
    }

    /// Whether `part` has an image in its first skin.
    pub fn covers(&self, part: usize) -> bool {
        self.images[self.outfits[0][part] as usize] != SkinPicture::Plain.into()
    }
}

/// The place of `item` in `list`, which gains it if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> u32 {
    list.iter().position(|own| *own == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    }) as u32
}

/// Finds the images of the model in the file `name`.
pub(super) struct Dresser<'a> {
    pub assets: &'a Assets,
    pub listings: &'a Listings<'a>,
    pub name: &'a str,
}

impl Dresser<'_> {
    /// The images that replace an MDL's own, if any do. Those in a lower game folder belong to another model.
    pub fn mdl(&self, mdl: &Mdl, own: &Wardrobe) -> Option<Wardrobe> {
        let (mut dressed, rank) = (None, self.listings.rank_of(self.name)?);
        for (skin, images) in mdl.skins.iter().enumerate() {
            for (member, image) in images.clone().enumerate() {
                let stems = [format!("{}_{skin}_{member}", self.name), format!("{}_{skin}", self.name)];
                let stems = &stems[usize::from(images.len() == 1)..];
                if let Some(found) = stems.iter().find_map(|stem| self.true_color(stem, rank)) {
                    let wardrobe: &mut Wardrobe = dressed.get_or_insert_with(|| own.clone());
                    wardrobe.images[image] = SkinImage { picture: SkinPicture::Own(image), ..found };
                }
            }
        }
        dressed
    }

    pub fn mesh(&self, model: &MeshModel) -> Wardrobe {
        let mut wardrobe = Wardrobe { images: Vec::new(), outfits: Vec::new(), skins: Vec::new() };
        for skin in 0..MOST_SKINS {
            let listed = self.skin_file(skin);
            let found =
                model.surfaces.iter().map(|surface| self.images_of(model.format, surface, skin, &listed));
            let found: Vec<Vec<u32>> = found
                .map(|images| images.into_iter().map(|image| place_in(&mut wardrobe.images, image)).collect())
                .collect();
            if skin > 0 && found.iter().all(Vec::is_empty) {
                break;
            }
            let outfits = std::array::from_fn(|slot| {
                let image = |(part, images): (usize, &Vec<u32>)| match wardrobe.skins.first() {
                    _ if !images.is_empty() => images[slot % images.len()],
                    Some(first) => wardrobe.outfits[first[slot] as usize][part],
                    None => place_in(&mut wardrobe.images, SkinPicture::Plain.into()),
                };
                let outfit = found.iter().enumerate().map(image).collect();
                place_in(&mut wardrobe.outfits, outfit)
            });
            wardrobe.skins.push(outfits);
        }
        if wardrobe.images.is_empty() { Wardrobe::plain(0) } else { wardrobe }
    }

    /// The entries of the skin's `.skin` file. One in a lower game folder belongs to another model.
    fn skin_file(&self, skin: usize) -> Vec<(String, String)> {
        let names = [self.name, stem(self.name)].map(|start| format!("{start}_{skin}.skin"));
        let own_rank = self.listings.rank_of(self.name).unwrap_or(0);
        let name = names.iter().find(|name| self.listings.rank_of(name).is_some_and(|rank| rank >= own_rank));
        let text = name.and_then(|name| self.assets.warnings.or_ignore(self.assets.read(name)));
        sidecars::skin(&text.unwrap_or_default())
    }

    /// The images that `surface` runs through in `skin`, if it has any.
    fn images_of(
        &self,
        format: MeshFormat,
        surface: &Surface,
        skin: usize,
        listed: &[(String, String)],
    ) -> Vec<SkinImage> {
        let named = |(_, image): &(String, String)| {
            if image.to_ascii_lowercase().ends_with("common/nodraw") {
                return Some(SkinPicture::Hidden.into());
            }
            let found = self.places(image).iter().find_map(|stem| self.image(stem));
            if found.is_none() {
                self.assets.warnings.ignore(&AssetError::NotFound(image.clone()));
            }
            found
        };
        let own = listed
            .iter()
            .filter(|(name, image)| name.eq_ignore_ascii_case(&surface.name) && !image.is_empty());
        let named: Vec<SkinImage> = own.take(SLOTS).filter_map(named).collect();
        if !named.is_empty() {
            return named;
        }
        let mut stems = vec![self.name.to_owned()];
        if format == MeshFormat::Md3 {
            stems.extend(self.places(&surface.name));
        }
        stems.extend(self.places(&surface.material));
        let numbered = |stem: &String| {
            let run = |width: usize| -> Vec<SkinImage> {
                (0..SLOTS)
                    .map_while(|slot| self.image(&format!("{stem}_{skin:0width$}_{slot:0width$}")))
                    .collect()
            };
            let single =
                || self.image(&format!("{stem}_{skin}")).or_else(|| self.image(stem).filter(|_| skin == 0));
            [2, 1].into_iter().map(run).find(|run| !run.is_empty()).or_else(|| Some(vec![single()?]))
        };
        stems.iter().find_map(numbered).unwrap_or_default()
    }

    /// Where an image that a model calls `material` may be, the best first.
    fn places(&self, material: &str) -> Vec<String> {
        let extension = crate::folder::extension(material);
        let is_image = extension == "lmp" || ImageKind::EXTENSIONS.contains(&extension.as_str());
        let material = if is_image { stem(material) } else { material };
        let folders = [directory(self.name), "", "progs", "textures", "textures/models"];
        // Exporters also write the path that the image had on the artist's disk.
        let file = material.rsplit_once(['/', '\\']).map(|(_, file)| format!("{}/{file}", folders[0]));
        folders
            .iter()
            .filter(|_| !material.is_empty())
            .map(|folder| format!("{folder}/{material}"))
            .chain(file)
            .collect()
    }

    fn image(&self, stem: &str) -> Option<SkinImage> {
        let lmp = format!("{stem}.lmp");
        let lmp_rank = self.listings.rank_of(&lmp);
        self.true_color(stem, lmp_rank.unwrap_or(0)).or_else(|| {
            let picture = lmp_rank.and_then(|_| self.assets.warnings.or_ignore(self.assets.picture(&lmp)));
            Some(SkinPicture::Lmp(picture?).into())
        })
    }

    fn true_color(&self, stem: &str, least_rank: usize) -> Option<SkinImage> {
        let files = Some(self.assets.art_files(stem, least_rank)?);
        let clothes =
            ["shirt", "pants"].map(|end| self.assets.image_file(&format!("{stem}_{end}"), least_rank));
        Some(SkinImage { files, clothes, picture: SkinPicture::Plain })
    }
}
