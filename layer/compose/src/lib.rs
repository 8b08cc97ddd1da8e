#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod chain;
mod composer;
mod compositor;
pub mod effects;
mod gather;
mod list;
mod mips;
mod pages;
mod program;
mod record;
mod resources;
mod shader;
mod snapshot;

pub use chain::{
    ADDITIVE, Chain, ChainError, ChainStats, Destination, Link, Plan, Stage, StageId, Target, TargetOptions,
    TargetSize,
};
pub use composer::{Composer, Stats};
pub use compositor::{
    Alpha, BlendMode, CompositeError, Compositor, Layer, LayerId, Order, PixelLayout, ReadPath, Region,
};
pub use list::{List, Look};
pub use program::{CANVAS_WGSL, PassFormat, Program, Shade, material};
pub use shader::{Place, Shader, ShaderError, ShaderInstance, Texture, Value, ValueType};
pub use snapshot::snapshot;
pub use temblor_canvas as canvas;
pub use temblor_gfx::{self as gfx, RenderDevice};
pub use wgpu;
