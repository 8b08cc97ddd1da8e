//! Whether a map was built to be seen through its liquids. If not, what lies behind a surface is never drawn.

use temblor_formats::Bsp;
use temblor_formats::bsp::{Contents, Leaf, Liquid, TextureKind};

/// For each [`Liquid`], whether one of its leafs sees a leaf with other contents, or it has no leafs.
pub fn see_through_liquids(map: &Bsp) -> [bool; 4] {
    let leafs = &map.leafs[1..=map.visible_leaf_count];
    let mut verdicts = [None; 4];
    let mut row = Vec::new();
    for (index, leaf) in leafs.iter().enumerate() {
        let Some(liquid) = liquid_in(map, leaf) else { continue };
        let verdict = &mut verdicts[liquid as usize];
        if *verdict != Some(true) {
            map.visible_from(index + 1, &mut row);
            let groups = row.iter().zip(leafs.chunks(8)).filter(|&(&bits, _)| bits != 0);
            let mut seen = groups
                .flat_map(|(&bits, group)| (0..).zip(group).filter(move |(bit, _)| bits >> bit & 1 != 0));
            *verdict = Some(seen.any(|(_, other)| other.contents != leaf.contents));
        }
    }
    verdicts.map(|verdict| verdict.unwrap_or(true))
}

fn liquid_in(map: &Bsp, leaf: &Leaf) -> Option<Liquid> {
    match leaf.contents {
        Contents::SLIME => Some(Liquid::Slime),
        Contents::LAVA => Some(Liquid::Lava),
        // Teleporters are filled with water; only their surface tells them apart.
        Contents::WATER => map.faces_in_leaf(leaf).iter().find_map(|&face| {
            match map.face_texture(&map.faces[face as usize]).kind {
                TextureKind::Liquid(liquid @ (Liquid::Water | Liquid::Teleporter)) => Some(liquid),
                _ => None,
            }
        }),
        _ => None,
    }
}
