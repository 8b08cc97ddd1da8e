use crate::Canvas;
use crate::backend::Shape;
use crate::canvas::Layer;

/// Sorts a canvas by depth. Keep it from frame to frame, so that it need not allocate.
#[derive(Debug, Default)]
pub struct Order {
    /// A layer's distance from the back in the high half, and its index in the low.
    keys: Vec<u64>,
    /// Shapes from scattered places. Fetched in a loop of their own, their cache misses overlap.
    fetched: Vec<Shape>,
}

const FETCH: usize = 128;

impl Order {
    /// Shows `visit` the shapes of `canvas` in runs, from back to front, with equal depths in call order.
    pub fn back_to_front(&mut self, canvas: &Canvas, mut visit: impl FnMut(&[Shape])) {
        let key = |(layer, index): (&Layer, u64)| u64::from(nearness(layer.depth)) << 32 | index;
        self.keys.clear();
        self.keys.extend(canvas.layers.iter().zip(0..).map(key));
        if self.keys.is_sorted() {
            return visit(canvas.shapes());
        }
        self.keys.sort_unstable();
        for keys in self.keys.chunks(FETCH) {
            let mut runs: [&[Shape]; FETCH] = [&[]; FETCH];
            for (run, index) in runs.iter_mut().zip(keys.iter().map(|&key| key as u32 as usize)) {
                let end = canvas.layers.get(index + 1).map_or(canvas.len(), |next| next.start as usize);
                *run = &canvas.shapes()[canvas.layers[index].start as usize..end];
            }
            self.fetched.clear();
            for run in runs {
                if let [shape] = run {
                    self.fetched.push(*shape);
                } else {
                    visit(&self.fetched);
                    visit(run);
                    self.fetched.clear();
                }
            }
            visit(&self.fetched);
        }
    }
}

/// A number that grows as `depth` falls.
#[inline]
fn nearness(depth: f32) -> u32 {
    // Adding zero makes one depth of 0 and -0.
    let bits = (depth + 0.0).to_bits();
    if bits >> 31 == 0 { !bits & u32::MAX >> 1 } else { bits }
}
