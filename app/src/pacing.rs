//! Real time: how long a frame took, and when the next may start.

use std::time::{Duration, Instant};

/// Measures frames and holds them to a rate.
#[derive(Debug)]
pub struct Pacer {
    last_frame: Instant,
    due: Instant,
}

impl Pacer {
    pub fn new() -> Self {
        Self { last_frame: Instant::now(), due: Instant::now() }
    }

    /// Sleeps until `period` after the last frame was due, so that oversleeping does not lower the rate.
    pub fn sleep(&mut self, period: Duration) {
        let now = Instant::now();
        self.due = (self.due + period).max(now);
        std::thread::sleep(self.due - now);
    }

    /// The seconds since the last call.
    pub fn lap(&mut self) -> f64 {
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        (self.last_frame - before).as_secs_f64()
    }
}

/// Decides whether to prepare a frame while the one before is being drawn.
///
/// That raises the frame rate, but the input in it is older by however long it then waits for the renderer.
/// So it is done only while preparing is a large part of the whole.
#[derive(Debug, Default)]
pub struct Overlap {
    preparing: f64,
    waiting: f64,
}

impl Overlap {
    const SMOOTHING: f64 = 0.05;
    /// The longest wait, in preparing times, that the gain is worth.
    const WORTHWHILE: f64 = 4.0;

    /// Notes how one frame's time was spent.
    pub fn note(&mut self, preparing: Duration, waiting: Duration) {
        self.preparing += (preparing.as_secs_f64() - self.preparing) * Self::SMOOTHING;
        self.waiting += (waiting.as_secs_f64() - self.waiting) * Self::SMOOTHING;
    }

    pub fn pays(&self) -> bool {
        self.preparing * Self::WORTHWHILE > self.waiting
    }
}

#[test]
fn frames_overlap_when_the_game_is_the_cost_and_not_when_the_monitor_is() {
    let after = |preparing, waiting| {
        let mut overlap = Overlap::default();
        (0..100).for_each(|_| overlap.note(Duration::from_millis(preparing), Duration::from_millis(waiting)));
        overlap.pays()
    };
    assert_eq!([after(5, 2), after(1, 15)], [true, false]);
}
