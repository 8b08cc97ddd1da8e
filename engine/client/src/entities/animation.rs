//! Blending from one of a model's frames to the next.

use temblor_formats::Mdl;
use temblor_formats::mdl::MdlFrame;

use crate::clock::{Clock, progress};

/// How often game code thinks, unless the server says otherwise.
pub const USUAL_INTERVAL: f32 = 0.1;

/// Which changes of pose are blended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blending {
    Never,
    /// A muzzle flash is part of the model, and would be seen sliding out of the barrel.
    ExceptFlashes,
    Always,
}

#[derive(Debug, Clone, Default)]
pub struct Animation {
    from: u16,
    to: u16,
    start: f64,
    duration: f32,
    /// Whether `from` and `to` show a muzzle flash.
    flashes: [bool; 2],
}

impl Animation {
    pub fn resting_at(frame: u16) -> Self {
        Self { from: frame, to: frame, start: f64::NEG_INFINITY, ..Self::default() }
    }

    /// Heads for `frame`, which is to last `interval` or, if that is unknown, as long as the last one did.
    pub fn change_to(&mut self, frame: u16, interval: Option<f32>, flash: bool, clock: &Clock) {
        if frame != self.to {
            let duration = interval.unwrap_or(((clock.previous - self.start) as f32).min(USUAL_INTERVAL));
            let flashes = [self.flashes[1], false];
            *self = Self { from: self.to, to: frame, start: clock.previous, duration, flashes };
        }
        self.flashes[1] |= flash;
    }

    /// Two poses of `model`, and how far it is from the first to the second.
    pub fn poses(&self, model: &Mdl, time: f64, blending: Blending) -> ([u32; 2], f32) {
        let to = model.frame(self.to.into());
        let (poses, blend) = if to.pose_count > 1 {
            group_poses(to, time)
        } else {
            let ([_, from], _) = group_poses(model.frame(self.from.into()), self.start);
            ([from, to.first_pose], progress(time - self.start, self.duration))
        };
        let abrupt = match blending {
            Blending::Never => true,
            Blending::ExceptFlashes => self.flashes.contains(&true),
            Blending::Always => false,
        };
        if abrupt || blend == 1.0 || poses[0] == poses[1] { ([poses[1]; 2], 0.0) } else { (poses, blend) }
    }
}

/// The poses of a frame that runs by itself.
fn group_poses(frame: &MdlFrame, time: f64) -> ([u32; 2], f32) {
    if frame.pose_count <= 1 {
        return ([frame.first_pose; 2], 0.0);
    }
    let (steps, count) = (time.max(0.0) / f64::from(frame.interval), u64::from(frame.pose_count));
    let current = steps as u64 % count;
    (
        [(current + count - 1) % count, current].map(|pose| frame.first_pose + pose as u32),
        steps.fract() as f32,
    )
}
