//! Turns server messages into a scene and sounds, and input into moves.

mod status;

pub use status::{CenterPrint, Intermission, Score, Signon, Status};
pub use temblor_net::stat;
