//! The pictures of the menus, and of the screens between levels. Their sizes are those that Quake lays out.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::lettering::Style;
use super::shapes::{blank, block, disc, line, plate, polygon, rim};
use super::{Named, named};
use crate::image::Indexed;
use crate::palette::{GLOW_CYAN, ORANGE, PANEL, RUST, STEEL, VIOLET, YELLOW};

const ENTRY: Style = Style { unit: 1.67, stretch: 2.0, weight: 3.0, gap: 2.0, ramp: PANEL };
const SMALL: Style = Style { unit: 1.34, stretch: 2.0, weight: 2.0, gap: 2.0, ramp: PANEL };
const BANNER: Style = Style { unit: 2.0, stretch: 2.0, weight: 3.0, gap: 3.0, ramp: ORANGE };
const ROW_HEIGHT: usize = 20;

const HEADINGS: [(&str, &str); 9] = [
    ("ttl_sgl", "Single player"),
    ("ttl_cstm", "Controls"),
    ("p_option", "Options"),
    ("p_load", "Load"),
    ("p_save", "Save"),
    ("p_multi", "Multiplayer"),
    ("p_games", "Games"),
    ("pause", "Paused"),
    ("loading", "Loading"),
];
const BANNERS: [(&str, &str); 3] =
    [("complete", "Mission report"), ("finale", "Mission complete"), ("ranking", "Ranking")];
/// Other engines ask for those from `mp_menu` on.
const LISTS: [(&str, &[&str]); 10] = [
    ("mainmenu", &["Single player", "Multiplayer", "Options", "Help", "Quit"]),
    ("menugames", &["Games"]),
    ("menumaps", &["Maps"]),
    ("menudemos", &["Demos"]),
    ("sp_menu", &["New game", "Load", "Save"]),
    ("mp_menu", &["Join a game", "New game", "Setup"]),
    ("netmen3", &["IPX"]),
    ("netmen4", &["TCP/IP"]),
    ("dim_ipx", &["No IPX"]),
    ("dim_tcp", &["No TCP/IP"]),
];

pub fn pictures() -> Vec<Named> {
    let mut all = vec![
        named("ttl_main", logo()),
        named("qplaque", pillar()),
        named("inter", tally_labels()),
        named("bigbox", frame(72, 72)),
        named("menuplyr", pilot()),
    ];
    all.extend(HEADINGS.map(|(name, words)| named(name, heading(words))));
    all.extend(BANNERS.map(|(name, words)| named(name, banner(words))));
    all.extend(LISTS.map(|(name, rows)| named(name, list(rows))));
    all.extend((0..6).map(|step| named(format!("menudot{}", step + 1), cursor(step as f32 / 6.0))));
    all.extend(box_pieces());
    all
}

/// The game's name.
fn logo() -> Indexed {
    let name = Style { unit: 2.5, stretch: 6.0, weight: 5.0, gap: 4.0, ramp: PANEL }.write("Landfall");
    let mut picture = blank(name.width + 2, 27);
    // The moon's surface cuts across the letters, and what is below it is lit by the dusk.
    let two_tone = Indexed::from_fn(name.width, name.height, |x, y| match name[[x, y]] {
        index if y > 12 && (PANEL.at(0)..=PANEL.at(15)).contains(&index) => {
            ORANGE.at((index - PANEL.first).into())
        }
        index => index,
    });
    picture.paste([1, 0], &two_tone);
    picture.emboss(block([2, 24, name.width as i32 - 2, 1]), GLOW_CYAN, 0.7);
    picture
}

/// Words on a steel plate with striped ends.
pub fn heading(words: &str) -> Indexed {
    let words = Style { gap: 3.0, ..SMALL }.write(words);
    let mut picture = blank(words.width + 48, 22);
    let width = picture.width as i32;
    picture.emboss(plate([1, 1, width - 2, 20], 4), STEEL, 0.3);
    for x in [6, width - 18] {
        picture.stripe(block([x, 6, 12, 10]), ORANGE.at(11));
    }
    picture.paste_centred(5, &words);
    picture
}

fn banner(words: &str) -> Indexed {
    let words = BANNER.write(words);
    let mut picture = blank(words.width, 24);
    picture.paste([0, 0], &words).emboss(block([1, 19, words.width as i32 - 2, 1]), GLOW_CYAN, 0.7);
    picture
}

fn list(rows: &[&str]) -> Indexed {
    let mut picture = blank(240, rows.len() * ROW_HEIGHT);
    for (row, words) in rows.iter().enumerate() {
        picture.paste([2, row * ROW_HEIGHT + 3], &ENTRY.write(words));
    }
    picture
}

