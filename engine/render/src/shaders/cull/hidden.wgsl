// Tests boxes against the depth pyramid.

@group(2) @binding(0) var<uniform> shape: Shape;
@group(2) @binding(1) var<storage> cells: array<f32>;
@group(2) @binding(2) var<storage, read_write> hidden_triangles: atomic<u32>;

// A centre and three half edges, each as x, y and w in clip space.
struct Box {
    centre: vec3f,
    x: vec3f,
    y: vec3f,
    z: vec3f,
}

// In pixels. A rasteriser rounds corners to the nearest sixteenth at worst.
const ROUNDING = 0.033;
// Keeps a wall from hiding itself.
const DEPTH_MARGIN = 1.001;
// The most cells that are read across or down.
const SPAN = 4u;

// One coordinate of four corners, which the third half edge leads away from.
fn middle_corners(centre: f32, x: f32, y: f32) -> vec4f {
    return centre + vec4f(x + y, x - y, y - x, -x - y);
}

fn extent(one: vec4f, other: vec4f) -> vec2f {
    let low = min(one, other);
    let high = max(one, other);
    return vec2f(min(min(low.x, low.y), min(low.z, low.w)), max(max(high.x, high.y), max(high.z, high.w)));
}

// Whether nothing in the box can reach a pixel. Clip z is `depth.x + depth.y * w`.
fn is_hidden(box: Box, depth: vec2f, pyramid: Shape) -> bool {
    let nearest = box.centre.z - abs(box.x.z) - abs(box.y.z) - abs(box.z.z);
    var hidden = nearest > depth.x;
    if hidden {
        let x = middle_corners(box.centre.x, box.x.x, box.y.x);
        let y = middle_corners(box.centre.y, box.x.y, box.y.y);
        let w = middle_corners(box.centre.z, box.x.z, box.y.z);
        let one = 1.0 / (w + box.z.z);
        let other = 1.0 / (w - box.z.z);
        let across = extent((x + box.z.x) * one, (x - box.z.x) * other);
        let up = extent((y + box.z.y) * one, (y - box.z.y) * other);

        // The pixels whose centres it covers. There may be none.
        let screen = vec2f(pyramid.screen);
        let first = max(ceil((vec2f(across.x, -up.y) + 1.0) * screen / 2.0 - 0.5 - ROUNDING), vec2f(0.0));
        let last = min(floor((vec2f(across.y, -up.x) + 1.0) * screen / 2.0 - 0.5 + ROUNDING), screen - 1.0);
        if all(first <= last) {
            hidden = is_behind(vec2u(first), vec2u(last), (depth.x / nearest + depth.y) * DEPTH_MARGIN, pyramid);
        }
    }
    return hidden;
}

fn is_behind(first_pixel: vec2u, last_pixel: vec2u, depth: f32, pyramid: Shape) -> bool {
    let size = last_pixel - first_pixel;
    let level = 32u - countLeadingZeros((max(size.x, size.y) / (SPAN - 1u)) >> CELL_BITS);
    let first = first_pixel >> vec2u(CELL_BITS + level);
    let last = last_pixel >> vec2u(CELL_BITS + level);
    var cell = first;
    var behind = true;
    loop {
        behind = depth < cells[cell_index(pyramid, level, cell)];
        continuing {
            cell = select(vec2u(cell.x + 1u, cell.y), vec2u(first.x, cell.y + 1u), cell.x == last.x);
            break if !behind || cell.y > last.y;
        }
    }
    return behind;
}

fn count_hidden(triangles: u32) {
    if triangles != 0u {
        atomicAdd(&hidden_triangles, triangles);
    }
}
