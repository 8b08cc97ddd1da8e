//! The upper bar: weapons, ammunition, keys, powers and runes.
//!
//! The mission packs give some item bits other meanings, so each has its own tables of bit, place and picture.

use std::fmt::Arguments;

use temblor_assets::Hud;
use temblor_client::{Status, stat};

use super::numbers::three_places;
use crate::art::glyph;
use crate::pen::Pen;

/// An item's bit, its x on the bar, and its picture.
type Icon = (u32, i32, &'static str);

const GRENADE_LAUNCHER: u32 = 4;
const PROXIMITY_GUN: u32 = 16;

const WEAPONS: [Icon; 7] = [
    (0, 0, "shotgun"),
    (1, 24, "sshotgun"),
    (2, 48, "nailgun"),
    (3, 72, "snailgun"),
    (GRENADE_LAUNCHER, 96, "rlaunch"),
    (5, 120, "srlaunch"),
    (6, 144, "lightng"),
];
const HIPNOTIC_WEAPONS: [Icon; 2] = [(23, 176, "laser"), (7, 200, "mjolnir")];
/// These show, over the ordinary weapon, only while in hand.
const ROGUE_WEAPONS: [Icon; 5] = [
    (12, 48, "r_lava"),
    (13, 72, "r_superlava"),
    (14, 96, "r_gren"),
    (15, 120, "r_multirock"),
    (16, 144, "r_plasma"),
];

pub const KEYS: [Icon; 2] = [(17, 192, "sb_key1"), (18, 208, "sb_key2")];
const POWERS: [Icon; 4] =
    [(19, 224, "sb_invis"), (20, 240, "sb_invuln"), (21, 256, "sb_suit"), (22, 272, "sb_quad")];
const RUNES: [Icon; 4] =
    [(28, 288, "sb_sigil1"), (29, 296, "sb_sigil2"), (30, 304, "sb_sigil3"), (31, 312, "sb_sigil4")];
const HIPNOTIC_POWERS: [Icon; 2] = [(24, 288, "sb_wsuit"), (25, 304, "sb_eshld")];
const ROGUE_POWERS: [Icon; 2] = [(29, 288, "r_shield1"), (30, 304, "r_agrav1")];

pub const AMMO_KINDS: i32 = 4;
/// From one count of ammunition to the next, along the top of the bar.
pub const AMMO_WIDTH: i32 = 48;
const ICON_Y: i32 = 8;
const FLASH_SECONDS: f64 = 1.0;

pub fn has(status: &Status, bit: u32) -> bool {
    status.items >> bit & 1 != 0
}

fn in_hand(status: &Status, bit: u32) -> bool {
    status.stat(stat::ACTIVE_WEAPON) == 1 << bit
}

fn powered_weapon(status: &Status, hud: Hud) -> Option<Icon> {
    ROGUE_WEAPONS.into_iter().find(|icon| hud == Hud::Rogue && in_hand(status, icon.0))
}

/// The bar's picture.
pub fn background(status: &Status, hud: Hud) -> &'static str {
    match (hud, powered_weapon(status, hud)) {
        (Hud::Rogue, Some(_)) => "r_invbar1",
        (Hud::Rogue, None) => "r_invbar2",
        _ => "ibar",
    }
}

pub fn draw(pen: &mut Pen<'_>, status: &Status, hud: Hud, opacity: f32) {
    pen.faded_picture(0, 0, background(status, hud), opacity);
    each_weapon(status, hud, |x, name| _ = pen.picture(x, ICON_Y, name));
    (0..AMMO_KINDS).for_each(|kind| draw_ammo_count(pen, 10 + AMMO_WIDTH * kind, 0, status, kind));
    for (_, x, name) in items(status, hud) {
        pen.picture(x, ICON_Y, name);
    }
}

/// Gives the x on the bar and the picture of each weapon that the player has. A later one covers an earlier.
pub fn each_weapon(status: &Status, hud: Hud, mut visit: impl FnMut(i32, Arguments<'_>)) {
    let of_pack = HIPNOTIC_WEAPONS.into_iter().chain(shared_slot(status)).filter(|_| hud == Hud::Hipnotic);
    for (bit, x, name) in WEAPONS.into_iter().chain(of_pack).filter(|icon| has(status, icon.0)) {
        match flash(status, bit) {
            Some(step) => visit(x, format_args!("inva{step}_{name}")),
            None if in_hand(status, bit) => visit(x, format_args!("inv2_{name}")),
            None => visit(x, format_args!("inv_{name}")),
        }
    }
    if let Some((_, x, name)) = powered_weapon(status, hud) {
        visit(x, format_args!("{name}"));
    }
}

pub fn draw_ammo_count(pen: &mut Pen<'_>, x: i32, y: i32, status: &Status, kind: i32) {
    let gold = |place: u8| if place == b' ' { place } else { place - b'0' + glyph::GOLD_ZERO };
    pen.glyphs(x, y, three_places(status.stat(stat::SHELLS + kind as u8).max(0)).map(gold));
}

/// The keys, powers and runes that the player has and that have a place on this bar.
pub fn items(status: &Status, hud: Hud) -> impl Iterator<Item = Icon> {
    let items: [&[Icon]; 3] = match hud {
        Hud::Standard => [&KEYS, &POWERS, &RUNES],
        Hud::Hipnotic => [&POWERS, &HIPNOTIC_POWERS, &RUNES],
        Hud::Rogue => [&KEYS, &POWERS, &ROGUE_POWERS],
    };
    items.into_iter().flatten().copied().filter(|icon| has(status, icon.0))
}

/// Hipnotic's proximity gun shares the grenade launcher's place, with a picture of both for each being in front.
fn shared_slot(status: &Status) -> Option<Icon> {
    let launcher_in_front = in_hand(status, GRENADE_LAUNCHER) || flash(status, GRENADE_LAUNCHER).is_some();
    has(status, PROXIMITY_GUN).then_some(match has(status, GRENADE_LAUNCHER) {
        false => (PROXIMITY_GUN, 96, "prox"),
        true if launcher_in_front => (GRENADE_LAUNCHER, 96, "gren_prox"),
        true => (PROXIMITY_GUN, 96, "prox_gren"),
    })
}

/// Which of its five pictures a weapon that was just picked up is at.
fn flash(status: &Status, bit: u32) -> Option<u32> {
    let age = status.time - status.item_times[bit as usize];
    (age < FLASH_SECONDS).then_some((age * 10.0) as u32 % 5 + 1)
}
