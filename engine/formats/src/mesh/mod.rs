//! IQM, MD5 and MD3: models of several surfaces whose skins are in other files. All three give a [`MeshModel`].

mod iqm;
mod md3;
mod md5;
mod motion;
pub mod sidecars;

use temblor_geometry::{Mesh, Skeleton, Transform};

pub use motion::{Clip, Motion};

use crate::FormatError;
use crate::error::{Result, at_most, describe};
use crate::mdl::ModelFlags;
use crate::reader::Reader;

/// The most joints of a skeleton.
pub const MAX_JOINTS: usize = 4096;
/// The most surfaces of a model.
pub const MAX_SURFACES: usize = 1024;
/// The most triangles of a model.
pub const MAX_TRIANGLES: usize = 1 << 22;
/// The most vertices of a model, counted again in each frame of an MD3.
pub const MAX_VERTICES: usize = 1 << 23;
/// The most joints of a model, counted again in each frame.
pub const MAX_KEYS: usize = 1 << 21;
/// The most named animations of a model, from all its files.
pub const MAX_CLIPS: usize = 1 << 16;

/// What a [`MeshModel`] was read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MeshFormat {
    /// With its version, 1 or 2.
    Iqm(u32),
    Md5,
    Md3,
}

/// What goes with one of a mesh's parts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Surface {
    pub name: String,
    /// The name of its image, as the file has it.
    pub material: String,
}

/// A skeletal or morphing model. A file of animation alone gives one with no vertices and no skeleton.
#[derive(Debug, Clone, PartialEq)]
pub struct MeshModel {
    pub format: MeshFormat,
    pub flags: ModelFlags,
    /// It has normals. It has influences if there is a skeleton, and otherwise a shape for each pose.
    pub mesh: Mesh,
    /// In step with the mesh's parts.
    pub surfaces: Vec<Surface>,
    pub skeleton: Option<Skeleton>,
    /// With a skeleton, this has its joints.
    pub motion: Motion,
}

impl MeshModel {
    /// Whether `bytes` start as one of the three formats does.
    pub fn recognizes(bytes: &[u8]) -> bool {
        bytes.starts_with(iqm::MAGIC) || bytes.starts_with(md3::MAGIC) || md5::recognizes(bytes)
    }

    /// Reads an `.iqm`, `.md3`, `.md5mesh` or `.md5anim` file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut model = if bytes.starts_with(iqm::MAGIC) {
            iqm::parse(bytes)?
        } else if bytes.starts_with(md3::MAGIC) {
            md3::parse(bytes)?
        } else if md5::recognizes(bytes) {
            md5::parse(bytes)?
        } else {
            let found = describe(Reader::new(bytes, "header").array()?);
            return Err(FormatError::WrongKind { expected: "an IQM, MD5 or MD3 model", found });
        };
        model.mesh.check()?;
        if model.mesh.shapes[0].normals.is_empty() {
            model.mesh.smooth_normals();
        }
        if let Some(skeleton) = &model.skeleton {
            skeleton.check(&model.mesh, &[])?;
            let own = std::mem::replace(&mut model.motion, Motion::of(skeleton));
            model.add_motion(&own)?;
        }
        Ok(model)
    }

    /// Adds the frames of `motion` after its own.
    pub fn add_motion(&mut self, motion: &Motion) -> Result<()> {
        let no_skeleton = || FormatError::Malformed("the model has no skeleton to animate".into());
        self.motion.append(motion, self.skeleton.as_ref().ok_or_else(no_skeleton)?)
    }

    /// The number of poses, which is at least 1.
    pub fn pose_count(&self) -> usize {
        if self.skeleton.is_some() { self.motion.frame_count().max(1) } else { self.mesh.shapes.len() }
    }

    /// The skeleton's poses, one after another. With no animation, it rests.
    pub fn keyframes(&self) -> std::borrow::Cow<'_, [Transform]> {
        match &self.skeleton {
            Some(skeleton) if self.motion.keys.is_empty() => skeleton.rest_pose().into(),
            _ => self.motion.keys.as_slice().into(),
        }
    }

    fn empty(format: MeshFormat) -> Self {
        Self {
            format,
            flags: ModelFlags::empty(),
            mesh: Mesh { parts: Vec::new(), ..Mesh::new(Vec::new(), Vec::new()) },
            surfaces: Vec::new(),
            skeleton: None,
            motion: Motion::default(),
        }
    }

    /// Adds a surface whose triangles are clockwise, as all three formats have them.
    fn add_surface(&mut self, surface: Surface, clockwise: impl Iterator<Item = [u32; 3]>) -> Result<()> {
        let first = self.mesh.triangles.len() as u32;
        self.mesh.triangles.extend(clockwise.map(|[a, b, c]| [a, c, b]));
        at_most("the number of triangles", self.mesh.triangles.len(), MAX_TRIANGLES)?;
        self.mesh.parts.push(first..self.mesh.triangles.len() as u32);
        self.surfaces.push(surface);
        Ok(())
    }
}

impl From<temblor_geometry::Error> for FormatError {
    fn from(error: temblor_geometry::Error) -> Self {
        Self::Malformed(error.to_string())
    }
}
