//! Looks for servers on the local network, by IPv4 broadcast.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use super::control::Control;
use super::{Description, Network, Socket};

/// The question is asked this many times, this many seconds apart, and the search ends as long after the last.
const ASKINGS: u8 = 3;
const SPACING: f64 = 0.5;
const MOST_FOUND: usize = 64;

/// A search that is going on.
pub struct Search {
    socket: Box<dyn Socket>,
    port: u16,
    asked: u8,
    next_step: f64,
}

impl Search {
    /// A search for servers that listen on `port`.
    pub fn start(network: &dyn Network, port: u16) -> io::Result<Self> {
        let socket = network.bind(Some(Ipv4Addr::UNSPECIFIED.into()), 0)?;
        Ok(Self { socket, port, asked: 0, next_step: f64::NEG_INFINITY })
    }

    /// Adds the servers that have answered to `found`, and says whether the search goes on.
    pub fn advance(&mut self, now: f64, found: &mut Vec<(SocketAddr, Description)>) -> bool {
        let mut buffer = [0; 1500];
        for _ in 0..MOST_FOUND {
            let Some((length, from)) = self.socket.receive(&mut buffer) else { break };
            // The address in the answer is not believed: it could send the player anywhere.
            if let Some(Control::Server { description, .. }) = Control::parse(&buffer[..length])
                && found.len() < MOST_FOUND
                && found.iter().all(|(known, _)| *known != from)
            {
                found.push((from, description));
            }
        }
        if now >= self.next_step {
            (self.asked, self.next_step) = (self.asked + 1, now + SPACING);
            if self.asked <= ASKINGS {
                self.socket.send(&Control::AskServer.to_datagram(), (Ipv4Addr::BROADCAST, self.port).into());
            }
        }
        self.asked <= ASKINGS
    }
}
