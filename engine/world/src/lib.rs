//! Questions about a map's space: what a moving box hits, what can be seen, and how bright a place is.
//!
//! Traces round as QuakeSpasm's do at every step, so that monsters and players end up in the same places.

mod hull;
mod light;
mod sight;
mod trace;
mod visibility;

pub use hull::{Hull, HullSize, Hulls};
pub use light::{Floor, floor_below, light_at, light_below, light_in_grid};
pub use trace::{Trace, trace_box};
pub use visibility::{VisibleSet, leafs_touching};
