#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod composer;
mod gather;
mod list;
mod mips;
mod pages;
mod program;
mod record;
mod snapshot;

pub use composer::{Composer, Stats};
pub use list::{List, Look};
pub use program::{CANVAS_WGSL, PassFormat, Program, Shade, material};
pub use snapshot::snapshot;
pub use temblor_canvas as canvas;
pub use temblor_gfx::{self as gfx, RenderDevice};
pub use wgpu;
