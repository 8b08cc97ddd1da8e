//! Playing, timing and recording demos, and the loop that plays behind the menu.

use std::time::Instant;

use temblor_assets::AssetError;
use temblor_client::{ClientError, Event, Pace, Signon};
use temblor_console::Args;

use super::rights::FOR_A_DEMO;
use super::variables::{CL_AUTODEMO, CL_STARTDEMOS};
use super::{Host, Role, TICK};
use crate::demo_file::{Demo, DemoDraft, EXTENSION};
use crate::error::{Error, Result};
use crate::names::{map_file, plain_stem, with_extension};

#[derive(Debug, Default)]
pub(super) struct Demos {
    /// Whether the commands that are running are those of a part of the demo that is being passed over.
    pub is_seeking: bool,
    /// Whether the demo has given `disconnect` or `stopdemo`.
    pub asked_to_end: bool,
    /// The file that is playing.
    file: Option<String>,
    timing: Option<Timing>,
    loop_names: Vec<String>,
    /// The place in `loop_names` of the next demo, while the loop runs.
    next_in_loop: Option<usize>,
    recording: Option<DemoDraft>,
    /// Whether this game has been recorded, by hand or not. `stop` must not bring on another recording.
    has_recorded: bool,
}

/// As in other engines, a `timedemo` leaves out its first frames, which hold the loading.
pub const UNTIMED_FRAMES: u32 = 2;

/// A `timedemo`.
#[derive(Debug, Default)]
struct Timing {
    frames: u32,
    /// When the last untimed frame was done, and when the latest was.
    start: Option<Instant>,
    last: Option<Instant>,
}

impl Demos {
    pub fn is_timed(&self) -> bool {
        self.timing.is_some()
    }

    pub fn is_looping(&self) -> bool {
        self.next_in_loop.is_some()
    }

    /// Notes that the renderer has finished a frame of the level.
    pub fn count_frame(&mut self) {
        if let Some(timing) = &mut self.timing {
            timing.frames += 1;
            timing.last = Some(Instant::now());
            if timing.frames == UNTIMED_FRAMES {
                timing.start = timing.last;
            }
        }
    }

    /// Forgets the demo that was playing, its loop, and that the game was recorded.
    pub fn forget(&mut self) {
        (self.file, self.timing, self.next_in_loop) = (None, None, None);
        (self.asked_to_end, self.has_recorded) = (false, false);
    }

    /// Puts the demo's name on an error, if one is playing.
    pub fn blame(&self, error: ClientError) -> Error {
        match &self.file {
            Some(file) => Error::in_file(file)(error),
            None => error.into(),
        }
    }
}

impl Host {
    /// If there is no such demo, whatever was running goes on.
    pub(super) fn find_demo(&mut self, name: &str) -> Result<Demo> {
        // It may be the very file that is being recorded.
        self.assets.files.rank_of(&with_extension(name, EXTENSION)).inspect(|_| self.stop_recording());
        Demo::find(&self.assets, name)
    }

    pub(crate) fn play_demo(&mut self, demo: Demo, timed: bool) -> Result {
        self.open_demo(demo, if timed { Pace::EveryPacket } else { Pace::Recorded })?;
        self.demos.timing = timed.then(Timing::default);
        self.raise_curtain();
        Ok(())
    }

    /// Plays `demo` as `timedemo` does, for a caller that keeps the time itself.
    pub(crate) fn play_every_frame(&mut self, demo: Demo) -> Result {
        self.open_demo(demo, Pace::EveryPacket).map(|()| self.raise_curtain())
    }

    fn open_demo(&mut self, Demo { name, bytes }: Demo, pace: Pace) -> Result {
        self.disconnect();
        self.assets.forget_unused();
        self.client.play_demo(bytes, pace).map_err(Error::in_file(&name))?;
        self.console.begin_visit(FOR_A_DEMO);
        self.demos.file = Some(name);
        Ok(())
    }

    /// Plays `demo` up to `seconds` after its first frame, and pauses it there.
    pub(crate) fn play_demo_up_to(&mut self, demo: Demo, seconds: f64) -> Result {
        let file = demo.name.clone();
        self.play_demo(demo, false)?;
        while self
            .client
            .play_toward(seconds, &mut self.console, &self.assets, &mut self.ui)
            .map_err(|error| self.demos.blame(error))?
        {
            self.console.log.time += TICK;
            self.console.resume();
            self.run_commands();
            self.rehearse_hud();
        }
        self.run_commands();
        self.client.pause_demo(true);
        if std::iter::from_fn(|| self.client.next_event()).any(|event| event == Event::DemoEnded) {
            return Err(Error::refused(format!("{file}: it is shorter than {seconds} seconds")));
        }
        Ok(())
    }

