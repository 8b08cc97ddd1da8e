//! Ready-made stages for a [`Chain`](crate::Chain).
//!
//! Each reads its `source` and replaces its `target`. Both are the output unless they are set, so an effect that is
//! pushed as it is works on all that was drawn before it. Fields can be changed between runs at no cost.

mod blur;
mod glow;
mod grade;
mod lighting;

pub use blur::Blur;
pub use glow::Glow;
pub use grade::Grade;
pub use lighting::{Light, Lighting};
