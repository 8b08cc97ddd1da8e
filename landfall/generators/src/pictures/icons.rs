//! The status bar's weapons and items. Landfall uses the first of each kind; the rest are there for mods.

use glam::{Vec2, vec2};

use super::shapes::{Shape, blank, block, disc, line, plate, polygon, rim};
use super::{Named, named};
use crate::image::Indexed;
use crate::palette::{
    self, BLUE, GLOW_CYAN, GREEN, MAGENTA, ORANGE, PANEL, RED, Ramp, STEEL, VIOLET, YELLOW,
};

/// Each kind's name on the bar, and its colour.
pub const AMMUNITION: [(&str, Ramp); 4] =
    [("shells", GLOW_CYAN), ("nails", ORANGE), ("rocket", RED), ("cells", VIOLET)];

/// Each place's name, with the length and bore of its gun's barrel, and its kind of ammunition.
const WEAPONS: [(&str, i32, i32, usize); 7] = [
    ("shotgun", 10, 2, 0),
    ("sshotgun", 10, 6, 1),
    ("nailgun", 6, 2, 1),
    ("snailgun", 10, 4, 1),
    ("rlaunch", 6, 6, 2),
    ("srlaunch", 10, 6, 2),
    ("lightng", 10, 4, 3),
];

const BOLT: &[[i32; 2]] = &[[14, 6], [8, 14], [11, 14], [10, 20], [16, 12], [13, 12]];

pub fn pictures() -> Vec<Named> {
    let mut all = Vec::new();
    for (name, length, bore, ammunition) in WEAPONS {
        let gun = gun(length, bore, AMMUNITION[ammunition].1);
        let shifted = |steps| gun.map(|index| palette::shift(index, steps));
        all.push(named(format!("inv_{name}"), shifted(-4)));
        all.extend(
            (1..)
                .zip([5, 3, 1, 0, 2])
                .map(|(step, glare)| named(format!("inva{step}_{name}"), shifted(glare))),
        );
        all.push(named(format!("inv2_{name}"), gun));
    }
    for (kind, (name, ramp)) in AMMUNITION.into_iter().enumerate() {
        all.push(named(format!("sb_{name}"), if kind % 3 == 0 { cell(ramp) } else { charges(ramp) }));
    }
    all.extend(
        (1..).zip([ORANGE, YELLOW, RED]).map(|(grade, ramp)| named(format!("sb_armor{grade}"), shield(ramp))),
    );
    all.extend([("sb_key1", STEEL), ("sb_key2", YELLOW)].map(|(name, ramp)| named(name, key_card(ramp))));
    let powers = [("sb_invis", VIOLET), ("sb_invuln", YELLOW), ("sb_suit", GREEN), ("sb_quad", BLUE)];
    all.extend(
        powers.map(|(name, ramp)| named(name, badge([16, 16], rim(disc(vec2(8.0, 8.5), 4.0), 3.0), ramp))),
    );
    all.extend(
        (1..=4).map(|rune| named(format!("sb_sigil{rune}"), badge([8, 16], plate([1, 4, 6, 9], 3), MAGENTA))),
    );
    all.extend(warnings());
    all
}

/// What other engines show while reading the disc, short of memory, cut off, or slow.
fn warnings() -> [Named; 4] {
    let centre = Vec2::splat(12.0);
    [
        named("disc", badge([24, 24], rim(disc(centre, 6.0), 6.0), YELLOW)),
        named("ram", badge([32, 32], rim(plate([8, 8, 16, 16], 2), 5.0), RED)),
        named(
            "net",
            badge([32, 32], line(&[[3, 16], [10, 16], [14, 6], [18, 26], [22, 16], [29, 16]], 3.0), RED),
        ),
        named("turtle", badge([32, 32], polygon(&[[8, 4], [24, 4], [8, 28], [24, 28]]), ORANGE)),
    ]
}

fn badge([width, height]: [usize; 2], shape: impl Shape, ramp: Ramp) -> Indexed {
    let mut picture = blank(width, height);
    picture.emboss(shape, ramp, 0.75);
    picture
}

fn gun(length: i32, bore: i32, accent: Ramp) -> Indexed {
    let mut picture = badge([24, 16], polygon(&[[5, 9], [9, 9], [7, 14], [3, 14]]), STEEL);
    picture
        .emboss(plate([12, 7 - bore / 2, length, bore], 0), STEEL, 0.75)
        .emboss(plate([2, 4, 13, 6], 2), PANEL, 0.8)
        .fill(block([5, 6, 7, 2]), accent.shade(0.65))
        .fill(block([10 + length, 7 - bore / 2, 2, bore]), accent.shade(0.75));
    picture
}

fn cell(ramp: Ramp) -> Indexed {
    let mut picture = badge([24, 24], block([10, 3, 4, 3]), STEEL);
    picture.emboss(plate([6, 5, 12, 16], 2), ramp, 0.45).fill(polygon(BOLT), ramp.shade(1.0));
    picture
}

fn charges(ramp: Ramp) -> Indexed {
    let mut picture = blank(24, 24);
    for x in [4, 13] {
        picture.emboss(plate([x, 3, 7, 16], 3), ramp, 0.75).emboss(block([x, 11, 7, 10]), STEEL, 0.7);
        picture.fill(block([x, 17, 7, 1]), STEEL.at(3));
    }
    picture
}

fn shield(ramp: Ramp) -> Indexed {
    let mut picture =
        badge([24, 24], polygon(&[[4, 5], [12, 3], [20, 5], [20, 14], [12, 22], [4, 14]]), PANEL);
    picture.fill(polygon(&[[6, 8], [12, 12], [18, 8], [18, 12], [12, 17], [6, 12]]), ramp.at(10));
    picture
}

fn key_card(ramp: Ramp) -> Indexed {
    let mut picture = badge([16, 16], plate([2, 4, 12, 9], 1), ramp);
    picture.fill(block([2, 6, 12, 2]), STEEL.at(1));
    picture
}
