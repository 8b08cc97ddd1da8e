//! The time that is shown, which trails the server's by up to one frame so that there is something to blend.

/// A longer gap between two frames is a lost packet or a cut, and is not played out.
const LONGEST_GAP: f64 = 0.1;

#[derive(Debug, Clone, Default)]
pub struct Clock {
    /// The time on screen, between `previous` and `newest`.
    pub now: f64,
    pub previous: f64,
    pub newest: f64,
    /// Counts the server's frames. Packets that repeat a time belong to the same frame.
    pub frame: u64,
}

impl Clock {
    /// Takes a time from the server, and says whether it begins a new frame.
    pub fn receive(&mut self, time: f64) -> bool {
        if time == self.newest {
            return false;
        }
        self.previous = self.newest.clamp(time - LONGEST_GAP, time);
        self.newest = time;
        self.frame += 1;
        true
    }

    /// The seconds between the two latest frames.
    pub fn gap(&self) -> f32 {
        (self.newest - self.previous) as f32
    }

    /// How far `now` is from the previous frame to the newest.
    pub fn fraction(&self) -> f32 {
        progress(self.now - self.previous, self.gap())
    }

    /// Shows `time`, or the nearest that the frames allow, and gives the seconds by which effects should age.
    pub fn show(&mut self, time: f64) -> f32 {
        let before = std::mem::replace(&mut self.now, time.clamp(self.previous, self.newest));
        (self.now - before).clamp(0.0, 2.0 * LONGEST_GAP) as f32
    }
}

/// From 0 at the start of something that lasts `duration` to 1 at its end. What takes no time is over.
pub fn progress(elapsed: f64, duration: f32) -> f32 {
    if duration > 0.0 { (elapsed as f32 / duration).clamp(0.0, 1.0) } else { 1.0 }
}
