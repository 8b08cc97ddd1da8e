// Sky faces as windows on the picture that `painter/skyroom.rs` has drawn. It has its own fog already.

@group(1) @binding(1) var skyroom: texture_2d<f32>;

@fragment
fn skyroom_fragment(in: Sky) -> Fragment {
    return sky(textureLoad(skyroom, vec2i(in.pixel.xy), 0).rgb);
}
