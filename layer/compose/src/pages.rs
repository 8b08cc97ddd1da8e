use temblor_canvas::{Atlas, Image, Placement, Slot, UVec2};

use crate::Stats;

/// 4 MiB a page: enough for the whole interface of a small game.
const PAGE_SIDE: u32 = 1024;

/// The atlas, and a texture for each of its pages.
pub(crate) struct Pages {
    atlas: Atlas,
    layout: wgpu::BindGroupLayout,
    textures: Vec<Option<Page>>,
    /// Bound while only plain fills are drawn.
    blank: Page,
}

struct Page {
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
}

impl Pages {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("canvas page"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: false },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                count: None,
            }],
        });
        let atlas = Atlas::new(PAGE_SIDE, device.limits().max_texture_dimension_2d);
        Self { atlas, blank: Page::new(device, &layout, UVec2::ONE), layout, textures: Vec::new() }
    }

    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    pub fn binding(&self, page: Option<usize>) -> &wgpu::BindGroup {
        &page.and_then(|page| self.textures[page].as_ref()).unwrap_or(&self.blank).binding
    }

    pub fn count(&self) -> usize {
        self.textures.iter().flatten().count()
    }

    pub fn sweep(&mut self) {
        self.atlas.sweep();
        for (page, texture) in self.textures.iter_mut().enumerate() {
            texture.take_if(|_| self.atlas.page_size(page).is_none());
        }
    }

    /// Where `image` is, uploading it if it is new.
    pub fn slot(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        image: &Image,
        stats: &mut Stats,
    ) -> Option<Slot> {
        let slot = match self.atlas.place(image)? {
            Placement::Known(slot) => return Some(slot),
            Placement::New(slot) => slot,
        };
        let page_size = self.atlas.page_size(slot.page)?;
        self.textures.resize_with(self.textures.len().max(slot.page + 1), || None);
        let page = self.textures[slot.page].get_or_insert_with(|| Page::new(device, &self.layout, page_size));
        let origin = wgpu::Origin3d { x: slot.corner.x, y: slot.corner.y, z: 0 };
        queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..page.texture.as_image_copy() },
            image.bytes(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * image.size().x), ..Default::default() },
            extent(image.size()),
        );
        stats.images_uploaded += 1;
        stats.bytes_uploaded += image.bytes().len() as u64;
        Some(slot)
    }
}

impl Page {
    fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, size: UVec2) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("canvas page"),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&Default::default());
        let binding = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("canvas page"),
            layout,
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            }],
        });
        Self { texture, binding }
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
