//! How a server deals with strangers: it answers their questions, and holds them half-open until they have shown
//! that they receive at their address and know the password. Until then they cost no slot and get only a few bytes.
//!
//! A Temblor does both by signing the server's nonce. Any other engine goes through a [`Dialogue`].

use std::net::{IpAddr, SocketAddr};

use super::channel::Channel;
use super::control::{Control, Terms, VERSION};
use super::datagram::{Nonce, Seal, Tag, shortened};
use super::dialogue::Dialogue;
use super::listener::{LONGEST_FROM_CLIENT, Lobby, farewell};
use super::{Allowance, Dialect, Socket};

const MOST_CALLERS: usize = 256;
/// Seconds to answer the challenge in, and seconds to type a password in.
const CHALLENGE_TIME: f64 = 10.0;
const PASSWORD_TIME: f64 = 60.0;
/// For this many seconds after a request its challenge is sent again, which makes three times at most.
const RESEND_TIME: f64 = 2.0;
/// Answers for each address. The burst lets sixteen players behind one router join at once.
const ANSWERS: Allowance = Allowance::new(48, 4);
/// Addresses share this many allowances, by a secret hash, so that forged ones take up no memory.
const ALLOWANCES: usize = 4096;

pub const FULL: &str = "The server is full.";
const WRONG_PASSWORD: &str = "Wrong or missing password.";

/// Somebody who has got through the handshake.
pub struct Arrival {
    pub channel: Channel,
    pub dialect: Dialect,
}

struct Caller {
    address: SocketAddr,
    /// The server's.
    nonce: Nonce,
    expires: f64,
    manner: Manner,
}

enum Manner {
    /// With the client's nonce.
    Temblor(Nonce),
    Other(Box<Dialogue>),
}

pub struct Door {
    secret: [u8; 32],
    nonces_made: u64,
    callers: Vec<Caller>,
    answers: Vec<Allowance>,
}

/// What one customer of a provider has: an IPv4 address, or the first half of an IPv6 one.
fn household(address: SocketAddr) -> u128 {
    match address.ip().to_canonical() {
        IpAddr::V4(ip) => ip.to_bits().into(),
        IpAddr::V6(ip) => ip.to_bits() >> 64 << 64,
    }
}

impl Door {
    pub fn new(secret: [u8; 32]) -> Self {
        Self { secret, nonces_made: 0, callers: Vec::new(), answers: vec![ANSWERS; ALLOWANCES] }
    }

    fn may_answer(&mut self, to: SocketAddr, now: f64) -> bool {
        let hash = u16::from_le_bytes(shortened(&self.secret, &household(to).to_le_bytes()));
        self.answers[usize::from(hash) % ALLOWANCES].take(now)
    }

    /// Takes a message from outside any connection.
    pub fn hear<K>(
        &mut self,
        socket: &dyn Socket,
        request: Control,
        from: SocketAddr,
        lobby: &impl Lobby<K>,
        now: f64,
    ) -> Option<Arrival> {
        if !self.may_answer(from, now) {
            return None;
        }
        let is_full = || Some(lobby.description()).is_some_and(|server| server.players >= server.max_players);
        let answer = match request {
            Control::Connect { version, .. } if version != VERSION => refusal("Incompatible version."),
            Control::Connect { .. } if is_full() => refusal(FULL),
            Control::Connect { proquake, temblor, .. } => {
                let caller = self.caller(from, proquake, temblor, lobby.password(), now);
                let has_password = !lobby.password().is_empty();
                let temblor = temblor.map(|client| Terms { client, server: caller.nonce, has_password });
                Control::Accept { port: socket.port(), proquake: proquake.is_some(), temblor }
            }
            Control::Prove { nonce, tag } => {
                match self.check_proof(from, nonce, tag, lobby.password(), now)? {
                    Some(arrival) => return Some(arrival),
                    None => refusal(WRONG_PASSWORD),
                }
            }
            Control::AskServer => Control::Server {
                address: SocketAddr::new(socket.ip_facing(from)?, socket.port()).to_string().into(),
                description: lobby.description(),
            },
            Control::AskPlayer(_) if !lobby.password().is_empty() => return None,
            Control::AskPlayer(number) => Control::Player(number, lobby.player(number.into())?),
            Control::AskRule(previous) => {
                let rules = lobby.rules();
                let next = rules.iter().position(|(name, _)| *name == previous).map_or(0, |place| place + 1);
                Control::Rule(rules.into_iter().nth(next))
            }
            // To answer an answer might set two servers talking for ever.
            _ => return None,
        };
        socket.send(&answer.to_datagram(), from);
        None
    }

