//! Tracing and profiling. While either is on, code runs a statement at a time; otherwise they cost nothing.

use std::cmp::Reverse;

use crate::interpret::{Instruction, Pause};
use crate::program::Body;
use crate::{Function, Host, Machine, RunError, StackEntry, decode};

/// One call from the engine shows no more lines than this, so that tracing an endless loop ends too.
const LONGEST_TRACE: usize = 10_000;

/// What a function has done since profiling began.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub function: Function,
    pub calls: u64,
    /// Its own, without those of the functions that it called.
    pub statements: u64,
}

#[derive(Debug)]
pub(crate) struct Watch {
    /// The fused code, to go back to.
    fast_code: Vec<Instruction>,
    trace: Option<Trace>,
    /// By function.
    profile: Option<Vec<Tally>>,
}

#[derive(Debug, Default)]
struct Trace {
    shown: usize,
    /// The depth of the stack, function and line that were shown last.
    last: Option<(usize, Function, u32)>,
}

impl Machine {
    /// Starts or stops telling [`Host::trace`] of each line. It also stops when the engine's call returns.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.change_watch(is_on, |watch| watch.trace = is_on.then(|| watch.trace.take().unwrap_or_default()));
    }

    /// Starts counting what each function does.
    pub fn start_profile(&mut self) {
        let blank = |number| Tally { function: Function(number), ..Tally::default() };
        let tallies = (0..self.program.bodies.len() as u32).map(blank).collect();
        self.change_watch(true, |watch| watch.profile = Some(tallies));
    }

    /// Stops counting, and gives the functions that ran, the busiest first. `None` if nothing was counting.
    pub fn take_profile(&mut self) -> Option<Vec<Tally>> {
        let mut tallies = self.watch.as_mut()?.profile.take()?;
        self.change_watch(false, |_| {});
        tallies.retain(|tally| tally.calls + tally.statements > 0);
        tallies.sort_by_key(|tally| Reverse((tally.statements, tally.calls)));
        Some(tallies)
    }

    fn change_watch(&mut self, is_needed: bool, change: impl FnOnce(&mut Watch)) {
        let program = &mut self.program;
        if is_needed && self.watch.is_none() {
            let fast_code = std::mem::replace(&mut program.code, decode::decode(&program.statements, 1));
            self.watch = Some(Box::new(Watch { fast_code, trace: None, profile: None }));
        }
        if let Some(watch) = &mut self.watch {
            change(watch);
        }
        if let Some(idle) = self.watch.take_if(|watch| watch.trace.is_none() && watch.profile.is_none()) {
            program.code = idle.fast_code;
        }
    }

    fn tally(&mut self, function: Function) -> Option<&mut Tally> {
        self.watch.as_mut()?.profile.as_mut()?.get_mut(function.0 as usize)
    }

    /// Counts the statement that is about to run, and gives its place if that is to be shown.
    fn observe(&mut self, is_entry: bool) -> Option<StackEntry> {
        let (function, statement) = (self.calls.trace().next()?.0, self.calls.next);
        let is_start =
            matches!(self.program.bodies[function.0 as usize], Body::Code(code) if code.start == statement);
        if let Some(tally) = self.tally(function) {
            tally.statements += 1;
            tally.calls += u64::from(is_entry && is_start);
        }
        let trace = self.watch.as_mut()?.trace.as_mut().filter(|trace| trace.shown < LONGEST_TRACE)?;
        let place = Some((
            self.calls.depth,
            function,
            self.program.lines.of(statement as usize).unwrap_or(statement),
        ));
        (std::mem::replace(&mut trace.last, place) != place).then(|| {
            trace.shown += 1;
            self.program.place(function, statement as usize)
        })
    }
}

/// As [`Machine::resume`].
#[cold]
pub(crate) fn resume_watched(host: &mut impl Host, floor: usize) -> Result<Pause, RunError> {
    let (mut latest, mut depth_before) = (host.machine().globals.result(), 0);
    loop {
        let machine = host.machine();
        // A loop may also lead to a function's first statement.
        let is_entry = std::mem::replace(&mut depth_before, machine.calls.depth) < depth_before;
        if let Some(place) = machine.observe(is_entry) {
            host.trace(&place);
        }
        let machine = host.machine();
        let Some(pause) = machine.step(floor, &mut latest)? else { continue };
        if let (Pause::Builtin(_), Some(tally)) = (pause, machine.tally(machine.calls.builtin)) {
            tally.calls += 1;
        }
        return Ok(pause);
    }
}
