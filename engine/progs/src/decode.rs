//! Turns statements into instructions, once, at load.
//!
//! Opcodes that differ only in their operands' types become one, jumps become absolute, and common pairs are
//! fused. A fused instruction does all that its two statements would and then skips the second, which stays
//! in place for jumps that land on it. So an instruction's index is its statement's number.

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
    /// `Address`, then `Store` of global `extra` through it.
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

#[derive(Debug, Clone, Copy)]
pub(crate) struct Instruction {
    pub op: Op,
    pub a: u16,
    pub b: u16,
    pub c: u16,
    pub extra: u32,
}

pub(crate) fn decode(statements: &[[u8; 8]]) -> Vec<Instruction> {
    let mut code: Vec<_> = statements
        .iter()
        .enumerate()
        .map(|(at, statement)| single(statement, at, statements.len()))
        .collect();
    code.push(Instruction { op: Op::End, a: 0, b: 0, c: 0, extra: 0 });
    for at in 0..statements.len() {
        code[at] = fuse(code[at], code[at + 1]).unwrap_or(code[at]);
    }
    code
}

fn single(statement: &[u8; 8], at: usize, end: usize) -> Instruction {
    let (halves, _) = statement.as_chunks();
    let [opcode, a, b, c] = std::array::from_fn(|index| u16::from_le_bytes(halves[index]));
    let target = |by: u16| at.checked_add_signed((by as i16).into()).map_or(end, |to| to.min(end)) as u32;
    let plain = Instruction { op: operation(opcode), a, b, c, extra: 0 };
    match plain.op {
        // Float times vector, `>=` and `>` are their mirror images with the operands swapped.
        _ if matches!(opcode, 3 | 21 | 23) => Instruction { a: b, b: a, ..plain },
        Op::Jump => Instruction { extra: target(a), ..plain },
        Op::JumpIf | Op::JumpUnless => Instruction { extra: target(b), ..plain },
        Op::Call => Instruction { extra: u32::from(opcode) - 51, ..plain },
        Op::Unknown => Instruction { extra: opcode.into(), ..plain },
        _ => plain,
    }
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

fn fuse(first: Instruction, second: Instruction) -> Option<Instruction> {
    let fused = |op, extra| Some(Instruction { op, extra, ..first });
    match (first.op, second.op) {
        (test, Op::JumpUnless) if second.a == first.c => fused(branching(test)?, second.extra),
        (Op::Address, Op::Store) if second.b == first.c => fused(Op::Assign, second.a.into()),
        (Op::Address, Op::StoreVector) if second.b == first.c => fused(Op::AssignVector, second.a.into()),
        (Op::Add, Op::Jump) => fused(Op::AddAndJump, second.extra),
        (Op::Copy, Op::Copy) => {
            Some(Instruction { op: Op::CopyTwo, c: second.a, extra: second.b.into(), ..first })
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
