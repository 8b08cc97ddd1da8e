use temblor_canvas::{Canvas, Image, UVec2};

use crate::gather::{Gather, Scratch};
use crate::pages::Pages;
use crate::record::{MAX_RANKS, Record};
use crate::resources::Gpu;
use crate::{List, PassFormat, Program};

/// What one canvas cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Draw calls.
    pub draws: u32,
    /// Quads and triangles drawn.
    pub quads: u32,
    /// Those left out because their image, or their number, is more than the device can hold.
    pub skipped: u32,
    /// Images and mip levels copied to the GPU.
    pub images_uploaded: u32,
    /// Bytes copied to the GPU, of both shapes and images.
    pub bytes_uploaded: u64,
}

/// Draws canvases on one device. Keep it from frame to frame: it holds the atlas and the pipelines.
///
/// [`render`](Self::render) and [`prepare`](Self::prepare) hold one canvas at a time: submit what was recorded for
/// one before the next. For several in a submission, [`upload`](Self::upload) each to a [`List`] of its own.
pub struct Composer {
    pub(crate) gpu: Gpu,
    pages: Pages,
    plain: Program,
    scratch: Scratch,
    list: List,
    samples: u32,
    depth: Option<wgpu::TextureView>,
    multisampled: Option<wgpu::TextureView>,
    max_records: usize,
}

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

