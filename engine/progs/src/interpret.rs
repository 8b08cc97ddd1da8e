//! Runs instructions.
//!
//! Each instruction carries the function that performs it, and that function ends by calling the next one's.
//! The optimiser makes those calls into jumps, one for each kind of instruction, which processors predict far
//! better than the single jump of a `match` in a loop.
//!
//! Nothing relies on that optimisation. A chain is handed a slice of [`BURST`] instructions; a jump moves the
//! slice but keeps its length, and the chain returns when it is used up. So one bounds check keeps the native
//! stack shallow and also counts statements for the [`Budget`].

use std::hint::cold_path;

use glam::Vec3;

use crate::budget::Budget;
use crate::calls::Calls;
use crate::changes::Changes;
use crate::decode::Operands;
use crate::program::Body;
use crate::registers::Registers;
use crate::{Function, Machine, RunError, Strings};

/// The most instructions in one chain. The code is padded by this many, so that every slice is whole.
pub(crate) const BURST: usize = 512;

/// Performs the first instruction of a slice, and then those that follow it.
/// The floats are the latest result; as three arguments, they stay in registers.
pub(crate) type Handler = fn(&mut Context, &mut Registers, &[Instruction], f32, f32, f32);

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
    #[error("runaway loop: it prints without end")]
    Printing,
    #[error("runaway loop: it takes too long")]
    Slow,
    #[error("stack overflow")]
    Overflow,
    #[error("call to a null function")]
    NullFunction,
    #[error("use of an entity or field that does not exist")]
    WildField,
    #[error("assignment to the world entity")]
    WorldLocked,
    #[error("unknown opcode {0}")]
    Opcode(u16),
    #[error("jump out of the program")]
    End,
}

/// One statement, or several in a row.
pub(crate) trait Step {
    const LENGTH: usize;
    /// The [`Form`](crate::decode::Form) of each statement, a byte each, the first one lowest.
    const FORMS: u64;

    /// Performs the start of `burst`. Gives whether the next statement follows; if not, it has dealt with that.
    fn perform(cx: &mut Context, globals: &mut Registers, burst: &[Instruction], latest: &mut Vec3) -> bool;
}

impl<First: Step, Second: Step> Step for (First, Second) {
    const LENGTH: usize = First::LENGTH + Second::LENGTH;
    const FORMS: u64 = First::FORMS | Second::FORMS << (8 * First::LENGTH);

    #[inline(always)]
    fn perform(cx: &mut Context, globals: &mut Registers, burst: &[Instruction], latest: &mut Vec3) -> bool {
        First::perform(cx, globals, burst, latest)
            && Second::perform(cx, globals, &burst[First::LENGTH..], latest)
    }
}

/// The [`Handler`] for a step.
pub(crate) fn handler<S: Step>(
    cx: &mut Context,
    globals: &mut Registers,
    burst: &[Instruction],
    x: f32,
    y: f32,
    z: f32,
) {
    let mut latest = Vec3::new(x, y, z);
    if burst.len() <= S::LENGTH {
        return cx.end_burst(burst, x, y, z);
    }
    if S::perform(cx, globals, burst, &mut latest) {
        cx.run(globals, &burst[S::LENGTH..], latest);
    }
}

/// All that instructions use besides the globals.
pub(crate) struct Context<'a> {
    pub bodies: &'a [Body],
    pub strings: &'a Strings,
    pub calls: &'a mut Calls,
    /// The words of all edicts, and how many each has.
    pub fields: &'a mut [u32],
    pub stride: u32,
    pub per_stride: u64,
    pub changes: &'a mut Changes,
    /// The first entity whose fields may be assigned.
    pub first_writable: u32,
    /// The depth of the stack at which to stop.
    pub floor: usize,
    budget: &'a mut Budget,
    code: &'a [Instruction],
    /// The latest result, from one chain to the next.
    latest: Vec3,
    /// `None` while there is more to run.
    outcome: Option<Result<Pause, Fault>>,
}

impl Context<'_> {
    /// Goes on from statement `to`, with a slice of `length` instructions.
    #[inline(always)]
    pub fn jump(&mut self, globals: &mut Registers, to: u32, length: usize, latest: Vec3) {
        match self.code.get(to as usize..to as usize + length) {
            Some(burst) => self.run(globals, burst, latest),
            None => {
                cold_path();
                self.outcome = Some(Err(Fault::End));
            }
        }
    }

    #[inline(always)]
    fn run(&mut self, globals: &mut Registers, burst: &[Instruction], latest: Vec3) {
        (burst[0].run)(self, globals, burst, latest.x, latest.y, latest.z);
    }

    /// Runs at most one statement fewer than `length`.
    #[inline(always)]
    fn run_burst(&mut self, globals: &mut Registers, length: usize) {
        if let Some(fault) = self.budget.overrun() {
            self.outcome = Some(Err(fault));
        } else {
            self.budget.statements += length;
            self.jump(globals, self.calls.next, length, self.latest);
        }
    }

    /// Ends the chain before `rest`, which has not run.
    #[cold]
    #[inline(never)]
    pub fn stop(&mut self, outcome: Result<Pause, Fault>, rest: &[Instruction]) {
        self.outcome = Some(outcome);
        self.leave_unused(rest);
    }

    #[cold]
    #[inline(never)]
    fn end_burst(&mut self, rest: &[Instruction], x: f32, y: f32, z: f32) {
        self.latest = Vec3::new(x, y, z);
        self.leave_unused(rest);
    }

    fn leave_unused(&mut self, rest: &[Instruction]) {
        self.budget.statements -= rest.len();
        self.calls.next =
            ((rest.as_ptr().addr() - self.code.as_ptr().addr()) / size_of::<Instruction>()) as u32;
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
        // A builtin hands its result on, as a function does.
        let latest = self.globals.result();
        let (mut context, globals) = self.context(floor, latest);
        let outcome = loop {
            context.run_burst(globals, BURST);
            if let Some(outcome) = context.outcome {
                break outcome;
            }
        };
        outcome.map_err(|fault| self.error(fault))
    }

    /// Runs one statement of code that has no fusions, and updates the latest result.
    pub(crate) fn step(&mut self, floor: usize, latest: &mut Vec3) -> Result<Option<Pause>, RunError> {
        let (mut context, globals) = self.context(floor, *latest);
        context.run_burst(globals, 2);
        *latest = context.latest;
        context.outcome.transpose().map_err(|fault| self.error(fault))
    }

    #[inline(always)]
    fn context(&mut self, floor: usize, latest: Vec3) -> (Context<'_>, &mut Registers) {
        let context = Context {
            bodies: &self.program.bodies,
            strings: &self.strings,
            calls: &mut self.calls,
            fields: &mut self.edicts.words,
            stride: self.edicts.stride as u32,
            per_stride: self.edicts.per_stride,
            changes: &mut self.edicts.changes,
            first_writable: self.world_is_locked.into(),
            floor,
            budget: &mut self.budget,
            code: &self.program.code,
            latest,
            outcome: None,
        };
        (context, &mut self.globals.0)
    }
}
