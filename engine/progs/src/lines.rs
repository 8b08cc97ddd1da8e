//! Source line numbers, from the `.lno` file that FTEQCC writes beside a program.
//!
//! The file is `LNOF`, version 1, the program's counts of global definitions, globals, field definitions and
//! statements, and then a line for each statement, all as 32-bit words.

use crate::program::words_of;
use crate::{Program, StaleLines};

const HEADER_WORDS: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Lines {
    /// What a file for this program starts with.
    header: [u32; HEADER_WORDS],
    numbers: Vec<[u8; 4]>,
}

impl Lines {
    pub fn new(program_header: &[u32; 15]) -> Self {
        let [definitions, globals, fields, statements] = [5, 13, 7, 3].map(|word| program_header[word]);
        Self {
            header: [u32::from_le_bytes(*b"LNOF"), 1, definitions, globals, fields, statements],
            numbers: Vec::new(),
        }
    }

    pub fn of(&self, statement: usize) -> Option<u32> {
        self.numbers.get(statement).map(|&number| u32::from_le_bytes(number)).filter(|&line| line != 0)
    }
}

impl Program {
    /// Takes the bytes of a `.lno` file, so that stack traces name source lines.
    pub fn attach_lines(&mut self, file: &[u8]) -> Result<(), StaleLines> {
        let (header, numbers) = file.split_at_checked(HEADER_WORDS * 4).ok_or(StaleLines)?;
        let numbers = numbers.as_chunks().0.get(..self.statements.len());
        self.lines.numbers =
            numbers.filter(|_| words_of(header) == self.lines.header).ok_or(StaleLines)?.to_vec();
        Ok(())
    }
}
