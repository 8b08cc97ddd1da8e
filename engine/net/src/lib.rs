//! Quake's wire format: protocols 15, 666 and 999, the demo files that store it, and its [`transport`].
//!
//! A packet is a run of messages, each led by one byte. [`Writer`] appends typed messages, or the raw
//! values that game code writes, to a byte vector; [`Reader`] takes them apart again, borrowing strings
//! from the packet. Numbers are little-endian and strings end in a NUL.
//!
//! ```
//! use temblor_net::{Protocol, Reader, ServerMessage, Writer};
//!
//! let mut packet = Vec::new();
//! Writer::new(&mut packet, Protocol::RMQ).message(&ServerMessage::Print("Hello\n".into()));
//! let mut reader = Reader::new(&packet, Protocol::RMQ);
//! assert_eq!(reader.message()?, Some(ServerMessage::Print("Hello\n".into())));
//! assert_eq!(reader.message()?, None);
//! # Ok::<(), temblor_net::Error>(())
//! ```

mod client_data;
mod client_message;
mod demo;
mod effect;
mod entity;
mod error;
pub mod extension;
mod nehahra;
mod protocol;
mod server_message;
mod sound;
pub mod stat;
mod temp_entity;
pub mod transport;
mod wire;

pub use client_data::ClientData;
pub use client_message::{Buttons, ClientMessage, Move};
pub use demo::{DemoBlock, DemoReader, DemoWriter};
pub use effect::EffectMessage;
pub use entity::{Alpha, EntityState, EntityUpdate, Scale, entity_effect};
pub use error::Error;
pub use protocol::{Protocol, ProtocolFlags};
pub use server_message::{ServerInfo, ServerMessage};
pub use sound::{Sound, StaticSound};
pub use temp_entity::{BeamKind, PointEffect, TempEntity};
pub use wire::{Reader, Writer};

/// The longest packet that QuakeSpasm and its descendants read, from a server or from a demo.
pub const MAX_PACKET: usize = 64000;
/// Leads a print that is a player's words, which a client shows with a sound.
pub const CHAT_MARK: &[u8] = b"\x01";
/// The last row of the palette that a player may wear. Those after it glow in the dark.
pub const LAST_PLAYER_COLOR: u8 = 13;
