//! Turns statements into instructions, once, at load.
//!
//! Opcodes that differ only in their operands' types become one, jumps become absolute, and common pairs are
//! fused. A fused instruction does all that its two statements would and then skips the second, which stays
//! in place for jumps that land on it. So an instruction's index is its statement's number.

use crate::interpret::{BURST, Instruction};
use crate::operations::handler;

/// What an instruction does. `a` and `b` are the globals read and `c` is the one written, unless noted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    AddVectors,
    SubtractVectors,
    Dot,
    /// Vector `a` times float `b`.
    Scale,
    BitAnd,
    BitOr,
    And,
    Or,
    Less,
    LessOrEqual,
    Equal,
    Unequal,
    SameWord,
    DifferentWord,
    SameVector,
    DifferentVector,
    SameText,
    CompareText,
    Not,
    NotWord,
    NotVector,
    NotText,
    /// Copies `a` to `b`.
    Copy,
    CopyVector,
    /// Reads field `b` of entity `a`.
    Load,
    LoadVector,
    /// Makes a pointer to field `b` of entity `a`.
    Address,
    /// Writes `a` through pointer `b`.
    Store,
    StoreVector,
    /// Goes to `extra`.
    Jump,
    JumpIf,
    JumpUnless,
    /// Calls `a` with `extra` arguments.
    Call,
    Return,
    /// Sets the frame of `self` to `a`, and has it think `b` in a tenth of a second.
    State,

    // A test, then `JumpUnless` on its result.
    BranchLess,
    BranchLessOrEqual,
    BranchEqual,
    BranchUnequal,
    BranchSameWord,
    BranchDifferentWord,
    BranchBitAnd,
    BranchAnd,
    BranchOr,
    BranchNot,
    /// `Address` of entity `a` and field `extra`, then `Store` of `b` through it.
    Assign,
    AssignVector,
    /// `Copy`, then a copy of `c` to `extra`.
    CopyTwo,
    /// `Add`, then `Jump`: the end of a counting loop.
    AddAndJump,

    // Flaws are errors only if they are reached, as mods carry dead code for other engines.
    /// The opcode, which is in `extra`, is not in version 6.
    Unknown,
    /// Stands after the last statement; jumps to nowhere lead here too.
    End,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Operands {
    pub a: u16,
    pub b: u16,
    pub c: u16,
    pub extra: u32,
    /// The statement's own number.
    pub number: u32,
}

type Statement = (Op, Operands);

pub(crate) fn decode(statements: &[[u8; 8]]) -> Vec<Instruction> {
    let end = statements.len() as u32;
    let padding = (Op::End, Operands { number: end, ..Operands::default() });
    let singles = statements.iter().zip(0..).map(|(statement, number)| single(statement, number, end));
    let singles: Vec<Statement> = singles.chain([padding; BURST + 1]).collect();
    let mut is_target = vec![false; singles.len()];
    for (_, jump) in singles.iter().filter(|(op, _)| matches!(op, Op::Jump | Op::JumpIf | Op::JumpUnless)) {
        is_target[jump.extra as usize] = true;
    }
    let instruction = |(at, &[first, second]): (usize, &[Statement; 2])| {
        let before = at.checked_sub(1).filter(|_| !is_target[at]).map(|before| singles[before]);
        bind(fuse(first, second).unwrap_or(first), before)
    };
    singles.array_windows().enumerate().map(instruction).collect()
}

/// Picks the handler, given the statement that always runs just before, if there is one.
fn bind((op, operands): Statement, before: Option<Statement>) -> Instruction {
    let is_handed_on =
        |operand, words| before.is_some_and(|(op, before)| before.c == operand && result_words(op) >= words);
    let [a_words, b_words] = operand_words(op);
    let run = match (is_handed_on(operands.a, a_words), is_handed_on(operands.b, b_words)) {
        (true, _) => handler::<true, false>(op),
        (_, true) => handler::<false, true>(op),
        _ => handler::<false, false>(op),
    };
    Instruction { run, operands }
}

fn operand_words(op: Op) -> [usize; 2] {
    match op {
        Op::AddVectors | Op::SubtractVectors | Op::Dot | Op::SameVector | Op::DifferentVector => [3, 3],
        Op::Scale | Op::NotVector | Op::CopyVector | Op::StoreVector | Op::Return => [3, 1],
        Op::AssignVector => [1, 3],
        _ => [1, 1],
    }
}

