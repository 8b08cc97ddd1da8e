// Sky faces, coloured by the direction that they are seen in.

override SKY: u32;

const SKY_LAYERS = 0u;
const SKY_BOX = 1u;
const SKY_FLAT = 2u;

@group(0) @binding(9) var skybox: texture_cube<f32>;
// The back layer, then the front.
@group(1) @binding(0) var layers: texture_2d_array<f32>;

struct Sky {
    @builtin(position) pixel: vec4f,
    // A direction, or for a flat sky its colour.
    @location(0) look: vec3f,
}

fn mean_color() -> vec3f {
    let last = f32(textureNumLevels(layers) - 1u);
    let back = textureLoad(layers, vec2i(0), 0, i32(last));
    let front = textureLoad(layers, vec2i(0), 1, i32(last));
    return back.rgb * (1.0 - front.a) + front.rgb;
}

@vertex
fn vertex(@location(0) position: vec3f) -> Sky {
    let direction = position - globals.eye;
    if SKY == SKY_BOX {
        return Sky(project(position), vec3f(-direction.y, direction.z, direction.x));
    } else if SKY == SKY_FLAT {
        return Sky(project(position), mean_color());
    }
    return Sky(project(position), direction * vec3f(1.0, 1.0, 3.0));
}

@fragment
fn fragment(in: Sky) -> @location(0) vec4f {
    if OUTLINE != 0u {
        return WHITE;
    }
    var color = in.look;
    if SKY == SKY_BOX {
        color = textureSampleLevel(skybox, clamping_sampler, in.look, 0.0).rgb;
    } else if SKY == SKY_LAYERS {
        let uv = normalize(in.look).xy * (378.0 / 128.0);
        let back = textureSampleLevel(layers, tiling_sampler, uv + globals.sky_scroll.x, 0, 0.0);
        let front = textureSampleLevel(layers, tiling_sampler, uv + globals.sky_scroll.y, 1, 0.0) * globals.sky_alpha;
        color = back.rgb * (1.0 - front.a) + front.rgb;
    }
    if FOG {
        color = mix(color, globals.fog_color, globals.sky_fog);
    }
    return vec4f(color, 1.0);
}
