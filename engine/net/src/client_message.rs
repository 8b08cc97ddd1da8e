//! Everything a client says to a server.

use bstr::BStr;
use glam::Vec3;

use crate::{Error, Reader, Writer};

bitflags::bitflags! {
    /// The buttons of a [`Move`].
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct Buttons: u8 {
        /// Game code's `.button0`.
        const ATTACK = 1;
        /// Game code's `.button2`.
        const JUMP = 2;
    }
}

/// What the player wants for one tick.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Move {
    /// The time of the last frame that the client received, from which the server works out the ping.
    pub time: f32,
    pub angles: Vec3,
    pub forward: i16,
    pub side: i16,
    pub up: i16,
    pub buttons: Buttons,
    pub impulse: u8,
}

/// One message from a client.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ClientMessage<'a> {
    Nop,
    Disconnect,
    Move(Move),
    /// A line for the server to run, such as `kill` or `begin`.
    Command(&'a BStr),
}

const NOP: u8 = 1;
const DISCONNECT: u8 = 2;
const MOVE: u8 = 3;
const COMMAND: u8 = 4;

impl Writer<'_> {
    /// Appends a client's message.
    pub fn client_message(&mut self, message: &ClientMessage) -> &mut Self {
        match message {
            ClientMessage::Nop => self.u8(NOP),
            ClientMessage::Disconnect => self.u8(DISCONNECT),
            ClientMessage::Command(line) => self.u8(COMMAND).string(line),
            ClientMessage::Move(wish) => {
                let angle = if self.protocol.is_extended() { Self::fine_angle } else { Self::angle };
                wish.angles.to_array().into_iter().fold(self.u8(MOVE).f32(wish.time), angle);
                self.i16(wish.forward).i16(wish.side).i16(wish.up).u8(wish.buttons.bits()).u8(wish.impulse)
            }
        }
    }
}

impl<'a> Reader<'a> {
    /// The next message of a client's packet, or `None` at its end.
    pub fn client_message(&mut self) -> Result<Option<ClientMessage<'a>>, Error> {
        let Ok(code) = self.u8() else { return Ok(None) };
        Ok(Some(match code {
            NOP => ClientMessage::Nop,
            DISCONNECT => ClientMessage::Disconnect,
            COMMAND => ClientMessage::Command(self.string()?),
            MOVE => ClientMessage::Move(Move {
                time: self.finite()?,
                angles: self.triple(if self.protocol.is_extended() {
                    Self::fine_angle
                } else {
                    Self::angle
                })?,
                forward: self.i16()?,
                side: self.i16()?,
                up: self.i16()?,
                buttons: Buttons::from_bits_retain(self.u8()?),
                impulse: self.u8()?,
            }),
            _ => return Err(Error::UnknownClientMessage(code)),
        }))
    }
}
