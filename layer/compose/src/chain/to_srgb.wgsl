// Undoes beforehand the encoding that an sRGB target will do.

fn shade(in: Pixel) -> vec4f {
    let c = saturate(in.color.rgb);
    return vec4f(select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045)), in.color.a);
}
