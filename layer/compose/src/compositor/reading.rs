//! The ways to get a compositor's picture.

use temblor_canvas::Image;

use super::{CompositeError, Compositor, PixelLayout, ReadPath, Region, Result};

impl Compositor {
    /// How many [requests](Self::request) can be under way.
    pub const MOST_REQUESTS: usize = 3;

    /// Waits for the picture, and writes all of it into `pixels`.
    pub fn read(&mut self, pixels: &mut [u8], layout: PixelLayout) -> Result {
        layout.stride_for(self.size(), pixels.len())?;
        self.mark_unread();
        self.read_changes(pixels, layout).map(drop)
    }

    /// Waits for the picture, and writes what has changed since it was last read into `pixels`, which hold the rest
    /// already. Returns the rectangles written, which do not overlap. It takes the place of any requests under way.
    pub fn read_changes(&mut self, pixels: &mut [u8], layout: PixelLayout) -> Result<Vec<Region>> {
        layout.stride_for(self.size(), pixels.len())?;
        self.reader.cancel().for_each(|region| self.unread.add(region));
        self.request(layout);
        self.collect(pixels)
    }

    /// Waits for the picture, and returns it as an image, to [`save`](Image::save), say. This does not count as a
    /// reading: the next [`read_changes`](Self::read_changes) writes everything.
    pub fn to_image(&mut self) -> Result<Image> {
        let mut pixels = vec![0; Region::whole(self.size()).area() as usize * 4];
        self.read(&mut pixels, PixelLayout::RGBA)?;
        self.mark_unread();
        let [width, height] = self.size();
        Ok(Image::from_premultiplied(width, height, &pixels).expect("the buffer was made for this size"))
    }

    /// Makes the next reading write everything, as it must into a buffer that is new.
    pub fn mark_unread(&mut self) {
        self.unread.add(Region::whole(self.size()));
    }

    /// Starts drawing and fetching what has changed, and returns at once. Layers can be changed meanwhile.
    ///
    /// If [`MOST_REQUESTS`](Self::MOST_REQUESTS) are still to be collected it returns `false`, and leaves the changes
    /// for the next request.
    pub fn request(&mut self, layout: PixelLayout) -> bool {
        let has_room = self.pending() < Self::MOST_REQUESTS;
        if has_room {
            let encoder = self.draw();
            self.reader.request(encoder, &self.picture, &std::mem::take(&mut self.unread.0), layout);
        }
        has_room
    }

    /// How many requests are still to be collected.
    pub fn pending(&self) -> usize {
        self.reader.pending()
    }

    /// Waits for the oldest request, writes it into `pixels` and returns the rectangles written.
    /// With no request under way, there are none.
    pub fn collect(&mut self, pixels: &mut [u8]) -> Result<Vec<Region>> {
        self.reader.collect(pixels, self.size(), true).map(Option::unwrap_or_default)
    }

    /// Does what [`collect`](Self::collect) does if the oldest request is ready, and never waits.
    pub fn try_collect(&mut self, pixels: &mut [u8]) -> Result<Option<Vec<Region>>> {
        self.reader.collect(pixels, self.size(), false)
    }

    /// How pixels come back. It starts as [`ReadPath::best_for`] the device.
    pub fn read_path(&self) -> ReadPath {
        self.reader.path
    }

    /// Chooses how pixels come back. Both ways give the same bytes.
    pub fn set_read_path(&mut self, path: ReadPath) -> Result {
        if path == ReadPath::Direct
            && !self.gpu.device.features().contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS)
        {
            return Err(CompositeError::NotMappable);
        }
        self.reader.path = path;
        Ok(())
    }
}
