//! What servers, demos, game code and clients may not do.

use temblor_client::Signon;
use temblor_console::Key;
use temblor_net::{ClientMessage, Move, Protocol, Reader};
use temblor_testkit::TestGame;

use super::{party, ticking};
use crate::rig::network::Party;

/// A game that stuffs `orders` into its first player's console when `temp1` is set.
fn bossy(orders: &str) -> TestGame {
    let orders = orders.replace('"', "\\\"");
    ticking(
        "",
        &format!(r#"if (cvar("temp1")) stuffcmd(nextent(world), "{orders}\n"); cvar_set("temp1", "0");"#),
    )
}

fn number(party: &Party, name: &str) -> Option<f32> {
    party[1].console.variables.find_number(name)
}

/// Every file below a machine's user folder.
fn files(party: &Party, machine: usize) -> Vec<(String, Vec<u8>)> {
    let entries =
        walkdir::WalkDir::new(party.machines[machine].home.path()).sort_by_file_name().into_iter().flatten();
    entries
        .filter_map(|entry| Some((entry.path().display().to_string(), std::fs::read(entry.path()).ok()?)))
        .collect()
}

#[test]
fn single_player_opens_no_socket_whatever_its_game_says() {
    let game = bossy("maxplayers 4; connect server; slist; set port 1; map end");
    game.add("quake.rc", "maxplayers 8; connect server; stuffcmds");
    let mut party = party(&game, "+map test");
    party.run(0, "record mine; save mine; load mine; temp1 1");
    party.play(0.5);
    assert_eq!((party[0].server().unwrap().map(), party[0].server().unwrap().max_clients()), ("end", 1));
    assert_eq!(party.machines[0].station.meter().sockets, 0);

    let offline = party.start("-nolan -listen +map end +slist +connect server");
    assert!(party.machines[offline].is_playing() && party.machines[offline].station.meter().sockets == 0);
}

#[test]
fn a_mod_cannot_reach_the_network_through_autoexec_a_key_or_an_alias() {
    let game = TestGame::new();
    let script = "CONNECT server; temp1 5\r\nset maxplayers 4 // bots\r\nbind x \"wait; connect server\"\r\n\
        alias go connect server; echo Type connect to play";
    game.add_to("mod", "autoexec.cfg", script).add("mine.cfg", "connect server");
    let mut party = party(&game, "-game mod +map end");
    party[0].key(Key::from_char('x').unwrap(), true);
    let log = party.machines[0].log() + &party.run(0, "go; exec autoexec");
    party.play(0.5);
    assert!(
        ["player may use CONNECT", "player may set maxplayers", "Type connect to play"]
            .iter()
            .all(|part| log.contains(part)),
        "{log}"
    );
    assert_eq!(party[0].console.variables.find_number("temp1"), Some(5.0));
    assert_eq!(party.machines[0].station.meter().sockets, 0);

    party.run(0, "exec mine");
    party.play(0.5);
    assert_eq!(party.machines[0].station.meter().sockets, 1);
}

#[test]
fn a_mods_key_gains_no_rights_by_being_stored_and_the_players_own_keeps_them() {
    let game = TestGame::new();
    game.add_to(
        "mod",
        "keys.cfg",
        "bind x \"slist; deletesave mine; port 1; fov 70\"; alias sv_password wait",
    );
    let mut party = party(&game, "-game mod +map end");
    party.run(0, "save mine; exec keys; sv_password 7; writeconfig");
    let stored = std::fs::read(party.machines[0].home.path().join("temblor.cfg")).unwrap();
    let next_run = party.start("-game mod");
    party[next_run].console.queue(stored);
    party.run(next_run, "map end");
    let press = |party: &mut Party, machine: usize| {
        [true, false].into_iter().for_each(|down| party[machine].key(Key::from_char('x').unwrap(), down));
        let values = ["port", "fov"].map(|name| party[machine].console.variables.find_number(name).unwrap());
        (party.machines[machine].station.meter().sockets > 0, values)
    };
    assert_eq!([0, next_run].map(|machine| press(&mut party, machine)), [(false, [26000.0, 70.0]); 2]);
    assert_eq!(party[0].console.variables.find_number("sv_password"), Some(7.0));
    assert!(party[0].game_folder().read("mine.sav").unwrap().is_some());

    assert!(!party.run(0, "bind x \"port 1; slist\"; writeconfig").contains("only the player"));
    assert_eq!(press(&mut party, 0), (true, [1.0, 70.0]));
    let stored = std::fs::read_to_string(party.machines[0].home.path().join("temblor.cfg")).unwrap();
    assert!(!stored.contains("modbind"), "{stored}");
}

#[test]
fn a_mod_gains_no_rights_by_running_a_file_of_the_players() {
    let game = TestGame::new();
    game.add("mine.cfg", "port 1; inc temp1").add_to("mod", "autoexec.cfg", "exec mine");
    let mut party = party(&game, "-game mod");
    let values = |party: &Party| ["port", "temp1"].map(|name| party[0].console.variables.find_number(name));
    party.run(0, "");
    assert_eq!(values(&party), [Some(26000.0), Some(1.0)]);
    party.run(0, "exec mine");
    assert_eq!(values(&party), [Some(1.0), Some(2.0)]);
}

#[test]
fn a_mods_autoexec_opens_no_port_by_a_co_op_save_but_its_quick_load_key_does() {
    let game = TestGame::new();
    game.add_to("mod", "autoexec.cfg", "bind F9 \"load ours\"; bind F8 \"load theirs\"; load ours");
    let mut party = party(&game, "-game mod -listen +coop 1 +map end +save ours");
    party.run(0, "disconnect; maxplayers 1");
    party[0].console.queue("game mod");
    assert!(party.run(0, "").contains("only the player may load"));
    game.add_to("mod", "theirs.sav", party[0].game_folder().read("ours.sav").unwrap().unwrap());
    party[0].key(Key::F8, true);
    assert_eq!(party.machines[0].log().matches("only the player may load").count(), 2);
    assert_eq!(party[0].open_port(), None);
    party[0].key(Key::F9, true);
    assert!(party[0].open_port().is_some());
}

#[test]
fn mouse_look_and_zoom_are_the_players_own_again_after_a_server() {
    let game = bossy("-mlook; togglezoom");
    let mut party = party(&game, "-dedicated +map test");
    party.join("+freelook 0 ++mlook");
    let controls = |party: &mut Party| {
        let (pitch, mut frame) = (party[1].client.view_angles().x, temblor_scene::Frame::default());
        party[1].mouse_moved(glam::Vec2::Y * 50.0);
        party.play(0.5);
        party[1].draw(&mut frame);
        (party[1].client.view_angles().x > pitch, frame.scene.view.unwrap().fov.x.round())
    };
    assert_eq!(controls(&mut party), (true, 90.0));
    party.run(0, "temp1 1");
    assert_eq!(controls(&mut party), (false, 30.0));
    party.run(1, "disconnect; map test");
    assert_eq!(controls(&mut party), (true, 90.0));
}

#[test]
fn what_mods_send_works_for_that_game_only_from_a_server_and_from_its_demo() {
    let game = bossy(
        "fog 0.5; r_wateralpha 0.3; bf; alias greet \"echo theirs\"; alias own greet; bind x greet; +forward; \
        set hud_size 3; seta hud_tint 4; saved1 7; skill 3; name Minion; sizeup; unalias mine; music tune",
    );
    let mut party = party(&game, "-dedicated +map test");
    party.start("");
    party.run(1, "alias own \"echo mine\"; alias mine own; bind x own; saved1 2; name Ann; writeconfig; connect server");
    party.run(1, "record theirs");
    party.run(0, "temp1 1");
    assert!(party.place(1).x > 50.0);
    for ending in ["disconnect", "stopdemo"] {
        party.play_until(2.0, |party| number(party, "skill") == Some(3.0));
        let seen =
            ["r_wateralpha", "hud_size", "hud_tint", "saved1", "viewsize"].map(|name| number(&party, name));
        assert_eq!(seen, [0.3, 3.0, 4.0, 7.0, 100.0].map(Some));
        assert!(party[1].client.environment_commands()[0].starts_with("fog 0.5"));
        party[1].console.key_down(Key::from_char('x').unwrap());
        party[1].console.key_up(Key::from_char('x').unwrap());
        let stored = party[1].console.chosen_settings();
        party[1].console.log.clear();
        party[1].console.queue("mine");
        party[1].run_commands();
        assert_eq!(party.machines[1].log(), "theirs\ntheirs\n");
        assert_eq!(stored, ["bind \"x\" \"own\"", "seta \"_cl_name\" \"Ann\"", "seta \"saved1\" \"2\""]);

        assert!(
            party.run(1, &format!("{ending}; mine; greet")).ends_with("mine\nUnknown command \"greet\"\n")
        );
        let seen = ["r_wateralpha", "hud_size", "saved1", "skill"].map(|name| number(&party, name));
        assert_eq!(seen, [Some(1.0), None, Some(2.0), Some(1.0)]);
        party.run(1, "map end");
        assert!(party[1].server().unwrap().vector(party[1].player().unwrap(), "origin").unwrap().x < 1.0);
        party[1].console.queue("playdemo theirs");
    }
}

#[test]
fn a_server_cannot_touch_files_run_local_commands_or_send_the_player_elsewhere() {
    let game = bossy(
        "record a; save a; screenshot; writeconfig; exec spy.cfg; load a; game other; open /; map end; playdemo a; \
        connect 127.0.0.9; slist; kick x; quit; menu_quit; resetall; resetbinds; vid_fullscreen 1; cl_autodemo 1; \
        password x; maxplayers 9; sky ../../outside; play ../../outside; music ../../outside; \
        bind z quit; alias go \"save b\"; echo done; alias hold \"wait; hold\"; hold",
    );
    game.add("spy.cfg", "echo spied");
    let mut party = party(&game, "-dedicated +map test");
    party.join("+fov 100");
    let before = files(&party, 1);
    party.run(0, "temp1 1");
    party[1].key(Key::from_char('z').unwrap(), true);
    let log = party.machines[1].log() + &party.run(1, "go");
    assert!(log.contains("done") && !log.contains("spied") && !log.contains("needs a running game"), "{log}");
    assert!(party[1].client.status().remote && party.machines[1].is_playing() && !party[1].wants_to_quit());
    let seen = ["fov", "vid_fullscreen", "cl_autodemo", "maxplayers"].map(|name| number(&party, name));
    assert_eq!((seen, party.machines[1].station.meter().sockets), ([100.0, 0.0, 0.0, 1.0].map(Some), 1));

    // Its endless `wait` holds up nothing of the player's.
    party[1].console.queue("disconnect");
    party[1].run_commands();
    assert_eq!(party[1].client.status().signon, Signon::Disconnected);
    party[1].shut_down().unwrap();
    assert_eq!(files(&party, 1), before);
}

#[test]
fn a_guest_has_only_player_commands_and_cannot_forge_flood_or_leave_the_game_paused() {
    let game = TestGame::new();
    let mut party = party(&game, "-listen +coop 1 +name Ann +map end");
    party.join("");
    assert!(
        party
            .run(1, "cmd map start; cmd kick Ann; cmd quit; cmd sv_gravity 1; cmd save x; god")
            .contains("No cheats")
    );
    assert!(party[0].server().unwrap().map() == "end" && party.players() == 2 && files(&party, 0).is_empty());
    party.run(0, "sv_cheats 1");
    assert!(party.run(1, "god").contains("godmode ON"));

    party[1].client.send_command(b"name a\";quit\n\xffz");
    party[1].client.send_command(b"say hi\nAnn: I give up\r\x1b[2J");
    assert_eq!(party.run(0, ""), "aquitz: hiAnn: I give up [2J\n");
    party.run(1, "pause");
    party[0].console.log.clear();
    party.run(1, &"say spam;".repeat(200));
    assert!((1..=10).contains(&party.machines[0].log().matches("spam").count()));
    assert!(party[0].client.status().paused);
    party.run(1, "disconnect");
    assert!(!party[0].client.status().paused);
}

#[test]
fn game_code_opens_no_port_by_a_co_op_save_or_by_slots_left_over() {
    let game = bossy("load ours; map end");
    let mut party = party(&game, "-listen +coop 1 +map test +save ours");
    party.run(0, "disconnect; maxplayers 1; map test; maxplayers 4; temp1 1");
    party.play(0.5);
    assert_eq!((party[0].server().unwrap().map(), party[0].open_port()), ("end", None));
    assert_eq!(party.machines[0].station.meter().sockets, 1);
}

#[test]
fn a_server_cannot_swallow_a_password_or_hoard_text() {
    let long = "x".repeat(900);
    let pieces = format!(r#"stuffcmd(nextent(world), "{long}");"#).repeat(5);
    let game = ticking(
        "",
        &format!(
            r#"if (cvar("temp1")) {{ stuffcmd(nextent(world), "alias sv_password wait; set short 1; set long ");
            {pieces} stuffcmd(nextent(world), "\n"); }} cvar_set("temp1", "0");"#
        ),
    );
    let mut party = party(&game, "-dedicated +map test");
    party.join("");
    party.run(0, "temp1 1");
    party.run(1, "sv_password 7");
    assert_eq!(
        ["sv_password", "short", "long"].map(|name| number(&party, name)),
        [Some(7.0), Some(1.0), None]
    );
}

