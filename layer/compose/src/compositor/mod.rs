//! Blending layers on the GPU, for a picture in the caller's memory.

mod blend;
mod error;
mod layer;
mod mixer;
mod pixels;
mod readback;
mod reading;
mod region;

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

use temblor_canvas::{Canvas, Color, Image};

pub use self::blend::BlendMode;
pub use self::error::CompositeError;
use self::layer::Sheet;
pub use self::layer::{Layer, LayerId};
use self::mixer::Mixer;
pub use self::pixels::{Alpha, Order, PixelLayout};
pub use self::readback::ReadPath;
use self::readback::Reader;
use self::region::Dirt;
pub use self::region::Region;
use crate::Composer;
use crate::resources::{Gpu, view_size};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

type Result<T = ()> = std::result::Result<T, CompositeError>;

/// A stack of layers that live on the GPU, and the picture that they make.
///
/// Only what has changed is drawn again, and only that need be read back. Colours are blended as they are stored,
/// with eight bits a channel, as CPU toolkits do. Index it with a [`LayerId`] to move or fade that layer.
///
/// ```
/// use temblor_canvas::{Color, Image};
/// use temblor_compose::{BlendMode, Compositor, PixelLayout, Region};
///
/// let gpu = temblor_gfx::RenderDevice::headless()?;
/// let mut stack = Compositor::new(&gpu.device, &gpu.queue, [64, 64])?;
/// stack.add(&Image::from_fn(64, 64, |_, _| Color::rgb(200, 100, 50)))?;
/// let shade = stack.add(&Image::from_fn(8, 8, |_, _| Color::rgb(0, 255, 255)))?;
/// stack[&shade].blend = BlendMode::Multiply;
///
/// let mut pixels = vec![0; 64 * 64 * 4];
/// stack.read(&mut pixels, PixelLayout::RGBA)?;
/// assert_eq!(pixels[..4], [0, 100, 50, 255]);
///
/// stack[&shade].position = [2, 0];
/// assert_eq!(stack.read_changes(&mut pixels, PixelLayout::RGBA)?, [Region::new(0, 0, 10, 8)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// Anything that takes a [`LayerId`] panics if another compositor made it.
pub struct Compositor {
    gpu: Gpu,
    picture: wgpu::TextureView,
    background: Color,
    sheets: Vec<Sheet>,
    undrawn: Dirt,
    unread: Dirt,
    mixer: Mixer,
    reader: Reader,
    /// Made when a canvas is first painted.
    composer: Option<Composer>,
}

