//! The handshake with other engines, which have no challenge or password of their own. They are sent
//! `cmd challenge NUMBER` to run, and so to send back. Then, if there is a password, the player is asked to type it.

use std::net::SocketAddr;

use bstr::ByteSlice;

use super::channel::Channel;
use super::datagram::Nonce;
use super::door::Arrival;
use super::listener::LONGEST_FROM_CLIENT;
use super::{Delivery, Dialect, Socket};
use crate::{ClientMessage, Protocol, Reader, ServerMessage, Writer};

const GUESSES: u8 = 3;
const ASK_PASSWORD: &str = "This server has a password. Type: cmd password WORD\n";

pub struct Dialogue {
    pub arrival: Arrival,
    pub resend_until: f64,
    pub has_answered: bool,
    pub knows_password: bool,
    guesses: u8,
}

fn challenge(nonce: &Nonce) -> String {
    format!("challenge {}", u128::from_le_bytes(*nonce) as u64)
}

fn is_password(guess: &[u8], password: &[u8]) -> bool {
    // Hashes compare in constant time.
    password.is_empty() || blake3::hash(guess) == blake3::hash(password)
}

impl Dialogue {
    pub fn begin(
        address: SocketAddr,
        nonce: &Nonce,
        proquake: Option<i32>,
        password: &[u8],
        now: f64,
    ) -> Self {
        let number = proquake.filter(|&number| number != 0).map(|number| number.to_string());
        let mut dialogue = Self {
            arrival: Arrival {
                channel: Channel::new(address, None, LONGEST_FROM_CLIENT, now),
                dialect: if proquake.is_some() { Dialect::ProQuake } else { Dialect::Classic },
            },
            resend_until: now,
            has_answered: false,
            knows_password: is_password(number.unwrap_or_default().as_bytes(), password),
            guesses: 0,
        };
        dialogue.say(&ServerMessage::StuffText(format!("cmd {}\n", challenge(nonce)).as_str().into()));
        dialogue
    }

    fn say(&mut self, message: &ServerMessage) {
        let mut packet = Vec::new();
        Writer::new(&mut packet, Protocol::NetQuake).message(message);
        // So little cannot be too much.
        let _ = self.arrival.channel.queue(&packet, Delivery::Reliable);
    }

    /// Says whether the caller may go on trying.
    pub fn receive(
        &mut self,
        socket: &dyn Socket,
        datagram: &[u8],
        nonce: &Nonce,
        password: &[u8],
        now: f64,
    ) -> bool {
        let mut said = Vec::new();
        let received = self.arrival.channel.receive(socket, datagram, now, |packet, _| said = packet.into());
        let mut reader = Reader::new(&said, Protocol::NetQuake);
        while let (Ok(Some(message)), true) = (reader.client_message(), self.guesses < GUESSES) {
            let ClientMessage::Command(line) = message else { continue };
            let line = line.trim_ascii();
            match line.strip_prefix(b"password ") {
                Some(guess) if !self.knows_password => {
                    self.knows_password =
                        is_password(guess.trim_with(|letter| " \"".contains(letter)), password);
                    self.guesses += u8::from(!self.knows_password);
                }
                None if !self.has_answered && line == challenge(nonce).as_bytes() => self.has_answered = true,
                _ => continue,
            }
            if self.has_answered && !self.knows_password {
                self.say(&ServerMessage::Print(ASK_PASSWORD.into()));
            }
        }
        received.is_ok() && self.guesses < GUESSES
    }
}
