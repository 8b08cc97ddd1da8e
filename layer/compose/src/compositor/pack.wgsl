// Writes a rectangle of the picture into a buffer, in the caller's pixel layout. Four pixels go at a time.

override RED: u32;
override GREEN: u32;
override BLUE: u32;
override ALPHA: u32;
override STRAIGHT: bool;
override KEEPS_ALPHA: bool;

struct Job {
    corner: vec2u,
    // These are in fours of pixels across.
    size: vec2u,
    start: u32,
    stride: u32,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<uniform> job: Job;
@group(0) @binding(2) var<storage, read_write> words: array<vec4u>;

fn word(place: vec2u) -> u32 {
    var bytes = vec4u(textureLoad(picture, min(place, textureDimensions(picture) - 1u), 0) * 255.0 + 0.5);
    if STRAIGHT {
        bytes = vec4u(min((bytes.rgb * 255u + bytes.a / 2u) / max(bytes.a, 1u), vec3u(255u)), bytes.a);
    }
    return (bytes.r << RED) | (bytes.g << GREEN) | (bytes.b << BLUE) | (select(0u, bytes.a, KEEPS_ALPHA) << ALPHA);
}

@compute @workgroup_size(16, 4)
fn pack(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < job.size) {
        let at = job.corner + vec2u(id.x * 4u, id.y);
        let four = vec4u(word(at), word(at + vec2u(1, 0)), word(at + vec2u(2, 0)), word(at + vec2u(3, 0)));
        words[job.start + id.y * job.stride + id.x] = four;
    }
}
