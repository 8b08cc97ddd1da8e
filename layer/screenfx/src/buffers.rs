//! The textures that a frame is drawn through.

use temblor_gfx::RenderDevice;
use wgpu::{Color, LoadOp, Operations, StoreOp, TextureFormat, TextureUsages, TextureView};

use crate::options::Needs;
use crate::setup::DEPTH_FORMAT;

/// `shaders/geometry.wgsl` has the layout.
pub const GEOMETRY_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
pub const EMISSION_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const SUM_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

/// A texture to draw to. It can be read if it has one sample.
pub fn texture(
    gpu: &RenderDevice,
    [width, height]: [u32; 2],
    format: TextureFormat,
    samples: u32,
) -> TextureView {
    let readable = if samples == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("screen effects"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | readable,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// A colour target: what is read, and under MSAA the samples that are drawn to and then averaged into it.
#[derive(Debug, Clone)]
pub struct Plane {
    pub view: TextureView,
    pub samples: Option<TextureView>,
}

impl Plane {
    /// `is_last` says that no later pass of the frame draws to it.
    pub fn attachment(&self, clear: Option<Color>, is_last: bool) -> wgpu::RenderPassColorAttachment<'_> {
        let resolve_target = self.samples.as_ref().filter(|_| is_last).map(|_| &self.view);
        let store = if resolve_target.is_some() { StoreOp::Discard } else { StoreOp::Store };
        wgpu::RenderPassColorAttachment {
            view: self.samples.as_ref().unwrap_or(&self.view),
            depth_slice: None,
            resolve_target,
            ops: Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store },
        }
    }
}

/// What unsorted transparent things add up to.
#[derive(Debug)]
pub struct Layers {
    /// Their colours and alphas, weighted.
    pub sum: Plane,
    /// The light that they give off, and how much they cover.
    pub light: Plane,
}

#[derive(Debug)]
pub struct Buffers {
    pub size: [u32; 2],
    pub format: TextureFormat,
    pub needs: Needs,
    /// Those of the picture.
    pub samples: Option<TextureView>,
    pub depth: TextureView,
    pub geometry: Option<Plane>,
    /// If the geometry has a pass of its own.
    pub geometry_depth: Option<TextureView>,
    pub emission: Option<Plane>,
    pub layers: Option<Layers>,
}

impl Buffers {
    pub fn new(gpu: &RenderDevice, size: [u32; 2], format: TextureFormat, needs: Needs) -> Self {
        let samples = |format| (needs.samples > 1).then(|| texture(gpu, size, format, needs.samples));
        let plane = |format| Plane { view: texture(gpu, size, format, 1), samples: samples(format) };
        Self {
            size,
            format,
            needs,
            samples: samples(format),
            depth: texture(gpu, size, DEPTH_FORMAT, needs.samples),
            geometry: needs
                .geometry
                .then(|| Plane { view: texture(gpu, size, GEOMETRY_FORMAT, 1), samples: None }),
            geometry_depth: needs.has_geometry_apart().then(|| texture(gpu, size, DEPTH_FORMAT, 1)),
            emission: needs.emission.then(|| plane(EMISSION_FORMAT)),
            layers: needs.layers.then(|| Layers { sum: plane(SUM_FORMAT), light: plane(EMISSION_FORMAT) }),
        }
    }
}