    pub(super) fn demo_ended(&mut self) -> Result {
        if let Some(Timing { frames, start, last }) = self.demos.timing {
            let frames = frames.saturating_sub(UNTIMED_FRAMES);
            let seconds = start.zip(last).map_or(0.0, |(start, last)| (last - start).as_secs_f64());
            let rate = f64::from(frames) / seconds.max(1e-6);
            self.console.print_line(format_args!("{frames} frames {seconds:.3} seconds {rate:.1} fps"));
        }
        let (next, file) = (self.demos.next_in_loop, self.demos.file.take().unwrap_or_default());
        let showed_something = self.client.status().signon == Signon::Playing;
        self.disconnect();
        match next {
            _ if !showed_something => Err(Error::refused(format!("{file}: it ends before its first frame"))),
            Some(next) => self.play_in_loop(next),
            None => Ok(()),
        }
    }

    pub(super) fn start_demo_loop(&mut self, args: &Args) {
        self.demos.loop_names = (1..=args.count()).map(|word| args.text(word).into_owned()).collect();
        let idle =
            self.client.status().signon == Signon::Disconnected && self.start.is_none() && !self.has_failed();
        if idle && self.role == Role::Player && self.console.variables.flag(&CL_STARTDEMOS) {
            // Nobody asked for these demos, so a fault in one is no reason to cover the menu.
            self.play_in_loop(0).unwrap_or_else(|error| self.console.print_line(error));
        }
    }

    pub(super) fn resume_demo_loop(&mut self) -> Result {
        self.play_in_loop(0)?;
        self.raise_curtain();
        Ok(())
    }

    /// Plays the first demo from `first` on, round the loop, that the game has. Mods often lack some.
    fn play_in_loop(&mut self, first: usize) -> Result {
        let names = self.demos.loop_names.clone();
        let exists =
            |place: &usize| self.assets.files.rank_of(&with_extension(&names[*place], EXTENSION)).is_some();
        if let Some(place) = (0..names.len()).map(|step| (first + step) % names.len()).find(exists) {
            let demo = self.find_demo(&names[place])?;
            self.open_demo(demo, Pace::Recorded)?;
            self.demos.next_in_loop = Some(place + 1);
        }
        Ok(())
    }

    pub(super) fn record(&mut self, args: &Args) -> Result {
        let map = args.text(2);
        if !map.is_empty() {
            // Before an earlier demo of this name is lost.
            self.assets.map(&map_file(&map))?;
        }
        if !map.is_empty() || self.client.status().demo {
            self.disconnect();
        }
        self.stop_recording();
        let draft = DemoDraft::named(&self.game_folder(), &with_extension(&args.text(1), EXTENSION))?;
        let track = (args.count() > 2 && args.number(3) >= 0.0).then(|| args.number(3) as u8);
        self.start_recording(draft, track)?;
        if map.is_empty() {
            return Ok(());
        }
        // An empty demo must not take an earlier one's place, so none is finished before the map has begun.
        let draft = self.demos.recording.take();
        let started = self.start_map(&map);
        match started {
            Ok(()) => self.demos.recording = draft,
            Err(_) => {
                self.stop_recording();
                draft.into_iter().for_each(DemoDraft::discard);
            }
        }
        started
    }

    /// Starts a new file once in each game, if `cl_autodemo` asks for that.
    pub(super) fn record_automatically(&mut self) {
        let status = self.client.status();
        if status.demo || status.signon != Signon::Playing || self.role != Role::Player {
            return;
        }
        self.demos.has_recorded |= self.client.is_recording();
        if self.demos.has_recorded || !self.console.variables.flag(&CL_AUTODEMO) {
            return;
        }
        self.demos.has_recorded = true;
        let stem = format!("autodemos/{}_", plain_stem(&status.map_name));
        let created = DemoDraft::numbered(&self.game_folder(), &stem);
        if let Err(error) = created.and_then(|draft| self.start_recording(draft, None)) {
            self.console.print_line(format_args!("No demo is recorded: {error}"));
        }
    }

    fn start_recording(&mut self, draft: DemoDraft, track: Option<u8>) -> Result {
        let started = draft.writer().and_then(|writer| self.client.record(writer, track));
        started.map_err(AssetError::io(&draft.path))?;
        self.console.print_line(format_args!("Recording to {}", draft.path.display()));
        self.demos.recording = Some(draft);
        Ok(())
    }

    pub(super) fn stop_recording(&mut self) {
        self.finish_recording().unwrap_or_else(|error| self.fail(error));
    }

    /// A recording that a full disk has stopped is left as it is.
    pub(super) fn finish_recording(&mut self) -> Result {
        let draft = self.demos.recording.take().filter(|_| self.client.is_recording());
        let stopped = self.client.stop_recording();
        let Some(draft) = draft else { return Ok(()) };
        let path = draft.path.clone();
        stopped.and_then(|()| draft.finish()).map_err(AssetError::io(&path))?;
        self.console.print_line(format_args!("Recorded {}", path.display()));
        Ok(())
    }
}
