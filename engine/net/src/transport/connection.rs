//! A client's connection to the one host that its player named.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::channel::Channel;
use super::control::{Control, Terms, VERSION};
use super::datagram::{LONGEST, Nonce, Seal, shortened};
use super::outgoing::LONGEST_PACKET;
use super::{Delivery, Dialect, Failure, Network, Socket};
use crate::{ClientMessage, Protocol, Writer};

/// Seconds between tries, and seconds after which there are no more.
const RETRY: f64 = 0.8;
const PATIENCE: f64 = 10.0;
const MOST_ADDRESSES: usize = 4;
/// No more are read at a time, so that a server cannot keep its client from drawing a frame.
const MOST_AT_ONCE: usize = 512;
const LONGEST_REASON: usize = 200;

/// What a client has to show.
#[derive(Debug, Clone)]
pub struct Credentials {
    /// For a Temblor. It is not sent, only proved to be known.
    pub password: Vec<u8>,
    /// ProQuake's, which is sent as it is.
    pub number: i32,
    /// The most that it offers.
    pub dialect: Dialect,
}

enum State {
    Resolving(Receiver<io::Result<Vec<SocketAddr>>>),
    /// Each of the host's addresses is called, and the first to answer is taken.
    Calling(Vec<(Box<dyn Socket>, SocketAddr)>),
    Accepted(Box<Link>),
}

struct Link {
    socket: Box<dyn Socket>,
    channel: Channel,
    dialect: Dialect,
    /// Is sent until a Temblor has been heard from.
    proof: Option<Control>,
}

/// A client's side of a connection. Dropping it tells the server.
pub struct Connection {
    network: Arc<dyn Network>,
    credentials: Credentials,
    nonce: Nonce,
    state: State,
    next_try: f64,
    give_up: f64,
    buffer: Vec<u8>,
}

/// The host and the port of `example.org:26001`, `::1` or `[::1]:26001`.
fn split_port(address: &str, usual: u16) -> Option<(&str, u16)> {
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) if !host.contains(':') || host.ends_with(']') => (host, port.parse().ok()?),
        _ => (address, usual),
    };
    let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    (!host.is_empty() && port != 0 && !host.contains([' ', '/', '[', ']'])).then_some((host, port))
}

