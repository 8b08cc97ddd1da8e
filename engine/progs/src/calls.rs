//! The call stack. Locals are globals, so each call puts their old values aside until it returns.

use crate::Function;
use crate::interpret::Fault;
use crate::program::Routine;
use crate::registers::Registers;

const MAX_DEPTH: usize = 1024;
/// Room for the locals of all running functions. A 16-bit index into it needs no check.
const SAVED_WORDS: usize = 1 << 16;

#[derive(Debug, Clone, Copy, Default)]
struct Frame {
    function: Function,
    /// Where the caller goes on.
    return_to: u32,
    first_local: u16,
    locals: u16,
}

/// The stack as it was when the engine made a call.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark {
    pub depth: usize,
    next: u32,
}

#[derive(Debug)]
pub(crate) struct Calls {
    frames: Box<[Frame; MAX_DEPTH]>,
    saved: Box<[u32; SAVED_WORDS]>,
    saved_count: u16,
    pub depth: usize,
    /// The statement to run next.
    pub next: u32,
    /// Statements run since the engine's outermost call.
    pub spent: usize,
    /// The builtin that was called last, and how many arguments it got.
    pub builtin: Function,
    pub arguments: usize,
}

impl Calls {
    pub fn new() -> Self {
        let (frames, saved) = (Box::new([Frame::default(); MAX_DEPTH]), bytemuck::zeroed_box());
        Self {
            frames,
            saved,
            saved_count: 0,
            depth: 0,
            next: 0,
            spent: 0,
            builtin: Function::default(),
            arguments: 0,
        }
    }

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

    #[inline(always)]
    pub fn push(
        &mut self,
        function: Function,
        routine: &Routine,
        return_to: u32,
        globals: &mut Registers,
    ) -> Result<(), Fault> {
        let (Routine { first_local, locals, .. }, base) = (*routine, self.saved_count);
        *self.frames.get_mut(self.depth).ok_or(Fault::Overflow)? =
            Frame { function, return_to, first_local, locals };
        self.saved_count = base.checked_add(locals).ok_or(Fault::Overflow)?;
        self.depth += 1;
        let saved = &mut *self.saved;
        for word in 0..locals {
            saved[usize::from(base.wrapping_add(word))] = globals.word(first_local.wrapping_add(word));
        }
        for (word, &source) in routine.sources.iter().take(routine.parameter_words.into()).enumerate() {
            globals.set_word(first_local.wrapping_add(word as u16), globals.word(source.into()));
        }
        Ok(())
    }

    /// Leaves the innermost function, and gives the statement to go on from.
    #[inline(always)]
    pub fn pop(&mut self, globals: &mut Registers) -> u32 {
        self.depth -= 1;
        let frame = self.frames[self.depth % MAX_DEPTH];
        self.saved_count -= frame.locals;
        let (saved, base) = (&*self.saved, self.saved_count);
        for word in 0..frame.locals {
            globals
                .set_word(frame.first_local.wrapping_add(word), saved[usize::from(base.wrapping_add(word))]);
        }
        frame.return_to
    }
}
