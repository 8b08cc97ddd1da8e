//! Models' images as textures, in their own colours or a player's.

use glam::{Vec2, Vec3};
use temblor_assets::{AliasModel, Alpha, Art, Bitmap, Body, Image, SkinImage, SkinPicture};
use temblor_formats::mdl::ModelFlags;
use temblor_formats::{Palette, Picture};
use temblor_gfx::{Key, RenderDevice};
use temblor_mesh::GpuMesh;
use temblor_scene::PlayerColors;
use wgpu::TextureViewDimension::D2Array;

use super::loaded::unwrap_mdl;
use crate::textures::paletted::{self, Coding};
use crate::textures::true_color;

/// The palette rows of a player's shirt and trousers.
pub type Rows = [u8; 2];
/// Those that a skin is painted with.
const PAINTED_ROWS: Rows = [1, 6];

pub fn color_rows(colors: PlayerColors) -> Rows {
    [colors.top % 16, colors.bottom % 16]
}

/// What making a skin takes.
#[derive(Clone, Copy)]
pub struct Tailor<'a> {
    pub gpu: &'a RenderDevice,
    pub layout: &'a wgpu::BindGroupLayout,
    pub palette: &'a Palette,
}

impl Tailor<'_> {
    /// The group for one of a model's images, and for each part the features that wearing it takes.
    pub fn skin(self, model: &AliasModel, image: u32, mesh: &GpuMesh) -> (wgpu::BindGroup, Vec<Key>) {
        let skin = &model.wardrobe.images[image as usize];
        if let Some(art) = skin.files.as_ref().and_then(|files| files.load()) {
            let alphas = alphas_of_parts(model, image, &art.base);
            let (view, _) =
                true_color::upload(self.gpu, &art, alphas.iter().copied().max().unwrap_or(Alpha::Opaque));
            let format = true_color::usable(self.gpu, art.base.format());
            let key = |alpha: Alpha| true_color::key(alpha, art.glow.is_some(), format);
            return (self.group(&view, mesh), alphas.into_iter().map(key).collect());
        }
        let (view, key) = match picture_of(model, skin) {
            Some(picture) => {
                self.paletted(picture, Coding::of(picture, model.flags.contains(ModelFlags::HOLEY)))
            }
            None => (
                self.gpu.texture("skin", D2Array, &[[temblor_gfx::Image::from_fn(1, 1, |_, _| [255; 4])]]),
                Key::NONE,
            ),
        };
        (self.group(&view, mesh), vec![key; mesh.parts().len()])
    }

    /// The same image in a player's colours, unless it has no clothes. It takes the same features.
    pub fn dyed_skin(
        self,
        model: &AliasModel,
        image: u32,
        mesh: &GpuMesh,
        rows: Rows,
    ) -> Option<wgpu::BindGroup> {
        let skin = &model.wardrobe.images[image as usize];
        let view = if let Some(files) = &skin.files {
            let Art { base, glow } = skin.clothes.iter().any(Option::is_some).then(|| files.load())??;
            let mut base = base.into_rgba();
            for (file, row) in skin.clothes.iter().zip(rows) {
                if let Some(cloth) = file.as_ref().and_then(|file| file.load()) {
                    add_cloth(&mut base, &cloth.into_rgba(), self.palette.rgba(shade_in_row(row, 12)));
                }
            }
            let alpha = base.alpha();
            true_color::upload(self.gpu, &Art { base: Bitmap::Rgba(base), glow }, alpha).0
        } else {
            let painted = picture_of(model, skin)?;
            let dye = |&index: &u8| match PAINTED_ROWS.iter().position(|&row| row == index / 16) {
                Some(garment) => shade_in_row(rows[garment], index % 16),
                None => index,
            };
            let dyed = Picture { pixels: painted.pixels.iter().map(dye).collect(), ..*painted };
            self.paletted(&dyed, Coding::of(painted, model.flags.contains(ModelFlags::HOLEY))).0
        };
        Some(self.group(&view, mesh))
    }

    fn paletted(self, picture: &Picture, coding: Coding) -> (wgpu::TextureView, Key) {
        let layers: Vec<[temblor_gfx::Image; 1]> =
            coding.lookups(self.palette).map(|lookup| [paletted::expand(picture, &lookup)]).collect();
        (self.gpu.texture("skin", D2Array, &layers), coding.key())
    }

    fn group(self, view: &wgpu::TextureView, mesh: &GpuMesh) -> wgpu::BindGroup {
        self.gpu.bind_group(self.layout, [view, mesh.table()].map(wgpu::BindingResource::TextureView))
    }
}

