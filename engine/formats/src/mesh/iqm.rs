//! IQM: a header of counts and offsets, then text, meshes, vertex arrays, triangles, joints and frames.
//!
//! A joint has ten channels: translation, rotation and scale. Version 1 has nine, as it leaves out the rotation's w.
//! A frame has 16 bits for each channel that any frame changes.

use bstr::ByteSlice;
use glam::{Vec2, Vec3, Vec4};
use temblor_geometry::{Influence, Joint, Mesh, Skeleton, Transform};

use super::motion::{transform, with_implied_w};
use super::*;
use crate::reader::{ANY_COUNT, until_nul};

pub const MAGIC: &[u8; 16] = b"INTERQUAKEMODEL\0";
/// Longer names are cut. Any number of records may share one text.
const LONGEST_NAME: usize = 256;

/// How many records there are, and where.
#[derive(Clone, Copy)]
struct Table {
    count: usize,
    offset: usize,
    part: &'static str,
}

impl Table {
    fn new(header: &mut Reader<'_>, part: &'static str, what: &'static str, most: usize) -> Result<Self> {
        Ok(Self { count: header.count(what, 0..=most)?, offset: header.u32()? as usize, part })
    }
}

struct File<'a> {
    bytes: &'a [u8],
    text: &'a [u8],
    /// Of each joint.
    channels: usize,
}

pub fn parse(bytes: &[u8]) -> Result<MeshModel> {
    let header = &mut Reader::at(bytes, MAGIC.len(), "header")?;
    let version = header.u32()?;
    if !(1..=2).contains(&version) {
        let found = format!("version {version}");
        return Err(FormatError::WrongKind { expected: "an IQM of version 1 or 2", found });
    }
    let _size_and_flags = header.take(8)?;
    let text = Table::new(header, "text", "the length of the text", ANY_COUNT)?;
    let meshes = Table::new(header, "meshes", "the number of meshes", MAX_SURFACES)?;
    let array_count = header.count("the number of vertex arrays", 0..=ANY_COUNT)?;
    let vertices = Table::new(header, "vertex arrays", "the number of vertices", MAX_VERTICES)?;
    let triangles = Table::new(header, "triangles", "the number of triangles", MAX_TRIANGLES)?;
    let _adjacency = header.u32()?;
    let joints = Table::new(header, "joints", "the number of joints", MAX_JOINTS)?;
    let poses = Table::new(header, "poses", "the number of poses", MAX_JOINTS)?;
    let clips = Table::new(header, "animations", "the number of animations", u16::MAX.into())?;
    let frame_count = header.count("the number of frames", 0..=MAX_KEYS / poses.count.max(1))?;
    let _frame_channels = header.u32()?;
    let frames = Table { count: frame_count, offset: header.u32()? as usize, part: "frames" };

    let text = Reader::at(bytes, text.offset, text.part)?.take(text.count)?;
    let file = File { bytes, text, channels: 8 + version as usize };
    let mut model = MeshModel::empty(MeshFormat::Iqm(version));
    file.vertices(Table { count: array_count, ..vertices }, vertices.count, &mut model.mesh)?;
    let triangles = file.read(triangles, |reader| Ok([reader.u32()?, reader.u32()?, reader.u32()?]))?;
    file.read(meshes, |reader| {
        let surface = Surface { name: file.name(reader)?, material: file.name(reader)? };
        let _vertices = reader.take(8)?;
        let first = reader.count("a mesh's first triangle", 0..=triangles.len())?;
        let count = reader.count("the number of a mesh's triangles", 0..=triangles.len() - first)?;
        model.add_surface(surface, triangles[first..][..count].iter().copied())
    })?;

    let joints = file.read(joints, |reader| {
        let (name, parent) = (file.name(reader)?, reader.i32()?);
        let parent = (parent >= 0).then(|| parent.try_into().unwrap_or(u16::MAX));
        Ok(Joint::new(name, parent, file.transform(file.channels(reader)?)?))
    })?;
    model.motion = file.motion(poses, frames, clips)?;
    if joints.len() == poses.count {
        model.motion.joint_names = joints.iter().map(|joint| joint.name.clone()).collect();
    }
    if joints.is_empty() {
        model.mesh.influences.clear();
    } else if !model.mesh.influences.is_empty() {
        model.skeleton = Some(Skeleton::at_rest(joints)?);
    }
    Ok(model)
}

