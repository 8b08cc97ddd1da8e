//! Decodes and uploads the replacements of maps' textures, each straight into its layer, on all cores.

use rayon::prelude::*;
use temblor_assets::{Art, ArtFiles, Bitmap, Image, LayerShape};
use temblor_formats::bsp::{Texture, TextureKind};
use temblor_formats::{Palette, Picture};
use temblor_gfx::{Key, RenderDevice};

use super::forms::{self, Form, Group, Role};
use crate::textures::paletted::Coding;
use crate::textures::true_color;
use crate::variation::WARP;

/// Textures that can stand in for each other, and so share an array.
pub struct Family<'a> {
    pub map: usize,
    pub members: Vec<Member<'a>>,
}

pub struct Member<'a> {
    /// In its map.
    pub index: u32,
    pub texture: &'a Texture,
    pub files: Option<&'a ArtFiles>,
}

/// An array on the GPU.
pub struct Uploaded<'a> {
    pub view: wgpu::TextureView,
    pub key: Key,
    pub layers_each: u32,
    pub families: Vec<Seated<'a>>,
}

pub struct Seated<'a> {
    pub family: Family<'a>,
    pub first_layer: u32,
    pub repeats: [u32; 2],
}

/// Uploads the families that have a replacement, and gives back the rest. One with a file that turns out to be
/// damaged starts again without it.
pub fn upload<'a>(
    gpu: &RenderDevice,
    palette: &Palette,
    mut pending: Vec<Family<'a>>,
    max_layers: usize,
) -> (Vec<Uploaded<'a>>, Vec<Family<'a>>) {
    let (mut arrays, mut plain) = (Vec::new(), Vec::new());
    while !pending.is_empty() {
        plain.extend(pending.extract_if(.., |family| family.members.iter().all(|own| own.files.is_none())));
        let mut round = allot(gpu, std::mem::take(&mut pending), max_layers);
        let fill = |(array, shape): &mut (Uploaded<'a>, LayerShape)| {
            let Uploaded { view, layers_each, families, .. } = array;
            let whole: Vec<_> = families
                .par_iter_mut()
                .map(|own| own.write(gpu, palette, view, *layers_each, *shape))
                .collect();
            let mut whole = whole.into_iter();
            families.extract_if(.., |_| whole.next() == Some(false)).map(|own| own.family).collect::<Vec<_>>()
        };
        pending = round.par_iter_mut().flat_map_iter(fill).collect();
        arrays.extend(round.into_iter().map(|(array, _)| array).filter(|array| !array.families.is_empty()));
    }
    (arrays, plain)
}

/// Makes empty arrays, and gives each family its layers.
fn allot<'a>(
    gpu: &RenderDevice,
    families: Vec<Family<'a>>,
    max_layers: usize,
) -> Vec<(Uploaded<'a>, LayerShape)> {
    let own_forms: Vec<_> = families.iter().map(|family| family.form(gpu)).collect();
    let counted = own_forms.iter().zip(&families).map(|(&form, family)| (form, family.members.len()));
    let groups = forms::group(counted, gpu.device.limits().max_texture_dimension_2d);
    let mut families: Vec<_> = families.into_iter().map(Some).collect();
    let mut arrays = Vec::new();
    for Group { form, size, members } in groups {
        let shape = LayerShape { format: form.format, alpha: form.role.alpha(), ..LayerShape::plain(size) };
        let max_layers = max_layers.min(Form { size, ..form }.most_layers());
        let layers_of = |family: &Family<'_>| family.members.len() * form.layers_each();
        let mut waiting =
            members.indices.iter().filter_map(|&at| Some((families[at].take()?, at))).peekable();
        while waiting.peek().is_some() {
            let (mut seated, mut layers) = (Vec::new(), 0);
            while let Some((family, at)) =
                waiting.next_if(|(family, _)| layers == 0 || layers + layers_of(family) <= max_layers)
            {
                let first_layer = layers as u32;
                layers += layers_of(&family);
                seated.push(Seated { family, first_layer, repeats: form.repeats(own_forms[at].size) });
            }
            let array = Uploaded {
                view: true_color::empty(gpu, shape, layers as u32),
                key: true_color::key(shape.alpha, form.glows, form.format)
                    .with(WARP, form.role == Role::Liquid),
                layers_each: form.layers_each() as u32,
                families: seated,
            };
            arrays.push((array, shape));
        }
    }
    arrays
}

impl Seated<'_> {
    /// Returns whether every file could be read, and forgets those that could not.
    fn write(
        &mut self,
        gpu: &RenderDevice,
        palette: &Palette,
        view: &wgpu::TextureView,
        layers_each: u32,
        shape: LayerShape,
    ) -> bool {
        let shape = LayerShape { repeats: self.repeats, ..shape };
        let write = |(at, member): (usize, &mut Member<'_>)| {
            let art = member.files.map_or_else(|| Some(member.original(palette)), ArtFiles::load);
            match &art {
                Some(art) => {
                    true_color::write_art(gpu, view, self.first_layer + at as u32 * layers_each, art, shape)
                }
                None => member.files = None,
            }
            gpu.flush_uploads();
            art.is_some()
        };
        self.family.members.par_iter_mut().enumerate().map(write).filter(|whole| !whole).count() == 0
    }
}

impl Family<'_> {
    fn form(&self, gpu: &RenderDevice) -> Form {
        let each = self.members.iter().map(|member| member.form(gpu));
        let widen = |one: Form, other: Form| Form {
            role: one.role,
            format: one.format.filter(|_| (one.format, one.size) == (other.format, other.size)),
            glows: one.glows || other.glows,
            size: [0, 1].map(|axis| one.size[axis].max(other.size[axis])),
        };
        each.fold(self.members[0].form(gpu), widen)
    }
}

impl Member<'_> {
    fn form(&self, gpu: &RenderDevice) -> Form {
        let role = match self.texture.kind {
            TextureKind::Fence => Role::Fence,
            TextureKind::Liquid(_) => Role::Liquid,
            TextureKind::Solid | TextureKind::Sky => Role::Wall,
        };
        let Some(ArtFiles { base, glow, .. }) = self.files else {
            let picture = &self.texture.picture;
            return Form {
                role,
                format: None,
                glows: self.has_fullbrights(),
                size: [picture.width, picture.height],
            };
        };
        let format = true_color::usable(gpu, base.format);
        let size = true_color::size_for(format, base.size, glow.as_ref().map(|glow| glow.size));
        Form { role, format, glows: glow.is_some(), size }
    }

    fn has_fullbrights(&self) -> bool {
        Coding::of(&self.texture.picture, false).glows
    }

    /// The map's own picture, for a frame of an animation that a pack leaves out. Only walls are animated.
    fn original(&self, palette: &Palette) -> Art {
        let Picture { width, height, ref pixels } = self.texture.picture;
        let part = |glowing: bool| {
            let is_in = |index: u8| (index >= Palette::FIRST_FULLBRIGHT) == glowing;
            let rgba = pixels
                .iter()
                .flat_map(|&index| if is_in(index) { palette.rgba(index) } else { [0, 0, 0, 255] });
            Bitmap::Rgba(Image { width, height, rgba: rgba.collect() })
        };
        Art { base: part(false), glow: self.has_fullbrights().then(|| part(true)) }
    }
}
