//! The player's weapons, pickups, swimming and death, and the machines that the route does not try.

use temblor_console::Key;
use temblor_testkit::{Brush, Entity, MapBuilder};

use crate::game::{Game, arena, standing};

#[test]
fn the_pulse_cannon_runs_dry_and_recharges_a_little() {
    let mut game = Game::in_arena(arena(), "");
    game.run("give s 5; +attack");
    game.wait_for(2.0, |game| game.own("currentammo") == 0.0);
    game.run("-attack");
    game.play(10.0);
    assert_eq!(game.own("currentammo"), 30.0);
}

#[test]
fn a_charge_sets_off_a_row_of_barrels_that_kills_what_stands_by() {
    let map = arena()
        .entity(Entity::new("weapon_launcher").at([0, 0, 0]))
        .entity(Entity::new("misc_barrel").at([500, 0, 0]))
        .entity(Entity::new("misc_barrel").at([660, 0, 0]))
        .entity(standing("enemy_strider", 0.0, 740.0).key("targetname", "asleep"));
    let mut game = Game::in_arena(map, "");
    game.play(1.0);
    game.tap(&[Key::MOUSE1]);
    game.wait_for(2.0, |game| game.global("killed_monsters") == 1.0);
    assert_eq!((game.own("currentammo"), game.own("health")), (4.0, 100.0));
    game.tap(&[Key::MWHEELUP]);
    assert_eq!(game.own("currentammo"), game.own("ammo_shells"));
}

#[test]
fn armour_takes_its_share_and_the_dead_start_again() {
    let hazard = Brush::new([100, -64, 0], [1280, 64, 64], "trigger");
    let map = arena()
        .entity(Entity::new("item_armor").at([0, 0, 0]))
        .entity(Entity::new("item_health").at([0, 0, 0]))
        .brush_entity(Entity::new("trigger_hurt").key("dmg", 50), [hazard]);
    let mut game = Game::in_arena(map, "");
    game.play(0.5);
    assert_eq!(game.find("item_health").len(), 1, "a healthy player leaves it");
    game.run("+forward");
    game.wait_for(1.0, |game| game.own("health") < 100.0);
    assert_eq!((game.own("health"), game.own("armorvalue")), (80.0, 70.0));
    game.run("-forward");
    game.wait_for(6.0, |game| game.notice().contains("try again"));
    game.tap(&[Key::MOUSE1]);
    game.wait_for(1.0, |game| game.own("health") == 100.0 && game.place().x == 0.0);
}

#[test]
fn a_swimmer_climbs_out_at_a_wall() {
    let map = MapBuilder::new()
        .room(Brush::new([-256, -256, -128], [512, 256, 256], "wall"))
        .brush(Brush::new([-256, -256, -128], [128, 256, -12], "*water"))
        .brush(Brush::new([128, -256, -128], [512, 256, 0], "wall"))
        .entity(Entity::new("info_player_start").at([0, 0, -90]));
    let mut game = Game::in_arena(map, "");
    game.run("+forward; +jump");
    game.wait_for(4.0, |game| game.place().x > 160.0);
}

#[test]
fn both_leaves_of_a_locked_door_open_from_its_button_and_not_before() {
    let leaf = |angle, south, north| {
        let door = Entity::new("func_door").key("angle", angle).key("targetname", "gate").key("wait", -1);
        (door.key("message", "Locked"), [Brush::new([200, south, 0], [216, north, 128], "wall")])
    };
    let button = Entity::new("func_button").key("angle", 180).key("target", "gate");
    let map = [leaf(90, 0, 64), leaf(270, -64, 0)]
        .into_iter()
        .fold(arena(), |map, (door, brush)| map.brush_entity(door, brush))
        .brush_entity(button, [Brush::new([-116, -16, 16], [-100, 16, 48], "wall")]);
    let mut game = Game::in_arena(map, "");
    game.run("+forward");
    game.play(2.0);
    assert!(game.place().x < 200.0 && game.notice() == "Locked");
    game.run("-forward; +back");
    game.play(3.0);
    assert!(game.find("func_door").iter().all(|&door| game.origin(door).y.abs() > 50.0));
}