fn tally_labels() -> Indexed {
    let mut picture = blank(160, 120);
    for (row, label) in ["Time", "Secrets", "Kills"].into_iter().enumerate() {
        picture.paste([24, 12 + 40 * row], &ENTRY.write(label));
    }
    picture
}

/// An arrowhead that nudges toward the chosen row as `phase` goes from 0 to 1.
fn cursor(phase: f32) -> Indexed {
    let arrow = polygon(&[[2, 4], [6, 4], [12, 10], [12, 11], [6, 17], [2, 17], [6, 11], [6, 10]]);
    let swing = (phase * TAU).sin();
    let mut picture = blank(16, ROW_HEIGHT);
    picture.emboss(
        |point: Vec2| arrow(point - Vec2::X * (1.0 + swing.round())),
        GLOW_CYAN,
        0.72 + 0.1 * swing,
    );
    picture
}

/// The sign beside the menus.
fn pillar() -> Indexed {
    let mut picture = blank(32, 144);
    picture.emboss(plate([3, 1, 26, 142], 5), STEEL, 0.3).recess(plate([8, 27, 16, 100], 2), STEEL.at(1));
    let centre = vec2(16.0, 14.0);
    let ring = rim(
        move |point: Vec2| (Vec2::from_angle(0.45).rotate(point - centre) * vec2(0.3, 1.0)).length() - 3.0,
        1.1,
    );
    picture.emboss_shaded(disc(centre, 6.0), VIOLET, |point| 0.7 - 0.04 * (point - centre).element_sum());
    let hidden = |point: Vec2| point.distance(centre) < 6.0 && (point - centre).dot(vec2(0.43, 0.9)) < 0.0;
    picture.paint(|point| (ring(point) < 0.0 && !hidden(point)).then_some(PANEL.at(14)));
    let trace = [
        [16, 30],
        [16, 48],
        [14, 51],
        [18, 55],
        [12, 60],
        [21, 66],
        [10, 73],
        [22, 80],
        [12, 86],
        [19, 91],
        [14, 96],
        [17, 100],
        [16, 103],
        [16, 124],
    ];
    picture.emboss(line(&trace, 1.8), ORANGE, 0.95).stripe(block([8, 131, 16, 7]), ORANGE.at(11));
    picture
}

/// A dark screen in a steel surround.
fn frame(width: i32, height: i32) -> Indexed {
    let mut picture = blank(width as usize, height as usize);
    picture.emboss(plate([2, 2, width - 4, height - 4], 3), STEEL, 0.45);
    picture.fill(plate([5, 5, width - 10, height - 10], 2), STEEL.at(1));
    picture
}

/// A frame cut in nine, which the engine repeats to make boxes of any size.
fn box_pieces() -> Vec<Named> {
    let whole = frame(32, 24);
    let mut pieces = vec![named("box_mm2", whole.crop([8, 8, 16, 8]))];
    for (level, y) in [('t', 0), ('m', 8), ('b', 16)] {
        for (side, x, width) in [('l', 0, 8), ('m', 8, 16), ('r', 24, 8)] {
            pieces.push(named(format!("box_{level}{side}"), whole.crop([x, y, width, 8])));
        }
    }
    pieces
}

/// The player. The engine swaps the rust for the shirt's colour, and the yellow for the trousers'.
fn pilot() -> Indexed {
    let mut picture = blank(48, 56);
    let mirrored =
        |area, chamfer| move |point: Vec2| plate(area, chamfer)(vec2((point.x - 24.0).abs(), point.y));
    picture
        .emboss(mirrored([1, 33, 7, 17], 2), YELLOW, 0.6)
        .emboss(mirrored([1, 49, 9, 6], 2), STEEL, 0.5)
        .emboss(mirrored([10, 19, 5, 14], 2), RUST, 0.6)
        .emboss(mirrored([10, 32, 5, 5], 2), STEEL, 0.5)
        .emboss(plate([15, 15, 18, 18], 3), RUST, 0.7)
        .emboss(mirrored([8, 15, 8, 6], 2), PANEL, 0.75)
        .emboss(block([16, 31, 16, 3]), STEEL, 0.5)
        .emboss(block([21, 21, 6, 4]), STEEL, 0.4)
        .emboss(plate([17, 1, 14, 14], 4), PANEL, 0.8)
        .emboss(plate([19, 6, 10, 5], 1), GLOW_CYAN, 0.5);
    picture
}
