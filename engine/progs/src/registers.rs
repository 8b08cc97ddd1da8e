//! The globals as the interpreter sees them: operands, named by 16-bit numbers.

use bytemuck::Zeroable;
use glam::Vec3;

use crate::decode::Operands;
use crate::interpret::Flow;
use crate::program::ADDRESSABLE;

/// There is room for a vector at every operand, so no access needs a check.
#[derive(Debug, Zeroable)]
pub(crate) struct Registers {
    pub words: [u32; ADDRESSABLE + 2],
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
    fn vector(&self, at: u16) -> Vec3 {
        bytemuck::cast([self.word(at), self.word(at.wrapping_add(1)), self.word(at.wrapping_add(2))])
    }

    #[inline(always)]
    pub fn set_vector(&mut self, at: u16, value: Vec3) {
        let at = usize::from(at);
        [self.words[at], self.words[at + 1], self.words[at + 2]] = bytemuck::cast(value);
    }
}

/// One instruction's view of its operands.
///
/// Most statements use the result of the one before, and waiting for that to pass through memory is what takes
/// the time. So a result is also handed on in the processor's registers. `A` and `B` say which operands it is.
pub(crate) struct Turn<'a, const A: bool, const B: bool> {
    pub globals: &'a mut Registers,
    pub operands: &'a Operands,
    /// The latest result. One of a single word is in `x`.
    pub latest: Vec3,
}

impl<const A: bool, const B: bool> Turn<'_, A, B> {
    #[inline(always)]
    pub fn vector_a(&self) -> Vec3 {
        if A { self.latest } else { self.globals.vector(self.operands.a) }
    }

    #[inline(always)]
    pub fn vector_b(&self) -> Vec3 {
        if B { self.latest } else { self.globals.vector(self.operands.b) }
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
        self.latest = value;
    }

    #[inline(always)]
    pub fn jump(&self) -> Flow {
        Flow::Jump(self.operands.extra)
    }
}
