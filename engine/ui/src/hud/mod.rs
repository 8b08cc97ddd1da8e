//! What is drawn over a level, from the client's [`Status`](temblor_client::Status).

mod edges;
mod inventory;
mod numbers;
mod scores;
mod status_bar;
mod story;

use temblor_canvas::{Color, Vec2};
use temblor_client::{Intermission, stat};
use temblor_console::common::VIEWSIZE;
use temblor_csqc::Csqc;

pub use self::story::{clock, level_time, title_on_one_line};
use crate::Host;
use crate::pen::{Pen, area};
use crate::scale::Scales;
use crate::variables::{CROSSHAIR, SCR_SBARALPHA, SHOWPAUSE};

/// The top of the pause and loading plaques.
pub const PLAQUE_Y: i32 = 76;

/// How much `viewsize` leaves out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Full,
    NoInventory,
    NoBar,
    /// No crosshair or messages either.
    Photo,
}

impl Detail {
    pub fn new(host: &Host<'_>) -> Self {
        match host.console.variables.number(&VIEWSIZE) {
            130.0.. => Self::Photo,
            120.0.. => Self::NoBar,
            110.0.. => Self::NoInventory,
            _ => Self::Full,
        }
    }
}

/// Quake ends the view above an opaque status bar, which moves all of it up by half of the bar; here the world
/// stays, and so does the aim.
pub fn weapon_lift(host: &Host<'_>) -> f32 {
    let bars = match Detail::new(host) {
        _ if host.console.variables.number(&SCR_SBARALPHA) < 1.0 => 0.0,
        _ if edges::Style::new(host) != edges::Style::Classic => 0.0,
        Detail::Full => 2.0,
        Detail::NoInventory => 1.0,
        Detail::NoBar | Detail::Photo => 0.0,
    };
    let scales = Scales::new(host);
    bars * status_bar::BAR_HEIGHT * scales.hud / 2.0 / scales.window.y
}

/// Draws what `csqc` does not. When `covered` by a menu or the console, the middle of the window is left clear.
pub fn draw(
    window: &mut Pen<'_>,
    scales: &Scales,
    host: &Host<'_>,
    csqc: &Csqc,
    scores_held: bool,
    covered: bool,
) {
    let (status, detail) = (host.status, Detail::new(host));
    let scores = scores_held || (status.stat(stat::HEALTH) <= 0 && detail < Detail::NoBar);
    if status.intermission.is_none() && !csqc.draws_hud() {
        status_bar::draw(window, scales, host, detail, scores);
    }
    if covered {
        return;
    }
    match status.intermission {
        Some(Intermission::Tally) if csqc.draws_scores() => {}
        Some(Intermission::Tally) if status.deathmatch => {
            scores::draw_ranking(&mut window.menu_screen(scales), status)
        }
        Some(Intermission::Tally) => story::draw_tally(&mut window.menu_screen(scales), status),
        Some(kind) => story::draw_finale(window, scales, host, kind == Intermission::Finale),
        None if (status.deathmatch && scores || status.scores.len() > 1 && scores_held)
            && !csqc.draws_scores() =>
        {
            scores::draw_ranking(&mut window.menu_screen(scales), status);
        }
        None if detail == Detail::Photo => {}
        None if status.paused && host.console.variables.flag(&SHOWPAUSE) => {
            window.menu_screen(scales).heading(PLAQUE_Y, "gfx/pause", "Paused");
        }
        None => {
            draw_crosshair(window, scales, host.console.variables.number(&CROSSHAIR));
            let prints = [status.center_print.as_ref(), csqc.center_print()].into_iter().flatten();
            if let Some(latest) = prints.max_by(|one, other| one.start.total_cmp(&other.start)) {
                story::draw_center_print(&mut window.scaled(scales.hud), latest, host);
            }
        }
    }
}

/// Drawn rather than taken from the font, whose plus sign need not be in the middle of its cell.
fn draw_crosshair(window: &mut Pen<'_>, scales: &Scales, style: f32) {
    let strokes: &[[i32; 4]] = match style {
        0.0 => return,
        2.0 => &[[0, 0, 1, 1]],
        _ => &[[-4, 0, 3, 1], [2, 0, 3, 1], [0, -4, 1, 3], [0, 2, 1, 3]],
    };
    let mut pen = window.part(((scales.window - scales.crosshair) / 2.0).ceil(), scales.crosshair, Vec2::ONE);
    for &[x, y, width, height] in strokes {
        pen.fill(area(x - 1, y - 1, width + 2, height + 2), Color::BLACK.faded(0.3));
        pen.fill(area(x, y, width, height), Color::rgb(240, 240, 240));
    }
}
