//! A model on the GPU.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use temblor_assets::{AliasModel, Body, SkinPicture};
use temblor_formats::{Mdl, VERTEX_NORMALS};
use temblor_gfx::vertex::Snorm8x4;
use temblor_gfx::{Key, RenderDevice};
use temblor_mesh::geometry::Bounds;
use temblor_mesh::{Animator, CompactMesh, GpuMesh, Joints};
use temblor_scene::ModelEntity;

use super::skins::{Rows, Tailor};
use crate::camera::entity_transform;
use crate::variation::{BLEND, Program, RELIEF, SKINNED};

/// Neighbouring parts that look alike in every outfit, and so share their draws.
#[derive(Clone)]
pub struct Piece {
    pub indices: Range<u32>,
    /// For each outfit, the image and the features that drawing it takes, unless it is hidden.
    pub outfits: Vec<Option<(u32, Key)>>,
}

#[derive(Clone)]
pub struct LoadedModel {
    pub source: Arc<AliasModel>,
    pub mesh: GpuMesh,
    pub program: Program,
    pose_count: u32,
    pub pieces: Arc<[Piece]>,
    /// By image.
    groups: Vec<wgpu::BindGroup>,
    /// By image and colours. Each is made when a player first wears it, and is none if colours leave it as it is.
    dyed: FxHashMap<(u32, Rows), Option<wgpu::BindGroup>>,
}

impl LoadedModel {
    /// Uploads a model, unless it is more than the device can bind.
    pub fn new(tailor: Tailor<'_>, source: &Arc<AliasModel>) -> Option<Self> {
        let (mesh, program) = match &source.body {
            Body::Mdl(mdl) => (upload_mdl(tailor.gpu, mdl), Program::Model),
            Body::Mesh(model) => match &model.skeleton {
                Some(skeleton) => {
                    (GpuMesh::skinned(tailor.gpu, &model.mesh, skeleton, &model.keyframes()), Program::Mesh)
                }
                None => (GpuMesh::new(tailor.gpu, &model.mesh), Program::Mesh),
            },
        };
        let (mesh, wardrobe) = (mesh.ok()?, &source.wardrobe);
        let make = |image: usize| tailor.skin(source, image as u32, &mesh);
        let (groups, keys): (Vec<wgpu::BindGroup>, Vec<Vec<Key>>) =
            (0..wardrobe.images.len()).into_par_iter().map(make).unzip();

        let mut pieces: Vec<Piece> = Vec::new();
        for (part, indices) in mesh.parts().iter().enumerate().filter(|(_, indices)| !indices.is_empty()) {
            let own = Key::NONE
                .with(SKINNED, mesh.skinned_bounds().is_some())
                .with(BLEND, has_faint_vertices(source, part));
            let worn = |outfit: &Vec<u32>| {
                let image = outfit[part] as usize;
                (wardrobe.images[image].picture != SkinPicture::Hidden)
                    .then(|| (outfit[part], Key(keys[image][part].0 | own.0)))
            };
            let outfits: Vec<Option<(u32, Key)>> = wardrobe.outfits.iter().map(worn).collect();
            match pieces.last_mut().filter(|last| last.outfits == outfits) {
                Some(last) => last.indices.end = indices.end,
                None => pieces.push(Piece { indices: indices.clone(), outfits }),
            }
        }
        let (source, pose_count) = (Arc::clone(source), source.body.pose_count() as u32);
        Some(Self {
            source,
            mesh,
            program,
            pose_count,
            pieces: pieces.into(),
            groups,
            dyed: FxHashMap::default(),
        })
    }

    /// Whether it draws as `model` would.
    pub fn shows(&self, model: &AliasModel) -> bool {
        self.source.body.is(&model.body) && self.source.wardrobe == model.wardrobe
    }

    /// The entity's poses, with the first in place of any that the model has not.
    pub fn poses_of(&self, entity: &ModelEntity) -> [u32; 2] {
        entity.poses.map(|pose| if pose < self.pose_count { pose } else { 0 })
    }

    /// The same for its outfit.
    pub fn outfit_of(&self, entity: &ModelEntity) -> usize {
        Some(entity.skin as usize).filter(|&skin| skin < self.source.wardrobe.outfits.len()).unwrap_or(0)
    }

    /// From its mesh's table to where `entity` stands.
    pub fn to_world(&self, entity: &ModelEntity) -> Affine3A {
        entity_transform(entity.origin, entity.angles, entity.scale) * self.mesh.unpack()
    }

