//! Records may share what they list, but not so as to make a small file a vast map.

use super::Bsp;
use crate::error::{FormatError, Result};

/// How often each thing may be used, on average. Compilers use it once.
const MOST_USES: u64 = 4;
/// So many more uses cost next to nothing, of what is gone through once and of what every trace goes through.
const SPARE: u64 = 1 << 20;
const SPARE_CLIP_NODES: u64 = 1 << 16;

/// `node_paths` and `clip_paths` count the ways from a root to each node.
pub(super) fn check(map: &Bsp, node_paths: &[u32], clip_paths: &[u32]) -> Result<()> {
    let sum = |paths: &[u32]| paths.iter().copied().map(u64::from).sum();
    let of_nodes =
        map.nodes.iter().zip(node_paths).map(|(node, &paths)| node.faces.len() as u64 * u64::from(paths));
    let of_leafs = map.leafs.iter().map(|leaf| leaf.faces.len() as u64);
    let of_models = map.models.iter().map(|model| model.faces.len() as u64);
    let samples =
        (0..map.faces.len()).flat_map(|face| map.light_layers(face)).map(|(_, samples)| samples.len() as u64);
    // Walks take both sides of a node, so shared nodes could make one last for ever.
    let allowed = |count: usize| count as u64 * MOST_USES;
    let uses: [(&str, u64, u64); 6] = [
        ("nodes", sum(node_paths), allowed(map.nodes.len())),
        ("clip nodes", sum(clip_paths), allowed(map.clip_nodes.len()) + SPARE_CLIP_NODES),
        ("faces", of_nodes.fold(0, u64::saturating_add), allowed(map.faces.len()) + SPARE),
        ("faces", of_models.sum(), allowed(map.faces.len()) + SPARE),
        ("leaf faces", of_leafs.sum(), allowed(map.leaf_faces.len()) + SPARE),
        ("light samples", samples.sum(), allowed(map.lighting.len()) + SPARE),
    ];
    match uses.iter().find(|(_, uses, most)| uses > most) {
        Some((things, ..)) => Err(FormatError::Malformed(format!("it uses its {things} over and over"))),
        None => Ok(()),
    }
}
