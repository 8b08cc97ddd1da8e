//! MDL: `IDPO`, version 6, then skins, texture coordinates, triangles and frames.
//!
//! A frame is one pose or a timed group of poses, and a pose is every vertex packed into four bytes.
//! Game code names frames; a renderer blends poses.

use bstr::BString;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::error::{Result, at_most};
use crate::reader::{ANY_COUNT, Reader};
use crate::{Palette, Picture, VERTEX_NORMALS};

bitflags::bitflags! {
    /// What a model does of itself.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct ModelFlags: u32 {
        const ROCKET = 1;
        const GRENADE = 2;
        const GIB = 4;
        const ROTATE = 8;
        const GREEN_TRACER = 16;
        const SMALL_BLOOD = 32;
        const ORANGE_TRACER = 64;
        const PURPLE_TRACER = 128;
        /// Index 255 of the skin is clear.
        const HOLEY = 0x4000;
    }
}

/// A position in steps of [`Mdl::scale`] from [`Mdl::translate`], and an index in [`VERTEX_NORMALS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct PoseVertex {
    pub position: [u8; 3],
    pub normal: u8,
}

/// A texel of the skin. On the seam, triangles that face back add half of the skin's width to `s`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TexCoord {
    pub on_seam: bool,
    pub s: i32,
    pub t: i32,
}

/// Three vertices, clockwise seen from outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Triangle {
    pub faces_front: bool,
    pub vertices: [u32; 3],
}

/// One pose, or a group of poses that each last `interval` seconds.
#[derive(Debug, Clone, PartialEq)]
pub struct MdlFrame {
    pub name: BString,
    pub first_pose: u32,
    pub pose_count: u32,
    pub interval: f32,
}

/// A model with at least one skin, triangle and frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Mdl {
    pub scale: Vec3,
    pub translate: Vec3,
    pub flags: ModelFlags,
    /// Whether each entity runs the groups from its own random start.
    pub random_sync: bool,
    /// The images of all skins, all of one size, with their backgrounds filled in.
    pub skin_images: Vec<Picture>,
    /// Each skin's images in `skin_images`.
    pub skins: Vec<std::ops::Range<usize>>,
    /// One for each vertex.
    pub tex_coords: Vec<TexCoord>,
    pub triangles: Vec<Triangle>,
    pub frames: Vec<MdlFrame>,
    /// All poses, one after another.
    pub pose_vertices: Vec<PoseVertex>,
    /// The box around every pose.
    pub mins: Vec3,
    pub maxs: Vec3,
}

impl Mdl {
    /// The first bytes of the file.
    pub const MAGIC: &[u8; 4] = b"IDPO";
    const DEFAULT_INTERVAL: f32 = 0.1;

    /// Reads an `.mdl` file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes, "header");
        reader.magic(Self::MAGIC, "a Quake model")?;
        reader.version(6, "a model of version 6")?;
        let (scale, translate) = (reader.vec3()?, reader.vec3()?);
        let _radius_and_eye = reader.take(16)?;
        let skin_count = reader.count("the number of skins", 1..=ANY_COUNT)?;
        let skin_size = Picture::read_size(&mut reader)?;
        let vertex_count = reader.count("the number of vertices", 1..=ANY_COUNT / 4)?;
        let triangle_count = reader.count("the number of triangles", 1..=ANY_COUNT)?;
        let frame_count = reader.count("the number of frames", 1..=ANY_COUNT)?;
        let random_sync = reader.i32()? == 1;
        let flags = ModelFlags::from_bits_truncate(reader.u32()?);
        let _average_size = reader.f32()?;

        reader.part = "skins";
        let mut skin_images = Vec::new();
        let skins = reader.list(skin_count, |reader| {
            let first = skin_images.len();
            skin_images.extend(read_skin(reader, skin_size)?);
            Ok(first..at_most("the number of skin images", skin_images.len(), Picture::MAX_IN_MODEL)?)
        })?;
        if !flags.contains(ModelFlags::HOLEY) {
            skin_images.iter_mut().for_each(fill_background);
        }

        reader.part = "triangles";
        let tex_coords = reader.list(vertex_count, |reader| {
            Ok(TexCoord { on_seam: reader.i32()? != 0, s: reader.i32()?, t: reader.i32()? })
        })?;
        let triangles = reader.list(triangle_count, |reader| {
            let faces_front = reader.i32()? != 0;
            let corners = [reader.u32()?, reader.u32()?, reader.u32()?];
            // One with a vertex that does not exist shrinks to nothing.
            let is_whole = corners.iter().all(|&vertex| (vertex as usize) < vertex_count);
            Ok(Triangle { faces_front, vertices: if is_whole { corners } else { [0; 3] } })
        })?;

