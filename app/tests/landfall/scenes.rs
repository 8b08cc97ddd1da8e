//! The landing.

use glam::Vec3;
use temblor_console::Key;

use crate::game::Game;

/// The player stands at the start, armed and told what to do, beside the landed ship.
#[track_caller]
fn assert_in_play(game: &mut Game) {
    game.play(0.3);
    let (start, ship) = (game.find("info_player_start")[0], game.find("misc_ship")[0]);
    assert!(!game.is_watching() && game.place().distance(game.origin(start)) < 24.0);
    assert_eq!(Some(game.origin(ship)), game.server().unwrap().vector(ship, "pad"));
    assert!(game.frame().scene.view_model.is_some());
    assert_eq!(game.notice(), game.server().unwrap().global("objective").unwrap());
    let before = game.place();
    game.run("+forward");
    game.play(1.0);
    assert!(game.place().distance(before) > 32.0);
    assert_eq!(game.notice(), game.server().unwrap().global("objective").unwrap());
}

#[test]
fn the_landing_is_seen_from_three_cameras_and_glides_into_play() {
    let mut game = Game::on_map("start");
    let ship = game.find("misc_ship")[0];
    let height = game.origin(ship).z;
    let mut eyes: Vec<Vec3> = Vec::new();
    while game.is_watching() && game.time() < 20.0 {
        eyes.push(game.client.camera().unwrap().origin);
        game.play(0.02);
    }
    game.play(0.05);
    eyes.push(game.client.camera().unwrap().origin);
    assert_eq!(eyes.windows(2).filter(|pair| pair[0].distance(pair[1]) > 32.0).count(), 2, "cuts");
    assert!(height - game.origin(ship).z > 800.0);
    assert_in_play(&mut game);
}

#[test]
fn fire_or_jump_skips_the_landing_and_does_nothing_else() {
    for key in [Key::MOUSE1, Key::SPACE] {
        let mut game = Game::on_map("start");
        game.play(2.0);
        assert!(game.is_watching() && game.notice().contains("skip"));
        game.key(key, true);
        game.play(0.2);
        game.key(key, false);
        assert_eq!(game.own("last_shot"), 0.0);
        assert_in_play(&mut game);
    }
}

#[test]
fn a_game_saved_during_the_landing_goes_on_with_it() {
    let mut game = Game::on_map("start");
    game.play(4.0);
    game.run("save landing");
    let eye = game.client.camera().unwrap().origin;
    game.relaunch("-basegame game +load landing");
    game.play(0.1);
    assert!(game.is_watching() && game.client.camera().unwrap().origin.distance(eye) < 16.0);
    game.wait_for(9.0, |game| !game.is_watching());
    assert_in_play(&mut game);
}

#[test]
fn setpos_ends_the_landing_and_is_obeyed() {
    let mut game = Game::on_map("start");
    game.run("setpos 10 20 300 0 90");
    game.play(0.5);
    assert!(!game.is_watching());
    assert_eq!(game.place(), Vec3::new(10.0, 20.0, 300.0));
}
