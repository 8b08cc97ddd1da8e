//! Writes shapes into the fifteen lumps of a BSP file.

use std::collections::BTreeMap;
use std::ops::Range;

use super::BspFormat;
use super::brush::{Light, Matter};
use super::extensions::{Extensions, Fine};
use super::shape::{Face, Shape};
use super::tree::{Bounds, Child, Plane, Tree};
use crate::bytes::Put;

/// For planes on each axis, the world axes along which s grows and t shrinks.
const TEXTURE_AXES: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];
const LUXEL: i32 = 16;

/// A lump of numbered records.
#[derive(Default)]
struct Records {
    bytes: Vec<u8>,
    count: usize,
}

impl Records {
    fn add(&mut self) -> &mut Vec<u8> {
        self.count += 1;
        &mut self.bytes
    }
}

/// A lump that holds each distinct record once.
struct Distinct<K> {
    bytes: Vec<u8>,
    numbers: BTreeMap<K, usize>,
}

impl<K> Default for Distinct<K> {
    fn default() -> Self {
        Self { bytes: Vec::new(), numbers: BTreeMap::new() }
    }
}

impl<K: Ord> Distinct<K> {
    fn number(&mut self, key: K, write: impl FnOnce(&mut Vec<u8>)) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(key).or_insert_with(|| {
            write(&mut self.bytes);
            next
        })
    }
}

impl BspFormat {
    fn index(self, out: &mut Vec<u8>, value: usize) {
        if self == Self::Bsp29 { out.u16(value) } else { out.i32(value) }
    }

    fn child(self, out: &mut Vec<u8>, value: i32) {
        if self == Self::Bsp29 { out.i16(value) } else { out.i32(value) }
    }

    fn range(self, out: &mut Vec<u8>, range: Range<usize>) {
        self.index(out, range.start);
        self.index(out, range.len());
    }

    fn bounds(self, out: &mut Vec<u8>, bounds: Bounds) {
        for part in [bounds.mins, bounds.maxs].concat() {
            if self == Self::Bsp2 { out.f32(part as f32) } else { out.i16(part) }
        }
    }
}

#[derive(Default)]
pub(super) struct Lumps {
    format: BspFormat,
    /// In the order of their numbers.
    pub texture_names: Vec<String>,
    pub light: Vec<[u8; 3]>,
    extensions: Extensions,
    planes: Distinct<Plane>,
    vertices: Distinct<[i32; 3]>,
    edges: Distinct<[usize; 2]>,
    texinfo: Distinct<(usize, usize, bool)>,
    visibility: Vec<u8>,
    nodes: Records,
    faces: Records,
    clipnodes: Records,
    leafs: Records,
    marksurfaces: Records,
    surfedges: Records,
    models: Vec<u8>,
}

impl Lumps {
    pub fn new(format: BspFormat, texture_names: Vec<String>, extensions: Extensions) -> Self {
        let mut lumps = Self { format, texture_names, extensions, ..Self::default() };
        // Edge 0 has no negative and so is never used; leaf 0 stands for all solid space.
        lumps.edge([0, 0]);
        lumps.leaf(Matter::Solid, -1, Bounds { mins: [0; 3], maxs: [0; 3] }, &[], [0; 2]);
        lumps
    }

    pub fn add_model(&mut self, shape: &Shape, face_size: i32, with_vis: bool) {
        let (first_node, first_face, first_leaf) = (self.nodes.count, self.faces.count, self.leafs.count);
        let faces = shape.faces(face_size);
        faces.iter().for_each(|face| self.face(face));
        let leafs = self.add_leafs(shape, &faces, first_face, with_vis);
        for (index, node) in shape.tree.nodes.iter().enumerate() {
            let plane = self.plane(node.plane);
            let out = self.nodes.add();
            out.i32(plane);
            for child in node.children {
                match child {
                    Child::Node(node) => self.format.child(out, (first_node + node) as i32),
                    Child::Cell(cell) => self.format.child(out, -1 - leafs[cell] as i32),
                }
            }
            self.format.bounds(out, node.bounds);
            let first_of = |node| first_face + faces.partition_point(|face| face.node < node);
            self.format.range(out, first_of(index)..first_of(index + 1));
        }
        let [player, monster] = shape.clip_hulls().map(|hull| self.add_clip_hull(&hull));

        // Compilers store the bounds a unit short, and engines add it back.
        let stored = shape.bounds.grown([-1; 3], [-1; 3]);
        for corner in [stored.mins, stored.maxs, [0; 3]] {
            self.models.vector(corner.map(|part| part as f32));
        }
        for number in [first_node, player, monster, 0, self.leafs.count - first_leaf, first_face, faces.len()]
        {
            self.models.i32(number);
        }
    }

