use crate::Canvas;
use crate::backend::Shape;

/// Sorts a canvas by depth. Keep it from frame to frame, so that it need not allocate.
#[derive(Debug, Default)]
pub struct Order {
    /// A layer's distance from the back in the high half, and its index in the low.
    keys: Vec<u64>,
}

impl Order {
    /// The shapes of `canvas` in runs, from back to front, with equal depths in call order.
    pub fn back_to_front<'a>(&'a mut self, canvas: &'a Canvas) -> impl Iterator<Item = &'a [Shape]> {
        self.keys.clear();
        let keys = canvas
            .layers
            .iter()
            .zip(0..)
            .map(|(layer, index)| u64::from(nearness(layer.depth)) << 32 | index);
        self.keys.extend(keys);
        self.keys.sort_unstable();
        self.keys.iter().map(|&key| {
            let index = key as u32 as usize;
            let end = canvas.layers.get(index + 1).map_or(canvas.len(), |next| next.start as usize);
            &canvas.shapes()[canvas.layers[index].start as usize..end]
        })
    }
}

/// A number that grows as `depth` falls.
fn nearness(depth: f32) -> u32 {
    // Adding zero makes one depth of 0 and -0.
    let bits = (depth + 0.0).to_bits();
    if bits >> 31 == 0 { !bits & u32::MAX >> 1 } else { bits }
}
