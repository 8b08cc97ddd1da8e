//! `cargo xtask assets [STEP...]`: rebuilds Landfall from its sources.

use std::ffi::OsString;

use crate::step::Step;

/// Runs the generators on the named `steps`, or with none, on whatever is stale.
pub fn rebuild(steps: &[OsString]) -> Result<(), String> {
    Step::new("cargo run --quiet --package landfall-generators --").args(steps).run()
}
