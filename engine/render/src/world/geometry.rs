//! The faces and vertices of all maps in a level, as the GPU takes them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use temblor_formats::Bsp;
use temblor_formats::bsp::{Face, TextureKind};
use temblor_gfx::vertex;

use super::chunks::{Candidate, FaceKind, bounds};
use super::lightmaps;
use super::lists::Lists;
use super::textures::Place;

pub const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[vertex::per_vertex::<Vertex>(&wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Uint32x2])];

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: Vec3,
    uv: Vec2,
    /// Never negative, but in a copy that was moved into place, which has the sign of its x set.
    lightmap_uv: Vec2,
    /// See [`lightmaps::styles_of`].
    styles: [u8; 4],
    /// From the top: 11 bits of layer, 9 of lightmap width, 11 of animation, and 1 that picks the alternate.
    packed: u32,
}

/// What the culling shader knows of a face, or of the chunk whose faces follow. Its vertices and leafs end where
/// those of the next begin.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CullFace {
    plane: Vec4,
    centre: Vec3,
    first_vertex: u32,
    /// Half of the size of its box.
    reach: Vec3,
    first_leaf: u32,
}

#[derive(Debug, Clone)]
pub struct Chunk {
    pub kind: FaceKind,
    pub min: Vec3,
    pub max: Vec3,
    /// Its own place among the [`CullFace`]s.
    pub entry: u32,
    pub face_count: u32,
    pub vertices: Range<u32>,
}

impl Chunk {
    pub fn index_count(&self) -> u32 {
        (self.vertices.end - self.vertices.start - 2 * self.face_count) * 3
    }
}

/// One map, and where its textures and lightmaps were put.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub bsp: &'a Bsp,
    pub places: &'a [Place],
    pub lightmap_corners: &'a [UVec2],
    pub atlas_size: Vec2,
    /// For the world's own model: [`leafs_of_faces`].
    pub leafs: Option<&'a Lists>,
}

/// The leafs that each of a map's faces is in, as bits of a visibility row.
pub fn leafs_of_faces(bsp: &Bsp) -> Lists {
    let leafs = || (0..).zip(bsp.leafs.iter().skip(1).take(bsp.visible_leaf_count));
    let pairs =
        || leafs().flat_map(|(bit, leaf)| bsp.faces_in_leaf(leaf).iter().map(move |&face| (face, bit)));
    Lists::new(bsp.faces.len(), pairs)
}

/// Places in the buffers.
#[derive(Debug, Clone, Copy, Default)]
pub struct Counts {
    pub entries: u32,
    pub vertices: u32,
    pub leafs: u32,
}

impl Counts {
    /// Where a [`Part`] ends that starts here.
    pub fn after_part<'a>(mut self, chunks: impl Iterator<Item = &'a [Candidate]>) -> Self {
        for faces in chunks {
            self.entries += 1 + faces.len() as u32;
            self.vertices += faces.iter().map(|face| face.corners).sum::<u32>();
            self.leafs += faces.iter().map(|face| face.leafs).sum::<u32>();
        }
        Self { entries: self.entries + 1, ..self }
    }
}

/// Some chunks, and their stretch of each buffer.
#[derive(Default)]
pub struct Part {
    start: Counts,
    pub vertices: Vec<Vertex>,
    /// Each chunk's and then its faces', and one more that ends the last face.
    pub entries: Vec<CullFace>,
    pub leafs: Vec<u32>,
    pub chunks: Vec<Chunk>,
}

