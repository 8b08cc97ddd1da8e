//! Playing and recording demos.

mod controls;
mod outline;
mod playback;
mod recall;
mod recording;
mod seeking;

pub use controls::Timeline;
pub use outline::{DemoLevel, DemoOutline};
pub use playback::{Pace, Playback};
pub use recording::{Preamble, Recorder};
pub use seeking::Seeking;
