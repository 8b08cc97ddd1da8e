// One light, on a square that just holds it. The source is the normals, and alpha is its height over its radius.

fn shade(in: Pixel) -> vec4f {
    let stored = source_texel(vec2i(in.position));
    // Whatever was not covered faces the viewer.
    let normal = stored.xyz * 2.0 - stored.a + vec3f(0.0, 0.0, 1.0 - stored.a);
    let to_light = vec3f(1.0 - in.uv * 2.0, in.color.a);
    let reach = saturate(1.0 - dot(to_light.xy, to_light.xy));
    let facing = dot(normal, to_light) * inverseSqrt(max(dot(normal, normal) * dot(to_light, to_light), 1e-8));
    return vec4f(in.color.rgb * reach * reach * max(facing, 0.0), 0.0);
}
