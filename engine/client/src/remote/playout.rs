//! Holds a server's frames for just as long as it takes to show them evenly.
//!
//! The shown time stalls when it runs out of frames, which builds up a reserve. What part of that goes unused for a
//! while is caught up again.

use std::collections::VecDeque;

/// Seconds that the picture may trail the latest frame by.
const LONGEST_DELAY: f64 = 0.25;
/// Seconds over which the reserve is watched.
const REVIEW_TIME: f64 = 1.5;
/// Time runs at least this much faster while it catches up.
const HURRY: f64 = 0.03;
const MOST_WAITING: usize = 128;

#[derive(Debug, Default)]
pub struct Playout {
    /// Packets, each with its time if it begins a frame.
    waiting: VecDeque<(Option<f64>, Vec<u8>)>,
    spare: Vec<Vec<u8>>,
    latest: Option<f64>,
    due: f64,
    /// Since the last review: the seconds, and the least reserve.
    watched: f64,
    least_reserve: f64,
    to_catch_up: f64,
}

impl Playout {
    /// An empty one.
    pub fn spare_packet(&mut self) -> Vec<u8> {
        self.spare.pop().unwrap_or_default()
    }

    pub fn recycle(&mut self, mut packet: Vec<u8>) {
        packet.clear();
        self.spare.push(packet);
    }

    pub fn push(&mut self, time: Option<f64>, packet: Vec<u8>) {
        if let Some(time) = time
            && self.latest.replace(time).is_none()
        {
            self.due = time;
        }
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back((time, packet));
    }

    /// The time of the last frame that has arrived.
    pub fn latest(&self) -> f64 {
        self.latest.unwrap_or(0.0)
    }

    /// Lets `seconds` pass, and gives the time to show.
    pub fn advance(&mut self, seconds: f64) -> f64 {
        let hurry = self.to_catch_up.min(seconds * (HURRY + self.to_catch_up));
        self.to_catch_up -= hurry;
        self.due = (self.due + seconds + hurry).clamp(self.latest() - LONGEST_DELAY, self.latest());
        self.least_reserve = self.least_reserve.min(self.latest() - self.due);
        self.watched += seconds;
        if self.watched > REVIEW_TIME {
            (self.to_catch_up, self.least_reserve, self.watched) = (self.least_reserve, LONGEST_DELAY, 0.0);
        }
        self.due
    }

    /// The next packet that is needed by a client whose newest frame is of the time `newest`.
    pub fn next(&mut self, newest: f64) -> Option<Vec<u8>> {
        let is_due =
            |(time, _): &mut (Option<f64>, _)| newest < self.due || time.is_none_or(|time| time <= newest);
        self.waiting.pop_front_if(is_due).map(|(_, packet)| packet)
    }
}
