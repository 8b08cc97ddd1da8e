//! The interpreter's loop and its call stack.

use glam::Vec3;

use crate::decode::{Instruction, Op};
use crate::layout::{FIELD_WORDS, RESULT, SYSTEM_START, SYSTEM_WORDS, truncate};
use crate::machine::GLOBAL_WORDS;
use crate::program::{Body, Routine};
use crate::{EdictFields, Function, Machine, RunError, Str, SystemGlobals};

/// How many statements one call from the engine may run.
const RUNAWAY_LIMIT: i64 = 0x100_0000;
const MAX_DEPTH: usize = 1024;
/// Room for the locals of all running functions. A 16-bit index into it needs no check.
const SAVED_WORDS: usize = 1 << 16;

type Words = [u32; GLOBAL_WORDS];

/// Why the loop stopped.
pub(crate) enum Pause {
    Builtin(u32),
    Finished,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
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

#[derive(Debug, Clone, Copy)]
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
    next: usize,
}

/// The running functions. Locals are globals, so each call puts their old values aside until it returns.
#[derive(Debug)]
pub(crate) struct Calls {
    frames: Vec<Frame>,
    saved: Box<[u32; SAVED_WORDS]>,
    saved_count: usize,
    /// The statement to run next.
    next: usize,
    /// Statements run, less `next`. Only jumps change this, so straight code counts itself for free.
    spent: i64,
    pub arguments: usize,
    pub builtin: Function,
}

impl Default for Calls {
    fn default() -> Self {
        let (frames, saved, builtin) = (Vec::new(), bytemuck::zeroed_box(), Function::default());
        Self { frames, saved, saved_count: 0, next: 0, spent: 0, arguments: 0, builtin }
    }
}

impl Calls {
    /// Notes where to unwind to. The `outermost` call starts the count of statements afresh.
    pub fn mark(&mut self, outermost: bool) -> Mark {
        if outermost {
            (self.next, self.spent) = (0, 0);
        }
        Mark { depth: self.frames.len(), next: self.next }
    }

    pub fn unwind(&mut self, mark: Mark, globals: &mut Words) {
        while self.frames.len() > mark.depth {
            self.pop(globals);
        }
        self.next = mark.next;
    }

    /// Each running function and the statement that it is at, innermost first.
    pub fn trace(&self) -> impl Iterator<Item = (Function, usize)> {
        self.frames.iter().rev().scan(self.next, |next, frame| {
            Some((frame.function, std::mem::replace(next, frame.return_to as usize).saturating_sub(1)))
        })
    }

    #[inline(always)]
    fn push(
        &mut self,
        function: Function,
        routine: &Routine,
        from: usize,
        globals: &mut Words,
    ) -> Result<(), Fault> {
        let Routine { first_local, locals, .. } = *routine;
        let base = self.saved_count;
        if self.frames.len() == MAX_DEPTH || base + usize::from(locals) > SAVED_WORDS {
            return Err(Fault::Overflow);
        }
        self.frames.push(Frame { function, return_to: from as u32, first_local, locals });
        self.saved_count += usize::from(locals);
        let saved = &mut *self.saved;
        for word in 0..locals {
            saved[offset(base as u16, word)] = globals[offset(first_local, word)];
        }
        for (word, &source) in routine.sources.iter().take(routine.parameter_words.into()).enumerate() {
            globals[offset(first_local, word as u16)] = globals[usize::from(source)];
        }
        Ok(())
    }

    /// Gives the statement to go on from.
    #[inline(always)]
    fn pop(&mut self, globals: &mut Words) -> usize {
        let Some(frame) = self.frames.pop() else { return 0 };
        self.saved_count -= usize::from(frame.locals);
        let (saved, base) = (&*self.saved, self.saved_count as u16);
        for word in 0..frame.locals {
            globals[offset(frame.first_local, word)] = saved[offset(base, word)];
        }
        frame.return_to as usize
    }
}

#[inline(always)]
fn offset(base: u16, word: u16) -> usize {
    base.wrapping_add(word).into()
}

/// The globals, seen as operands.
struct Registers<'a>(&'a mut Words);

impl Registers<'_> {
    #[inline(always)]
    fn word(&self, at: u16) -> u32 {
        self.0[usize::from(at)]
    }

    #[inline(always)]
    fn float(&self, at: u16) -> f32 {
        f32::from_bits(self.word(at))
    }

    #[inline(always)]
    fn truth(&self, at: u16) -> bool {
        self.float(at) != 0.0
    }

    #[inline(always)]
    fn integer(&self, at: u16) -> i32 {
        truncate(self.float(at))
    }

    #[inline(always)]
    fn string(&self, at: u16) -> Str {
        bytemuck::cast(self.word(at))
    }

    #[inline(always)]
    fn triple(&self, at: u16) -> [u32; 3] {
        let at = usize::from(at);
        [self.0[at], self.0[at + 1], self.0[at + 2]]
    }

    #[inline(always)]
    fn vector(&self, at: u16) -> Vec3 {
        bytemuck::cast(self.triple(at))
    }

    #[inline(always)]
    fn set_word(&mut self, at: u16, word: u32) {
        self.0[usize::from(at)] = word;
    }

    #[inline(always)]
    fn set_float(&mut self, at: u16, value: f32) {
        self.set_word(at, value.to_bits());
    }

    #[inline(always)]
    fn set_truth(&mut self, at: u16, value: bool) {
        self.set_word(at, u32::from(value) * 1f32.to_bits());
    }

    #[inline(always)]
    fn set_triple(&mut self, at: u16, words: [u32; 3]) {
        let at = usize::from(at);
        [self.0[at], self.0[at + 1], self.0[at + 2]] = words;
    }

    #[inline(always)]
    fn set_vector(&mut self, at: u16, value: Vec3) {
        self.set_triple(at, bytemuck::cast(value));
    }
}

