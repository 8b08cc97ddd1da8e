// Walls, fences and liquids.

override STYLES: u32;
override LIGHTS: bool;
override WARP: bool;

@group(0) @binding(4) var<uniform> layer_shifts: array<vec4i, 1024>;
@group(1) @binding(1) var lightmaps: texture_2d<f32>;

struct Surface {
    @builtin(position) pixel: vec4f,
    // The texture's, then the lightmap's.
    @location(0) uvs: vec4f,
    // The layer, the step to the next style's samples, and the first two styles.
    @location(1) @interpolate(flat, either) face: vec4f,
    @location(2) @interpolate(flat, either) more_styles: vec2f,
}

fn style(styles: u32, slot: u32) -> f32 {
    if slot >= STYLES {
        return 0.0;
    }
    let index = (styles >> (slot * 8u)) & 255u;
    return globals.styles[index >> 2u][index & 3u];
}

// The attributes are `world/geometry.rs`'s `Vertex`.
@vertex
fn vertex(@location(0) position: vec3f, @location(1) uvs: vec4f, @location(2) packed: vec2u) -> Surface {
    let animation = packed.y & 0xfffu;
    let layer = i32(packed.y >> 21u) + layer_shifts[animation >> 2u][animation & 3u];
    let step = f32(i32((packed.y >> 12u) & 0x1ffu)) * globals.lightmap_texel;
    let face = vec4f(f32(layer), step, style(packed.x, 0u), style(packed.x, 1u));
    return Surface(project(position), uvs, face, vec2f(style(packed.x, 2u), style(packed.x, 3u)));
}

fn samples(in: Surface, slot: f32) -> vec4f {
    return textureSampleLevel(lightmaps, smooth_sampler, vec2f(in.uvs.z + in.face.y * slot, in.uvs.w), 0.0);
}

fn baked_light(in: Surface) -> vec3f {
    let first = textureSampleLevel(lightmaps, smooth_sampler, in.uvs.zw, 0.0);
    var light = first.rgb * in.face.z;
    if STYLES >= 2u {
        let second = samples(in, 1.0);
        light += second.rgb * in.face.w;
        if STYLES >= 3u {
            let third = samples(in, 2.0);
            light += third.rgb * in.more_styles.x + vec3f(first.a, second.a, third.a) * in.more_styles.y;
        }
    }
    return light;
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4f {
    if OUTLINE != 0u {
        return WHITE;
    }
    var light = vec3f(1.0);
    if STYLES != 0u {
        light = baked_light(in);
        if LIGHTS {
            light += dynamic_light(in.pixel);
        }
        light = min(light, vec3f(globals.light_limit));
    }
    var uv = in.uvs.xy;
    if WARP {
        uv += sin(uv.yx * PI + globals.ripple) / 8.0;
    }
    return vec4f(fogged(lit_texel(surface_sampler, uv, i32(in.face.x + 0.5), light), in.pixel), 1.0);
}
