//! The call stack. Locals are globals, so each call puts their old values aside until it returns.

use bytemuck::Zeroable;

use crate::Function;
use crate::interpret::Fault;
use crate::program::{Locals, Routine};
use crate::registers::Registers;

const MAX_DEPTH: usize = 1024;
/// Room for the locals of running functions that do not fit in their frames.
const SPILL_WORDS: usize = 1 << 16;
/// A function with no more words of locals than this is small. Most are.
pub(crate) const SMALL: usize = 4;

#[derive(Debug, Clone, Copy, Zeroable)]
#[repr(C, align(32))]
struct Frame {
    function: Function,
    /// Where the caller goes on.
    return_to: u32,
    locals: Locals,
    /// The old values of the locals, if they fit, and of whatever follows them.
    saved: [u32; SMALL],
}

/// The stack as it was when the engine made a call.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark {
    pub depth: usize,
    next: u32,
}

#[derive(Debug, Zeroable)]
#[repr(C)]
pub(crate) struct Calls {
    frames: [Frame; MAX_DEPTH],
    spill: [u32; SPILL_WORDS],
    spilled: usize,
    pub depth: usize,
    /// The statement to run next.
    pub next: u32,
    /// The builtin that was called last, and how many arguments it got.
    pub builtin: Function,
    pub arguments: usize,
}

impl Calls {
    pub fn mark(&self) -> Mark {
        Mark { depth: self.depth, next: self.next }
    }

    pub fn unwind(&mut self, mark: Mark, globals: &mut Registers) {
        while self.depth > mark.depth {
            self.pop(globals);
        }
        self.next = mark.next;
    }

    /// Each running function and the statement that it is at, innermost first.
    pub fn trace(&self) -> impl Iterator<Item = (Function, usize)> {
        self.frames[..self.depth].iter().rev().scan(self.next, |next, frame| {
            Some((frame.function, std::mem::replace(next, frame.return_to).saturating_sub(1) as usize))
        })
    }

    /// Enters a function.
    #[inline(always)]
    pub fn push(
        &mut self,
        function: Function,
        routine: &Routine,
        return_to: u32,
        globals: &mut Registers,
    ) -> Result<(), Fault> {
        let frame = self.frames.get_mut(self.depth).ok_or(Fault::Overflow)?;
        let locals = routine.locals;
        (frame.function, frame.return_to, frame.locals) = (function, return_to, locals);
        if routine.is_small() {
            frame.saved.copy_from_slice(&globals.words[locals.first.into()..][..SMALL]);
            for (word, source) in routine.sources[..SMALL].iter().enumerate() {
                let Some(source) = source else { break };
                globals.words[usize::from(locals.first) + word] = globals.word(source.get().into());
            }
        } else {
            let room = self.spill[self.spilled..].get_mut(..locals.count.into()).ok_or(Fault::Overflow)?;
            room.copy_from_slice(&globals.words[locals.range()]);
            self.spilled += room.len();
            for (local, source) in locals.range().zip(routine.sources.iter().map_while(|source| *source)) {
                globals.words[local] = globals.word(source.get().into());
            }
        }
        self.depth += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn innermost_is_small(&self) -> bool {
        usize::from(self.frames[(self.depth - 1) % MAX_DEPTH].locals.count) <= SMALL
    }

    /// Leaves the innermost function, and gives the statement to go on from.
    #[inline(always)]
    pub fn pop(&mut self, globals: &mut Registers) -> u32 {
        if self.innermost_is_small() {
            return self.pop_small(globals);
        }
        self.depth -= 1;
        let Frame { locals, return_to, .. } = self.frames[self.depth];
        self.spilled -= usize::from(locals.count);
        globals.words[locals.range()].copy_from_slice(&self.spill[self.spilled..][..locals.count.into()]);
        return_to
    }

    #[inline(always)]
    pub fn pop_small(&mut self, globals: &mut Registers) -> u32 {
        let frame = &self.frames[(self.depth - 1) % MAX_DEPTH];
        self.depth -= 1;
        copy_few(&frame.saved, &mut globals.words[frame.locals.first.into()..], frame.locals.count);
        frame.return_to
    }
}

/// Copies up to [`SMALL`] words. A loop would become `memcpy`, which takes longer to start than this takes.
#[inline(always)]
fn copy_few(from: &[u32; SMALL], to: &mut [u32], count: u16) {
    let mut copy = |word: usize| {
        let is_wanted = word < count.into();
        if is_wanted {
            to[word] = from[word];
        }
        is_wanted
    };
    let _ = copy(0) && copy(1) && copy(2) && copy(3);
}
