// Sky faces, coloured by the direction that they are seen in.

const SKY_LAYERS = 0u;
const SKY_BOX = 1u;
const SKY_FLAT = 2u;

@group(0) @binding(9) var skybox: texture_cube<f32>;
// The back layer, the front, and one that starts with their mean colour.
@group(1) @binding(0) var layers: texture_2d_array<f32>;

struct Sky {
    @builtin(position) pixel: vec4f,
    // A direction, or for a flat sky its colour.
    @location(0) look: vec3f,
    // Each layer's scroll, the front one's opacity, and the share of fog.
    @location(1) @interpolate(flat, either) sky: vec4f,
    @location(2) @interpolate(flat, either) fog_color: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f) -> Sky {
    let direction = position - globals.eye;
    var look = direction * vec3f(1.0, 1.0, 3.0);
    if SKY == SKY_BOX {
        look = vec3f(-direction.y, direction.z, direction.x);
    } else if SKY == SKY_FLAT {
        look = textureLoad(layers, vec2i(0), 2, 0).rgb;
    }
    return Sky(project(position), look, globals.sky, globals.fog.rgb);
}

// It is endlessly far, wherever its faces are.
fn sky(color: vec3f) -> Fragment {
    return opaque(color, vec3f(), 0.0, KIND_APART, Place());
}

@fragment
fn fragment(in: Sky) -> Fragment {
    if OUTLINE != 0u {
        return sky(WHITE.rgb);
    }
    var color = in.look;
    if SKY == SKY_BOX {
        color = textureSample(skybox, clamping_sampler, in.look).rgb;
    } else if SKY == SKY_LAYERS {
        let uv = normalize(in.look).xy * (378.0 / 128.0);
        let back = textureSample(layers, tiling_sampler, uv + in.sky.x, 0);
        let front = textureSample(layers, tiling_sampler, uv + in.sky.y, 1) * in.sky.z;
        color = back.rgb * (1.0 - front.a) + front.rgb;
    }
    if FOG {
        color = mix(color, in.fog_color, in.sky.w);
    }
    return sky(color);
}
