//! What the program can reach of the rest of the engine.

use temblor_assets::Assets;
use temblor_canvas::{BitmapFont, Image, Rect, Vec2};
use temblor_client::Status;
use temblor_console::Console;

/// The engine around the program, lent for one call.
pub struct Context<'a> {
    /// The client's state.
    pub status: &'a Status,
    /// Its `log.time` is the program's `cltime`.
    pub console: &'a mut Console,
    /// Where the program comes from.
    pub assets: &'a Assets,
    /// What it draws with.
    pub gallery: &'a mut (dyn Gallery + 'static),
}

/// The game's 2D art.
pub trait Gallery {
    /// The console's font.
    fn font(&self) -> &BitmapFont;

    /// The picture in the lump `name` of `gfx.wad`.
    fn lump(&mut self, assets: &Assets, name: &str) -> Option<Picture>;

    /// The picture in the file that is called `stem`, but for its extension.
    fn file(&mut self, assets: &Assets, stem: &str) -> Option<Picture>;
}

/// An image, and the size that layouts take it to have. A replacement has more texels than that.
#[derive(Debug, Clone)]
pub struct Picture {
    /// Its texels.
    pub image: Image,
    /// Its size in the units of the interface.
    pub size: Vec2,
}

impl Picture {
    /// The texels that show `part`, which is in the units of [`Picture::size`].
    pub fn texels(&self, part: Rect) -> Rect {
        let density = self.image.size().as_vec2() / self.size;
        Rect { min: part.min * density, max: part.max * density }
    }
}
