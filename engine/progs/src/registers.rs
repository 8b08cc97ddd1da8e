//! The globals as the interpreter sees them: operands, named by 16-bit numbers.

use bytemuck::Zeroable;
use glam::Vec3;

use crate::decode::{A, B, Handed, Operands};
use crate::program::ADDRESSABLE;

/// There is room for four words at every 16-bit index, so no access needs a check.
#[derive(Debug, Zeroable)]
pub(crate) struct Registers {
    pub words: [u32; ADDRESSABLE + 3],
}

impl Registers {
    #[inline(always)]
    pub fn word(&self, at: u16) -> u32 {
        self.words[usize::from(at)]
    }

    #[inline(always)]
    pub fn set_word(&mut self, at: u16, word: u32) {
        self.words[usize::from(at)] = word;
    }

    /// The wrapping keeps the three reads apart. A wider read of words that were just stored singly stalls.
    #[inline(always)]
    pub fn vector(&self, at: u16) -> Vec3 {
        bytemuck::cast([self.word(at), self.word(at.wrapping_add(1)), self.words[usize::from(at) + 2]])
    }

    #[inline(always)]
    pub fn set_vector(&mut self, at: u16, value: Vec3) {
        let at = usize::from(at);
        [self.words[at], self.words[at + 1], self.words[at + 2]] = bytemuck::cast(value);
    }
}

/// One instruction's view of its operands.
///
/// Most statements use the result of one just before, and waiting for that to pass through memory is what takes
/// the time. So a result is also handed on in the processor's registers.
pub(crate) struct Turn<'a> {
    pub globals: &'a mut Registers,
    pub operands: &'a Operands,
    /// The latest result. One of a single word is in `x`.
    pub latest: &'a mut Vec3,
    /// Which operand that is. It is a constant in each handler.
    pub handed: Handed,
}

impl Turn<'_> {
    #[inline(always)]
    pub fn vector_a(&self) -> Vec3 {
        if self.handed == A { *self.latest } else { self.globals.vector(self.operands.a) }
    }

    #[inline(always)]
    pub fn vector_b(&self) -> Vec3 {
        if self.handed == B { *self.latest } else { self.globals.vector(self.operands.b) }
    }

    #[inline(always)]
    pub fn a(&self) -> f32 {
        self.vector_a().x
    }

    #[inline(always)]
    pub fn b(&self) -> f32 {
        self.vector_b().x
    }

    #[inline(always)]
    pub fn word_a(&self) -> u32 {
        self.a().to_bits()
    }

    #[inline(always)]
    pub fn word_b(&self) -> u32 {
        self.b().to_bits()
    }

    #[inline(always)]
    pub fn give(&mut self, value: f32) {
        self.globals.set_word(self.operands.c, value.to_bits());
        self.latest.x = value;
    }

    #[inline(always)]
    pub fn give_truth(&mut self, value: bool) {
        self.give(f32::from_bits(u32::from(value) * 1f32.to_bits()));
    }

    #[inline(always)]
    pub fn give_vector(&mut self, value: Vec3) {
        self.globals.set_vector(self.operands.c, value);
        *self.latest = value;
    }
}
