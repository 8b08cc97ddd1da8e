//! How enemies shoot, wake and crowd.

use temblor_client::{Intermission, stat};
use temblor_console::Key;
use temblor_testkit::{Brush, Entity};

use crate::game::{Game, arena, standing};
use crate::rig::TICK;

/// The times at which the first strider fires within `seconds`.
fn shot_times(game: &mut Game, seconds: f64) -> Vec<f32> {
    let strider = game.find("enemy_strider")[0];
    let mut times = vec![0.0];
    for _ in 0..(seconds / TICK) as u32 {
        game.advance(TICK);
        times.push(game.field(strider, "last_shot"));
    }
    times.dedup();
    times.split_off(1)
}

#[test]
fn an_enemy_fires_a_burst_and_then_cools_down_by_the_numbers_of_its_skill() {
    let shots = ["+skill 0", "+skill 1", "+skill 2"].map(|skill| {
        let mut game = Game::in_arena(arena().entity(standing("enemy_strider", 0.0, 400.0)), skill);
        game.run("god");
        let times = shot_times(&mut game, 25.0);
        assert!(times[0] > 5.0, "{skill}: the player, who arrives at 1, is spared at first: {times:?}");
        let [burst, interval, cool_down, extra, wind_up] =
            ["burst_shots", "shot_interval", "cool_down", "cool_down_extra", "wind_up"]
                .map(|name| game.global(name));
        for (pair, shot) in times.windows(2).zip(1..) {
            let (least, slack) =
                if shot % burst as u32 == 0 { (cool_down + wind_up, extra + 0.3) } else { (interval, 0.03) };
            assert!((least - 0.03..least + slack).contains(&(pair[1] - pair[0])), "{skill}: {times:?}");
        }
        times.len()
    });
    assert!(8 < shots[0] && shots[0] < shots[1] && shots[1] < shots[2], "{shots:?}");
}

#[test]
fn in_the_open_a_player_who_keeps_moving_escapes_most_of_the_harm() {
    let harm = |keys: &[char], seed: u32| {
        let sides = [0.0, 100.0, 190.0, 280.0].into_iter();
        let mut game = Game::in_arena(
            sides.fold(arena(), |map, side| map.entity(standing("enemy_strider", side, 600.0))),
            &format!("+sv_seed {seed}"),
        );
        let player = game.player().unwrap();
        game.set_field(player, "health", "1000");
        keys.iter().for_each(|&letter| game.key(Key::from_char(letter).unwrap(), true));
        // The circle is tight enough to stay clear of the striders themselves.
        for _ in 0..20 * 72 {
            game.mouse_moved(glam::Vec2::X * 36.0);
            game.advance(TICK);
        }
        1000.0 - game.own("health")
    };
    for seed in 1..=4 {
        let (still, moving) = (harm(&[], seed), harm(&['w'], seed));
        assert!(still > 200.0 && moving < still * 0.4, "{still} standing and {moving} moving");
    }
}

#[test]
fn named_enemies_sleep_or_stay_unseen_until_they_are_used() {
    let tripwire = Brush::new([100, -64, 0], [132, 64, 64], "trigger");
    let map = arena()
        .entity(standing("enemy_strider", 90.0, 400.0).key("targetname", "ambush"))
        .entity(standing("enemy_drone", 270.0, 400.0).key("targetname", "ambush").key("spawnflags", 2))
        .brush_entity(
            Entity::new("trigger_once").key("target", "ambush").key("message", "Ambush"),
            [tripwire],
        );
    let mut game = Game::in_arena(map, "");
    let [strider, drone] = ["enemy_strider", "enemy_drone"].map(|class| game.find(class)[0]);
    game.play(2.0);
    assert_eq!([game.field(strider, "enemy"), game.field(drone, "solid")], [0.0; 2]);
    game.run("+forward");
    game.wait_for(2.0, |game| game.field(strider, "enemy") != 0.0 && game.field(drone, "enemy") != 0.0);
    assert_eq!(game.notice(), "Ambush");
}

#[test]
fn a_level_with_no_exit_is_won_with_its_last_enemy_and_leads_back_to_the_menu() {
    let mut game =
        Game::in_arena(arena().entity(standing("enemy_strider", 0.0, 200.0).key("targetname", "asleep")), "");
    game.key(Key::MOUSE1, true);
    game.wait_for(8.0, |game| game.client.status().intermission == Some(Intermission::Tally));
    game.key(Key::MOUSE1, false);
    for _ in 0..2 {
        game.play(1.0);
        game.tap(&[Key::MOUSE1]);
    }
    game.wait_for(1.0, |game| game.client.status().demo && !game.wants_mouse());
}

#[test]
fn the_horde_has_four_hundred_enemies_of_which_eight_attack() {
    let mut game = Game::on_map("horde");
    assert_eq!(game.client.status().stat(stat::TOTAL_MONSTERS), 400);
    let enemies = [game.find("enemy_strider"), game.find("enemy_drone")].concat();
    game.run("god; +attack");
    game.play(12.0);
    game.take_failure().unwrap();
    let count = |field| {
        let is_set =
            |&&enemy: &&_| game.server().unwrap().number(enemy, field).is_some_and(|value| value != 0.0);
        enemies.iter().filter(is_set).count()
    };
    assert!(count("enemy") > 300, "only {} are hunting", count("enemy"));
    assert!((6..=10).contains(&count("slot")), "{} hold a slot", count("slot"));
}
