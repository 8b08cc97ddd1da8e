//! The globals as the interpreter sees them: operands, named by 16-bit numbers.

use bytemuck::Zeroable;
use glam::Vec3;

use crate::Str;
use crate::layout::truncate;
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
    pub fn float(&self, at: u16) -> f32 {
        f32::from_bits(self.word(at))
    }

    #[inline(always)]
    pub fn truth(&self, at: u16) -> bool {
        self.float(at) != 0.0
    }

    #[inline(always)]
    pub fn integer(&self, at: u16) -> i32 {
        truncate(self.float(at))
    }

    #[inline(always)]
    pub fn string(&self, at: u16) -> Str {
        bytemuck::cast(self.word(at))
    }

    /// The wrapping keeps the three reads apart. A wider read of words that were just stored singly stalls.
    #[inline(always)]
    pub fn triple(&self, at: u16) -> [u32; 3] {
        [self.word(at), self.word(at.wrapping_add(1)), self.word(at.wrapping_add(2))]
    }

    #[inline(always)]
    pub fn vector(&self, at: u16) -> Vec3 {
        bytemuck::cast(self.triple(at))
    }

    #[inline(always)]
    pub fn set_word(&mut self, at: u16, word: u32) {
        self.words[usize::from(at)] = word;
    }

    #[inline(always)]
    pub fn set_float(&mut self, at: u16, value: f32) {
        self.set_word(at, value.to_bits());
    }

    #[inline(always)]
    pub fn set_truth(&mut self, at: u16, value: bool) {
        self.set_word(at, u32::from(value) * 1f32.to_bits());
    }

    #[inline(always)]
    pub fn set_triple(&mut self, at: u16, words: [u32; 3]) {
        let at = usize::from(at);
        [self.words[at], self.words[at + 1], self.words[at + 2]] = words;
    }

    #[inline(always)]
    pub fn set_vector(&mut self, at: u16, value: Vec3) {
        self.set_triple(at, bytemuck::cast(value));
    }
}
