//! One brush model's geometry: its tree, faces, clip hulls and sealed areas.

use std::collections::{BTreeMap, BTreeSet};

use super::brush::{Brush, Matter};
use super::tree::{Bounds, Cell, Plane, Tree};

/// Room for the largest hull between the geometry and the tree's bounds.
const MARGIN: [i32; 3] = [80; 3];
/// How far the bodies of hulls 1 and 2 reach below and above their origin.
const BODIES: [([i32; 3], [i32; 3]); 2] = [([16, 16, 24], [16, 16, 32]), ([32, 32, 24], [32, 32, 64])];

pub(super) struct Face<'a> {
    pub node: usize,
    /// The cell that it is seen from.
    pub cell: usize,
    pub plane: Plane,
    /// Whether it looks down its axis.
    pub reversed: bool,
    pub rectangle: Bounds,
    /// Clockwise, as seen from the front.
    pub corners: Vec<[i32; 3]>,
    pub brush: &'a Brush,
    pub texture: &'a str,
}

pub(super) struct Shape<'a> {
    pub bounds: Bounds,
    pub tree: Tree,
    rooms: &'a [Brush],
    /// Those that show, the ones that win an overlap last.
    brushes: Vec<&'a Brush>,
    obstacles: Vec<Bounds>,
}

impl<'a> Shape<'a> {
    pub fn new(rooms: &'a [Brush], all: &'a [Brush]) -> Self {
        let bounds = rooms.iter().chain(all).map(|brush| brush.bounds).reduce(Bounds::union);
        let bounds = bounds.expect("a model needs a room or a brush");
        let outer = bounds.grown(MARGIN, MARGIN);
        let mut brushes: Vec<_> = all.iter().filter(|brush| brush.matter != Matter::Clip).collect();
        brushes.sort_by_key(|brush| brush.matter);

        let air: Vec<_> = rooms.iter().map(|room| room.bounds).collect();
        let tree = Tree::new(outer, &air, &brushes.iter().map(|brush| brush.bounds).collect::<Vec<_>>());
        let rock = tree.cells.iter().filter(|cell| !rooms.is_empty() && cell.room.is_none());
        let placed = all.iter().filter(|brush| brush.matter.blocks_bodies()).map(|brush| brush.bounds);
        let obstacles = rock.map(|cell| cell.bounds).chain(placed).collect();
        Self { bounds, tree, rooms, brushes, obstacles }
    }

    pub fn matter(&self, cell: &Cell) -> Matter {
        match cell.brush {
            Some(brush) => self.brushes[brush].matter,
            None if cell.room.is_some() || self.rooms.is_empty() => Matter::Air,
            None => Matter::Solid,
        }
    }

    pub fn ambient(&self, cell: &Cell) -> [u8; 2] {
        cell.room.map_or([0; 2], |room| self.rooms[room].ambient)
    }

    /// Trees for hulls 1 and 2, in which a cell with a brush is solid.
    pub fn clip_hulls(&self) -> [Tree; 2] {
        BODIES.map(|(below, above)| {
            let grown: Vec<_> = self.obstacles.iter().map(|obstacle| obstacle.grown(above, below)).collect();
            Tree::new(self.bounds.grown(MARGIN, MARGIN), &[], &grown)
        })
    }

    /// For each cell, a number that it shares with the cells that can be reached from it.
    pub fn areas(&self) -> Vec<usize> {
        let mut areas: Vec<_> = (0..self.tree.cells.len()).collect();
        for (_, cells) in self.tree.nodes.iter().flat_map(|node| self.tree.portals(node)) {
            let [kept, merged] = cells.map(|cell| areas[cell]);
            if kept != merged
                && cells.iter().all(|&cell| self.matter(&self.tree.cells[cell]) != Matter::Solid)
            {
                areas.iter_mut().filter(|area| **area == merged).for_each(|area| *area = kept);
            }
        }
        areas
    }

