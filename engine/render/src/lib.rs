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
//! A level is uploaded when it first appears in a frame. After that a plain frame is one buffer write, one compute
//! pass that culls the map, and one render pass. Everything is lit, fogged and blended in gamma space, as Quake does.
//!
//! From the outside in:
//!
//! | Modules | Job |
//! |---|---|
//! | `renderer` | Finds a frame its target, and presents or reads that |
//! | `painter` | The order of passes, from the first cull to gamma |
//! | `stage` | The 3D scene: loads its level, selects its draws and records them |
//! | `world`, `models`, `sprites`, `particles`, `effect_files`, `lines` | One kind of thing each |
//! | `dynamic_lights`; `lighting`, `shadows`; `occlusion`; `postfx` | Quake's light; all other light; what walls hide; a mod's shaders |
//!
//! They share the `level` on the GPU, a `sight` of the frame, the `queue` that sorts their draws, the `variation` that
//! names a pipeline, and the `programs` that build it.

mod camera;
mod compute;
mod dynamic_lights;
mod effect_files;
mod globals;
mod level;
mod lighting;
mod lines;
mod models;
mod occlusion;
mod painter;
mod particles;
mod postfx;
mod programs;
mod queue;
mod renderer;
mod shadows;
mod sight;
mod sprites;
mod stage;
mod textures;
mod variables;
mod variation;
mod world;

pub use painter::sample_counts;
pub use postfx::{POSTFX_FOLDER, PostEffects, check_post_effect};
pub use renderer::{RenderThread, Renderer, device_options};
pub use temblor_gfx::{DeviceOptions, Error, RenderDevice};
pub use variables::*;
