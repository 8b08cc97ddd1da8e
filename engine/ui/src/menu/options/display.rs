//! The options for the window and the monitor. Only what the hardware offers can be chosen.

use temblor_scene::{Monitor, VideoMode};

use super::control::Control::{Choice, Listed, Picked};
use super::control::Words;
use super::picker::Offer;
use super::row::{Row, heading, row, slider, switch, visual};
use crate::Host;

/// By the values of `vid_fullscreen`.
const KINDS: [&str; 3] = ["Window", "Borderless", "Exclusive"];
const WINDOW: usize = 0;
const EXCLUSIVE: usize = 2;
/// Offered for a window, along with the monitor's own, where they fit the desktop.
const WINDOW_SIZES: [[u32; 2]; 8] =
    [[640, 480], [800, 600], [1024, 768], [1280, 720], [1600, 900], [1920, 1080], [2560, 1440], [3840, 2160]];
const FITS: Words = &[("0", "Centred"), ("1", "Enlarged"), ("2", "Stretched")];
const RENDER_SCALES: Words =
    &[("0.5", "200%"), ("1", "100%"), ("1.33", "75%"), ("2", "50%"), ("3", "33%"), ("4", "25%")];
const FRAME_LIMITS: [u32; 11] = [30, 60, 72, 90, 120, 144, 165, 240, 250, 360, 500];

pub fn rows() -> Vec<Row> {
    let picked = |variable, shown, offers| Picked { variable, shown, offers };
    vec![
        row(
            "Display mode",
            picked("vid_fullscreen", |host| KINDS[kind(host)].into(), kinds),
            "A window, or fullscreen. Only Exclusive changes the monitor's mode.",
        ),
        row(
            "Resolution",
            picked("vid_width", resolution, resolutions),
            "The size of the window, or of the fullscreen picture.",
        ),
        row(
            "Refresh rate",
            picked("vid_fullmode", rate, rates),
            "In Exclusive mode, one of the rates that this resolution has.",
        ),
        row(
            "Smaller picture",
            Choice("vid_stretch", FITS),
            "How Borderless fits a resolution that is less than the desktop's.",
        ),
        row(
            "Monitor",
            picked(
                "vid_monitor",
                |host| monitor(host).map(|own| own.name.clone()).unwrap_or_default(),
                monitors,
            ),
            "The screen to play on.",
        ),
        row(
            "Adapter",
            picked("vid_adapter", |host| host.hardware.adapter_in_use.clone(), adapters),
            "The graphics card and driver to draw with.",
        ),
        heading("Speed"),
        row(
            "Vertical sync",
            switch("vid_vsync"),
            "Wait for the monitor: no tearing, but a little more delay.",
        ),
        row(
            "Frame limit",
            Listed(frame_limits, "host_maxfps"),
            "The most frames a second. The game's speed does not depend on it.",
        ),
        visual(
            "Antialiasing",
            Listed(sample_counts, "vid_fsaa"),
            "MSAA smooths edges with this many samples a pixel.",
        ),
        visual(
            "Render scale",
            Choice("r_scale", RENDER_SCALES),
            "The size that the world is drawn at. Less is faster and blockier.",
        ),
        heading("Picture"),
        visual("Brightness", slider("gamma", 1.2, 0.5, 14), "Lightens the shadows. 1 is the game's own."),
        visual("Contrast", slider("contrast", 1.0, 2.0, 10), "Makes bright parts brighter."),
    ]
}

fn number(variable: &str, host: &Host<'_>) -> f32 {
    host.console.variables.find_number(variable).unwrap_or_default()
}

fn kind(host: &Host<'_>) -> usize {
    (number("vid_fullscreen", host) as usize).min(EXCLUSIVE)
}

fn kinds(_: &Host<'_>) -> Vec<Offer> {
    KINDS.iter().zip(0..).map(|(word, value)| Offer::new(word, "vid_fullscreen", value)).collect()
}