    /// Where a shader finds two poses: in the mesh's table, or for a skeleton among the matrices of `animator`.
    pub fn pose(&self, poses: [u32; 2], blend: f32, animator: Option<&mut Animator>) -> Option<[u32; 2]> {
        Some(match self.mesh.skinned_bounds() {
            Some(_) => [animator?.pose(&self.mesh, Joints::Keyframes(poses, blend))?; 2],
            None => poses.map(|pose| self.mesh.first_entry(pose)),
        })
    }

    /// The box that holds it between two poses, in its mesh's table.
    pub fn bounds(&self, poses: [u32; 2]) -> Bounds {
        let mesh = &self.mesh;
        mesh.skinned_bounds()
            .unwrap_or_else(|| mesh.shape_bounds(poses[0]).union(mesh.shape_bounds(poses[1])))
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.pieces.iter().flat_map(|piece| &piece.outfits).flatten().map(|&(_, key)| key)
    }

    pub fn group(&self, image: u32, rows: Option<Rows>) -> &wgpu::BindGroup {
        rows.and_then(|rows| self.dyed.get(&(image, rows))?.as_ref()).unwrap_or(&self.groups[image as usize])
    }

    /// Notes which of its images have a normal or a gloss map.
    pub fn set_reliefs(&mut self, has_relief: impl Fn(u32) -> bool) {
        for piece in Arc::make_mut(&mut self.pieces) {
            piece
                .outfits
                .iter_mut()
                .flatten()
                .for_each(|(image, key)| *key = key.with(RELIEF, has_relief(*image)));
        }
    }

    /// Makes an outfit's images in a player's colours, if they are not there yet.
    pub fn dye(&mut self, tailor: Tailor<'_>, outfit: usize, rows: Rows) {
        for (image, _) in self.pieces.iter().filter_map(|piece| piece.outfits[outfit]) {
            self.dyed
                .entry((image, rows))
                .or_insert_with(|| tailor.dyed_skin(&self.source, image, &self.mesh, rows));
        }
    }
}

fn has_faint_vertices(model: &AliasModel, part: usize) -> bool {
    let Body::Mesh(model) = &model.body else { return false };
    let Range { start, end } = model.mesh.parts[part];
    let corners = model.mesh.triangles[start as usize..end as usize].as_flattened();
    corners
        .iter()
        .filter_map(|&corner| model.mesh.colors.get(corner as usize))
        .any(|&[.., alpha]| alpha < u8::MAX)
}

fn upload_mdl(gpu: &RenderDevice, mdl: &Mdl) -> Result<GpuMesh, temblor_mesh::Error> {
    let normals = VERTEX_NORMALS.map(|normal| Snorm8x4::from(Vec3::from(normal).extend(0.0)));
    let (uvs, triangles) = unwrap_mdl(mdl);
    let point = |pose: usize, vertex: usize| {
        let vertex = mdl.pose_vertices[pose * mdl.tex_coords.len() + vertex / 2];
        (vertex.position, normals[usize::from(vertex.normal)])
    };
    let unpack = Affine3A::from_mat3_translation(Mat3::from_diagonal(mdl.scale), mdl.translate);
    GpuMesh::compact(
        gpu,
        CompactMesh { uvs: &uvs, triangles: &triangles, shapes: mdl.pose_count(), point, unpack },
    )
}

/// Texture coordinates and counter-clockwise triangles. Each vertex is two, for the seam: 2n on the skin's front half,
/// and 2n + 1 on its back half.
pub fn unwrap_mdl(mdl: &Mdl) -> (Vec<Vec2>, Vec<[u32; 3]>) {
    let skin = &mdl.skin_images[0];
    let uvs = mdl.tex_coords.iter().flat_map(|texel| {
        [0, skin.width / 2].map(|seam| {
            (Vec2::new(texel.s as f32 + seam as f32, texel.t as f32) + 0.5)
                / Vec2::new(skin.width as f32, skin.height as f32)
        })
    });
    let triangles = mdl.triangles.iter().map(|triangle| {
        let on_back = |vertex: u32| !triangle.faces_front && mdl.tex_coords[vertex as usize].on_seam;
        let [a, b, c] = triangle.vertices.map(|vertex| vertex * 2 + u32::from(on_back(vertex)));
        [a, c, b]
    });
    (uvs.collect(), triangles.collect())
}
