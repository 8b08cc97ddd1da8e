//! The QuakeC machine.
