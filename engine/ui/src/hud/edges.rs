//! The styles that set the status bar's pictures along the window's edges, and leave the middle clear.

use temblor_assets::Hud;
use temblor_canvas::{Color, Vec2, vec2};

use super::inventory::{self, AMMO_KINDS, AMMO_WIDTH, KEYS, has};
use super::status_bar::{FIGURE, draw_ammo, draw_armor, draw_health, wears_armor};
use super::{Detail, scores};
use crate::Host;
use crate::pen::{Pen, area, point};
use crate::scale::{CLASSIC, Scales};
use crate::variables::{HUDSTYLE, SCR_HUDASPECT, SCR_SBARALPHA};

const MARGIN: i32 = 6;
/// From one large figure to the one above it.
const STOREY: i32 = 27;
/// A weapon's width on the inventory bar, and its height.
const WEAPON: [i32; 2] = [24, 16];
/// The part of that bar which is behind one count of ammunition.
const COUNT: [i32; 2] = [42, 11];

/// Numbered as Ironwail's `hudstyle` is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Classic,
    /// The counts of ammunition are between the corners, if they fit.
    Corners,
    Sides,
    QuakeWorld,
}

impl Style {
    pub fn new(host: &Host<'_>) -> Self {
        match host.console.variables.number(&HUDSTYLE) as i32 {
            ..=0 => Self::Classic,
            1 => Self::Corners,
            2 => Self::Sides,
            3.. => Self::QuakeWorld,
        }
    }
}

pub fn draw(window: &mut Pen<'_>, scales: &Scales, host: &Host<'_>, style: Style, detail: Detail) {
    let width = match host.console.variables.number(&SCR_HUDASPECT) {
        aspect if aspect > 0.0 => (scales.window.y * aspect).max(CLASSIC.x * scales.hud).min(scales.window.x),
        _ => scales.window.x,
    };
    // Its units start at the foot of the window.
    let corner = vec2((scales.window.x - width) / 2.0, scales.window.y).floor();
    let pen = &mut window.part(corner, scales.hud, vec2(width, scales.window.y) / scales.hud);
    let (right, middle) = (pen.width - MARGIN, pen.width / 2);

    let (ground, left) = match style {
        Style::QuakeWorld => (-24, middle - CLASSIC.x as i32 / 2),
        _ => (-24 - MARGIN, MARGIN),
    };
    let mut items_y = ground - WEAPON[1] - 3;
    if style == Style::QuakeWorld {
        draw_armor(pen, left, ground, host);
        draw_health(pen, left + 112, ground, host);
        draw_ammo(pen, left + 224, ground, host);
    } else {
        draw_health(pen, left, ground, host);
        if wears_armor(host.status) {
            draw_armor(pen, left, ground - STOREY, host);
            items_y -= STOREY;
        }
        draw_ammo(pen, right - FIGURE, ground, host);
    }
    if detail != Detail::Full {
        return;
    }

    draw_items(pen, left, items_y, host);
    let fits_between = pen.width >= 2 * (FIGURE + 2 * MARGIN) + AMMO_KINDS * COUNT[0];
    let (columns, x, bottom) = match style {
        Style::Corners if fits_between => (AMMO_KINDS, middle - 2 * COUNT[0], -MARGIN),
        Style::QuakeWorld => (1, pen.width - COUNT[0], ground),
        _ => (2, right - 2 * COUNT[0], ground - 3),
    };
    let top = bottom - AMMO_KINDS / columns * COUNT[1];
    for kind in 0..AMMO_KINDS {
        draw_count(pen, x + kind % columns * COUNT[0], top + kind / columns * COUNT[1], kind, host);
    }
    draw_weapons(pen, top.min(ground) - 3, host);
    if host.status.scores.len() > 1 {
        // They are at the right end of a classic bar.
        let corner = point(left - 190, items_y - 12);
        scores::draw_leaders(&mut pen.part(corner, 1.0, Vec2::ZERO), host.status);
    }
}

fn draw_items(pen: &mut Pen<'_>, mut x: i32, y: i32, host: &Host<'_>) {
    let (status, hud) = (host.status, host.assets.files.hud());
    let keys_left_out = KEYS.into_iter().filter(|key| hud == Hud::Hipnotic && has(status, key.0));
    for (_, _, name) in keys_left_out.chain(inventory::items(status, hud)) {
        pen.picture(x, y, name);
        x += pen.image(name).map_or(0, |picture| picture.size.x as i32 + 1);
    }
}

fn draw_count(pen: &mut Pen<'_>, x: i32, y: i32, kind: i32, host: &Host<'_>) {
    if let Some(bar) = pen.image(inventory::background(host.status, host.assets.files.hud())) {
        let tint = Color::WHITE.faded(host.console.variables.number(&SCR_SBARALPHA));
        pen.part_of(&bar, area(3 + kind * AMMO_WIDTH, 0, COUNT[0], COUNT[1]), point(x, y), tint);
    }
    inventory::draw_ammo_count(pen, x + 7, y, host.status, kind);
}

/// Each has its own place up the right edge, in the order of the inventory bar.
fn draw_weapons(pen: &mut Pen<'_>, bottom: i32, host: &Host<'_>) {
    inventory::each_weapon(host.status, host.assets.files.hud(), |along, name| {
        let width = pen.image(name).map_or(0, |picture| picture.size.x as i32);
        pen.picture(pen.width - width, bottom - (along / WEAPON[0] + 1) * WEAPON[1], name);
    });
}
