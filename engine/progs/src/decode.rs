//! Turns statements into instructions, once, at load.
//!
//! Opcodes that differ only in their operands' types become one, and jumps become absolute. An instruction's
//! handler may do the next few statements too; those stay in place for jumps that land on them. So an
//! instruction's index is its statement's number.

use crate::fusions::{LONGEST_FUSION, best_handler};
use crate::interpret::{BURST, Instruction};
use crate::layout::RESULT;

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
    /// Goes to `place`.
    Jump,
    JumpIf,
    JumpUnless,
    /// Calls `a` with `b` arguments, and returns to `place`.
    Call,
    Return,
    /// Sets the frame of `self` to `a`, and has it think `b` in a tenth of a second.
    State,

    // Flaws are errors only if they are reached, as mods carry dead code for other engines.
    /// The opcode, which is in `a`, is not in version 6.
    Unknown,
    /// Stands after the last statement; jumps to nowhere lead here too.
    End,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Operands {
    pub a: u16,
    pub b: u16,
    pub c: u16,
    /// The high half of [`place`](Self::place).
    far: u16,
}

impl Operands {
    /// A statement's number, which jumps and calls have instead of `c`.
    #[inline(always)]
    pub fn place(&self) -> u32 {
        u32::from(self.c) | u32::from(self.far) << 16
    }

    fn with_place(a: u16, b: u16, place: u32) -> Self {
        Self { a, b, c: place as u16, far: (place >> 16) as u16 }
    }
}

/// Which operand, if any, is the latest result, and so need not be read from the globals.
pub(crate) type Handed = u8;
pub(crate) const NEITHER: Handed = 0;
pub(crate) const A: Handed = 1;
pub(crate) const B: Handed = 2;

/// An [`Op`] and its [`Handed`] as one number, which is never zero.
pub(crate) type Form = u8;

pub(crate) const fn form(op: Op, handed: Handed) -> Form {
    (op as u8 + 1) << 2 | handed
}

type Statement = (Op, Operands);
/// The globals that the latest result is a copy of.
type Held = std::ops::Range<usize>;

/// No handler does more than `longest_fusion` statements.
pub(crate) fn decode(statements: &[[u8; 8]], longest_fusion: usize) -> Vec<Instruction> {
    let end = statements.len() as u32;
    let singles = statements.iter().zip(0..).map(|(statement, number)| single(statement, number, end));
    let padding = [(Op::End, Operands::default()); BURST + LONGEST_FUSION];
    let mut singles: Vec<Statement> = singles.chain(padding).collect();
    let forms = hand_on(&mut singles);
    let instruction =
        |(forms, &(_, operands))| Instruction { run: best_handler(forms, longest_fusion), operands };
    forms.array_windows().zip(&singles).map(instruction).collect()
}

/// Finds the operands that are the latest result. Where their order does not matter, that one is made `a`.
fn hand_on(statements: &mut [Statement]) -> Vec<Form> {
    let mut is_target = vec![false; statements.len()];
    for (_, jump) in statements.iter().filter(|(op, _)| matches!(op, Op::Jump | Op::JumpIf | Op::JumpUnless))
    {
        is_target[jump.place() as usize] = true;
    }
    let mut held = Held::default();
    let choose = |((op, operands), is_target): (&mut Statement, bool)| {
        let [a_words, b_words] = operand_words(*op);
        let is_held = |operand: u16, words| {
            !is_target && held.start == operand.into() && (1..=held.len()).contains(&words)
        };
        let handed = match (is_held(operands.a, a_words), is_held(operands.b, b_words)) {
            (true, _) => A,
            (_, true) if commutes(*op) => {
                std::mem::swap(&mut operands.a, &mut operands.b);
                A
            }
            (_, true) => B,
            _ => NEITHER,
        };
        held = held_after(*op, operands, if is_target { Held::default() } else { held.clone() });
        form(*op, handed)
    };
    statements.iter_mut().zip(is_target).map(choose).collect()
}

fn commutes(op: Op) -> bool {
    use Op::*;
    matches!(op, Add | Multiply | AddVectors | Dot | BitAnd | BitOr | And | Or)
        || matches!(op, Equal | Unequal | SameWord | DifferentWord)
}

/// How many words of `a` and `b` a statement may be handed.
fn operand_words(op: Op) -> [usize; 2] {
    use Op::*;
    match op {
        AddVectors | SubtractVectors | Dot | SameVector | DifferentVector => [3, 3],
        Scale => [3, 1],
        NotVector | CopyVector | StoreVector => [3, 0],
        Not | NotWord | NotText | Copy | Load | LoadVector | Store | JumpIf | JumpUnless | Return => [1, 0],
        Address | Jump | Call | State | Unknown | End => [0, 0],
        _ => [1, 1],
    }
}

fn held_after(op: Op, operands: &Operands, before: Held) -> Held {
    use Op::*;
    let result = usize::from(operands.c);
    match op {
        AddVectors | SubtractVectors | Scale | LoadVector | CopyVector => result..result + 3,
        Call => RESULT.into()..usize::from(RESULT) + 1,
        Address if !before.contains(&result) => before,
        Address | Store | StoreVector | Jump | JumpIf | JumpUnless | Return | State | Unknown | End => 0..0,
        _ => result..result + 1,
    }
}

/// The global that holds the function which a statement calls, if it is a call.
pub(crate) fn callee(statement: &[u8; 8]) -> Option<usize> {
    let (op, operands) = single(statement, 0, 0);
    (op == Op::Call).then_some(operands.a.into())
}

fn single(statement: &[u8; 8], number: u32, end: u32) -> Statement {
    let (halves, _) = statement.as_chunks();
    let [opcode, a, b, c] = std::array::from_fn(|index| u16::from_le_bytes(halves[index]));
    let target = |by: u16| number.checked_add_signed((by as i16).into()).map_or(end, |to| to.min(end));
    let op = operation(opcode);
    let operands = match op {
        Op::Jump => Operands::with_place(0, 0, target(a)),
        Op::JumpIf | Op::JumpUnless => Operands::with_place(a, 0, target(b)),
        Op::Call => Operands::with_place(a, opcode - 51, number + 1),
        Op::Copy | Op::CopyVector => Operands { a, c: b, ..Operands::default() },
        Op::Unknown => Operands { a: opcode, ..Operands::default() },
        // Float times vector, `>=` and `>` are their mirror images with the operands swapped.
        _ if matches!(opcode, 3 | 21 | 23) => Operands { a: b, b: a, c, far: 0 },
        _ => Operands { a, b, c, far: 0 },
    };
    (op, operands)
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
