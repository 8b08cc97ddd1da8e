//! The QuakeC machine.
//!
//! [`Program`] is a checked and decoded `progs.dat`. [`Machine`] adds what changes while it runs: globals,
//! edicts, strings and the call stack. [`execute`] runs a function; whenever that calls a builtin, control
//! passes to a [`Host`], which may call [`execute`] again.
//!
//! Every value is one 32-bit word, or three for a vector. An entity is its edict's number, a field is a word
//! offset within an edict, and a pointer is a word offset within all edicts.

mod budget;
mod calls;
mod changes;
mod decode;
mod definitions;
mod edicts;
mod error;
mod fusions;
mod interpret;
mod layout;
mod lines;
mod machine;
mod operations;
mod program;
mod registers;
mod snapshot;
mod strings;
mod text;
mod watch;

pub use changes::Watcher;
pub use definitions::{Definition, Kind};
pub use edicts::{Edict, Edicts, Entity, Fields};
pub use error::{LoadError, RunError, StackEntry, StaleLines, ValueError};
pub use layout::{Bits, EdictFields, Function, SPAWN_PARMS, SystemGlobals};
pub use machine::{Globals, Host, Machine, execute};
pub use program::{Counts, Program};
pub use snapshot::Snapshot;
pub use strings::{Str, Strings};
pub use text::Owner;
pub use watch::Tally;
