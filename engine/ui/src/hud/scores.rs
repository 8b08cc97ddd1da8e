//! The players' frags.

use temblor_client::{Score, Status};

use super::numbers::three_places;
use crate::art::glyph;
use crate::pen::{Pen, area};

/// The players, best first, and whether each is the one whose view this is.
fn ranked(status: &Status) -> impl Iterator<Item = (&Score, bool)> {
    status.ranking().into_iter().map(|(place, score)| (score, place + 1 == usize::from(status.view_entity)))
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
    for (player, place) in ranked(status).zip(0..4) {
        draw_frags(pen, 194 + 32 * place, 0, 28, player);
    }
}

/// In Rogue's games of capture the flag, the player's colours and frags take the place of the face.
pub fn draw_team(pen: &mut Pen<'_>, x: i32, status: &Status) {
    let Some(score) =
        usize::from(status.view_entity).checked_sub(1).and_then(|place| status.scores.get(place))
    else {
        return;
    };
    pen.picture(x, 0, "r_teambord");
    pen.swatch(area(x + 1, 3, 22, 9), score.top);
    pen.swatch(area(x + 1, 12, 22, 9), score.bottom);
    for (place, left) in three_places(score.frags).into_iter().zip([1, 8, 15]) {
        // White digits would be lost on a white shirt.
        let is_gold = score.top == 0 && place.is_ascii_digit();
        pen.text(x + left, 3, [if is_gold { place - b'0' + glyph::GOLD_ZERO } else { place }]);
    }
}

/// All sixteen fit on a classic screen, with their pings if the server tells them.
pub fn draw_ranking(pen: &mut Pen<'_>, status: &Status) {
    pen.heading(8, "gfx/ranking", "Ranking");
    for ((player, (place, _)), y) in ranked(status).zip(status.ranking()).zip((40..pen.height).step_by(10)) {
        if let Some(ping) = status.ping(place) {
            pen.tinted(16, y, format!("{:4}ms", ping.min(9999)));
        }
        draw_frags(pen, 80, y, 40, player);
        pen.glyphs(136, y, player.0.name.iter().copied().take(23));
    }
}
