//! What is drawn for a model: another model of the same name, and images from other files. A server needs neither.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use temblor_formats::{Mdl, MeshModel};

use super::wardrobe::Dresser;
use super::{AliasModel, Body, stem};
use crate::assets::lock;
use crate::error::{AssetError, Result};
use crate::{Assets, Model, SearchPath, folder};

/// What follows an MDL's name, less its extension, in the name of a model that replaces it. The best is first.
const REPLACEMENTS: [&str; 4] = ["/tris.iqm", ".iqm", ".md3", ".md5mesh"];

/// Tells which files exist, listing each directory once. Nearly all that are asked for do not.
pub(super) struct Listings<'a> {
    files: &'a SearchPath,
    directories: Mutex<FxHashMap<String, Arc<Listing>>>,
}

/// Names are in lower case.
struct Listing {
    ranks: FxHashMap<String, usize>,
    folders: FxHashSet<String>,
}

impl Listings<'_> {
    pub fn rank_of(&self, name: &str) -> Option<usize> {
        let name = name.to_ascii_lowercase();
        let parts = folder::parts(&name).ok()?;
        let (file, directory) = parts.split_last()?;
        let exists = |depth: usize| self.of(&directory[..depth]).folders.contains(directory[depth]);
        (0..directory.len()).all(exists).then(|| self.of(directory).ranks.get(*file).copied())?
    }

    fn of(&self, directory: &[&str]) -> Arc<Listing> {
        let list = |directory: &String| {
            let files = self.files.files_in(directory).into_iter().rev();
            let ranks = files.map(|(rank, name, _)| (name.to_ascii_lowercase(), rank)).collect();
            Arc::new(Listing { ranks, folders: self.files.folders_in(directory) })
        };
        Arc::clone(lock(&self.directories).entry(directory.join("/")).or_insert_with_key(list))
    }
}

impl Assets {
    /// Readies `models`, each with the name of its file, for drawing, on all cores. Gives them their images, and if
    /// `enhanced`, puts an IQM, MD3 or MD5 in the place of an MDL of the same name.
    pub fn dress<'a>(&self, models: impl IntoIterator<Item = (&'a str, &'a mut Model)>, enhanced: bool) {
        let listings = Listings { files: &self.files, directories: Mutex::default() };
        let aliases = models.into_iter().filter_map(|(name, model)| match model {
            Model::Alias(alias) => Some((name, alias)),
            _ => None,
        });
        aliases.collect::<Vec<(&str, &mut Arc<AliasModel>)>>().into_par_iter().for_each(|(name, alias)| {
            let dresser = Dresser { assets: self, listings: &listings, name };
            let dressed = match &alias.body {
                Body::Mdl(mdl) => enhanced.then(|| dresser.replacement(mdl, alias)).flatten().or_else(|| {
                    let wardrobe = self.replaces().then(|| dresser.mdl(mdl, &alias.wardrobe))??;
                    Some(AliasModel { wardrobe, ..AliasModel::clone(alias) })
                }),
                Body::Mesh(mesh) => Some(dresser.dressed(mesh, alias)),
            };
            if let Some(dressed) = dressed {
                *alias = Arc::new(dressed);
            }
        });
    }
}

impl Dresser<'_> {
    /// Warns of each material that has no image.
    fn dressed(&self, mesh: &MeshModel, bare: &AliasModel) -> AliasModel {
        let wardrobe = self.mesh(mesh);
        let uncovered = mesh.surfaces.iter().enumerate().filter(|&(part, _)| !wardrobe.covers(part));
        let mut missing: Vec<String> =
            uncovered.map(|(_, surface)| format!("{:?}", surface.material)).collect();
        missing.dedup();
        if !missing.is_empty() && mesh.mesh.colors.is_empty() {
            self.assets.warnings.add(format!("{} has no image for {}", self.name, missing.join(", ")));
        }
        AliasModel { wardrobe, ..bare.clone() }
    }

    /// The best that is fit to stand in. One in a lower game folder belongs to another model of the same name.
    fn replacement(&self, mdl: &Mdl, original: &AliasModel) -> Option<AliasModel> {
        let own_rank = self.listings.rank_of(self.name)?;
        let names = REPLACEMENTS.iter().map(|end| format!("{}{end}", stem(self.name)));
        let ranked = names.filter_map(|name| Some((self.listings.rank_of(&name)?, name)));
        let mut ranked: Vec<(usize, String)> = ranked.filter(|&(rank, _)| rank >= own_rank).collect();
        ranked.sort_by_key(|&(rank, _)| Reverse(rank));
        let fit = |(_, name): &(usize, String)| {
            self.assets.warnings.or_ignore(Dresser { name, ..*self }.stand_in(mdl))
        };
        let found = ranked.iter().find_map(fit)?;
        Some(AliasModel { flags: original.flags, mins: original.mins, maxs: original.maxs, ..found })
    }

    /// This model with the frames of `mdl`, unless a player would be better off with that.
    fn stand_in(&self, mdl: &Mdl) -> Result<AliasModel> {
        let unfit = |cause: &'static str| Err(AssetError::Unusable(self.name.into(), cause));
        let Model::Alias(bare) = self.assets.model(self.name)? else {
            return unfit("it is no IQM, MD5 or MD3");
        };
        let Body::Mesh(mesh) = &bare.body else { return unfit("it is no IQM, MD5 or MD3") };
        if mesh.mesh.triangles.is_empty() {
            return unfit("it has no triangles");
        }
        if mesh.skeleton.is_some() && mesh.motion.keys.is_empty() && mdl.pose_count() > 1 {
            return unfit("it has no animation");
        }
        let dressed = self.dressed(mesh, &bare);
        if mesh.mesh.colors.is_empty() && !(0..mesh.surfaces.len()).any(|part| dressed.wardrobe.covers(part))
        {
            return unfit("it has no skin");
        }
        Ok(AliasModel { frames: dressed.frames.standing_in(mesh, mdl), ..dressed })
    }
}
