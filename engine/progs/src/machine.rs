//! The state of running game code, and the way in and out of it.

use std::fmt::Display;
use std::time::Duration;

use bytemuck::Pod;
use glam::Vec3;

use crate::budget::Budget;
use crate::calls::Calls;
use crate::interpret::Pause;
use crate::layout::{ARGUMENTS, RESULT, SYSTEM_START, SYSTEM_WORDS};
use crate::registers::Registers;
use crate::watch::{Watch, resume_watched};
use crate::{Edicts, Function, Program, RunError, StackEntry, Strings, SystemGlobals};

/// How deep game code and builtins may call each other. This bounds the use of the native stack.
const MAX_NESTING: usize = 128;

/// The game code's globals. Dereferences to those that the engine knows.
#[derive(Debug)]
pub struct Globals(pub(crate) Box<Registers>);

impl Globals {
    /// Argument `index` (0 to 7) of the current call, as any type of one or three words.
    #[inline]
    pub fn argument<T: Pod>(&self, index: usize) -> T {
        self.get(usize::from(ARGUMENTS) + index * 3)
    }

    /// Sets an argument for the next [`execute`].
    pub fn set_argument<T: Pod>(&mut self, index: usize, value: T) {
        self.set(usize::from(ARGUMENTS) + index * 3, value);
    }

    /// What the last call returned.
    pub fn result<T: Pod>(&self) -> T {
        self.get(RESULT.into())
    }

    /// The value at the offset of a [`Definition`](crate::Definition).
    #[inline]
    pub fn get<T: Pod>(&self, offset: usize) -> T {
        bytemuck::cast_slice(&self.0.words[offset..offset + size_of::<T>() / 4])[0]
    }

    /// Sets the value at the offset of a [`Definition`](crate::Definition).
    #[inline]
    pub fn set<T: Pod>(&mut self, offset: usize, value: T) {
        bytemuck::cast_slice_mut(&mut self.0.words[offset..offset + size_of::<T>() / 4])[0] = value;
    }
}

impl std::ops::Deref for Globals {
    type Target = SystemGlobals;

    #[inline]
    fn deref(&self) -> &SystemGlobals {
        &bytemuck::cast_slice(&self.0.words[SYSTEM_START..SYSTEM_START + SYSTEM_WORDS])[0]
    }
}

impl std::ops::DerefMut for Globals {
    #[inline]
    fn deref_mut(&mut self) -> &mut SystemGlobals {
        &mut bytemuck::cast_slice_mut(&mut self.0.words[SYSTEM_START..SYSTEM_START + SYSTEM_WORDS])[0]
    }
}

/// A program and everything that it changes.
#[derive(Debug)]
pub struct Machine {
    /// Its globals.
    pub globals: Globals,
    /// Its entities.
    pub edicts: Edicts,
    /// The text behind its strings.
    pub strings: Strings,
    /// Makes it an error for game code to assign to the world's fields.
    pub world_is_locked: bool,
    pub(crate) program: Program,
    pub(crate) calls: Box<Calls>,
    /// That of the engine's outermost call.
    pub(crate) budget: Budget,
    /// There while tracing or profiling.
    pub(crate) watch: Option<Box<Watch>>,
    nesting: usize,
}

impl Machine {
    /// A machine with the program's initial globals, and the world as its only edict.
    pub fn new(program: Program) -> Self {
        let mut globals = Globals(bytemuck::zeroed_box());
        globals.0.words[..program.initial_globals.len()].copy_from_slice(&program.initial_globals);
        Self {
            globals,
            edicts: Edicts::new(program.edict_words),
            strings: Strings::new(program.strings.clone()),
            world_is_locked: false,
            program,
            calls: bytemuck::zeroed_box(),
            budget: Budget::default(),
            watch: None,
            nesting: 0,
        }
    }

    /// The program that it runs.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// How many arguments the current builtin was given.
    pub fn argument_count(&self) -> usize {
        self.calls.arguments
    }

