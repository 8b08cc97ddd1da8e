//! The players' frags.

use std::cmp::Reverse;

use temblor_client::{Score, Status};

use super::numbers::three_places;
use crate::art::glyph;
use crate::pen::{Pen, area};

/// The players, best first, and whether each is the one whose view this is.
fn ranked(status: &Status) -> Vec<(&Score, bool)> {
    let players = status.scores.iter().zip(1..).filter(|(score, _)| !score.name.is_empty());
    let mut players: Vec<_> =
        players.map(|(score, entity)| (score, entity == u32::from(status.view_entity))).collect();
    players.sort_by_key(|(score, _)| Reverse(score.frags));
    players
}

fn draw_frags(pen: &mut Pen<'_>, x: i32, y: i32, width: i32, (score, own): (&Score, bool)) {
    pen.swatch(area(x, y, width, 4), score.top);
    pen.swatch(area(x, y + 4, width, 4), score.bottom);
    pen.text(x + (width - 24) / 2, y, three_places(score.frags));
    if own {
        pen.text(x - 4, y, [glyph::BRACKETS[0]]);
        pen.text(x + width - 4, y, [glyph::BRACKETS[1]]);
    }
}

/// The best four, along the top of the inventory.
pub fn draw_leaders(pen: &mut Pen<'_>, status: &Status) {
    for (player, place) in ranked(status).into_iter().zip(0..4) {
        draw_frags(pen, 194 + 32 * place, 0, 28, player);
    }
}

/// As many as fit on a classic screen.
pub fn draw_ranking(pen: &mut Pen<'_>, status: &Status) {
    pen.heading(8, "gfx/ranking", "Ranking");
    for (player, y) in ranked(status).into_iter().zip((40..pen.height).step_by(10)) {
        draw_frags(pen, 80, y, 40, player);
        pen.glyphs(136, y, player.0.name.iter().copied().take(23));
    }
}
