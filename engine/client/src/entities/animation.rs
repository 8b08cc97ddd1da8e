//! Blending from one of a model's frames to the next.

use temblor_assets::{Frames, ModelFrame, Playback};

use crate::clock::{Clock, progress};

/// How often game code thinks, unless the server says otherwise.
pub const USUAL_INTERVAL: f32 = 0.1;

#[derive(Debug, Clone, Default)]
pub struct Animation {
    from: u16,
    to: u16,
    /// When `from` and `to` were set.
    starts: [f64; 2],
    duration: f32,
    /// Whether `from` and `to` show a muzzle flash.
    flashes: [bool; 2],
    last_flash: f64,
}

impl Animation {
    /// In a frame that was set long ago.
    pub fn resting_at(frame: u16) -> Self {
        Self::starting_at(frame, f64::NEG_INFINITY)
    }

    /// In a frame that was set at `time`, with none before it.
    pub fn starting_at(frame: u16, time: f64) -> Self {
        Self { from: frame, to: frame, starts: [time; 2], ..Self::default() }
    }

    /// Heads for `frame`, which is to last `interval` or, if that is unknown, as long as the last one did.
    pub fn change_to(&mut self, frame: u16, interval: Option<f32>, flash: bool, clock: &Clock) {
        if frame != self.to {
            let duration = interval.unwrap_or(((clock.previous - self.starts[1]) as f32).min(USUAL_INTERVAL));
            let (starts, flashes) = ([self.starts[1], clock.previous], [self.flashes[1], false]);
            *self = Self { from: self.to, to: frame, starts, duration, flashes, ..*self };
        }
        if flash {
            (self.flashes[1], self.last_flash) = (true, clock.newest);
        }
    }

    /// Whether the poses at `time` may show a muzzle flash that game code lit.
    pub fn is_firing(&self, frames: &Frames, time: f64) -> bool {
        let has_run_on =
            || frames.get(self.to.into()).pose_count > 1 && time - self.last_flash > USUAL_INTERVAL.into();
        self.flashes.contains(&true) && !has_run_on()
    }

    /// Two poses, and how far it is from the first to the second.
    pub fn poses(&self, frames: &Frames, time: f64) -> ([u32; 2], f32) {
        let (to, [earlier, start]) = (frames.get(self.to.into()), self.starts);
        let left = || {
            let (poses, blend) = running(frames.get(self.from.into()), earlier, start);
            poses[usize::from(blend >= 0.5)]
        };
        if to.pose_count == 1 {
            return ([left(), to.first_pose], progress(time - start, self.duration));
        }
        // The change of frame takes the place of the first poses, so that the rest are on time. An action has none to spare.
        let skipped = match to.playback {
            Playback::ByClock => 0,
            Playback::Once => 1,
            Playback::Looping => ((USUAL_INTERVAL / to.interval) as u32).clamp(1, to.pose_count - 1),
        };
        let fade = progress(time - start, skipped as f32 * to.interval);
        if self.from != self.to && fade < 1.0 {
            ([left(), to.first_pose + skipped], fade)
        } else {
            running(to, start, time)
        }
    }
}

/// The poses at `time` of a frame that was set at `start`.
fn running(frame: &ModelFrame, start: f64, time: f64) -> ([u32; 2], f32) {
    if frame.pose_count == 1 {
        return ([frame.first_pose; 2], 0.0);
    }
    let count = u64::from(frame.pose_count);
    let steps = |since: f64| (time - since).max(0.0) / f64::from(frame.interval);
    let steps = match frame.playback {
        // Quake shows a group's pose at the end of its interval.
        Playback::ByClock => steps(0.0) + (count - 1) as f64,
        Playback::Looping => steps(start.max(0.0)),
        Playback::Once => steps(start).min((count - 1) as f64),
    };
    let pose = steps as u64 % count;
    let next = if frame.playback == Playback::Once { (pose + 1).min(count - 1) } else { (pose + 1) % count };
    ([pose, next].map(|pose| frame.first_pose + pose as u32), steps.fract() as f32)
}
