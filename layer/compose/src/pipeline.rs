use bytemuck::{Pod, Zeroable};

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

/// The shader's `Quad`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    pub area: [[f32; 2]; 2],
    pub source: [[f32; 2]; 2],
    pub slot: [u16; 4],
    pub color: [u8; 4],
}

/// The quad shader, built for each pass format as that is first met.
pub(crate) struct Pipelines {
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    built: Vec<(PassFormat, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, page_layout: &wgpu::BindGroupLayout) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("canvas"),
            bind_group_layouts: &[Some(page_layout)],
            immediate_size: 0,
        });
        Self {
            shader: device.create_shader_module(wgpu::include_wgsl!("quad.wgsl")),
            layout,
            built: Vec::new(),
        }
    }

    pub fn get(&mut self, device: &wgpu::Device, format: PassFormat) -> &wgpu::RenderPipeline {
        let index = self.built.iter().position(|(built, _)| *built == format).unwrap_or_else(|| {
            self.built.push((format, self.build(device, format)));
            self.built.len() - 1
        });
        &self.built[index].1
    }

    fn build(&self, device: &wgpu::Device, format: PassFormat) -> wgpu::RenderPipeline {
        let instances = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4],
        };
        let target = wgpu::ColorTargetState {
            format: format.color,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("canvas"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(instances)],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: format.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: format.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
