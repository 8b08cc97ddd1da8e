//! A small set of devices on top of [wgpu], each with one job.
//!
//! | Type | Job |
//! |---|---|
//! | [`RenderDevice`] | Finds a GPU, or says why there is none; makes resources; counts uploads |
//! | [`Display`] | Hands out a window's next [`Target`] and presents it |
//! | [`Offscreen`] | A [`Target`] that can be sampled and read back |
//! | [`Transforms`] | View, projection and model matrices, with their products and inverses |
//! | [`ShaderServer`] | Builds and keeps a pipeline for each 64-bit [`Key`] of a shader |
//! | [`Upload`] | Gathers a frame's changing data into one buffer write |
//! | [`Readback`] | Fetches a small value from the GPU without waiting for it |
//! | [`GpuTimer`] | Measures a frame on the GPU without waiting for it |
//! | [`RenderThread`] | Draws one owned frame while the caller prepares the next |
//!
//! Loading is apart from using: an [`Image`] is plain data that any thread can make, and
//! [`RenderDevice::texture`] turns images into a resource. [`vertex`] has compact attribute types.
//!
//! wgpu is already the portability layer, so its types show everywhere. There is no frame graph, scene
//! or material system. Targets are in gamma space: nothing is converted to or from sRGB on the way.
//! `examples/triangle.rs` is a whole program.

mod bindings;
mod counters;
mod device;
mod display;
mod error;
mod frustum;
mod image;
mod key;
mod readback;
mod resource;
mod shader;
mod target;
mod thread;
mod timer;
mod transform;
mod upload;
pub mod vertex;

pub use bindings::Slot;
pub use counters::Counters;
pub use device::{DeviceOptions, DisplayConnection, RenderDevice};
pub use display::{Display, DisplayFrame};
pub use error::Error;
pub use frustum::Frustum;
pub use image::Image;
pub use key::{Field, Key};
pub use readback::Readback;
pub use resource::TextureShape;
pub use shader::{PipelineState, ShaderDescriptor, ShaderId, ShaderServer};
pub use target::{Offscreen, Target};
pub use thread::{DrawFrame, IDLE_PERIOD, RenderThread};
pub use timer::GpuTimer;
pub use transform::Transforms;
pub use upload::Upload;
pub use wgpu;
