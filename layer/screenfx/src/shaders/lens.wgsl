// From the G-buffer to view space, in which x is right, y is down and z is depth. A lens is a scale and an offset
// from a pixel to the x and y of its ray at depth 1.

const APART = 0u;

fn ray_through(pixel: vec2f, lens: vec4f) -> vec3f {
    return vec3f(pixel * lens.xy + lens.zw, 1.0);
}

fn normal_of(surface: Geometry, ray: vec3f, lens: vec4f) -> vec3f {
    let across = surface.slope / (lens.xy * max(surface.nearness, 1e-12));
    return -normalize(vec3f(across, 1.0 - dot(across, ray.xy)));
}