impl Composer {
    /// A composer with no images yet. Any device will do: it needs no features.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu::new(device, queue);
        Self {
            pages: Pages::new(&gpu),
            gpu,
            plain: Program::plain(device),
            scratch: Scratch::default(),
            list: List::default(),
            samples: 1,
            depth: None,
            multisampled: None,
            max_records: device.limits().max_buffer_size.min(u32::MAX.into()) as usize / Record::SIZE,
        }
    }

    /// Above 1, [`render`](Self::render) smooths the edges of shapes with four samples a pixel, which every device
    /// has. It then replaces what the target held, in place of drawing over it.
    pub fn set_samples(&mut self, samples: u32) {
        self.samples = if samples > 1 { 4 } else { 1 };
    }

    /// Draws `canvas` over what is in `target`, in a pass of its own. Opaque calls go first, from front to back,
    /// so that what they hide is never shaded.
    ///
    /// `target` has its texture's size and format. For any other view, use [`Self::prepare`] and [`Self::draw`].
    pub fn render(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &Canvas,
        target: &wgpu::TextureView,
    ) -> Stats {
        let texture = target.texture();
        let with_depth = (2..MAX_RANKS).contains(&canvas.len());
        let stats = self.fill_own_list(canvas, [texture.width(), texture.height()], with_depth);
        let resolves = self.samples > texture.sample_count();
        if stats.draws == 0 && !resolves {
            return stats;
        }
        let (gpu, samples) = (&self.gpu, self.samples.max(texture.sample_count()));
        let depth_format = self.list.tests_depth().then_some(DEPTH_FORMAT);
        let depth = depth_format.map(|format| attachment(&mut self.depth, gpu, texture, format, samples));
        let (view, resolve_target, load, store) = if resolves {
            let view = attachment(&mut self.multisampled, gpu, texture, texture.format(), samples);
            (view, Some(target), wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), wgpu::StoreOp::Discard)
        } else {
            (target, None, wgpu::LoadOp::Load, wgpu::StoreOp::Store)
        };
        let ops = wgpu::Operations { load, store };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("canvas"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.list.draw(&mut pass, PassFormat { color: texture.format(), depth: depth_format, samples });
        stats
    }

    /// Uploads `canvas`, and any of its images that are new, for a viewport of `size` pixels.
    pub fn prepare(&mut self, canvas: &Canvas, size: [u32; 2]) -> Stats {
        self.fill_own_list(canvas, size, false)
    }

    /// Draws the canvas from [`prepare`](Self::prepare) in `pass`, which may be the last of many things drawn there.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, format: impl Into<PassFormat>) {
        self.list.draw(pass, format);
    }

    /// As [`prepare`](Self::prepare), into a list that the caller keeps.
    pub fn upload(&mut self, canvas: &Canvas, size: [u32; 2], list: &mut List) -> Stats {
        self.fill(canvas, size, false, list)
    }

    /// An image that shows what `view` holds whenever it is drawn, for this composer only.
    ///
    /// The view is all of a 2D texture that has `TEXTURE_BINDING` usage, one sample and premultiplied colours.
    /// Its format is not an `Srgb` one, which would come out dark.
    pub fn adopt(&mut self, view: &wgpu::TextureView) -> Image {
        self.pages.adopt(view)
    }

    /// Builds the pipeline for `format` now, so that the first draw does not have to.
    pub fn warm(&self, format: impl Into<PassFormat>) {
        self.plain.warm(format);
    }

    /// The number of atlas textures held on the GPU.
    pub fn page_count(&self) -> usize {
        self.pages.count()
    }

    fn fill_own_list(&mut self, canvas: &Canvas, size: [u32; 2], with_depth: bool) -> Stats {
        let mut list = std::mem::take(&mut self.list);
        let stats = self.fill(canvas, size, with_depth, &mut list);
        self.list = list;
        stats
    }

    fn fill(&mut self, canvas: &Canvas, size: [u32; 2], with_depth: bool, list: &mut List) -> Stats {
        list.clear();
        // After a lost device, a kept list meets a new composer.
        if list.home.as_ref().is_none_or(|(.., plain)| *plain != self.plain) {
            (list.buffer, list.home) =
                (None, Some((self.gpu.device.clone(), self.gpu.queue.clone(), self.plain.clone())));
        }
        self.pages.sweep();
        let mut stats = Stats::default();
        let records = canvas.len() + canvas.intricate_len();
        let Some(mut staging) = self.stage(&mut list.buffer, records) else {
            return Stats { skipped: canvas.len() as u32, ..stats };
        };
        let (size, pages, batches) = (UVec2::from(size).as_vec2(), &mut self.pages, &mut list.batches);
        Gather { canvas, size, with_depth, pages, batches, stats: &mut stats }
            .run(&mut self.scratch, staging.slice(..));

        list.paints.extend_from_slice(canvas.paints());
        list.filters = list.paints.iter().any(|paint| paint.image.as_ref().is_some_and(Image::is_smooth));
        list.bindings.extend(list.batches.iter().map(|batch| self.pages.binding(batch.page).clone()));
        Stats { draws: list.draw_count(), quads: canvas.len() as u32 - stats.skipped, ..stats }
    }

    /// Room for `records` that goes to `buffer` when it is dropped.
    fn stage(&self, buffer: &mut Option<wgpu::Buffer>, records: usize) -> Option<wgpu::QueueWriteBufferView> {
        let bytes =
            wgpu::BufferSize::new((records * Record::SIZE) as u64).filter(|_| records < self.max_records)?;
        // The shader reads one record beyond the last.
        buffer.take_if(|buffer| buffer.size() <= bytes.get());
        let buffer = buffer.get_or_insert_with(|| {
            let size = ((records + 1).next_power_of_two().min(self.max_records) * Record::SIZE) as u64;
            self.gpu.empty_buffer(
                "canvas shapes",
                size,
                wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            )
        });
        self.gpu.queue.write_buffer_with(buffer, 0, bytes)
    }
}

/// The attachment kept in `slot`, made anew unless it suits `target`.
fn attachment<'a>(
    slot: &'a mut Option<wgpu::TextureView>,
    gpu: &Gpu,
    target: &wgpu::Texture,
    format: wgpu::TextureFormat,
    sample_count: u32,
) -> &'a wgpu::TextureView {
    let size = wgpu::Extent3d { depth_or_array_layers: 1, ..target.size() };
    let describe = |texture: &wgpu::Texture| (texture.size(), texture.format(), texture.sample_count());
    slot.take_if(|view| describe(view.texture()) != (size, format, sample_count));
    slot.get_or_insert_with(|| {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        gpu.texture_for(usage, "canvas attachment", [size.width, size.height], format, sample_count)
    })
}
