//! A window and its input events.
