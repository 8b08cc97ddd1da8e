//! A bad line in front of one port of the server.

use std::net::SocketAddr;
use std::sync::Arc;

use temblor_net::transport::{Network, Socket};

use super::Station;

/// Each of these holds in each direction, so a round trip takes twice the delay.
const DELAY: f64 = 0.15;
const LOSS: f64 = 0.05;
const DUPLICATES: f64 = 0.02;
/// This share is held for up to so many seconds more, and so is overtaken.
const HELD_BACK: (f64, f64) = (0.05, 0.04);

struct Parcel {
    due: f64,
    datagram: Vec<u8>,
    client: usize,
    is_for_server: bool,
}

pub struct Relay {
    station: Arc<Station>,
    front: Box<dyn Socket>,
    server: SocketAddr,
    /// Each with the socket that stands for it.
    clients: Vec<(SocketAddr, Box<dyn Socket>)>,
    parcels: Vec<Parcel>,
    random: fastrand::Rng,
    buffer: Vec<u8>,
}

impl Relay {
    pub fn new(station: Arc<Station>, server: SocketAddr, seed: u64) -> Self {
        let (front, random) = (station.bind(None, server.port()).unwrap(), fastrand::Rng::with_seed(seed));
        Self {
            station,
            front,
            server,
            clients: Vec::new(),
            parcels: Vec::new(),
            random,
            buffer: vec![0; 1 << 16],
        }
    }

    pub fn advance(&mut self, now: f64) {
        while let Some((length, from)) = self.front.receive(&mut self.buffer) {
            let client = self.clients.iter().position(|(known, _)| *known == from).unwrap_or_else(|| {
                self.clients.push((from, self.station.bind(None, 0).unwrap()));
                self.clients.len() - 1
            });
            self.hold(length, client, true, now);
        }
        for client in 0..self.clients.len() {
            while let Some((length, _)) = self.clients[client].1.receive(&mut self.buffer) {
                self.hold(length, client, false, now);
            }
        }
        self.parcels.sort_by(|one, other| one.due.total_cmp(&other.due));
        for Parcel { datagram, client, is_for_server, .. } in
            self.parcels.extract_if(.., |parcel| parcel.due <= now)
        {
            let (address, socket) = &self.clients[client];
            if is_for_server {
                socket.send(&datagram, self.server)
            } else {
                self.front.send(&datagram, *address)
            }
        }
    }

    fn hold(&mut self, length: usize, client: usize, is_for_server: bool, now: f64) {
        let copies =
            if self.random.f64() < LOSS { 0 } else { 1 + usize::from(self.random.f64() < DUPLICATES) };
        for _ in 0..copies {
            let extra = if self.random.f64() < HELD_BACK.0 { self.random.f64() * HELD_BACK.1 } else { 0.0 };
            let datagram = self.buffer[..length].into();
            self.parcels.push(Parcel { due: now + DELAY + extra, datagram, client, is_for_server });
        }
    }
}
