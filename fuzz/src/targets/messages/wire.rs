//! A network in memory, between two ends that have the same secrets every time.

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};

use temblor_net::transport::{DEFAULT_PORT, Network, Socket};

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
pub const SERVER: SocketAddr = SocketAddr::new(LOOPBACK, DEFAULT_PORT);
pub const GUEST: SocketAddr = SocketAddr::new(LOOPBACK, 40000);
pub const STRANGER: SocketAddr = SocketAddr::new(LOOPBACK, 40001);

#[derive(Debug, Clone)]
pub struct Datagram {
    pub bytes: Vec<u8>,
    pub from: SocketAddr,
    pub to: SocketAddr,
}

#[derive(Default, Clone)]
pub struct Wire(Arc<Mutex<VecDeque<Datagram>>>);

struct End(Wire, SocketAddr);

impl Wire {
    /// What has been sent and not yet received.
    pub fn in_flight(&self) -> MutexGuard<'_, VecDeque<Datagram>> {
        self.0.lock().expect("no panic while it is held")
    }
}

impl Network for Wire {
    fn bind(&self, _: Option<IpAddr>, port: u16) -> io::Result<Box<dyn Socket>> {
        Ok(Box::new(End(self.clone(), if port == 0 { GUEST } else { SERVER })))
    }

    fn resolve(&self, _: &str, _: u16) -> Receiver<io::Result<Vec<SocketAddr>>> {
        let (sender, answer) = mpsc::channel();
        sender.send(Ok(vec![SERVER])).expect("the receiver is here");
        answer
    }

    fn secret(&self) -> io::Result<[u8; 32]> {
        Ok([1; 32])
    }
}

impl Socket for End {
    fn send(&self, datagram: &[u8], to: SocketAddr) {
        self.0.in_flight().push_back(Datagram { bytes: datagram.into(), from: self.1, to });
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let mut in_flight = self.0.in_flight();
        let place = in_flight.iter().position(|datagram| datagram.to == self.1)?;
        let Datagram { bytes, from, .. } = in_flight.remove(place)?;
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Some((length, from))
    }

    fn port(&self) -> u16 {
        self.1.port()
    }

    fn ip_facing(&self, _: SocketAddr) -> Option<IpAddr> {
        Some(LOOPBACK)
    }
}
