//! The commands of whoever watches a demo.

use temblor_client::{Seeking, Timeline};
use temblor_console::{Args, Command};

use super::{Host, TICK};
use crate::error::{Error, Result};

temblor_console::commands! {
    pub enum DemoCommand {
        Pause "demo_pause" "demo_pause [0|1]: holds the demo, or lets it go on.",
        Speed "demo_speed" "demo_speed NUMBER|up|down: plays the demo from 16 times slower to 16 times faster; 1 is as recorded.",
        Seek "demo_seek" "demo_seek TIME|+TIME|-TIME|PERCENT%|next|previous: goes to a time, as in 90 or 1:30, or to a level.",
        Step "demo_step" "demo_step [TICKS]: holds the demo and moves it on by one tick or by so many; back if the number is negative.",
        Camera "demo_camera" "demo_camera [0|1]: lets you fly the camera through the demo, or gives the view back.",
    }
}

/// A level's start is also the end of the one before. This is just inside it.
const INTO_LEVEL: f64 = 0.001;
/// For so many seconds into a level, `previous` means the one before and not its own start.
const LEVEL_GRACE: f64 = 2.0;

impl Host {
    pub(super) fn run_demo_command(&mut self, command: DemoCommand, args: &Args) -> Result {
        let timeline = self.client.status().timeline.clone().filter(|_| !self.demos.is_seeking);
        let timeline = timeline.ok_or_else(|| Error::refused(format!("{} needs a demo", args.name())))?;
        let usage = || Error::refused(command.usage());
        let switch = |present: bool| if args.count() == 0 { !present } else { args.number(1) != 0.0 };
        let word = args.text(1).to_ascii_lowercase();
        match command {
            DemoCommand::Pause => self.client.pause_demo(switch(timeline.paused)),
            DemoCommand::Camera => self.client.set_free_camera(switch(timeline.free_camera)),
            DemoCommand::Speed => self.client.set_demo_speed(match word.as_str() {
                "up" => timeline.speed * 2.0,
                "down" => timeline.speed / 2.0,
                _ => word.parse().ok().filter(|&speed| speed > 0.0).ok_or_else(usage)?,
            }),
            DemoCommand::Seek => {
                let goal = goal(&word, &timeline).ok_or_else(usage)?;
                // A drag along the timeline asks for many times in each frame.
                if !self.console.upcoming().is_some_and(seeks_a_fixed_time) {
                    self.seek(goal)?;
                }
            }
            DemoCommand::Step => {
                let ticks: i32 = if word.is_empty() { 1 } else { word.parse().map_err(|_| usage())? };
                self.client.pause_demo(true);
                self.seek(timeline.position + f64::from(ticks) * TICK)?;
            }
        }
        Ok(())
    }

    /// Goes to `seconds` after the demo's first frame. What it prints on the way is dropped, and the commands that
    /// are queued wait until it is there.
    pub(crate) fn seek(&mut self, seconds: f64) -> Result {
        if self.client.begin_seek(seconds) {
            self.console.forget_server();
            self.demos.asked_to_end = false;
        }
        let (queue, log) = (self.console.set_queue_aside(), std::mem::take(&mut self.console.log));
        (self.console.log.time, self.demos.is_seeking) = (log.time, true);
        let sought = loop {
            let stage = self.client.continue_seek(&mut self.console, &self.assets, &mut self.ui);
            self.console.resume();
            self.run_commands();
            match stage {
                Ok(Seeking::Skimming) => {}
                Ok(Seeking::RunningUp) => self.rehearse_hud(),
                done => break done.map(drop).map_err(|error| self.demos.blame(error)),
            }
        };
        (self.console.log, self.demos.is_seeking) = (log, false);
        self.console.take_queue_back(queue);
        self.ui.take_sounds().for_each(drop);
        sought.inspect_err(|_| self.disconnect())
    }
}

/// Reads seconds, `MINUTES:SECONDS` or `HOURS:MINUTES:SECONDS`.
pub fn parse_time(text: &str) -> Option<f64> {
    let number = |part: &str| part.parse().ok().filter(|number: &f64| (0.0..1e9).contains(number));
    text.splitn(3, ':').try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?))
}

fn seeks_a_fixed_time(args: &Args) -> bool {
    let word = args.text(1);
    DemoCommand::parse(args.name()) == Some(DemoCommand::Seek)
        && !word.starts_with(['+', '-'])
        && parse_time(&word).is_some()
}

/// The time that the word of a `demo_seek` stands for.
fn goal(word: &str, timeline: &Timeline) -> Option<f64> {
    let Timeline { position, length, ref levels, .. } = *timeline;
    Some(match (word, word.split_at_checked(1)?, word.strip_suffix('%')) {
        ("next", ..) => {
            levels.get(timeline.level_at(position) + 1).map_or(position, |next| next.start + INTO_LEVEL)
        }
        ("previous", ..) => levels[timeline.level_at(position - LEVEL_GRACE)].start + INTO_LEVEL,
        (_, ("+", time), None) => position + parse_time(time)?,
        (_, ("-", time), None) => position - parse_time(time)?,
        (.., Some(share)) => length * parse_time(share)? / 100.0,
        _ => parse_time(word)?,
    })
}
