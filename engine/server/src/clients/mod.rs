//! Client slots, and the packets that wait for each client.

mod cheats;
mod commands;
mod deltas;
mod effects;
mod entities;
mod joining;
mod multicast;
mod packets;
mod places;
mod remote;
mod roster;
mod stats;
mod talk;
mod updates;

use std::ops::{Index, IndexMut};

use bstr::BString;
use glam::Vec3;
pub use temblor_net::transport::Delivery;
use temblor_net::{Protocol, ServerMessage, Writer};
use temblor_progs::{Edict, Edicts, Entity, SPAWN_PARMS};

pub use commands::PlayerCommand;
pub use entities::Presence;
pub use places::Place;
pub use stats::{CustomStat, NamedStat};

use crate::level::LONGEST_BACKLOG;

/// The most players that the protocol's scoreboard holds.
pub const MAX_CLIENTS: usize = 16;

/// A server's name for a client, which stays the same from level to level.
///
/// Inside the server it names a slot. The two differ only once a client has moved to the slot of its saved player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientId(u8);

impl ClientId {
    pub(crate) const FIRST: Self = Self(0);

    /// Its number, from 0 and below the number of slots.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Players' edicts come straight after the world.
    pub(crate) fn edict(self, edicts: &Edicts) -> Edict {
        edicts.resolve(Entity(u32::from(self.0) + 1))
    }
}

/// How far a client has come in joining the level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    #[default]
    Absent,
    /// It has yet to be told which level this is.
    Arriving,
    /// It is loading the level.
    Introduced,
    /// It has the static entities and baselines.
    Prepared,
    /// Game code has made its player.
    Spawned,
    /// It gets a frame each tick.
    Playing,
}

/// Finished packets, end to end.
#[derive(Debug, Clone, Default)]
struct Outbox {
    bytes: Vec<u8>,
    packets: Vec<(usize, Delivery)>,
}

impl Outbox {
    fn push(&mut self, packet: &[u8], delivery: Delivery) {
        if !packet.is_empty() {
            self.bytes.extend_from_slice(packet);
            self.packets.push((packet.len(), delivery));
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Client {
    pub stage: Stage,
    /// What the player arrived on this level with.
    pub parms: [f32; SPAWN_PARMS],
    /// Its player comes from a saved game, and must not be made anew.
    pub is_restored: bool,
    /// Messages for its next reliable packet.
    pub reliable: Vec<u8>,
    /// `None` for the player at this machine.
    remote: Option<remote::Remote>,
    connected_at: f64,
    name: BString,
    colors: u8,
    /// The frags that clients were last told of.
    frags: i16,
    /// Speeds forward, to the right and up.
    wish: Vec3,
    /// In seconds.
    ping: f32,
    /// By number.
    told_stats: Vec<stats::Told>,
    /// How many names of effects it has been sent.
    told_effects: usize,
    /// Commands for game code that came before there was a player.
    early_commands: Vec<BString>,
    outbox: Outbox,
}

impl Client {
    /// Adds to the next reliable packet.
    pub fn send(&mut self, message: &ServerMessage, protocol: Protocol) {
        if self.reliable.len() < LONGEST_BACKLOG {
            Writer::new(&mut self.reliable, protocol).message(message);
        }
    }

    fn note_ping(&mut self, seconds: f32) {
        self.ping += (seconds.clamp(0.0, 10.0) - self.ping) / 16.0;
    }

    fn milliseconds(&self) -> u32 {
        (self.ping * 1000.0).round() as u32
    }

    /// Closes the reliable packet.
    fn flush(&mut self) {
        self.outbox.push(&self.reliable, Delivery::Reliable);
        self.reliable.clear();
    }
}

#[derive(Debug, Clone)]
pub struct Clients {
    list: Vec<Client>,
    /// The slot of each client.
    seats: Vec<ClientId>,
    /// Seconds of ticks, whether or not the game stood still.
    clock: f64,
    /// Who has paused the game.
    pauser: Option<ClientId>,
    places: Vec<Place>,
    /// Whether a co-op game has been loaded, and stands still until somebody is in it.
    awaits_first: bool,
}

impl Clients {
    pub fn new(slots: usize) -> Self {
        let list = vec![Client::default(); slots.clamp(1, MAX_CLIENTS)];
        let seats = (0..list.len() as u8).map(ClientId).collect();
        Self { list, seats, clock: 0.0, pauser: None, places: Vec::new(), awaits_first: false }
    }

    /// The slot of a client as the server's owner knows it.
    pub fn seat(&self, client: ClientId) -> ClientId {
        self.seats.get(client.index()).copied().unwrap_or(client)
    }

    /// The other way round.
    pub fn client_in(&self, slot: ClientId) -> ClientId {
        self.slots().find(|&client| self.seat(client) == slot).unwrap_or(slot)
    }

    fn exchange(&mut self, one: ClientId, other: ClientId) {
        let [first, second] = [one, other].map(|slot| self.client_in(slot).index());
        self.seats.swap(first, second);
        self.list.swap(one.index(), other.index());
    }

    pub fn slot_count(&self) -> usize {
        self.list.len()
    }

    /// Every slot, taken or not. The iterator borrows nothing.
    pub fn slots(&self) -> impl Iterator<Item = ClientId> + use<> {
        (0..self.list.len() as u8).map(ClientId)
    }

    /// The slots whose clients have come at least as far as `stage`. The iterator borrows nothing.
    fn at_least(&self, stage: Stage) -> impl Iterator<Item = ClientId> + use<> {
        let wanted =
            self.list.iter().rev().fold(0_u32, |bits, client| bits << 1 | u32::from(client.stage >= stage));
        self.slots().filter(move |slot| wanted >> slot.0 & 1 != 0)
    }

    pub fn slot_of(&self, edict: Edict) -> Option<ClientId> {
        (1..=self.list.len()).contains(&edict.index()).then(|| ClientId(edict.index() as u8 - 1))
    }

    pub fn free_slot(&self) -> Option<ClientId> {
        self.slots().find(|&slot| !self.is_connected(slot))
    }

    pub fn is_connected(&self, client: ClientId) -> bool {
        self.list.get(client.index()).is_some_and(|client| client.stage != Stage::Absent)
    }

    /// Whether the slot has a player that game code knows of.
    pub fn is_in_level(&self, client: ClientId) -> bool {
        self[client].stage >= Stage::Spawned
    }

    /// Whether the slot's edict is its client's own, be it from a saved game.
    pub fn has_body(&self, client: ClientId) -> bool {
        self.is_in_level(client) || self[client].is_restored
    }

    /// Sends to every client that has a player.
    pub fn send_to_level(&mut self, message: &ServerMessage, protocol: Protocol) {
        self.at_least(Stage::Spawned).for_each(|client| self[client].send(message, protocol));
    }

    pub fn take_packets(&mut self, client: ClientId, mut deliver: impl FnMut(&[u8], Delivery)) {
        let Some(Client { outbox, .. }) = self.list.get_mut(client.index()) else { return };
        let mut rest = &outbox.bytes[..];
        for (length, delivery) in outbox.packets.drain(..) {
            deliver(&rest[..length], delivery);
            rest = &rest[length..];
        }
        outbox.bytes.clear();
    }
}

impl Index<ClientId> for Clients {
    type Output = Client;

    fn index(&self, client: ClientId) -> &Client {
        &self.list[client.index()]
    }
}

impl IndexMut<ClientId> for Clients {
    fn index_mut(&mut self, client: ClientId) -> &mut Client {
        &mut self.list[client.index()]
    }
}
