//! What each instruction does.

use glam::Vec3;

use crate::decode::{Op, Operands};
use crate::interpret::{Context, Fault, Flow, Handler, Pause};
use crate::layout::{FIELD_WORDS, RESULT, SYSTEM_START, SYSTEM_WORDS};
use crate::program::Body;
use crate::registers::Registers;
use crate::{EdictFields, Function, SystemGlobals};

type Step = Result<Flow, Fault>;

/// A handler from an expression that gives a [`Step`].
macro_rules! step {
    (|$cx:ident, $r:ident, $i:ident| $step:expr) => {
        |$cx, $r, $i, rest| {
            let step = $step;
            $cx.follow(step, $r, $i, rest)
        }
    };
}

/// A handler that touches only globals and goes on to the next instruction.
macro_rules! plain {
    (|$r:ident, $i:ident| $work:expr) => {
        step!(|cx, $r, $i| {
            $work;
            Ok(Flow::Next)
        })
    };
}

/// A handler that records a test, and jumps unless it holds.
macro_rules! branch {
    (|$r:ident, $i:ident| $test:expr) => {
        step!(|cx, $r, $i| {
            let holds = $test;
            $r.set_truth($i.c, holds);
            Ok(if holds { Flow::Skip } else { Flow::Jump($i.extra) })
        })
    };
}