impl Part {
    pub fn new(start: Counts, chunks: &[(Source<'_>, &[Candidate])]) -> Self {
        let size = Counts::default().after_part(chunks.iter().map(|&(_, faces)| faces));
        let mut part = Self { start, ..Self::default() };
        part.vertices.reserve_exact(size.vertices as usize);
        part.entries.reserve_exact(size.entries as usize);
        chunks.iter().for_each(|&(source, members)| part.add_chunk(source, members));
        part.entries.push(part.next_entry());
        part
    }

    fn add_chunk(&mut self, source: Source<'_>, members: &[Candidate]) {
        let (entry, start) = (self.entries.len(), self.next_entry());
        self.entries.push(start);
        for &Candidate { face: index, .. } in members {
            let (face, entry) = (&source.bsp.faces[index as usize], self.next_entry());
            self.vertices.extend(source.vertices(face, index));
            self.leafs.extend_from_slice(source.leafs_of(index));
            let (normal, distance) = source.bsp.face_plane(face);
            self.entries.push(CullFace { plane: normal.extend(distance), ..self.with_box(entry) });
        }
        let whole = self.with_box(start);
        self.entries[entry] = whole;
        self.chunks.push(Chunk {
            kind: members[0].kind,
            min: whole.centre - whole.reach,
            max: whole.centre + whole.reach,
            entry: self.start.entries + entry as u32,
            face_count: members.len() as u32,
            vertices: start.first_vertex..self.next_entry().first_vertex,
        });
    }

    fn next_entry(&self) -> CullFace {
        let first_vertex = self.start.vertices + self.vertices.len() as u32;
        CullFace {
            first_vertex,
            first_leaf: self.start.leafs + self.leafs.len() as u32,
            ..CullFace::zeroed()
        }
    }

    /// `entry` with the box round its vertices and all later ones.
    fn with_box(&self, entry: CullFace) -> CullFace {
        let vertices = &self.vertices[(entry.first_vertex - self.start.vertices) as usize..];
        let (min, max) = bounds(vertices.iter().map(|vertex| vertex.position));
        CullFace { centre: min.midpoint(max), reach: (max - min) / 2.0, ..entry }
    }
}

impl Source<'_> {
    /// The faces to draw of a model. Those of the world that are in no leaf are left out: that is how some tools
    /// hide them.
    pub fn candidates(&self, model: usize) -> Vec<Candidate> {
        let candidate = |index: u32| {
            let face = &self.bsp.faces[index as usize];
            let (corners, leafs) = (face.corners.len() as u32, self.leafs_of(index).len() as u32);
            let (min, max) = bounds(self.bsp.face_vertices(face));
            Candidate { kind: self.kind(face), face: index, centre: min.midpoint(max), corners, leafs }
        };
        let mut faces: Vec<_> = self.bsp.models[model]
            .faces
            .clone()
            .into_par_iter()
            .with_min_len(1 << 12)
            .map(candidate)
            .collect();
        faces.retain(|face| face.corners >= 3 && (face.leafs > 0 || self.leafs.is_none()));
        faces
    }

    fn leafs_of(&self, face: u32) -> &[u32] {
        self.leafs.map_or(&[], |leafs| leafs.of(face))
    }

    fn kind(&self, face: &Face) -> FaceKind {
        let info = &self.bsp.tex_infos[face.tex_info as usize];
        let mut kind = FaceKind {
            array: self.places[info.texture as usize].array,
            styles: 0,
            is_sky: false,
            liquid: None,
        };
        match self.bsp.face_texture(face).kind {
            TextureKind::Sky => kind.is_sky = true,
            TextureKind::Liquid(liquid) => {
                kind.liquid = Some((liquid as u8, face.plane));
                kind.styles = lightmaps::variation_of(&face.lightmap);
            }
            _ if info.special || self.bsp.lighting.is_empty() => {}
            _ => kind.styles = lightmaps::variation_of(&face.lightmap).max(1),
        }
        kind
    }

    fn vertices(&self, face: &Face, index: u32) -> impl Iterator<Item = Vertex> {
        let info = &self.bsp.tex_infos[face.tex_info as usize];
        let (place, lightmap) = (self.places[info.texture as usize], face.lightmap);
        // As in the peers, a liquid's texture ignores the mapper's offset.
        let is_liquid = matches!(self.bsp.face_texture(face).kind, TextureKind::Liquid(_));
        let ignored = if is_liquid { Vec2::new(info.axes[0][3], info.axes[1][3]) } else { Vec2::ZERO };
        let first_texel = IVec2::from(lightmap.texel_min).as_vec2();
        // Whole repeats are taken off, so that coordinates are precise far from the origin. A ripple lasts two.
        let repeats = ((first_texel - ignored) * place.scale / 2.0).floor() * 2.0;
        let corner = self.lightmap_corners[index as usize];
        let (styles, width) = lightmaps::styles_of(&lightmap, corner);
        self.bsp.face_vertices(face).map(move |position| {
            let texel = info.texel_at(position);
            let sample = if lightmap.style_count > 0 {
                self.bsp.lightmap_position(index as usize, position, texel)
            } else {
                Vec2::ZERO
            };
            Vertex {
                position,
                uv: (texel - ignored) * place.scale - repeats,
                lightmap_uv: (corner.as_vec2() + 0.5 + sample) / self.atlas_size,
                styles,
                packed: place.layer << 21 | width << 12 | place.animation << 1,
            }
        })
    }
}
