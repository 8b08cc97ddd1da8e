// Coronas and flash balls: a fan of triangles each. See `lighting/halos.rs`.

const SEGMENTS = 16.0;

struct Halo {
    @builtin(position) pixel: vec4f,
    // From -1 to 1 across it.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) color_and_power: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) centre_and_bulge: vec4f,
    @location(1) color_and_power: vec4f,
    @location(2) across: vec3f,
    @location(3) down: vec3f,
) -> Halo {
    let centre = centre_and_bulge.xyz;
    let corner = index % 3u;
    let angle = f32((index / 3u + corner) % u32(SEGMENTS)) * (2.0 * PI / SEGMENTS);
    let place = select(vec2f(cos(angle), sin(angle)), vec2f(0.0), corner == 0u);
    let rim = centre + across * place.x + down * place.y;
    let clip = project(select(rim, mix(centre, globals.eye, centre_and_bulge.w), corner == 0u));
    // Fog takes light away, and has added its own colour to what is behind.
    let color = fogged(color_and_power.rgb, vec4f(vec3f(0.0), globals.fog.w), project(centre).w);
    return Halo(clip, place, vec4f(color, color_and_power.w));
}

@fragment
fn fragment(in: Halo) -> Fragment {
    let strength = pow(max(1.0 - length(in.place) / cos(PI / SEGMENTS), 1e-6), in.color_and_power.w);
    return transparent(vec4f(in.color_and_power.rgb * strength, 0.0), vec3f(0.0), in.pixel);
}