        reader.part = "frames";
        let mut pose_vertices = Vec::new();
        let frames =
            reader.list(frame_count, |reader| read_frame(reader, vertex_count, &mut pose_vertices))?;
        let (mins, maxs) = pose_vertices
            .iter()
            .map(|vertex| Vec3::from_array(vertex.position.map(f32::from)) * scale + translate)
            .fold((Vec3::MAX, Vec3::MIN), |(mins, maxs), point| (mins.min(point), maxs.max(point)));
        Ok(Self {
            scale,
            translate,
            flags,
            random_sync,
            skin_images,
            skins,
            tex_coords,
            triangles,
            frames,
            pose_vertices,
            mins,
            maxs,
        })
    }

    /// The number of poses in all frames.
    pub fn pose_count(&self) -> usize {
        self.pose_vertices.len() / self.tex_coords.len()
    }

    /// The vertices of one pose.
    pub fn pose(&self, pose: usize) -> &[PoseVertex] {
        &self.pose_vertices[pose * self.tex_coords.len()..][..self.tex_coords.len()]
    }

    /// The index in `skin_images` for `skin` at `time`. A skin that does not exist gives skin 0.
    #[inline]
    pub fn skin_image_at(&self, skin: usize, time: f64) -> usize {
        let images = self.skins.get(skin).unwrap_or(&self.skins[0]);
        // Groups run through four slots at 10 Hz, whatever times the file gives. Later images replace earlier ones.
        let slot = (time * 10.0) as usize % 4;
        let count = images.len();
        images.start + if count <= 4 { slot % count } else { slot + (count - 1 - slot) / 4 * 4 }
    }
}

fn read_skin(reader: &mut Reader<'_>, size: [usize; 2]) -> Result<Vec<Picture>> {
    let mut count = 1;
    if reader.i32()? != 0 {
        count = reader.count("the size of a skin group", 1..=ANY_COUNT / 4)?;
        reader.take(count * 4)?;
    }
    reader.list(count, |reader| Picture::read(reader, size))
}

fn read_frame(reader: &mut Reader<'_>, vertex_count: usize, poses: &mut Vec<PoseVertex>) -> Result<MdlFrame> {
    const BOUNDS: usize = 8;
    let first_pose = (poses.len() / vertex_count) as u32;
    let mut frame =
        MdlFrame { name: BString::default(), first_pose, pose_count: 1, interval: Mdl::DEFAULT_INTERVAL };
    if reader.i32()? != 0 {
        let count = reader.count("the size of a frame group", 1..=ANY_COUNT / 4)?;
        reader.take(BOUNDS)?;
        let interval = Reader::new(reader.take(count * 4)?, "frames").f32()?;
        frame.pose_count = count as u32;
        if interval.is_finite() && interval > 0.0 {
            frame.interval = interval;
        }
    }
    for pose in 0..frame.pose_count {
        reader.take(BOUNDS)?;
        let name = reader.name(16)?;
        if pose == 0 {
            frame.name = name.to_owned();
        }
        let vertices: &[PoseVertex] = bytemuck::cast_slice(reader.take(vertex_count * 4)?);
        let last_normal = (VERTEX_NORMALS.len() - 1) as u8;
        poses.extend(
            vertices.iter().map(|&vertex| PoseVertex { normal: vertex.normal.min(last_normal), ..vertex }),
        );
    }
    Ok(frame)
}

/// Gives the background, which starts at the top left texel, the colour of the art beside it, or black.
/// Otherwise filtering draws the background's colour along the model's seams.
fn fill_background(skin: &mut Picture) {
    const BLACK: u8 = 0;
    let background = skin.pixels[0];
    if background == BLACK || background == Palette::CLEAR {
        return;
    }
    let (width, length) = (skin.width as usize, skin.pixels.len());
    let art = skin.pixels.clone();
    let mut reached = vec![false; length];
    let mut pending = vec![0];
    reached[0] = true;
    while let Some(at) = pending.pop() {
        let neighbours = [
            (at % width > 0).then(|| at - 1),
            (at % width + 1 < width).then_some(at + 1),
            at.checked_sub(width),
            (at + width < length).then_some(at + width),
        ];
        skin.pixels[at] = BLACK;
        for next in neighbours.into_iter().flatten() {
            if art[next] == background {
                if !std::mem::replace(&mut reached[next], true) {
                    pending.push(next);
                }
            } else if art[next] != Palette::CLEAR {
                skin.pixels[at] = art[next];
            }
        }
    }
}
