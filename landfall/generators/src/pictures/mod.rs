//! Pictures.

use crate::pipeline::Output;

/// Makes them.
pub fn generate() -> Vec<Output> {
    Vec::new()
}
