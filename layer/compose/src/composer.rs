use std::ops::Range;

use temblor_canvas::{Canvas, UVec2, Vec2, vec2};

use crate::PassFormat;
use crate::pages::Pages;
use crate::pipeline::{Instance, Pipelines};

/// What one canvas cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Draw calls.
    pub draws: u32,
    /// Quads drawn, of two triangles each.
    pub quads: u32,
    /// Quads left out because their image, or their number, is more than the device can hold.
    pub skipped: u32,
    /// Images copied to the GPU.
    pub images_uploaded: u32,
    /// Bytes copied to the GPU, of both quads and images.
    pub bytes_uploaded: u64,
}

/// Draws canvases on one device.
///
/// It holds one canvas at a time: submit what was recorded for one before preparing the next.
pub struct Composer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pages: Pages,
    pipelines: Pipelines,
    instances: Vec<Instance>,
    batches: Vec<Batch>,
    buffer: Option<wgpu::Buffer>,
    max_quads: usize,
}

/// Quads in a row that need no more than one page.
struct Batch {
    page: Option<usize>,
    instances: Range<u32>,
}

impl Composer {
    /// A composer with no images yet.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let pages = Pages::new(device);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipelines: Pipelines::new(device, pages.layout()),
            pages,
            instances: Vec::new(),
            batches: Vec::new(),
            buffer: None,
            max_quads: device.limits().max_buffer_size.min(u32::MAX.into()) as usize / size_of::<Instance>(),
        }
    }

    /// Draws `canvas` over what is in `target`, in a pass of its own; if it is empty, there is no pass.
    ///
    /// `target` has its texture's size and format. For any other view, use [`Self::prepare`] and [`Self::draw`].
    pub fn render(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &Canvas,
        target: &wgpu::TextureView,
    ) -> Stats {
        let texture = target.texture();
        let stats = self.prepare(canvas, [texture.width(), texture.height()]);
        if stats.draws > 0 {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("canvas"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: target,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            });
            self.draw(&mut pass, PassFormat { samples: texture.sample_count(), ..texture.format().into() });
        }
        stats
    }

    /// Uploads `canvas`, and any of its images that are new, for a viewport of `size` pixels.
    pub fn prepare(&mut self, canvas: &Canvas, size: [u32; 2]) -> Stats {
        let mut stats = Stats::default();
        self.pages.sweep();
        self.gather(canvas, UVec2::from(size).as_vec2(), &mut stats);
        stats.bytes_uploaded += self.upload();
        stats.draws = self.batches.len() as u32;
        stats.quads = self.instances.len() as u32;
        stats.skipped = (canvas.len() - self.instances.len()) as u32;
        stats
    }

    /// Draws the prepared canvas in `pass`, which may be the last of many things drawn there.
    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, format: impl Into<PassFormat>) {
        let Some(buffer) = self.buffer.as_ref().filter(|_| !self.batches.is_empty()) else { return };
        pass.set_pipeline(self.pipelines.get(&self.device, format.into()));
        pass.set_vertex_buffer(0, buffer.slice(..));
        for batch in &self.batches {
            pass.set_bind_group(0, self.pages.binding(batch.page), &[]);
            pass.draw(0..4, batch.instances.clone());
        }
    }

    /// Builds the pipeline for `format` now, so that the first draw does not have to.
    pub fn warm(&mut self, format: impl Into<PassFormat>) {
        self.pipelines.get(&self.device, format.into());
    }

    /// The number of atlas textures held on the GPU.
    pub fn page_count(&self) -> usize {
        self.pages.count()
    }

    fn gather(&mut self, canvas: &Canvas, size: Vec2, stats: &mut Stats) {
        self.instances.clear();
        self.batches.clear();
        let to_clip_space = |pixel: Vec2| pixel / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
        for (image, quads) in canvas.runs() {
            let (mut page, mut slot) = (None, [0; 4]);
            if let Some(image) = image {
                let Some(found) = self.pages.slot(&self.device, &self.queue, image, stats) else { continue };
                page = Some(found.page);
                slot = [found.corner.x, found.corner.y, image.size().x, image.size().y].map(|n| n as u16);
            }
            let start = self.instances.len();
            self.instances.extend(quads.iter().take(self.max_quads - start).map(|quad| Instance {
                area: [quad.area.min, quad.area.max].map(|corner| to_clip_space(corner).into()),
                source: [quad.source.min.into(), quad.source.max.into()],
                slot,
                color: quad.color.0,
            }));
            self.add_to_batch(page, start as u32..self.instances.len() as u32);
        }
    }

    fn add_to_batch(&mut self, page: Option<usize>, instances: Range<u32>) {
        match self.batches.last_mut() {
            Some(last) if last.page == page || last.page.is_none() || page.is_none() => {
                last.page = last.page.or(page);
                last.instances.end = instances.end;
            }
            _ => self.batches.push(Batch { page, instances }),
        }
    }

    fn upload(&mut self) -> u64 {
        let bytes: &[u8] = bytemuck::cast_slice(&self.instances);
        if !bytes.is_empty() {
            self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
            let buffer = self.buffer.get_or_insert_with(|| {
                let capacity = self.instances.len().next_power_of_two().min(self.max_quads);
                self.device.create_buffer(&wgpu::BufferDescriptor {
                    label: Some("canvas quads"),
                    size: (capacity * size_of::<Instance>()) as u64,
                    usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                    mapped_at_creation: false,
                })
            });
            self.queue.write_buffer(buffer, 0, bytes);
        }
        bytes.len() as u64
    }
}
