//! Drawing layers into rectangles of the picture.

use std::collections::HashMap;

use temblor_canvas::Color;
use wgpu::{BindingResource, TextureView};

use super::layer::Sheet;
use super::{BlendMode, FORMAT, Region};
use crate::resources::{Gpu, PipelinePlan, SAMPLER, TEXTURE, begin_pass, fractions, view_size};

/// The shader's `Patch`.
type Patch = [[f32; 4]; 3];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Brush {
    Background,
    Layer { blend: BlendMode, scaled: bool },
}

/// One draw: a layer, or the background, in each dirty rectangle that it meets.
struct Stroke<'a> {
    brush: Brush,
    group: &'a wgpu::BindGroup,
    patches: std::ops::Range<usize>,
}

impl Brush {
    fn reads_backdrop(self) -> bool {
        matches!(self, Self::Layer { blend, .. } if blend.factors().is_none())
    }
}

pub(super) struct Mixer {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    layouts: [wgpu::BindGroupLayout; 2],
    pipelines: HashMap<Brush, wgpu::RenderPipeline>,
    /// A copy of what is below a layer whose shader reads that. It is one pixel until one does.
    backdrop: (TextureView, wgpu::BindGroup),
    /// Bound while the background is drawn.
    no_layer: wgpu::BindGroup,
}

impl Mixer {
    pub fn new(gpu: &Gpu) -> Self {
        let layouts = [&[TEXTURE, SAMPLER][..], &[TEXTURE]]
            .map(|types| gpu.layout(wgpu::ShaderStages::FRAGMENT, types));
        let backdrop = backdrop(gpu, &layouts[0], [1, 1]);
        Self {
            gpu: gpu.clone(),
            module: gpu.module("layer", include_str!("layer.wgsl")),
            pipelines: HashMap::new(),
            no_layer: gpu.group(&layouts[1], [BindingResource::TextureView(&backdrop.0)]),
            backdrop,
            layouts,
        }
    }

    pub fn group_for(&self, layer: &TextureView) -> wgpu::BindGroup {
        self.gpu.group(&self.layouts[1], [BindingResource::TextureView(layer)])
    }

    /// Draws `regions`, which do not overlap, from the background up.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        picture: &TextureView,
        regions: &[Region],
        background: Color,
        sheets: &[Sheet],
    ) {
        let (size, no_layer, background) = (view_size(picture), self.no_layer.clone(), fractions(background));
        let mut clear = (regions == [Region::whole(size)]).then_some(background);
        let mut parts: Vec<Region> = if clear.is_some() { Vec::new() } else { regions.to_vec() };
        let mut patches: Vec<Patch> =
            parts.iter().map(|&part| [clip_space(part, size), [0.0; 4], background]).collect();
        let mut strokes =
            vec![Stroke { brush: Brush::Background, group: &no_layer, patches: 0..parts.len() }];
        for sheet in sheets {
            let (start, scaled) = (parts.len(), sheet.layer.size != view_size(&sheet.view));
            parts.extend(regions.iter().filter_map(|region| region.within(sheet.layer.edges())));
            patches.extend(parts[start..].iter().map(|&part| patch(sheet, part, size, scaled)));
            let brush = Brush::Layer { blend: sheet.layer.blend, scaled };
            strokes.push(Stroke { brush, group: &sheet.group, patches: start..parts.len() });
        }
        strokes.retain(|stroke| !stroke.patches.is_empty());
        if strokes.first().is_none_or(|first| first.brush.reads_backdrop()) {
            begin_pass(encoder, picture, clear.take());
        }

        let buffer = self.gpu.buffer("layers", bytemuck::cast_slice(&patches), wgpu::BufferUsages::VERTEX);
        for run in strokes.chunk_by(|_, next| !next.brush.reads_backdrop()) {
            if run[0].brush.reads_backdrop() {
                self.copy_backdrop(encoder, picture, &parts[run[0].patches.clone()]);
            }
            let mut pass = begin_pass(encoder, picture, clear.take());
            pass.set_bind_group(0, &self.backdrop.1, &[]);
            pass.set_vertex_buffer(0, buffer.slice(..));
            for stroke in run {
                pass.set_pipeline(self.pipeline(stroke.brush));
                pass.set_bind_group(1, stroke.group, &[]);
                pass.draw(0..4, stroke.patches.start as u32..stroke.patches.end as u32);
            }
        }
    }

    fn copy_backdrop(&mut self, encoder: &mut wgpu::CommandEncoder, picture: &TextureView, parts: &[Region]) {
        if view_size(&self.backdrop.0) != view_size(picture) {
            self.backdrop = backdrop(&self.gpu, &self.layouts[0], view_size(picture));
        }
        for part in parts {
            let (source, size) = part.of(picture);
            encoder.copy_texture_to_texture(source, part.of(&self.backdrop.0).0, size);
        }
    }

    fn pipeline(&mut self, brush: Brush) -> &wgpu::RenderPipeline {
        self.pipelines.entry(brush).or_insert_with(|| {
            let (fragment, mode, scaled) = match brush {
                Brush::Background => ("fill", BlendMode::Source, false),
                Brush::Layer { blend, scaled } => {
                    (if brush.reads_backdrop() { "mixed" } else { "plain" }, blend, scaled)
                }
            };
            let number = (mode as u32).saturating_sub(BlendMode::Multiply as u32);
            let blend = mode.factors().map(|(src_factor, dst_factor)| {
                let each =
                    wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
                wgpu::BlendState { color: each, alpha: each }
            });
            self.gpu.pipeline(&PipelinePlan {
                module: &self.module,
                groups: &self.layouts.each_ref(),
                entry_points: ["vertex", fragment],
                constants: &[("MODE", number.into()), ("SCALED", scaled.into())],
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
                format: FORMAT,
                blend,
            })
        })
    }
}

fn backdrop(gpu: &Gpu, layout: &wgpu::BindGroupLayout, size: [u32; 2]) -> (TextureView, wgpu::BindGroup) {
    let (view, sampler) = (gpu.texture("backdrop", size, FORMAT), gpu.smooth_sampler());
    let group = gpu.group(layout, [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)]);
    (view, group)
}

fn clip_space(part: Region, size: [u32; 2]) -> [f32; 4] {
    std::array::from_fn(|edge| {
        (part.edges()[edge] as f32 / size[edge % 2] as f32 * 2.0 - 1.0) * [1.0, -1.0][edge % 2]
    })
}

fn patch(Sheet { layer, .. }: &Sheet, part: Region, size: [u32; 2], scaled: bool) -> Patch {
    let unit = if scaled { layer.size } else { [1, 1] };
    let source = std::array::from_fn(|edge| {
        (part.edges()[edge] - layer.edges()[edge % 2]) as f32 / unit[edge % 2] as f32
    });
    [clip_space(part, size), source, [layer.opacity.clamp(0.0, 1.0); 4]]
}
