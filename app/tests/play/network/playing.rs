//! Joining, playing and leaving.

use glam::Vec3;
use temblor_client::Signon;
use temblor_net::{DemoReader, Protocol, Reader};
use temblor_testkit::TestGame;

use super::{party, scripted, ticking};
use crate::rig::network::Party;

fn is_on(party: &Party, machine: usize, map: &str) -> bool {
    party.machines[machine].is_playing() && party[machine].client.status().map_name == map
}

#[test]
fn players_join_aim_chat_change_level_and_leave_in_each_protocol_and_dialect() {
    let game = TestGame::new();
    for (protocol, dialect) in
        [15, 666, 999].into_iter().flat_map(|protocol| [0, 1, 2].map(|dialect| (protocol, dialect)))
    {
        let mut party = party(
            &game,
            &format!("-listen 2 -protocol {protocol} +coop 1 +name Ann +map start +setpos 0 -99 24"),
        );
        party.join(&format!("+name Bob +net_extensions {dialect}"));
        party[1].client.set_view_angles(Vec3::Y * 0.5);
        party.run(1, "say hello");
        let yaw = party[0].server().unwrap().vector(party.body(1), "v_angle").unwrap().y;
        assert!((yaw - if (protocol, dialect) == (15, 0) { 0.0 } else { 0.5 }).abs() < 0.01, "{yaw}");
        assert!(party.machines[0].log().contains("Bob: hello"));
        assert!(party.run(1, "status").contains(&format!("protocol: {protocol}")));

        party.run(1, "+forward");
        party.play_until(5.0, |party| is_on(party, 1, "end"));
        assert!(
            party.run(1, "-forward; ping").contains(" Ann\n")
                && party.machines[0].log().contains("entered end")
        );
        assert_eq!(party[1].client.status().stat(temblor_client::stat::SHELLS), 35);
        party.run(1, "disconnect");
        assert_eq!((party.players(), party[1].client.status().signon), (1, Signon::Disconnected));
    }
}

#[test]
fn the_servers_console_kicks_talks_and_takes_its_players_into_a_new_game() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated 3 +hostname Den +map start");
    for words in ["+name Ann", "+name Bob +net_extensions 0", "+name Bob"] {
        party.join(words);
    }
    let late = party.start("+connect server");
    party.play_until(1.0, |party| party[late].has_failed());
    assert!(party.machines[late].log().contains("server: refused: The server is full."));

    let status = party.run(0, "say welcome; status");
    assert!(status.contains("3 of 3") && status.contains("is at 127.0.0.12:"), "{status}");
    let seen = party.run(1, "say hi; status");
    assert!(seen.contains("Bob") && !seen.contains("127.") && party.machines[0].log().contains("Ann: hi"));
    assert!(party.machines[2].log().contains("<Den> welcome"));

    party.run(0, "map end");
    party.play_until(2.0, |party| (1..=3).all(|machine| is_on(party, machine, "end")));
    assert!(party.run(0, "kick bob").contains("Several") && party.players() == 3);
    party.run(0, "kick # 3 go away; kick ANN");
    assert!(party.machines[3].log().contains("You have been kicked: go away") && party.players() == 1);
    party.run(1, "reconnect");
    assert!(is_on(&party, 1, "end"));
    party.run(0, "disconnect");
    assert!(party.machines[1].log().contains("The server has closed.") && party[0].open_port().is_none());
}

#[test]
fn a_password_is_needed_in_every_dialect_and_a_temblor_never_sends_it() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated +sv_password 4711 +map end");
    let wrong = party.start("+password 4712 +connect server");
    party.play_until(1.0, |party| party[wrong].has_failed());
    assert!(party.machines[wrong].log().contains("Wrong or missing password") && party.players() == 0);
    party.machines[wrong].station.meter().tap = Some(Vec::new());
    party.run(wrong, "password 4711; reconnect");
    let sent = party.machines[wrong].station.meter().tap.take().unwrap();
    let holds = |part: &[u8]| sent.iter().any(|(datagram, _)| datagram.windows(4).any(|own| own == part));
    assert!(party.players() == 1 && !holds(b"4711") && !holds(&4711_i32.to_le_bytes()));

    party.join("+net_extensions 1 +pq_password 4711");
    let classic = party.start("+net_extensions 0 +connect server");
    assert!(party.run(classic, "").contains("cmd password WORD") && party.players() == 2);
    assert!(
        party
            .run(classic, "cmd password 1; cmd password 2; cmd password 3; cmd password 4711")
            .contains("Wrong")
    );
    party.run(classic, "reconnect");
    party.run(classic, "cmd password \"4711\"");
    assert!(party.machines[classic].is_playing());

    party.run(0, "sv_password \"\"");
    party.join("+password for-another-server");
}

