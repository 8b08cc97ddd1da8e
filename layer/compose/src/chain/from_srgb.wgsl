// Undoes the decoding that reading an sRGB texture has done.

fn shade(in: Pixel) -> vec4f {
    let c = in.color.rgb;
    return vec4f(select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308)), in.color.a);
}