impl File<'_> {
    fn read<T>(&self, table: Table, record: impl FnMut(&mut Reader<'_>) -> Result<T>) -> Result<Vec<T>> {
        let offset = if table.count == 0 { 0 } else { table.offset };
        Reader::at(self.bytes, offset, table.part)?.list(table.count, record)
    }

    fn name(&self, reader: &mut Reader<'_>) -> Result<String> {
        let rest = self.text.get(reader.u32()? as usize..).unwrap_or_default();
        Ok(until_nul(&rest[..rest.len().min(LONGEST_NAME)]).to_str_lossy().into())
    }

    fn channels(&self, reader: &mut Reader<'_>) -> Result<[f32; 10]> {
        let mut values = [0.0; 10];
        for value in &mut values[..self.channels] {
            *value = reader.f32()?;
        }
        Ok(values)
    }

    fn transform(&self, values: [f32; 10]) -> Result<Transform> {
        let rotation = match self.channels {
            9 => with_implied_w(Vec3::from_slice(&values[3..])),
            _ => Vec4::from_slice(&values[3..]),
        };
        transform(Vec3::from_slice(&values), rotation, Vec3::from_slice(&values[self.channels - 3..]))
    }

    fn vertices(&self, arrays: Table, count: usize, mesh: &mut Mesh) -> Result<()> {
        const POSITION: u32 = 0;
        const TEXCOORD: u32 = 1;
        const NORMAL: u32 = 2;
        const JOINTS: u32 = 4;
        const WEIGHTS: u32 = 5;
        const COLOR: u32 = 6;
        let arrays = self.read(arrays, |reader| {
            let (kind, _flags, format, size) = (reader.u32()?, reader.u32()?, reader.u32()?, reader.u32()?);
            Ok((kind, format, size, Table { count, offset: reader.u32()? as usize, part: "vertices" }))
        })?;
        let values = |wanted: u32| {
            let Some(&(_, format, size, table)) = arrays.iter().find(|array| array.0 == wanted) else {
                return Ok(Vec::new());
            };
            if !(1..=16).contains(&size) {
                let what = "the size of a vertex array";
                return Err(FormatError::OutOfRange { what, value: size.into(), min: 1, max: 16 });
            }
            self.read(table, |reader| {
                let mut value = if wanted == COLOR { Vec4::ONE } else { Vec4::ZERO };
                for place in 0..size as usize {
                    let (number, full_scale) = component(reader, format)?;
                    if place < 4 {
                        value[place] =
                            if matches!(wanted, POSITION | JOINTS) { number } else { number / full_scale };
                    }
                }
                Ok(value)
            })
        };
        mesh.shapes[0].positions = values(POSITION)?.into_iter().map(Vec4::truncate).collect();
        mesh.shapes[0].normals =
            values(NORMAL)?.into_iter().map(|normal| normal.truncate().normalize_or(Vec3::Z)).collect();
        mesh.uvs = values(TEXCOORD)?.into_iter().map(|uv| Vec2::new(uv.x, uv.y)).collect();
        mesh.colors =
            values(COLOR)?.into_iter().map(|color| (color * 255.0).round().as_u8vec4().into()).collect();
        let weights = values(WEIGHTS)?.into_iter().chain(std::iter::repeat(Vec4::X));
        let influence = |(joints, weights): (Vec4, Vec4)| {
            Influence::new(joints.as_u16vec4().to_array().into_iter().zip(weights.to_array()))
        };
        mesh.influences = values(JOINTS)?.into_iter().zip(weights).map(influence).collect();
        Ok(())
    }

    fn motion(&self, poses: Table, frames: Table, clips: Table) -> Result<Motion> {
        const LOOPS: u32 = 1;
        let poses = self.read(poses, |reader| {
            let _parent = reader.i32()?;
            Ok((reader.u32()?, self.channels(reader)?, self.channels(reader)?))
        })?;
        let mut keys = Vec::new();
        self.read(frames, |reader| {
            for &(changing, mut values, steps) in &poses {
                for channel in (0..self.channels).filter(|channel| changing & 1 << channel != 0) {
                    values[channel] += f32::from(reader.u16()?) * steps[channel];
                }
                keys.push(self.transform(values)?);
            }
            Ok(())
        })?;
        let mut motion = Motion { joint_count: poses.len(), keys, ..Motion::default() };
        let total = motion.frame_count() as u32;
        motion.clips = self.read(clips, |reader| {
            let (name, first) = (self.name(reader)?, reader.u32()?.min(total));
            let count = reader.u32()?.min(total - first);
            Ok(Clip { name, first, count, rate: reader.f32()?, loops: reader.u32()? & LOOPS != 0 })
        })?;
        Ok(motion)
    }
}

/// One number of a vertex array, and what stands for 1 where it is a fraction.
fn component(reader: &mut Reader<'_>, format: u32) -> Result<(f32, f32)> {
    Ok(match format {
        0 => (i8::from_le_bytes(reader.array()?).into(), i8::MAX.into()),
        1 => (u8::from_le_bytes(reader.array()?).into(), u8::MAX.into()),
        2 => (reader.i16()?.into(), i16::MAX.into()),
        3 => (reader.u16()?.into(), u16::MAX.into()),
        4 => (reader.i32()? as f32, i32::MAX as f32),
        5 => (reader.u32()? as f32, u32::MAX as f32),
        6 => (half::f16::from_le_bytes(reader.array()?).into(), 1.0),
        7 => (reader.f32()?, 1.0),
        8 => (f64::from_le_bytes(reader.array()?) as f32, 1.0),
        _ => {
            let what = "the format of a vertex array";
            return Err(FormatError::OutOfRange { what, value: format.into(), min: 0, max: 8 });
        }
    })
}
