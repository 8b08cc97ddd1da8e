//! The textures behind a target.

use wgpu::{TextureFormat, TextureView};

use super::TargetOptions;
use crate::resources::{Gpu, begin_pass};

/// What a target holds.
#[derive(Clone, PartialEq)]
pub(super) enum Content {
    /// One colour, which is in no texture yet: the next pass can clear to it for nothing.
    Plain([f32; 4]),
    In(TextureView),
}

/// A pass cannot read what it draws to, so a target that is both takes turns between two textures.
pub(super) struct Store {
    pub size: [u32; 2],
    pub format: TextureFormat,
    pub content: Content,
    textures: [Option<TextureView>; 2],
}

impl Store {
    /// The store for a new run: `old`, if that fits.
    pub fn renew(old: Option<Self>, options: &TargetOptions, size: [u32; 2]) -> Self {
        let format = if options.float { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8Unorm };
        let content = Content::Plain([0.0; 4]);
        match old.filter(|old| old.size == size && old.format == format) {
            Some(old) if options.keep => old,
            Some(old) => Self { content, ..old },
            None => Self { size, format, content, textures: [None, None] },
        }
    }

    pub fn view(&self) -> Option<&TextureView> {
        match &self.content {
            Content::In(view) => Some(view),
            Content::Plain(_) => None,
        }
    }

    /// A texture with its content.
    pub fn readable(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) -> TextureView {
        match self.content {
            Content::In(ref view) => view.clone(),
            Content::Plain(color) => {
                let view = self.writable(gpu, false);
                begin_pass(encoder, &view, Some(color));
                self.content = Content::In(view.clone());
                view
            }
        }
    }

    /// The texture to draw to next: that with its content if possible, which it is not while that `is_read`.
    pub fn writable(&mut self, gpu: &Gpu, is_read: bool) -> TextureView {
        let held =
            self.view().and_then(|view| self.textures.iter().position(|own| own.as_ref() == Some(view)));
        let place = held.map_or(0, |held| held ^ usize::from(is_read));
        self.textures[place]
            .get_or_insert_with(|| gpu.texture("chain target", self.size, self.format))
            .clone()
    }
}
