//! A server's port, and the connections through it.

use std::io;
use std::net::{IpAddr, SocketAddr};

use bstr::{BString, ByteSlice};

use super::channel::Channel;
use super::control::Control;
use super::datagram::LONGEST;
use super::door::{Arrival, Door, FULL, refusal};
use super::{Allowance, Delivery, Description, Dialect, Failure, Network, PlayerInfo, Socket};
use crate::{Protocol, ServerMessage, Writer};

/// A client has only moves and a few commands to send.
pub(super) const LONGEST_FROM_CLIENT: usize = 8192;
/// Datagrams from each client. QuakeSpasm sends one for each frame that it draws.
const DATAGRAMS: Allowance = Allowance::new(500, 1000);
/// No more are read at a time, so that a flood cannot keep the game from going on.
const MOST_AT_ONCE: usize = 4096;

/// The game behind a [`Listener`], which knows each client by a `K`.
pub trait Lobby<K> {
    /// Empty if there is none.
    fn password(&self) -> &[u8];

    /// What strangers are told of the game.
    fn description(&self) -> Description;

    /// The same of a player, counted over the slots that are taken.
    fn player(&self, number: usize) -> Option<PlayerInfo>;

    /// The same of its rules, as names and values.
    fn rules(&self) -> Vec<(BString, BString)>;

    /// Gives a slot to somebody who has got through the handshake, unless there is none.
    fn admit(&mut self, address: SocketAddr, dialect: Dialect) -> Option<K>;

    /// Acts on a client's packet.
    fn receive(&mut self, client: K, packet: &[u8]);

    /// A client's connection has ended, though not at the game's wish.
    fn lose(&mut self, client: K, address: SocketAddr, failure: Failure);
}

struct Peer<K> {
    client: K,
    channel: Channel,
    dialect: Dialect,
    datagrams: Allowance,
    failure: Option<Failure>,
}

/// A server's side of all its connections.
pub struct Listener<K> {
    socket: Box<dyn Socket>,
    door: Door,
    peers: Vec<Peer<K>>,
    buffer: Vec<u8>,
}

/// A packet that sends a client away, and says why.
pub(super) fn farewell(reason: &[u8]) -> Vec<u8> {
    let mut packet = Vec::new();
    Writer::new(&mut packet, Protocol::NetQuake)
        .message(&ServerMessage::Print([&reason[..reason.len().min(256)], b"\n"].concat().as_bstr()))
        .message(&ServerMessage::Disconnect);
    packet
}

impl<K: Copy + PartialEq> Listener<K> {
    /// Listens on `port` of `ip`, or of every IPv4 and IPv6 address that the machine has.
    pub fn bind(network: &dyn Network, ip: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let (socket, door) = (network.bind(ip, port)?, Door::new(network.secret()?));
        Ok(Self { socket, door, peers: Vec::new(), buffer: vec![0; LONGEST] })
    }

    /// The port that it listens on.
    pub fn port(&self) -> u16 {
        self.socket.port()
    }

    /// Everybody who is connected.
    pub fn clients(&self) -> impl Iterator<Item = (K, SocketAddr, Dialect)> {
        self.peers.iter().map(|peer| (peer.client, peer.channel.address(), peer.dialect))
    }

    /// Reads what has arrived.
    pub fn receive(&mut self, now: f64, lobby: &mut impl Lobby<K>) {
        let mut buffer = std::mem::take(&mut self.buffer);
        for _ in 0..MOST_AT_ONCE {
            let Some((length, from)) = self.socket.receive(&mut buffer) else { break };
            if let Some(arrival) = self.take(&buffer[..length], from, now, lobby) {
                self.admit(arrival, lobby);
            }
        }
        self.buffer = buffer;
    }

