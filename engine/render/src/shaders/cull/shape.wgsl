// The layout of the depth pyramid. `occlusion/pyramid.rs` has the details.

struct Shape {
    // In pixels.
    screen: vec2u,
    // The cells in a row and a column of level 0, the second a power of two.
    stride: u32,
    rows: u32,
    // The level that is being built.
    level: u32,
}

// A cell of level 0 is 4 by 4 pixels.
const CELL_BITS = 2u;

fn cell_index(shape: Shape, level: u32, cell: vec2u) -> u32 {
    return (2u * shape.rows - ((2u * shape.rows) >> level) + cell.y) * shape.stride + cell.x;
}

fn last_cell(shape: Shape, level: u32) -> vec2u {
    return (shape.screen - 1u) >> vec2u(CELL_BITS + level);
}
