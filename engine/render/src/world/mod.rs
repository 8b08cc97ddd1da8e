//! The map, its doors and lifts, and the items that are maps of their own.
//!
//! At load, all their faces go into static buffers, in chunks of up to 32 of one kind. Each frame the
//! CPU lists the chunks that may be in view, nearest first (`brushes.rs`), and a compute pass tests their faces
//! one by one and writes the indices of a few indirect draws (`cull.rs`).

mod brushes;
mod buffers;
mod chunks;
mod cull;
mod forms;
mod geometry;
mod items;
mod lightmaps;
mod lists;
mod replaced;
mod textures;
mod tree;
mod visibility;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use temblor_assets::Model;
use temblor_formats::Bsp;
use temblor_formats::bsp::Liquid;
use temblor_gfx::{Error, Key, RenderDevice};
use temblor_scene::{Level, Scene, Settings};
use wgpu::BindingResource;

pub use brushes::{BrushMaterial, Brushes};
pub use chunks::bounds;
pub use cull::Round;
pub use geometry::BUFFERS;
pub use lists::Lists;
pub use textures::ANIMATION_BYTES;

use crate::camera::Camera;
use crate::lighting::Member;
use crate::sight::Mood;
use crate::variation::{BLEND, LIGHTS, LightSearch, MOLTEN, Program, ROOM_LIT, STYLES, Variation};
use buffers::{Buffers, Geometry};
use chunks::FaceKind;
use geometry::{Chunk, Source};
use lightmaps::Atlas;
use textures::Textures;
use tree::Tree;
use visibility::Visibility;

/// All of a level's brush models on the GPU.
pub struct World {
    /// The world first.
    maps: Vec<Arc<Bsp>>,
    textures: Textures,
    /// One for each texture array.
    groups: Vec<wgpu::BindGroup>,
    pub lightmap_texel: f32,
    pub lightmaps: wgpu::TextureView,
    atlas: Atlas,
    /// That of a map with no lightmaps, while its lamps light it.
    pub least_light: Option<Vec3>,
    buffers: Buffers,
    chunks: Vec<Chunk>,
    /// Over the world's own chunks.
    tree: Tree,
    /// The chunks of each map's models. The world's own come first.
    models: Vec<Vec<Range<usize>>>,
    /// The chunks of each of the level's models.
    chunks_by_id: Vec<Range<usize>>,
    /// In step with those: the centres of the ones that are items.
    item_centres: Vec<Option<Vec3>>,
    visibility: Visibility,
}

impl World {
    pub fn new(gpu: &RenderDevice, layout: &wgpu::BindGroupLayout, level: &Level) -> Result<Self, Error> {
        let (maps, limits) = (maps_of(level), gpu.device.limits());
        check_size(&maps)?;
        let (textures, atlas) = rayon::join(
            || Textures::new(gpu, &maps, level),
            || Atlas::new(&maps, limits.max_texture_dimension_2d),
        );
        let (textures, atlas) = (textures?, atlas?);
        let upload_textures = || {
            let lightmaps = atlas.upload(gpu, &maps);
            let arrays = textures.arrays.par_iter().map(|array| array.upload(gpu, &maps, level));
            let groups = arrays
                .map(|array| gpu.bind_group(layout, [&array, &lightmaps].map(BindingResource::TextureView)))
                .collect();
            (groups, lightmaps)
        };
        let source = |map: usize| Source {
            bsp: &maps[map],
            places: &textures.places[map],
            lightmap_corners: &atlas.corners[map],
            atlas_size: atlas.size.as_vec2(),
            leafs: None,
        };
        let sources: Vec<_> = (0..maps.len()).map(source).collect();
        let (geometry, (groups, lightmaps)) = rayon::join(|| buffers::build(gpu, &sources), upload_textures);
        let Geometry { buffers, chunks, models, visibility } = geometry?;
        Ok(Self {
            maps,
            textures,
            groups,
            lightmap_texel: 1.0 / atlas.size.x as f32,
            lightmaps,
            atlas,
            least_light: None,
            buffers,
            tree: Tree::new(&chunks[models[0][0].clone()]),
            chunks,
            models,
            chunks_by_id: Vec::new(),
            item_centres: Vec::new(),
            visibility,
        })
    }

    /// Whether it has the world of `level` and all its other maps.
    pub fn holds(&self, level: &Level) -> bool {
        Arc::ptr_eq(&self.maps[0], &level.world)
            && maps_of(level)
                .iter()
                .all(|bsp| position(&self.maps, bsp).is_some() && self.textures.agrees_with(level, bsp))
    }

    /// Learns the level's numbers for the brush models.
    pub fn name_models(&mut self, level: &Level) {
        let chunks = |model: &Option<Model>| match model {
            Some(Model::Brush { bsp, index }) => self.models[position(&self.maps, bsp)?].get(*index).cloned(),
            _ => None,
        };
        self.chunks_by_id = level.models.iter().map(|model| chunks(model).unwrap_or_default()).collect();
        self.item_centres = level.models.iter().map(|model| items::centre(model.as_ref()?, level)).collect();
    }

    pub fn bsp(&self) -> &Bsp {
        &self.maps[0]
    }

    /// The texture coordinates of a place among the samples of one of the world's faces, and the texels from there to
    /// its next style. A face with listed styles has none.
    pub fn place_in_lightmaps(&self, face: usize, position: Vec2) -> Option<(Vec2, u32)> {
        let (lightmap, corner) = (&self.bsp().faces[face].lightmap, self.atlas.corners[0][face]);
        let uv = (corner.as_vec2() + 0.5 + position) / self.atlas.size.as_vec2();
        (!lightmaps::is_listed(lightmap)).then(|| (uv, lightmaps::styles_of(lightmap, corner).1))
    }

