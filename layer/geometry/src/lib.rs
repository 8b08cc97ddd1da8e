#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod bounds;
mod error;
mod mesh;
mod skeleton;
mod solids;
mod transform;

pub use bounds::Bounds;
pub use error::Error;
pub use glam;
pub use mesh::{Influence, Mesh, Shape};
pub use skeleton::{Joint, Skeleton};
pub use transform::Transform;
