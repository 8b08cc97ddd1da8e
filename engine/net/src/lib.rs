//! Typed messages of protocols 15, 666 and 999, and demos.
