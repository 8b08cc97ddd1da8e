//! MD3: `IDP3`, version 15, then a chain of surfaces, each with its own triangles and its vertices in every frame.
//!
//! A vertex is a position in 64ths of a unit and a normal as two angles. Tags are not read.

use std::f32::consts::TAU;

use bstr::ByteSlice;
use glam::{Vec2, Vec3};
use temblor_geometry::Shape;

use super::*;
use crate::error::checked_index;
use crate::reader::ANY_COUNT;

pub const MAGIC: &[u8; 4] = b"IDP3";
const NAME_LENGTH: usize = 64;

pub fn parse(bytes: &[u8]) -> Result<MeshModel> {
    let mut header = Reader::at(bytes, MAGIC.len(), "header")?;
    header.version(15, "an MD3 of version 15")?;
    let _name = header.take(NAME_LENGTH)?;
    let mut model = MeshModel::empty(MeshFormat::Md3);
    model.flags = ModelFlags::from_bits_truncate(header.u32()?);
    let frames = header.count("the number of frames", 1..=u16::MAX.into())?;
    let _tags = header.u32()?;
    let surfaces = header.count("the number of surfaces", 0..=MAX_SURFACES)?;
    let _skins_and_other_offsets = header.take(12)?;
    let mut rest = Reader::at(bytes, header.u32()? as usize, "surfaces")?;
    model.mesh.shapes = vec![Shape::default(); frames];
    for _ in 0..surfaces {
        let length = read_surface(rest.rest(), &mut model)?;
        rest.take(length.min(rest.rest().len()))?;
    }
    Ok(model)
}

/// Adds the surface that `bytes` start with, and gives its length.
fn read_surface(bytes: &[u8], model: &mut MeshModel) -> Result<usize> {
    let (frames, first) = (model.mesh.shapes.len(), model.mesh.vertex_count());
    let mut header = Reader::at(bytes, MAGIC.len(), "surfaces")?;
    let name = header.name(NAME_LENGTH)?.to_str_lossy().into();
    let _flags = header.u32()?;
    header.count("the number of a surface's frames", frames..=ANY_COUNT)?;
    let has_shader = header.u32()? > 0;
    let vertices = header.count("the number of a surface's vertices", 0..=ANY_COUNT)?;
    at_most("the number of vertices in all frames", (first + vertices) * frames, MAX_VERTICES)?;
    let triangle_count = header.count("the number of a surface's triangles", 0..=MAX_TRIANGLES)?;
    let mut part = |name: &'static str| Reader::at(bytes, header.u32()? as usize, name);
    let (mut triangles, mut shaders) = (part("triangles")?, part("shaders")?);
    let (mut uvs, mut points) = (part("texture coordinates")?, part("vertices")?);

    let material = if has_shader { shaders.name(NAME_LENGTH)?.to_str_lossy().into() } else { String::new() };
    let triangles = triangles.list(triangle_count, |reader| {
        let mut corner =
            || checked_index("vertex", reader.i32()?, vertices).map(|index| first as u32 + index);
        Ok([corner()?, corner()?, corner()?])
    })?;
    model.add_surface(Surface { name, material }, triangles.into_iter())?;
    model.mesh.uvs.extend(uvs.list(vertices, |reader| Ok(Vec2::new(reader.f32()?, reader.f32()?)))?);
    let angles: [(f32, f32); 256] = std::array::from_fn(|step| (step as f32 * TAU / 255.0).sin_cos());
    for shape in &mut model.mesh.shapes {
        for _ in 0..vertices {
            let position = [points.i16()?, points.i16()?, points.i16()?];
            let [(radius, z), (y, x)] = points.array::<2>()?.map(|step| angles[usize::from(step)]);
            shape.positions.push(Vec3::from(position.map(f32::from)) / 64.0);
            shape.normals.push(Vec3::new(x * radius, y * radius, z));
        }
    }
    Ok(header.u32()? as usize)
}
