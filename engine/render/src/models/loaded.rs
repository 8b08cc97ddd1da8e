//! An MDL on the GPU.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use temblor_formats::mdl::ModelFlags;
use temblor_formats::{Mdl, Palette};
use temblor_gfx::{Key, RenderDevice};
use temblor_scene::PlayerColors;
use wgpu::BufferUsages;

use super::mesh::{self, Bounds, Mesh};
use crate::texels::{self, Coding};

/// The palette rows of a skin's shirt and trousers.
const TOP_ROW: u8 = 1;
const BOTTOM_ROW: u8 = 6;

#[derive(Clone)]
pub struct LoadedSkin {
    pub key: Key,
    pub group: wgpu::BindGroup,
}

#[derive(Clone)]
pub struct LoadedModel {
    pub mdl: Arc<Mdl>,
    pub vertex_count: u32,
    pub triangle_count: u32,
    pub indices: wgpu::Buffer,
    pub uvs: wgpu::Buffer,
    table: wgpu::TextureView,
    pose_bounds: Arc<[Bounds]>,
    /// By image and colours. Coloured ones are made when a player first wears them.
    skins: FxHashMap<(u32, Option<[u8; 2]>), LoadedSkin>,
}

/// What making a skin takes.
#[derive(Clone, Copy)]
pub struct Tailor<'a> {
    pub gpu: &'a RenderDevice,
    pub layout: &'a wgpu::BindGroupLayout,
    pub palette: &'a Palette,
}

impl LoadedModel {
    /// Uploads a model, unless its poses are more than the device can bind.
    pub fn new(tailor: Tailor<'_>, mdl: &Arc<Mdl>) -> Option<Self> {
        let (gpu, mesh) = (tailor.gpu, Mesh::new(mdl));
        let mut model = Self {
            mdl: Arc::clone(mdl),
            vertex_count: mesh.uvs.len() as u32,
            triangle_count: mdl.triangles.len() as u32,
            indices: gpu.buffer("model indices", &mesh.indices, BufferUsages::INDEX),
            uvs: gpu.buffer("model uvs", &mesh.uvs, BufferUsages::VERTEX),
            table: mesh.upload_table(gpu, mdl)?,
            pose_bounds: mesh::bounds_of_poses(mdl),
            skins: FxHashMap::default(),
        };
        for image in 0..mdl.skin_images.len() as u32 {
            model.make_skin(tailor, image, None);
        }
        Some(model)
    }

    /// What holds any blend of two poses.
    pub fn bounds(&self, poses: [u32; 2]) -> Bounds {
        let [one, other] = poses.map(|pose| self.pose_bounds[pose as usize]);
        [one[0].min(other[0]), one[1].max(other[1])]
    }

    pub fn skin(&self, image: u32, rows: Option<[u8; 2]>) -> Option<&LoadedSkin> {
        self.skins.get(&(image, rows))
    }

    pub fn skin_keys(&self) -> impl Iterator<Item = Key> {
        self.skins.values().map(|skin| skin.key)
    }

    /// Makes a skin if it is not there yet, and returns its features.
    pub fn make_skin(
        &mut self,
        Tailor { gpu, layout, palette }: Tailor<'_>,
        image: u32,
        rows: Option<[u8; 2]>,
    ) -> Key {
        let make = || {
            let mut picture = self.mdl.skin_images[image as usize].clone();
            if let Some(rows) = rows {
                picture.pixels.iter_mut().for_each(|index| *index = recolor(*index, rows));
            }
            let coding = Coding::of(&picture, self.mdl.flags.contains(ModelFlags::HOLEY));
            let layers: Vec<_> =
                coding.lookups(palette).map(|lookup| [texels::expand(&picture, &lookup)]).collect();
            let view = gpu.texture("skin", wgpu::TextureViewDimension::D2Array, &layers);
            let resources = [&view, &self.table].map(wgpu::BindingResource::TextureView);
            LoadedSkin { key: coding.key(), group: gpu.bind_group(layout, resources) }
        };
        self.skins.entry((image, rows)).or_insert_with(make).key
    }
}

pub fn color_rows(colors: PlayerColors) -> [u8; 2] {
    [colors.top % 16, colors.bottom % 16]
}

fn recolor(index: u8, [top, bottom]: [u8; 2]) -> u8 {
    let row = match index / 16 {
        TOP_ROW => top,
        BOTTOM_ROW => bottom,
        _ => return index,
    };
    // The palette's second half runs from light to dark.
    row * 16 + if row < 8 { index % 16 } else { 15 - index % 16 }
}
