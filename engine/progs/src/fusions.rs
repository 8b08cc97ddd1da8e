//! The runs of statements that one handler performs. Going from one handler to the next costs more than most
//! statements do.
//!
//! They go by kind: any common statement that gives a value is joined to any that takes it, and to any that
//! starts something new. A test with its jump, or an address with its store, counts as one statement here.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::decode::{A, B, Form};
use crate::interpret::{Handler, Step, handler};
use crate::operations::*;

pub(crate) const LONGEST_FUSION: usize = 4;

/// Handlers by their [`Step::FORMS`].
pub(crate) type Table = FxHashMap<u64, Handler>;

type Branch<Test> = (Test, JumpUnless<A>);

/// The handler that does most of the statements that have these forms, up to `longest`.
pub(crate) fn best_handler(forms: &[Form; LONGEST_FUSION], longest: usize) -> Handler {
    static TABLE: LazyLock<Table> = LazyLock::new(table);
    let all = u64::from(u32::from_le_bytes(*forms));
    let first = |count: usize| TABLE.get(&(all & ((1 << (8 * count)) - 1))).copied();
    (1..=longest).rev().find_map(first).expect("each statement has a handler of its own")
}

pub(crate) fn enter<S: Step>(table: &mut Table) {
    const { assert!(S::LENGTH <= LONGEST_FUSION) };
    table.insert(S::FORMS, handler::<S>);
}

/// Enters each step of the first list followed by each of the second.
macro_rules! join {
    ($table:ident, [$($first:ty),* $(,)?], $seconds:tt) => { $(join!($table, after $first, $seconds);)* };
    ($table:ident, after $first:ty, [$($second:ty),* $(,)?]) => { $(enter::<($first, $second)>($table);)* };
}

#[rustfmt::skip]
fn table() -> Table {
    let mut whole = Table::default();
    let table = &mut whole;
    enter_singles(table);
    // Tests, and assignments to fields.
    join!(table, [
        Less, Less<A>, Less<B>, LessOrEqual, LessOrEqual<A>, LessOrEqual<B>, Equal, Equal<A>, Unequal, Unequal<A>,
        SameWord, SameWord<A>, DifferentWord, DifferentWord<A>, Not, Not<A>, NotWord, NotWord<A>, And<A>, Or<A>,
        SameText<A>, CompareText<A>,
    ], [JumpUnless<A>]);
    join!(table, [Address], [Store, Store<A>, StoreVector, StoreVector<A>]);
    // One word, and what takes it.
    join!(table, [
        Load, Load<A>, Copy, Copy<A>, Add, Add<A>, Subtract, Subtract<A>, Subtract<B>, Multiply, Multiply<A>,
        Dot, Dot<A>, BitAnd, BitAnd<A>,
    ], [
        Add<A>, Subtract<A>, Subtract<B>, Multiply<A>, BitAnd<A>, Scale<B>, (Address, Store<A>), Store<A>,
        Branch<Less<A>>, Branch<Less<B>>, Branch<LessOrEqual<A>>, Branch<LessOrEqual<B>>, Branch<Equal<A>>,
        Branch<BitAnd<A>>, JumpIf<A>, JumpUnless<A>, Return<A>,
        Copy, Load, Call, Jump,
    ]);
    join!(table, [Load, Load<A>], [Load<A>, LoadVector<A>, Branch<SameWord<A>>, Branch<DifferentWord<A>>]);
    // A vector, and what takes it.
    join!(table, [
        LoadVector, LoadVector<A>, CopyVector, CopyVector<A>, AddVectors, AddVectors<A>, SubtractVectors,
        SubtractVectors<A>, SubtractVectors<B>, Scale, Scale<A>, Scale<B>,
    ], [
        AddVectors<A>, SubtractVectors<A>, SubtractVectors<B>, Dot<A>, Scale<A>, (Address, StoreVector<A>),
        StoreVector<A>,
        Copy, CopyVector, Load, LoadVector, Call,
    ]);
    // Statements that give nothing, and calls with several arguments.
    join!(table, [(Address, Store), (Address, Store<A>), (Address, StoreVector), State], [
        (Address, Store), (Address, StoreVector), Copy, Load, Call, Return,
    ]);
    join!(table, [(Copy, Copy), State], [(Copy, Copy), (Copy, Call)]);
    enter::<((Copy, Copy), Call)>(table);
    whole
}
