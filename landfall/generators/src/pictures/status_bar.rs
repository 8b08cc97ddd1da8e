//! `gfx.wad`: the status bar, its numbers, and the helmet that shows how the suit is holding up.

use glam::{Vec2, vec2};

use super::icons::{self, AMMUNITION};
use super::lettering::Style;
use super::shapes::{blank, block, line, plate};
use super::{Named, named};
use crate::image::Indexed;
use crate::palette::{BLUE, GLOW_CYAN, GLOW_FIRE, GLOW_RED, ORANGE, PANEL, RED, Ramp, STEEL, VIOLET, YELLOW};

const DIGITS: Style = Style { unit: 2.34, stretch: 6.0, weight: 4.0, gap: 0.0, ramp: PANEL };
const FLOOR: u8 = STEEL.at(1);

/// The visor's colour and brightness, from unhurt to nearly dead.
const VISORS: [(Ramp, f32); 5] =
    [(GLOW_CYAN, 0.65), (GLOW_CYAN, 0.5), (GLOW_FIRE, 0.7), (GLOW_FIRE, 0.45), (GLOW_RED, 0.4)];
/// Each loss of health adds one.
const CRACKS: [&[[i32; 2]]; 4] = [
    &[[18, 8], [15, 11], [16, 13]],
    &[[15, 11], [12, 12], [10, 16]],
    &[[6, 8], [8, 11], [6, 14]],
    &[[8, 11], [12, 12], [11, 8]],
];

pub fn pictures() -> Vec<Named> {
    let mut all = vec![
        named("sbar", vitals_bar()),
        named("ibar", inventory_bar()),
        named("scorebar", bar(&[[3, 2, 314, 20]])),
        named("backtile", backtile()),
        named("num_colon", figure(':', 16, PANEL)),
        named("num_slash", figure('/', 16, PANEL)),
    ];
    for (set, ramp) in [("num", PANEL), ("anum", RED)] {
        all.extend(('0'..='9').map(|digit| named(format!("{set}_{digit}"), figure(digit, 24, ramp))));
        all.push(named(format!("{set}_minus"), figure('-', 24, ramp)));
    }
    all.extend(faces());
    all.extend(icons::pictures());
    all
}

fn figure(character: char, width: usize, ramp: Ramp) -> Indexed {
    let stretch = if width < 24 { 0.0 } else { DIGITS.stretch };
    let mut picture = blank(width, 24);
    picture.paste_centred(2, &Style { ramp, stretch, ..DIGITS }.write(&character.to_string()));
    picture
}

/// A steel strip with `windows` sunk into it.
fn bar(windows: &[[i32; 4]]) -> Indexed {
    let mut picture = blank(320, 24);
    picture.emboss(block([0, 0, 320, 24]), STEEL, 0.3);
    for &window in windows {
        picture.recess(plate(window, 2), FLOOR);
    }
    picture
}

fn vitals_bar() -> Indexed {
    let mut picture = bar(&[[1, 1, 98, 21], [111, 1, 100, 21], [223, 1, 97, 21]]);
    for x in [102, 214] {
        picture.stripe(block([x, 3, 6, 18]), ORANGE.at(10));
    }
    picture
}

/// Four counts of ammunition above seven weapons, then keys and powers.
fn inventory_bar() -> Indexed {
    let mut picture = blank(320, 24);
    picture.emboss(plate([0, 8, 320, 32], 4), STEEL, 0.22);
    for (slot, ramp) in (0..).zip(AMMUNITION.map(|(_, ramp)| ramp)) {
        picture.fill(plate([5 + 48 * slot, -1, 40, 20], 4), STEEL.at(3));
        picture.emboss(block([37 + 48 * slot, 2, 3, 5]), ramp, 0.7);
    }
    picture.fill(plate([2, 10, 316, 13], 3), FLOOR);
    for x in [24, 48, 72, 96, 120, 144, 192, 224, 288] {
        picture.fill(block([x, 12, 1, 9]), STEEL.at(3));
    }
    picture
}

fn backtile() -> Indexed {
    let mut picture = Indexed::new(64, 64, STEEL.at(0));
    picture.emboss(plate([1, 1, 62, 62], 4), STEEL, 0.15);
    picture
}

fn faces() -> Vec<Named> {
    let mut faces = vec![
        named("face_quad", helmet(PANEL, (BLUE, 0.9), 0)),
        named("face_invul2", helmet(YELLOW, (GLOW_FIRE, 0.85), 0)),
        named("face_invis", helmet(VIOLET, (GLOW_CYAN, 0.3), 0)),
        named("face_inv2", helmet(VIOLET, (GLOW_FIRE, 0.85), 0)),
    ];
    for (cracks, visor) in VISORS.into_iter().enumerate() {
        faces.push(named(format!("face{}", cracks + 1), helmet(PANEL, visor, cracks)));
        faces.push(named(format!("face_p{}", cracks + 1), helmet(RED, (GLOW_FIRE, 0.9), cracks)));
    }
    faces
}

fn helmet(shell: Ramp, (visor, brightness): (Ramp, f32), cracks: usize) -> Indexed {
    let mut picture = blank(24, 24);
    let dome = |point: Vec2| plate([3, 2, 18, 19], 4)(point).max(point.distance(vec2(12.0, 12.0)) - 10.2);
    picture
        .emboss(plate([1, 9, 22, 7], 1), STEEL, 0.6)
        .emboss_shaded(dome, shell, |point| 0.98 - 0.012 * point.element_sum() - 0.04 * cracks as f32)
        .fill(block([11, 2, 2, 5]), ORANGE.at(11))
        .emboss_shaded(plate([5, 8, 14, 8], 2), visor, |point| brightness - 0.04 * (point.y - 12.0))
        .fill(block([7, 9, 3, 1]), visor.shade(1.0))
        .emboss(plate([9, 18, 6, 4], 1), STEEL, 0.5);
    for crack in &CRACKS[..cracks] {
        picture.fill(line(crack, 1.0), STEEL.at(1));
    }
    picture
}
