//! Games that hold any number of one thing, always at the same density, with a client that sees them all.

use temblor_assets::Assets;
use temblor_testkit::{Brush, Entity, GAME_QC, MapBuilder, TestGame, compile_qc};

use crate::rig::Rig;

#[derive(Debug, Clone, Copy)]
pub struct Crowd {
    /// The function in `crowds.qc` that makes it.
    pub name: &'static str,
    /// How far apart that function sets them.
    gap: i32,
    /// The smaller of the two numbers to compare.
    pub few: usize,
}

pub const WALKERS: Crowd = Crowd { name: "crowd_of_walkers", gap: 80, few: 400 };
pub const LIFTS: Crowd = Crowd { name: "crowd_of_lifts", gap: 160, few: 200 };

impl Crowd {
    /// A game of `count`, run until it is steady, and the bytes that the server then holds.
    pub fn start(self, count: usize) -> (Rig, i64) {
        let across = (count as f64).sqrt().ceil() as i32;
        let wall = across * self.gap / 2 + 32;
        let map = MapBuilder::new()
            .face_size(4000)
            .room(Brush::new([-wall, -wall, 0], [wall, wall, 256], "wall"))
            .entity(Entity::new("info_player_start").at([20 - wall, 20 - wall, 24]))
            .brush_entity(Entity::new(self.name), [Brush::new([-32, -32, 0], [32, 32, 16], "lift")]);
        let game = TestGame::new();
        game.add("progs.dat", compile_qc(&format!("{GAME_QC}\n{}", include_str!("crowds.qc"))))
            .add("maps/crowd.bsp", map.build().bsp);
        let (assets, mut rig) = (Assets::open_base(game.base(), &[]).unwrap(), None);
        let memory = allocation_counter::measure(|| {
            let settings = format!("temp1 {count}; saved1 {across}");
            let rig = rig.insert(Rig::start(assets, "crowd", &settings, 1).unwrap());
            rig.join().players[0].packets = Vec::new();
            run(rig, 4 * 72);
        });
        (rig.expect("it has started"), memory.bytes_current)
    }
}

/// Runs only the server, and gives how many bytes it has sent.
pub fn run(rig: &mut Rig, ticks: usize) -> usize {
    let mut sent = 0;
    for _ in 0..ticks {
        rig.server.tick(rig.tick_length, false, &mut rig.console).unwrap();
        rig.server.take_packets(rig.players[0].id, |packet, _| sent += packet.len());
    }
    sent
}
