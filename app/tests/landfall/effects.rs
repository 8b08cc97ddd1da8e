//! Landfall's own effects.

use temblor_scene::{Mark, Scene};
use temblor_testkit::{Brush, MapBuilder};

use crate::game::{Game, arena};

/// The frames of half a second of fire.
fn shots(map: MapBuilder, settings: &str) -> Vec<Scene> {
    let mut game = Game::in_arena(map, settings);
    game.play(1.0);
    game.run("+attack");
    let scenes = (0..15).map(|_| (game.play(0.03), game.frame().scene).1).collect();
    assert!(!game.console.log.text().contains("effects/"), "{}", game.console.log.text());
    scenes
}

#[test]
fn the_cannon_has_effects_unless_the_player_chooses_classic() {
    let map = || arena().brush(Brush::new([200, -256, 0], [232, 256, 256], "wall"));
    let enhanced = shots(map(), "");
    assert!(enhanced.iter().all(|scene| scene.particles.is_empty() && scene.sprites.is_empty()));
    let last = enhanced.last().unwrap();
    assert!(last.effects.particles().any(|spark| spark.color.z > spark.color.x && spark.velocity.x < -50.0));
    assert!(last.decals[0].mark == Mark::Scorch && (last.decals[0].position.x - 200.0).abs() < 0.1);

    let classic = shots(map(), "+r_preset classic");
    assert!(classic.iter().all(|scene| scene.effects.is_empty() && scene.decals.is_empty()));
    assert!(classic.iter().any(|scene| !scene.particles.is_empty() && !scene.sprites.is_empty()));
}

#[test]
fn a_player_copies_an_effect_changes_it_and_tries_it() {
    let mut game = Game::in_arena(arena(), "");
    let said = game.run("effectcopy TE_Teleport");
    let file = said.trim().strip_prefix("Wrote ").expect(&said);
    let mine = "version = 1\n[[emitter]]\ncount = 5\n";
    std::fs::write(file, mine).unwrap();
    assert!(game.run("effectcopy te_teleport").starts_with("Not copied: there is already"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), mine);

    game.play(0.5);
    assert!(game.run("effect").contains("effects/te_teleport.toml"));
    game.run("effect te_teleport");
    game.play(0.1);
    assert_eq!(game.frame().scene.effects.particles().filter(|dot| dot.position.x > 200.0).count(), 5);
}