    /// The text of a string argument.
    pub fn text_argument(&self, index: usize) -> &[u8] {
        self.strings.get(self.globals.argument(index))
    }

    /// Adds the text of the string arguments from `first` on to `text`.
    pub fn join_arguments(&self, first: usize, text: &mut Vec<u8>) {
        (first..self.argument_count()).for_each(|index| text.extend(self.text_argument(index)));
    }

    /// A float argument.
    #[inline]
    pub fn float_argument(&self, index: usize) -> f32 {
        self.globals.argument(index)
    }

    /// A float argument, or `default` if the call has too few.
    pub fn optional_float(&self, index: usize, default: f32) -> f32 {
        if index < self.argument_count() { self.float_argument(index) } else { default }
    }

    /// A vector argument.
    #[inline]
    pub fn vector_argument(&self, index: usize) -> Vec3 {
        self.globals.argument(index)
    }

    /// Sets what the current builtin returns: a type of one or three words, so no `f64`.
    #[inline]
    pub fn give<T: Pod>(&mut self, value: T) {
        const { assert!(size_of::<T>() == 4 || size_of::<T>() == 12) };
        self.globals.set(RESULT.into(), value);
    }

    /// Has the current builtin return a temporary string.
    pub fn give_text(&mut self, text: &[u8]) {
        let string = self.strings.temporary(text);
        self.give(string);
    }

    /// Notes that the current builtin has printed or sent text. Code that does so without end is stopped.
    pub fn note_printing(&mut self, bytes: usize) {
        self.budget.note_printing(bytes);
    }

    /// Sets how long one call from the engine may take, in place of ten seconds.
    pub fn set_time_limit(&mut self, limit: Duration) {
        self.budget.time_limit = limit;
    }

    /// The name under which game code declared the builtin that it called last.
    pub fn builtin_name(&self) -> &[u8] {
        self.program.function_name(self.calls.builtin)
    }

    /// An error that carries the current QuakeC stack.
    #[cold]
    pub fn error(&self, message: impl Display) -> RunError {
        let entry = |(function, statement)| self.program.place(function, statement);
        RunError::new(message.to_string(), self.calls.trace().map(entry).collect())
    }
}

/// The owner of a machine, which supplies its builtins.
pub trait Host {
    /// The machine to run.
    fn machine(&mut self) -> &mut Machine;

    /// Runs a builtin. Its arguments and result are in the machine's globals.
    fn builtin(&mut self, number: u32) -> Result<(), RunError>;

    /// Shows a line that game code has come to between `traceon` and `traceoff`.
    fn trace(&mut self, _place: &StackEntry) {}
}

/// Runs a function to its end. After an error the stack is unwound, so the machine can be used again.
pub fn execute(host: &mut impl Host, function: Function) -> Result<(), RunError> {
    let machine = host.machine();
    if machine.nesting == MAX_NESTING {
        return Err(machine.error("stack overflow"));
    }
    if machine.nesting == 0 {
        machine.budget = Budget::new(machine.budget.time_limit);
    }
    let entry = machine.calls.mark();
    machine.nesting += 1;
    let outcome = drive(host, function, entry.depth);
    let machine = host.machine();
    machine.nesting -= 1;
    machine.calls.unwind(entry, &mut machine.globals.0);
    if machine.nesting == 0 && machine.watch.is_some() {
        machine.set_tracing(false);
    }
    outcome
}

fn drive(host: &mut impl Host, function: Function, depth: usize) -> Result<(), RunError> {
    if let Some(number) = host.machine().enter(function)? {
        return host.builtin(number);
    }
    loop {
        let pause = match host.machine().watch {
            None => host.machine().resume(depth)?,
            Some(_) => resume_watched(host, depth)?,
        };
        let Pause::Builtin(number) = pause else { return Ok(()) };
        host.builtin(number)?;
    }
}
