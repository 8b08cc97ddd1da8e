//! Whether a map was built to be seen through its liquids. If not, what lies behind a surface is never drawn.

use temblor_formats::Bsp;
use temblor_formats::bsp::{Contents, Leaf, Liquid, TextureKind};

/// Leafs and bytes of rows to look at. A map with more than enough of a liquid to use these up has shown what it is.
const MOST_STEPS: usize = 1 << 27;

/// For each [`Liquid`], whether one of its leafs sees a leaf with other contents, or it has no leafs.
pub fn see_through_liquids(map: &Bsp) -> [bool; 4] {
    let leafs = &map.leafs[1..=map.visible_leaf_count];
    let mut verdicts: [Option<bool>; 4] = [None; 4];
    let (mut row, mut steps) = (Vec::new(), 0);
    for (index, leaf) in leafs.iter().enumerate() {
        let Some(liquid) = liquid_in(map, leaf) else { continue };
        let verdict = &mut verdicts[liquid as usize];
        if verdict.is_none_or(|sees| !sees && steps < MOST_STEPS) {
            map.visible_from(index + 1, &mut row);
            let groups = row.iter().zip(leafs.chunks(8)).filter(|&(&bits, _)| bits != 0);
            let seen = groups
                .flat_map(|(&bits, group)| (0..).zip(group).filter(move |(bit, _)| bits >> bit & 1 != 0));
            steps += row.len();
            *verdict = Some(seen.inspect(|_| steps += 1).any(|(_, other)| other.contents != leaf.contents));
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

/// Comparing each with each would take many minutes.
#[test]
fn a_map_that_is_all_lava_is_judged_in_a_moment() {
    let mut map = Bsp::parse(&temblor_testkit::TestGame::end_map().build().bsp).unwrap();
    let lava = Leaf { contents: Contents::LAVA, visibility_offset: None, ..map.leafs[1].clone() };
    (map.leafs, map.visible_leaf_count) = (vec![lava; 500_001], 500_000);
    let started = std::time::Instant::now();
    assert_eq!(see_through_liquids(&map), [true, true, false, true]);
    assert!(started.elapsed().as_secs() < 60);
}
