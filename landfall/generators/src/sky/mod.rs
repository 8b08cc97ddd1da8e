//! The sky.

use crate::pipeline::Output;

/// Makes `Output::game(NAME, bytes)` for each file.
pub fn generate() -> Vec<Output> {
    Vec::new()
}
