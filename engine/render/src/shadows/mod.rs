//! Shadows: flat ones on the floor (`flat.rs`), and shadow maps for lights and the sun (`maps.rs`).

mod casters;
mod flat;
mod maps;
mod movers;
mod pipelines;
mod scenery;
mod slots;
mod tile;

pub use casters::{Casters, Part, casting_key};
pub use flat::{FLAT_BUFFERS, FlatShadows};
pub use maps::{SUN_PAGE, ShadowMaps};
pub use tile::{Cube, SUN_CELLS, SunView};
