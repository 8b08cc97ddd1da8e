//! A scripted player for Landfall. It follows a [`route`], fights what it can see and picks up what it needs.
//!
//! It reads the server's entities to learn what a person would see, but acts only through the default keys and
//! the mouse. Call [`Pilot::act`] before each `Host::advance`.

mod combat;
mod hands;
mod pilot;
pub mod route;
mod senses;

pub use pilot::Pilot;