    /// All faces in the order of their nodes, none longer than `size`.
    pub fn faces(&self, size: i32) -> Vec<Face<'a>> {
        let mut faces = Vec::new();
        for (index, node) in self.tree.nodes.iter().enumerate() {
            for (portal, [front, back]) in self.tree.portals(node) {
                for (cell, beyond, reversed) in [(front, back, false), (back, front, true)] {
                    let Some((brush, from_inside)) = self.surface(cell, beyond) else { continue };
                    let plane = node.plane;
                    let texture = &brush.textures[plane.axis * 2 + usize::from(reversed == from_inside)];
                    faces.extend(subdivide(portal, size).into_iter().map(|rectangle| Face {
                        node: index,
                        cell,
                        plane,
                        reversed,
                        rectangle,
                        corners: Vec::new(),
                        brush,
                        texture,
                    }));
                }
            }
        }
        wind(&mut faces);
        faces
    }

    /// The box whose side is seen on looking from one cell to its neighbour, and whether from within.
    fn surface(&self, from: usize, to: usize) -> Option<(&'a Brush, bool)> {
        let (from, to) = (&self.tree.cells[from], &self.tree.cells[to]);
        let (near, far) = (self.matter(from), self.matter(to));
        if near.is_opaque() || near == far {
            return None;
        }
        match (to.brush, far) {
            (Some(brush), _) if far > near || near.is_liquid() => Some((self.brushes[brush], false)),
            (None, Matter::Solid) => from.room.map(|room| (&self.rooms[room], true)),
            _ => from.brush.filter(|_| near.is_liquid()).map(|brush| (self.brushes[brush], true)),
        }
    }
}

fn subdivide(rectangle: Bounds, size: i32) -> Vec<Bounds> {
    let mut pieces = vec![rectangle];
    for axis in 0..3 {
        let mut done = Vec::new();
        for mut rest in pieces {
            while rest.maxs[axis] - rest.mins[axis] > size {
                let [front, back] = rest.split(Plane { axis, at: rest.mins[axis] + size });
                done.push(back);
                rest = front;
            }
            done.push(rest);
        }
        pieces = done;
    }
    pieces
}

impl Face<'_> {
    fn outline(&self) -> [[i32; 3]; 4] {
        let Bounds { mins, maxs } = self.rectangle;
        let (mut second, mut fourth) = (mins, mins);
        let (u, v) = ((self.plane.axis + 1) % 3, (self.plane.axis + 2) % 3);
        second[v] = maxs[v];
        fourth[u] = maxs[u];
        if self.reversed { [mins, fourth, maxs, second] } else { [mins, second, maxs, fourth] }
    }
}

/// Gives each face its corners, and its neighbours' that lie on its edges, so that no cracks show.
fn wind(faces: &mut [Face]) {
    let line = |axis: usize, point: [i32; 3]| (axis, point[(axis + 1) % 3], point[(axis + 2) % 3]);
    let mut stops: BTreeMap<_, BTreeSet<i32>> = BTreeMap::new();
    for corner in faces.iter().flat_map(Face::outline) {
        for axis in 0..3 {
            stops.entry(line(axis, corner)).or_default().insert(corner[axis]);
        }
    }
    for face in faces {
        let outline = face.outline();
        for (index, from) in outline.into_iter().enumerate() {
            let to = outline[(index + 1) % 4];
            let axis = (0..3).find(|&axis| from[axis] != to[axis]).expect("an edge has length");
            let stops = &stops[&line(axis, from)];
            let along: Vec<_> = if from[axis] < to[axis] {
                stops.range(from[axis]..to[axis]).collect()
            } else {
                stops.range(to[axis] + 1..=from[axis]).rev().collect()
            };
            face.corners
                .extend(along.into_iter().map(|&at| [0, 1, 2].map(|i| if i == axis { at } else { from[i] })));
        }
    }
}
