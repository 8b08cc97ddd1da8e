//! LibreQuake's own game code, on its maps and on small ones made for one mechanism each.

mod rig;

use glam::{Vec3, vec3};
use rig::Rig;
use temblor_assets::{Assets, GameFolders};
use temblor_net::{Buttons, ServerMessage};
use temblor_server::Edict;
use temblor_testkit::{Brush, Entity, MapBuilder, TestGame, game_code, shared_data};

const NAILGUN: i32 = 4;
const SILVER_KEY: i32 = 1 << 17;

/// LibreQuake, with its game code in a mod folder.
struct LibreQuake(TestGame);

impl LibreQuake {
    fn new() -> Self {
        let folder = TestGame::empty();
        folder.remove("gfx/palette.lmp").add_to("code", "progs.dat", std::fs::read(game_code()).unwrap());
        Self(folder)
    }

    fn assets(&self) -> Assets {
        let bases = vec![shared_data().join("librequake"), self.0.base().into()];
        Assets::open(&GameFolders { bases, user: None, games: vec!["id1".into(), "code".into()] }).unwrap()
    }

    fn play(&self, map: &str, settings: &str) -> Rig {
        let mut rig =
            Rig::start(self.assets(), map, settings, 1).unwrap_or_else(|error| panic!("{map}: {error}"));
        rig.join();
        rig
    }

    /// Plays a corridor that runs along +x from the player, with whatever `furnish` puts in it.
    fn corridor(&self, furnish: impl FnOnce(MapBuilder) -> MapBuilder) -> Rig {
        let room = MapBuilder::new().room(Brush::new([-128, -96, 0], [1024, 96, 384], "wall"));
        let map = furnish(room.entity(Entity::new("info_player_start").at([0, 0, 24])));
        self.0.add_to("code", "maps/corridor.bsp", map.build().bsp);
        self.play("corridor", "")
    }
}

fn barrier(x: i32, texture: &str) -> [Brush; 1] {
    [Brush::new([x, -96, 0], [x + 16, 96, 128], texture)]
}

fn has_item(rig: &Rig, item: i32) -> bool {
    rig.number(rig.body(), "items") as i32 & item != 0
}

fn walk_past(rig: &mut Rig, x: f32) {
    rig.players[0].input.forward = 200;
    rig.run_until("the player is through", |rig| rig.origin(rig.body()).x > x);
    rig.players[0].input.forward = 0;
}

/// Every entity's place, frame and health.
fn snapshot(rig: &Rig) -> Vec<(Edict, Vec3, f32, f32)> {
    let state = |edict| (edict, rig.origin(edict), rig.number(edict, "frame"), rig.number(edict, "health"));
    rig.server.entities().map(state).collect()
}

#[test]
fn every_map_runs_for_a_minute() {
    let game = LibreQuake::new();
    let mut maps = game.assets().files.list("maps", "bsp");
    maps.retain(|map| !map.starts_with("b_"));
    assert!(maps.len() >= 15, "{maps:?}");
    for map in maps {
        let mut rig = game.play(&map, "skill 2");
        rig.players[0].command("god");
        rig.players[0].input.impulse = 9;
        // Drops in on one monster after another, firing, so that all of the map wakes up.
        let monsters = rig.server.entities().filter(|&edict| rig.number(edict, "flags") as i32 & 32 != 0);
        let mut places: Vec<Vec3> = monsters.map(|edict| rig.origin(edict) + Vec3::Z * 8.0).collect();
        for second in 0..60 {
            let player = &mut rig.players[0];
            (player.input.buttons, player.input.angles.y) = (Buttons::ATTACK, second as f32 * 77.0);
            player.packets.clear();
            rig.run(1.0);
            rig.players[0].input.impulse = 1 + second % 8;
            if let Some(place) = places.pop() {
                rig.place(rig.body(), place);
            }
            // An exit on the way is not taken.
            while rig.console.next_command().is_some() {}
        }
        assert!(rig.server.time() > 61.0 && rig.server.map() == map, "{map}");
        assert!(!rig.console.log.text().contains("Removing an entity"), "{map}: {}", rig.console.log.text());
    }
}

#[test]
fn a_monster_hunts_the_player_and_can_be_killed() {
    let mut rig = LibreQuake::new()
        .corridor(|map| map.entity(Entity::new("monster_knight").at([400, 0, 24]).key("angle", 180)));
    let knight = rig.server.find("monster_knight")[0];
    rig.run_until("the knight strikes", |rig| rig.number(rig.body(), "health") < 100.0);
    assert!(rig.origin(knight).x < 100.0);
    assert!(rig.players[0].messages().any(|message| matches!(message, ServerMessage::Damage { .. })));
    rig.players[0].command("god");
    rig.run_until("the knight is dead", |rig| {
        let gap = rig.origin(knight) - rig.origin(rig.body());
        let input = &mut rig.players[0].input;
        (input.buttons, input.angles.y) = (Buttons::ATTACK, gap.y.atan2(gap.x).to_degrees());
        rig.server.global("killed_monsters").unwrap() == "1"
    });
    assert!(rig.players[0].messages().any(|message| message == ServerMessage::KilledMonster));
}

