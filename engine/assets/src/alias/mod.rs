//! Models that have frames and skins: MDL, IQM, MD5 and MD3. `docs/models.md` has the rules.

mod frames;
mod replacing;
mod wardrobe;

use std::sync::Arc;

use glam::Vec3;
use temblor_formats::mdl::ModelFlags;
use temblor_formats::mesh::{Clip, MeshFormat, sidecars};
use temblor_formats::{Mdl, MeshModel};
use temblor_geometry::Bounds;

pub use frames::{Frames, ModelFrame, Playback};
pub use wardrobe::{SkinImage, SkinPicture, Wardrobe};

use crate::error::{AssetError, Result};
use crate::{File, SearchPath, folder};

/// The most files that an `.animations` list may name.
const MOST_ANIMATION_FILES: usize = 1024;

/// A model's triangles and poses. Clones share them.
#[derive(Debug, Clone)]
pub enum Body {
    Mdl(Arc<Mdl>),
    Mesh(Arc<MeshModel>),
}

impl Body {
    /// Whether the two are one in memory.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mdl(one), Self::Mdl(other)) => Arc::ptr_eq(one, other),
            (Self::Mesh(one), Self::Mesh(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }

    pub fn pose_count(&self) -> usize {
        match self {
            Self::Mdl(mdl) => mdl.pose_count(),
            Self::Mesh(mesh) => mesh.pose_count(),
        }
    }

    pub(crate) fn is_shared(&self) -> bool {
        match self {
            Self::Mdl(mdl) => Arc::strong_count(mdl) > 1,
            Self::Mesh(mesh) => Arc::strong_count(mesh) > 1,
        }
    }
}

/// A model with frames and skins, whatever its format.
#[derive(Debug, Clone)]
pub struct AliasModel {
    pub body: Body,
    pub flags: ModelFlags,
    /// The box that game code is told of. A replacement keeps that of the MDL, so that play is the same.
    pub mins: Vec3,
    pub maxs: Vec3,
    /// The box around all that is drawn, in any pose.
    pub extent: Bounds,
    pub frames: Frames,
    /// Images from other files are in it only after [`Assets::dress`](crate::Assets::dress).
    pub wardrobe: Wardrobe,
}

impl From<Mdl> for AliasModel {
    fn from(mdl: Mdl) -> Self {
        Self {
            flags: mdl.flags,
            mins: mdl.mins,
            maxs: mdl.maxs,
            extent: Bounds { min: mdl.mins, max: mdl.maxs },
            frames: Frames::of_mdl(&mdl),
            wardrobe: Wardrobe::of_mdl(&mdl),
            body: Body::Mdl(Arc::new(mdl)),
        }
    }
}

impl From<MeshModel> for AliasModel {
    /// Each pose is a frame.
    fn from(model: MeshModel) -> Self {
        let (first, extent) = match &model.skeleton {
            Some(skeleton) => {
                let keyframes = model.keyframes();
                let first =
                    Bounds::around(model.mesh.skinned_positions(&skeleton.skinning_matrices(&keyframes)));
                (first, skeleton.swept_bounds(&model.mesh, &keyframes))
            }
            None => (model.mesh.bounds(), model.mesh.bounds()),
        };
        Self {
            flags: model.flags,
            mins: first.min,
            maxs: first.max,
            extent,
            frames: Frames::one_by_one(&model),
            wardrobe: Wardrobe::plain(model.surfaces.len()),
            body: Body::Mesh(Arc::new(model)),
        }
    }
}

impl AliasModel {
    /// Reads an IQM, MD5 or MD3 with the files that go with it. Faults in those go to `warn`.
    pub(crate) fn load_mesh(
        files: &SearchPath,
        name: &str,
        File { bytes, rank, .. }: &File,
        mut warn: impl FnMut(AssetError),
    ) -> Result<Self> {
        let mut model = MeshModel::parse(bytes).map_err(AssetError::format(name))?;
        if model.surfaces.is_empty() && !model.motion.keys.is_empty() {
            return Err(AssetError::Unusable(name.into(), "it is an animation, with no mesh"));
        }
        // A file in a lower game folder belongs to another model of the same name.
        let beside =
            |name: &str| Ok(files.find(name)?.filter(|file| file.rank >= *rank).map(|file| file.bytes));
        let names = animation_names(name, model.format, beside).unwrap_or_else(|fault| {
            warn(fault);
            Vec::new()
        });
        for name in names {
            let add = |file: File| {
                let added = MeshModel::parse(&file.bytes).and_then(|other| model.add_motion(&other.motion));
                added.map_err(AssetError::format(&name))
            };
            files.read(&name).and_then(add).unwrap_or_else(&mut warn);
        }

        let groups_name = format!("{name}.framegroups");
        let read_groups = |text: Vec<u8>| {
            sidecars::frame_groups(&text, model.pose_count() as u32).map_err(AssetError::format(&groups_name))
        };
        let groups = beside(&groups_name).and_then(|text| text.map(read_groups).transpose());
        let clips: Option<Vec<Clip>> = groups.map_err(warn).ok().flatten();
        let is_own_iqm = folder::extension(name) == "iqm" && model.skeleton.is_some();
        let frames = match clips {
            Some(clips) => Frames::of_clips(&clips).map(Frames::chosen),
            None => Frames::of_clips(&model.motion.clips).filter(|_| is_own_iqm),
        };
        let plain = Self::from(model);
        Ok(Self { frames: frames.unwrap_or(plain.frames), ..plain })
    }
}

/// The files that animate the model `name`: an MD5's own, then those that `NAME.animations` lists.
fn animation_names(
    name: &str,
    format: MeshFormat,
    beside: impl Fn(&str) -> Result<Option<Vec<u8>>>,
) -> Result<Vec<String>> {
    let (own, list_name) = (format!("{}.md5anim", stem(name)), format!("{name}.animations"));
    let has_own = format == MeshFormat::Md5 && beside(&own)?.is_some();
    let listed = sidecars::animations(&beside(&list_name)?.unwrap_or_default());
    if listed.len() > MOST_ANIMATION_FILES {
        return Err(AssetError::Unusable(list_name, "it names more than 1,024 files"));
    }
    let listed = listed.into_iter().map(|file| format!("{}/{file}", directory(name)));
    Ok(has_own.then_some(own).into_iter().chain(listed).collect())
}

fn directory(name: &str) -> &str {
    name.rsplit_once(['/', '\\']).map_or("", |(directory, _)| directory)
}

/// `name` without its extension.
fn stem(name: &str) -> &str {
    name.rsplit_once('.')
        .filter(|(_, extension)| !extension.contains(['/', '\\']))
        .map_or(name, |(stem, _)| stem)
}
