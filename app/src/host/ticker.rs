//! Turns real time into fixed ticks.

use temblor_console::Variables;

use super::variables::{HOST_FRAMERATE, HOST_TIMESCALE};

/// The seconds in a tick. Quake's physics were tuned at this rate and change with any other.
pub const TICK: f64 = 1.0 / 72.0;
/// After a longer frame the game slows down, rather than falling ever further behind.
const LONGEST_FRAME: f64 = 0.25;
const FASTEST: f32 = 100.0;
/// Keeps a sum that should be a whole number of ticks from falling just short.
const ROUNDING: f64 = 1e-9;

/// The game time in one frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub seconds: f64,
    pub ticks: u32,
    /// The seconds in each tick.
    pub step: f64,
    /// How far the picture should be past the tick before the last.
    pub left_over: f64,
}

/// Holds the time that has not yet made a whole tick.
#[derive(Debug, Default)]
pub struct Ticker {
    left_over: f64,
}

impl Ticker {
    pub fn advance(&mut self, real_seconds: f64, variables: &Variables) -> Span {
        let forced = f64::from(variables.number(&HOST_FRAMERATE).min(1.0));
        if forced > 0.0 && real_seconds > 0.0 {
            return Span { seconds: forced, ticks: 1, step: forced, left_over: forced };
        }
        let speed = Some(variables.number(&HOST_TIMESCALE).min(FASTEST)).filter(|&speed| speed > 0.0);
        let seconds = real_seconds.min(LONGEST_FRAME) * f64::from(speed.unwrap_or(1.0));
        self.left_over += seconds;
        let ticks = (self.left_over / TICK + ROUNDING).floor();
        self.left_over -= ticks * TICK;
        Span { seconds, ticks: ticks as u32, step: TICK, left_over: self.left_over }
    }
}

#[cfg(test)]
mod tests {
    use temblor_console::Source;

    use super::*;

    fn ticks_in_ten_seconds(rate: u32, setting: (&str, &str)) -> u32 {
        let (mut ticker, mut variables) = (Ticker::default(), Variables::default());
        variables.declare(crate::host::variables::VARIABLES);
        variables.set(setting.0, setting.1, Source::Player);
        (0..rate * 10).map(|_| ticker.advance(1.0 / f64::from(rate), &variables).ticks).sum()
    }

    #[test]
    fn the_tick_rate_follows_the_timescale_and_not_the_frame_rate() {
        for rate in [10, 60, 72, 144, 500] {
            assert_eq!(ticks_in_ten_seconds(rate, ("host_timescale", "0")), 720);
            assert_eq!(ticks_in_ten_seconds(rate, ("host_timescale", "0.25")), 180);
            assert_eq!(ticks_in_ten_seconds(rate, ("host_framerate", "0.1")), rate * 10);
        }
    }
}
