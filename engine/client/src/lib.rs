//! Turns server messages into a scene and sounds, and input into moves.
