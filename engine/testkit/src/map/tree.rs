//! Splits space along the sides of boxes until each cell is wholly inside or outside every box that shows.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub mins: [i32; 3],
    pub maxs: [i32; 3],
}

impl Bounds {
    pub fn union(self, other: Self) -> Self {
        Self {
            mins: [0, 1, 2].map(|i| self.mins[i].min(other.mins[i])),
            maxs: [0, 1, 2].map(|i| self.maxs[i].max(other.maxs[i])),
        }
    }

    pub fn grown(self, below: [i32; 3], above: [i32; 3]) -> Self {
        Self {
            mins: [0, 1, 2].map(|i| self.mins[i] - below[i]),
            maxs: [0, 1, 2].map(|i| self.maxs[i] + above[i]),
        }
    }

    /// The parts in front of and behind a plane.
    pub fn split(self, plane: Plane) -> [Self; 2] {
        let (mut front, mut back) = (self, self);
        front.mins[plane.axis] = plane.at;
        back.maxs[plane.axis] = plane.at;
        [front, back]
    }

    fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|i| self.mins[i] < other.maxs[i] && other.mins[i] < self.maxs[i])
    }

    fn covers(&self, other: &Self) -> bool {
        (0..3).all(|i| self.mins[i] <= other.mins[i] && other.maxs[i] <= self.maxs[i])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Plane {
    pub axis: usize,
    pub at: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Child {
    Node(usize),
    Cell(usize),
}

pub(super) struct Node {
    pub plane: Plane,
    pub bounds: Bounds,
    /// Front, then back.
    pub children: [Child; 2],
}

pub(super) struct Cell {
    pub bounds: Bounds,
    /// The last room and the last brush that cover it.
    pub room: Option<usize>,
    pub brush: Option<usize>,
}

/// Node 0 is the root, and parents come before their children.
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub cells: Vec<Cell>,
}

type Numbered = Vec<(usize, Bounds)>;

impl Tree {
    /// With any rooms given, brushes count only inside them.
    pub fn new(bounds: Bounds, rooms: &[Bounds], brushes: &[Bounds]) -> Self {
        let mut tree = Self { nodes: Vec::new(), cells: Vec::new() };
        let number = |boxes: &[Bounds]| boxes.iter().copied().enumerate().collect();
        tree.divide(bounds, &number(rooms), &number(brushes), rooms.is_empty());
        tree
    }

    fn divide(&mut self, bounds: Bounds, rooms: &Numbered, brushes: &Numbered, open: bool) -> Child {
        let rooms = showing(rooms, &bounds);
        let brushes = if open || !rooms.is_empty() { showing(brushes, &bounds) } else { Vec::new() };
        // The formats need a node at the root even when there is nothing to tell apart.
        let root = self.nodes.is_empty().then_some(Plane { axis: 0, at: bounds.mins[0] + 1 });
        let Some(plane) = middle_side(&rooms, &bounds).or_else(|| middle_side(&brushes, &bounds)).or(root)
        else {
            let last = |boxes: &Numbered| boxes.last().map(|numbered| numbered.0);
            self.cells.push(Cell { bounds, room: last(&rooms), brush: last(&brushes) });
            return Child::Cell(self.cells.len() - 1);
        };
        let index = self.nodes.len();
        self.nodes.push(Node { plane, bounds, children: [Child::Node(index); 2] });
        self.nodes[index].children =
            bounds.split(plane).map(|half| self.divide(half, &rooms, &brushes, open));
        Child::Node(index)
    }

    /// Each rectangle on a node's plane, with the cells in front of it and behind it.
    pub fn portals(&self, node: &Node) -> Vec<(Bounds, [usize; 2])> {
        let mut whole = node.bounds;
        (whole.mins[node.plane.axis], whole.maxs[node.plane.axis]) = (node.plane.at, node.plane.at);
        let mut portals = Vec::new();
        for (part, front) in self.touching(node.children[0], whole) {
            let behind = self.touching(node.children[1], part);
            portals.extend(behind.into_iter().map(|(rectangle, back)| (rectangle, [front, back])));
        }
        portals
    }

    fn touching(&self, child: Child, rectangle: Bounds) -> Vec<(Bounds, usize)> {
        let Node { plane, children, .. } = match child {
            Child::Cell(cell) => return vec![(rectangle, cell)],
            Child::Node(node) => &self.nodes[node],
        };
        if rectangle.mins[plane.axis] >= plane.at {
            self.touching(children[0], rectangle)
        } else if rectangle.maxs[plane.axis] <= plane.at {
            self.touching(children[1], rectangle)
        } else {
            let [front, back] = rectangle.split(*plane);
            [self.touching(children[0], front), self.touching(children[1], back)].concat()
        }
    }
}

/// The boxes that reach into a cell, less those under one that fills it.
fn showing(boxes: &Numbered, cell: &Bounds) -> Numbered {
    let first = boxes.iter().rposition(|(_, bounds)| bounds.covers(cell)).unwrap_or(0);
    boxes[first..].iter().copied().filter(|(_, bounds)| bounds.overlaps(cell)).collect()
}

/// The median of the sides that cross a cell, on the axis that has most.
fn middle_side(boxes: &Numbered, cell: &Bounds) -> Option<Plane> {
    let crossing = |axis: usize| {
        let sides = boxes.iter().flat_map(|(_, bounds)| [bounds.mins[axis], bounds.maxs[axis]]);
        let inside = sides.filter(|&at| cell.mins[axis] < at && at < cell.maxs[axis]);
        inside.map(|at| Plane { axis, at }).collect::<Vec<_>>()
    };
    let mut planes = (0..3).map(crossing).max_by_key(Vec::len)?;
    planes.sort();
    planes.get(planes.len() / 2).copied()
}
