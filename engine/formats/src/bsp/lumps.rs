//! Reads the records of each lump, and checks every index in them.

use std::ops::Range;

use glam::Vec3;

use super::extensions::Extensions;
use super::faces::read_axes;
use super::lightmaps::Layouts;
use super::{
    BrushModel, Bsp, BspFormat, Child, ClipChild, ClipNode, Contents, Face, Leaf, LightGrid, Node, Plane,
    TexInfo, samples, sharing, textures, to_usize, tree,
};
use crate::crc16;
use crate::error::{FormatError, Result, checked_index, describe};
use crate::reader::{Reader, until_nul};

/// The lumps, in the header's order.
#[derive(Clone, Copy)]
enum Lump {
    Entities,
    Planes,
    Textures,
    Vertices,
    Visibility,
    Nodes,
    TexInfos,
    Faces,
    Lighting,
    ClipNodes,
    Leafs,
    LeafFaces,
    Edges,
    FaceEdges,
    Models,
}

/// Each lump's name, and the bytes of one record in BSP29, 2PSB and BSP2.
const LAYOUT: [(&str, [usize; 3]); 15] = [
    ("entities", [1; 3]),
    ("planes", [20; 3]),
    ("textures", [1; 3]),
    ("vertices", [12; 3]),
    ("visibility", [1; 3]),
    ("nodes", [24, 32, 44]),
    ("texture mappings", [40; 3]),
    ("faces", [20, 28, 28]),
    ("lighting", [1; 3]),
    ("clip nodes", [8, 12, 12]),
    ("leafs", [28, 32, 44]),
    ("leaf faces", [2, 4, 4]),
    ("edges", [4, 8, 8]),
    ("face edges", [4; 3]),
    ("models", [64; 3]),
];

/// A lump of plain bytes may count so many more than the file has: its padding, or a closing NUL.
const PADDING: usize = 3;
/// Hexen II's maps have Quake's version, and longer records for their models.
const HEXEN_II_MODEL: usize = 80;

