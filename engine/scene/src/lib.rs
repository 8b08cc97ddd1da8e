//! The plain data that describes one frame.
