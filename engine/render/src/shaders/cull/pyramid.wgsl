// Builds the depth pyramid, in which a cell holds the farthest depth of its pixels.

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var depth: texture_2d<f32>;
@group(0) @binding(2) var<storage, read_write> cells: array<f32>;

fn farthest_of_row(xs: vec4u, y: u32) -> f32 {
    let left = min(textureLoad(depth, vec2u(xs.x, y), 0).x, textureLoad(depth, vec2u(xs.y, y), 0).x);
    return min(left, min(textureLoad(depth, vec2u(xs.z, y), 0).x, textureLoad(depth, vec2u(xs.w, y), 0).x));
}

@compute @workgroup_size(32, 2)
fn from_pixels(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= last_cell(shape, 0u)) {
        let xs = min(id.x * 4u + vec4u(0u, 1u, 2u, 3u), vec4u(shape.screen.x - 1u));
        let ys = min(id.y * 4u + vec4u(0u, 1u, 2u, 3u), vec4u(shape.screen.y - 1u));
        let upper = min(farthest_of_row(xs, ys.x), farthest_of_row(xs, ys.y));
        let lower = min(farthest_of_row(xs, ys.z), farthest_of_row(xs, ys.w));
        cells[cell_index(shape, 0u, id.xy)] = min(upper, lower);
    }
}

@compute @workgroup_size(32, 2)
fn from_cells(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy <= last_cell(shape, shape.level)) {
        let below = shape.level - 1u;
        let step = min(last_cell(shape, below) - id.xy * 2u, vec2u(1u));
        let upper = cell_index(shape, below, id.xy * 2u);
        let lower = upper + step.y * shape.stride;
        let farthest = min(min(cells[upper], cells[upper + step.x]), min(cells[lower], cells[lower + step.x]));
        cells[cell_index(shape, shape.level, id.xy)] = farthest;
    }
}
