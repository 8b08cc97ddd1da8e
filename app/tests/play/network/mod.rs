//! Games between machines.

mod menus;
mod playing;
mod prediction;
#[cfg(target_os = "linux")]
mod real;
mod safety;
mod saves;
mod strangers;

use temblor_testkit::{Entity, GAME_QC, TestGame, compile_qc};

use crate::rig::network::{Lan, Party};

/// A server on the test game, in memory.
fn party(game: &TestGame, words: &str) -> Party {
    Party::new(Lan::in_memory(), game.base(), "", words)
}

/// The test game, in whose map `test` an entity runs `body` as it spawns. `code` comes before that.
fn scripted(code: &str, body: &str) -> TestGame {
    let game = TestGame::new();
    game.add("progs.dat", compile_qc(&format!("{GAME_QC}{code}\nvoid() script = {{ {body} }};")));
    game.add("maps/test.bsp", TestGame::end_map().entity(Entity::new("script")).build().bsp);
    game
}

/// The same, with `body` run in every tick.
fn ticking(code: &str, body: &str) -> TestGame {
    let code = format!("{code}\nvoid() tick = {{ self.nextthink = time + 0.001; {body} }};");
    scripted(&code, "self.think = tick; self.nextthink = 1.3;")
}
