//! What is said with no connection: the handshake, and questions about a server.
//!
//! ProQuake adds its part to the end of a request and of its answer, and Temblor adds its own after that. Every
//! engine skips what it does not know.

use bstr::{BString, ByteSlice};

use super::datagram::{self, CONTROL, Nonce, Tag};
use crate::{Error, Protocol, Reader, Writer};

const GAME: &[u8] = b"QUAKE";
/// Of the transport, which is the same in all protocols.
pub const VERSION: u8 = 3;
const PROQUAKE: u8 = 1;
const PROQUAKE_VERSION: u8 = 34;
/// Its last byte is the version of all that Temblor adds. Two that differ in it speak ProQuake's dialect.
const TEMBLOR: &[u8; 9] = b"\0TEMBLOR\x01";
/// Keeps answers to strangers small.
const LONGEST_NAME: usize = 32;

/// What a server tells anybody who asks.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Description {
    pub name: BString,
    pub map: BString,
    pub players: u8,
    pub max_players: u8,
}

/// What a server tells of one player. Addresses are not told.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct PlayerInfo {
    pub name: BString,
    pub colors: u8,
    pub frags: i32,
    pub seconds: i32,
}

/// What the keys of a connection between Temblors are made from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Terms {
    pub client: Nonce,
    pub server: Nonce,
    pub has_password: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Control {
    /// `proquake` is that engine's password.
    Connect {
        version: u8,
        proquake: Option<i32>,
        temblor: Option<Nonce>,
    },
    Accept {
        port: u16,
        proquake: bool,
        temblor: Option<Terms>,
    },
    /// A Temblor shows that it got the answer, and knows the password, by signing the server's nonce.
    Prove {
        nonce: Nonce,
        tag: Tag,
    },
    Reject(BString),
    AskServer,
    Server {
        address: BString,
        description: Description,
    },
    /// Counts from 0, over the slots that are taken.
    AskPlayer(u8),
    Player(u8, PlayerInfo),
    /// Asks for the rule after this one.
    AskRule(BString),
    Rule(Option<(BString, BString)>),
}

const CONNECT: u8 = 1;
const ASK_SERVER: u8 = 2;
const ASK_PLAYER: u8 = 3;
const ASK_RULE: u8 = 4;
const PROVE: u8 = 0x54;
const ACCEPT: u8 = 0x81;
const REJECT: u8 = 0x82;
const SERVER: u8 = 0x83;
const PLAYER: u8 = 0x84;
const RULE: u8 = 0x85;

fn short(text: &[u8]) -> &[u8] {
    &text[..text.len().min(LONGEST_NAME)]
}

impl Control {
    pub fn to_datagram(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.write(&mut Writer::new(&mut body, Protocol::NetQuake));
        [&datagram::first_word(CONTROL, body.len() + 4)[..], &body].concat()
    }

    fn write(&self, writer: &mut Writer) {
        match self {
            Self::Connect { version, proquake, temblor } => {
                writer.u8(CONNECT).string(GAME).u8(*version);
                if let Some(password) = proquake {
                    writer.raw(&[PROQUAKE, PROQUAKE_VERSION, 0]).i32(*password);
                }
                temblor.iter().for_each(|nonce| _ = writer.raw(TEMBLOR).raw(nonce));
            }
            Self::Accept { port, proquake, temblor } => {
                writer.u8(ACCEPT).i32((*port).into());
                if *proquake {
                    writer.raw(&[PROQUAKE, PROQUAKE_VERSION, 0]);
                }
                if let Some(Terms { client, server, has_password }) = temblor {
                    writer.raw(TEMBLOR).raw(client).raw(server).u8((*has_password).into());
                }
            }
            Self::Prove { nonce, tag } => _ = writer.u8(PROVE).raw(nonce).raw(tag),
            Self::Reject(reason) => _ = writer.u8(REJECT).string(reason),
            Self::AskServer => _ = writer.u8(ASK_SERVER).string(GAME).u8(VERSION),
            Self::Server { address, description: Description { name, map, players, max_players } } => {
                writer.u8(SERVER).string(address).string(short(name)).string(short(map));
                writer.raw(&[*players, *max_players, VERSION]);
            }
            Self::AskPlayer(number) => _ = writer.u8(ASK_PLAYER).u8(*number),
            Self::Player(number, PlayerInfo { name, colors, frags, seconds }) => {
                writer.u8(PLAYER).u8(*number).string(short(name));
                writer.i32((*colors).into()).i32(*frags).i32(*seconds).string(b"private");
            }
            Self::AskRule(previous) => _ = writer.u8(ASK_RULE).string(previous),
            Self::Rule(None) => _ = writer.u8(RULE),
            Self::Rule(Some((name, value))) => _ = writer.u8(RULE).string(short(name)).string(short(value)),
        }
    }

    /// `None` for any datagram that is not a request, or an answer that a client needs.
    pub fn parse(datagram: &[u8]) -> Option<Self> {
        let (_, body) = datagram::split(datagram).filter(|&(flags, _)| flags == CONTROL)?;
        Self::read(&mut Reader::new(body, Protocol::NetQuake)).ok()?
    }

    fn read(reader: &mut Reader) -> Result<Option<Self>, Error> {
        Ok(Some(match reader.u8()? {
            CONNECT if reader.string()? == GAME => {
                let version = reader.u8()?;
                let is_proquake = reader.u8() == Ok(PROQUAKE);
                // Early versions end before the password.
                let password = reader.u16().and_then(|_| reader.i32()).unwrap_or(0);
                let temblor = has_own_part(reader).then(|| reader.array()).transpose()?;
                Self::Connect { version, proquake: is_proquake.then_some(password), temblor }
            }
            ACCEPT => {
                let port = reader.i32()? as u16;
                let proquake = reader.u8() == Ok(PROQUAKE);
                let mut temblor = None;
                if reader.u16().is_ok() && has_own_part(reader) {
                    let (client, server) = (reader.array()?, reader.array()?);
                    temblor = Some(Terms { client, server, has_password: reader.u8()? != 0 });
                }
                Self::Accept { port, proquake, temblor }
            }
            PROVE => Self::Prove { nonce: reader.array()?, tag: reader.array()? },
            REJECT => Self::Reject(reader.string()?.into()),
            ASK_SERVER if reader.string()? == GAME => Self::AskServer,
            SERVER => Self::Server {
                address: reader.string()?.into(),
                description: Description {
                    name: short(reader.string()?).into(),
                    map: short(reader.string()?).into(),
                    players: reader.u8()?,
                    max_players: reader.u8()?,
                },
            },
            ASK_PLAYER => Self::AskPlayer(reader.u8()?),
            ASK_RULE => Self::AskRule(short(reader.string()?.as_bytes()).into()),
            _ => return Ok(None),
        }))
    }
}

fn has_own_part(reader: &mut Reader) -> bool {
    reader.array() == Ok(*TEMBLOR)
}