    /// Returns each cell's leaf number.
    fn add_leafs(&mut self, shape: &Shape, faces: &[Face], first_face: usize, with_vis: bool) -> Vec<usize> {
        let cells = &shape.tree.cells;
        let open: Vec<_> =
            (0..cells.len()).filter(|&cell| shape.matter(&cells[cell]) != Matter::Solid).collect();
        let areas = with_vis.then(|| shape.areas());
        let mut marks = vec![Vec::new(); cells.len()];
        for (index, face) in faces.iter().enumerate() {
            marks[face.cell].push(first_face + index);
        }
        let mut numbers = vec![0; cells.len()];
        for &index in &open {
            let vis = areas.as_ref().map_or(-1, |areas| {
                self.vis_row(&open.iter().map(|&other| areas[other] == areas[index]).collect::<Vec<_>>())
            });
            let cell = &cells[index];
            numbers[index] = self.leafs.count;
            self.leaf(shape.matter(cell), vis, cell.bounds, &marks[index], shape.ambient(cell));
        }
        numbers
    }

    /// Appends a bit for each leaf, with runs of zero bytes counted, and returns its offset.
    fn vis_row(&mut self, seen: &[bool]) -> i32 {
        let offset = self.visibility.len() as i32;
        let byte = |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let row: Vec<u8> = seen.chunks(8).map(byte).collect();
        for run in row.chunk_by(|a, b| a | b == 0).flat_map(|run| run.chunks(255)) {
            self.visibility.push(run[0]);
            if run[0] == 0 {
                self.visibility.push(run.len() as u8);
            }
        }
        offset
    }

    fn leaf(&mut self, matter: Matter, vis: i32, bounds: Bounds, faces: &[usize], [water, sky]: [u8; 2]) {
        let first_mark = self.marksurfaces.count;
        faces.iter().for_each(|&face| self.format.index(self.marksurfaces.add(), face));
        let out = self.leafs.add();
        out.i32(matter.contents());
        out.i32(vis);
        self.format.bounds(out, bounds);
        self.format.range(out, first_mark..self.marksurfaces.count);
        out.put(&[water, sky, 0, 0]);
    }

    fn add_clip_hull(&mut self, hull: &Tree) -> usize {
        let first = self.clipnodes.count;
        for node in &hull.nodes {
            let plane = self.plane(node.plane);
            let out = self.clipnodes.add();
            out.i32(plane);
            for child in node.children {
                let value = match child {
                    Child::Node(node) => (first + node) as i32,
                    Child::Cell(cell) => {
                        hull.cells[cell].brush.map_or(Matter::Air, |_| Matter::Solid).contents()
                    }
                };
                self.format.child(out, value);
            }
        }
        first
    }

    fn face(&mut self, face: &Face) {
        let looks = Matter::of_texture(face.texture);
        let lights = match &face.brush.lights {
            _ if looks == Matter::Sky => &[][..],
            Some(lights) => lights,
            None if looks.is_liquid() => &[],
            None => &[(0, Light::Even([128; 3]))],
        };
        let special = lights.is_empty() && (looks == Matter::Sky || looks.is_liquid());
        let (plane, texinfo) = (self.plane(face.plane), self.texinfo(face, special));
        let first_edge = self.surfedges.count;
        self.winding(&face.corners);

        let out = self.faces.add();
        self.format.index(out, plane);
        self.format.index(out, face.reversed.into());
        out.i32(first_edge);
        self.format.index(out, face.corners.len());
        self.format.index(out, texinfo);
        out.extend((0..4).map(|slot| lights.get(slot).map_or(255, |light| light.0 as u8)));
        out.i32(if lights.is_empty() { -1 } else { self.light.len() as i32 });
        lights.iter().for_each(|&(_, light)| _ = self.lightmap(face, light, LUXEL, false));
        self.extensions.styles.push(lights.iter().map(|light| light.0).collect());
        if let Some(fine) = self.extensions.fine {
            self.fine_lightmaps(face, lights, fine);
        }
    }

    /// Adds samples `step` apart, by rows or `transposed`. Returns the first one's place, and how many there are
    /// along s and t.
    fn lightmap(&mut self, face: &Face, light: Light, step: i32, transposed: bool) -> ([i32; 2], [usize; 2]) {
        let Bounds { mins, maxs } = face.rectangle;
        let [s, t] = TEXTURE_AXES[face.plane.axis];
        let places = |axis: usize| {
            (mins[axis].div_euclid(step)..=(maxs[axis] + step - 1).div_euclid(step)).map(|at| at * step)
        };
        let (columns, rows): (Vec<_>, Vec<_>) = (places(s).collect(), places(t).rev().collect());
        let (width, height) = (columns.len(), rows.len());
        let mut point = mins;
        for at in 0..width * height {
            let (column, row) =
                if transposed { (at / height, at % height) } else { (at % width, at / width) };
            (point[s], point[t]) = (columns[column], rows[row]);
            self.light.push(match light {
                Light::Even(colour) => colour,
                Light::Varying(colour) => colour(point),
            });
        }
        ([columns[0], rows[0]], [width, height])
    }

