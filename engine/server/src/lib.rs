//! The game itself: it runs game code and physics, and tells clients what they see.
//!
//! A [`Server`] has no sockets or clock. Its owner hands it each client's packets, calls
//! [`Server::tick`], and carries the resulting packets back. The same calls always give the same game.
//!
//! Starting a map or loading a save makes a new `Server`, so a failure leaves the running one as it was.

mod area;
mod builtins;
mod clients;
mod error;
mod files;
mod game;
mod grid;
mod inspect;
mod level;
mod lookup;
mod math;
mod physics;
mod precache;
mod save;
mod server;
mod spawn;
mod stance;
mod survey;
mod translator;
mod vacancies;
pub mod variables;

use temblor_movement::codes;

pub use builtins::{OFFER, bind};
pub use clients::{ClientId, Delivery, MAX_CLIENTS, PlayerCommand};
pub use error::Error;
pub use inspect::ServerCommand;
pub use save::{SaveSnapshot, SaveSummary};
pub use server::{Options, Server};
pub use spawn::Unspawned;
pub use stance::Stance;
pub use survey::{Marker, MarkerKind};
pub use temblor_progs::Edict;
pub use variables::VARIABLES;
