// Blends two poses and walks the skeleton, one invocation for each copy of a model.
// A matrix holds an affine transform's rows. `rig.rs` and `animator.rs` have the layouts.

@group(0) @binding(0) var<uniform> first_job: vec4u;
@group(0) @binding(1) var<storage> frame: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> palette: array<mat3x4f>;
@group(1) @binding(0) var<storage> rig: array<vec4u>;

const NONE = 0xffffffffu;
// Marks a pose that lies in `frame`.
const GIVEN = 0x80000000u;
const JOINT_ROWS = 7u;
const KEY_ROWS = 3u;

fn key_row(row: u32) -> vec4f {
    if row >= GIVEN {
        return bitcast<vec4f>(frame[row - GIVEN]);
    }
    return bitcast<vec4f>(rig[row]);
}

fn rig_matrix(row: u32) -> mat3x4f {
    return mat3x4f(bitcast<vec4f>(rig[row]), bitcast<vec4f>(rig[row + 1u]), bitcast<vec4f>(rig[row + 2u]));
}

fn after(outer: mat3x4f, inner: mat3x4f) -> mat3x4f {
    let moved = vec4f(0.0, 0.0, 0.0, 1.0);
    return mat3x4f(
        inner * outer[0].xyz + moved * outer[0].w,
        inner * outer[1].xyz + moved * outer[1].w,
        inner * outer[2].xyz + moved * outer[2].w,
    );
}

fn blended(rows: vec2u, blend: f32) -> mat3x4f {
    let moved = mix(key_row(rows.x), key_row(rows.y), blend);
    let one = key_row(rows.x + 1u);
    let other = key_row(rows.y + 1u);
    let q = normalize(mix(one, select(other, -other, dot(one, other) < 0.0), blend));
    let scale = mix(key_row(rows.x + 2u), key_row(rows.y + 2u), blend).xyz;
    let squares = q.xyz * q.xyz;
    return mat3x4f(
        vec4f(2.0 * vec3f(0.5 - squares.y - squares.z, q.x * q.y - q.z * q.w, q.x * q.z + q.y * q.w) * scale, moved.x),
        vec4f(2.0 * vec3f(q.x * q.y + q.z * q.w, 0.5 - squares.x - squares.z, q.y * q.z - q.x * q.w) * scale, moved.y),
        vec4f(2.0 * vec3f(q.x * q.z - q.y * q.w, q.y * q.z + q.x * q.w, 0.5 - squares.x - squares.y) * scale, moved.z),
    );
}

@compute @workgroup_size(16)
fn animate(@builtin(global_invocation_id) id: vec3u) {
    let job = frame[first_job.x + id.x];
    let first = job.w;
    let joints = select(rig[0].x, 0u, first == NONE);
    for (var joint = 0u; joint < joints; joint++) {
        let row = 1u + joint * JOINT_ROWS;
        var matrix = after(blended(job.xy + joint * KEY_ROWS, bitcast<f32>(job.z)), rig_matrix(row + 1u));
        let parent = rig[row].x;
        if parent != NONE {
            // Undoing the parent's inverse bind gives its place, which so need not be stored.
            matrix = after(after(palette[first + parent], rig_matrix(row + 4u)), matrix);
        }
        palette[first + joint] = matrix;
    }
}
