//! The client, driven by hand-made packets and commands on generated content.

mod animation;
mod connection;
mod demos;
mod effects;
mod entities;
mod environment;
mod input;
mod light;
mod rig;
mod seeking;
mod staged;
mod view;
