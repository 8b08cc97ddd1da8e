//! Simple CSQC: a mod's own HUD and scoreboard, in QuakeC that the client runs.
//!
//! A [`Csqc`] loads the mod's program when it [hears](Csqc::hear) of a level, and then has a method for each of
//! the program's entry points. With no program they all do nothing. An error in the program is printed with its
//! stack, and ends the program until the next level.
//!
//! It draws with a [`Painter`](temblor_canvas::Painter), in the pictures and font of a [`Gallery`].

#![warn(missing_docs)]

mod builtins;
mod context;
mod csqc;
mod keys;
mod load;
mod markup;
mod module;

pub use builtins::OFFER;
pub use context::{Context, Gallery, Picture};
pub use csqc::{Csqc, Input, Screen};
pub use load::{Refusal, parse};

temblor_console::variables! {
    CL_NOCSQC "cl_nocsqc" = "0", Saved, "1 keeps the built-in HUD in place of a mod's own, from the next map on.";
}
