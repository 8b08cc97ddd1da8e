//! What passes between a server and a guest: datagrams, and the packets in them, in every dialect.
//!
//! The two really talk, in memory. The file is a number and then a message, which takes the place of the one with that
//! number on one [`Route`]. So a damaged packet is still signed, and arrives where it makes sense.

mod wire;

use std::sync::Arc;

use temblor::Role;
use temblor_net::transport::{Connection, Credentials, DEFAULT_PORT, Delivery, Dialect};

use self::wire::{Datagram, GUEST, SERVER, STRANGER, Wire};
use crate::Kind;
use crate::sitting::{self, TICK};
use crate::studio::{Studio, Trial};

/// Enough to sign on and play a little.
const TICKS: u32 = 24;
/// About as many messages as take one route in that time.
const NUMBERS: u8 = 32;
const DRAWN_TICKS: u32 = 2;
const DIALECTS: [Dialect; 3] = [Dialect::Temblor, Dialect::Classic, Dialect::ProQuake];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Route {
    PacketToGuest,
    PacketToServer,
    DatagramToGuest,
    DatagramToServer,
}

macro_rules! kinds {
    ($($route:ident),*) => {
        &[$(Kind {
            file: stringify!($route),
            seeds: |studio| record(studio, Route::$route),
            run: |trial| replace(trial, Route::$route),
        }),*]
    };
}

pub const KINDS: &[Kind] = kinds!(PacketToGuest, PacketToServer, DatagramToGuest, DatagramToServer);

/// The first messages on `route` and a few later ones, each after its dialect and number.
fn record(studio: &mut Studio, route: Route) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (choice, dialect) in (0..).zip(DIALECTS).take(2) {
        let mut number = 0;
        let has_played = talk(studio.undamaged(0), dialect, |own, message| {
            if own == route && number < NUMBERS {
                seeds.extend(
                    (number < 6 || number % 8 == 0).then(|| [&[choice, number], &message[..]].concat()),
                );
                number += 1;
            }
        });
        assert!(has_played, "the guest did not get into the game");
    }
    seeds
}

fn replace(trial: Trial<'_>, route: Route) -> bool {
    let [dialect, wanted, ref replacement @ ..] = *trial.bytes else { return false };
    let mut number = 0;
    talk(trial, DIALECTS[usize::from(dialect) % DIALECTS.len()], |own, message| {
        if own == route && number == u32::from(wanted % NUMBERS) {
            *message = replacement.into();
        }
        number += u32::from(own == route);
    })
}

/// Lets `meddle` change every message. Says whether the guest was still playing at the end.
fn talk(trial: Trial<'_>, dialect: Dialect, mut meddle: impl FnMut(Route, &mut Vec<u8>)) -> bool {
    let wire = Wire::default();
    let mut server =
        sitting::host(trial.studio, Role::Dedicated, "-dedicated 2 +sv_seed 1 +coop 1 +map arena");
    let server = server.as_mut().expect("the arena");
    server.use_network(Arc::new(wire.clone()));
    let mut guest = trial.start("+forward; +attack").expect("the arena");
    let credentials = Credentials { password: Vec::new(), number: 0, dialect };
    let mut connection = Connection::open(Arc::new(wire.clone()), "server", DEFAULT_PORT, credentials, 0.0);
    let connection = connection.as_mut().expect("an address");
    guest.host.client.connect();
    let mut pass = |route: Route, message: &[u8]| {
        let mut message = message.to_vec();
        meddle(route, &mut message);
        message
    };

    let mut is_well = true;
    for tick in 0..TICKS {
        let now = f64::from(tick) * TICK;
        carry(&wire, SERVER, |bytes| pass(Route::DatagramToServer, bytes));
        server.advance(TICK);
        carry(&wire, GUEST, |bytes| pass(Route::DatagramToGuest, bytes));

        let assets = guest.host.assets().clone();
        let temblor::Host { client, console, ui, .. } = &mut guest.host;
        let received = connection.receive(now, |packet, delivery| {
            let packet = pass(Route::PacketToGuest, packet);
            is_well = is_well
                && match delivery {
                    Delivery::Unreliable => client.receive_unreliable(&packet).is_ok(),
                    _ => client.receive(&packet, console, &assets, ui).is_ok(),
                };
        });
        if !is_well || received.is_err() {
            // The server has still to read what the guest last sent.
            server.advance(TICK);
            return false;
        }
        if let Some(dialect) = connection.dialect().filter(|_| !client.status().remote) {
            client.connect_remote(dialect);
        }
        if tick == TICKS - 8 {
            client.send_command(b"say hello; name ranger; color 4 12");
        }
        client.send_packets(TICK, &console.variables, |packet, delivery| {
            is_well &= connection.send(&pass(Route::PacketToServer, packet), delivery, now).is_ok();
        });
        is_well &= connection.maintain(now, 60.0).is_ok();
        if tick < TICKS - DRAWN_TICKS { guest.host.advance(TICK) } else { guest.frame() }
    }
    is_well && guest.shows_a_level() && !server.has_failed()
}

/// Passes on what is in flight to `end`. The server also gets what has been changed from a stranger.
fn carry(wire: &Wire, end: std::net::SocketAddr, mut pass: impl FnMut(&[u8]) -> Vec<u8>) {
    let mut in_flight = wire.in_flight();
    let mut copies = Vec::new();
    for datagram in in_flight.iter_mut().filter(|datagram| datagram.to == end) {
        let bytes = pass(&datagram.bytes);
        if bytes != datagram.bytes {
            copies.push(Datagram { bytes: bytes.clone(), from: STRANGER, to: end });
            datagram.bytes = bytes;
        }
    }
    in_flight.extend(copies);
}