/// Like C's `strcmp`, whose result `!=` on strings hands to game code.
fn compare_text(a: &[u8], b: &[u8]) -> f32 {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let next = |text: &[u8]| f32::from(text.get(same).copied().unwrap_or(0));
    next(a) - next(b)
}

impl Machine {
    /// Starts a call from the engine. Gives the function's number if it is a builtin.
    pub(crate) fn enter(&mut self, function: Function) -> Result<Option<u32>, RunError> {
        let calls = &mut self.calls;
        let entered = match self.program.bodies.get(function.0 as usize) {
            Some(Body::Code(routine)) => {
                calls.push(function, routine, calls.next, &mut self.globals.0).map(|()| {
                    calls.spent += calls.next as i64 - i64::from(routine.start);
                    calls.next = routine.start as usize;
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

    /// Runs until a builtin is called or the stack is back at `depth`.
    pub(crate) fn resume(&mut self, depth: usize) -> Result<Pause, RunError> {
        self.interpret(depth).map_err(|fault| self.error(fault))
    }

    fn interpret(&mut self, depth: usize) -> Result<Pause, Fault> {
        let Self { program, globals, edicts, strings, calls, .. } = self;
        let (code, bodies) = (&program.code[..], &program.bodies[..]);
        let (fields, stride) = (&mut edicts.words[..], edicts.stride);
        let first_writable = u32::from(self.world_is_locked);
        let mut r = Registers(&mut globals.0);
        let (mut next, mut spent) = (calls.next, calls.spent);

        let outcome = 'run: loop {
            let Some(&Instruction { op, a, b, c, ref extra }) = code.get(next) else { break Err(Fault::End) };
            next += 1;

            macro_rules! jump {
                ($to:expr) => {{
                    let to = $to as usize;
                    spent += next as i64 - to as i64;
                    if spent > RUNAWAY_LIMIT {
                        break 'run Err(Fault::Runaway);
                    }
                    next = to;
                }};
            }
            macro_rules! branch {
                ($test:expr) => {{
                    next += 1;
                    if $test {
                        r.set_truth(c, true);
                    } else {
                        r.set_truth(c, false);
                        jump!(*extra);
                    }
                }};
            }
            macro_rules! field {
                ($pointer:expr, $words:literal) => {
                    match fields.get_mut($pointer..).and_then(|rest| rest.first_chunk_mut::<$words>()) {
                        Some(words) => words,
                        None => break 'run Err(Fault::WildField),
                    }
                };
            }
            let pointer =
                |r: &Registers| (r.word(a) as usize).wrapping_mul(stride).wrapping_add(r.word(b) as usize);
            macro_rules! address {
                () => {{
                    if r.word(a) < first_writable {
                        break 'run Err(Fault::WorldLocked);
                    }
                    let pointer = pointer(&r);
                    r.set_word(c, pointer as u32);
                    pointer
                }};
            }

            match op {
                Op::Add => r.set_float(c, r.float(a) + r.float(b)),
                Op::Subtract => r.set_float(c, r.float(a) - r.float(b)),
                Op::Multiply => r.set_float(c, r.float(a) * r.float(b)),
                Op::Divide => r.set_float(c, r.float(a) / r.float(b)),
                Op::AddVectors => r.set_vector(c, r.vector(a) + r.vector(b)),
                Op::SubtractVectors => r.set_vector(c, r.vector(a) - r.vector(b)),
                Op::Dot => r.set_float(c, r.vector(a).dot(r.vector(b))),
                Op::Scale => r.set_vector(c, r.vector(a) * r.float(b)),
                Op::BitAnd => r.set_float(c, (r.integer(a) & r.integer(b)) as f32),
                Op::BitOr => r.set_float(c, (r.integer(a) | r.integer(b)) as f32),
                Op::And => r.set_truth(c, r.truth(a) & r.truth(b)),
                Op::Or => r.set_truth(c, r.truth(a) | r.truth(b)),
                Op::Less => r.set_truth(c, r.float(a) < r.float(b)),
                Op::LessOrEqual => r.set_truth(c, r.float(a) <= r.float(b)),
                Op::Equal => r.set_truth(c, r.float(a) == r.float(b)),
                Op::Unequal => r.set_truth(c, r.float(a) != r.float(b)),
                Op::SameWord => r.set_truth(c, r.word(a) == r.word(b)),
                Op::DifferentWord => r.set_truth(c, r.word(a) != r.word(b)),
                Op::SameVector => r.set_truth(c, r.vector(a) == r.vector(b)),
                Op::DifferentVector => r.set_truth(c, r.vector(a) != r.vector(b)),
                Op::SameText => r.set_truth(c, strings.get(r.string(a)) == strings.get(r.string(b))),
                Op::CompareText => {
                    r.set_float(c, compare_text(strings.get(r.string(a)), strings.get(r.string(b))))
                }
                Op::Not => r.set_truth(c, !r.truth(a)),
                Op::NotWord => r.set_truth(c, r.word(a) == 0),
                Op::NotVector => r.set_truth(c, r.vector(a) == Vec3::ZERO),
                Op::NotText => r.set_truth(c, strings.get(r.string(a)).is_empty()),
                Op::Copy => r.set_word(b, r.word(a)),
                Op::CopyVector => r.set_triple(b, r.triple(a)),
                Op::Load => r.set_word(c, field!(pointer(&r), 1)[0]),
                Op::LoadVector => r.set_triple(c, *field!(pointer(&r), 3)),
                Op::Address => _ = address!(),
                Op::Store => *field!(r.word(b) as usize, 1) = [r.word(a)],
                Op::StoreVector => *field!(r.word(b) as usize, 3) = r.triple(a),
                Op::Jump => jump!(*extra),
                Op::JumpIf if r.word(a) != 0 => jump!(*extra),
                Op::JumpUnless if r.word(a) == 0 => jump!(*extra),
                Op::JumpIf | Op::JumpUnless => {}
                Op::Call => {
                    let function = Function(r.word(a));
                    match bodies.get(function.0 as usize) {
                        Some(Body::Code(routine)) => match calls.push(function, routine, next, r.0) {
                            Ok(()) => jump!(routine.start),
                            Err(fault) => break Err(fault),
                        },
                        Some(&Body::Builtin(number)) => {
                            (calls.builtin, calls.arguments) = (function, *extra as usize);
                            break Ok(Pause::Builtin(number));
                        }
                        Some(Body::Null) | None => break Err(Fault::NullFunction),
                    }
                }
                Op::Return => {
                    r.set_triple(RESULT, r.triple(a));
                    let caller = calls.pop(r.0);
                    spent += next as i64 - caller as i64;
                    next = caller;
                    if calls.frames.len() <= depth {
                        break Ok(Pause::Finished);
                    }
                }
                Op::State => match set_state(&r, fields, stride, a, b) {
                    Some(()) => {}
                    None => break Err(Fault::WildField),
                },
                Op::BranchLess => branch!(r.float(a) < r.float(b)),
                Op::BranchLessOrEqual => branch!(r.float(a) <= r.float(b)),
                Op::BranchEqual => branch!(r.float(a) == r.float(b)),
                Op::BranchUnequal => branch!(r.float(a) != r.float(b)),
                Op::BranchSameWord => branch!(r.word(a) == r.word(b)),
                Op::BranchDifferentWord => branch!(r.word(a) != r.word(b)),
                Op::BranchAnd => branch!(r.truth(a) & r.truth(b)),
                Op::BranchOr => branch!(r.truth(a) | r.truth(b)),
                Op::BranchNot => branch!(!r.truth(a)),
                Op::BranchBitAnd => {
                    let bits = r.integer(a) & r.integer(b);
                    r.set_float(c, bits as f32);
                    next += 1;
                    if bits == 0 {
                        jump!(*extra);
                    }
                }
                Op::Assign => {
                    let pointer = address!();
                    *field!(pointer, 1) = [r.word(*extra as u16)];
                    next += 1;
                }
                Op::AssignVector => {
                    let pointer = address!();
                    *field!(pointer, 3) = r.triple(*extra as u16);
                    next += 1;
                }
                Op::CopyTwo => {
                    r.set_word(b, r.word(a));
                    r.set_word(*extra as u16, r.word(c));
                    next += 1;
                }
                Op::AddAndJump => {
                    r.set_float(c, r.float(a) + r.float(b));
                    next += 1;
                    jump!(*extra);
                }
                Op::Unknown => break Err(Fault::Opcode(*extra)),
                Op::End => break Err(Fault::End),
            }
        };
        (calls.next, calls.spent) = (next, spent);
        outcome
    }
}

fn set_state(r: &Registers, fields: &mut [u32], stride: usize, frame: u16, think: u16) -> Option<()> {
    let globals: &SystemGlobals = &bytemuck::cast_slice(&r.0[SYSTEM_START..][..SYSTEM_WORDS])[0];
    let words = fields.get_mut((globals.this.0 as usize).checked_mul(stride)?..)?.get_mut(..FIELD_WORDS)?;
    let this: &mut EdictFields = &mut bytemuck::cast_slice_mut(words)[0];
    this.nextthink = (f64::from(globals.time) + 0.1) as f32;
    this.frame = r.float(frame);
    this.think = Function(r.word(think));
    Some(())
}
