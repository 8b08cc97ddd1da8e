//! Showing a picture in a window of another size.

use temblor_canvas::{Canvas, Color, Image, Rect, UVec2, Vec2};
use temblor_compose::Composer;
use temblor_gfx::{Error, Offscreen, RenderDevice, Target};

/// The picture, and what lays it over black.
pub struct Framer {
    pub picture: Offscreen,
    composer: Composer,
    /// The picture with sharp texels, and with smooth ones.
    images: [Image; 2],
    canvas: Canvas,
}

impl Framer {
    /// The one in `slot`, with a picture of this size and format.
    pub fn reuse<'a>(
        slot: &'a mut Option<Self>,
        gpu: &RenderDevice,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Result<&'a mut Self, Error> {
        if let Some(kept) = slot.take().filter(|old| old.picture.target.size == size) {
            return Ok(slot.insert(kept));
        }
        let picture = Offscreen::new(gpu, size, format)?;
        let mut composer = Composer::new(&gpu.device, &gpu.queue);
        let image = composer.adopt(&picture.target.view);
        let images = [image.clone(), image.smooth()];
        Ok(slot.insert(Self { picture, composer, images, canvas: Canvas::default() }))
    }

    /// Shows the picture in `area` of `window`. Only a whole multiple keeps sharp texels even.
    pub fn show(&mut self, gpu: &RenderDevice, window: &Target, area: Rect) {
        let scale = area.size() / UVec2::from(self.picture.target.size).as_vec2();
        let image = &self.images[usize::from(scale.fract() != Vec2::ZERO)];
        self.canvas.clear();
        self.canvas.painter().stretch(image, image.bounds(), area, Color::WHITE);
        self.composer.prepare(&self.canvas, window.size);
        let mut encoder = gpu.encoder();
        self.composer.draw(&mut window.begin_pass(&mut encoder, Some(wgpu::Color::BLACK)), window.format);
        gpu.submit(encoder);
    }
}
