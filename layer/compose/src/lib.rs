//! Draws canvases onto wgpu targets.
//!
//! A [`Composer`] needs only a device and its queue. A canvas costs one buffer upload, and one draw unless its
//! images spill over several atlas pages; an empty one costs nothing. An image is uploaded when it is first drawn
//! and forgotten when its last clone is dropped. After losing a device, make a new composer: the same canvases
//! and images draw as before.
//!
//! Texels are never filtered, and colours reach the target as they are, blended by premultiplied alpha. So for
//! ordinary sRGB pictures draw to a view whose format is not `Srgb`.
//!
//! ```
//! use temblor_canvas::Canvas;
//! use temblor_compose::Composer;
//!
//! fn overlay(device: &wgpu::Device, queue: &wgpu::Queue, canvas: &Canvas, target: &wgpu::TextureView) {
//!     let mut composer = Composer::new(device, queue); // Keep this from frame to frame.
//!     let mut encoder = device.create_command_encoder(&Default::default());
//!     composer.render(&mut encoder, canvas, target);
//!     queue.submit([encoder.finish()]);
//! }
//! ```

#![warn(missing_docs)]

mod composer;
mod pages;
mod pipeline;

pub use composer::{Composer, Stats};
pub use pipeline::PassFormat;
