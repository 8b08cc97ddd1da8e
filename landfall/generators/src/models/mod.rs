//! Models and sprites.

use crate::pipeline::Output;

/// Makes `Output::game("progs/NAME.mdl", bytes)` for each file.
pub fn generate() -> Vec<Output> {
    Vec::new()
}