    fn take(
        &mut self,
        datagram: &[u8],
        from: SocketAddr,
        now: f64,
        lobby: &mut impl Lobby<K>,
    ) -> Option<Arrival> {
        let socket = &*self.socket;
        let peer = self.peers.iter_mut().find(|peer| peer.channel.address() == from);
        match (Control::parse(datagram), peer) {
            // It is a late copy, or forged: other engines take a new port for each connection.
            (Some(Control::Connect { temblor: None, .. }), Some(_)) => None,
            (Some(request), _) => self.door.hear(socket, request, from, lobby, now),
            (None, None) => self.door.converse(socket, datagram, from, lobby.password(), now),
            (None, Some(Peer { client, channel, datagrams, failure, .. })) => {
                // What somebody else could have forged or replayed takes nothing from its allowance.
                let before = *datagrams;
                if failure.is_none() && datagrams.take(now) {
                    match channel.receive(socket, datagram, now, |packet, _| lobby.receive(*client, packet)) {
                        Ok(true) => {}
                        Ok(false) => *datagrams = before,
                        Err(fault) => *failure = Some(fault),
                    }
                }
                None
            }
        }
    }

    fn admit(&mut self, Arrival { channel, dialect }: Arrival, lobby: &mut impl Lobby<K>) {
        let address = channel.address();
        for old in self.peers.extract_if(.., |peer| peer.channel.address() == address) {
            lobby.lose(old.client, address, Failure::Replaced);
        }
        match lobby.admit(address, dialect) {
            Some(client) => {
                // It has the slot of one that left in this very frame.
                self.close(client, b"");
                self.peers.push(Peer { client, channel, dialect, datagrams: DATAGRAMS, failure: None });
            }
            None if dialect == Dialect::Temblor => self.socket.send(&refusal(FULL).to_datagram(), address),
            None => channel.close(&*self.socket, &farewell(FULL.as_bytes())),
        }
    }

    /// Sends a packet, or has it go with the next [`Listener::maintain`]. That also reports any failure.
    pub fn send(&mut self, client: K, packet: &[u8], delivery: Delivery, now: f64) {
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.client == client)
            && let Err(failure) = peer.channel.send(&*self.socket, packet, delivery, now)
        {
            peer.failure = Some(failure);
        }
    }

    /// Sends what is due, and drops clients that have been silent for `timeout` seconds. Call it once a frame.
    pub fn maintain(&mut self, now: f64, timeout: f64, lobby: &mut impl Lobby<K>) {
        let socket = &*self.socket;
        self.door.maintain(socket, now);
        for peer in self.peers.iter_mut().filter(|peer| peer.failure.is_none()) {
            peer.failure = peer.channel.maintain(socket, now, timeout).err();
        }
        for Peer { client, channel, failure, .. } in self.peers.extract_if(.., |peer| peer.failure.is_some())
        {
            let (address, failure) = (channel.address(), failure.unwrap_or(Failure::TimedOut));
            channel.close(socket, &farewell(format!("The server has dropped you: {failure}").as_bytes()));
            lobby.lose(client, address, failure);
        }
    }

    /// Ends a client's connection, and tells it why.
    pub fn close(&mut self, client: K, reason: &[u8]) {
        for peer in self.peers.extract_if(.., |peer| peer.client == client) {
            peer.channel.close(&*self.socket, &farewell(reason));
        }
    }

    /// For a new game on the same connections: `admit` gives each client's new name, or `None` if it has no room.
    pub fn carry_over(&mut self, mut admit: impl FnMut(K, Dialect) -> Option<K>) {
        let is_left_out =
            |peer: &mut Peer<K>| admit(peer.client, peer.dialect).map(|new| peer.client = new).is_none();
        for peer in self.peers.extract_if(.., is_left_out) {
            peer.channel.close(&*self.socket, &farewell(FULL.as_bytes()));
        }
    }
}

impl<K> Drop for Listener<K> {
    fn drop(&mut self) {
        for peer in self.peers.drain(..) {
            peer.channel.close(&*self.socket, &farewell(b"The server has closed."));
        }
    }
}
