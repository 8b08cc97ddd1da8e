//! Limits on how often somebody may do something.

/// Allows a burst, and after that a steady rate.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    period: f64,
    burst: f64,
    /// When all that has been taken will have been earned.
    repaid_at: f64,
}

impl Allowance {
    /// A full one.
    pub const fn new(burst: u16, per_second: u16) -> Self {
        Self { period: 1.0 / per_second as f64, burst: burst as f64, repaid_at: f64::NEG_INFINITY }
    }

    /// Takes one, and says whether there was one to take.
    pub fn take(&mut self, now: f64) -> bool {
        let repaid_at = self.repaid_at.max(now) + self.period;
        let is_allowed = repaid_at - now < (self.burst + 0.5) * self.period;
        if is_allowed {
            self.repaid_at = repaid_at;
        }
        is_allowed
    }
}
