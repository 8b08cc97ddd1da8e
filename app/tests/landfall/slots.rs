//! Attack slots.

use std::collections::BTreeSet;

use temblor_console::Key;
use temblor_server::Edict;
use temblor_testkit::MapBuilder;

use crate::game::{Game, angle_between, arena, standing};

/// Half the angle between two slots.
const OWN_SIDE: f32 = 22.5;

impl Game {
    /// The slot that `enemy` holds. The slot must agree.
    fn held_slot(&self, enemy: Edict) -> Option<Edict> {
        let is_its = |&slot: &Edict| self.field(enemy, "slot") == f32::from(slot.number());
        let slot = self.find("attack_slot").into_iter().find(is_its)?;
        let is_held = self.field(slot, "holder") == f32::from(enemy.number());
        (is_held && self.field(slot, "lease_end") > self.time()).then_some(slot)
    }

    /// The bearing of that slot.
    fn slot_of(&self, enemy: Edict) -> Option<f32> {
        self.held_slot(enemy).map(|slot| self.field(slot, "bearing"))
    }

    fn holders(&self) -> Vec<Edict> {
        self.find("enemy_strider").into_iter().filter(|&enemy| self.slot_of(enemy).is_some()).collect()
    }

    fn side_of(&self, enemy: Edict) -> f32 {
        (self.origin(enemy) - self.place()).truncate().to_angle().to_degrees()
    }
}

fn besieged(map: MapBuilder) -> Game {
    let mut game = Game::in_arena(map, "");
    game.run("god");
    game
}

/// Striders on every side, at several distances.
fn ring(count: u16) -> MapBuilder {
    (0..count).fold(arena(), |map, index| {
        let bearing = f32::from(index) * 360.0 / f32::from(count);
        map.entity(standing("enemy_strider", bearing, 500.0 + f32::from(index % 3) * 100.0))
    })
}

#[test]
fn eight_enemies_from_different_sides_each_take_a_different_slot_on_their_own_side() {
    // Out of order and off the slots' own bearings, so that neither can give the right answer by chance.
    let sides = [170.0, 12.0, 283.0, 77.0, 322.0, 215.0, 52.0, 128.0];
    let map = sides.into_iter().zip(["enemy_strider", "enemy_drone"].into_iter().cycle());
    let mut game = besieged(map.fold(arena(), |map, (side, class)| map.entity(standing(class, side, 750.0))));
    let mut enemies = [game.find("enemy_strider"), game.find("enemy_drone")].concat();
    enemies.sort();

    for seconds in [1.5, 5.0, 10.0] {
        game.play(seconds);
        let slots: Vec<_> = enemies.iter().map(|&enemy| game.slot_of(enemy).expect("a slot")).collect();
        assert_eq!(slots.iter().map(|&slot| slot as i32).collect::<BTreeSet<_>>().len(), 8, "{slots:?}");
        for ((&enemy, side), slot) in enemies.iter().zip(sides).zip(slots) {
            assert!(angle_between(slot, side) < OWN_SIDE, "from {side} to the slot at {slot}");
            assert!(angle_between(slot, game.side_of(enemy)) < OWN_SIDE, "not in its slot at {slot}");
        }
    }
    assert!(enemies.iter().all(|&enemy| (150.0..350.0).contains(&game.origin(enemy).truncate().length())));
}

#[test]
fn enemies_from_one_side_take_the_nearest_free_slots_and_fan_out() {
    let map = [-6.0, 0.0, 6.0]
        .into_iter()
        .fold(arena(), |map, side| map.entity(standing("enemy_strider", side, 700.0)));
    let mut game = besieged(map);
    game.play(15.0);
    let slots: BTreeSet<_> =
        game.holders().iter().map(|&enemy| game.slot_of(enemy).unwrap() as i32).collect();
    assert_eq!(slots, BTreeSet::from([0, 45, 315]));
    for enemy in game.holders() {
        assert!(angle_between(game.slot_of(enemy).unwrap(), game.side_of(enemy)) < OWN_SIDE);
    }
}

#[test]
fn those_without_a_slot_hang_back_apart_and_hold_their_fire() {
    let mut game = besieged(ring(24));
    game.play(12.0);
    let (holders, all) = (game.holders(), game.find("enemy_strider"));
    assert_eq!(holders.len(), 8);
    let waiting: Vec<_> = all.into_iter().filter(|enemy| !holders.contains(enemy)).collect();
    for &enemy in &waiting {
        let place = game.origin(enemy);
        assert!(place.length() > 400.0, "{place}");
        assert!(waiting.iter().all(|&other| other == enemy || game.origin(other).distance(place) > 40.0));
        assert!(game.field(enemy, "last_shot") < game.time() - 4.0);
    }
}

#[test]
fn a_dead_enemy_gives_up_its_slot_at_once_and_another_takes_it() {
    let mut game = besieged(ring(12));
    game.wait_for(3.0, |game| game.holders().len() == 8);
    let victim = game.holders().into_iter().find(|&enemy| game.slot_of(enemy) == Some(0.0)).unwrap();
    game.set_field(victim, "origin", "100 0 24");
    game.set_field(victim, "health", "1");
    game.key(Key::MOUSE1, true);
    game.wait_for(1.0, |game| game.field(victim, "health") <= 0.0);
    game.key(Key::MOUSE1, false);

    assert!(
        game.find("attack_slot").iter().all(|&slot| game.field(slot, "holder") != f32::from(victim.number()))
    );
    game.wait_for(3.0, |game| game.holders().len() == 8);
}

#[test]
fn an_enemy_that_loses_interest_gives_up_its_slot() {
    let mut game = besieged(ring(8));
    game.wait_for(3.0, |game| game.holders().len() == 8);
    game.run("notarget");
    game.wait_for(1.0, |game| game.holders().is_empty());
}

#[test]
fn an_attacker_refreshes_its_slot_long_before_it_can_lapse() {
    let mut game = besieged(ring(1));
    game.wait_for(3.0, |game| game.holders().len() == 1);
    let enemy = game.holders()[0];
    for _ in 0..100 {
        game.play(0.1);
        let slot = game.held_slot(enemy).expect("a slot");
        assert!(game.field(slot, "lease_end") > game.time() + 0.7, "at {}", game.time());
    }
}

#[test]
fn a_slot_that_is_not_refreshed_lapses() {
    let wall = temblor_testkit::Brush::new([-1280, 1000, 0], [1280, 1032, 256], "wall");
    let mut game = besieged(ring(1).brush(wall));
    game.wait_for(3.0, |game| game.holders().len() == 1);
    let (enemy, player) = (game.holders()[0], game.player().unwrap());
    game.set_field(player, "origin", "0 1150 24");
    game.wait_for(3.0, |game| game.holders().is_empty());
    assert_eq!(game.field(enemy, "enemy"), f32::from(player.number()), "it is still hunting");
}