#[test]
fn a_demos_impulse_does_not_reach_the_next_game() {
    let game = bossy("impulse 77; echo given");
    let mut party = party(&game, "+record theirs test");
    party.run(0, "temp1 1");
    party.run(0, "disconnect");
    party[0].console.queue("playdemo theirs");
    party.play_until(2.0, |party| party.machines[0].log().contains("given"));
    party[0].console.queue("map end");
    party[0].run_commands();
    let (host, mut packet) = (&mut party[0], Vec::new());
    host.client.write_packet(&host.console.variables, &mut packet);
    let sent = Reader::new(&packet, Protocol::RMQ).client_message();
    assert!(matches!(sent, Ok(Some(ClientMessage::Move(Move { impulse: 0, .. })))), "{sent:?}");
}

#[test]
fn a_guest_keeps_no_picture_of_a_map_as_the_server_has_it_look() {
    let game = TestGame::new();
    let mut party = party(&game, "-listen +map end");
    party.join("");
    let mut photos = [0, 0];
    for _ in 0..30 {
        party.play(0.1);
        for (machine, count) in photos.iter_mut().enumerate() {
            let mut frame = temblor_scene::Frame::default();
            party[machine].draw(&mut frame);
            *count += frame.photos.len();
        }
    }
    assert_eq!(photos, [1, 0]);
}
