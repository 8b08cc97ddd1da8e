struct Params { color: vec3f, green: f32 }
var<uniform> params: Params;

fn shade(in: Pixel) -> vec4f {
    return vec4f(params.color + vec3f(0.0, params.green, 0.0), 1.0);
}
