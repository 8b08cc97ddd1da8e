//! What the renderer hands back with a frame.

use std::time::Duration;

/// A finished picture: opaque RGBA rows from the top.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Capture {
    pub size: [u32; 2],
    pub rgba: Vec<u8>,
}

/// The parts of a frame on the GPU, in their order. `occluders` and `occlusion` are left out where occlusion
/// culling would not pay, and `effects` where there is no warp, gamma or contrast.
pub const PASSES: [&str; 5] = ["culling", "occluders", "occlusion", "scene", "effects"];

/// What a frame cost.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    /// A multi-draw counts once.
    pub draws: u32,
    /// Those of `draws` that were of MDL models.
    pub model_draws: u32,
    /// The map's are counted after the GPU's culling if the settings ask for speeds, and otherwise before it.
    pub triangles: u64,
    /// About how many occlusion culling left out of a recent frame, if it is at work in this one.
    pub hidden_triangles: Option<u64>,
    /// The tiles of shadow maps that were drawn anew.
    pub shadow_tiles: u32,
    pub bytes_uploaded: u64,
    pub texture_uploads: u32,
    pub pipelines_built: u32,
    pub cpu_time: Duration,
    /// Each of the [`PASSES`] of a recent frame, where the GPU has timers and the settings ask for speeds. Not
    /// every report has them, and no two have those of the same frame.
    pub gpu_times: Option<[Duration; PASSES.len()]>,
    /// The picture, if the frame asked for it.
    pub capture: Option<Capture>,
}
