//! What one call from the engine may use up, so that a loop with no end comes to one.
//!
//! Counting statements is enough for most loops. One round a builtin that prints or searches could run for hours
//! within that count, so text and time are counted too. Only a call that would never have ended meets those limits,
//! so the clock decides no result.

use std::time::{Duration, Instant};

use crate::interpret::Fault;

const MOST_STATEMENTS: usize = 1 << 24;
/// In bytes, with each piece of text counting [`PRINT_COST`] besides.
const MOST_PRINTED: usize = 16 << 20;
const PRINT_COST: usize = 64;
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);
/// The statements from one look at the clock to the next. Most calls end before the first.
const REVIEW_PERIOD: usize = 4096;
/// The longest period counts for only this part of the limit: the disk may have stalled, or the program been stopped.
const STALL_SHARE: u32 = 10;

#[derive(Debug)]
pub(crate) struct Budget {
    pub statements: usize,
    pub time_limit: Duration,
    printed: usize,
    time: Duration,
    longest_period: Duration,
    /// In statements.
    next_review: usize,
    last_review: Option<Instant>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(USUAL_TIME_LIMIT)
    }
}

impl Budget {
    pub fn new(time_limit: Duration) -> Self {
        Self {
            statements: 0,
            time_limit,
            printed: 0,
            time: Duration::ZERO,
            longest_period: Duration::ZERO,
            next_review: REVIEW_PERIOD,
            last_review: None,
        }
    }

    pub fn note_printing(&mut self, bytes: usize) {
        self.printed += bytes + PRINT_COST;
        if self.printed > MOST_PRINTED {
            self.next_review = 0;
        }
    }

    /// What has run out, if anything has.
    #[inline(always)]
    pub fn overrun(&mut self) -> Option<Fault> {
        if self.statements > self.next_review { self.review() } else { None }
    }

    #[cold]
    #[inline(never)]
    fn review(&mut self) -> Option<Fault> {
        let now = Instant::now();
        let period = self.last_review.replace(now).map_or(Duration::ZERO, |last| now - last);
        (self.time, self.longest_period) = (self.time + period, self.longest_period.max(period));
        let excused = self.longest_period.saturating_sub(self.time_limit / STALL_SHARE);
        if self.statements > MOST_STATEMENTS {
            Some(Fault::Runaway)
        } else if self.printed > MOST_PRINTED {
            Some(Fault::Printing)
        } else if self.time - excused >= self.time_limit {
            Some(Fault::Slow)
        } else {
            self.next_review = (self.statements + REVIEW_PERIOD).min(MOST_STATEMENTS);
            None
        }
    }
}