#[test]
fn failures_to_connect_or_to_host_name_their_cause() {
    let game = TestGame::new();
    let mut party = party(&game, "+map end");
    for (commands, cause) in [
        ("connect http://x", "that is not an address"),
        ("connect 255.255.255.255", "that is not an address"),
        ("maxplayers 2; net_ip home; map start", "-ip needs an address"),
        ("net_ip \"\"; port many; map start", "not a number"),
    ] {
        assert!(party.run(0, commands).contains(cause) && is_on(&party, 0, "end"), "{commands}");
    }
    assert!(party.run(0, "port 26000; connect nowhere").contains("nowhere: no such host"));
    party.run(0, "connect 127.0.0.99");
    party.play_until(11.0, |party| party.machines[0].log().contains("127.0.0.99: no answer"));
}

#[test]
fn a_client_that_hangs_stands_still_stalls_nobody_and_times_out() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated +net_messagetimeout 5 +map start");
    for dialect in [2, 0] {
        let machine = party.join(&format!("+net_extensions {dialect}"));
        party.run(machine, "+forward; +left");
        party.machines[machine].hangs = true;
    }
    party.play(1.5);
    let server = party[0].server().unwrap();
    assert!(
        server.find("player").into_iter().all(|body| server.vector(body, "velocity") == Some(Vec3::ZERO))
    );
    party.join("+net_messagetimeout 2");
    party.run(0, "changelevel end");
    assert!(is_on(&party, 3, "end") && party.players() == 3);
    party.play_until(5.0, |party| party.players() == 1);

    party.machines[0].hangs = true;
    party.play_until(3.0, |party| party.machines[3].log().contains("timed out"));
}

#[test]
fn games_on_the_lan_are_found() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated 4 +hostname Den +map end");
    party.start("-listen 2 +hostname Nook +map start");
    let seeker = party.start("+slist");
    party.play(2.0);
    let log = party.machines[seeker].log().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(log.contains("127.0.0.1:26000 0/4 end Den 127.0.0.11:26000 1/2 start Nook 2 found"), "{log}");
}

#[test]
fn reliable_messages_come_once_and_in_order_over_a_bad_line() {
    let body = r#"if (cvar("temp1") && told < 600) { told = told + 1; bprint("line ", ftos(told), "\n"); }"#;
    let game = ticking("float told;", body);
    let mut party = party(&game, "-dedicated +map test");
    party.add_relay(1);
    party.join("");
    party.join("+net_extensions 0");
    party.run(0, "temp1 1");
    for number in 0..8 {
        (1..=2).for_each(|machine| party[machine].console.queue(format!("say {machine}-{number}")));
        party.play(0.1);
    }
    party.play(14.0);
    let lines = |machine: usize, start: &str| -> Vec<usize> {
        party.machines[machine]
            .log()
            .lines()
            .filter_map(|line| line.strip_prefix(start)?.parse().ok())
            .collect()
    };
    for machine in 1..=2 {
        assert_eq!(lines(machine, "line "), Vec::from_iter(1..=600));
        assert_eq!(lines(0, &format!("player: {machine}-")), Vec::from_iter(0..8));
    }
}

#[test]
fn three_thousand_entities_reach_a_temblor_in_ordinary_packets_and_its_demo_is_ordinary() {
    let body = r#"for (i = 0; i < 3000; i = i + 1) { e = spawn(); e.classname = "mote"; e.think = stir; e.nextthink = 4; }"#;
    let code = r#"float i; entity e;
        void() stir = {
            self.nextthink = time + random();
            if (cvar("temp1")) return;
            setmodel(self, "progs/box.mdl"); setorigin(self, '0 0 99' + '200 0 0' * random() + '0 200 0' * random());
            if (random() < 0.3) self.model = "";
        };"#;
    let game = scripted(code, body);
    let mut party = party(&game, "-dedicated +map test");
    party.add_relay(2);
    party.join("");
    party.run(1, "record crowd");
    party.play_until(9.0, |party| party[0].server().unwrap().time() > 5.0);
    party.run(0, "temp1 1");
    party.play(2.5);

    let server = party[0].server().unwrap();
    let shown = server.find("mote").into_iter().filter(|&mote| server.field(mote, "model").unwrap() != "");
    let wanted: Vec<Vec3> = shown.map(|mote| server.vector(mote, "origin").unwrap()).collect();
    let matches = |party: &mut Party| {
        let mut frame = temblor_scene::Frame::default();
        party[1].draw(&mut frame);
        let models = &frame.scene.models;
        models.len() == wanted.len()
            && models.iter().zip(&wanted).all(|(model, &at)| model.origin.abs_diff_eq(at, 0.14))
    };
    assert!(wanted.len() > 2000 && matches(&mut party));
    assert!(party.machines[1].station.meter().longest_received <= 1216);
    let before = party.machines[1].station.meter().received;
    party.play(1.0);
    assert!(party.machines[1].station.meter().received - before < 72 * 160);

    party.run(1, "stop");
    let bytes = party[1].game_folder().read("crowd.dem").unwrap().unwrap();
    let (mut demo, mut updates) = (DemoReader::new(&bytes[..]).unwrap(), 0);
    while let Some(block) = demo.next_block() {
        let mut reader = Reader::new(block.packet, Protocol::RMQ);
        assert!(block.packet.len() <= temblor_net::MAX_PACKET);
        updates += std::iter::from_fn(|| reader.message().unwrap()).count();
    }
    assert!(updates > 2000 * 72);
}
