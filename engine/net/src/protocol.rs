//! The versions of the wire format.

use crate::Error;

bitflags::bitflags! {
    /// How protocol 999 stores coordinates and angles.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct ProtocolFlags: u32 {
        const SHORT_ANGLE = 1 << 1;
        const FLOAT_ANGLE = 1 << 2;
        /// A whole short, then a byte of 255ths.
        const COORD_24 = 1 << 3;
        const FLOAT_COORD = 1 << 4;
        const ENTITY_SCALE = 1 << 5;
        /// 32 bits, in 16ths.
        const INT32_COORD = 1 << 7;
    }
}

/// A version of the wire format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Protocol {
    /// 15, the original: 256 models, sounds and frames, and a world of 8192 units.
    #[default]
    NetQuake,
    /// 666: 16-bit indices, alpha and animation intervals.
    FitzQuake,
    /// 999: as 666, with a choice of coordinates and angles.
    Rmq(ProtocolFlags),
}

impl Protocol {
    /// Protocol 999 with the flags that QuakeSpasm and Ironwail send.
    pub const RMQ: Self = Self::Rmq(ProtocolFlags::SHORT_ANGLE.union(ProtocolFlags::INT32_COORD));

    /// The protocol with this number; 999 gives [`Protocol::RMQ`].
    pub fn from_number(number: i32) -> Result<Self, Error> {
        match number {
            15 => Ok(Self::NetQuake),
            666 => Ok(Self::FitzQuake),
            999 => Ok(Self::RMQ),
            _ => Err(Error::UnknownProtocol(number)),
        }
    }

    /// 15, 666 or 999.
    pub fn number(self) -> i32 {
        match self {
            Self::NetQuake => 15,
            Self::FitzQuake => 666,
            Self::Rmq(_) => 999,
        }
    }

    /// Whether it has what 666 added.
    pub fn is_extended(self) -> bool {
        self != Self::NetQuake
    }

    /// The flags of protocol 999; none for the others.
    pub fn flags(self) -> ProtocolFlags {
        match self {
            Self::Rmq(flags) => flags,
            _ => ProtocolFlags::empty(),
        }
    }
}