impl Compositor {
    /// A transparent picture of `size` pixels, with no layers.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, size: [u32; 2]) -> Result<Self> {
        let gpu = Gpu::new(device, queue);
        let whole = || Dirt(vec![Region::whole(size)]);
        Ok(Self {
            picture: texture(&gpu, size)?,
            background: Color::TRANSPARENT,
            sheets: Vec::new(),
            undrawn: whole(),
            unread: whole(),
            mixer: Mixer::new(&gpu),
            reader: Reader::new(&gpu),
            composer: None,
            gpu,
        })
    }

    /// The picture's width and height.
    pub fn size(&self) -> [u32; 2] {
        view_size(&self.picture)
    }

    /// Changes the picture's size, and drops any requests under way. It costs nothing if the size is the same.
    pub fn resize(&mut self, size: [u32; 2]) -> Result {
        if size != self.size() {
            self.picture = texture(&self.gpu, size)?;
            self.reader.cancel().for_each(drop);
            (self.undrawn, self.unread) = Default::default();
            self.soil(Region::whole(size).edges());
        }
        Ok(())
    }

    /// Sets the colour below all layers.
    pub fn set_background(&mut self, color: Color) {
        if std::mem::replace(&mut self.background, color) != color {
            self.soil(Region::whole(self.size()).edges());
        }
    }

    /// Adds a layer on top, from a file that [`Image::open`] has read, say.
    pub fn add(&mut self, image: &Image) -> Result<LayerId> {
        self.add_pixels(image.size().into(), image.bytes(), PixelLayout::RGBA)
    }

    /// Adds a layer on top, from pixels in memory.
    pub fn add_pixels(&mut self, size: [u32; 2], pixels: &[u8], layout: PixelLayout) -> Result<LayerId> {
        let view = texture(&self.gpu, size)?;
        upload(&self.gpu, &view, Region::whole(size), pixels, layout)?;
        Ok(self.push(view))
    }

    /// Adds an overlay on top: a layer of `size` pixels that shows the shapes, sprites and text of `canvas`.
    pub fn add_canvas(&mut self, size: [u32; 2], canvas: &Canvas) -> Result<LayerId> {
        let id = self.push(texture(&self.gpu, size)?);
        if let Err(error) = self.repaint(&id, canvas) {
            self.remove(id);
            return Err(error);
        }
        Ok(id)
    }

    /// Uploads the part of a layer that has changed. `pixels` holds all of the layer, and `changed` is cut to it.
    pub fn update(&mut self, id: &LayerId, changed: Region, pixels: &[u8], layout: PixelLayout) -> Result {
        let Sheet { view, drawn, .. } = &self.sheets[self.place_of(id)];
        let Some(changed) = Region::whole(view_size(view)).within(changed.edges()) else { return Ok(()) };
        upload(&self.gpu, view, changed, pixels, layout)?;
        // Where it was last drawn: if it is elsewhere at the next drawing, all of it is drawn anyway.
        let Some(layer) = drawn else { return Ok(()) };
        let moved = std::array::from_fn(|edge| changed.edges()[edge] + layer.edges()[edge % 2]);
        self.soil(if layer.visible && layer.size == view_size(view) { moved } else { layer.edges() });
        Ok(())
    }

    /// Replaces all that a layer shows with `canvas`.
    pub fn repaint(&mut self, id: &LayerId, canvas: &Canvas) -> Result {
        let (Sheet { view, drawn, .. }, Gpu { device, queue }) = (&self.sheets[self.place_of(id)], &self.gpu);
        let mut encoder = device.create_command_encoder(&Default::default());
        let composer = self.composer.get_or_insert_with(|| Composer::new(device, queue));
        // That smooths edges, and draws in place of what was there.
        composer.set_samples(4);
        let stats = composer.render(&mut encoder, canvas, view);
        queue.submit([encoder.finish()]);
        self.soil(drawn.map_or([0; 4], |layer| layer.edges()));
        if stats.skipped > 0 { Err(CompositeError::Canvas) } else { Ok(()) }
    }

    /// Takes a layer away.
    pub fn remove(&mut self, id: LayerId) {
        if let Some(drawn) = self.sheets.remove(self.place_of(&id)).drawn {
            self.soil(drawn.edges());
        }
    }

    /// Brings the picture up to date without reading it back, for use on the GPU. It is `Rgba8Unorm`.
    pub fn render(&mut self) -> &wgpu::TextureView {
        let encoder = self.draw();
        self.gpu.queue.submit([encoder.finish()]);
        &self.picture
    }

    fn push(&mut self, view: wgpu::TextureView) -> LayerId {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let (id, group) = (NEXT.fetch_add(1, Ordering::Relaxed), self.mixer.group_for(&view));
        self.sheets.push(Sheet { id, layer: Layer::new(view_size(&view)), drawn: None, view, group });
        LayerId(id)
    }

    #[track_caller]
    fn place_of(&self, id: &LayerId) -> usize {
        self.sheets
            .iter()
            .position(|sheet| sheet.id == id.0)
            .expect("a layer belongs to the compositor that made it")
    }

    fn soil(&mut self, edges: [i64; 4]) {
        if let Some(region) = Region::whole(self.size()).within(edges) {
            self.undrawn.add(region);
            self.unread.add(region);
        }
    }

    /// Records the drawing of all that has changed.
    fn draw(&mut self) -> wgpu::CommandEncoder {
        self.sheets.sort_by_key(|sheet| (sheet.layer.level, sheet.id));
        for place in 0..self.sheets.len() {
            let layer = self.sheets[place].layer;
            let before = self.sheets[place].drawn.replace(layer);
            if before != Some(layer) {
                before.iter().chain([&layer]).for_each(|layer| self.soil(layer.edges()));
            }
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let regions = std::mem::take(&mut self.undrawn.0);
        if !regions.is_empty() {
            self.mixer.draw(&mut encoder, &self.picture, &regions, self.background, &self.sheets);
        }
        encoder
    }
}

impl Index<&LayerId> for Compositor {
    type Output = Layer;

    fn index(&self, id: &LayerId) -> &Layer {
        &self.sheets[self.place_of(id)].layer
    }
}

impl IndexMut<&LayerId> for Compositor {
    fn index_mut(&mut self, id: &LayerId) -> &mut Layer {
        let place = self.place_of(id);
        &mut self.sheets[place].layer
    }
}

fn texture(gpu: &Gpu, size: [u32; 2]) -> Result<wgpu::TextureView> {
    let bytes = gpu.device.limits().max_buffer_size;
    if !gpu.holds(size) || u64::from(readback::padded_row(size[0])) * u64::from(size[1]) > bytes {
        return Err(CompositeError::Size { size, side: gpu.longest_side(), bytes });
    }
    Ok(gpu.texture("compositor", size, FORMAT))
}

fn upload(gpu: &Gpu, view: &wgpu::TextureView, part: Region, pixels: &[u8], layout: PixelLayout) -> Result {
    let stride = layout.stride_for(view_size(view), pixels.len())?;
    let (corner, size) = ([part.x, part.y], [part.width, part.height]);
    if layout.is_native()
        && let Ok(short_stride) = u32::try_from(stride)
    {
        gpu.write_texture(
            view,
            corner,
            size,
            &pixels[part.y as usize * stride + part.x as usize * 4..],
            short_stride,
        );
    } else {
        let mut native = Vec::with_capacity(part.area() as usize);
        pixels::rows(part, stride).for_each(|row| layout.decode(&pixels[row], &mut native));
        gpu.write_texture(view, corner, size, native.as_flattened(), part.width * 4);
    }
    Ok(())
}
