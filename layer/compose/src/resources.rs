//! The few kinds of wgpu object that this crate makes. It takes a bare device, so it cannot ask a `RenderDevice`.

use temblor_canvas::Color;
use wgpu::{BindingType, ShaderStages, TextureFormat, TextureUsages, TextureView};

pub(crate) const TEXTURE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(crate) const UNIFORM: BindingType = buffer_binding(wgpu::BufferBindingType::Uniform);

pub(crate) const SAMPLED_AND_COPIED: TextureUsages =
    TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_SRC).union(TextureUsages::COPY_DST);

pub(crate) const fn buffer_binding(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

/// A device and its queue. Two are equal if they are the same device.
#[derive(Clone, PartialEq)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// What differs among the pipelines here. All draw strips with one colour target and no depth.
pub(crate) struct PipelinePlan<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    /// The vertex and the fragment stage's.
    pub entry_points: [&'a str; 2],
    pub constants: &'a [(&'a str, f64)],
    /// What each instance has. They lie packed, in order.
    pub attributes: &'a [wgpu::VertexAttribute],
    pub format: TextureFormat,
    pub blend: Option<wgpu::BlendState>,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone() }
    }

    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn holds(&self, size: [u32; 2]) -> bool {
        size.iter().all(|side| (1..=self.longest_side()).contains(side))
    }

    /// A texture of zeros that can be drawn to, sampled and copied.
    pub fn texture(&self, label: &str, size: [u32; 2], format: TextureFormat) -> TextureView {
        self.texture_for(TextureUsages::RENDER_ATTACHMENT | SAMPLED_AND_COPIED, label, size, format, 1)
    }

    pub fn texture_for(
        &self,
        usage: TextureUsages,
        label: &str,
        [width, height]: [u32; 2],
        format: TextureFormat,
        sample_count: u32,
    ) -> TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    pub fn write_texture(
        &self,
        view: &TextureView,
        corner: [u32; 2],
        size: [u32; 2],
        rows: &[u8],
        stride: u32,
    ) {
        let origin = wgpu::Origin3d { x: corner[0], y: corner[1], z: 0 };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
            rows,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() },
            wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        );
    }

    pub fn empty_buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        // An empty one cannot be bound.
        let size = size.max(16);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Unlike `create_buffer_init`, this does not panic on a lost device.
    pub fn buffer(&self, label: &str, bytes: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let buffer = self.empty_buffer(label, bytes.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    /// Bilinear, and clamped to the edges.
    pub fn smooth_sampler(&self) -> wgpu::Sampler {
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        self.device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() })
    }

    /// A layout whose `@binding(n)` is the nth of `types`.
    pub fn layout(&self, visibility: ShaderStages, types: &[BindingType]) -> wgpu::BindGroupLayout {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    pub fn group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn module(&self, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    pub fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let bind_group_layouts = &groups.iter().copied().map(Some).collect::<Vec<_>>();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        })
    }

    pub fn pipeline(&self, plan: &PipelinePlan<'_>) -> wgpu::RenderPipeline {
        let &PipelinePlan { module, groups, entry_points, constants, attributes, format, blend } = plan;
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let instances = [attributes.last().map(|last| wgpu::VertexBufferLayout {
            array_stride: last.offset + last.format.size(),
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        })];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry_points[1]),
            layout: Some(&self.pipeline_layout(groups)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(entry_points[0]),
                compilation_options: options.clone(),
                buffers: if attributes.is_empty() { &[] } else { &instances },
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry_points[1]),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(crate) fn view_size(view: &TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

pub(crate) fn fractions(color: Color) -> [f32; 4] {
    color.0.map(|channel| f32::from(channel) / 255.0)
}

/// A pass on `view`, which is cleared first if a colour is given.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &TextureView,
    clear: Option<[f32; 4]>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.map(f64::from);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
