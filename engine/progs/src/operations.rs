//! What each statement does.

use bytemuck::Pod;
use glam::Vec3;

use crate::calls::Calls;
use crate::decode::{A, B, Handed, NEITHER, Op, form};
use crate::fusions::{Table, enter};
use crate::interpret::{Context, Fault, Instruction, Pause, Step};
use crate::layout::{RESULT, SYSTEM_START, SYSTEM_WORDS, truncate};
use crate::program::Body;
use crate::registers::{Registers, Turn};
use crate::{EdictFields, Function, SystemGlobals};

/// What comes after a statement.
enum Flow {
    Next,
    Jump(u32),
    Stop(Result<Pause, Fault>),
    /// Nothing has been done: this function will do it. That keeps long work out of the many that are fused.
    Defer(fn(&mut Context, &mut Registers, &[Instruction])),
}

impl From<()> for Flow {
    #[inline(always)]
    fn from((): ()) -> Self {
        Self::Next
    }
}

impl<T: Into<Self>> From<Result<T, Fault>> for Flow {
    #[inline(always)]
    fn from(result: Result<T, Fault>) -> Self {
        match result {
            Ok(flow) => flow.into(),
            Err(fault) => Self::Stop(Err(fault)),
        }
    }
}

/// Makes a [`Step`] of each [`Op`], under the same name, from an expression that converts to a [`Flow`].
macro_rules! operations {
    (|$cx:ident, $t:ident| $($op:ident => $work:expr,)*) => {
        $(
            pub(crate) struct $op<const HANDED: Handed = NEITHER>;

            impl<const HANDED: Handed> Step for $op<HANDED> {
                const LENGTH: usize = 1;
                const FORMS: u64 = form(Op::$op, HANDED) as u64;

                #[inline(always)]
                fn perform(
                    $cx: &mut Context,
                    globals: &mut Registers,
                    burst: &[Instruction],
                    latest: &mut Vec3,
                ) -> bool {
                    let $t = &mut Turn { globals, operands: &burst[0].operands, latest, handed: HANDED };
                    let flow = $work;
                    $cx.follow(flow.into(), $t, burst)
                }
            }
        )*

        /// Enters a handler for every statement on its own.
        pub(crate) fn enter_singles(table: &mut Table) {
            $(
                enter::<$op>(table);
                enter::<$op<A>>(table);
                enter::<$op<B>>(table);
            )*
        }
    };
}

operations! {
    |cx, t|
    Add => t.give(t.a() + t.b()),
    Subtract => t.give(t.a() - t.b()),
    Multiply => t.give(t.a() * t.b()),
    Divide => t.give(t.a() / t.b()),
    AddVectors => t.give_vector(t.vector_a() + t.vector_b()),
    SubtractVectors => t.give_vector(t.vector_a() - t.vector_b()),
    Dot => t.give(t.vector_a().dot(t.vector_b())),
    Scale => t.give_vector(t.vector_a() * t.b()),
    BitAnd => t.give((truncate(t.a()) & truncate(t.b())) as f32),
    BitOr => t.give((truncate(t.a()) | truncate(t.b())) as f32),
    And => t.give_truth((t.a() != 0.0) & (t.b() != 0.0)),
    Or => t.give_truth((t.a() != 0.0) | (t.b() != 0.0)),
    Less => t.give_truth(t.a() < t.b()),
    LessOrEqual => t.give_truth(t.a() <= t.b()),
    Equal => t.give_truth(t.a() == t.b()),
    Unequal => t.give_truth(t.a() != t.b()),
    SameWord => t.give_truth(t.word_a() == t.word_b()),
    DifferentWord => t.give_truth(t.word_a() != t.word_b()),
    SameVector => t.give_truth(t.vector_a() == t.vector_b()),
    DifferentVector => t.give_truth(t.vector_a() != t.vector_b()),
    SameText => t.give_truth(cx.text(t.word_a()) == cx.text(t.word_b())),
    CompareText => t.give(compare_text(cx.text(t.word_a()), cx.text(t.word_b()))),
    Not => t.give_truth(t.a() == 0.0),
    NotWord => t.give_truth(t.word_a() == 0),
    NotVector => t.give_truth(t.vector_a() == Vec3::ZERO),
    NotText => t.give_truth(cx.text(t.word_a()).is_empty()),
    Copy => t.give(t.a()),
    CopyVector => t.give_vector(t.vector_a()),
    Load => cx.at(cx.pointer(t.word_a(), t.word_b())).map(|value| t.give(*value)),
    LoadVector => cx.at(cx.pointer(t.word_a(), t.word_b())).map(|value| t.give_vector(*value)),
    Address => cx.address(t),
    Store => cx.at_mut(t.word_b() as usize).map(|field| *field = t.a()),
    StoreVector => cx.at_mut(t.word_b() as usize).map(|field| *field = t.vector_a()),
    Jump => Flow::Jump(t.operands.place()),
    JumpIf => if t.word_a() != 0 { Flow::Jump(t.operands.place()) } else { Flow::Next },
    JumpUnless => if t.word_a() == 0 { Flow::Jump(t.operands.place()) } else { Flow::Next },
    Call => if cx.is_small(Function(t.word_a())) { cx.call(t).into() } else { Flow::Defer(any_call) },
    Return => if cx.calls.innermost_is_small() { cx.leave(t, Calls::pop_small) } else { Flow::Defer(any_return) },
    State => cx.set_state(t),
    Unknown => Flow::Stop(Err(Fault::Opcode(t.operands.a))),
    End => Flow::Stop(Err(Fault::End)),
}

