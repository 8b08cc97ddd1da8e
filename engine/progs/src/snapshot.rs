//! A machine's values at one moment, for another thread to read while the game goes on.

use std::ops::Deref;

use crate::Machine;

/// Dereferences to a machine that has the globals, edicts and strings of the original, and no code to run.
pub struct Snapshot(Machine);

impl Machine {
    /// Copies its values. Their names are shared.
    pub fn snapshot(&self) -> Snapshot {
        let (mut copy, count) = (Self::new(self.program.without_code()), self.program.initial_globals.len());
        copy.globals.0.words[..count].copy_from_slice(&self.globals.0.words[..count]);
        (copy.edicts, copy.strings) = (self.edicts.clone(), self.strings.texts());
        Snapshot(copy)
    }
}

impl Deref for Snapshot {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.0
    }
}