    /// The caller that a request is from. A repeated request finds the same one.
    fn caller(
        &mut self,
        address: SocketAddr,
        proquake: Option<i32>,
        temblor: Option<Nonce>,
        password: &[u8],
        now: f64,
    ) -> &Caller {
        let known = self.callers.iter().position(|caller| {
            let nonce = if let Manner::Temblor(nonce) = caller.manner { Some(nonce) } else { None };
            (caller.address, nonce) == (address, temblor)
        });
        let place = known.unwrap_or_else(|| {
            self.make_room();
            self.nonces_made += 1;
            let nonce = shortened(&self.secret, &self.nonces_made.to_le_bytes());
            let manner = temblor.map_or_else(
                || Manner::Other(Dialogue::begin(address, &nonce, proquake, password, now).into()),
                Manner::Temblor,
            );
            self.callers.push(Caller { address, nonce, expires: now + CHALLENGE_TIME, manner });
            self.callers.len() - 1
        });
        if let Manner::Other(dialogue) = &mut self.callers[place].manner {
            dialogue.resend_until = now + RESEND_TIME;
        }
        &self.callers[place]
    }

    /// The household with the most callers loses its oldest.
    fn make_room(&mut self) {
        if self.callers.len() < MOST_CALLERS {
            return;
        }
        let mut homes: Vec<_> =
            self.callers.iter().map(|caller| household(caller.address)).zip(0..).collect();
        homes.sort_unstable();
        let crowds = homes.chunk_by(|one, other| one.0 == other.0);
        let largest = crowds.min_by_key(|crowd| (std::cmp::Reverse(crowd.len()), crowd[0].1));
        self.callers.remove(largest.map_or(0, |crowd| crowd[0].1));
    }

    /// `None` if there is no such caller, and `Some(None)` for a wrong password. A nonce admits only once.
    fn check_proof(
        &mut self,
        from: SocketAddr,
        nonce: Nonce,
        tag: Tag,
        password: &[u8],
        now: f64,
    ) -> Option<Option<Arrival>> {
        let place = self.callers.iter().position(|caller| (caller.address, caller.nonce) == (from, nonce))?;
        let Manner::Temblor(theirs) = &self.callers[place].manner else { return None };
        let seal = Seal::for_server(theirs, &nonce, password);
        Some(seal.accepts(&nonce, tag).then(|| {
            self.callers.remove(place);
            let channel = Channel::new(from, Some(seal), LONGEST_FROM_CLIENT, now);
            Arrival { channel, dialect: Dialect::Temblor }
        }))
    }

    /// Takes any other datagram from somebody who is not connected.
    pub fn converse(
        &mut self,
        socket: &dyn Socket,
        datagram: &[u8],
        from: SocketAddr,
        password: &[u8],
        now: f64,
    ) -> Option<Arrival> {
        let is_it = |caller: &Caller| caller.address == from && matches!(caller.manner, Manner::Other(_));
        let place = self.callers.iter().position(is_it).filter(|_| self.may_answer(from, now))?;
        let Caller { nonce, expires, manner: Manner::Other(dialogue), .. } = &mut self.callers[place] else {
            return None;
        };
        let had_answered = dialogue.has_answered;
        let may_go_on = dialogue.receive(socket, datagram, nonce, password, now);
        if dialogue.has_answered && !had_answered {
            *expires = now + PASSWORD_TIME;
        }
        if may_go_on && !(dialogue.has_answered && dialogue.knows_password) {
            return None;
        }
        let Manner::Other(dialogue) = self.callers.remove(place).manner else { return None };
        if !may_go_on && dialogue.has_answered {
            dialogue.arrival.channel.close(socket, &farewell(WRONG_PASSWORD.as_bytes()));
            return None;
        }
        may_go_on.then_some(dialogue.arrival)
    }

    /// Sends what is due, and forgets those whose time is up.
    pub fn maintain(&mut self, socket: &dyn Socket, now: f64) {
        for caller in self.callers.extract_if(.., |caller| now > caller.expires) {
            if let Manner::Other(dialogue) = caller.manner
                && dialogue.has_answered
            {
                dialogue.arrival.channel.close(socket, &farewell(WRONG_PASSWORD.as_bytes()));
            }
        }
        for caller in &mut self.callers {
            if let Manner::Other(dialogue) = &mut caller.manner
                && (dialogue.has_answered || now < dialogue.resend_until)
            {
                dialogue.arrival.channel.flush(socket, now);
            }
        }
    }
}

pub fn refusal(reason: &str) -> Control {
    Control::Reject(format!("{reason}\n").into())
}
