//! Fragment shaders for lists, and their pipelines.

use std::sync::{Arc, Mutex, PoisonError};

use temblor_canvas::{Blend, Material};

use crate::pages;
use crate::record::Record;

/// The WGSL to append to a fragment shader of one's own, for [`Program::new`].
///
/// It has bind group 0, the vertex stage, `struct CanvasFragment`, and these functions:
///
/// | Function | Gives |
/// |---|---|
/// | `canvas_color(in)` | What would be painted: the image times the tint, premultiplied |
/// | `canvas_uv(in)` | From 0 to 1 over the call's source rectangle |
/// | `canvas_sample(in, uv)` | The call's image at another place |
/// | `canvas_source_size(in)` | The size of the source rectangle in texels |
/// | `canvas_normal(in)` | The image's normal, turned with the shape: x right, y down, z to the viewer |
/// | `canvas_output(color)` | `color` as the target takes it |
pub const CANVAS_WGSL: &str = include_str!("canvas.wgsl");

/// The attachments of the render pass that a canvas is drawn in. Depth is neither tested nor written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PassFormat {
    /// The format of its one colour attachment.
    pub color: wgpu::TextureFormat,
    /// The format of its depth attachment, if it has one.
    pub depth: Option<wgpu::TextureFormat>,
    /// Samples per pixel.
    pub samples: u32,
}

impl From<wgpu::TextureFormat> for PassFormat {
    fn from(color: wgpu::TextureFormat) -> Self {
        Self { color, depth: None, samples: 1 }
    }
}

/// A [`Program`] with whatever it reads beyond the canvas.
pub trait Shade: Send + Sync + 'static {
    /// Sets the bind groups from 1 up, and says which program to draw with. `None` is the plain one.
    fn bind(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: PassFormat,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Option<Program>;
}

/// A material that has calls shaded by `shade`. Keep it: only its clones share a draw call.
pub fn material(shade: impl Shade) -> Material {
    Material::new(Box::new(shade) as Box<dyn Shade>)
}

/// A fragment shader for lists. It builds a pipeline for each kind of pass as that is first met; clones share them.
#[derive(Clone, Debug)]
pub struct Program(Arc<Pipelines>);

#[derive(Debug)]
struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    entry_point: String,
    layout: wgpu::PipelineLayout,
    built: Mutex<Vec<(Variation, wgpu::RenderPipeline)>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Variation {
    pub format: PassFormat,
    pub blend: Option<wgpu::BlendState>,
    pub depth: Depth,
    /// Whether any image is smooth.
    pub filters: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Depth {
    Ignored,
    Tested,
    Written,
}

impl Program {
    /// A program from a `module` that ends with [`CANVAS_WGSL`]. `groups` are the layouts of bind groups 1 and up.
    pub fn new(
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        entry_point: &str,
        groups: &[&wgpu::BindGroupLayout],
    ) -> Self {
        let page = pages::layout(device);
        let groups: Vec<_> = [&page].into_iter().chain(groups.iter().copied()).map(Some).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("canvas"),
            bind_group_layouts: &groups,
            immediate_size: 0,
        });
        let (device, module, entry_point) = (device.clone(), module.clone(), entry_point.to_owned());
        Self(Arc::new(Pipelines { device, module, entry_point, layout, built: Mutex::default() }))
    }

    pub(crate) fn plain(device: &wgpu::Device) -> Self {
        let source = wgpu::ShaderSource::Wgsl(CANVAS_WGSL.into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("canvas"), source });
        Self::new(device, &module, "canvas_fragment", &[])
    }

    /// Builds the usual pipeline for `format` now, so that the first draw does not have to.
    pub fn warm(&self, format: impl Into<PassFormat>) {
        let blend = Some(blend_state(Blend::Over));
        self.pipeline(Variation { format: format.into(), blend, depth: Depth::Ignored, filters: false });
    }

    pub(crate) fn pipeline(&self, variation: Variation) -> wgpu::RenderPipeline {
        let mut built = self.0.built.lock().unwrap_or_else(PoisonError::into_inner);
        let index = built.iter().position(|(known, _)| *known == variation).unwrap_or_else(|| {
            built.push((variation, self.0.build(variation)));
            built.len() - 1
        });
        built[index].1.clone()
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Shade for Program {
    fn bind(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: PassFormat,
        _: &mut wgpu::RenderPass<'_>,
    ) -> Option<Program> {
        Some(self.clone())
    }
}

impl Pipelines {
    fn build(&self, Variation { format, blend, depth, filters }: Variation) -> wgpu::RenderPipeline {
        let is_srgb = format.color != format.color.remove_srgb_suffix();
        let constants = &[("CANVAS_FILTERS", filters.into()), ("CANVAS_SRGB_TARGET", is_srgb.into())];
        let compare = if depth == Depth::Ignored {
            wgpu::CompareFunction::Always
        } else {
            wgpu::CompareFunction::Greater
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("canvas"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some("canvas_vertex"),
                compilation_options: Default::default(),
                buffers: &Record::LAYOUTS,
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: format
                .depth
                .map(|format| temblor_gfx::depth_test(format, compare, depth == Depth::Written)),
            multisample: wgpu::MultisampleState { count: format.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(&self.entry_point),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.color.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(crate) fn blend_state(blend: Blend) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha};
    let (src_factor, dst_factor) = match blend {
        Blend::Over => (One, OneMinusSrcAlpha),
        Blend::Add => (One, One),
        Blend::Multiply => (Dst, OneMinusSrcAlpha),
        Blend::Screen => (One, OneMinusSrc),
    };
    let color = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER }
}
