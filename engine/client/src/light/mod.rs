//! Light styles, and the light on models.

mod models;
mod styles;

pub use models::{FloorLight, Lighting};
pub use styles::LightStyles;
