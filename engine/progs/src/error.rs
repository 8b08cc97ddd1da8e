//! What can go wrong in loading and running game code.

use std::fmt;

use bstr::BString;

/// Why a `progs.dat` was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// A table lies outside the file.
    #[error("the {0} run past the end of the file")]
    Truncated(&'static str),
    /// The file is not version 6.
    #[error("it is version {0}{kind}, not 6", kind = if *.0 == 7 { ", with FTEQCC's extended opcodes" } else { "" })]
    Version(u32),
    /// The globals and fields that the engine shares are not Quake's.
    #[error("it was {origin} (its header checksum is {0}, not 5927)", origin = origin(*.0))]
    Checksum(u32),
    /// There are too few or too many globals or fields.
    #[error("it has an impossible number of {0} ({1})")]
    Count(&'static str, usize),
}

fn origin(checksum: u32) -> &'static str {
    match checksum {
        54730 => "built for QuakeWorld",
        38488 | 26905 | 14046 => "built for Hexen II",
        32401 => "built for Tenebrae",
        26940 => "built for a test release of Quake",
        22390 | 52195 => "built as full CSQC",
        10020 => "built as menu code",
        _ => "not built for Quake",
    }
}

/// A `.lno` file was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("these line numbers are damaged, or from another build of the game code")]
pub struct StaleLines;

/// One function that was running when an error came.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StackEntry {
    /// The function's source file, if the compiler kept its name.
    pub file: BString,
    /// The function's name.
    pub function: BString,
    /// The number of the statement that it had reached, counted over the whole program.
    pub statement: usize,
    /// That statement's line in the source file, if the program has line numbers.
    pub line: Option<u32>,
}

impl fmt::Display for StackEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, function, statement, line } = self;
        match (line, file.is_empty()) {
            (Some(line), false) => write!(f, "{function} ({file}:{line})"),
            (Some(line), true) => write!(f, "{function} (line {line})"),
            (None, false) => write!(f, "{function} ({file}, statement {statement})"),
            (None, true) => write!(f, "{function} (statement {statement})"),
        }
    }
}

/// A fault in game code, which ends the game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct RunError(Box<(String, Vec<StackEntry>)>);

impl RunError {
    pub(crate) fn new(message: String, stack: Vec<StackEntry>) -> Self {
        Self(Box::new((message, stack)))
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.0.0
    }

    /// The functions that were running, innermost first.
    pub fn stack(&self) -> &[StackEntry] {
        &self.0.1
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 24;
        f.write_str(self.message())?;
        self.stack().iter().take(SHOWN).try_for_each(|entry| write!(f, "\n  in {entry}"))?;
        match self.stack().len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

/// Why text could not be made into a value.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    /// The text names no function.
    #[error("the game code has no function \"{0}\"")]
    NoFunction(BString),
    /// The text names no field.
    #[error("the game code has no field \"{0}\"")]
    NoField(BString),
}
