// A checked floor at z = 0 that takes an effect's lights, and fades into the distance.

const MOST_LIGHTS = 4u;

struct Light {
    place_and_radius: vec4f,
    color: vec4f,
}

struct Floor {
    to_clip: mat4x4f,
    // The width of a square, the floor's radius, and its brightness.
    square_radius_shade: vec4f,
    backdrop: vec4f,
    lights: array<Light, MOST_LIGHTS>,
}

@group(0) @binding(0) var<uniform> stage: Floor;

struct Point {
    @builtin(position) pixel: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    let place = (vec2f(vec2u(index & 1u, index >> 1u)) * 2.0 - 1.0) * stage.square_radius_shade.y;
    return Point(stage.to_clip * vec4f(place, 0.0, 1.0), place);
}

@fragment
fn fragment(in: Point) -> Fragment {
    let squares = in.place / stage.square_radius_shade.x;
    let wave = abs(fract(squares * 0.5 + 0.25) - 0.5) - 0.25;
    let sides = clamp(wave * 4.0 / fwidth(squares), vec2f(-1.0), vec2f(1.0));
    var light = vec3f(stage.square_radius_shade.z);
    for (var index = 0u; index < MOST_LIGHTS; index++) {
        let lamp = stage.lights[index];
        let near = saturate(1.0 - distance(vec3f(in.place, 0.0), lamp.place_and_radius.xyz) / lamp.place_and_radius.w);
        light += lamp.color.rgb * (near * near * 0.3);
    }
    let clarity = 1.0 - smoothstep(0.15, 1.0, length(in.place) / stage.square_radius_shade.y);
    let color = mix(stage.backdrop.rgb, light * (0.92 + 0.08 * sides.x * sides.y), clarity);
    return opaque(color, vec3f(0.0), 1.0, KIND_FIXED, place_of(in.pixel));
}
