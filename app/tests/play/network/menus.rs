//! Hosting, finding, joining and chatting by keys alone.

use temblor_console::Key;
use temblor_testkit::TestGame;

use super::party;
use crate::rig::network::Party;

fn tap(party: &mut Party, machine: usize, keys: &[Key]) {
    for &key in keys {
        party[machine].key(key, true);
        party[machine].key(key, false);
        party[machine].draw(&mut Default::default());
        party.play(0.1);
    }
}

fn type_in(party: &mut Party, machine: usize, text: &str) {
    for letter in text.chars() {
        let key = Key::from_char(letter).unwrap();
        party[machine].key(key, true);
        party[machine].text(letter);
        party[machine].key(key, false);
    }
}

#[test]
fn one_hosts_another_finds_the_game_and_a_third_types_its_address() {
    const DOWN: Key = Key::DOWNARROW;
    let game = TestGame::new();
    let mut party = party(&game, "+name Ann +sv_password x");
    tap(&mut party, 0, &[DOWN, Key::ENTER, DOWN, Key::ENTER]);
    assert_eq!(party.machines[0].station.meter().sockets, 0);
    tap(&mut party, 0, &[Key::ENTER]);
    assert!(party[0].server().unwrap().max_clients() == 4 && !party[0].client.status().deathmatch);

    party.start("+password x");
    tap(&mut party, 1, &[DOWN, Key::ENTER, Key::ENTER, Key::ENTER, DOWN, Key::ENTER]);
    party.start("+name Cy +bind t messagemode");
    tap(&mut party, 2, &[DOWN, Key::ENTER, Key::ENTER, DOWN]);
    type_in(&mut party, 2, "server");
    tap(&mut party, 2, &[DOWN]);
    type_in(&mut party, 2, "x");
    tap(&mut party, 2, &[DOWN, Key::ENTER]);
    party.play_until(1.0, |party| party.machines.iter().all(|machine| machine.is_playing()));
    type_in(&mut party, 2, "thi;quit");
    tap(&mut party, 2, &[Key::ENTER]);
    assert!(party.machines[1].log().contains("Cy: hi;quit"));
    party.play_until(2.5, |party| party[1].client.status().ping(2).is_some());

    // A new game for one closes the port again.
    party.run(0, "menu_singleplayer");
    tap(&mut party, 0, &[Key::ENTER]);
    type_in(&mut party, 0, "y");
    party.play(0.1);
    assert!(party[0].server().unwrap().max_clients() == 1 && party[0].open_port().is_none());
}
