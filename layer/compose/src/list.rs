//! A canvas on the GPU.

use std::ops::Range;

use temblor_canvas::backend::Paint;

use crate::program::{Depth, Variation, blend_state};
use crate::record::Record;
use crate::{PassFormat, Program, Shade};

/// A canvas as [`Composer::upload`](crate::Composer::upload) has put it on the GPU.
///
/// It can be drawn any number of times, in any passes and later frames, until it is uploaded to again. It fills the
/// viewport, whatever size that has, and leaves the viewport and scissor alone. It keeps its images.
#[derive(Debug, Default)]
pub struct List {
    pub(crate) buffer: Option<wgpu::Buffer>,
    /// Its composer's device, queue and plain program.
    pub(crate) home: Option<(wgpu::Device, wgpu::Queue, Program)>,
    pub(crate) paints: Vec<Paint>,
    /// In the order of drawing.
    pub(crate) batches: Vec<Batch>,
    /// One for each batch.
    pub(crate) bindings: Vec<wgpu::BindGroup>,
    pub(crate) filters: bool,
}

/// Records in a row that one call draws.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub page: Option<usize>,
    /// A paint that has their material and blend.
    pub paint: u32,
    pub depth: Depth,
    pub records: Range<u32>,
}

/// What [`List::draw_with`] does otherwise than the canvas says.
#[derive(Clone, Copy, Default)]
pub struct Look<'a> {
    /// Shades the calls that have no material.
    pub shade: Option<&'a dyn Shade>,
    /// Whether materials are ignored, so that all calls are shaded alike.
    pub overrides_materials: bool,
    /// Takes the place of every call's blend.
    pub blend: Option<wgpu::BlendState>,
}

impl List {
    /// Draws it in `pass`, which may be the last of many things drawn there.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, format: impl Into<PassFormat>) {
        self.draw_with(pass, format, &Look::default());
    }

    /// Draws it with another shader or blend.
    pub fn draw_with(&self, pass: &mut wgpu::RenderPass<'_>, format: impl Into<PassFormat>, look: &Look<'_>) {
        let (Some(buffer), Some((device, queue, plain)), false) =
            (&self.buffer, &self.home, self.batches.is_empty())
        else {
            return;
        };
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.set_vertex_buffer(1, buffer.slice(Record::SIZE as u64..));
        let (format, mut current) = (format.into(), None);
        for (batch, binding) in self.batches.iter().zip(&self.bindings) {
            let paint = &self.paints[batch.paint as usize];
            let material = paint.material.as_ref().filter(|_| !look.overrides_materials);
            let blend = look.blend.unwrap_or(blend_state(paint.blend));
            let blend =
                (batch.depth != Depth::Written && blend != wgpu::BlendState::REPLACE).then_some(blend);
            let variation = Variation { format, blend, depth: batch.depth, filters: self.filters };
            if current.replace((material, variation)) != Some((material, variation)) {
                let own = material.and_then(|material| material.get::<Box<dyn Shade>>()).map(Box::as_ref);
                let program = own.or(look.shade).and_then(|shade| shade.bind(device, queue, format, pass));
                pass.set_pipeline(&program.as_ref().unwrap_or(plain).pipeline(variation));
            }
            pass.set_bind_group(0, binding, &[]);
            pass.draw(0..4, batch.records.clone());
        }
    }

    /// The draw calls that drawing it once takes.
    pub fn draw_count(&self) -> u32 {
        self.batches.len() as u32
    }

    pub(crate) fn clear(&mut self) {
        self.paints.clear();
        self.batches.clear();
        self.bindings.clear();
    }

    /// Whether it needs a depth buffer of its own.
    pub(crate) fn tests_depth(&self) -> bool {
        self.batches.first().is_some_and(|batch| batch.depth != Depth::Ignored)
    }
}