    /// Adds a second set of samples, and the face's record in the lump that finds them.
    fn fine_lightmaps(&mut self, face: &Face, lights: &[(u16, Light)], Fine { step, is_decoupled }: Fine) {
        let offset = if lights.is_empty() { -1 } else { self.light.len() as i32 };
        let mut grid = Default::default();
        lights.iter().for_each(|&(_, light)| grid = self.lightmap(face, light, step, is_decoupled));
        let (([first_s, first_t], [width, height]), out) = (grid, &mut self.extensions.fine_records);
        if !is_decoupled {
            return out.i32(offset);
        }
        // Transposed, so that the texture's axes would give a wrong picture.
        out.u16(height);
        out.u16(width);
        out.i32(offset);
        let [s, t] = TEXTURE_AXES[face.plane.axis];
        for (axis, first, per_unit) in [(t, first_t, -1.0 / step as f32), (s, first_s, 1.0 / step as f32)] {
            out.vector(along(axis, per_unit));
            out.f32(-first as f32 * per_unit);
        }
    }

    fn winding(&mut self, corners: &[[i32; 3]]) {
        let vertex =
            |&point: &[i32; 3]| self.vertices.number(point, |out| out.vector(point.map(|part| part as f32)));
        let vertices: Vec<_> = corners.iter().map(vertex).collect();
        for (index, &from) in vertices.iter().enumerate() {
            let to = vertices[(index + 1) % vertices.len()];
            let shared = self.edges.numbers.get(&[to, from]).map(|&edge| -(edge as i32));
            let edge = shared.unwrap_or_else(|| self.edge([from, to]) as i32);
            self.surfedges.add().i32(edge);
        }
    }

    fn edge(&mut self, ends: [usize; 2]) -> usize {
        self.edges.number(ends, |out| ends.into_iter().for_each(|end| self.format.index(out, end)))
    }

    fn plane(&mut self, plane: Plane) -> usize {
        self.planes.number(plane, |out| {
            out.vector(along(plane.axis, 1.0));
            out.f32(plane.at as f32);
            out.i32(plane.axis);
        })
    }

    fn texinfo(&mut self, face: &Face, special: bool) -> usize {
        let texture = self.texture_names.iter().position(|name| name == face.texture).unwrap_or_else(|| {
            self.texture_names.push(face.texture.to_owned());
            self.texture_names.len() - 1
        });
        self.texinfo.number((face.plane.axis, texture, special), |out| {
            for (axis, sign) in TEXTURE_AXES[face.plane.axis].into_iter().zip([1.0, -1.0]) {
                out.vector(along(axis, sign));
                out.f32(0.0);
            }
            out.i32(texture);
            out.i32(special);
        })
    }

    /// The rows and the leafs, as a `.vis` file holds them.
    pub fn vis_patch(&self) -> Vec<u8> {
        let mut out = Vec::new();
        for lump in [&self.visibility, &self.leafs.bytes] {
            out.i32(lump.len());
            out.put(lump);
        }
        out
    }

    pub fn into_file(self, entities: &str, textures: &[Vec<u8>]) -> Vec<u8> {
        let mean = |colour: &[u8; 3]| (colour.iter().map(|&part| u16::from(part)).sum::<u16>() / 3) as u8;
        let lumps = [
            [entities.as_bytes(), &[0]].concat(),
            self.planes.bytes,
            texture_lump(textures),
            self.vertices.bytes,
            self.visibility,
            self.nodes.bytes,
            self.texinfo.bytes,
            self.faces.bytes,
            self.light.iter().map(mean).collect(),
            self.clipnodes.bytes,
            self.leafs.bytes,
            self.marksurfaces.bytes,
            self.edges.bytes,
            self.surfedges.bytes,
            self.models,
        ];
        let mut header = match self.format {
            BspFormat::Bsp29 => 29u32.to_le_bytes().to_vec(),
            BspFormat::Bsp2 => b"BSP2".to_vec(),
            BspFormat::Bsp2Psb => b"2PSB".to_vec(),
        };
        let mut body = Vec::new();
        for lump in &lumps {
            header.i32(4 + 8 * lumps.len() + body.len());
            header.i32(lump.len());
            body.put(lump);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        self.extensions.append_to([header, body].concat(), &self.light)
    }
}

fn along(axis: usize, length: f32) -> [f32; 3] {
    [0, 1, 2].map(|i| if i == axis { length } else { 0.0 })
}

fn texture_lump(textures: &[Vec<u8>]) -> Vec<u8> {
    let mut out = Vec::new();
    out.i32(textures.len());
    let mut offset = 4 + 4 * textures.len();
    for texture in textures {
        out.i32(offset);
        offset += texture.len();
    }
    [out, textures.concat()].concat()
}
