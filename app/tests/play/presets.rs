use temblor_scene::Look;
use temblor_scene::look::{Preset, Shadows};
use temblor_testkit::TestGame;

use crate::rig::Rig;

fn look(rig: &Rig) -> Look {
    Look::of(&rig.console.variables)
}

#[test]
fn a_games_preset_is_not_stored_and_ends_with_the_game() {
    let game = TestGame::new();
    game.add_to("mod", "quake.rc", include_str!("../../../landfall/game/quake.rc"));
    let mut rig = Rig::new(game.base(), "-game mod +map end");
    assert_eq!(look(&rig), Preset::Enhanced.into());
    rig.run("fov 100; writeconfig");
    let stored = std::fs::read_to_string(rig.home().join("temblor.cfg")).unwrap();
    assert!(stored.contains("fov") && !stored.contains("r_preset"), "{stored}");
    rig.run("game id1");
    assert_eq!(look(&rig), Look::default());
}

#[test]
fn another_engines_config_keeps_only_the_parts_that_were_switched_on() {
    let game = TestGame::new();
    game.add("config.cfg", "\u{feff}R_Shadows \"0\" // none\rfov 90; r_glow 0\r\ngl_flashblend \"1\"\r\n");
    let mut rig = Rig::new(game.base(), "");
    rig.run("r_preset realtime");
    assert_eq!((look(&rig).shadows, look(&rig).flash_blend), (Shadows::Mapped, true));
    assert_eq!(look(&rig).glow, 1.0);
}
