//! One end of a connection. Reliable packets come out once and in order; of the others, late ones are dropped.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::datagram::{self, Kind, Seal, Tag};
use super::outgoing::{Outgoing, WINDOW};
use super::{Delivery, Failure, Socket};

/// Seconds of silence after which something is sent, to keep routers and the other end from giving up.
const KEEP_ALIVE: f64 = 1.0;
/// Does nothing, whoever sends it. It is all that QuakeSpasm puts up with while it loads a level.
const NOP: [u8; 1] = [1];
/// A sequence number further ahead than this is not the other end's, and would make all of those look late.
const LONGEST_GAP: u32 = 1 << 16;
/// Nobody waits for last words to be acknowledged, so they are said this many times.
const FAREWELLS: usize = 3;

/// Writes datagrams to the other end.
struct Line {
    address: SocketAddr,
    seal: Option<Seal>,
    buffer: Vec<u8>,
}

impl Line {
    fn send(&mut self, socket: &dyn Socket, kind: Kind, sequence: u32, payload: &[u8]) {
        let length = 8 + payload.len() + self.seal.as_ref().map_or(0, |_| size_of::<Tag>());
        self.buffer.clear();
        for part in [&datagram::first_word(kind as u16, length), &sequence.to_be_bytes(), payload] {
            self.buffer.extend_from_slice(part);
        }
        if let Some(seal) = &self.seal {
            self.buffer.extend(seal.sign(&self.buffer));
        }
        socket.send(&self.buffer, self.address);
    }

    fn read<'a>(&self, datagram: &'a [u8]) -> Option<(Kind, u32, &'a [u8])> {
        let (flags, mut rest) = datagram::split(datagram)?;
        let kind = Kind::from_flags(flags)?;
        if let Some(seal) = &self.seal {
            datagram.split_last_chunk().filter(|&(signed, &tag)| seal.accepts(signed, tag))?;
            rest = rest.get(..rest.len().checked_sub(size_of::<Tag>())?)?;
        }
        rest.split_first_chunk().map(|(&sequence, payload)| (kind, u32::from_be_bytes(sequence), payload))
    }
}

pub struct Channel {
    line: Line,
    outgoing: Outgoing,
    unreliables_sent: u32,
    last_sent: f64,
    /// When something last came that was no repeat.
    last_heard: f64,
    next_unreliable: u32,
    next_fragment: u32,
    /// Fragments from `next_fragment` on.
    early: VecDeque<Option<(Kind, Vec<u8>)>>,
    /// The reliable packet so far.
    gathered: Vec<u8>,
    /// The longest packet that the other end may send.
    longest: usize,
}

impl Channel {
    pub fn new(address: SocketAddr, seal: Option<Seal>, longest: usize, now: f64) -> Self {
        Self {
            outgoing: Outgoing::new(seal.is_some()),
            line: Line { address, seal, buffer: Vec::new() },
            unreliables_sent: 0,
            last_sent: f64::NEG_INFINITY,
            last_heard: now,
            next_unreliable: 0,
            next_fragment: 0,
            early: VecDeque::new(),
            gathered: Vec::new(),
            longest,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.line.address
    }

    /// Sends an unreliable packet at once. A reliable one goes with the next [`Channel::flush`].
    pub fn send(
        &mut self,
        socket: &dyn Socket,
        packet: &[u8],
        delivery: Delivery,
        now: f64,
    ) -> Result<(), Failure> {
        match delivery {
            _ if packet.is_empty() => {}
            Delivery::Unreliable => {
                self.last_sent = now;
                self.send_unreliable(socket, packet);
            }
            _ => self.queue(packet, delivery)?,
        }
        Ok(())
    }

    pub fn queue(&mut self, packet: &[u8], delivery: Delivery) -> Result<(), Failure> {
        self.outgoing.push(packet, delivery)
    }

    fn send_unreliable(&mut self, socket: &dyn Socket, packet: &[u8]) {
        self.line.send(socket, Kind::Unreliable, self.unreliables_sent, packet);
        self.unreliables_sent = self.unreliables_sent.wrapping_add(1);
    }

    /// Sends the reliable fragments that are due.
    pub fn flush(&mut self, socket: &dyn Socket, now: f64) {
        self.outgoing.flush(now, |kind, sequence, bytes| self.line.send(socket, kind, sequence, bytes));
    }

    /// The same, and keeps the connection alive. It fails once the other end has been silent, or deaf, for `timeout`.
    pub fn maintain(&mut self, socket: &dyn Socket, now: f64, timeout: f64) -> Result<(), Failure> {
        if now - self.last_heard.min(self.outgoing.stalled_since().unwrap_or(now)) > timeout {
            return Err(Failure::TimedOut);
        }
        self.flush(socket, now);
        if now - self.last_sent >= KEEP_ALIVE {
            self.send(socket, &NOP, Delivery::Unreliable, now)?;
        }
        Ok(())
    }

    /// Ends the connection with `last_words`.
    pub fn close(mut self, socket: &dyn Socket, last_words: &[u8]) {
        (0..FAREWELLS).for_each(|_| self.send_unreliable(socket, last_words));
    }

    /// Takes a datagram from the other end's address, and says whether it is this connection's and no repeat.
    pub fn receive(
        &mut self,
        socket: &dyn Socket,
        datagram: &[u8],
        now: f64,
        mut deliver: impl FnMut(&[u8], Delivery),
    ) -> Result<bool, Failure> {
        let read = self.line.read(datagram).filter(|(.., payload)| payload.len() <= self.longest);
        let Some((kind, sequence, payload)) = read else { return Ok(false) };
        let is_news = match kind {
            Kind::Acknowledgement => self.outgoing.acknowledge(sequence, now),
            Kind::Unreliable if sequence.wrapping_sub(self.next_unreliable) > LONGEST_GAP => false,
            Kind::Unreliable => {
                self.next_unreliable = sequence.wrapping_add(1);
                deliver(payload, Delivery::Unreliable);
                true
            }
            Kind::Fragment | Kind::LastFragment => self.take_fragment(socket, kind, sequence, payload),
        };
        if is_news {
            self.last_heard = now;
        }
        while let Some((kind, bytes)) = self.early.pop_front_if(|fragment| fragment.is_some()).flatten() {
            if self.gathered.len() + bytes.len() > self.longest {
                return Err(Failure::TooLong);
            }
            self.next_fragment = self.next_fragment.wrapping_add(1);
            self.gathered.extend(bytes);
            if kind == Kind::LastFragment {
                deliver(&std::mem::take(&mut self.gathered), Delivery::Reliable);
            }
        }
        Ok(is_news)
    }

    /// Says whether it is new.
    fn take_fragment(&mut self, socket: &dyn Socket, kind: Kind, sequence: u32, payload: &[u8]) -> bool {
        let window = if self.line.seal.is_some() { WINDOW as i32 } else { 1 };
        let ahead = sequence.wrapping_sub(self.next_fragment) as i32;
        if !(-window..window).contains(&ahead) {
            return false;
        }
        // A repeat is answered too, as the first answer may have been lost.
        self.line.send(socket, Kind::Acknowledgement, sequence, &[]);
        let Ok(ahead) = usize::try_from(ahead) else { return false };
        self.early.resize(self.early.len().max(ahead + 1), None);
        self.early[ahead].replace((kind, payload.into())).is_none()
    }
}
