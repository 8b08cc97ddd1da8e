// Dynamic lights, in view space. `dynamic_lights.rs` explains the clusters.

const FEW_LIGHTS = 1u;
const CELLS = 64;

struct Light {
    origin_and_radius: vec4f,
    color_and_least: vec4f,
}

struct Lights {
    // A scale for a pixel's x and y, then a scale and an offset for its depth.
    to_cell: vec4f,
    slope: vec2f,
    words: f32,
    lights: array<Light, 256>,
}

// What a pixel is handed.
struct Lighting {
    @location(4) point: vec3f,
    // Two lights if there are few. Otherwise `a` is `to_cell`, and `b.x` is `words`.
    @location(5) @interpolate(flat, either) a: vec4f,
    @location(6) @interpolate(flat, either) b: vec4f,
    @location(7) @interpolate(flat, either) c: vec4f,
    @location(8) @interpolate(flat, either) d: vec4f,
}

@group(0) @binding(2) var<uniform> dynamic: Lights;
// For each 32 lights and each cell: the masks of that column, that row and that slice.
@group(0) @binding(3) var<uniform> cell_masks: array<vec3u, 512>;

fn lighting(clip: vec4f) -> Lighting {
    let point = vec3f(clip.xy * dynamic.slope, clip.w);
    if LIGHTS == FEW_LIGHTS {
        let one = dynamic.lights[0];
        let two = dynamic.lights[1];
        return Lighting(point, one.origin_and_radius, one.color_and_least, two.origin_and_radius, two.color_and_least);
    }
    return Lighting(point, dynamic.to_cell, vec4f(dynamic.words), vec4f(), vec4f());
}

fn shine(light: Light, point: vec3f, normal: vec3f) -> vec3f {
    // Quake's distance: the light's height over the plane, plus the way along the plane.
    let offset = light.origin_and_radius.xyz - point;
    let height = dot(offset, normal);
    let strength = light.origin_and_radius.w - abs(height) - sqrt(max(dot(offset, offset) - height * height, 0.0));
    // A steep ramp stands for the cut at `least`, which a lightmap would blur.
    return light.color_and_least.rgb * max(min(strength, (strength - light.color_and_least.w) * 3.0), 0.0);
}

// The loops test at their ends: a software rasteriser runs the whole body of any round that it has begun.
fn clustered_light(cell: vec3i, words: i32, point: vec3f, normal: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    var word = 0;
    loop {
        let at = cell + word * CELLS;
        var mask = cell_masks[at.x].x & cell_masks[at.y].y & cell_masks[at.z].z;
        if mask != 0u {
            loop {
                sum += shine(dynamic.lights[word * 32 + i32(firstTrailingBit(mask))], point, normal);
                continuing {
                    mask &= mask - 1u;
                    break if mask == 0u;
                }
            }
        }
        continuing {
            word++;
            break if word >= words;
        }
    }
    return sum;
}

fn dynamic_light(pixel: vec2f, in: Lighting) -> vec3f {
    let normal = normalize(cross(dpdx(in.point), dpdy(in.point)));
    if LIGHTS == FEW_LIGHTS {
        return shine(Light(in.a, in.b), in.point, normal) + shine(Light(in.c, in.d), in.point, normal);
    }
    let cell = vec3f(pixel, in.point.z) * in.a.xyz + vec3f(0.0, 0.0, in.a.w);
    return clustered_light(vec3i(clamp(cell, vec3f(0.0), vec3f(f32(CELLS - 1)))), i32(in.b.x), in.point, normal);
}