#[test]
fn a_door_opens_for_the_player_and_closes_again() {
    let mut rig = LibreQuake::new()
        .corridor(|map| map.brush_entity(Entity::new("func_door").key("angle", -1), barrier(200, "door")));
    let door = rig.server.find("door")[0];
    walk_past(&mut rig, 400.0);
    assert!(rig.origin(door).z > 56.0);
    rig.run_until("the door is shut", |rig| rig.origin(door).z == 0.0);
}

#[test]
fn a_locked_door_needs_its_key() {
    let mut rig = LibreQuake::new().corridor(|map| {
        map.brush_entity(
            Entity::new("func_door").key("angle", -1).key("spawnflags", 16),
            barrier(200, "door"),
        )
        .entity(Entity::new("item_key1").at([-90, 0, 32]))
    });
    rig.players[0].input.forward = 200;
    rig.run(4.0);
    assert!(rig.origin(rig.body()).x < 200.0 && rig.players[0].text.to_lowercase().contains("silver"));
    rig.players[0].input.forward = -200;
    rig.run_until("the player has the key", |rig| has_item(rig, SILVER_KEY));
    walk_past(&mut rig, 400.0);
    assert!(!has_item(&rig, SILVER_KEY));
}

#[test]
fn a_lift_carries_the_player_up() {
    let deck = [Brush::new([100, -96, 192], [300, 96, 208], "lift")];
    let mut rig =
        LibreQuake::new().corridor(|map| map.brush_entity(Entity::new("func_plat").key("height", 200), deck));
    walk_past(&mut rig, 150.0);
    rig.run_until("the lift is up", |rig| rig.origin(rig.body()).z > 232.0);
    assert_eq!(rig.number(rig.body(), "health"), 100.0);
}

#[test]
fn a_teleporter_moves_and_turns_the_player() {
    let mut rig = LibreQuake::new().corridor(|map| {
        map.brush_entity(Entity::new("trigger_teleport").key("target", "far"), barrier(100, "trigger"))
            .entity(
                Entity::new("info_teleport_destination")
                    .at([900, 0, 8])
                    .key("targetname", "far")
                    .key("angle", 90),
            )
    });
    walk_past(&mut rig, 200.0);
    assert!(rig.origin(rig.body()).distance(vec3(900.0, 0.0, 35.0)) < 16.0);
    assert_eq!(rig.players[0].input.angles.y, 90.0);
}

#[test]
fn weapons_go_through_an_exit_and_its_intermission() {
    let game = LibreQuake::new();
    let mut rig = game.corridor(|map| {
        map.entity(Entity::new("weapon_nailgun").at([100, 0, 8]))
            .brush_entity(Entity::new("trigger_changelevel").key("map", "lq_e0m1"), barrier(300, "trigger"))
    });
    rig.players[0].input.forward = 200;
    rig.run_until("the intermission", |rig| {
        rig.players[0].messages().any(|message| message == ServerMessage::Intermission)
    });
    (rig.players[0].input.forward, rig.players[0].input.buttons) = (0, Buttons::JUMP);
    rig.run_until("the next map", |rig| rig.server.map() == "lq_e0m1" && rig.players[0].is_playing);
    assert!(has_item(&rig, NAILGUN));
    assert_eq!(rig.number(rig.body(), "ammo_nails"), 30.0);
}

fn mid_fight(game: &LibreQuake) -> Rig {
    let mut rig = game.play("lq_e0m6", "skill 2");
    let ogre = rig.server.find("monster_ogre")[0];
    rig.players[0].command("give h 900");
    rig.place(rig.body(), rig.origin(ogre) + Vec3::Z * 96.0);
    rig.players[0].input.buttons = Buttons::ATTACK;
    rig.run_until("the player is hurt", |rig| (101.0..880.0).contains(&rig.number(rig.body(), "health")));
    rig
}

#[test]
fn a_save_in_mid_fight_holds_every_entity() {
    let game = LibreQuake::new();
    let mut rig = mid_fight(&game);
    let (before, save) = (snapshot(&rig), rig.server.save(&[]).unwrap());
    rig.server = temblor_server::Server::load(&save, &mut rig.console, &rig.assets).unwrap().0;
    assert_eq!(snapshot(&rig), before);

    // Loading links each entity afresh, which is all that may differ.
    let lines = |save: &[u8]| -> Vec<String> {
        String::from_utf8_lossy(save)
            .lines()
            .filter(|line| !line.starts_with("\"absm"))
            .map(Into::into)
            .collect()
    };
    assert!(lines(&rig.server.save(&[]).unwrap()) == lines(&save));

    let health = rig.number(rig.body(), "health");
    rig.load(&save).unwrap();
    rig.run_until("the fight goes on", |rig| rig.number(rig.body(), "health") < health - 20.0);
}

#[test]
fn the_same_input_gives_the_same_game() {
    let game = LibreQuake::new();
    let [first, second] = [(); 2].map(|()| {
        let mut rig = mid_fight(&game);
        rig.run(3.0);
        rig.server.save(&[]).unwrap()
    });
    assert!(first == second);
}
