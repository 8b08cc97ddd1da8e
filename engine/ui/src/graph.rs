//! The frame-time graph of `r_speeds 2`.

use std::collections::VecDeque;

use temblor_canvas::Color;

use crate::pen::{LETTER, Pen, area};

const FRAMES: usize = 160;
const HEIGHT: i32 = 48;
const MARGIN: i32 = 2;
/// A frame that takes this many times the median is a hitch.
const HITCH: f32 = 1.5;

/// The latest frames' times.
#[derive(Debug, Default)]
pub struct FrameGraph {
    milliseconds: VecDeque<f32>,
}

impl FrameGraph {
    /// Adds a frame that took `seconds`, and draws a bar for each, on the right below `top`.
    pub fn draw(&mut self, pen: &mut Pen<'_>, top: i32, seconds: f64) {
        if self.milliseconds.len() == FRAMES {
            self.milliseconds.pop_front();
        }
        self.milliseconds.push_back(seconds as f32 * 1000.0);
        let mut sorted = Vec::from(self.milliseconds.clone());
        sorted.sort_by(f32::total_cmp);
        let (median, worst) = (sorted[sorted.len() / 2], sorted[sorted.len() - 1]);
        // A power of two, so that the scale seldom changes.
        let full = (median * 2.0).max(0.25).log2().ceil().exp2();

        let (left, bottom) = (pen.width - FRAMES as i32 - MARGIN, top + LETTER + MARGIN + HEIGHT);
        pen.fill(
            area(left - MARGIN, top, FRAMES as i32 + 2 * MARGIN, bottom - top + MARGIN),
            Color::BLACK.faded(0.5),
        );
        pen.text(left, top, format!("{median:.1} ms, max {worst:.1}"));
        for (&time, x) in self.milliseconds.iter().zip(left..) {
            let height = ((time / full).min(1.0) * HEIGHT as f32).ceil() as i32;
            let color = if time > median * HITCH { Color::rgb(240, 72, 48) } else { Color::rgb(96, 208, 96) };
            pen.fill(area(x, bottom - height, 1, height), color);
        }
    }
}
