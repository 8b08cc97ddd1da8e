//! The lower bar: armour, health and ammunition, or the level's counts.

use std::ops::RangeInclusive;

use temblor_assets::Hud;
use temblor_canvas::vec2;
use temblor_client::{Status, stat};
use temblor_console::common::TEAMPLAY;

use super::edges::{self, Style};
use super::inventory::{self, KEYS, has};
use super::numbers::{draw_large, three_places};
use super::{Detail, scores, story};
use crate::Host;
use crate::pen::{Pen, point, width_of};
use crate::scale::{CLASSIC, Scales};
use crate::variables::SCR_SBARALPHA;

pub const BAR_HEIGHT: f32 = 24.0;
/// The width of the picture before each figure, and of the two together.
const ICON: i32 = 24;
pub const FIGURE: i32 = 96;

const INVISIBLE: u32 = 19;
const INVULNERABLE: u32 = 20;
const QUAD: u32 = 22;

/// The values of `teamplay` at which Rogue plays capture the flag.
const ROGUE_FLAG_GAMES: RangeInclusive<f32> = 4.0..=6.0;

/// Item bits and their pictures; the first that is set is shown.
type Icons = &'static [(u32, &'static str)];

const ARMOR: Icons = &[(INVULNERABLE, "disc"), (15, "sb_armor3"), (14, "sb_armor2"), (13, "sb_armor1")];
const ROGUE_ARMOR: Icons = &[(INVULNERABLE, "disc"), (25, "sb_armor3"), (24, "sb_armor2"), (23, "sb_armor1")];
const AMMO: Icons = &[(8, "sb_shells"), (9, "sb_nails"), (10, "sb_rocket"), (11, "sb_cells")];
const ROGUE_AMMO: Icons = &[
    (7, "sb_shells"),
    (8, "sb_nails"),
    (9, "sb_rocket"),
    (10, "sb_cells"),
    (26, "r_ammolava"),
    (27, "r_ammomulti"),
    (28, "r_ammoplasma"),
];
const POWERED_FACES: Icons = &[(QUAD, "face_quad"), (INVISIBLE, "face_invis"), (INVULNERABLE, "face_invul2")];

pub fn draw(window: &mut Pen<'_>, scales: &Scales, host: &Host<'_>, detail: Detail, show_counts: bool) {
    let (status, hud) = (host.status, host.assets.files.hud());
    let opacity = host.console.variables.number(&SCR_SBARALPHA);
    let size = vec2(CLASSIC.x, BAR_HEIGHT);
    let corner =
        |bars_up: f32| vec2(scales.centered(scales.hud).x, scales.window.y - bars_up * size.y * scales.hud);

    let style = Style::new(host);
    if detail == Detail::Full && style == Style::Classic {
        let mut pen = window.part(corner(2.0), scales.hud, size);
        inventory::draw(&mut pen, status, hud, opacity);
        if status.scores.len() > 1 {
            scores::draw_leaders(&mut pen, status);
        }
    } else if detail < Detail::NoBar && style != Style::Classic && !show_counts {
        edges::draw(window, scales, host, style, detail);
    }
    let mut pen = window.part(corner(1.0), scales.hud, size);
    if show_counts {
        pen.faded_picture(0, 0, "scorebar", opacity);
        draw_counts(&mut pen, status);
    } else if detail < Detail::NoBar && style == Style::Classic {
        pen.faded_picture(0, 0, "sbar", opacity);
        // Hipnotic's new weapons have the keys' places in the inventory.
        for ((bit, _, name), y) in KEYS.into_iter().zip([3, 12]) {
            if hud == Hud::Hipnotic && has(status, bit) {
                pen.picture(209, y, name);
            }
        }
        draw_armor(&mut pen, 0, 0, host);
        draw_health(&mut pen, 112, 0, host);
        draw_ammo(&mut pen, 224, 0, host);
    }
}

pub fn wears_armor(status: &Status) -> bool {
    status.stat(stat::ARMOR) > 0 || has(status, INVULNERABLE)
}

pub fn draw_armor(pen: &mut Pen<'_>, x: i32, y: i32, host: &Host<'_>) {
    let (status, is_rogue) = (host.status, host.assets.files.hud() == Hud::Rogue);
    let (armor, invulnerable) = (status.stat(stat::ARMOR), has(status, INVULNERABLE));
    draw_first(pen, x, y, status, if is_rogue { ROGUE_ARMOR } else { ARMOR });
    draw_large(
        pen,
        x + ICON,
        y,
        &three_places(if invulnerable { 666 } else { armor }),
        invulnerable || armor <= 25,
    );
}

pub fn draw_health(pen: &mut Pen<'_>, x: i32, y: i32, host: &Host<'_>) {
    let (status, teamplay) = (host.status, host.console.variables.number(&TEAMPLAY));
    if host.assets.files.hud() == Hud::Rogue
        && status.scores.len() > 1
        && ROGUE_FLAG_GAMES.contains(&teamplay)
    {
        scores::draw_team(&mut pen.part(point(0, y), 1.0, CLASSIC), x, status)
    } else {
        draw_face(pen, x, y, status)
    }
    let health = status.stat(stat::HEALTH);
    draw_large(pen, x + ICON, y, &three_places(health), health <= 25);
}

pub fn draw_ammo(pen: &mut Pen<'_>, x: i32, y: i32, host: &Host<'_>) {
    let (ammo, is_rogue) = (host.status.stat(stat::AMMO), host.assets.files.hud() == Hud::Rogue);
    draw_first(pen, x, y, host.status, if is_rogue { ROGUE_AMMO } else { AMMO });
    draw_large(pen, x + ICON, y, &three_places(ammo), ammo <= 10);
}

fn draw_first(pen: &mut Pen<'_>, x: i32, y: i32, status: &Status, icons: Icons) -> bool {
    icons.iter().find(|(bit, _)| has(status, *bit)).is_some_and(|(_, name)| pen.picture(x, y, name))
}

fn draw_face(pen: &mut Pen<'_>, x: i32, y: i32, status: &Status) {
    if has(status, INVISIBLE) && has(status, INVULNERABLE) {
        pen.picture(x, y, "face_inv2");
    } else if !draw_first(pen, x, y, status, POWERED_FACES) {
        let pain = if status.time <= status.pain_until { "_p" } else { "" };
        let wounds = 5 - (status.stat(stat::HEALTH) / 20).clamp(0, 4);
        pen.picture(x, y, format_args!("face{pain}{wounds}"));
    }
}

fn draw_counts(pen: &mut Pen<'_>, status: &Status) {
    let time = story::clock(status.time);
    let title = story::level_title(status, (pen.columns() - 3) as usize - time.len());
    let [secrets, kills] = story::counts(status);
    for (y, left, right) in
        [(4, title, time), (12, format!("Kills {kills}").into(), format!("Secrets {secrets}"))]
    {
        pen.text(8, y, left);
        pen.text(pen.width - 8 - width_of(&right), y, right);
    }
}
