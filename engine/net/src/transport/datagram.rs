//! A datagram: a big-endian word of flags and length, a sequence number, the payload and, between Temblors, a tag.

/// No UDP datagram is longer.
pub const LONGEST: usize = 1 << 16;
/// A [`Control`](super::control::Control) message, which has no sequence number.
pub const CONTROL: u16 = 0x8000;

/// What a datagram of a connection is, by its flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A part of a reliable packet.
    Fragment = 0x01,
    LastFragment = 0x09,
    Acknowledgement = 0x02,
    Unreliable = 0x10,
}

impl Kind {
    pub fn from_flags(flags: u16) -> Option<Self> {
        [Self::Fragment, Self::LastFragment, Self::Acknowledgement, Self::Unreliable]
            .into_iter()
            .find(|&kind| kind as u16 == flags)
    }
}

/// The flags and what follows the first word, if that holds the true length.
pub fn split(datagram: &[u8]) -> Option<(u16, &[u8])> {
    let (word, rest) = datagram.split_first_chunk()?;
    let word = u32::from_be_bytes(*word);
    (usize::from(word as u16) == datagram.len()).then_some(((word >> 16) as u16, rest))
}

/// The first word of a datagram that is `length` long in all.
pub fn first_word(flags: u16, length: usize) -> [u8; 4] {
    (u32::from(flags) << 16 | length as u32 & 0xffff).to_be_bytes()
}

/// A number that is used for one handshake only.
pub type Nonce = [u8; 16];
/// Shows that a datagram is from the other end of this connection, and unchanged.
pub type Tag = [u8; 8];

/// One end's keys to a connection between two Temblors.
#[derive(Clone)]
pub struct Seal {
    own: [u8; 32],
    other: [u8; 32],
}

impl Seal {
    pub fn for_client(client: &Nonce, server: &Nonce, password: &[u8]) -> Self {
        let shared = [client, server, password].concat();
        Self {
            own: blake3::derive_key("Temblor transport 1, from the client", &shared),
            other: blake3::derive_key("Temblor transport 1, from the server", &shared),
        }
    }

    pub fn for_server(client: &Nonce, server: &Nonce, password: &[u8]) -> Self {
        let Self { own, other } = Self::for_client(client, server, password);
        Self { own: other, other: own }
    }

    pub fn sign(&self, bytes: &[u8]) -> Tag {
        shortened(&self.own, bytes)
    }

    /// Whether the other end has signed `bytes` with `tag`.
    pub fn accepts(&self, bytes: &[u8], tag: Tag) -> bool {
        // As numbers, so that the time that it takes does not tell how much was right.
        u64::from_le_bytes(shortened(&self.other, bytes)) == u64::from_le_bytes(tag)
    }
}

/// The start of a keyed hash.
pub fn shortened<const N: usize>(key: &[u8; 32], bytes: &[u8]) -> [u8; N] {
    let hash = blake3::keyed_hash(key, bytes);
    std::array::from_fn(|index| hash.as_bytes()[index])
}
