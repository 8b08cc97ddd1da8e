// Sprites: one quad an instance.

struct Sprite {
    @builtin(position) pixel: vec4f,
    @location(0) uv_and_alpha: vec3f,
    @location(1) @interpolate(flat, either) fog: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) top_left_and_alpha: vec4f,
    @location(1) across: vec3f,
    @location(2) down: vec3f,
) -> Sprite {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u));
    let point = top_left_and_alpha.xyz + across * uv.x + down * uv.y;
    return Sprite(project(point), vec3f(uv, top_left_and_alpha.w), globals.fog);
}

@fragment
fn fragment(in: Sprite) -> Fragment {
    let place = place_of(in.pixel);
    var paint = lit_texel(clamping_sampler, in.uv_and_alpha.xy, 0, vec3f(1.0));
    paint.alpha *= in.uv_and_alpha.z;
    paint.emission = if_bright(paint.color);
    return finish(paint, in.fog, place);
}
