#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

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
pub use device::{AdapterReport, DeviceOptions, DisplayConnection, RenderDevice};
pub use display::{Display, DisplayFrame};
pub use error::Error;
pub use frustum::Frustum;
pub use image::Image;
pub use key::{Field, Key};
pub use readback::Readback;
pub use resource::TextureShape;
pub use shader::{PipelineState, ShaderDescriptor, ShaderId, ShaderServer, depth_test};
pub use target::{Offscreen, Target, TargetFormat};
pub use thread::{DrawFrame, IDLE_PERIOD, RenderThread};
pub use timer::GpuTimer;
pub use transform::Transforms;
pub use upload::Upload;
pub use wgpu;
