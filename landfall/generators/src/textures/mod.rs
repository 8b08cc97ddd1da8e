//! The maps' textures.

use crate::pipeline::Output;

/// Makes `Output::new(crate::maps::WAD, files::wad(..))`.
pub fn generate() -> Vec<Output> {
    Vec::new()
}
