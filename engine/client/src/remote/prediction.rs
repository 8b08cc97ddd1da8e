//! Shows the player where the server will have it: its last word, with the moves made since then on top.

use std::collections::VecDeque;

use glam::Vec3;
use temblor_movement::codes::flag;
use temblor_movement::{Replica, Snapshot};
use temblor_net::Move;
use temblor_net::extension::FrameNews;

use crate::game::Game;

/// A second of moves. With a slower server than that, the player is shown where it was last reported.
const MOST_MOVES: usize = 72;
/// What is left of a correction shrinks by a factor of e in this many seconds.
const SMOOTHING_TIME: f32 = 0.08;
/// A longer one is a teleport, and is shown at once.
const LONGEST_SMOOTHED: f32 = 128.0;

/// The player as it is shown.
#[derive(Debug, Clone, Copy)]
pub struct Foreseen {
    pub origin: Vec3,
    pub velocity: Vec3,
    pub on_ground: bool,
}

#[derive(Debug, Default)]
pub struct Predictor {
    moves: VecDeque<Move>,
    /// The number of the last of them.
    newest: u32,
    /// After that move.
    state: Option<Snapshot>,
    /// The entity that the shown place is relative to.
    ground: u16,
    /// Where the player was last shown, and whether that was by prediction.
    shown: Option<(Vec3, bool)>,
    /// Is added to the place, and dies away.
    error: Vec3,
    pub corrections: VecDeque<f32>,
}

/// A lift is shown where it was a round trip ago, like all else. This moves its rider back by as much.
fn lag_of(ground: u16, state: &Snapshot, game: &Game) -> Vec3 {
    let mover = state.movers.iter().find(|mover| mover.entity == ground);
    let lag = mover.zip(game.place_of(ground)).map(|(mover, shown)| shown - mover.origin);
    lag.filter(|lag| lag.length() < LONGEST_SMOOTHED * 2.0).unwrap_or_default()
}

impl Predictor {
    /// Adds the next move.
    pub fn make(&mut self, wish: Move, game: &Game) {
        if self.moves.len() == MOST_MOVES {
            self.moves.pop_front();
        }
        self.moves.push_back(wish);
        self.newest += 1;
        self.state.iter_mut().for_each(|state| Replica::advance(state, game.precache.hulls(), &wish));
    }

    /// Starts again from what the server says.
    pub fn correct(&mut self, news: &FrameNews, game: &Game) -> Result<(), temblor_net::Error> {
        let old = self.state.take();
        let unmade = self.newest.saturating_sub(news.last_move) as usize;
        let Some(first) = self.moves.len().checked_sub(unmade).filter(|_| !news.body.is_empty()) else {
            return Ok(());
        };
        let new = self.state.insert(Snapshot::read(news.body, game.precache.world().models.len())?);
        self.moves.range(first..).for_each(|wish| Replica::advance(new, game.precache.hulls(), wish));
        if let Some(old) = old {
            let correction = old.body.origin - new.body.origin;
            self.error += correction + lag_of(self.ground, &old, game) - lag_of(self.ground, new, game);
            self.corrections.drain(..(self.corrections.len() + 1).saturating_sub(MOST_MOVES));
            self.corrections.push_back(correction.length());
        }
        Ok(())
    }

    /// Where the entity `viewer` is to be shown, `part` of the way through the move `wish`. With no move, or while
    /// the server allows no prediction, it glides back to where it was reported, and then this gives `None`.
    pub fn show(
        &mut self,
        wish: Option<Move>,
        part: f32,
        seconds: f32,
        viewer: u16,
        game: &Game,
    ) -> Option<Foreseen> {
        let reported = game.place_of(viewer).map(|origin| Foreseen {
            origin,
            velocity: game.view.player.velocity,
            on_ground: game.view.player.on_ground,
        });
        let predicted = wish.and_then(|wish| self.try_move(&wish, part, viewer, game));
        let mut player = predicted.or(reported)?;
        if let Some((before, _)) =
            self.shown.filter(|&(_, was_predicted)| was_predicted != predicted.is_some())
        {
            self.error = before - player.origin;
        }
        let is_smoothed = (0.01..LONGEST_SMOOTHED).contains(&self.error.length());
        self.error = if is_smoothed { self.error * (-seconds / SMOOTHING_TIME).exp() } else { Vec3::ZERO };
        player.origin += self.error;
        self.shown = Some((player.origin, predicted.is_some()));
        (predicted.is_some() || is_smoothed).then_some(player)
    }

    fn try_move(&mut self, wish: &Move, part: f32, viewer: u16, game: &Game) -> Option<Foreseen> {
        let state = self.state.as_ref().filter(|state| state.entity == viewer)?;
        self.error += lag_of(self.ground, state, game) - lag_of(state.ground, state, game);
        self.ground = state.ground;
        let mut next = state.clone();
        Replica::advance(&mut next, game.precache.hulls(), wish);
        let [from, to] = [state, &next].map(|state| state.body.origin + lag_of(self.ground, state, game));
        let on_ground = state.body.flags.any(flag::ON_GROUND);
        Some(Foreseen {
            origin: from.lerp(to, part),
            velocity: state.body.velocity.lerp(next.body.velocity, part),
            on_ground,
        })
    }
}
