//! Begins the passes that a scene draws in, each with its targets.

use wgpu::{Color, CommandEncoder, RenderPass, RenderPassColorAttachment, TextureView};

use crate::buffers::{Buffers, Plane};
use crate::{Options, Phase, Setup};

/// How much an opaque pass finishes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    Later,
    EmissionIsDone,
    End,
}

pub struct Frame<'a> {
    pub picture: &'a Plane,
    pub options: &'a Options,
    pub buffers: &'a Buffers,
    /// Whether nothing has been drawn ahead.
    pub clears: bool,
}

impl Frame<'_> {
    pub fn setup(&self, phase: Phase) -> Setup {
        let geometry =
            self.buffers.geometry.as_ref().filter(|_| phase == Phase::Transparent && self.options.soft_edges);
        Setup {
            geometry: geometry.map(|plane| plane.view.clone()),
            ..self.buffers.needs.setup(phase, self.buffers.format)
        }
    }

    /// Has `draw` fill the picture and the G-buffer, and returns the picture's pass.
    pub fn opaque<'e>(
        &self,
        encoder: &'e mut CommandEncoder,
        until: Until,
        draw: &mut impl FnMut(&mut RenderPass<'_>, &Setup),
    ) -> RenderPass<'e> {
        let Buffers { needs, depth, geometry, geometry_depth, emission, .. } = self.buffers;
        let (blank, is_last) = (self.clears.then_some(Color::TRANSPARENT), until == Until::End);
        let mut geometry = geometry.as_ref().map(|plane| plane.attachment(blank, false));
        if let Some((depth, setup)) = geometry_depth.as_ref().zip(needs.geometry_setup()) {
            draw(
                &mut begin(encoder, "geometry", [None, None, geometry.take()], depth, self.clears, false),
                &setup,
            );
        }
        let picture = self.picture.attachment(self.clears.then_some(self.options.background), is_last);
        let emission = emission.as_ref().map(|plane| plane.attachment(blank, until != Until::Later));
        let mut pass =
            begin(encoder, "opaque", [Some(picture), emission, geometry], depth, self.clears, is_last);
        draw(&mut pass, &self.setup(Phase::Opaque));
        pass
    }

    pub fn transparent<'e>(&self, encoder: &'e mut CommandEncoder) -> RenderPass<'e> {
        let Buffers { depth, emission, layers, .. } = self.buffers;
        let [first, second] = match layers {
            Some(layers) => [&layers.sum, &layers.light]
                .map(|plane| Some(plane.attachment(Some(Color::TRANSPARENT), true))),
            None => [
                Some(self.picture.attachment(None, false)),
                emission.as_ref().map(|plane| plane.attachment(None, true)),
            ],
        };
        begin(encoder, "transparent", [first, second, None], depth, false, false)
    }

    pub fn on_picture<'e>(&self, encoder: &'e mut CommandEncoder, is_last: bool) -> RenderPass<'e> {
        let colors = [Some(self.picture.attachment(None, is_last)), None, None];
        begin(encoder, "effects", colors, &self.buffers.depth, false, is_last)
    }
}

fn begin<'e>(
    encoder: &'e mut CommandEncoder,
    label: &str,
    colors: [Option<RenderPassColorAttachment<'_>>; 3],
    depth: &TextureView,
    clears: bool,
    is_last: bool,
) -> RenderPass<'e> {
    let load = if clears { wgpu::LoadOp::Clear(0.0) } else { wgpu::LoadOp::Load };
    let store = if is_last { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &colors[..colors.iter().rposition(Option::is_some).map_or(0, |last| last + 1)],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