pub(super) fn format_of(magic: [u8; 4]) -> Option<BspFormat> {
    match &magic {
        [29, 0, 0, 0] => Some(BspFormat::Bsp29),
        b"2PSB" => Some(BspFormat::Psb2),
        b"BSP2" => Some(BspFormat::Bsp2),
        _ => None,
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Bsp> {
    let file = File::open(bytes)?;
    let textures = textures::parse(file.bytes(Lump::Textures))?;
    let tex_infos = file.tex_infos(textures.len() as u32 - 1)?;
    let vertices = file.records(Lump::Vertices, Reader::vec3)?;
    let corners = file.corners()?;
    let (models, visible_leaf_count) = file.models()?;
    let entities = file.bytes(Lump::Entities);
    let mut extensions = Extensions::find(bytes, file.end);
    let (lighting, hdr_lighting) = samples::read(file.bytes(Lump::Lighting), &mut extensions);
    let layouts = Layouts::read(&mut extensions, entities, file.count(Lump::Faces), lighting.len());
    let mut bsp = Bsp {
        format: file.format,
        entities: until_nul(entities).to_vec(),
        entities_crc: crc16(entities.split_last().map_or(&[], |(_, rest)| rest)),
        planes: file.records(Lump::Planes, |record| {
            Ok(Plane { normal: record.vec3()?, distance: record.f32()?, axis: record.u32()?.min(3) as u8 })
        })?,
        faces: file.faces(&tex_infos, &vertices, &corners, &layouts)?,
        lighting,
        hdr_lighting,
        lightmap_tables: layouts.tables,
        light_grid: extensions.read("LIGHTGRID_OCTREE", LightGrid::parse),
        extensions: extensions.list(),
        ignored: extensions.faults,
        nodes: file.nodes()?,
        clip_nodes: file.clip_nodes()?,
        leafs: file.leafs()?,
        leaf_faces: file
            .records(Lump::LeafFaces, |record| file.index(Lump::Faces, "face", file.wide(record)?))?,
        visibility: file.bytes(Lump::Visibility).to_vec(),
        textures,
        tex_infos,
        vertices,
        corners,
        models,
        visible_leaf_count,
    };
    let node_paths = tree::check_nodes(&bsp.nodes, &bsp.models)?;
    sharing::check(&bsp, &node_paths, &tree::check_clip_nodes(&bsp.clip_nodes, &bsp.models)?)?;
    // If only a damaged lump knew where the samples lie, full brightness is better than none.
    if !bsp.ignored.is_empty() && bsp.faces.iter().all(|face| face.lightmap.style_count == 0) {
        (bsp.lighting, bsp.hdr_lighting) = Default::default();
    }
    Ok(bsp)
}

struct File<'a> {
    format: BspFormat,
    lumps: Vec<&'a [u8]>,
    counts: Vec<usize>,
    /// Of the lump that lies last.
    end: usize,
}

impl<'a> File<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut header = Reader::new(bytes, "header");
        let magic = header.array()?;
        let expected = "a Quake map (BSP29, BSP2 or 2PSB)";
        let format =
            format_of(magic).ok_or_else(|| FormatError::WrongKind { expected, found: describe(magic) })?;
        let mut file = Self { format, lumps: Vec::new(), counts: Vec::new(), end: 0 };
        for (name, record_lengths) in LAYOUT {
            let (offset, length) = (header.u32()? as usize, header.u32()? as usize);
            let record_length = record_lengths[format as usize];
            let (rest, slack) =
                (bytes.get(offset..).unwrap_or_default(), if record_length == 1 { PADDING } else { 0 });
            if length > rest.len() + slack {
                return Err(FormatError::Truncated(name));
            }
            let lump = &rest[..length.min(rest.len())];
            if length % record_length != 0 {
                if name == "models" && length % HEXEN_II_MODEL == 0 {
                    return Err(FormatError::WrongKind { expected, found: "a Hexen II map".into() });
                }
                return Err(FormatError::Malformed(format!("its {name} are not a whole number of records")));
            }
            if length > 0 {
                file.end = file.end.max(offset + length);
            }
            file.lumps.push(lump);
            file.counts.push(lump.len() / record_length);
        }
        Ok(file)
    }

    fn bytes(&self, lump: Lump) -> &'a [u8] {
        self.lumps[lump as usize]
    }

    fn count(&self, lump: Lump) -> usize {
        self.counts[lump as usize]
    }

    fn records<T>(&self, lump: Lump, mut read: impl FnMut(&mut Reader<'a>) -> Result<T>) -> Result<Vec<T>> {
        let (name, lengths) = LAYOUT[lump as usize];
        let mut records = Vec::with_capacity(self.count(lump));
        for record in self.bytes(lump).chunks_exact(lengths[self.format as usize]) {
            records.push(read(&mut Reader::new(record, name))?);
        }
        Ok(records)
    }

    fn index(&self, lump: Lump, what: &'static str, index: u32) -> Result<u32> {
        checked_index(what, index, self.count(lump))
    }

    fn range(&self, lump: Lump, what: &'static str, first: u32, length: u32) -> Result<Range<u32>> {
        if length == 0 {
            return Ok(0..0);
        }
        Ok(first..checked_index(what, i64::from(first) + i64::from(length) - 1, self.count(lump))? + 1)
    }

    /// As much of a range as the lump has. Some compilers and editors leave one that is too long.
    fn clipped(&self, lump: Lump, first: u32, length: u32) -> Range<u32> {
        let end = first.saturating_add(length).min(self.count(lump) as u32);
        if first < end { first..end } else { 0..0 }
    }

    /// A field of 16 bits in BSP29, and of 32 in the wide formats.
    fn wide(&self, record: &mut Reader<'_>) -> Result<u32> {
        if self.format == BspFormat::Bsp29 { record.u16().map(u32::from) } else { record.u32() }
    }

    /// A child, negative if it ends the tree. BSP29 uses all 16 bits for nodes where a map has that many.
    fn child(&self, record: &mut Reader<'_>, nodes: Lump) -> Result<i32> {
        let value = self.wide(record)?;
        let wraps = self.format == BspFormat::Bsp29 && value as usize >= self.count(nodes);
        Ok(if wraps { value as i32 - 0x10000 } else { value as i32 })
    }

    /// The peers take a node or leaf that does not exist as solid, and released maps have such.
    fn node_child(&self, value: i32) -> Child {
        let child = match u32::try_from(value) {
            Ok(node) => self.index(Lump::Nodes, "node", node).map(Child::Node),
            Err(_) => self.index(Lump::Leafs, "leaf", !value as u32).map(Child::Leaf),
        };
        child.unwrap_or(Child::Leaf(0))
    }

    /// A clip node that does not exist is filled with `absent`.
    fn clip_child(&self, value: i32, absent: Contents) -> ClipChild {
        match u32::try_from(value) {
            Ok(node) if (node as usize) < self.count(Lump::ClipNodes) => ClipChild::Node(node),
            Ok(_) => ClipChild::Contents(absent),
            Err(_) => ClipChild::Contents(Contents(value)),
        }
    }

    fn corner_of_box(&self, record: &mut Reader<'_>) -> Result<Vec3> {
        if self.format == BspFormat::Bsp2 {
            return record.vec3();
        }
        Ok(Vec3::new(record.i16()?.into(), record.i16()?.into(), record.i16()?.into()))
    }

    fn tex_infos(&self, placeholder: u32) -> Result<Vec<TexInfo>> {
        self.records(Lump::TexInfos, |record| {
            let axes = read_axes(record)?;
            Ok(TexInfo { axes, texture: record.u32()?.min(placeholder), special: record.u32()? & 1 != 0 })
        })
    }

    /// The vertex that each face edge starts at. A negative edge is walked backwards. One that leads nowhere, as a
    /// spare one may, repeats the corner before it.
    fn corners(&self) -> Result<Vec<u32>> {
        let edges = self.records(Lump::Edges, |record| Ok([self.wide(record)?, self.wide(record)?]))?;
        let mut corner = 0;
        self.records(Lump::FaceEdges, |record| {
            let edge = record.i32()?;
            let start = edges.get(edge.unsigned_abs() as usize).map(|ends| ends[usize::from(edge < 0)]);
            corner = start.filter(|&vertex| (vertex as usize) < self.count(Lump::Vertices)).unwrap_or(corner);
            self.index(Lump::Vertices, "vertex", corner)
        })
    }

    fn faces(
        &self,
        tex_infos: &[TexInfo],
        vertices: &[Vec3],
        all_corners: &[u32],
        layouts: &Layouts,
    ) -> Result<Vec<Face>> {
        // Faces may share corners, but not so as to make a small file a vast mesh.
        let mut corners_left = all_corners.len() * 4;
        let mut number = 0;
        self.records(Lump::Faces, |record| {
            let plane = self.index(Lump::Planes, "plane", self.wide(record)?)?;
            let flipped = self.wide(record)? != 0;
            let corners = self.range(Lump::FaceEdges, "face edge", record.u32()?, self.wide(record)?)?;
            corners_left = (corners_left.checked_sub(corners.len()))
                .ok_or_else(|| FormatError::Malformed("its faces use far more edges than it has".into()))?;
            let tex_info = self.index(Lump::TexInfos, "texture mapping", self.wide(record)?)?;
            let points = all_corners[to_usize(&corners)].iter().map(|&vertex| vertices[vertex as usize]);
            let (styles, offset) = (record.array()?, record.i32()?);
            let mapping = &tex_infos[tex_info as usize];
            let lightmap = layouts.lightmap(number, mapping, points, styles, offset);
            number += 1;
            Ok(Face { plane, flipped, corners, tex_info, lightmap })
        })
    }

    fn nodes(&self) -> Result<Vec<Node>> {
        self.records(Lump::Nodes, |record| {
            let plane = self.index(Lump::Planes, "plane", record.u32()?)?;
            let mut child = || self.child(record, Lump::Nodes).map(|value| self.node_child(value));
            let children = [child()?, child()?];
            let (mins, maxs) = (self.corner_of_box(record)?, self.corner_of_box(record)?);
            let faces = self.clipped(Lump::Faces, self.wide(record)?, self.wide(record)?);
            Ok(Node { plane, children, mins, maxs, faces })
        })
    }

    fn clip_nodes(&self) -> Result<Vec<ClipNode>> {
        self.records(Lump::ClipNodes, |record| {
            let plane = self.index(Lump::Planes, "plane", record.u32()?)?;
            let mut child =
                || self.child(record, Lump::ClipNodes).map(|value| self.clip_child(value, Contents::SOLID));
            Ok(ClipNode { plane, children: [child()?, child()?] })
        })
    }

    fn leafs(&self) -> Result<Vec<Leaf>> {
        self.index(Lump::Leafs, "leaf", 0)?;
        self.records(Lump::Leafs, |record| {
            Ok(Leaf {
                contents: Contents(record.i32()?),
                visibility_offset: self.index(Lump::Visibility, "visibility row", record.u32()?).ok(),
                mins: self.corner_of_box(record)?,
                maxs: self.corner_of_box(record)?,
                faces: self.clipped(Lump::LeafFaces, self.wide(record)?, self.wide(record)?),
                ambient_levels: record.array()?,
            })
        })
    }

    /// The models, and the number of the world's leafs.
    fn models(&self) -> Result<(Vec<BrushModel>, usize)> {
        self.index(Lump::Models, "model", 0)?;
        let mut world_leafs = None;
        let models = self.records(Lump::Models, |record| {
            let (mins, maxs, _origin) = (record.vec3()?, record.vec3()?, record.vec3()?);
            let root = self.node_child(record.i32()?);
            // A map compiled with no hulls points past its clip nodes.
            let clip_roots =
                [record.i32()?, record.i32()?].map(|root| self.clip_child(root, Contents::EMPTY));
            let _unused_hull = record.i32()?;
            world_leafs.get_or_insert(record.u32()? as usize);
            let faces = self.clipped(Lump::Faces, record.u32()?, record.u32()?);
            Ok(BrushModel { mins, maxs, root, clip_roots, faces })
        })?;
        Ok((models, world_leafs.unwrap_or(0).min(self.count(Lump::Leafs) - 1)))
    }
}
