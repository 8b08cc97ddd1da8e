//! Runs instructions.
//!
//! Each instruction carries the function that performs it, and that function ends by calling the next one's.
//! The optimiser makes those calls into jumps, one for each kind of instruction, which processors predict far
//! better than the single jump of a `match` in a loop.
//!
//! Nothing relies on that optimisation. A chain is handed a slice of [`BURST`] instructions; a jump moves the
//! slice but keeps its length, and the chain returns when it is used up. So one bounds check keeps the native
//! stack shallow and also counts statements for the runaway limit.

use glam::Vec3;

use crate::calls::Calls;
use crate::decode::Operands;
use crate::program::Body;
use crate::registers::Registers;
use crate::{Function, Machine, RunError, Strings};

/// How many statements one call from the engine may run.
const RUNAWAY_LIMIT: usize = 0x100_0000;
/// The most instructions in one chain. The code is padded by this many, so that every slice is whole.
pub(crate) const BURST: usize = 256;

/// Performs an instruction, and then those that follow it in the slice.
/// The floats are the latest result; as three arguments, they stay in registers.
pub(crate) type Handler = fn(&mut Context, &mut Registers, &Operands, &[Instruction], f32, f32, f32);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Instruction {
    pub run: Handler,
    pub operands: Operands,
}

/// Why game code stopped running.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Pause {
    Builtin(u32),
    Finished,
}

#[derive(Debug, Clone, Copy, thiserror::Error)]
pub(crate) enum Fault {
    #[error("runaway loop")]
    Runaway,
    #[error("stack overflow")]
    Overflow,
    #[error("call to a null function")]
    NullFunction,
    #[error("use of an entity or field that does not exist")]
    WildField,
    #[error("assignment to the world entity")]
    WorldLocked,
    #[error("unknown opcode {0}")]
    Opcode(u32),
    #[error("jump out of the program")]
    End,
}

/// What comes after an instruction.
pub(crate) enum Flow {
    Next,
    /// The one after the next, which this instruction has done too.
    Skip,
    Jump(u32),
    Pause(Pause),
}

/// All that instructions use besides the globals.
pub(crate) struct Context<'a> {
    pub bodies: &'a [Body],
    pub strings: &'a Strings,
    pub calls: &'a mut Calls,
    /// The words of all edicts, and how many each has.
    pub fields: &'a mut [u32],
    pub stride: usize,
    /// The first entity whose fields may be assigned.
    pub first_writable: u32,
    /// The depth of the stack at which to stop.
    pub floor: usize,
    code: &'a [Instruction],
    /// The latest result, from one chain to the next.
    latest: Vec3,
    /// `None` while there is more to run.
    outcome: Option<Result<Pause, Fault>>,
}

impl Context<'_> {
    #[inline(always)]
    pub fn follow(
        &mut self,
        flow: Result<Flow, Fault>,
        r: &mut Registers,
        done: &Operands,
        rest: &[Instruction],
        latest: Vec3,
    ) {
        match flow {
            Ok(Flow::Next) => self.run(r, rest, latest, || done.number + 1),
            Ok(Flow::Skip) => self.run(r, rest.get(1..).unwrap_or_default(), latest, || done.number + 2),
            Ok(Flow::Jump(to)) => self.jump(r, to, rest.len(), latest),
            Ok(Flow::Pause(pause)) => self.stop(Ok(pause), done, rest),
            Err(fault) => self.stop(Err(fault), done, rest),
        }
    }

    #[inline(always)]
    fn jump(&mut self, r: &mut Registers, to: u32, length: usize, latest: Vec3) {
        match self.code.get(to as usize..to as usize + length) {
            Some(burst) => self.run(r, burst, latest, || to),
            None => self.outcome = Some(Err(Fault::End)),
        }
    }

    #[inline(always)]
    fn run(&mut self, r: &mut Registers, burst: &[Instruction], latest: Vec3, number: impl FnOnce() -> u32) {
        match burst {
            [first, rest @ ..] => (first.run)(self, r, &first.operands, rest, latest.x, latest.y, latest.z),
            [] => (self.calls.next, self.latest) = (number(), latest),
        }
    }

    #[inline(always)]
    fn stop(&mut self, outcome: Result<Pause, Fault>, done: &Operands, unused: &[Instruction]) {
        self.calls.spent -= unused.len();
        (self.calls.next, self.outcome) = (done.number + 1, Some(outcome));
    }
}

impl Machine {
    /// Starts a call from the engine. Gives the function's number if it is a builtin.
    pub(crate) fn enter(&mut self, function: Function) -> Result<Option<u32>, RunError> {
        let calls = &mut self.calls;
        let entered = match self.program.bodies.get(function.0 as usize) {
            Some(Body::Code(routine)) => {
                calls.push(function, routine, calls.next, &mut self.globals.0).map(|()| {
                    calls.next = routine.start;
                    None
                })
            }
            Some(&Body::Builtin(number)) => {
                (calls.builtin, calls.arguments) = (function, 0);
                Ok(Some(number))
            }
            Some(Body::Null) | None => Err(Fault::NullFunction),
        };
        entered.map_err(|fault| self.error(fault))
    }

    /// Runs until a builtin is called or the stack is back at depth `floor`.
    pub(crate) fn resume(&mut self, floor: usize) -> Result<Pause, RunError> {
        let mut context = Context {
            bodies: &self.program.bodies,
            strings: &self.strings,
            calls: &mut self.calls,
            fields: &mut self.edicts.words,
            stride: self.edicts.stride,
            first_writable: self.world_is_locked.into(),
            floor,
            code: &self.program.code,
            latest: Vec3::ZERO,
            outcome: None,
        };
        let outcome = loop {
            match context.outcome {
                Some(outcome) => break outcome,
                None if context.calls.spent > RUNAWAY_LIMIT => break Err(Fault::Runaway),
                None => {
                    context.calls.spent += BURST;
                    context.jump(&mut self.globals.0, context.calls.next, BURST, context.latest);
                }
            }
        };
        outcome.map_err(|fault| self.error(fault))
    }
}
