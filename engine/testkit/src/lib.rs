//! Small generated maps, models, sounds and game code for tests.
//!
//! Everything here gives the bytes of a file and shares no code with the engine's parsers, so the two
//! check each other. Misuse panics.
//!
//! ```
//! use temblor_testkit::{Brush, Entity, Image, MapBuilder, Side, TestGame, palette};
//!
//! let map = MapBuilder::new()
//!     .texture("floor", Image::flat(16, 16, palette::RED))
//!     .room(Brush::new([-256, -256, 0], [256, 256, 192], "wall").side(Side::Bottom, "floor"))
//!     .brush(Brush::new([64, -64, 0], [192, 64, 32], "*water"))
//!     .entity(Entity::new("info_player_start").at([0, 0, 24]))
//!     .build();
//!
//! let game = TestGame::new();
//! game.add("maps/pool.bsp", &map.bsp);
//! assert!(game.base().join("id1/maps/pool.bsp").exists());
//! ```

mod archive;
mod bytes;
mod game;
mod image;
mod map;
mod md3;
mod mdl;
pub mod palette;
mod qc;
mod raster;
mod skeletal;
mod spr;
mod wav;

use std::path::PathBuf;

pub use archive::{Wad, conchars, pak};
pub use game::{GAME_QC, TestGame};
pub use image::Image;
pub use map::{Brush, BspFormat, Entity, Map, MapBuilder, Side};
pub use md3::Md3;
pub use mdl::Mdl;
pub use qc::{compile_qc, compile_qc_with_lines};
pub use raster::{Raster, dds};
pub use skeletal::{JointPlace, Skeletal};
pub use spr::{Spr, SpriteKind};
pub use wav::Wav;

/// The shared folder named by `TEMBLOR_TEST_DATA`; it holds `librequake`, `samples` and `yardstick`.
pub fn shared_data() -> PathBuf {
    path_from("TEMBLOR_TEST_DATA", "the shared folder that holds librequake/")
}

/// LibreQuake's compiled game code, named by `TEMBLOR_TEST_PROGS`.
pub fn game_code() -> PathBuf {
    path_from("TEMBLOR_TEST_PROGS", "LibreQuake's compiled progs.dat")
}

fn path_from(variable: &str, what: &str) -> PathBuf {
    let Some(path) = std::env::var_os(variable).map(PathBuf::from) else {
        panic!("this test needs {variable} set to {what}");
    };
    assert!(path.exists(), "{variable} should name {what}, but {} does not exist", path.display());
    path
}
