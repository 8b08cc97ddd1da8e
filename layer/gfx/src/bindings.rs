//! Bind groups whose bindings are numbered by their order.

use wgpu::TextureSampleType::{Depth, Float, Uint};
use wgpu::{BindingType, BufferBindingType, ShaderStages};

use crate::RenderDevice;

/// What one binding holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// `var<uniform>`.
    Uniform,
    /// `var<uniform>` at an offset that is given when the group is set.
    MovingUniform,
    /// `var<storage>`.
    Storage,
    /// `var<storage, read_write>`.
    WritableStorage,
    /// A filterable texture of floats.
    Texture(wgpu::TextureViewDimension),
    /// A flat texture that is read texel by texel, such as a depth buffer.
    RawTexture,
    /// A flat texture of unsigned integers.
    IntegerTexture,
    /// A filtering sampler.
    Sampler,
    /// A texture of depths, such as a shadow map.
    DepthTexture(wgpu::TextureViewDimension),
    /// `sampler_comparison`.
    ComparisonSampler,
}

impl Slot {
    fn binding_type(self) -> BindingType {
        let buffer =
            |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let texture = |view_dimension, sample_type| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        match self {
            Self::Uniform => buffer(BufferBindingType::Uniform, false),
            Self::MovingUniform => buffer(BufferBindingType::Uniform, true),
            Self::Storage => buffer(BufferBindingType::Storage { read_only: true }, false),
            Self::WritableStorage => buffer(BufferBindingType::Storage { read_only: false }, false),
            Self::Texture(dimension) => texture(dimension, Float { filterable: true }),
            Self::RawTexture => texture(wgpu::TextureViewDimension::D2, Float { filterable: false }),
            Self::IntegerTexture => texture(wgpu::TextureViewDimension::D2, Uint),
            Self::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Self::DepthTexture(dimension) => texture(dimension, Depth),
            Self::ComparisonSampler => BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        }
    }
}

impl RenderDevice {
    /// A layout whose `@binding(n)` is the nth slot.
    pub fn bind_group_layout(&self, label: &str, slots: &[(ShaderStages, Slot)]) -> wgpu::BindGroupLayout {
        let entries: Vec<_> = (0..)
            .zip(slots)
            .map(|(binding, &(visibility, slot))| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty: slot.binding_type(),
                count: None,
            })
            .collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        })
    }

    /// A group whose `@binding(n)` is the nth resource.
    pub fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}
