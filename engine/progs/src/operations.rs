//! What each instruction does.

use bytemuck::Pod;
use glam::Vec3;

use crate::decode::Op;
use crate::interpret::{Context, Fault, Flow, Handler, Pause};
use crate::layout::{RESULT, SYSTEM_START, SYSTEM_WORDS, truncate};
use crate::program::Body;
use crate::registers::Turn;
use crate::{EdictFields, Function, SystemGlobals};

type Step = Result<Flow, Fault>;

/// A handler from an expression that gives a [`Step`].
macro_rules! step {
    (|$cx:ident, $t:ident| $step:expr) => {
        |$cx, globals, operands, rest, x, y, z| {
            let $t = &mut Turn::<A, B> { globals, operands, latest: Vec3::new(x, y, z) };
            let step = $step;
            $cx.follow(step, $t.globals, operands, rest, $t.latest)
        }
    };
}

/// A handler that touches only globals and goes on to the next instruction.
macro_rules! plain {
    (|$t:ident| $work:expr) => {
        step!(|cx, $t| {
            $work;
            Ok(Flow::Next)
        })
    };
}

/// A handler that records a test, and jumps unless it holds.
macro_rules! branch {
    (|$t:ident| $test:expr) => {
        step!(|cx, $t| Ok(branch($test, $t)))
    };
}

