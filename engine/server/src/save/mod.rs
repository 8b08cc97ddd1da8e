//! Saved games, in the text format that every Quake engine reads.
//!
//! One to a line: the version (5); a comment of 39 characters; the player's 16 spawn parameters; the skill; the
//! map; the time; 64 light styles. Then, as entity text, a block of globals and a block for each edict, empty
//! if it is free. The rerelease's version 6 has a line with the game's folder after the version.
//!
//! A game of several slots is version 1005, which other engines refuse rather than misread. It differs only in its
//! trailer.
//!
//! Floats are written with as many digits as they need to read back exactly. What the format cannot hold
//! follows in a comment, which is described in [`trailer`].

mod read;
mod trailer;
mod write;

pub use read::SaveSummary;
pub use write::SaveSnapshot;

const COOP_VERSION: &[u8] = b"1005";
