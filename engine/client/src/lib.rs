//! The player's side of a game: it turns server messages into a scene and sounds, and input into moves.
//!
//! The client does no I/O but reading models through [`Assets`](temblor_assets::Assets). Packets come from
//! a server, through the program, or from a demo. One frame goes like this:
//!
//! ```no_run
//! # fn frame(client: &mut temblor_client::Client, console: &mut temblor_console::Console,
//! #     assets: &temblor_assets::Assets, scene: &mut temblor_scene::Scene) -> Result<(), temblor_client::ClientError> {
//! # let (mouse, seconds, ticks, mut to_server, from_server) = (glam::Vec2::ZERO, 0.01, 1, Vec::new(), [0]);
//! client.sample_input(mouse, seconds, &console.variables);
//! for _ in 0..ticks {
//!     client.write_packet(&console.variables, &mut to_server);
//!     // The server runs a tick.
//!     client.receive(&from_server, console, assets, &mut ())?;
//! }
//! client.update(seconds, console, assets, &mut ())?;
//! client.draw([1920, 1080], &console.variables, scene);
//! # Ok(()) }
//! ```
//!
//! Then [`Client::take_sounds`] and [`Client::listener`] feed the mixer, [`Client::status`] the HUD, and
//! [`Client::next_event`] says whether the game or the demo has ended.

mod client;
mod clock;
mod commands;
mod demo;
mod directives;
mod draw;
mod effects;
mod entities;
mod environment;
mod error;
mod game;
mod hooks;
mod input;
mod light;
mod precache;
mod receive;
mod remote;
mod status;
mod stuffed;
pub mod variables;
mod view;

pub use client::{Client, Event};
pub use commands::{Button, ClientCommand};
pub use demo::{DemoLevel, DemoOutline, Pace, Seeking, Timeline};
pub use entities::Placement;
pub use error::ClientError;
pub use hooks::{Hooks, News};
pub use input::sticks::{Sticks, VARIABLES as STICK_VARIABLES};
pub use status::{CenterPrint, Intermission, Score, Signon, Status};
pub use temblor_net::stat;
pub use variables::VARIABLES;