fn monitor<'a>(host: &Host<'a>) -> Option<&'a Monitor> {
    host.hardware.monitors.get(host.hardware.monitor_in_use)
}

/// The mode of one monitor need not be another's.
fn monitors(host: &Host<'_>) -> Vec<Offer> {
    let wanted = wanted_mode(host);
    let offer = |own: &Monitor| {
        let mode = if own.find(&wanted).is_some() { &wanted } else { "" };
        Offer::new(&own.name, "vid_monitor", &own.name).and("vid_fullmode", mode)
    };
    host.hardware.monitors.iter().map(offer).collect()
}

fn adapters(host: &Host<'_>) -> Vec<Offer> {
    let named = host.hardware.adapters.iter().map(|name| Offer::new(name, "vid_adapter", name));
    [Offer::new("The best one", "vid_adapter", "")].into_iter().chain(named).collect()
}

fn wanted_mode(host: &Host<'_>) -> String {
    host.console.variables.find_text("vid_fullmode").unwrap_or_default().to_string()
}

/// The mode for fullscreen.
fn mode(host: &Host<'_>) -> Option<VideoMode> {
    monitor(host).map(|monitor| monitor.find(&wanted_mode(host)).unwrap_or(monitor.desktop))
}

fn size_word([width, height]: [u32; 2]) -> String {
    format!("{width}x{height}")
}

fn resolution(host: &Host<'_>) -> String {
    size_word(mode(host).filter(|_| kind(host) != WINDOW).map_or(host.size, |mode| mode.size))
}

fn resolutions(host: &Host<'_>) -> Vec<Offer> {
    let desktop = monitor(host).map_or([u32::MAX; 2], |monitor| monitor.desktop.size);
    let mut sizes = monitor(host).map(Monitor::sizes).unwrap_or_default();
    sizes.extend(WINDOW_SIZES.iter().filter(|_| kind(host) == WINDOW));
    sizes.retain(|size| kind(host) == EXCLUSIVE || (size[0] <= desktop[0] && size[1] <= desktop[1]));
    sizes.sort_by(|one, other| other.cmp(one));
    sizes.dedup();
    let offer = |size: [u32; 2]| match kind(host) {
        WINDOW => Some(Offer::new(size_word(size), "vid_width", size[0]).and("vid_height", size[1])),
        _ => Some(Offer::new(
            size_word(size),
            "vid_fullmode",
            monitor(host)?.nearest(size, mode(host)?.millihertz)?,
        )),
    };
    sizes.into_iter().filter_map(offer).collect()
}

fn rate_word(mode: VideoMode) -> String {
    if mode.millihertz == 0 {
        "Unknown".into()
    } else {
        format!("{} Hz", (mode.hertz() * 100.0).round() / 100.0)
    }
}

fn rate(host: &Host<'_>) -> String {
    mode(host).filter(|_| kind(host) == EXCLUSIVE).map_or("The desktop's".into(), rate_word)
}

fn rates(host: &Host<'_>) -> Vec<Offer> {
    let Some((monitor, mode)) = monitor(host).zip(mode(host)).filter(|_| kind(host) == EXCLUSIVE) else {
        return Vec::new();
    };
    monitor.modes_of(mode.size).map(|mode| Offer::new(rate_word(mode), "vid_fullmode", mode)).collect()
}

fn frame_limits(_: &Host<'_>) -> Vec<(String, String)> {
    let limits = FRAME_LIMITS.iter().map(|limit| (limit.to_string(), limit.to_string()));
    limits.chain([("0".into(), "None".into())]).collect()
}

fn sample_counts(host: &Host<'_>) -> Vec<(String, String)> {
    let counts = host.hardware.sample_counts.iter().filter(|&&count| count > 1);
    [("0".into(), "Off".into())]
        .into_iter()
        .chain(counts.map(|count| (count.to_string(), format!("{count}x"))))
        .collect()
}