fn call_each(network: &dyn Network, addresses: &[SocketAddr]) -> Result<State, Failure> {
    let (mut calls, mut fault) = (Vec::new(), Failure::NotAnAddress);
    for address in addresses.iter().take(MOST_ADDRESSES) {
        // A game on this machine opens nothing to the outside.
        let own: IpAddr = match address.ip().to_canonical() {
            ip if ip.is_unspecified() || ip.is_multicast() || ip == Ipv4Addr::BROADCAST => continue,
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => ip.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let mut address = *address;
        address.set_ip(address.ip().to_canonical());
        match network.bind(Some(own), 0) {
            Ok(socket) => calls.push((socket, address)),
            Err(error) => fault = error.into(),
        }
    }
    if calls.is_empty() { Err(fault) } else { Ok(State::Calling(calls)) }
}

fn refused(reason: &[u8]) -> Failure {
    let printable = reason.trim_ascii().iter().map(|byte| char::from(byte & 0x7f).max(' '));
    Failure::Refused(printable.take(LONGEST_REASON).collect())
}

impl Connection {
    /// Starts connecting to a name or an address, which may end in a port other than `usual_port`.
    pub fn open(
        network: Arc<dyn Network>,
        address: &str,
        usual_port: u16,
        credentials: Credentials,
        now: f64,
    ) -> Result<Self, Failure> {
        let (host, port) = split_port(address.trim(), usual_port).ok_or(Failure::NotAnAddress)?;
        let state = match host.parse() {
            Ok(ip) => call_each(&*network, &[SocketAddr::new(ip, port)])?,
            Err(_) => State::Resolving(network.resolve(host, port)),
        };
        let (nonce, buffer) = (shortened(&network.secret()?, b""), vec![0; LONGEST]);
        Ok(Self { network, credentials, nonce, state, next_try: now, give_up: f64::INFINITY, buffer })
    }

    /// What has been agreed on. That is known a call of [`Connection::receive`] before the first packet.
    pub fn dialect(&self) -> Option<Dialect> {
        if let State::Accepted(link) = &self.state { Some(link.dialect) } else { None }
    }

    /// Reads what has arrived, and hands over the server's packets.
    pub fn receive(&mut self, now: f64, deliver: impl FnMut(&[u8], Delivery)) -> Result<(), Failure> {
        match &mut self.state {
            State::Resolving(answer) => {
                if let Ok(addresses) = answer.try_recv() {
                    self.state = call_each(&*self.network, &addresses?)?;
                }
                Ok(())
            }
            State::Calling(_) => self.await_acceptance(now),
            State::Accepted(link) => link.receive(&mut self.buffer, now, deliver),
        }
    }

    fn await_acceptance(&mut self, now: f64) -> Result<(), Failure> {
        let State::Calling(calls) = &mut self.state else { return Ok(()) };
        for place in (0..calls.len()).cycle().take(MOST_ADDRESSES * 4) {
            let (socket, address) = &mut calls[place];
            let received = socket.receive(&mut self.buffer).filter(|(_, from)| from == address);
            match received.and_then(|(length, _)| Control::parse(&self.buffer[..length])) {
                Some(Control::Reject(reason)) => return Err(refused(&reason)),
                Some(Control::Accept { temblor: Some(terms), .. }) if terms.client != self.nonce => {}
                Some(Control::Accept { port, proquake, temblor }) => {
                    let (socket, mut address) = calls.swap_remove(place);
                    // Other engines move each client to a port of its own. A Temblor's may be forwarded from any.
                    if temblor.is_none() && port != 0 {
                        address.set_port(port);
                    }
                    let link = Link::new(socket, address, proquake, temblor, &self.credentials, now);
                    (self.state, self.next_try) = (State::Accepted(link.into()), now);
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Sends a packet, or has it go with the next [`Connection::maintain`]. Until there is a dialect it is dropped.
    pub fn send(&mut self, packet: &[u8], delivery: Delivery, now: f64) -> Result<(), Failure> {
        let State::Accepted(link) = &mut self.state else { return Ok(()) };
        link.channel.send(&*link.socket, packet, delivery, now)
    }

    /// Sends what is due. It fails once the server has been silent for `timeout` seconds. Call it once a frame.
    pub fn maintain(&mut self, now: f64, timeout: f64) -> Result<(), Failure> {
        match &mut self.state {
            State::Resolving(_) => return Ok(()),
            State::Accepted(link) if link.proof.is_none() => {
                return link.channel.maintain(&*link.socket, now, timeout);
            }
            _ if now < self.next_try => return Ok(()),
            _ if now > self.give_up => return Err(Failure::NoAnswer),
            State::Accepted(link) => link
                .proof
                .iter()
                .for_each(|proof| link.socket.send(&proof.to_datagram(), link.channel.address())),
            State::Calling(calls) => {
                let Credentials { number, dialect, .. } = self.credentials;
                let request = Control::Connect {
                    version: VERSION,
                    proquake: (dialect != Dialect::Classic).then_some(number),
                    temblor: (dialect == Dialect::Temblor).then_some(self.nonce),
                };
                calls.iter().for_each(|(socket, address)| socket.send(&request.to_datagram(), *address));
            }
        }
        (self.next_try, self.give_up) = (now + RETRY, self.give_up.min(now + PATIENCE));
        Ok(())
    }
}

impl Link {
    fn new(
        socket: Box<dyn Socket>,
        address: SocketAddr,
        proquake: bool,
        terms: Option<Terms>,
        credentials: &Credentials,
        now: f64,
    ) -> Self {
        let Some(Terms { client, server, has_password }) = terms else {
            let is_precise = proquake && credentials.dialect != Dialect::Classic;
            let dialect = if is_precise { Dialect::ProQuake } else { Dialect::Classic };
            return Self { socket, channel: Channel::new(address, None, LONGEST, now), dialect, proof: None };
        };
        let seal = Seal::for_client(&client, &server, if has_password { &credentials.password } else { b"" });
        let proof = Some(Control::Prove { nonce: server, tag: seal.sign(&server) });
        let channel = Channel::new(address, Some(seal), LONGEST_PACKET, now);
        Self { socket, channel, dialect: Dialect::Temblor, proof }
    }

    fn receive(
        &mut self,
        buffer: &mut [u8],
        now: f64,
        mut deliver: impl FnMut(&[u8], Delivery),
    ) -> Result<(), Failure> {
        for _ in 0..MOST_AT_ONCE {
            let Some((length, from)) = self.socket.receive(buffer) else { break };
            let datagram = &buffer[..length];
            if from != self.channel.address() {
                continue;
            } else if self.channel.receive(&*self.socket, datagram, now, &mut deliver)? {
                self.proof = None;
            } else if let (Some(_), Some(Control::Reject(reason))) = (&self.proof, Control::parse(datagram)) {
                return Err(refused(&reason));
            }
        }
        Ok(())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let State::Accepted(link) = std::mem::replace(&mut self.state, State::Calling(Vec::new())) {
            let mut packet = Vec::new();
            Writer::new(&mut packet, Protocol::NetQuake).client_message(&ClientMessage::Disconnect);
            link.channel.close(&*link.socket, &packet);
        }
    }
}

#[test]
fn addresses_are_taken_as_people_write_them() {
    for (text, wanted) in [
        ("example.org", Some(("example.org", 7))),
        ("10.0.0.1:26001", Some(("10.0.0.1", 26001))),
        ("::1", Some(("::1", 7))),
        ("[::1]", Some(("::1", 7))),
        ("[fe80::1%2]:9", Some(("fe80::1%2", 9))),
        ("host:99999", None),
        ("http://host", None),
        (":5", None),
    ] {
        assert_eq!(split_port(text, 7), wanted, "{text}");
    }
}
