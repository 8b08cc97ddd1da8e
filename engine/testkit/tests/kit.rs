//! What other crates' tests take for granted, read straight from the bytes.

use temblor_testkit::{Brush, BspFormat, Entity, MapBuilder, compile_qc, palette};

const EMPTY: i32 = -1;
const SOLID: i32 = -2;
const WATER: i32 = -3;

/// A BSP2 file, in which nearly every field is one 32-bit word.
struct Bsp2(Vec<u8>);

impl Bsp2 {
    fn of(map: MapBuilder) -> Self {
        Self(map.format(BspFormat::Bsp2).build().bsp)
    }

    fn int(&self, at: usize) -> i32 {
        i32::from_le_bytes(*self.0[at..].first_chunk().unwrap())
    }

    fn lump(&self, number: usize) -> usize {
        self.int(4 + 8 * number) as usize
    }

    /// Walks a model's hull to a negative child.
    fn descend(&self, model: usize, hull: usize, point: [i32; 3]) -> i32 {
        let (nodes, size) = if hull == 0 { (self.lump(5), 44) } else { (self.lump(9), 12) };
        let mut node = self.int(self.lump(14) + 64 * model + 36 + 4 * hull);
        while node >= 0 {
            let at = nodes + size * node as usize;
            let plane = self.lump(1) + 20 * self.int(at) as usize;
            let (distance, axis) = (f32::from_bits(self.int(plane + 12) as u32), self.int(plane + 16));
            node = self.int(at + if point[axis as usize] as f32 >= distance { 4 } else { 8 });
        }
        node
    }

    fn leaf(&self, point: [i32; 3]) -> usize {
        (-1 - self.descend(0, 0, point)) as usize
    }

    fn contents(&self, point: [i32; 3]) -> i32 {
        self.int(self.lump(10) + 44 * self.leaf(point))
    }

    fn sees(&self, from: [i32; 3], to: [i32; 3]) -> bool {
        let mut packed =
            self.0[self.lump(4) + self.int(self.lump(10) + 44 * self.leaf(from) + 4) as usize..].iter();
        let (bit, mut row) = (self.leaf(to) - 1, Vec::new());
        while row.len() <= bit / 8 {
            match *packed.next().unwrap() {
                0 => row.resize(row.len() + usize::from(*packed.next().unwrap()), 0),
                byte => row.push(byte),
            }
        }
        row[bit / 8] >> (bit % 8) & 1 == 1
    }
}

#[test]
fn a_tall_shaft_far_from_the_origin_has_all_three_hulls() {
    let (x, y) = (20000, -30000);
    let map = MapBuilder::new()
        .room(Brush::new([x - 128, y - 128, 0], [x + 128, y + 128, 4000], "wall"))
        .brush(Brush::new([x - 500, y - 500, -500], [x + 500, y + 500, 100], "*water"))
        .brush_entity(
            Entity::new("func_plat"),
            [Brush::new([x - 64, y - 64, 0], [x + 64, y + 64, 16], "lift")],
        );
    assert_eq!(BspFormat::ALL.map(|format| map.clone().format(format).build().bsp[0]), [29, b'B', b'2']);

    let bsp = Bsp2::of(map);
    assert_eq!([-1, 50, 3999, 4000].map(|z| bsp.contents([x, y, z])), [SOLID, WATER, EMPTY, SOLID]);
    for (hull, head, side) in [(1, 32, 16), (2, 64, 32)] {
        let heights = [23, 24, 3999 - head, 4000 - head];
        assert_eq!(heights.map(|z| bsp.descend(0, hull, [x, y, z])), [SOLID, EMPTY, EMPTY, SOLID]);
        assert_eq!([127, 128].map(|out| bsp.descend(0, hull, [x + out - side, y, 500])), [EMPTY, SOLID]);
        assert_eq!([39, 40, 9000].map(|z| bsp.descend(1, hull, [x, y, z])), [SOLID, EMPTY, EMPTY]);
    }
}

#[test]
fn only_joined_rooms_see_each_other() {
    let cubicle = |n: i32| Brush::new([n * 200, 0, 0], [n * 200 + 100, 100, 100], "wall");
    let passage = Brush::new([100, 20, 0], [200, 80, 80], "wall");
    let bsp =
        Bsp2::of((0..40).map(cubicle).fold(MapBuilder::new().with_vis().room(passage), MapBuilder::room));
    for (from, to) in (0..40).flat_map(|from| (0..40).map(move |to| (from, to))) {
        let seen = bsp.sees([from * 200 + 50, 50, 50], [to * 200 + 50, 50, 50]);
        assert_eq!(seen, from == to || from + to == 1, "from room {from} to room {to}");
    }
}

#[test]
fn named_colours_are_what_they_say() {
    use palette::*;
    let named = [BLACK, WHITE, RED, GREEN, BLUE, YELLOW, MAGENTA, CYAN]
        .map(|index| rgb(index).map(|part| part / 255));
    assert_eq!(
        named,
        [[0, 0, 0], [1, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]]
    );
    assert_eq!((lmp().len(), colormap().len()), (768, 64 * 256 + 1));
}

#[test]
fn game_code_has_the_standard_header_however_entry_points_are_written() {
    for source in ["", "void() StartFrame = { dprint(\"a\"); };", "void worldspawn() { main(); }"] {
        assert_eq!(compile_qc(source)[..8], [6u32.to_le_bytes(), 5927u32.to_le_bytes()].concat());
    }
}

#[test]
#[should_panic(expected = "no_such_function")]
fn a_compile_error_is_shown() {
    compile_qc("void() worldspawn = { no_such_function(); };");
}
