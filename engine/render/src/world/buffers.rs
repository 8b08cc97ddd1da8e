//! Builds the faces of all maps in a level on all cores, and uploads them part by part, so that no copy of the
//! whole lies in memory.

use std::ops::Range;

use rayon::prelude::*;
use temblor_gfx::{Error, RenderDevice};
use wgpu::BufferUsages;

use super::chunks::{self, Candidate};
use super::geometry::{Chunk, Counts, CullFace, Part, Source, Vertex, leafs_of_faces};
use super::visibility::Visibility;
use crate::compute::bytes;

/// About a megabyte.
const CHUNKS_PER_PART: usize = 128;

pub struct Buffers {
    /// The world's own, which are drawn from where they are. They may be more than a shader can bind.
    pub fixed_vertices: wgpu::Buffer,
    /// Those of brush entities, which are copied to where they stand.
    pub loose_vertices: wgpu::Buffer,
    pub faces: wgpu::Buffer,
    pub face_leafs: wgpu::Buffer,
}

pub struct Geometry {
    pub buffers: Buffers,
    pub chunks: Vec<Chunk>,
    /// The chunks of each map's models. The world's own come first.
    pub models: Vec<Vec<Range<usize>>>,
    pub visibility: Visibility,
}

/// The faces of one chunk.
type Members<'a> = (Source<'a>, &'a [Candidate]);

/// `maps` has the world first.
pub fn build(gpu: &RenderDevice, maps: &[Source<'_>]) -> Result<Geometry, Error> {
    let leafs = leafs_of_faces(maps[0].bsp);
    let each_model = maps.iter().flat_map(|&map| (0..map.bsp.models.len()).map(move |model| (map, model)));
    let mut sources: Vec<_> = each_model.collect();
    sources[0].0.leafs = Some(&leafs);
    let mut faces: Vec<_> = sources.par_iter().map(|(source, model)| source.candidates(*model)).collect();
    let split: Vec<_> = faces.par_iter_mut().map(|faces| chunks::split(faces)).collect();

    let mut members: Vec<Members<'_>> = Vec::new();
    let mut ranges = sources.iter().zip(&split).map(|(&(source, _), chunks)| {
        members.extend(chunks.iter().map(|&chunk| (source, chunk)));
        members.len() - chunks.len()..members.len()
    });
    let models = maps.iter().map(|map| ranges.by_ref().take(map.bsp.models.len()).collect()).collect();

    let leafs_of_chunks =
        || split[0].iter().map(|chunk| chunk.iter().flat_map(|face| leafs.of(face.face)).copied());
    let (uploaded, visibility) = rayon::join(
        || upload(gpu, members.split_at(split[0].len()).into()),
        || Visibility::new(maps[0].bsp, leafs_of_chunks),
    );
    let (buffers, chunks) = uploaded?;
    Ok(Geometry { buffers, chunks, models, visibility })
}

/// Takes the world's own chunks, and the others.
fn upload(gpu: &RenderDevice, sections: [&[Members<'_>]; 2]) -> Result<(Buffers, Vec<Chunk>), Error> {
    let (mut parts, mut end) = (Vec::new(), Counts::default());
    let [fixed_count, loose_count] = [0, 1].map(|section| {
        end.vertices = 0;
        for members in sections[section].chunks(CHUNKS_PER_PART) {
            parts.push((section, members, end));
            end = end.after_part(members.iter().map(|&(_, faces)| faces));
        }
        end.vertices
    });

    let limits = gpu.device.limits();
    let buffer = |label, size: u64, usage| {
        let is_bound = usage == BufferUsages::STORAGE;
        let fits =
            size <= if is_bound { limits.max_storage_buffer_binding_size } else { limits.max_buffer_size };
        fits.then(|| gpu.empty_buffer(label, size.max(size_of::<CullFace>() as u64), usage))
            .ok_or(Error::TooLarge("the map"))
    };
    let buffers = Buffers {
        fixed_vertices: buffer("map vertices", bytes::<Vertex>(fixed_count), BufferUsages::VERTEX)?,
        loose_vertices: buffer("brush vertices", bytes::<Vertex>(loose_count), BufferUsages::STORAGE)?,
        faces: buffer("map faces", bytes::<CullFace>(end.entries), BufferUsages::STORAGE)?,
        face_leafs: buffer("map face leafs", bytes::<u32>(end.leafs), BufferUsages::STORAGE)?,
    };
    let chunks = parts.into_par_iter().flat_map_iter(|(section, members, start)| {
        let part = Part::new(start, members);
        let vertices = [&buffers.fixed_vertices, &buffers.loose_vertices][section];
        gpu.write_buffer(vertices, bytes::<Vertex>(start.vertices), &part.vertices);
        gpu.write_buffer(&buffers.faces, bytes::<CullFace>(start.entries), &part.entries);
        gpu.write_buffer(&buffers.face_leafs, bytes::<u32>(start.leafs), &part.leafs);
        gpu.flush_uploads();
        part.chunks
    });
    let chunks = chunks.collect();
    Ok((buffers, chunks))
}
