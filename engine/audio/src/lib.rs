//! The mixer, music and the sound device.
