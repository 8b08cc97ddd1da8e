//! Co-op games that are saved and loaded.

use temblor_client::stat;
use temblor_testkit::TestGame;

use super::party;
use crate::rig::network::Party;

/// The entity, the health and the place of a machine's player.
fn player(party: &Party, machine: usize) -> (u16, i32, glam::IVec3) {
    let status = party[machine].client.status();
    (status.view_entity, status.stat(stat::HEALTH), party.place(machine).round().as_ivec3())
}

/// Gives each machine's player a health and a place of its own.
fn spread(party: &mut Party, machines: &[usize], health: usize) {
    for &machine in machines {
        let body = party.body(machine);
        party[0].set_field(body, "health", &(health + machine).to_string());
        party[0].set_field(body, "origin", &format!("{} {} 25", health * 2, machine * 50 + 40));
    }
    party.play(0.5);
}

#[test]
fn those_who_are_connected_are_taken_back_to_their_places() {
    let game = TestGame::new();
    let mut party = party(&game, "-listen 4 +coop 1 +teamplay 1 +name Ann +map end");
    party.join("+name Bob");
    party.join("+name Cy +net_extensions 0");
    spread(&mut party, &[0, 1, 2], 40);
    let saved = [0, 1, 2].map(|machine| player(&party, machine));
    party.run(0, "save ours; coop 0; teamplay 0; deathmatch 1; map start");
    party.run(0, "load ours");
    party.play(0.5);
    assert_eq!([0, 1, 2].map(|machine| player(&party, machine)), saved);
    let rules =
        ["coop", "deathmatch", "teamplay"].map(|name| party[0].console.variables.find_number(name).unwrap());
    assert_eq!(rules, [1.0, 0.0, 1.0]);
    party.run(1, "+forward");
    assert_ne!(player(&party, 1), saved[1]);
}

#[test]
fn players_come_back_by_name_in_any_order_and_a_newcomer_takes_nobodys_place() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated 4 +coop 1 +map end");
    for name in ["Ann", "Bob", "Cy"] {
        party.join(&format!("+name {name}"));
    }
    spread(&mut party, &[1, 2, 3], 60);
    let saved = [1, 2, 3].map(|machine| player(&party, machine));
    party.run(0, "save ours; disconnect; maxplayers 1; load ours");
    let time = party[0].server().unwrap().time();
    party.play(0.5);
    assert_eq!(party[0].server().unwrap().time(), time);

    party.run(3, "reconnect");
    let newcomer = party.join("+name Dee");
    assert_eq!(
        (player(&party, 3), player(&party, newcomer).0, player(&party, newcomer).1),
        (saved[2], 4, 100)
    );
    let mut frame = temblor_scene::Frame::default();
    party[3].draw(&mut frame);
    assert_eq!(frame.scene.models.len(), 1, "only Dee is to be seen");
    let names = |party: &Party| {
        party[3].client.status().scores.iter().map(|score| score.name.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(names(&party), ["", "", "Cy", "Dee"]);

    // Those who are awaited are in the next save too.
    assert!(party.run(0, "save ours; load ours; status").contains("awaited:  Bob"));
    party.run(2, "name BOB; reconnect");
    assert_eq!(player(&party, 2), saved[1]);
    // Somebody stands in Ann's place, and she has another name. It is the only place left.
    let (body, at) = (party.body(3), saved[0].2);
    party[0].set_field(body, "origin", &format!("{} {} 25", at.x, at.y));
    party.run(1, "name Anna; reconnect");
    let (entity, health, place) = player(&party, 1);
    assert!(
        (entity, health) == (saved[0].0, saved[0].1) && (32..80).contains(&(place - at).abs().max_element())
    );
    assert_eq!(names(&party), ["Anna", "BOB", "Cy", "Dee"]);
}

#[test]
fn a_damaged_list_of_players_is_refused() {
    let game = TestGame::new();
    let mut party = party(&game, "-listen 2 +coop 1 +map end +save ours");
    party[0].finish_saves().unwrap();
    let save = String::from_utf8(party[0].game_folder().read("ours.sav").unwrap().unwrap()).unwrap();
    assert!(save.starts_with("1005\n"));
    for (from, to) in [
        ("sv.slots 2", ""),
        ("sv.slots 2", "sv.slots 99"),
        ("sv.slots 2", "sv.slots 16"),
        ("sv.player 0", "sv.player 2"),
    ] {
        party[0].game_folder().write("bad.sav", save.replace(from, to).as_bytes()).unwrap();
        assert!(party.run(0, "load bad").contains("cannot be loaded"), "{to}");
    }
    party[0]
        .game_folder()
        .write("good.sav", format!("\u{feff}{}", save.replace('\n', "\r\n")).as_bytes())
        .unwrap();
    assert!(!party.run(0, "load good").contains("cannot") && party.machines[0].is_playing());
}
