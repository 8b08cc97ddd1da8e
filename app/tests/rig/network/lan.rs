//! Machines at 127.0.0.N, whose datagrams go through memory or through the system's loopback.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};

use temblor_net::transport::{Network, Socket, Udp};

type Inboxes = Arc<Mutex<BTreeMap<SocketAddr, VecDeque<(Vec<u8>, SocketAddr)>>>>;

/// Datagrams that a socket holds before it drops more.
const INBOX: usize = 2048;

#[derive(Clone)]
pub struct Lan(Option<Inboxes>);

/// What a machine has done on the network. Bytes include the 28 of each IPv4 and UDP header.
#[derive(Debug, Clone, Default)]
pub struct Meter {
    pub sockets: usize,
    pub sent: usize,
    pub received: usize,
    pub datagrams_received: usize,
    pub longest_received: usize,
    /// While this is not `None`, it gets a copy of each datagram that is sent, and the port that it left from.
    pub tap: Option<Vec<(Vec<u8>, u16)>>,
}

pub struct Station {
    lan: Lan,
    pub ip: IpAddr,
    meter: Arc<Mutex<Meter>>,
    random: Mutex<fastrand::Rng>,
}

impl Lan {
    pub fn in_memory() -> Self {
        Self(Some(Inboxes::default()))
    }

    pub fn on_loopback() -> Self {
        Self(None)
    }

    /// In memory, unless `TEMBLOR_TEST_UDP` is set.
    pub fn as_asked() -> Self {
        if std::env::var_os("TEMBLOR_TEST_UDP").is_some() { Self::on_loopback() } else { Self::in_memory() }
    }

    pub fn station(&self, number: u8) -> Arc<Station> {
        let (ip, random) =
            (Ipv4Addr::new(127, 0, 0, number).into(), fastrand::Rng::with_seed(number.into()).into());
        Arc::new(Station { lan: self.clone(), ip, meter: Arc::default(), random })
    }

    /// Puts a datagram in memory that claims to be `from` anywhere.
    pub fn forge(&self, datagram: &[u8], from: SocketAddr, to: SocketAddr) {
        let mut inboxes = self.0.as_ref().expect("a network in memory").lock().unwrap();
        let is_meant = |own: &SocketAddr| {
            own.port() == to.port() && [own.ip(), Ipv4Addr::BROADCAST.into()].contains(&to.ip())
        };
        for (_, inbox) in inboxes.iter_mut().filter(|(own, inbox)| is_meant(own) && inbox.len() < INBOX) {
            inbox.push_back((datagram.into(), from));
        }
    }
}

impl Station {
    pub fn meter(&self) -> MutexGuard<'_, Meter> {
        self.meter.lock().unwrap()
    }
}

impl Network for Station {
    /// Whatever is asked for, the socket is on this machine's one address.
    fn bind(&self, _: Option<IpAddr>, port: u16) -> io::Result<Box<dyn Socket>> {
        self.meter().sockets += 1;
        let inner: Box<dyn Socket> = match &self.lan.0 {
            None => Udp.bind(Some(self.ip), port)?,
            Some(inboxes) => {
                let port = if port == 0 { 40000 + self.meter().sockets as u16 } else { port };
                let (address, mut held) = (SocketAddr::new(self.ip, port), inboxes.lock().unwrap());
                if held.contains_key(&address) {
                    return Err(ErrorKind::AddrInUse.into());
                }
                held.insert(address, VecDeque::new());
                Box::new(InMemory { inboxes: inboxes.clone(), address })
            }
        };
        Ok(Box::new(Metered { inner, meter: self.meter.clone() }))
    }

    /// Only `server` has an address.
    fn resolve(&self, name: &str, port: u16) -> Receiver<io::Result<Vec<SocketAddr>>> {
        let (sender, answer) = mpsc::channel();
        let found = (name == "server").then(|| vec![(Ipv4Addr::LOCALHOST, port).into()]);
        sender.send(found.ok_or(io::Error::other("no such host"))).unwrap();
        answer
    }

    fn secret(&self) -> io::Result<[u8; 32]> {
        Ok([(); 32].map(|()| self.random.lock().unwrap().u8(..)))
    }
}

struct InMemory {
    inboxes: Inboxes,
    address: SocketAddr,
}

impl Socket for InMemory {
    fn send(&self, datagram: &[u8], to: SocketAddr) {
        Lan(Some(self.inboxes.clone())).forge(datagram, self.address, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (datagram, from) = self.inboxes.lock().unwrap().get_mut(&self.address)?.pop_front()?;
        let length = datagram.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram[..length]);
        Some((length, from))
    }

    fn port(&self) -> u16 {
        self.address.port()
    }

    fn ip_facing(&self, _: SocketAddr) -> Option<IpAddr> {
        Some(self.address.ip())
    }
}

impl Drop for InMemory {
    fn drop(&mut self) {
        self.inboxes.lock().unwrap().remove(&self.address);
    }
}

struct Metered {
    inner: Box<dyn Socket>,
    meter: Arc<Mutex<Meter>>,
}

impl Socket for Metered {
    fn send(&self, datagram: &[u8], to: SocketAddr) {
        let mut meter = self.meter.lock().unwrap();
        meter.sent += datagram.len() + 28;
        meter.tap.iter_mut().for_each(|tap| tap.push((datagram.into(), self.port())));
        self.inner.send(datagram, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        self.inner.receive(buffer).inspect(|&(length, _)| {
            let mut meter = self.meter.lock().unwrap();
            (meter.received, meter.datagrams_received) =
                (meter.received + length + 28, meter.datagrams_received + 1);
            meter.longest_received = meter.longest_received.max(length);
        })
    }

    fn port(&self) -> u16 {
        self.inner.port()
    }

    fn ip_facing(&self, peer: SocketAddr) -> Option<IpAddr> {
        self.inner.ip_facing(peer)
    }
}
