#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod animator;
mod error;
mod gpu_mesh;
mod light;
mod model;
mod pose;
mod renderer;
mod rig;
mod scene;
mod variation;

pub use animator::Animator;
pub use error::Error;
pub use gpu_mesh::{CompactMesh, GpuMesh, Vertex};
pub use light::{Fog, Light};
pub use model::{Alpha, Material, Model};
pub use pose::{Joints, Pose};
pub use renderer::{MeshRenderer, Stats};
pub use scene::Scene;
pub use variation::Pass;
pub use {glam, temblor_geometry as geometry, temblor_gfx as gfx, temblor_screenfx as screenfx};

/// Functions to join to a shader of your own.
pub mod wgsl {
    /// Reads a [`GpuMesh::table`](crate::GpuMesh::table), which the shader declares as `table: texture_2d<u32>`.
    ///
    /// ```wgsl
    #[doc = include_str!("shaders/table.wgsl")]
    /// ```
    pub const TABLE: &str = include_str!("shaders/table.wgsl");

    /// Reads what an [`Animator`](crate::Animator) wrote, whose group is set as group 2.
    ///
    /// ```wgsl
    #[doc = include_str!("shaders/skinning.wgsl")]
    /// ```
    pub const SKINNING: &str = include_str!("shaders/skinning.wgsl");
}
