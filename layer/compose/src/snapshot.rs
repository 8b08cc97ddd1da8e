use temblor_canvas::{Canvas, Image};
use temblor_gfx::{Error, Offscreen, RenderDevice};

use crate::Composer;

/// Draws `canvas` on a transparent picture of `size` pixels, with smooth edges, and waits for the result.
///
/// It sets up everything afresh. For many pictures keep a [`Composer`], and use [`Composer::snapshot`].
pub fn snapshot(gpu: &RenderDevice, canvas: &Canvas, size: [u32; 2]) -> Result<Image, Error> {
    let mut composer = Composer::new(&gpu.device, &gpu.queue);
    composer.set_samples(4);
    composer.snapshot(gpu, canvas, size)
}

impl Composer {
    /// Draws `canvas` on a transparent picture of `size` pixels, and waits for the result. `gpu` is the composer's.
    pub fn snapshot(&mut self, gpu: &RenderDevice, canvas: &Canvas, size: [u32; 2]) -> Result<Image, Error> {
        let screen = Offscreen::new(gpu, size, Offscreen::FORMAT)?;
        let mut encoder = gpu.encoder();
        let stats = self.render(&mut encoder, canvas, &screen.target.view);
        gpu.submit(encoder);
        if stats.skipped > 0 {
            return Err(Error::TooLarge("an image on the canvas, or the number of its shapes,"));
        }
        let picture = screen.read(gpu)?;
        Image::from_premultiplied(picture.width, picture.height, picture.bytes())
            .ok_or(Error::TooLarge("the picture"))
    }
}
