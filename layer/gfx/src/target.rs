//! Things to draw to, and reading them back.

use std::sync::mpsc;

use wgpu::{TextureFormat, TextureUsages};

use crate::{Error, Image, RenderDevice};

/// A picture that passes can draw to, in a window or offscreen.
#[derive(Debug, Clone)]
pub struct Target {
    /// The view to attach.
    pub view: wgpu::TextureView,
    /// The view's format.
    pub format: TextureFormat,
    /// Width and height in pixels.
    pub size: [u32; 2],
}

impl Target {
    /// The target as a colour attachment that is cleared first if a colour is given.
    pub fn attachment(&self, clear: Option<wgpu::Color>) -> wgpu::RenderPassColorAttachment<'_> {
        let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        wgpu::RenderPassColorAttachment { view: &self.view, depth_slice: None, resolve_target: None, ops }
    }

    /// Begins a pass with no depth buffer.
    pub fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        clear: Option<wgpu::Color>,
    ) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(self.attachment(clear))],
            ..Default::default()
        })
    }
}

/// What a pipeline has to know of a pass's first target. A texture format alone makes one with one sample.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TargetFormat {
    /// What a sample holds.
    pub format: TextureFormat,
    /// Samples a pixel: more than 1 for MSAA.
    pub samples: u32,
}

impl From<TextureFormat> for TargetFormat {
    fn from(format: TextureFormat) -> Self {
        Self { format, samples: 1 }
    }
}

/// A colour or depth target in a texture of its own. Both can be sampled, and colour can be read back.
#[derive(Debug, Clone)]
pub struct Offscreen {
    /// Where to draw.
    pub target: Target,
    /// The texture behind it.
    pub texture: wgpu::Texture,
}

impl Offscreen {
    /// The usual colour format.
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    /// Makes a target, which starts as zeros.
    pub fn new(gpu: &RenderDevice, size: [u32; 2], format: TextureFormat) -> Result<Self, Error> {
        gpu.check_size(size)?;
        let mut usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        if format.has_color_aspect() {
            usage |= TextureUsages::COPY_SRC;
        }
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("offscreen"),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        Ok(Self { target: Target { view, format, size }, texture })
    }

    /// The target kept in `slot`, made anew if it is missing or differs in size or format.
    pub fn reuse<'a>(
        slot: &'a mut Option<Self>,
        gpu: &RenderDevice,
        size: [u32; 2],
        format: TextureFormat,
    ) -> Result<&'a Self, Error> {
        let kept = slot.take().filter(|old| old.target.size == size && old.target.format == format);
        Ok(slot.insert(kept.map_or_else(|| Self::new(gpu, size, format), Ok)?))
    }

    /// Waits for all submitted drawing and returns the pixels. The format must be 8-bit RGBA or BGRA.
    pub fn read(&self, gpu: &RenderDevice) -> Result<Image, Error> {
        let swap_red_and_blue = match self.target.format.remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm => false,
            TextureFormat::Bgra8Unorm => true,
            other => return Err(Error::Device(format!("{other:?} cannot be read as an image"))),
        };
        let [width, height] = self.target.size;
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.readable_buffer(u64::from(stride) * u64::from(height));
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let mut encoder = gpu.encoder();
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), destination, self.texture.size());
        gpu.submit(encoder);

        let bytes = gpu.map_and_wait(&buffer)?;
        let mut pixels: Vec<[u8; 4]> = Vec::with_capacity(width as usize * height as usize);
        for row in bytes.chunks_exact(stride as usize).map(|row| &row.as_chunks().0[..width as usize]) {
            match swap_red_and_blue {
                true => pixels.extend(row.iter().copied().map(red_for_blue)),
                false => pixels.extend_from_slice(row),
            }
        }
        Ok(Image { width, height, pixels })
    }
}

/// As one word, which the compiler can do to several pixels at once.
fn red_for_blue(pixel: [u8; 4]) -> [u8; 4] {
    let word = u32::from_le_bytes(pixel);
    (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16)).to_le_bytes()
}

impl RenderDevice {
    /// The samples a pixel that a pass with targets of all these formats can have, rising from 1. Most devices offer
    /// other counts than 1 and 4 only if opened with `TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES`.
    pub fn sample_counts(&self, formats: &[TextureFormat]) -> Vec<u32> {
        let is_unlocked =
            self.device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        let offers = |count: u32, format: TextureFormat| {
            self.adapter.get_texture_format_features(format).flags.sample_count_supported(count)
                && (is_unlocked
                    || format
                        .guaranteed_format_features(self.device.features())
                        .flags
                        .sample_count_supported(count))
        };
        [1, 2, 4, 8, 16]
            .into_iter()
            .filter(|&count| formats.iter().all(|&format| offers(count, format)))
            .collect()
    }

    /// Waits for all submitted work and returns the contents of a buffer that has `COPY_SRC` usage.
    pub fn read_buffer(&self, source: &wgpu::Buffer) -> Result<Vec<u8>, Error> {
        let buffer = self.readable_buffer(source.size());
        let mut encoder = self.encoder();
        encoder.copy_buffer_to_buffer(source, 0, &buffer, 0, None);
        self.submit(encoder);
        Ok(self.map_and_wait(&buffer)?.to_vec())
    }

    pub(crate) fn check_size(&self, [width, height]: [u32; 2]) -> Result<(), Error> {
        let limit = self.device.limits().max_texture_dimension_2d;
        let fits = (1..=limit).contains(&width) && (1..=limit).contains(&height);
        fits.then_some(()).ok_or(Error::Size { width, height, limit })
    }

    pub(crate) fn readable_buffer(&self, size: u64) -> wgpu::Buffer {
        self.empty_buffer("readback", size, wgpu::BufferUsages::MAP_READ)
    }

    fn map_and_wait(&self, buffer: &wgpu::Buffer) -> Result<wgpu::BufferView, Error> {
        let (done, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(done.send(result)));
        self.wait()?;
        // Another thread's poll may be the one that runs the callback. A failure shows in the next line.
        let _ = mapped.recv();
        buffer.get_mapped_range(..).map_err(|error| Error::Device(error.to_string()))
    }
}
