//! The upper bar: weapons, ammunition, keys, powers and runes.
//!
//! The mission packs give some item bits other meanings, so each has its own tables of bit, place and picture.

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

const ICON_Y: i32 = 8;
const FLASH_SECONDS: f64 = 1.0;

pub fn has(status: &Status, bit: u32) -> bool {
    status.items >> bit & 1 != 0
}

fn in_hand(status: &Status, bit: u32) -> bool {
    status.stat(stat::ACTIVE_WEAPON) == 1 << bit
}

pub fn draw(pen: &mut Pen<'_>, status: &Status, hud: Hud, opacity: f32) {
    let powered = ROGUE_WEAPONS.iter().find(|icon| hud == Hud::Rogue && in_hand(status, icon.0));
    let background = match (hud, powered) {
        (Hud::Rogue, Some(_)) => "r_invbar1",
        (Hud::Rogue, None) => "r_invbar2",
        _ => "ibar",
    };
    pen.faded_picture(0, 0, background, opacity);

    WEAPONS.into_iter().for_each(|weapon| draw_weapon(pen, status, weapon));
    if hud == Hud::Hipnotic {
        HIPNOTIC_WEAPONS
            .into_iter()
            .chain(shared_slot(status))
            .for_each(|weapon| draw_weapon(pen, status, weapon));
    }
    if let Some(&(_, x, name)) = powered {
        pen.picture(x, ICON_Y, name);
    }

    for (slot, number) in (0..).zip(stat::SHELLS..=stat::CELLS) {
        let gold = |place: u8| if place == b' ' { place } else { place - b'0' + glyph::GOLD_ZERO };
        pen.glyphs(10 + 48 * slot, 0, three_places(status.stat(number).max(0)).map(gold));
    }

    let items: [&[Icon]; 3] = match hud {
        Hud::Standard => [&KEYS, &POWERS, &RUNES],
        Hud::Hipnotic => [&POWERS, &HIPNOTIC_POWERS, &RUNES],
        Hud::Rogue => [&KEYS, &POWERS, &ROGUE_POWERS],
    };
    for &(_, x, name) in items.into_iter().flatten().filter(|icon| has(status, icon.0)) {
        pen.picture(x, ICON_Y, name);
    }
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

fn draw_weapon(pen: &mut Pen<'_>, status: &Status, (bit, x, name): Icon) {
    if has(status, bit) {
        match flash(status, bit) {
            Some(step) => pen.picture(x, ICON_Y, format_args!("inva{step}_{name}")),
            None if in_hand(status, bit) => pen.picture(x, ICON_Y, format_args!("inv2_{name}")),
            None => pen.picture(x, ICON_Y, format_args!("inv_{name}")),
        };
    }
}