/// `A` and `B` say which operands are the result of the instruction before.
pub(crate) fn handler<const A: bool, const B: bool>(op: Op) -> Handler {
    match op {
        Op::Add => plain!(|t| t.give(t.a() + t.b())),
        Op::Subtract => plain!(|t| t.give(t.a() - t.b())),
        Op::Multiply => plain!(|t| t.give(t.a() * t.b())),
        Op::Divide => plain!(|t| t.give(t.a() / t.b())),
        Op::AddVectors => plain!(|t| t.give_vector(t.vector_a() + t.vector_b())),
        Op::SubtractVectors => plain!(|t| t.give_vector(t.vector_a() - t.vector_b())),
        Op::Dot => plain!(|t| t.give(t.vector_a().dot(t.vector_b()))),
        Op::Scale => plain!(|t| t.give_vector(t.vector_a() * t.b())),
        Op::BitAnd => plain!(|t| t.give((truncate(t.a()) & truncate(t.b())) as f32)),
        Op::BitOr => plain!(|t| t.give((truncate(t.a()) | truncate(t.b())) as f32)),
        Op::And => plain!(|t| t.give_truth((t.a() != 0.0) & (t.b() != 0.0))),
        Op::Or => plain!(|t| t.give_truth((t.a() != 0.0) | (t.b() != 0.0))),
        Op::Less => plain!(|t| t.give_truth(t.a() < t.b())),
        Op::LessOrEqual => plain!(|t| t.give_truth(t.a() <= t.b())),
        Op::Equal => plain!(|t| t.give_truth(t.a() == t.b())),
        Op::Unequal => plain!(|t| t.give_truth(t.a() != t.b())),
        Op::SameWord => plain!(|t| t.give_truth(t.word_a() == t.word_b())),
        Op::DifferentWord => plain!(|t| t.give_truth(t.word_a() != t.word_b())),
        Op::SameVector => plain!(|t| t.give_truth(t.vector_a() == t.vector_b())),
        Op::DifferentVector => plain!(|t| t.give_truth(t.vector_a() != t.vector_b())),
        Op::Not => plain!(|t| t.give_truth(t.a() == 0.0)),
        Op::NotWord => plain!(|t| t.give_truth(t.word_a() == 0)),
        Op::NotVector => plain!(|t| t.give_truth(t.vector_a() == Vec3::ZERO)),
        Op::Copy => plain!(|t| t.globals.set_word(t.operands.b, t.word_a())),
        Op::CopyVector => plain!(|t| t.globals.set_vector(t.operands.b, t.vector_a())),
        Op::SameText => step!(|cx, t| cx.texts(t, |a, b| (a == b).into())),
        Op::CompareText => step!(|cx, t| cx.texts(t, compare_text)),
        Op::NotText => step!(|cx, t| cx.texts(t, |a, _| a.is_empty().into())),
        Op::Load => step!(|cx, t| cx.load(t, Turn::give)),
        Op::LoadVector => step!(|cx, t| cx.load(t, Turn::give_vector)),
        Op::Address => step!(|cx, t| cx.address(t, t.word_b()).map(|_| Flow::Next)),
        Op::Store => step!(|cx, t| cx.store(t.word_b() as usize, t.a(), Flow::Next)),
        Op::StoreVector => step!(|cx, t| cx.store(t.word_b() as usize, t.vector_a(), Flow::Next)),
        Op::Jump => step!(|cx, t| Ok(t.jump())),
        Op::JumpIf => step!(|cx, t| Ok(if t.word_a() != 0 { t.jump() } else { Flow::Next })),
        Op::JumpUnless => step!(|cx, t| Ok(if t.word_a() == 0 { t.jump() } else { Flow::Next })),
        Op::Call => step!(|cx, t| cx.call(t)),
        Op::Return => step!(|cx, t| Ok(cx.leave(t))),
        Op::State => step!(|cx, t| cx.set_state(t)),
        Op::BranchLess => branch!(|t| t.a() < t.b()),
        Op::BranchLessOrEqual => branch!(|t| t.a() <= t.b()),
        Op::BranchEqual => branch!(|t| t.a() == t.b()),
        Op::BranchUnequal => branch!(|t| t.a() != t.b()),
        Op::BranchSameWord => branch!(|t| t.word_a() == t.word_b()),
        Op::BranchDifferentWord => branch!(|t| t.word_a() != t.word_b()),
        Op::BranchAnd => branch!(|t| (t.a() != 0.0) & (t.b() != 0.0)),
        Op::BranchOr => branch!(|t| (t.a() != 0.0) | (t.b() != 0.0)),
        Op::BranchNot => branch!(|t| t.a() == 0.0),
        Op::BranchBitAnd => step!(|cx, t| Ok(branch_on_bits(t))),
        Op::Assign => step!(|cx, t| cx.assign(t, Turn::b)),
        Op::AssignVector => step!(|cx, t| cx.assign(t, Turn::vector_b)),
        Op::CopyTwo => step!(|cx, t| Ok(copy_two(t))),
        Op::AddAndJump => step!(|cx, t| Ok(add_and_jump(t))),
        Op::Unknown => step!(|cx, t| Err(Fault::Opcode(t.operands.extra))),
        Op::End => step!(|cx, t| Err(Fault::End)),
    }
}

/// Like C's `strcmp`, whose result `!=` on strings hands to game code.
fn compare_text(a: &[u8], b: &[u8]) -> f32 {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let next = |text: &[u8]| f32::from(text.get(same).copied().unwrap_or(0));
    next(a) - next(b)
}

#[inline(always)]
fn branch<const A: bool, const B: bool>(holds: bool, t: &mut Turn<A, B>) -> Flow {
    t.give_truth(holds);
    if holds { Flow::Skip } else { t.jump() }
}

#[inline(always)]
fn branch_on_bits<const A: bool, const B: bool>(t: &mut Turn<A, B>) -> Flow {
    let bits = truncate(t.a()) & truncate(t.b());
    t.give(bits as f32);
    if bits == 0 { t.jump() } else { Flow::Skip }
}

#[inline(always)]
fn copy_two<const A: bool, const B: bool>(t: &mut Turn<A, B>) -> Flow {
    t.globals.set_word(t.operands.b, t.word_a());
    t.globals.set_word(t.operands.extra as u16, t.globals.word(t.operands.c));
    Flow::Skip
}

#[inline(always)]
fn add_and_jump<const A: bool, const B: bool>(t: &mut Turn<A, B>) -> Flow {
    t.give(t.a() + t.b());
    t.jump()
}

