//! Packets over UDP: Quake's handshake and its reliable channel, with everything on one port.
//!
//! A server has a [`Listener`] and a client a [`Connection`]. Neither blocks or reads a clock: their owner calls them
//! once a frame with the time. They reach the system through [`Network`], so a test can put another in its place.

mod allowance;
mod channel;
mod connection;
mod control;
mod datagram;
mod dialogue;
mod door;
mod listener;
mod outgoing;
mod search;
mod socket;

pub use allowance::Allowance;
pub use connection::{Connection, Credentials};
pub use control::{Description, PlayerInfo};
pub use listener::{Listener, Lobby};
pub use search::Search;
pub use socket::{Network, Socket, Udp};

/// The port that servers listen on unless they are told otherwise.
pub const DEFAULT_PORT: u16 = 26000;

/// Whether a packet may be lost on its way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    /// It must arrive, in order.
    Reliable,
    /// The same, and it ends a level. Other engines need a frame of their own between it and the next packet.
    EndOfLevel,
    /// The next tick's will do in its place.
    Unreliable,
}

/// What two ends have agreed on, whatever the protocol of the level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// QuakeSpasm's and Ironwail's.
    Classic,
    /// The same, with 16 bits for each angle of a move in protocol 15.
    ProQuake,
    /// Signed datagrams, many reliable ones in flight, and the [`extension`](crate::extension).
    Temblor,
}

impl Dialect {
    /// The protocol that a client's messages are written in, on a level of `protocol`.
    pub fn for_moves(self, protocol: crate::Protocol) -> crate::Protocol {
        if self == Self::Classic || protocol.is_extended() { protocol } else { crate::Protocol::FitzQuake }
    }

    /// The longest unreliable packet to send. Temblor's fits the least that any IPv6 path carries.
    pub fn longest_unreliable(self, protocol: crate::Protocol) -> usize {
        match self {
            Self::Temblor => 1200,
            _ if protocol.is_extended() => 1400,
            _ => 1024,
        }
    }
}

/// Why a connection could not be made, or has ended.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("that is not an address such as example.org, 192.168.1.5:26001 or [::1]:26001")]
    NotAnAddress,
    #[error(transparent)]
    System(#[from] std::io::Error),
    #[error("no answer. Is a server running there, and is its UDP port open?")]
    NoAnswer,
    #[error("refused: {0}")]
    Refused(String),
    #[error("timed out")]
    TimedOut,
    #[error("a message is too long")]
    TooLong,
    #[error("too much is waiting to be sent")]
    Backlog,
    #[error("it has connected again")]
    Replaced,
}