    /// A texture that is laid out as the lightmaps are. See [`Atlas::upload_as`].
    pub fn lightmaps_from<'a>(
        &'a self,
        gpu: &RenderDevice,
        bare: [u8; 3],
        samples: impl Fn(&'a Bsp, usize) -> Cow<'a, [[u8; 3]]>,
    ) -> wgpu::TextureView {
        self.atlas.upload_as(gpu, &self.maps, bare, samples)
    }

    /// Looks for normal and gloss maps, and gives those of each texture array that has some, by its number.
    pub fn find_reliefs(&mut self, level: &Level) -> BTreeMap<u32, Vec<Member>> {
        self.textures.find_reliefs(&self.maps, level)
    }

    /// The variations of its faces, in and out of dynamic light. Those of brush entities may be see-through.
    pub fn variations(&self, mood: Mood, settings: &Settings, liquid_alpha: [f32; 4]) -> Vec<Variation> {
        let is_clear =
            |kind: FaceKind| kind.liquid.is_some_and(|(liquid, _)| liquid_alpha[usize::from(liquid)] < 1.0);
        let as_built =
            self.chunks.iter().map(|chunk| (chunk.kind, Key::NONE.with(BLEND, is_clear(chunk.kind))));
        let faded = self.chunks[self.models[0][0].end..]
            .iter()
            .map(|chunk| (chunk.kind, Key::NONE.with(BLEND, true)));
        let items = self.chunks_by_id.iter().zip(&self.item_centres);
        let items = items.filter(|(_, centre)| centre.is_some() && settings.look.item_light);
        let items = items.flat_map(|(chunks, _)| &self.chunks[chunks.clone()]);
        let items = items.map(|chunk| (chunk.kind, Key::NONE.with(ROOM_LIT, true)));
        let mut kinds: Vec<_> = as_built.chain(faded).chain(items).collect();
        kinds.dedup();
        let each_search = |(kind, own): (FaceKind, Key)| {
            [LightSearch::OutOfReach, LightSearch::Few, LightSearch::Clustered]
                .map(|search| self.variation(kind, own.with(LIGHTS, search as u32), mood, settings))
        };
        kinds.into_iter().flat_map(each_search).collect()
    }

    /// Whether a face of sky may be in view.
    pub fn sees_sky(&mut self, scene: &Scene, settings: &Settings, camera: &Camera) -> bool {
        self.visibility.update(&self.maps[0], camera.eye, settings);
        let mut fixed = self
            .visibility
            .among(&(0..self.models[0][0].end as u32))
            .iter()
            .map(|&number| &self.chunks[number as usize]);
        let loose = scene.brushes.iter().filter_map(|entity| self.chunks_by_id.get(entity.model as usize));
        fixed.any(|chunk| chunk.kind.is_sky && camera.frustum.touches_box(chunk.min, chunk.max))
            || loose.flat_map(|chunks| &self.chunks[chunks.clone()]).any(|chunk| chunk.kind.is_sky)
    }

    /// See [`Visibility::switch_eyes`].
    pub fn switch_eyes(&mut self) {
        self.visibility.switch_eyes();
    }

    /// `own` has the features that come of where the faces stand.
    fn variation(&self, kind: FaceKind, own: Key, mood: Mood, settings: &Settings) -> Variation {
        let needs_no_lightmap = own.has(ROOM_LIT) || (self.least_light.is_some() && mood.is_realtime());
        let styles = match kind.liquid {
            _ if !mood.is_lit => 0,
            None => kind.styles.max(needs_no_lightmap.into()),
            Some(_) => {
                if settings.lit_water {
                    kind.styles
                } else {
                    0
                }
            }
        };
        let array = &self.textures.arrays[kind.array as usize];
        let is_lava = kind.liquid.is_some_and(|(liquid, _)| liquid == Liquid::Lava as u8);
        let key = Key(array.key.0 | own.0).with(MOLTEN, is_lava);
        let program = if kind.is_sky { Program::Sky } else { Program::Surface };
        mood.variation(program, key.with(STYLES, styles))
    }
}

fn position(maps: &[Arc<Bsp>], bsp: &Arc<Bsp>) -> Option<usize> {
    maps.iter().position(|other| Arc::ptr_eq(other, bsp))
}

fn maps_of(level: &Level) -> Vec<Arc<Bsp>> {
    let mut maps = vec![Arc::clone(&level.world)];
    for model in level.models.iter().flatten() {
        if let Model::Brush { bsp, .. } = model
            && position(&maps, bsp).is_none()
        {
            maps.push(Arc::clone(bsp));
        }
    }
    maps
}

/// Models may share faces and faces corners, so a small file can describe more than any buffer holds.
fn check_size(maps: &[Arc<Bsp>]) -> Result<(), Error> {
    const MOST_BYTES: usize = 1 << 31;
    let face_bytes =
        |corners: usize| corners * size_of::<geometry::Vertex>() + size_of::<geometry::CullFace>();
    let mut left = MOST_BYTES;
    for bsp in maps {
        let faces = bsp.models.iter().flat_map(|model| model.faces.clone());
        let in_leafs = bsp.leafs.iter().map(|leaf| leaf.faces.len() * size_of::<u32>());
        let mut sizes = faces.map(|face| face_bytes(bsp.faces[face as usize].corners.len())).chain(in_leafs);
        left = sizes.try_fold(left, usize::checked_sub).ok_or(Error::TooLarge("the map"))?;
    }
    Ok(())
}