pub(crate) fn handler(op: Op) -> Handler {
    match op {
        Op::Add => plain!(|r, i| r.set_float(i.c, r.float(i.a) + r.float(i.b))),
        Op::Subtract => plain!(|r, i| r.set_float(i.c, r.float(i.a) - r.float(i.b))),
        Op::Multiply => plain!(|r, i| r.set_float(i.c, r.float(i.a) * r.float(i.b))),
        Op::Divide => plain!(|r, i| r.set_float(i.c, r.float(i.a) / r.float(i.b))),
        Op::AddVectors => plain!(|r, i| r.set_vector(i.c, r.vector(i.a) + r.vector(i.b))),
        Op::SubtractVectors => plain!(|r, i| r.set_vector(i.c, r.vector(i.a) - r.vector(i.b))),
        Op::Dot => plain!(|r, i| r.set_float(i.c, r.vector(i.a).dot(r.vector(i.b)))),
        Op::Scale => plain!(|r, i| r.set_vector(i.c, r.vector(i.a) * r.float(i.b))),
        Op::BitAnd => plain!(|r, i| r.set_float(i.c, (r.integer(i.a) & r.integer(i.b)) as f32)),
        Op::BitOr => plain!(|r, i| r.set_float(i.c, (r.integer(i.a) | r.integer(i.b)) as f32)),
        Op::And => plain!(|r, i| r.set_truth(i.c, r.truth(i.a) & r.truth(i.b))),
        Op::Or => plain!(|r, i| r.set_truth(i.c, r.truth(i.a) | r.truth(i.b))),
        Op::Less => plain!(|r, i| r.set_truth(i.c, r.float(i.a) < r.float(i.b))),
        Op::LessOrEqual => plain!(|r, i| r.set_truth(i.c, r.float(i.a) <= r.float(i.b))),
        Op::Equal => plain!(|r, i| r.set_truth(i.c, r.float(i.a) == r.float(i.b))),
        Op::Unequal => plain!(|r, i| r.set_truth(i.c, r.float(i.a) != r.float(i.b))),
        Op::SameWord => plain!(|r, i| r.set_truth(i.c, r.word(i.a) == r.word(i.b))),
        Op::DifferentWord => plain!(|r, i| r.set_truth(i.c, r.word(i.a) != r.word(i.b))),
        Op::SameVector => plain!(|r, i| r.set_truth(i.c, r.vector(i.a) == r.vector(i.b))),
        Op::DifferentVector => plain!(|r, i| r.set_truth(i.c, r.vector(i.a) != r.vector(i.b))),
        Op::Not => plain!(|r, i| r.set_truth(i.c, !r.truth(i.a))),
        Op::NotWord => plain!(|r, i| r.set_truth(i.c, r.word(i.a) == 0)),
        Op::NotVector => plain!(|r, i| r.set_truth(i.c, r.vector(i.a) == Vec3::ZERO)),
        Op::Copy => plain!(|r, i| r.set_word(i.b, r.word(i.a))),
        Op::CopyVector => plain!(|r, i| r.set_triple(i.b, r.triple(i.a))),
        Op::SameText => step!(|cx, r, i| cx.texts(r, i, |a, b| (a == b).into())),
        Op::CompareText => step!(|cx, r, i| cx.texts(r, i, compare_text)),
        Op::NotText => step!(|cx, r, i| cx.texts(r, i, |a, _| a.is_empty().into())),
        Op::Load => step!(|cx, r, i| cx.load::<1>(r, i)),
        Op::LoadVector => step!(|cx, r, i| cx.load::<3>(r, i)),
        Op::Address => step!(|cx, r, i| cx.address(r, i).map(|_| Flow::Next)),
        Op::Store => step!(|cx, r, i| cx.store::<1>(r, i.a, r.word(i.b) as usize).map(|()| Flow::Next)),
        Op::StoreVector => step!(|cx, r, i| cx.store::<3>(r, i.a, r.word(i.b) as usize).map(|()| Flow::Next)),
        Op::Jump => step!(|cx, r, i| Ok(Flow::Jump(i.extra))),
        Op::JumpIf => step!(|cx, r, i| Ok(if r.word(i.a) != 0 { Flow::Jump(i.extra) } else { Flow::Next })),
        Op::JumpUnless => {
            step!(|cx, r, i| Ok(if r.word(i.a) == 0 { Flow::Jump(i.extra) } else { Flow::Next }))
        }
        Op::Call => step!(|cx, r, i| cx.call(r, i)),
        Op::Return => step!(|cx, r, i| Ok(cx.leave(r, i))),
        Op::State => step!(|cx, r, i| cx.set_state(r, i)),
        Op::BranchLess => branch!(|r, i| r.float(i.a) < r.float(i.b)),
        Op::BranchLessOrEqual => branch!(|r, i| r.float(i.a) <= r.float(i.b)),
        Op::BranchEqual => branch!(|r, i| r.float(i.a) == r.float(i.b)),
        Op::BranchUnequal => branch!(|r, i| r.float(i.a) != r.float(i.b)),
        Op::BranchSameWord => branch!(|r, i| r.word(i.a) == r.word(i.b)),
        Op::BranchDifferentWord => branch!(|r, i| r.word(i.a) != r.word(i.b)),
        Op::BranchAnd => branch!(|r, i| r.truth(i.a) & r.truth(i.b)),
        Op::BranchOr => branch!(|r, i| r.truth(i.a) | r.truth(i.b)),
        Op::BranchNot => branch!(|r, i| !r.truth(i.a)),
        Op::BranchBitAnd => step!(|cx, r, i| Ok(branch_on_bits(r, i))),
        Op::Assign => step!(|cx, r, i| cx.assign::<1>(r, i)),
        Op::AssignVector => step!(|cx, r, i| cx.assign::<3>(r, i)),
        Op::CopyTwo => step!(|cx, r, i| Ok(copy_two(r, i))),
        Op::AddAndJump => step!(|cx, r, i| Ok(add_and_jump(r, i))),
        Op::Unknown => step!(|cx, r, i| Err(Fault::Opcode(i.extra))),
        Op::End => step!(|cx, r, i| Err(Fault::End)),
    }
}

/// Like C's `strcmp`, whose result `!=` on strings hands to game code.
fn compare_text(a: &[u8], b: &[u8]) -> f32 {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let next = |text: &[u8]| f32::from(text.get(same).copied().unwrap_or(0));
    next(a) - next(b)
}

#[inline(always)]
fn branch_on_bits(r: &mut Registers, i: &Operands) -> Flow {
    let bits = r.integer(i.a) & r.integer(i.b);
    r.set_float(i.c, bits as f32);
    if bits == 0 { Flow::Jump(i.extra) } else { Flow::Skip }
}

