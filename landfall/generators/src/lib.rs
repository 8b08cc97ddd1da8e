//! Makes Landfall's game folder from its sources. [`steps`] lists what is made from what.

mod demos;
pub mod files;
pub mod image;
mod maps;
pub mod models;
pub mod noise;
pub mod palette;
pub mod pictures;
pub mod pipeline;
mod qc;
pub mod sky;
pub mod sounds;
pub mod steps;
pub mod textures;
