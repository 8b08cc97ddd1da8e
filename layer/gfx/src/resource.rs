//! Making buffers and textures from plain data. Every upload here is counted.

use bytemuck::Pod;
use wgpu::{BufferUsages, TextureUsages, TextureViewDimension};

use crate::{Image, RenderDevice};

/// The shape and format of a texture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextureShape {
    /// Width and height of the top level.
    pub size: [u32; 2],
    /// Array layers, or 6 for a cube.
    pub layers: u32,
    /// Mip levels.
    pub levels: u32,
    /// How shaders see it.
    pub dimension: TextureViewDimension,
    /// What a texel holds.
    pub format: wgpu::TextureFormat,
}

impl TextureShape {
    /// One layer of 8-bit RGBA with no mips.
    pub fn flat(size: [u32; 2]) -> Self {
        Self {
            size,
            layers: 1,
            levels: 1,
            dimension: TextureViewDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
        }
    }
}

impl RenderDevice {
    /// A buffer of at least `size` zero bytes that can be written to.
    pub fn empty_buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            // An empty buffer cannot be bound.
            size: size.max(16).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT),
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// A buffer that holds `data`. Unlike `create_buffer_init`, this does not panic on a lost device.
    pub fn buffer<T: Pod>(&self, label: &str, data: &[T], usage: BufferUsages) -> wgpu::Buffer {
        let buffer = self.empty_buffer(label, size_of_val(data) as u64, usage);
        self.write_buffer(&buffer, 0, data);
        buffer
    }

    /// Writes `data` at a byte offset, padded with zeros to a multiple of four bytes.
    pub fn write_buffer<T: Pod>(&self, buffer: &wgpu::Buffer, offset: u64, data: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(data);
        let (words, tail) = bytes.split_at(bytes.len() / 4 * 4);
        self.queue.write_buffer(buffer, offset, words);
        if !tail.is_empty() {
            let mut last = [0; 4];
            last[..tail.len()].copy_from_slice(tail);
            self.queue.write_buffer(buffer, offset + words.len() as u64, &last);
        }
        self.count(|counters| {
            counters.buffer_uploads += 1;
            counters.bytes_uploaded += bytes.len() as u64;
        });
    }

    /// Sends the uploads so far on their way. Between the parts of a large one, that keeps their copies from piling up.
    pub fn flush_uploads(&self) {
        self.queue.submit([]);
    }

    /// A texture of zeros. The view's `texture()` is the texture itself.
    pub fn empty_texture(&self, label: &str, shape: TextureShape) -> wgpu::TextureView {
        let [width, height] = shape.size;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: shape.layers },
            mip_level_count: shape.levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: shape.format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: Some(shape.dimension),
        });
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(shape.dimension),
            ..Default::default()
        })
    }

    /// A texture made of layers, each a chain of mip levels like that of [`Image::with_mips`]. All layers
    /// must have the same size and number of levels.
    pub fn texture(
        &self,
        label: &str,
        dimension: TextureViewDimension,
        layers: &[impl AsRef<[Image]>],
    ) -> wgpu::TextureView {
        let first = layers.first().map_or(&[][..], AsRef::as_ref);
        let size = first.first().map_or([1, 1], |top| [top.width, top.height]);
        let shape = TextureShape {
            layers: layers.len().max(1) as u32,
            levels: first.len().max(1) as u32,
            dimension,
            ..TextureShape::flat(size)
        };
        let view = self.empty_texture(label, shape);
        for (layer, levels) in (0..).zip(layers) {
            for (level, image) in (0..).zip(levels.as_ref()) {
                self.write_texture(
                    view.texture(),
                    level,
                    [0, 0, layer],
                    [image.width, image.height],
                    image.bytes(),
                );
            }
        }
        view
    }

    /// Writes tightly packed rows, of texels or of compressed blocks, to a rectangle whose corner is `[x, y, layer]`.
    pub fn write_texture(
        &self,
        texture: &wgpu::Texture,
        level: u32,
        corner: [u32; 3],
        size: [u32; 2],
        bytes: &[u8],
    ) {
        let ([x, y, z], (block_width, block_height)) = (corner, texture.format().block_dimensions());
        let (width, height) = (size[0].next_multiple_of(block_width), size[1].next_multiple_of(block_height));
        let origin = wgpu::Origin3d { x, y, z };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level: level, origin, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: (bytes.len() as u32).checked_div(height / block_height),
                rows_per_image: None,
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        self.count(|counters| {
            counters.texture_uploads += 1;
            counters.bytes_uploaded += bytes.len() as u64;
        });
    }

    /// A sampler of the top mip level, with one filter and one address mode throughout.
    pub fn sampler(&self, filter: wgpu::FilterMode, address: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address,
            address_mode_v: address,
            address_mode_w: address,
            mag_filter: filter,
            min_filter: filter,
            lod_max_clamp: 0.0,
            ..Default::default()
        })
    }
}
