// Draws quads.

override ADDS: bool;
override DARKENS: bool;
override SOFT: bool;

// Without sorting nothing can be multiplied, so what darkens covers, as if the picture behind were this bright.
const USUAL_BRIGHTNESS = 0.3;

@group(0) @binding(1) var<storage> quads: array<Quad>;
@group(0) @binding(2) var sprites: texture_2d_array<f32>;
@group(0) @binding(3) var filtering: sampler;
@group(1) @binding(0) var geometry: texture_2d<u32>;

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // Premultiplied.
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) layer_glow_soft: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let quad = quads[index >> 2u];
    let uv = vec2f(vec2i(vec2u(index, index >> 1u) & vec2u(1u)));
    let place = quad.middle + quad.right * (uv.x * 2.0 - 1.0) + quad.down * (uv.y * 2.0 - 1.0);
    let color = vec4f(unpack2x16unorm(quad.red_green), unpack2x16unorm(quad.blue_alpha));
    let shares = unpack4x8unorm(quad.layer_glow_soft);
    return Corner(
        camera.projection * vec4f(place, 1.0),
        uv,
        vec4f(color.rgb * BRIGHTEST, 1.0) * color.a,
        vec3f(f32(i32(quad.layer_glow_soft & 0xffffu)), shares.z, shares.w * length(quad.down)),
    );
}

@fragment
fn fragment(in: Corner) -> Fragment {
    var color = textureSample(sprites, filtering, in.uv, i32(in.layer_glow_soft.x)) * in.color;
    if SOFT {
        color *= soft_fade(geometry, in.pixel, in.layer_glow_soft.z);
    }
    if DARKENS && OUTPUT == OUTPUT_UNSORTED {
        let taken = saturate(color.rgb);
        color = vec4f((brightest(taken) - taken) * USUAL_BRIGHTNESS, brightest(taken));
    } else if DARKENS || ADDS {
        color.a = 0.0;
    }
    return transparent(color, color.rgb * in.layer_glow_soft.y, in.pixel);
}
