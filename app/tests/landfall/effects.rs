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
fn a_player_copies_a_built_in_effect_or_one_of_landfalls_changes_it_and_tries_it() {
    let mut game = Game::in_arena(arena(), "");
    for (name, original) in [("TE_Teleport", "[[emitter]]"), ("particle_240", "pulse cannon")] {
        let said = game.run(&format!("effectcopy {name}"));
        let file = said.lines().find_map(|line| line.strip_prefix("Wrote ")).expect(&said);
        assert!(std::fs::read_to_string(file).unwrap().contains(original));
        for count in [5, 12] {
            let mine = format!("version = 1\n[[emitter]]\ncount = {count}\nlife = 0.4\n");
            std::fs::write(file, &mine).unwrap();
            assert!(game.run(&format!("effectcopy {name}")).starts_with("Not copied: there is already"));
            assert_eq!(std::fs::read_to_string(file).unwrap(), mine);

            game.play(0.5);
            game.run(&format!("effect {name}"));
            game.play(0.1);
            let effects = game.frame().scene.effects;
            assert_eq!(effects.particles().filter(|dot| dot.position.x > 200.0).count(), count, "{name}");
        }
    }
    assert!(game.run("effect").contains("te_teleport.toml"));
}
