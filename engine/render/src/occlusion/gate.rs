//! When occlusion culling is worth its cost, which goes with the number of pixels.

/// It costs about as much as drawing one triangle for so many pixels.
const PIXELS_PER_TRIANGLE: u64 = 64;
/// On a smaller screen its passes still cost what they do on one of this size.
pub const LEAST_PIXELS: u64 = 1 << 18;
/// It is tried when the view holds this many times the triangles that it has to hide. Half face away.
const PROMISING: u64 = 4;
/// The frames to wait after it has hidden too little.
const REST: u32 = 120;

#[derive(Debug, Default)]
pub struct Gate {
    resting: u32,
}

impl Gate {
    /// Whether to cull this frame. `hidden` is what a recent one gained, if that has just come in.
    pub fn opens(&mut self, pixels: u64, triangles: u64, hidden: Option<u64>) -> bool {
        let cost = pixels.max(LEAST_PIXELS) / PIXELS_PER_TRIANGLE;
        self.resting =
            if hidden.is_some_and(|hidden| hidden < cost) { REST } else { self.resting.saturating_sub(1) };
        self.resting == 0 && triangles >= cost * PROMISING
    }
}

#[test]
fn it_is_tried_on_crowded_views_and_kept_while_it_hides_enough() {
    let (mut gate, pixels) = (Gate::default(), 640 * 480);
    assert!(!gate.opens(pixels, 5_000, None));
    assert!(gate.opens(pixels, 100_000, None) && gate.opens(pixels, 100_000, Some(40_000)));
    assert!(!gate.opens(pixels, 100_000, Some(100)));
    assert_eq!((1..).find(|_| gate.opens(pixels, 100_000, None)), Some(REST));
}
