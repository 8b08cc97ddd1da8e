//! `temblor capture`: a demo as a video, drawn at a fixed step with no window.
//!
//! Pictures and samples are both counted from the start, so that they cannot drift apart: frame `n` is the demo at
//! `n / fps` seconds, and what starts in it is heard from that sample on.

mod ffmpeg;
mod folder;
mod soundtrack;

use temblor_audio::Audio;
use temblor_render::{RenderDevice, RenderThread, Renderer, device_options};
use temblor_scene::{Capture, Frame};

use self::ffmpeg::Video;
use self::folder::Folder;
use self::soundtrack::{RATE, Soundtrack};
use crate::command_line::CaptureOptions;
use crate::demo_file::Demo;
use crate::error::{Error, Result};
use crate::library::Start;
use crate::terminal::remark;
use crate::terminal::{self, Interruption};
use crate::tool::{self, Commands, run_commands};
use crate::{CommandLine, Host};

/// Below this frame rate the demo is played in smaller steps than it is drawn in, for its effects' sake.
const LEAST_STEP_RATE: f64 = 20.0;

/// Where the pictures go.
trait Reel {
    /// The WAV file that is to go with them.
    fn sound_file(&self) -> std::path::PathBuf;
    fn add(&mut self, picture: Capture) -> Result;
    /// The sound file is whole by now.
    fn finish(self: Box<Self>) -> Result;
}

pub fn run(line: &CommandLine, options: &CaptureOptions) -> Result {
    // Before any file is made, which would be in the way of the next try.
    if options.to.is_some_and(|to| to <= options.from.unwrap_or(0.0)) {
        return Err(Error::refused("--to has to come after --from"));
    }
    let mut renderer = RenderThread::spawn(Renderer::offscreen(&RenderDevice::open(&device_options())?))?;
    let mut host = start_demo(line, options)?;
    let interruption = Interruption::watch();
    let mut reel: Box<dyn Reel> = match folder::is_meant(&options.output) {
        true => Box::new(Folder::create(&options.output)?),
        false => Box::new(Video::start(options)?),
    };
    let mut soundtrack = Soundtrack::create(reel.sound_file())?;

    let (bar, mut frames, mut frame) = (tool::progress_bar("frames"), 0u64, Frame::default());
    let terminal = bar.clone();
    host.console.log.mirror_to(move |text| terminal.suspend(|| remark(text)));
    let steps = (LEAST_STEP_RATE / options.fps).ceil() as u64;
    while let Some(timeline) = &host.client.status().timeline
        && options.to.is_none_or(|end| timeline.position < end - 1e-6)
    {
        if interruption.happened() || timeline.paused {
            let cause =
                if timeline.paused { "the demo is paused, and would never end" } else { "interrupted" };
            return Err(Error::refused(cause));
        }
        let left = options.to.unwrap_or(f64::MAX).min(timeline.length) - timeline.position;
        bar.set_length(frames + 1 + (left * options.fps / f64::from(timeline.speed)) as u64);

        host.draw(&mut frame);
        frame.wants_capture = true;
        let drawn = renderer.submit(std::mem::take(&mut frame))?;
        for step in frames * steps + 1..=(frames + 1) * steps {
            let seconds = step as f64 / (steps as f64 * options.fps);
            soundtrack.mix_until(seconds, &mut host.audio)?;
            host.advance(1.0 / (steps as f64 * options.fps));
            host.take_failure()?;
        }
        if let Some(drawn) = drawn {
            frame = drawn;
            reel.add(tool::take_picture(&mut frame)?)?;
        }
        frames += 1;
        bar.set_position(frames);
    }
    let mut last = renderer.wait()?.ok_or_else(|| Error::refused("that part of the demo has no frame"))?;
    reel.add(tool::take_picture(&mut last)?)?;
    soundtrack.finish()?;
    reel.finish()?;
    bar.finish_and_clear();
    remark(format_args!("{frames} frames, {:.3} seconds\n", frames as f64 / options.fps));
    terminal::print(&format!("{}\n", options.output.display()))
}

/// A host that shows the first frame to be captured.
fn start_demo(line: &CommandLine, options: &CaptureOptions) -> Result<Host> {
    let mut host = tool::start_host(line, options.size)?;
    let Commands { before, after, .. } = Commands::sort(&host, line);
    run_commands(&mut host, &before)?;
    let demo = match host.take_start() {
        Some(Start::Demo(demo)) => demo,
        _ => Demo::find(host.assets(), &options.demo)?,
    };
    let name = demo.name.clone();
    host.audio = Audio::offline(host.assets().clone(), RATE);
    host.play_demo(demo, false)?;
    host.advance(0.0);
    host.take_failure()?;
    if let Some(from) = options.from {
        if host.client.status().timeline.as_ref().is_some_and(|timeline| timeline.length < from) {
            return Err(Error::refused(format!("{name}: it is shorter than {from} seconds")));
        }
        host.seek(from)?;
    }
    run_commands(&mut host, &after)?;
    host.advance(0.0);
    host.take_failure().map(|()| host)
}
