//! Playing and recording demos.

mod playback;
mod recording;

pub use playback::{Pace, Playback};
pub use recording::{Preamble, Recorder};
