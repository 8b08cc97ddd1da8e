//! Materials, and meshes that wear them.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec3, Vec4};
use temblor_gfx::{Image, Key, RenderDevice, Slot};
use wgpu::{BindingResource, ShaderStages, TextureViewDimension};

use crate::GpuMesh;
use crate::error::{Error, fits};
use crate::variation::{ALPHA, BLENDS, CUTS_OUT, SHINY, TEXTURED, TWO_SIDED, UNLIT};

/// What a surface's opacity does. That is the product of its colour's, its texture's and its vertices'.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Alpha {
    /// Nothing.
    #[default]
    Opaque,
    /// Where it is below this, there is a hole.
    Cutout(f32),
    /// It mixes the surface with what is behind. Such parts are drawn from far to near by their models' centres.
    Blend,
}

/// How a surface looks. The default is white and matt.
#[derive(Debug, Clone, PartialEq)]
pub struct Material {
    /// Linear colour and opacity, not premultiplied.
    pub color: Vec4,
    /// Multiplies the colour. It is premultiplied, as every [`Image`] is; it repeats, and is given mips.
    pub texture: Option<Arc<Image>>,
    /// Light that it gives off.
    pub emission: Vec3,
    /// The strength of highlights.
    pub specular: f32,
    /// How tight highlights are: 8 is broad, and 256 glassy.
    pub shininess: f32,
    /// What opacity does.
    pub alpha: Alpha,
    /// Whether its back is drawn too.
    pub two_sided: bool,
    /// Whether it shows its colour whatever the light.
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: Vec4::ONE,
            texture: None,
            emission: Vec3::ZERO,
            specular: 0.0,
            shininess: 32.0,
            alpha: Alpha::Opaque,
            two_sided: false,
            unlit: false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Part {
    pub key: Key,
    pub group: wgpu::BindGroup,
}

/// A mesh with a material on each part. Clones share it.
#[derive(Debug, Clone)]
pub struct Model(pub(crate) Arc<(GpuMesh, Vec<Part>)>);

impl Model {
    pub(crate) fn layout(gpu: &RenderDevice) -> wgpu::BindGroupLayout {
        let slots = [
            (ShaderStages::VERTEX_FRAGMENT, Slot::Uniform),
            (ShaderStages::FRAGMENT, Slot::Texture(TextureViewDimension::D2)),
            (ShaderStages::VERTEX, Slot::IntegerTexture),
        ];
        gpu.bind_group_layout("material", &slots)
    }

    /// Uploads a material for each of the mesh's parts, or one for all. Parts with the same `Arc` share a texture.
    pub fn new(gpu: &RenderDevice, mesh: GpuMesh, materials: &[Material]) -> Result<Self, Error> {
        let count = mesh.parts().len();
        if materials.len() != count && materials.len() != 1 {
            return Err(Error::Materials { materials: materials.len(), parts: count });
        }
        let (layout, white) = (Self::layout(gpu), Arc::new(Image::from_fn(1, 1, |_, _| [255; 4])));
        let mut textures: HashMap<*const Image, wgpu::TextureView> = HashMap::new();
        let mut parts = Vec::new();
        for material in materials.iter().cycle().take(count) {
            let image = material.texture.as_ref().unwrap_or(&white);
            if image.pixels.is_empty() || image.pixels.len() != image.width as usize * image.height as usize {
                return Err(Error::Texture(image.width, image.height));
            }
            let limit = gpu.device.limits().max_texture_dimension_2d.into();
            fits("pixels along a texture's side", image.width.max(image.height) as usize, limit)?;
            let texture = textures.entry(Arc::as_ptr(image)).or_insert_with(|| {
                gpu.texture("material", TextureViewDimension::D2, &[Image::clone(image).with_mips()])
            });
            let (alpha, cutoff) = match material.alpha {
                Alpha::Opaque => (0, 0.0),
                Alpha::Cutout(cutoff) => (CUTS_OUT, cutoff),
                Alpha::Blend => (BLENDS, 0.0),
            };
            let shine = Vec4::new(material.specular, material.shininess.max(1.0), 0.0, 0.0);
            let rows = [material.color, material.emission.extend(cutoff), shine];
            let uniform = gpu.buffer("material", &rows, wgpu::BufferUsages::UNIFORM);
            let views = [&*texture, mesh.table()].map(BindingResource::TextureView);
            let key = (mesh.key.with(TEXTURED, mesh.key.has(TEXTURED) && material.texture.is_some()))
                .with(ALPHA, alpha)
                .with(UNLIT, material.unlit)
                .with(SHINY, material.specular > 0.0)
                .with(TWO_SIDED, material.two_sided);
            parts.push(Part {
                key,
                group: gpu.bind_group(&layout, [uniform.as_entire_binding()].into_iter().chain(views)),
            });
        }
        Ok(Self(Arc::new((mesh, parts))))
    }

    /// Its mesh.
    pub fn mesh(&self) -> &GpuMesh {
        &self.0.0
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.0.1
    }
}
