//! Datagrams that no honest client sends.

use std::net::SocketAddr;

use temblor_net::transport::{Connection, Credentials, Delivery, Dialect, Network};
use temblor_testkit::TestGame;

use super::party;
use crate::rig::TICK;
use crate::rig::network::Party;

const CONNECT: &[u8] = b"\x80\0\0\x0c\x01QUAKE\0\x03";
const ASK_SERVER: &[u8] = b"\x80\0\0\x0c\x02QUAKE\0\x03";

fn server(party: &Party) -> SocketAddr {
    party.address().parse().unwrap()
}

#[test]
fn questions_get_small_answers_and_a_flood_of_them_gets_few() {
    let game = TestGame::new();
    let mut party = party(&game, &format!("-listen +name Ann +hostname {} +map end", "x".repeat(500)));
    let station = party.lan.station(99);
    let (mut socket, mut buffer) = (station.bind(None, 0).unwrap(), [0; 2048]);
    for (question, part) in [
        (ASK_SERVER, &b"\x83127.0.0.1:26000\0xxx"[..]),
        (b"\x80\0\0\x06\x03\0", b"\x84\0Ann\0"),
        (b"\x80\0\0\x0a\x04coop\0", b"\x85deathmatch\x001\0"),
    ] {
        socket.send(question, server(&party));
        party.advance(TICK);
        let (length, _) = socket.receive(&mut buffer).unwrap();
        assert!(buffer[4..length].starts_with(part), "{:?}", &buffer[..length]);
    }
    for _ in 0..144 {
        (0..20).for_each(|_| {
            [ASK_SERVER, CONNECT].into_iter().for_each(|request| socket.send(request, server(&party)))
        });
        party.advance(TICK);
        while socket.receive(&mut buffer).is_some() {}
    }
    let meter = station.meter().clone();
    assert!(meter.longest_received < 100 && meter.datagrams_received < 70, "{meter:?}");
    party.join("");
}

#[test]
fn forged_requests_take_no_slot_and_time_out() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated 1 +map end");
    let victim = party.lan.station(99);
    let (mut socket, mut buffer) = (victim.bind(None, 0).unwrap(), [0; 2048]);
    socket.send(CONNECT, server(&party));
    party.play(11.0);
    let mut challenge = Vec::new();
    while let Some((length, _)) = socket.receive(&mut buffer) {
        challenge = buffer[..length].into();
    }
    assert!(victim.meter().received < 300 && victim.meter().datagrams_received <= 4, "{:?}", victim.meter());
    // The right answer, too late.
    let command = [b"\x04", &challenge[13..challenge.len() - 2], b"\0"].concat();
    assert!(command.starts_with(b"\x04challenge "));
    socket.send(&[&[0, 9, 0, 8 + command.len() as u8, 0, 0, 0, 0][..], &command].concat(), server(&party));
    party.play(0.1);
    assert_eq!(party.players(), 0);

    let honest = party.start("+connect server");
    for tick in 0..36_u8 {
        for host in 0..50 {
            party.lan.forge(CONNECT, ([10, 0, tick, host], 5).into(), server(&party));
            party.lan.forge(b"\0\x02\0\x08\0\0\0\0", ([10, 0, tick, host], 5).into(), server(&party));
        }
        party.advance(TICK);
    }
    assert!(party.machines[honest].is_playing() && party.players() == 1);
}

#[test]
fn a_temblors_datagrams_cannot_be_replayed_or_forged() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated +map end");
    party.start("");
    party.machines[1].station.meter().tap = Some(Vec::new());
    party.run(1, "connect server");
    party.run(1, "say once");
    let replay = |party: &mut Party| {
        let (sent, ip) =
            (party.machines[1].station.meter().tap.clone().unwrap(), party.machines[1].station.ip);
        for (datagram, port) in sent {
            let mut altered = datagram.clone();
            altered[7] ^= 0x40;
            for datagram in [&datagram[..], &altered, CONNECT, b"\0\x10\0\x09\0\0\x10\0\x02"] {
                party.lan.forge(datagram, (ip, port).into(), server(party));
            }
        }
        party.play(0.5);
    };
    replay(&mut party);
    party.run(1, "+forward");
    assert!(party.place(1).x > 50.0 && party.machines[0].log().matches("once").count() == 1);
    party.run(1, "disconnect");
    replay(&mut party);
    assert!(party.players() == 0 && party.machines[0].log().matches("has connected").count() == 1);
}

#[test]
fn a_flood_of_replayed_datagrams_does_not_crowd_out_their_author() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated +map end");
    party.join("");
    party.machines[1].station.meter().tap = Some(Vec::new());
    party.play(0.1);
    let (datagram, port) = party.machines[1].station.meter().tap.take().unwrap().swap_remove(0);
    for tick in 0..48 {
        party[0].advance(TICK);
        for _ in 0..100 {
            party.lan.forge(&datagram, (party.machines[1].station.ip, port).into(), server(&party));
        }
        if tick == 12 {
            party[1].console.queue("+forward");
        }
        party[1].advance(TICK);
    }
    assert!(party.place(1).x > 50.0);
}

#[test]
fn a_client_that_sends_rubbish_or_too_much_loses_only_its_own_place() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated +map end");
    party.join("");
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let credentials = Credentials { password: Vec::new(), number: 0, dialect: Dialect::Temblor };
        let mut connection =
            Connection::open(party.lan.station(100 + round), "127.0.0.1", 26000, credentials, 0.0).unwrap();
        for tick in 0..12 {
            let now = f64::from(tick) * TICK;
            connection.receive(now, |_, _| {}).unwrap();
            let mut packet: Vec<u8> = (0..random.usize(..200)).map(|_| random.u8(..)).collect();
            packet.insert(0, random.choice([3, 4, 100, 100, 100]).unwrap());
            match tick {
                ..5 => Ok(()),
                5 if round == 0 => connection.send(&[1; 50_000], Delivery::Reliable, now),
                5 => connection.send(b"\x04prespawn\0\x04spawn\0\x04begin\0", Delivery::Reliable, now),
                _ => connection.send(&packet, Delivery::Unreliable, now),
            }
            .unwrap();
            connection.maintain(now, 9.0).unwrap();
            party.advance(TICK);
        }
    }
    let log = party.machines[0].log();
    assert!(log.contains("a message is too long") && log.contains("Dropping"), "{log}");
    assert!(party.run(1, "say still here").contains("still here") && party.players() == 1);
}

#[test]
fn damaged_frames_end_in_an_error_at_worst() {
    let game = TestGame::new();
    let mut party = party(&game, "-dedicated +map start");
    party.machines[0].station.meter().tap = Some(Vec::new());
    party.join("++forward ++left");
    party.play(0.5);
    let sent = party.machines[0].station.meter().tap.take().unwrap();
    let frames: Vec<&[u8]> =
        sent.iter().filter_map(|(datagram, _)| datagram.get(8..datagram.len().checked_sub(8)?)).collect();
    let frames: Vec<&[u8]> = frames.into_iter().filter(|frame| frame.first() == Some(&100)).collect();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let mut frame = random.choice(&frames).unwrap().to_vec();
        for _ in 0..3 {
            let at = random.usize(1..frame.len());
            frame[at] = random.choice([0, 0x7f, 0xff, random.clone().u8(..)]).unwrap();
        }
        refused += usize::from(party[1].client.receive_unreliable(&frame).is_err());
    }
    assert!((100..2900).contains(&refused), "{refused}");
}