#[inline(always)]
fn copy_two(r: &mut Registers, i: &Operands) -> Flow {
    r.set_word(i.b, r.word(i.a));
    r.set_word(i.extra as u16, r.word(i.c));
    Flow::Skip
}

#[inline(always)]
fn add_and_jump(r: &mut Registers, i: &Operands) -> Flow {
    r.set_float(i.c, r.float(i.a) + r.float(i.b));
    Flow::Jump(i.extra)
}

impl Context<'_> {
    #[inline(always)]
    fn texts(&self, r: &mut Registers, i: &Operands, compare: impl Fn(&[u8], &[u8]) -> f32) -> Step {
        r.set_float(i.c, compare(self.strings.get(r.string(i.a)), self.strings.get(r.string(i.b))));
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn pointer(&self, entity: u32, field: u32) -> usize {
        (entity as usize).wrapping_mul(self.stride).wrapping_add(field as usize)
    }

    #[inline(always)]
    fn words<const N: usize>(&mut self, pointer: usize) -> Result<&mut [u32; N], Fault> {
        self.fields.get_mut(pointer..).and_then(|rest| rest.first_chunk_mut()).ok_or(Fault::WildField)
    }

    #[inline(always)]
    fn load<const N: usize>(&mut self, r: &mut Registers, i: &Operands) -> Step {
        let words = *self.words::<N>(self.pointer(r.word(i.a), r.word(i.b)))?;
        r.words[i.c.into()..][..N].copy_from_slice(&words);
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn address(&self, r: &mut Registers, i: &Operands) -> Result<usize, Fault> {
        if r.word(i.a) < self.first_writable {
            return Err(Fault::WorldLocked);
        }
        let pointer = self.pointer(r.word(i.a), r.word(i.b));
        r.set_word(i.c, pointer as u32);
        Ok(pointer)
    }

    #[inline(always)]
    fn store<const N: usize>(&mut self, r: &Registers, from: u16, pointer: usize) -> Result<(), Fault> {
        self.words::<N>(pointer).map(|words| words.copy_from_slice(&r.words[from.into()..][..N]))
    }

    #[inline(always)]
    fn assign<const N: usize>(&mut self, r: &mut Registers, i: &Operands) -> Step {
        let pointer = self.address(r, i)?;
        self.store::<N>(r, i.extra as u16, pointer).map(|()| Flow::Skip)
    }

    #[inline(always)]
    fn call(&mut self, r: &mut Registers, i: &Operands) -> Step {
        let function = Function(r.word(i.a));
        match self.bodies.get(function.0 as usize) {
            Some(Body::Code(routine)) => {
                self.calls.push(function, routine, i.number + 1, r).map(|()| Flow::Jump(routine.start))
            }
            Some(&Body::Builtin(number)) => {
                (self.calls.builtin, self.calls.arguments) = (function, i.extra as usize);
                Ok(Flow::Pause(Pause::Builtin(number)))
            }
            Some(Body::Null) | None => Err(Fault::NullFunction),
        }
    }

    #[inline(always)]
    fn leave(&mut self, r: &mut Registers, i: &Operands) -> Flow {
        r.set_triple(RESULT, r.triple(i.a));
        let caller = self.calls.pop(r);
        if self.calls.depth > self.floor { Flow::Jump(caller) } else { Flow::Pause(Pause::Finished) }
    }

    fn set_state(&mut self, r: &Registers, i: &Operands) -> Step {
        let globals: &SystemGlobals = &bytemuck::cast_slice(&r.words[SYSTEM_START..][..SYSTEM_WORDS])[0];
        let this: &mut EdictFields =
            bytemuck::cast_mut(self.words::<FIELD_WORDS>(self.pointer(globals.this.0, 0))?);
        this.nextthink = (f64::from(globals.time) + 0.1) as f32;
        (this.frame, this.think) = (r.float(i.a), Function(r.word(i.b)));
        Ok(Flow::Next)
    }
}
