//! Client slots, and the packets that wait for each client.

mod cheats;
mod commands;
mod effects;
mod entities;
mod joining;
mod multicast;
mod stats;
mod updates;

use std::ops::{Index, IndexMut};

use bstr::BString;
use glam::Vec3;
use temblor_net::{Protocol, ServerMessage, Writer};
use temblor_progs::{Edict, Edicts, Entity, SPAWN_PARMS};

pub use commands::PlayerCommand;
pub use entities::Presence;
pub use stats::{CustomStat, NamedStat};

use crate::level::LONGEST_BACKLOG;

/// The most players that the protocol's scoreboard holds.
pub const MAX_CLIENTS: usize = 16;

/// One of a server's client slots. It stays the same from level to level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientId(u8);

impl ClientId {
    pub(crate) const FIRST: Self = Self(0);

    /// The slot's number, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Players' edicts come straight after the world.
    pub(crate) fn edict(self, edicts: &Edicts) -> Edict {
        edicts.resolve(Entity(u32::from(self.0) + 1))
    }
}

/// Whether a packet may be lost on its way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    /// It must arrive, in order.
    Reliable,
    /// The next tick's will do in its place.
    Unreliable,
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
    name: BString,
    colors: u8,
    /// The frags that clients were last told of.
    frags: i16,
    /// Speeds forward, to the right and up.
    wish: Vec3,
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

    /// Closes the reliable packet.
    fn flush(&mut self) {
        self.outbox.push(&self.reliable, Delivery::Reliable);
        self.reliable.clear();
    }
}

#[derive(Debug, Clone)]
pub struct Clients(Vec<Client>);

impl Clients {
    pub fn new(slots: usize) -> Self {
        Self(vec![Client::default(); slots.clamp(1, MAX_CLIENTS)])
    }

    pub fn slot_count(&self) -> usize {
        self.0.len()
    }

    /// Every slot, taken or not. The iterator borrows nothing.
    pub fn slots(&self) -> impl Iterator<Item = ClientId> + use<> {
        (0..self.0.len() as u8).map(ClientId)
    }

    /// The slots whose clients have come at least as far as `stage`. The iterator borrows nothing.
    fn at_least(&self, stage: Stage) -> impl Iterator<Item = ClientId> + use<> {
        let wanted =
            self.0.iter().rev().fold(0_u32, |bits, client| bits << 1 | u32::from(client.stage >= stage));
        self.slots().filter(move |slot| wanted >> slot.0 & 1 != 0)
    }

    pub fn slot_of(&self, edict: Edict) -> Option<ClientId> {
        (1..=self.0.len()).contains(&edict.index()).then(|| ClientId(edict.index() as u8 - 1))
    }

    pub fn free_slot(&self) -> Option<ClientId> {
        self.slots().find(|&slot| !self.is_connected(slot))
    }

    pub fn is_connected(&self, client: ClientId) -> bool {
        self.0.get(client.index()).is_some_and(|client| client.stage != Stage::Absent)
    }

    /// Whether the slot has a player that game code knows of.
    pub fn is_in_level(&self, client: ClientId) -> bool {
        self[client].stage >= Stage::Spawned
    }

    /// Sends to every client that has a player.
    pub fn send_to_level(&mut self, message: &ServerMessage, protocol: Protocol) {
        self.at_least(Stage::Spawned).for_each(|client| self[client].send(message, protocol));
    }

    pub fn take_packets(&mut self, client: ClientId, mut deliver: impl FnMut(&[u8], Delivery)) {
        let Some(Client { outbox, .. }) = self.0.get_mut(client.index()) else { return };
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
        &self.0[client.index()]
    }
}

impl IndexMut<ClientId> for Clients {
    fn index_mut(&mut self, client: ClientId) -> &mut Client {
        &mut self.0[client.index()]
    }
}
