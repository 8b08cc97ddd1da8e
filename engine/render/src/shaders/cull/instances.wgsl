// What both ways of culling models share.

// Where these lie in `frame_data`.
struct Lists {
    instances: u32,
    bounds: u32,
    batches: u32,
    // The rest is for `thin`: its batch, and the size of the screen.
    batch: u32,
    screen: vec2f,
}

// See `Batch` in `models/cull.rs`.
struct Batch {
    instances: vec2u,
    triangles: u32,
    is_tiny: bool,
    first_triangle: u32,
    first_index: u32,
    first_command: u32,
    own_index: u32,
}

@group(0) @binding(0) var<uniform> lists: Lists;
@group(0) @binding(1) var<storage> frame_data: array<vec4u>;

// See `Instance` in `models/instance.rs`.
const INSTANCE_ROWS = 7u;

fn batch_at(number: u32) -> Batch {
    let one = frame_data[lists.batches + number * 2u];
    let two = frame_data[lists.batches + number * 2u + 1u];
    return Batch(one.xy, one.z, one.w != 0u, two.x, two.y, two.z, two.w);
}

fn instance_row(index: u32, row: u32) -> vec4u {
    return frame_data[lists.instances + index * INSTANCE_ROWS + row];
}

// The rows that give x, y and w in clip space.
fn clip_rows(index: u32) -> mat3x4f {
    return mat3x4f(
        bitcast<vec4f>(instance_row(index, 0u)),
        bitcast<vec4f>(instance_row(index, 1u)),
        bitcast<vec4f>(instance_row(index, 2u)),
    );
}

fn is_instance_hidden(index: u32) -> bool {
    let to_clip = transpose(clip_rows(index));
    let centre = bitcast<vec4f>(frame_data[lists.bounds + index * 2u]);
    let reach = bitcast<vec4f>(frame_data[lists.bounds + index * 2u + 1u]);
    let box = Box(to_clip * centre, to_clip[0] * reach.x, to_clip[1] * reach.y, to_clip[2] * reach.z);
    return is_hidden(box, bitcast<vec2f>(instance_row(index, 5u).zw), shape);
}
