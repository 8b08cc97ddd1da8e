//! The server on generated maps and game code.

mod builtins;
mod clients;
mod determinism;
mod extensions;
mod files;
mod levels;
mod physics;
#[path = "../rig/mod.rs"]
mod rig;
mod saves;
mod searches;
mod strings;
mod tools;

use rig::Rig;
use temblor_assets::Assets;
use temblor_server::Error;
use temblor_testkit::{Brush, Entity, GAME_QC, MapBuilder, TestGame, compile_qc};

/// A game folder, which lasts as long as this does.
struct Folder(TestGame);

impl Folder {
    fn standard() -> Self {
        Self(TestGame::new())
    }

    /// The test game with more game code, and with `map` as `test`.
    fn with(code: &str, map: MapBuilder) -> Self {
        let game = TestGame::new();
        game.add("progs.dat", compile_qc(&format!("{GAME_QC}\n{code}")))
            .add("maps/test.bsp", map.build().bsp);
        Self(game)
    }

    fn start(&self, map: &str, settings: &str, max_clients: usize) -> Result<Rig, Error> {
        Rig::start(Assets::open_base(self.0.base(), &[]).unwrap(), map, settings, max_clients)
    }

    /// A game of one, with the player in it.
    fn play(&self, map: &str, settings: &str) -> Rig {
        let mut rig = self.start(map, settings, 1).unwrap();
        rig.join();
        rig
    }
}

/// A bare room with its floor at 0 and the player in the middle.
fn room() -> MapBuilder {
    MapBuilder::new()
        .room(Brush::new([-512, -512, 0], [512, 512, 512], "wall"))
        .entity(Entity::new("info_player_start").at([0, 0, 24]))
}

/// A game in which an entity of class `script` runs `body` as it spawns. `code` comes before that.
fn script(code: &str, body: &str) -> Folder {
    Folder::with(&format!("{code}\nvoid() script = {{ {body} }};"), room().entity(Entity::new("script")))
}

/// What `body` prints with `dprint` as the level starts.
fn printed(code: &str, body: &str) -> String {
    script(code, body).start("test", "", 1).unwrap().console.log.text().trim().into()
}

fn failure<T>(outcome: Result<T, Error>) -> String {
    outcome.err().expect("an error").to_string()
}
