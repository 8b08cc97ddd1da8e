//! The real program and the system's sockets, in a network namespace.

use std::time::{Duration, Instant};

use temblor_testkit::TestGame;

use crate::rig::desktop::{Process, temblor};
use crate::rig::network::is_in_own_namespace;
use crate::rig::{Rig, TICK};

#[track_caller]
fn wait_for(rig: &mut Rig, text: &str) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !rig.console.log.text().contains(text) {
        assert!(Instant::now() < deadline, "no {text:?} in:\n{}", rig.console.log.text());
        rig.advance(TICK);
        std::thread::sleep(Duration::from_secs_f64(TICK));
    }
}

#[test]
fn a_dedicated_server_is_found_serves_both_families_on_one_port_and_stops_on_sigterm() {
    if !is_in_own_namespace(&[]) {
        return;
    }
    let (game, home) = (TestGame::new(), tempfile::tempdir().unwrap());
    let dedicated = |words: &str| {
        let mut command = temblor(game.base(), home.path());
        command.arg("-dedicated").args(words.split(' '));
        command
    };
    let mut server = Process::start(&mut dedicated("+hostname Den"));
    server.expect("Listening on UDP port 26000 of every address");
    let second = dedicated("-ip ::1").output().unwrap();
    assert!(
        !second.status.success()
            && String::from_utf8(second.stderr).unwrap().contains("Cannot open UDP port 26000")
    );

    let mut players = ["127.0.0.1", "[::1]:26000", "localhost"].map(|address| {
        let mut rig = Rig::new(game.base(), "");
        rig.console.queue(format!("connect {address}"));
        wait_for(&mut rig, "entered start");
        rig
    });
    players[0].console.queue("slist");
    wait_for(&mut players[0], " 3/8  start        Den\n1 found");
    server.type_line("status");
    server.expect("is at [::1]:");
    let sockets =
        ["udp", "udp6"].map(|family| std::fs::read_to_string(format!("/proc/net/{family}")).unwrap());
    assert_eq!(sockets.concat().lines().count(), 2 + 2 + 3, "two headings, the server's and the players'");

    server.terminate();
    assert!(server.finish().success());
    players.iter_mut().for_each(|player| wait_for(player, "The server has closed."));

    let mut bound = Process::start(&mut dedicated("-ip 127.0.0.7 -port 26001"));
    bound.expect("Listening on UDP port 26001 of 127.0.0.7");
    let sockets =
        ["udp", "udp6"].map(|family| std::fs::read_to_string(format!("/proc/net/{family}")).unwrap());
    assert!(sockets[0].contains("0700007F:6591") && sockets.concat().lines().count() == 3, "{sockets:?}");
}
