//! What the machine offers, for menus to show.

use std::fmt;
use std::sync::LazyLock;

/// The monitors, graphics adapters and gamepads. With no window there are none.
#[derive(Debug, Default)]
pub struct Hardware {
    pub monitors: Vec<Monitor>,
    /// The place in `monitors` of the one that shows the window.
    pub monitor_in_use: usize,
    /// What `vid_adapter` can be, best first. The first look starts every driver, and takes a moment.
    pub adapters: LazyLock<Vec<String>>,
    pub adapter_in_use: String,
    /// What `vid_fsaa` can be on that adapter, rising from 1.
    pub sample_counts: Vec<u32>,
    /// Real pixels for each of the desktop's units, if there is a window.
    pub scale_factor: Option<f32>,
    /// While a change of video settings waits for `vid_confirm`, the seconds until it is undone.
    pub seconds_to_confirm: Option<f32>,
    /// The names of the gamepads, in the order that they were plugged in.
    pub pads: Vec<String>,
    /// Whether a gamepad was used more lately than the keyboard and the mouse.
    pub pad_in_use: bool,
}

/// A monitor and the modes that it offers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Monitor {
    /// What `vid_monitor` takes.
    pub name: String,
    /// The mode that the desktop uses.
    pub desktop: VideoMode,
    /// Each once, the largest first, and of one size the fastest first.
    pub modes: Vec<VideoMode>,
}

/// A resolution together with a refresh rate. It prints as `vid_fullmode` takes it: `1920x1080@59.94`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct VideoMode {
    pub size: [u32; 2],
    /// 0 where the system does not say.
    pub millihertz: u32,
}

/// Drivers differ by this much in how they round one rate, which is less than parts 59.94 from 60.
const RATE_TOLERANCE: u32 = 25;

impl Monitor {
    /// Its resolutions, the largest first.
    pub fn sizes(&self) -> Vec<[u32; 2]> {
        let mut sizes: Vec<_> = self.modes.iter().map(|mode| mode.size).collect();
        sizes.dedup();
        sizes
    }

    /// Its modes of one resolution, the fastest first.
    pub fn modes_of(&self, size: [u32; 2]) -> impl Iterator<Item = VideoMode> {
        self.modes.iter().copied().filter(move |mode| mode.size == size)
    }

    /// The mode of that resolution whose rate is nearest to `millihertz`.
    pub fn nearest(&self, size: [u32; 2], millihertz: u32) -> Option<VideoMode> {
        self.modes_of(size).min_by_key(|mode| mode.millihertz.abs_diff(millihertz))
    }

    /// The mode that a value of `vid_fullmode` names, if it is on offer.
    ///
    /// No text is the desktop's mode. No rate is the one nearest to the desktop's. A whole number stands for any rate
    /// that rounds to it, as 144 does for 143.98.
    pub fn find(&self, text: &str) -> Option<VideoMode> {
        let text = text.trim().to_ascii_lowercase();
        if text.is_empty() {
            return Some(self.desktop);
        }
        let (size, rate) = text.split_once('@').map_or((&*text, None), |(size, rate)| (size, Some(rate)));
        let (width, height) = size.split_once('x')?;
        let size = [width.trim().parse().ok()?, height.trim().parse().ok()?];
        let Some(rate) = rate else { return self.nearest(size, self.desktop.millihertz) };
        let hertz: f64 = rate.trim_end_matches("hz").trim().parse().ok()?;
        let wanted = (hertz * 1000.0).round() as u32;
        let tolerance = if wanted.is_multiple_of(1000) { 500 } else { RATE_TOLERANCE };
        self.nearest(size, wanted).filter(|mode| mode.millihertz.abs_diff(wanted) <= tolerance)
    }
}

impl VideoMode {
    /// The refresh rate.
    pub fn hertz(self) -> f64 {
        f64::from(self.millihertz) / 1000.0
    }
}

impl fmt::Display for VideoMode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        match self.millihertz {
            0 => write!(formatter, "{width}x{height}"),
            _ => write!(formatter, "{width}x{height}@{}", self.hertz()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fast only at its lesser resolutions, as many a 4K monitor is.
    fn monitor() -> Monitor {
        let rates: [([u32; 2], &[u32]); 4] = [
            ([3840, 2160], &[60_000, 59_940, 30_000]),
            ([2560, 1440], &[143_981, 119_998]),
            ([1920, 1080], &[240_000, 143_981, 59_940, 50_000]),
            ([640, 480], &[75_000]),
        ];
        let modes = rates
            .iter()
            .flat_map(|&(size, rates)| rates.iter().map(move |&millihertz| VideoMode { size, millihertz }));
        let modes: Vec<_> = modes.collect();
        Monitor { name: "DP-1".into(), desktop: modes[0], modes }
    }

    #[test]
    fn a_rate_is_on_offer_only_with_its_own_resolution() {
        for (text, expected) in [
            ("", Some("3840x2160@60")),
            ("2560x1440@144", Some("2560x1440@143.981")),
            (" 1920 X 1080 @ 60Hz", Some("1920x1080@59.94")),
            ("3840x2160@59.95", Some("3840x2160@59.94")),
            ("2560x1440", Some("2560x1440@119.998")),
            ("640x480", Some("640x480@75")),
            ("3840x2160@144", None),
            ("2560x1440@60", None),
            ("1920x1080@60.3", None),
            ("1920x1080@-60", None),
            ("1920x1080@nan", None),
            ("1280x720", None),
            ("3", None),
        ] {
            assert_eq!(monitor().find(text).map(|mode| mode.to_string()).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn every_mode_is_found_again_from_its_own_text() {
        let monitor = monitor();
        assert!(monitor.modes.iter().all(|&mode| monitor.find(&mode.to_string()) == Some(mode)));
    }

    #[test]
    fn a_change_of_resolution_keeps_the_nearest_rate_that_it_has() {
        let monitor = monitor();
        let rates =
            monitor.sizes().into_iter().map(|size| monitor.nearest(size, 143_981).unwrap().millihertz);
        assert_eq!(rates.collect::<Vec<_>>(), [60_000, 143_981, 143_981, 75_000]);
    }
}
