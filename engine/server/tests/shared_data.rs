//! The yardstick's probes, run in this process against the lines that QuakeSpasm printed.

#[expect(dead_code, reason = "the rig serves several programs")]
mod rig;

use rig::Rig;
use temblor_assets::{Assets, GameFolders};
use temblor_testkit::shared_data;

fn probe_lines(number: u32, map: &str, has_player: bool) -> Vec<String> {
    let bases = vec![shared_data().join("librequake"), shared_data().join("yardstick")];
    let assets =
        Assets::open(&GameFolders { bases, user: None, games: vec!["id1".into(), "game".into()] }).unwrap();
    let mut rig = Rig::start(assets, map, &format!("temp1 {number}"), 1).unwrap();
    if has_player {
        rig.join();
    }
    rig.run_until("the probe is done", |rig| {
        if let Some(player) = rig.players.first_mut().filter(|player| player.text.contains("+forward")) {
            player.input.forward = 400;
        }
        rig.server.global("probe").unwrap() == "0"
    });
    rig.console.log.text().lines().filter_map(|line| line.strip_prefix("PROBE ")).map(Into::into).collect()
}

/// The yardstick allows 1/32 of a unit; this allows nothing.
fn check(name: &str, number: u32, map: &str) {
    let expected =
        std::fs::read_to_string(shared_data().join(format!("yardstick/expected/{name}.txt"))).unwrap();
    let lines = probe_lines(number, map, name == "player");
    for (index, (got, wanted)) in lines.iter().zip(expected.lines()).enumerate() {
        assert_eq!(got, wanted, "{name}.txt, line {}", index + 1);
    }
    assert_eq!(lines.len(), expected.lines().count());
}

#[test]
fn builtins_and_traces_agree() {
    check("logic", 1, "gallery");
}

#[test]
fn falling_bouncing_and_riding_bodies_agree() {
    check("bodies", 2, "gallery");
}

#[test]
fn a_player_on_stairs_and_in_water_agrees() {
    check("player", 3, "gallery");
}

#[test]
fn a_long_computation_agrees() {
    check("spin", 4, "gallery");
}

#[test]
fn a_horde_of_walkers_agrees() {
    check("horde", 5, "arena");
}
