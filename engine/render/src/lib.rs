//! Draws a [`temblor_scene::Frame`] on the GPU, in a window or offscreen.
//!
//! ```no_run
//! # fn main() -> Result<(), temblor_render::Error> {
//! use temblor_render::{RenderDevice, Renderer};
//!
//! let gpu = RenderDevice::open(&temblor_render::device_options())?;
//! let mut frame = temblor_scene::Frame { size: [640, 480], wants_capture: true, ..Default::default() };
//! Renderer::offscreen(&gpu).draw(&mut frame)?;
//! assert!(frame.report.capture.is_some());
//! # Ok(())
//! # }
//! ```
//!
//! A level is uploaded when it first appears in a frame. After that a frame is one buffer write, one compute
//! pass that culls the map, and one render pass. Occlusion culling adds one of each, and the underwater warp and
//! gamma or contrast a render pass each, and `temblor-screenfx` those of the effects that are on. `painter.rs` has the
//! order of passes, and `queue.rs` that of draws.
//!
//! Everything is lit, fogged and blended in gamma space, as Quake does.

mod camera;
mod curtain;
mod effects;
mod framing;
mod globals;
mod level;
mod lighting;
mod lights;
mod lines;
mod models;
mod occlusion;
mod painter;
mod particles;
mod postfx;
mod programs;
mod queue;
mod renderer;
mod route;
mod scratch;
mod screen;
mod screen_effects;
mod shadows;
mod sight;
mod sky;
mod skyroom;
mod sprites;
mod stage;
mod texels;
mod true_color;
mod variables;
mod variation;
mod world;

pub use painter::Painter;
pub use postfx::PostEffects;
pub use renderer::{RenderThread, Renderer, device_options};
pub use screen_effects::sample_counts;
pub use temblor_gfx::{DeviceOptions, Error, RenderDevice};
pub use variables::*;