fn picture_of<'a>(model: &'a AliasModel, skin: &'a SkinImage) -> Option<&'a Picture> {
    match (&skin.picture, &model.body) {
        (SkinPicture::Own(index), Body::Mdl(mdl)) => Some(&mdl.skin_images[*index]),
        (SkinPicture::Lmp(picture), _) => Some(picture),
        _ => None,
    }
}

/// `shade` runs from dark to light. The palette's second half runs the other way.
fn shade_in_row(row: u8, shade: u8) -> u8 {
    row * 16 + if row < 8 { shade } else { 15 - shade }
}

fn add_cloth(base: &mut Image, cloth: &Image, color: [u8; 4]) {
    let size = Vec2::new(base.width as f32, base.height as f32);
    *base = Image::from_fn(base.size(), |x, y| {
        let (mut pixel, added) =
            (base.pixel(x, y), texel_at(cloth, (Vec2::new(x as f32, y as f32) + 0.5) / size));
        for channel in 0..3 {
            let share =
                u32::from(added[channel]) * u32::from(added[3]) * u32::from(color[channel]) / (255 * 255);
            pixel[channel] = pixel[channel].saturating_add(share as u8);
        }
        pixel
    });
}

fn texel_at(image: &Image, uv: Vec2) -> [u8; 4] {
    let texel = (uv.fract_gl() * Vec2::new(image.width as f32, image.height as f32)).as_uvec2();
    image.pixel(texel.x.min(image.width - 1), texel.y.min(image.height - 1))
}

/// What the image's alpha means for each part that wears it.
///
/// Many solid skins have soft edges round their islands, and a part that blends cannot hide its own far side. So only
/// one that is soft in the midst of a quarter of its triangles does.
fn alphas_of_parts(model: &AliasModel, image: u32, bitmap: &Bitmap) -> Vec<Alpha> {
    let pixels = match bitmap {
        Bitmap::Rgba(image) => image,
        Bitmap::Blocks(blocks) => &blocks.decode(),
    };
    // Some programs save an unused alpha channel as zeros.
    let most =
        if pixels.pixels().iter().all(|&[.., alpha]| alpha == 0) { Alpha::Opaque } else { pixels.alpha() };
    let of_triangles = |uvs: &[Vec2], triangles: &[[u32; 3]]| {
        let is_soft = |corners: &&[u32; 3]| {
            let [a, b, c] = corners.map(|corner| uvs.get(corner as usize).copied().unwrap_or_default());
            let inside = [Vec3::new(4.0, 1.0, 1.0), Vec3::new(1.0, 4.0, 1.0), Vec3::new(1.0, 1.0, 4.0)];
            let alphas =
                inside.map(|share| texel_at(pixels, (a * share.x + b * share.y + c * share.z) / 6.0)[3]);
            alphas.iter().any(|alpha| (8..248).contains(alpha))
        };
        if triangles.iter().filter(is_soft).count() * 4 >= triangles.len() {
            Alpha::Soft
        } else {
            Alpha::Cutout
        }
    };
    let of_part = |part: usize| match &model.body {
        _ if model.wardrobe.outfits.iter().all(|outfit| outfit[part] != image) => Alpha::Opaque,
        _ if most != Alpha::Soft => most,
        Body::Mdl(_) if model.flags.contains(ModelFlags::HOLEY) => Alpha::Cutout,
        Body::Mdl(mdl) => {
            let (uvs, triangles) = unwrap_mdl(mdl);
            of_triangles(&uvs, &triangles)
        }
        Body::Mesh(model) => {
            let (mesh, own) = (&model.mesh, &model.mesh.parts[part]);
            of_triangles(&mesh.uvs, &mesh.triangles[own.start as usize..own.end as usize])
        }
    };
    (0..model.wardrobe.outfits[0].len()).map(of_part).collect()
}