/// Like C's `strcmp`, whose result `!=` on strings hands to game code.
fn compare_text(a: &[u8], b: &[u8]) -> f32 {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let next = |text: &[u8]| f32::from(text.get(same).copied().unwrap_or(0));
    next(a) - next(b)
}

#[inline(never)]
fn any_call(cx: &mut Context, globals: &mut Registers, burst: &[Instruction]) {
    let t =
        &mut Turn { globals, operands: &burst[0].operands, latest: &mut Vec3::default(), handed: NEITHER };
    let flow = cx.call(t).into();
    cx.follow(flow, t, burst);
}

#[inline(never)]
fn any_return(cx: &mut Context, globals: &mut Registers, burst: &[Instruction]) {
    let t =
        &mut Turn { globals, operands: &burst[0].operands, latest: &mut Vec3::default(), handed: NEITHER };
    let flow = cx.leave(t, Calls::pop);
    cx.follow(flow, t, burst);
}

impl Context<'_> {
    /// Acts on the result of the first statement of `burst`. Gives whether the second is still to be run.
    #[inline(always)]
    fn follow(&mut self, flow: Flow, t: &mut Turn, burst: &[Instruction]) -> bool {
        let rest = &burst[1..];
        match flow {
            Flow::Next => return true,
            Flow::Jump(to) => self.jump(t.globals, to, rest.len(), *t.latest),
            Flow::Stop(outcome) => self.stop(outcome, rest),
            Flow::Defer(handler) => handler(self, t.globals, burst),
        }
        false
    }

    #[inline(always)]
    fn text(&self, word: u32) -> &[u8] {
        self.strings.get(bytemuck::cast(word))
    }

    #[inline(always)]
    fn pointer(&self, entity: u32, field: u32) -> usize {
        (entity as usize).wrapping_mul(self.stride as usize).wrapping_add(field as usize)
    }

    #[inline(always)]
    fn at<T: Pod>(&self, pointer: usize) -> Result<&T, Fault> {
        let words = self.fields.get(pointer..pointer.wrapping_add(size_of::<T>() / 4));
        Ok(&bytemuck::cast_slice(words.ok_or(Fault::WildField)?)[0])
    }

    #[inline(always)]
    fn at_mut<T: Pod>(&mut self, pointer: usize) -> Result<&mut T, Fault> {
        let words = self.fields.get_mut(pointer..pointer.wrapping_add(size_of::<T>() / 4));
        let words = words.ok_or(Fault::WildField)?;
        self.changes.note(((pointer as u64 * self.per_stride) >> 48) as usize);
        Ok(&mut bytemuck::cast_slice_mut(words)[0])
    }

    #[inline(always)]
    fn address(&self, t: &mut Turn) -> Result<(), Fault> {
        if t.word_a() < self.first_writable {
            return Err(Fault::WorldLocked);
        }
        t.globals.set_word(t.operands.c, self.pointer(t.word_a(), t.word_b()) as u32);
        Ok(())
    }

    #[inline(always)]
    fn is_small(&self, function: Function) -> bool {
        matches!(self.bodies.get(function.0 as usize), Some(Body::Code(routine)) if routine.is_small())
    }

    #[inline(always)]
    fn call(&mut self, t: &mut Turn) -> Result<Flow, Fault> {
        let function = Function(t.word_a());
        match self.bodies.get(function.0 as usize) {
            Some(Body::Code(routine)) => {
                self.calls.push(function, routine, t.operands.place(), t.globals)?;
                Ok(Flow::Jump(routine.start))
            }
            Some(&Body::Builtin(number)) => {
                (self.calls.builtin, self.calls.arguments) = (function, t.operands.b.into());
                Ok(Flow::Stop(Ok(Pause::Builtin(number))))
            }
            Some(Body::Null) | None => Err(Fault::NullFunction),
        }
    }

    /// Three words are returned whatever the type, so only the first can have been handed on.
    #[inline(always)]
    fn leave(&mut self, t: &mut Turn, pop: impl Fn(&mut Calls, &mut Registers) -> u32) -> Flow {
        t.latest.x = t.a();
        t.globals.set_vector(RESULT, t.globals.vector(t.operands.a).with_x(t.latest.x));
        let caller = pop(self.calls, t.globals);
        if self.calls.depth > self.floor { Flow::Jump(caller) } else { Flow::Stop(Ok(Pause::Finished)) }
    }

    #[inline(always)]
    fn set_state(&mut self, t: &Turn) -> Result<(), Fault> {
        let globals: &SystemGlobals =
            &bytemuck::cast_slice(&t.globals.words[SYSTEM_START..][..SYSTEM_WORDS])[0];
        let this: &mut EdictFields = self.at_mut(self.pointer(globals.this.0, 0))?;
        this.nextthink = (f64::from(globals.time) + 0.1) as f32;
        (this.frame, this.think) = (t.a(), Function(t.word_b()));
        Ok(())
    }
}