impl Context<'_> {
    #[inline(always)]
    fn texts<const A: bool, const B: bool>(
        &self,
        t: &mut Turn<A, B>,
        compare: impl Fn(&[u8], &[u8]) -> f32,
    ) -> Step {
        let text = |word| self.strings.get(bytemuck::cast::<u32, _>(word));
        t.give(compare(text(t.word_a()), text(t.word_b())));
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn pointer(&self, entity: u32, field: u32) -> usize {
        (entity as usize).wrapping_mul(self.stride).wrapping_add(field as usize)
    }

    #[inline(always)]
    fn at<T: Pod>(&mut self, pointer: usize) -> Result<&mut T, Fault> {
        let words = self.fields.get_mut(pointer..).and_then(|rest| rest.get_mut(..size_of::<T>() / 4));
        words.map(|words| &mut bytemuck::cast_slice_mut(words)[0]).ok_or(Fault::WildField)
    }

    #[inline(always)]
    fn load<'a, T: Pod, const A: bool, const B: bool>(
        &mut self,
        t: &mut Turn<'a, A, B>,
        give: impl Fn(&mut Turn<'a, A, B>, T),
    ) -> Step {
        let value = *self.at(self.pointer(t.word_a(), t.word_b()))?;
        give(t, value);
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn address<const A: bool, const B: bool>(&self, t: &mut Turn<A, B>, field: u32) -> Result<usize, Fault> {
        if t.word_a() < self.first_writable {
            return Err(Fault::WorldLocked);
        }
        let pointer = self.pointer(t.word_a(), field);
        t.globals.set_word(t.operands.c, pointer as u32);
        Ok(pointer)
    }

    #[inline(always)]
    fn store<T: Pod>(&mut self, pointer: usize, value: T, then: Flow) -> Step {
        *self.at(pointer)? = value;
        Ok(then)
    }

    #[inline(always)]
    fn assign<'a, T: Pod, const A: bool, const B: bool>(
        &mut self,
        t: &mut Turn<'a, A, B>,
        value: impl Fn(&Turn<'a, A, B>) -> T,
    ) -> Step {
        let pointer = self.address(t, t.globals.word(t.operands.extra as u16))?;
        self.store(pointer, value(t), Flow::Skip)
    }

    #[inline(always)]
    fn call<const A: bool, const B: bool>(&mut self, t: &mut Turn<A, B>) -> Step {
        let function = Function(t.word_a());
        match self.bodies.get(function.0 as usize) {
            Some(Body::Code(routine)) => self
                .calls
                .push(function, routine, t.operands.number + 1, t.globals)
                .map(|()| Flow::Jump(routine.start)),
            Some(&Body::Builtin(number)) => {
                (self.calls.builtin, self.calls.arguments) = (function, t.operands.extra as usize);
                Ok(Flow::Pause(Pause::Builtin(number)))
            }
            Some(Body::Null) | None => Err(Fault::NullFunction),
        }
    }

    #[inline(always)]
    fn leave<const A: bool, const B: bool>(&mut self, t: &mut Turn<A, B>) -> Flow {
        t.globals.set_vector(RESULT, t.vector_a());
        let caller = self.calls.pop(t.globals);
        if self.calls.depth > self.floor { Flow::Jump(caller) } else { Flow::Pause(Pause::Finished) }
    }

    #[inline(always)]
    fn set_state<const A: bool, const B: bool>(&mut self, t: &Turn<A, B>) -> Step {
        let globals: &SystemGlobals =
            &bytemuck::cast_slice(&t.globals.words[SYSTEM_START..][..SYSTEM_WORDS])[0];
        let this: &mut EdictFields = self.at(self.pointer(globals.this.0, 0))?;
        this.nextthink = (f64::from(globals.time) + 0.1) as f32;
        (this.frame, this.think) = (t.a(), Function(t.word_b()));
        Ok(Flow::Next)
    }
}
