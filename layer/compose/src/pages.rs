//! The atlas on the GPU.

use temblor_canvas::backend::{Atlas, Placement, Slot};
use temblor_canvas::{Image, UVec2};

use crate::Stats;
use crate::resources::{Gpu, SAMPLED_AND_COPIED, view_size};

/// A page starts at 4 MiB: enough for the whole interface of a small game.
const FIRST_SIDE: u32 = 1024;

/// The atlas, and textures for each of its pages.
pub(crate) struct Pages {
    gpu: Gpu,
    atlas: Atlas,
    layout: wgpu::BindGroupLayout,
    pages: Vec<Option<Page>>,
    /// Stands in for a page's normals until it has some.
    blank: wgpu::TextureView,
    /// Bound while only plain colours are drawn.
    no_page: wgpu::BindGroup,
}

struct Page {
    size: UVec2,
    colors: wgpu::TextureView,
    normals: Option<wgpu::TextureView>,
    binding: wgpu::BindGroup,
}

/// The layout of bind group 0.
pub(crate) fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entries = &[0, 1].map(|binding| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::FRAGMENT,
        ty: wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        },
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("canvas page"), entries })
}

impl Pages {
    pub fn new(gpu: &Gpu) -> Self {
        let (layout, blank) = (layout(&gpu.device), texture(gpu, UVec2::ONE));
        Self {
            gpu: gpu.clone(),
            atlas: Atlas::new(FIRST_SIDE, gpu.longest_side()),
            no_page: gpu.group(&layout, [&blank; 2].map(wgpu::BindingResource::TextureView)),
            layout,
            pages: Vec::new(),
            blank,
        }
    }

    pub fn binding(&self, page: Option<usize>) -> &wgpu::BindGroup {
        page.and_then(|page| self.pages.get(page)?.as_ref()).map_or(&self.no_page, |page| &page.binding)
    }

    pub fn count(&self) -> usize {
        self.pages.iter().flatten().count()
    }

    pub fn sweep(&mut self) {
        self.atlas.sweep();
        for (index, page) in self.pages.iter_mut().enumerate() {
            page.take_if(|_| self.atlas.page_size(index).is_none());
        }
    }

    /// An image that stands for `view`.
    pub fn adopt(&mut self, view: &wgpu::TextureView) -> Image {
        let size = UVec2::from(view_size(view));
        let image = Image::placeholder(size.x, size.y);
        let slot = self.atlas.place_alone(&image);
        self.keep(slot.page, size, view.clone(), None);
        image
    }

    /// Where `image` is, uploading it if it is new.
    pub fn slot(&mut self, image: &Image, stats: &mut Stats) -> Option<Slot> {
        let slot = match self.atlas.place(image)? {
            Placement::Known(slot) => return Some(slot),
            Placement::New(slot) => slot,
        };
        let normals = image.normals().map(Image::bytes).filter(|bytes| !bytes.is_empty());
        self.make_room(slot.page, self.atlas.page_size(slot.page)?, normals.is_some());
        let page = self.pages[slot.page].as_ref()?;
        let mut write = |view: &wgpu::TextureView, bytes: &[u8]| {
            self.gpu.write_texture(view, slot.corner.into(), image.size().into(), bytes, 4 * image.size().x);
            stats.bytes_uploaded += bytes.len() as u64;
        };
        write(&page.colors, image.bytes());
        match (&page.normals, normals) {
            (Some(view), Some(bytes)) => write(view, bytes),
            // The room may have been that of an image with normals.
            (Some(view), None) => write(view, &vec![0; image.bytes().len()]),
            (None, _) => {}
        }
        stats.images_uploaded += 1;
        Some(slot)
    }

    /// Brings a page's textures to `size`, keeping what they hold.
    fn make_room(&mut self, index: usize, size: UVec2, needs_normals: bool) {
        let old = self.pages.get(index).and_then(Option::as_ref);
        if old.is_some_and(|old| old.size == size && (old.normals.is_some() || !needs_normals)) {
            return;
        }
        let grown = |old: Option<&wgpu::TextureView>| match old {
            Some(old) if view_size(old) == size.to_array() => old.clone(),
            Some(old) => {
                let (new, mut encoder) =
                    (texture(&self.gpu, size), self.gpu.device.create_command_encoder(&Default::default()));
                let [from, to] = [old, &new].map(|view| view.texture().as_image_copy());
                encoder.copy_texture_to_texture(from, to, old.texture().size());
                self.gpu.queue.submit([encoder.finish()]);
                new
            }
            None => texture(&self.gpu, size),
        };
        let old_normals = old.and_then(|old| old.normals.as_ref());
        let normals = (needs_normals || old_normals.is_some()).then(|| grown(old_normals));
        self.keep(index, size, grown(old.map(|old| &old.colors)), normals);
    }

    fn keep(
        &mut self,
        index: usize,
        size: UVec2,
        colors: wgpu::TextureView,
        normals: Option<wgpu::TextureView>,
    ) {
        let views = [&colors, normals.as_ref().unwrap_or(&self.blank)];
        let binding = self.gpu.group(&self.layout, views.map(wgpu::BindingResource::TextureView));
        self.pages.resize_with(self.pages.len().max(index + 1), || None);
        self.pages[index] = Some(Page { size, colors, normals, binding });
    }
}

fn texture(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    gpu.texture_for(SAMPLED_AND_COPIED, "canvas page", size.into(), wgpu::TextureFormat::Rgba8Unorm, 1)
}
