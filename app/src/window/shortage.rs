//! Going on when the graphics device has no memory for a window that was enlarged: with a smaller picture, and if that
//! is not enough, with a smaller window.

use glam::{UVec2, Vec2};
use temblor_canvas::Rect;
use temblor_scene::{Frame, Framing};

fn pixels([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

fn window_of(frame: &Frame) -> [u32; 2] {
    frame.framing.map_or(frame.size, |framing| framing.window)
}

#[derive(Debug, Default)]
pub struct Shortage {
    /// The smallest window that has been drawn in.
    smallest: Option<[u32; 2]>,
    /// The most pixels that a picture may have.
    picture_limit: Option<u64>,
    /// The pixels of a window in which not even the least picture could be drawn.
    too_large: Option<u64>,
    /// What the window is still to be asked to shrink to.
    pub window_wanted: Option<[u32; 2]>,
}

impl Shortage {
    /// Notes that `frame` has been drawn.
    pub fn drawn(&mut self, frame: &Frame) {
        let shown = Some(window_of(frame)).filter(|&window| pixels(window) > 0);
        self.smallest = self.smallest.into_iter().chain(shown).min_by_key(|&window| pixels(window));
    }

    /// Notes that `frame` could not be drawn, and says whether something smaller is left to try.
    pub fn failed(&mut self, frame: &Frame) -> bool {
        let (picture, window) = (pixels(frame.size), pixels(window_of(frame)));
        let Some(smallest) = self.smallest.filter(|&smallest| pixels(smallest) < window) else {
            return false;
        };
        if picture > pixels(smallest) {
            let limit = pixels(smallest).max(picture / 4);
            self.picture_limit = Some(self.picture_limit.map_or(limit, |earlier| earlier.min(limit)));
        } else {
            (self.too_large, self.window_wanted) = (Some(window), Some(smallest));
        }
        true
    }

    /// The size to draw at in place of `picture`, and where in the window it goes.
    pub fn fit(&mut self, (picture, framing): ([u32; 2], Option<Framing>)) -> ([u32; 2], Option<Framing>) {
        let whole = Framing { window: picture, area: Rect::at(Vec2::ZERO, UVec2::from(picture).as_vec2()) };
        let window = pixels(framing.unwrap_or(whole).window);
        // Once the window is small again, the next enlargement is tried afresh.
        self.too_large.take_if(|too_large| window < *too_large);
        self.picture_limit.take_if(|limit| window <= *limit);
        match self.picture_limit.filter(|&limit| limit < pixels(picture)) {
            // A window shrinks only after a while, or when the player has made it.
            _ if self.too_large.is_some() => (picture, Some(Framing { window: [0; 2], ..whole })),
            Some(limit) => {
                let share = (limit as f64 / pixels(picture) as f64).sqrt();
                (picture.map(|side| ((f64::from(side) * share) as u32).max(1)), framing.or(Some(whole)))
            }
            None => (picture, framing),
        }
    }
}

#[test]
fn the_picture_shrinks_and_then_the_window() {
    let (mut shortage, small, large) = (Shortage::default(), [800, 600], [3200, 2400]);
    let frame_in = |shortage: &mut Shortage, window| {
        let (size, framing) = shortage.fit((window, None));
        Frame { size, framing, ..Frame::default() }
    };
    let first = frame_in(&mut shortage, small);
    assert!(!shortage.failed(&first));
    shortage.drawn(&first);
    assert!(!shortage.failed(&first));
    for picture in [large, [1600, 1200], small] {
        let frame = frame_in(&mut shortage, large);
        assert_eq!((frame.size, window_of(&frame), shortage.window_wanted), (picture, large, None));
        assert!(shortage.failed(&frame));
    }
    assert_eq!((shortage.window_wanted, window_of(&frame_in(&mut shortage, large))), (Some(small), [0; 2]));
    assert_eq!([small, large].map(|window| shortage.fit((window, None))), [(small, None), (large, None)]);
}
