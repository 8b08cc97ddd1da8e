//! Physics, builtins and saved games.
