//! What a benchmark found, as text and as JSON.

use std::fmt::{self, Display};
use std::time::Duration;

use serde_json::{Map, Value, json};
use temblor_scene::{PASSES, Report};

/// One frame.
#[derive(Debug, Clone)]
pub struct Sample {
    /// From the end of the frame before.
    pub whole: Duration,
    /// What the main thread spent on the demo, the scene and the interface.
    pub game: Duration,
    pub report: Report,
}

/// Milliseconds.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Spread {
    mean: f64,
    median: f64,
    p99: f64,
    worst: f64,
}

impl Spread {
    /// Percentiles go by the nearest rank.
    fn of(times: impl Iterator<Item = Duration>) -> Option<Self> {
        let mut times: Vec<f64> = times.map(|time| time.as_secs_f64() * 1000.0).collect();
        times.sort_by(f64::total_cmp);
        let worst = *times.last()?;
        let percentile = |share: usize| times[(times.len() * share).div_ceil(100) - 1];
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        Some(Self { mean, median: percentile(50), p99: percentile(99), worst })
    }
}

#[derive(Debug)]
pub struct Figures {
    demo: String,
    adapter: String,
    size: [u32; 2],
    frames: usize,
    /// Whole frames first. A device with no timers has none for the GPU.
    times: Vec<(String, Spread)>,
    /// Means.
    counts: [(&'static str, u64); 4],
    late_pipelines: u32,
}

impl Figures {
    /// `timed` is a lap with the GPU's timers on, and `plain` one without.
    pub fn new(demo: &str, adapter: &str, size: [u32; 2], timed: &[Sample], plain: &[Sample]) -> Self {
        let of_plain =
            |name: &str, time: fn(&Sample) -> Duration| (name.to_owned(), Spread::of(plain.iter().map(time)));
        let on_cpu = [
            of_plain("frame", |sample| sample.whole),
            of_plain("cpu_game", |sample| sample.game),
            of_plain("cpu_renderer", |sample| sample.report.cpu_time),
        ];
        let on_gpu = PASSES.iter().enumerate().map(|(pass, name)| {
            let times = timed.iter().filter_map(|sample| Some(sample.report.gpu_times?[pass]));
            (format!("gpu_{name}"), Spread::of(times))
        });
        let mean = |count: fn(&Report) -> u64| {
            timed.iter().map(|sample| count(&sample.report)).sum::<u64>() / timed.len().max(1) as u64
        };
        Self {
            demo: demo.to_owned(),
            adapter: adapter.to_owned(),
            size,
            frames: plain.len(),
            times: on_cpu
                .into_iter()
                .chain(on_gpu)
                .filter_map(|(name, spread)| Some((name, spread?)))
                .collect(),
            counts: [
                ("draws", mean(|report| report.draws.into())),
                ("triangles", mean(|report| report.triangles)),
                ("hidden_triangles", mean(|report| report.hidden_triangles.unwrap_or(0))),
                ("bytes_uploaded", mean(|report| report.bytes_uploaded)),
            ],
            late_pipelines: timed.iter().map(|sample| sample.report.pipelines_built).sum(),
        }
    }

    /// In milliseconds.
    pub fn mean_frame(&self) -> f64 {
        self.times.first().map_or(f64::INFINITY, |(_, frame)| frame.mean)
    }

    fn frames_per_second(&self) -> f64 {
        1000.0 / self.mean_frame()
    }

    pub fn to_json(&self) -> String {
        let spread = |(name, Spread { mean, median, p99, worst }): &(String, Spread)| {
            (name.clone(), json!({ "mean": mean, "median": median, "p99": p99, "worst": worst }))
        };
        let counts = self.counts.iter().map(|&(name, count)| (name.to_owned(), Value::from(count)));
        let figures = json!({
            "demo": self.demo,
            "adapter": self.adapter,
            "size": self.size,
            "frames": self.frames,
            "fps": self.frames_per_second(),
            "milliseconds": self.times.iter().map(spread).collect::<Map<_, _>>(),
            "per_frame": counts.collect::<Map<_, _>>(),
            "pipelines_built_in_play": self.late_pipelines,
        });
        format!("{figures:#}\n")
    }
}

impl Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { demo, adapter, size: [width, height], frames, .. } = self;
        writeln!(f, "{demo} at {width}x{height} on {adapter}")?;
        writeln!(f, "{frames} frames, {:.1} a second\n", self.frames_per_second())?;
        writeln!(f, "{:16}{:>9}{:>9}{:>9}{:>9}", "ms", "mean", "median", "99%", "worst")?;
        for (name, Spread { mean, median, p99, worst }) in &self.times {
            writeln!(f, "{:16}{mean:9.3}{median:9.3}{p99:9.3}{worst:9.3}", name.replace('_', " "))?;
        }
        let counts = self.counts.map(|(name, count)| format!("{count} {}", name.replace('_', " ")));
        writeln!(f, "\nA frame: {}", counts.join(", "))?;
        writeln!(f, "Pipelines built in play: {}", self.late_pipelines)
    }
}

#[test]
fn percentiles_go_by_rank() {
    let spread = Spread::of((1..=200).rev().map(Duration::from_secs)).unwrap();
    assert_eq!(spread, Spread { mean: 100_500.0, median: 100_000.0, p99: 198_000.0, worst: 200_000.0 });
    assert_eq!(Spread::of([].into_iter()), None);
}
