// Dynamic lights, in view space. `lights.rs` explains the clusters.

const CELLS = 64u;

struct Light {
    origin: vec3f,
    radius: f32,
    color: vec3f,
    least: f32,
}

struct Lights {
    pixel_to_cell: vec2f,
    depth_to_cell: vec2f,
    words: u32,
    lights: array<Light, 256>,
}

@group(0) @binding(2) var<uniform> dynamic: Lights;
@group(0) @binding(3) var<uniform> cell_masks: array<vec4u, 384>;

fn cell_mask(at: u32) -> u32 {
    return cell_masks[at >> 2u][at & 3u];
}

fn dynamic_light(pixel: vec4f) -> vec3f {
    let depth = 1.0 / pixel.w;
    let point = vec3f(pixel.xy * globals.pixel_to_slope.xy + globals.pixel_to_slope.zw, 1.0) * depth;
    let normal = normalize(cross(dpdx(point), dpdy(point)));
    let place = vec3f(pixel.xy * dynamic.pixel_to_cell, depth * dynamic.depth_to_cell.x + dynamic.depth_to_cell.y);
    let cell = vec3u(vec3i(clamp(place, vec3f(0.0), vec3f(f32(CELLS - 1u))))) + vec3u(0u, CELLS, 2u * CELLS);

    var sum = vec3f(0.0);
    for (var word = 0u; word < dynamic.words; word++) {
        let at = cell + word * 3u * CELLS;
        var mask = cell_mask(at.x) & cell_mask(at.y) & cell_mask(at.z);
        while mask != 0u {
            let light = dynamic.lights[word * 32u + firstTrailingBit(mask)];
            mask &= mask - 1u;
            // Quake's distance: the light's height over the plane, plus the way along the plane.
            let offset = light.origin - point;
            let height = dot(offset, normal);
            let strength = light.radius - abs(height) - sqrt(max(dot(offset, offset) - height * height, 0.0));
            // A steep ramp stands for the cut at `least`, which a lightmap would blur.
            sum += light.color * max(min(strength, (strength - light.least) * 3.0), 0.0);
        }
    }
    return sum;
}
