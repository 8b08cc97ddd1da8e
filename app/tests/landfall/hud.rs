//! Landfall's own HUD, and what the server tells it.

use std::fs;

use temblor_canvas::{Rect, Vec2, uvec2, vec2};
use temblor_console::Key;

use crate::game::{Game, arena, standing};
use crate::rig::TICK;

const MIDDLE: Vec2 = vec2(320.0, 240.0);

/// The next frame's small text, without its spaces.
fn words(game: &mut Game) -> String {
    let frame = game.frame();
    let glyphs =
        frame.canvas.quads().filter(|quad| quad.image.is_some_and(|image| image.size() == uvec2(128, 128)));
    glyphs.map(|quad| char::from((quad.source.min.y * 2.0 + quad.source.min.x / 8.0) as u8)).collect()
}

/// Plays and draws for `seconds`, and gives where anything was drawn near the middle of the screen.
fn marks(game: &mut Game, seconds: f64) -> Vec<Vec2> {
    let mut seen = Vec::new();
    for _ in 0..(seconds / TICK) as u32 {
        game.advance(TICK);
        let places: Vec<_> = game.frame().canvas.quads().map(|quad| quad.area.min - MIDDLE).collect();
        seen.extend(places.into_iter().filter(|place| place.length() < 70.0));
    }
    seen
}

fn facing(class: &str, bearing: f32) -> Game {
    Game::in_arena(arena().entity(standing(class, bearing, 200.0)), "+crosshair 0 +scr_centertime 0")
}

#[test]
fn the_objective_shows_for_a_while_and_again_at_its_key() {
    let mut game = facing("item_health", 90.0);
    marks(&mut game, 0.5);
    assert!(words(&mut game).contains("OBJECTIVEDestroyeverymachine"));
    game.play(10.0);
    for is_shown in [false, true, false] {
        marks(&mut game, 0.5);
        assert_eq!(words(&mut game).contains("OBJECTIVE"), is_shown);
        game.tap(&[Key::from_char('o').unwrap()]);
    }
}

#[test]
fn a_shot_that_lands_marks_the_crosshair_and_weakens_the_cores_gauge_also_after_a_load() {
    let mut game = facing("drill_core", 0.0);
    game.run("save before; load before");
    assert!(marks(&mut game, 0.6).is_empty() && !words(&mut game).contains("CORE"));
    game.run("+attack; wait; -attack");
    assert!(!marks(&mut game, 0.5).is_empty());
    assert!(words(&mut game).contains("DRILLCORE98%"));
    let save = fs::read_to_string(game.home().join("game/before.sav")).unwrap();
    assert!(["listeners", "letterbox", "kill_end"].iter().all(|name| !save.contains(name)));
}

#[test]
fn a_hit_is_shown_on_the_side_that_it_came_from() {
    let mut game = facing("enemy_strider", 90.0);
    game.run("+attack");
    game.wait_for(12.0, |game| game.own("health") < 100.0);
    let enemy = game.origin(game.find("enemy_strider")[0]) - game.place();
    let seen = marks(&mut game, 0.1);
    let toward = seen.iter().sum::<Vec2>().normalize();
    assert!(toward.dot(vec2(-enemy.y, -enemy.x).normalize()) > 0.95, "{toward} {enemy}");
}

#[test]
fn without_the_hud_no_event_is_sent_and_the_key_repeats_the_objective() {
    let mut game = Game::in_arena(arena().entity(standing("drill_core", 0.0, 200.0)), "+cl_nocsqc 1");
    game.run("+attack");
    game.play(6.0);
    assert!(game.global("core_share") > 0.0 && !game.console.log.text().contains("events"));
    let said_at = |game: &Game| game.client.status().center_print.as_ref().unwrap().start;
    let before = said_at(&game);
    game.tap(&[Key::from_char('o').unwrap()]);
    game.play(0.1);
    assert!(said_at(&game) > before + 1.0);
}

#[test]
fn every_screen_fits_the_smallest_window() {
    let mut game = facing("enemy_drone", 0.0);
    game.size = [320, 200];
    game.run("impulse 9; +showscores");
    let window = Rect::new(0.0, 0.0, 320.0, 200.0);
    for text in ["SECRETS", "Pressfire"] {
        marks(&mut game, 1.0);
        assert!(words(&mut game).contains(text), "{text}");
        assert!(game.frame().canvas.quads().all(|quad| quad.area.intersection(window) == quad.area));
        game.run("-showscores; god; +attack");
        let drone = game.find("enemy_drone").first().copied();
        drone.into_iter().for_each(|drone| _ = game.set_field(drone, "health", "1"));
        game.wait_for(10.0, |game| game.client.status().intermission.is_some());
        game.play(2.5);
    }
}
