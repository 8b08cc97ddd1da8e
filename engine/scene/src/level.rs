//! The models that a frame's entities refer to.

use std::sync::Arc;

use temblor_assets::{Model, Replacements};
use temblor_formats::{Bsp, Palette};

/// An index in [`Level::models`].
pub type ModelId = u32;

/// A map and every model that may be drawn in it. It never changes: a renderer uploads it when the `Arc` is a
/// new one, and may keep what it made of any map or model whose own `Arc` is the same as before.
#[derive(Debug, Clone)]
pub struct Level {
    pub palette: Arc<Palette>,
    pub world: Arc<Bsp>,
    /// In the server's order, where 0 is no model and 1 the world, then those that the client adds for beams.
    pub models: Vec<Option<Model>>,
    /// For the textures and sprites among them.
    pub replacements: Replacements,
}

impl Level {
    /// The model `id`, if there is one.
    #[inline]
    pub fn model(&self, id: ModelId) -> Option<&Model> {
        self.models.get(id as usize)?.as_ref()
    }
}
