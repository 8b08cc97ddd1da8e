//! Numbered moves. Each packet repeats the last few, so that a lost one costs nothing, and the server makes exactly
//! one a tick, so that the client can work out where they lead.

use std::collections::VecDeque;

use glam::Vec3;

use super::CODE;
use crate::{Buttons, Error, Move, Protocol, Reader, Writer};

/// Every so many ticks the server sees whether the two clocks have come apart.
const REVIEW_TICKS: u8 = 18;
/// They have, if it had none in hand all that time, or always more than this.
const MOST_IN_HAND: i64 = 12;
const USUAL_IN_HAND: i64 = 2;
const LONGEST_QUEUE: usize = 128;

/// Which frames a client has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Receipt {
    pub newest: u32,
    /// Bit 0 is for the newest, bit 1 for the one before, and so on.
    bits: u32,
}

impl Receipt {
    pub(super) fn add(&mut self, frame: u32) {
        self.bits = self.bits.checked_shl(frame.wrapping_sub(self.newest)).unwrap_or(0) | 1;
        self.newest = frame;
    }

    pub(super) fn has(self, frame: u32) -> bool {
        self.bits.checked_shr(self.newest.wrapping_sub(frame)).is_some_and(|bits| bits & 1 != 0)
    }
}

/// A client's unreliable packet.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Moves {
    pub receipt: Receipt,
    /// The number of the last. The first of a level is 1.
    newest: u32,
    moves: [Words; Self::MOST],
    count: usize,
}

/// A move as it is sent: three angles, three speeds, and the buttons with the impulse.
type Words = [u16; 7];

fn to_words(wish: &Move) -> Words {
    let [pitch, yaw, roll] =
        wish.angles.to_array().map(|degrees| (degrees * (65536.0 / 360.0)).round() as i32 as u16);
    let presses = u16::from_le_bytes([wish.buttons.bits(), wish.impulse]);
    [pitch, yaw, roll, wish.forward as u16, wish.side as u16, wish.up as u16, presses]
}

fn from_words(words: Words) -> Move {
    let [pitch, yaw, roll, forward, side, up, _] = words.map(|word| word as i16);
    let [buttons, impulse] = words[6].to_le_bytes();
    let angles = Vec3::from([pitch, yaw, roll].map(f32::from)) * (360.0 / 65536.0);
    Move { time: 0.0, angles, forward, side, up, buttons: Buttons::from_bits_retain(buttons), impulse }
}

impl Moves {
    const MOST: usize = 8;

    /// `wish` as the server will have it.
    pub fn rounded(wish: &Move) -> Move {
        from_words(to_words(wish))
    }

    /// Adds the next move.
    pub fn push(&mut self, wish: &Move) {
        if self.count == Self::MOST {
            self.moves.rotate_left(1);
        }
        self.count = Self::MOST.min(self.count + 1);
        (self.moves[self.count - 1], self.newest) = (to_words(wish), self.newest + 1);
    }

    /// Appends the packet. Each move is a byte that says which words differ from the move before, and those words.
    pub fn write(&self, packet: &mut Vec<u8>) {
        let mut writer = Writer::new(packet, Protocol::NetQuake);
        writer.u8(CODE).i32(self.receipt.newest as i32).i32(self.receipt.bits as i32).i32(self.newest as i32);
        let mut before = Words::default();
        for words in &self.moves[..self.count] {
            let changed = (0..words.len()).filter(|&index| words[index] != before[index]);
            writer.u8(changed.clone().map(|index| 1 << index).sum());
            changed.for_each(|index| _ = writer.u16(words[index]));
            before = *words;
        }
    }

    /// Reads what [`Moves::write`] wrote.
    pub fn read(packet: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(packet, Protocol::NetQuake);
        reader.u8()?;
        let receipt = Receipt { newest: reader.i32()? as u32, bits: reader.i32()? as u32 };
        let mut moves = Self { receipt, newest: reader.i32()? as u32, ..Self::default() };
        let mut words = Words::default();
        while let (Ok(changed), true) = (reader.u8(), moves.count < Self::MOST) {
            for (index, word) in words.iter_mut().enumerate() {
                *word = reader.flagged(changed.into(), 1 << index, Reader::u16)?.unwrap_or(*word);
            }
            moves.moves[moves.count] = words;
            moves.count += 1;
        }
        Ok(moves)
    }
}

/// One client's moves, from when they arrive until their tick.
#[derive(Debug, Clone, Default)]
pub struct MoveQueue {
    waiting: VecDeque<(i64, Move)>,
    newest: i64,
    /// The number of the last tick's move, whether or not that had come.
    made: i64,
    /// Since the last review: the ticks, the fewest and the most in hand, and whether anything has come.
    ticks: u8,
    in_hand: Option<(i64, i64)>,
    has_news: bool,
}

impl MoveQueue {
    /// Takes those of `moves` that are new.
    pub fn receive(&mut self, moves: &Moves) {
        let last = i64::from(moves.newest);
        if self.newest == 0 {
            self.made = last - USUAL_IN_HAND;
        }
        for (&words, number) in moves.moves[..moves.count].iter().zip(last + 1 - moves.count as i64..) {
            if number > self.newest {
                self.waiting.drain(..(self.waiting.len() + 1).saturating_sub(LONGEST_QUEUE));
                self.waiting.push_back((number, from_words(words)));
                (self.newest, self.has_news) = (number, true);
            }
        }
    }

    /// The move for the next tick; `None` if the last one has to go on. It keeps the presses of any that came late.
    pub fn take(&mut self) -> Option<Move> {
        if self.newest == 0 {
            return None;
        }
        self.made += 1;
        self.review();
        let due = std::iter::from_fn(|| self.waiting.pop_front_if(|(number, _)| *number <= self.made));
        due.map(|(_, wish)| wish).reduce(|late, wish| Move {
            buttons: late.buttons | wish.buttons,
            impulse: if wish.impulse == 0 { late.impulse } else { wish.impulse },
            ..wish
        })
    }

    /// The client steers its own clock. This is for what that would take too long over, such as a hitch.
    fn review(&mut self) {
        let now = self.newest - self.made;
        let (fewest, most) =
            self.in_hand.map_or((now, now), |(fewest, most)| (now.min(fewest), now.max(most)));
        (self.in_hand, self.ticks) = (Some((fewest, most)), self.ticks + 1);
        if self.ticks < REVIEW_TICKS {
            return;
        }
        if fewest > MOST_IN_HAND {
            self.made += fewest - USUAL_IN_HAND;
        } else if most < 0 && self.has_news {
            self.made += most - USUAL_IN_HAND;
        }
        (self.in_hand, self.ticks, self.has_news) = (None, 0, false);
    }

    /// The number of the last tick's move, and how many later ones have come.
    pub fn progress(&self) -> (u32, i8) {
        let in_hand = if self.newest == 0 { 1 } else { self.newest - self.made };
        (self.made.clamp(0, u32::MAX.into()) as u32, in_hand.clamp(-128, 127) as i8)
    }
}
