//! Reliable packets on their way out: cut into fragments, and sent again until each is acknowledged.

use std::collections::VecDeque;

use super::datagram::Kind;
use super::{Delivery, Failure};
use crate::MAX_PACKET;

/// The most fragments that Temblors have in flight. Other engines take one at a time.
pub const WINDOW: usize = 128;
/// The longest reliable packet between Temblors.
pub const LONGEST_PACKET: usize = 1 << 20;
/// No more is put in flight, as a home router's queue would overflow.
const WINDOW_BYTES: usize = 32 << 10;
/// With one fragment in flight, packets that wait are joined up to the length that the original game takes.
const LONGEST_JOINED: usize = 8000;
/// Above the largest level's signon.
const LONGEST_BACKLOG: usize = 20 << 20;
/// Seconds for another engine to run the `reconnect` that ends a level. It fails if the next level comes first.
const LEVEL_PAUSE: f64 = 0.1;
/// Seconds that a round trip is taken to last until one has been timed.
const FIRST_GUESS: f64 = 0.3;
/// The other end answers only once a frame.
const SLACK: f64 = 0.04;
const LONGEST_WAIT: f64 = 1.0;

struct Packet {
    bytes: Vec<u8>,
    ends_level: bool,
}

struct Fragment {
    bytes: Vec<u8>,
    kind: Kind,
    ends_level: bool,
    first_sent: f64,
    last_sent: f64,
    tries: u8,
    has_arrived: bool,
}

pub struct Outgoing {
    has_window: bool,
    waiting: VecDeque<Packet>,
    /// How much of the first that waits is in flight already.
    cut: usize,
    backlog: usize,
    flight: VecDeque<Fragment>,
    /// The sequence number of the first in flight.
    first: u32,
    round_trip: f64,
    resume_at: f64,
}

impl Outgoing {
    pub fn new(has_window: bool) -> Self {
        Self {
            has_window,
            waiting: VecDeque::new(),
            cut: 0,
            backlog: 0,
            flight: VecDeque::new(),
            first: 0,
            round_trip: FIRST_GUESS,
            resume_at: f64::NEG_INFINITY,
        }
    }

    pub fn push(&mut self, packet: &[u8], delivery: Delivery) -> Result<(), Failure> {
        if packet.len() > if self.has_window { LONGEST_PACKET } else { MAX_PACKET } {
            return Err(Failure::TooLong);
        } else if self.backlog + packet.len() > LONGEST_BACKLOG {
            return Err(Failure::Backlog);
        }
        self.backlog += packet.len();
        let ends_level = delivery == Delivery::EndOfLevel && !self.has_window;
        match self.waiting.back_mut().filter(|_| !self.has_window) {
            Some(last) if !last.ends_level && last.bytes.len() + packet.len() <= LONGEST_JOINED => {
                last.bytes.extend_from_slice(packet);
                last.ends_level = ends_level;
            }
            _ => self.waiting.push_back(Packet { bytes: packet.into(), ends_level }),
        }
        Ok(())
    }

    /// Says whether that was news.
    pub fn acknowledge(&mut self, sequence: u32, now: f64) -> bool {
        let fragment = self.flight.get_mut(sequence.wrapping_sub(self.first) as usize);
        let Some(fragment) = fragment.filter(|fragment| !fragment.has_arrived) else { return false };
        fragment.has_arrived = true;
        // After a second try it cannot be told which one this answers, unless it is too soon for the last.
        if fragment.tries == 1 || now - fragment.last_sent < self.round_trip / 2.0 {
            self.round_trip += ((now - fragment.first_sent).min(LONGEST_WAIT) - self.round_trip) / 8.0;
        }
        while let Some(fragment) = self.flight.pop_front_if(|fragment| fragment.has_arrived) {
            self.first = self.first.wrapping_add(1);
            if fragment.ends_level {
                self.resume_at = now + LEVEL_PAUSE;
            }
        }
        true
    }

    /// When the oldest fragment that has not arrived was first sent.
    pub fn stalled_since(&self) -> Option<f64> {
        self.flight.front().map(|fragment| fragment.first_sent)
    }

    /// Hands `send` each fragment that is due, for the first time or again.
    pub fn flush(&mut self, now: f64, mut send: impl FnMut(Kind, u32, &[u8])) {
        while self.has_room() && now >= self.resume_at && self.cut_fragment(now) {}
        for (fragment, place) in self.flight.iter_mut().zip(0..).filter(|(fragment, _)| !fragment.has_arrived)
        {
            let wait = (self.round_trip * 1.25 + SLACK) * f64::from(fragment.tries);
            if now - fragment.last_sent >= wait.min(LONGEST_WAIT) {
                (fragment.last_sent, fragment.tries) = (now, fragment.tries.saturating_add(1));
                send(fragment.kind, self.first.wrapping_add(place), &fragment.bytes);
            }
        }
    }

    fn has_room(&self) -> bool {
        let unanswered = self.flight.iter().filter(|fragment| !fragment.has_arrived);
        self.flight.len() < if self.has_window { WINDOW } else { 1 }
            && unanswered.map(|fragment| fragment.bytes.len()).sum::<usize>() < WINDOW_BYTES
    }

    /// Says whether anything was waiting.
    fn cut_fragment(&mut self, now: f64) -> bool {
        let Some(packet) = self.waiting.front() else { return false };
        let end = packet.bytes.len().min(self.cut + if self.has_window { 1200 } else { 1024 });
        let is_last = end == packet.bytes.len();
        self.flight.push_back(Fragment {
            bytes: packet.bytes[self.cut..end].into(),
            kind: if is_last { Kind::LastFragment } else { Kind::Fragment },
            ends_level: is_last && packet.ends_level,
            first_sent: now,
            last_sent: now,
            tries: 0,
            has_arrived: false,
        });
        self.backlog -= end - self.cut;
        self.cut = if is_last { 0 } else { end };
        self.waiting.pop_front_if(|_| is_last);
        true
    }
}