/// How much a statement hands on to the next.
fn result_words(op: Op) -> usize {
    use Op::*;
    match op {
        AddVectors | SubtractVectors | Scale | LoadVector => 3,
        Add | Subtract | Multiply | Divide | Dot | BitAnd | BitOr | Load => 1,
        And | Or | Less | LessOrEqual | Equal | Unequal | Not => 1,
        _ => 0,
    }
}

fn single(statement: &[u8; 8], number: u32, end: u32) -> Statement {
    let (halves, _) = statement.as_chunks();
    let [opcode, a, b, c] = std::array::from_fn(|index| u16::from_le_bytes(halves[index]));
    let target = |by: u16| number.checked_add_signed((by as i16).into()).map_or(end, |to| to.min(end));
    let op = operation(opcode);
    let extra = match op {
        Op::Jump => target(a),
        Op::JumpIf | Op::JumpUnless => target(b),
        Op::Call => u32::from(opcode) - 51,
        _ => opcode.into(),
    };
    // Float times vector, `>=` and `>` are their mirror images with the operands swapped.
    let (a, b) = if matches!(opcode, 3 | 21 | 23) { (b, a) } else { (a, b) };
    (op, Operands { a, b, c, extra, number })
}

fn operation(opcode: u16) -> Op {
    match opcode {
        0 | 43 => Op::Return,
        1 => Op::Multiply,
        2 => Op::Dot,
        3 | 4 => Op::Scale,
        5 => Op::Divide,
        6 => Op::Add,
        7 => Op::AddVectors,
        8 => Op::Subtract,
        9 => Op::SubtractVectors,
        10 => Op::Equal,
        11 => Op::SameVector,
        12 => Op::SameText,
        13 | 14 => Op::SameWord,
        15 => Op::Unequal,
        16 => Op::DifferentVector,
        17 => Op::CompareText,
        18 | 19 => Op::DifferentWord,
        20 | 21 => Op::LessOrEqual,
        22 | 23 => Op::Less,
        24 | 26..=29 => Op::Load,
        25 => Op::LoadVector,
        30 => Op::Address,
        31 | 33..=36 => Op::Copy,
        32 => Op::CopyVector,
        37 | 39..=42 => Op::Store,
        38 => Op::StoreVector,
        44 => Op::Not,
        45 => Op::NotVector,
        46 => Op::NotText,
        47 | 48 => Op::NotWord,
        49 => Op::JumpIf,
        50 => Op::JumpUnless,
        51..=59 => Op::Call,
        60 => Op::State,
        61 => Op::Jump,
        62 => Op::And,
        63 => Op::Or,
        64 => Op::BitAnd,
        65 => Op::BitOr,
        _ => Op::Unknown,
    }
}

fn fuse((first_op, first): Statement, (second_op, second): Statement) -> Option<Statement> {
    let fused = |op, extra| Some((op, Operands { extra, ..first }));
    let assignment = |op| Some((op, Operands { b: second.a, extra: first.b.into(), ..first }));
    match (first_op, second_op) {
        (test, Op::JumpUnless) if second.a == first.c => fused(branching(test)?, second.extra),
        (Op::Address, Op::Store) if second.b == first.c => assignment(Op::Assign),
        (Op::Address, Op::StoreVector) if second.b == first.c => assignment(Op::AssignVector),
        (Op::Add, Op::Jump) => fused(Op::AddAndJump, second.extra),
        (Op::Copy, Op::Copy) => {
            Some((Op::CopyTwo, Operands { c: second.a, extra: second.b.into(), ..first }))
        }
        _ => None,
    }
}

fn branching(test: Op) -> Option<Op> {
    Some(match test {
        Op::Less => Op::BranchLess,
        Op::LessOrEqual => Op::BranchLessOrEqual,
        Op::Equal => Op::BranchEqual,
        Op::Unequal => Op::BranchUnequal,
        Op::SameWord => Op::BranchSameWord,
        Op::DifferentWord => Op::BranchDifferentWord,
        Op::BitAnd => Op::BranchBitAnd,
        Op::And => Op::BranchAnd,
        Op::Or => Op::BranchOr,
        Op::Not => Op::BranchNot,
        _ => return None,
    })
}
