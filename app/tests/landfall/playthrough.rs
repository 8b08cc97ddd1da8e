//! The whole level, by keys and mouse alone.

use std::fs;

use landfall_pilot::{Pilot, route};
use temblor_client::{Intermission, stat};
use temblor_console::Key;

use crate::game::{Game, folder};
use crate::rig::TICK;

/// Seconds of play that it may take.
const TIME_LIMIT: f64 = 600.0;
/// Like a person, the pilot may die now and then, and goes back to its last save.
const SPARE_LIVES: u32 = 2;
const SAVE_SPACING: f32 = 25.0;

/// A game, and a pilot who remembers where it was at the last quick save.
struct Run {
    game: Game,
    pilot: Pilot,
    saved: (Pilot, f32),
}

impl Run {
    fn save(&mut self) {
        self.pilot.rest(&mut self.game);
        self.game.tap(&[Key::F5]);
        self.saved = (self.pilot.clone(), self.game.time());
    }

    fn load(&mut self) {
        self.pilot.rest(&mut self.game);
        self.game.tap(&[Key::F9]);
        self.game.play(4.0 * TICK);
        self.pilot = self.saved.0.clone();
        assert!((self.game.time() - self.saved.1).abs() < 0.2, "{}", self.game.console.log.text());
    }

    fn kills(&self) -> i32 {
        self.game.client.status().stat(stat::KILLED_MONSTERS)
    }

    /// Plays until `done`, saving when it is healthy and loading when it is dead.
    #[track_caller]
    fn play_until(&mut self, done: impl Fn(&Self) -> bool) {
        let mut deaths = 0;
        for _ in 0..(TIME_LIMIT / TICK) as u32 {
            if done(self) {
                return;
            }
            self.pilot.act(&mut self.game, TICK as f32);
            self.game.advance(TICK);
            if self.game.own("health") <= 0.0 {
                deaths += 1;
                assert!(deaths <= SPARE_LIVES, "it keeps dying on the way to {:?}", self.pilot.waypoint());
                self.load();
            } else if self.game.own("health") > 70.0 && self.game.time() > self.saved.1 + SAVE_SPACING {
                self.save();
            }
        }
        panic!("it is at {} and never got to {:?}", self.game.place(), self.pilot.waypoint());
    }
}

#[test]
fn a_scripted_player_finishes_the_level_through_a_fight_a_save_and_a_load() {
    let mut game = Game::new("");
    // Single player, New game.
    game.tap(&[Key::ENTER, Key::ENTER]);
    game.play_until(1.0, |rig| rig.server().is_some() && rig.map() == "start");
    assert!(game.is_watching() && game.number("skill") == 1.0);
    let route = route::parse(&fs::read_to_string(folder().join("maps/route.txt")).unwrap()).unwrap();
    let pilot = Pilot::new(&game, route, 1).unwrap();
    let mut run = Run { game, saved: (pilot.clone(), 0.0), pilot };

    run.play_until(|run| run.kills() >= 2 && run.game.own("health") > 50.0);
    run.save();
    let (kills, place) = (run.kills(), run.game.place());
    run.play_until(|run| {
        run.kills() > kills && run.game.place().distance(place) > 100.0 || run.kills() > kills + 1
    });
    run.load();
    assert_eq!(run.kills(), kills);
    assert!(run.game.place().distance(place) < 48.0);

    run.play_until(|run| run.game.client.status().intermission.is_some());
    let total = run.game.client.status().stat(stat::TOTAL_MONSTERS);
    println!("{} of {total} in {:.0} s, health {}", run.kills(), run.game.time(), run.game.own("health"));
    assert!(run.kills() * 2 > total);
    let mut game = run.game;
    assert!(game.field(game.find("drill_core")[0], "health") <= 0.0);
    let log = game.console.log.text();
    assert!(!log.contains("not found") && !log.contains("precache"), "{log}");

    game.play(1.0);
    game.tap(&[Key::MOUSE1]);
    assert_eq!(game.client.status().intermission, Some(Intermission::Finale));
    game.play(1.0);
    game.tap(&[Key::MOUSE1]);
    game.play_until(1.0, |rig| rig.map() == "horde");
}
