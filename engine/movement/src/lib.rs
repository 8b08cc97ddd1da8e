//! How a player runs, swims, slides and climbs.
//!
//! It is written once, for any [`Space`]. The server's level is one. A [`Replica`] is another: the little of that level
//! which a client needs to foresee its own moves, with the same arithmetic and so the same results.
//!
//! The step's length is a double and fields are floats. Where the two meet, the casts are where QuakeSpasm
//! has them, so that the same game gives the same positions.

pub mod codes;
mod habits;
mod replica;
mod slide;
mod snapshot;
mod space;
mod steer;
mod walk;

pub use habits::Habits;
pub use replica::Replica;
pub use slide::{Sliding, deflect, is_floor};
pub use snapshot::{Mover, Snapshot};
pub use space::{Hit, Rules, Space, is_liquid};
pub use steer::{Steering, direction_and_length};
pub use walk::{STEP_HEIGHT, Walking};
