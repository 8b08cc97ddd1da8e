//! Jumping to any time of a demo.
//!
//! The level is entered anew, which clears all that time has left in it. What is known of it is
//! [recalled](super::recall), the rest is skimmed with no effects, and the last seconds are played in full.

use temblor_assets::Assets;
use temblor_console::Console;
use temblor_net::{EffectMessage, ServerMessage as M};
use temblor_scene::SoundEvent;

use crate::client::Link;
use crate::precache::Precache;
use crate::{Client, ClientError, Hooks, Signon};

/// The seconds that are played in full, so that smoke, flashes and blends are under way.
const RUN_UP: f64 = 2.0;
const RUN_UP_STEP: f64 = 1.0 / 30.0;

/// How far [`Client::continue_seek`] has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seeking {
    /// The demo has given commands.
    Skimming,
    /// It has played one of the frames just before the goal.
    RunningUp,
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Entering,
    /// With the place of the next of the level's lasting blocks.
    Recalling(usize),
    Skimming,
    RunningUp,
}

pub struct Seek {
    goal: f64,
    level: usize,
    stage: Stage,
    /// The level's files, if it is the one that was left.
    precache: Option<Precache>,
    /// The music that was playing, and how many sounds were waiting, when it began.
    music_track: Option<u8>,
    earlier_sounds: usize,
}

/// Whether it starts something that is soon over.
fn is_effect(message: &M) -> bool {
    matches!(
        message,
        M::Sound(_)
            | M::LocalSound(_)
            | M::StopSound { .. }
            | M::Particle { .. }
            | M::TempEntity(_)
            | M::Effect(
                EffectMessage::Point { .. } | EffectMessage::Trail { .. } | EffectMessage::Follow { .. }
            )
            | M::Damage { .. }
            | M::BonusFlash
            | M::Print(_)
    )
}

/// Whether what it does is still there a while later, and is in no checkpoint.
pub fn lasts(message: &M) -> bool {
    let in_checkpoints = matches!(
        message,
        M::Update(_)
            | M::Time(_)
            | M::ClientData(_)
            | M::SetAngle(_)
            | M::UpdateStat { .. }
            | M::CenterPrint(_)
    );
    !in_checkpoints && !is_effect(message) && !matches!(message, M::Nop)
}

impl Client {
    /// Starts going to `seconds` after the demo's first frame, or the nearest time that it has.
    /// Says whether the level starts over, so that what its commands have set is to be undone.
    pub fn begin_seek(&mut self, seconds: f64) -> bool {
        let Link::Demo(playback) = &mut self.link else { return false };
        let present = playback.level();
        let Some(timeline) = &mut playback.timeline else { return false };
        let goal = seconds.clamp(0.0, timeline.length);
        let level = timeline.level_at(goal);
        let mut seek = Seek {
            goal,
            level,
            stage: Stage::RunningUp,
            precache: None,
            music_track: self.game.as_ref().and_then(|game| game.music_track),
            earlier_sounds: self.sounds.len(),
        };
        let is_near = (0.0..=RUN_UP).contains(&(goal - timeline.position));
        let starts_over = !is_near || self.status.signon != Signon::Playing;
        if starts_over {
            let first = &timeline.levels[level];
            playback.reader.go_to(first.offset);
            (playback.reached, timeline.position, self.protocol) = (first.start, first.start, first.protocol);
            seek.stage = Stage::Entering;
            seek.precache = self.game.take().filter(|_| present == Some(level)).map(|game| game.precache);
            self.status.signon = Signon::Loading;
            self.sounds.push(SoundEvent::StopAll);
        }
        playback.seek = Some(seek);
        starts_over
    }

    /// Goes on with that. Run the console's commands between calls, until it is done.
    pub fn continue_seek(
        &mut self,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<Seeking, ClientError> {
        loop {
            let Link::Demo(playback) = &self.link else { return Ok(Seeking::Done) };
            let Some(&Seek { goal, level, stage, .. }) = playback.seek.as_ref() else {
                return Ok(Seeking::Done);
            };
            let next = match stage {
                Stage::Entering if self.status.signon == Signon::Playing => Stage::Recalling(0),
                Stage::Recalling(place) => self.recall(level, place, goal, console, assets, hooks)?,
                Stage::Skimming if playback.reached >= goal - RUN_UP => self.end_skim(),
                Stage::Entering | Stage::Skimming => {
                    self.read_block(console, assets, hooks)?;
                    self.show_newest();
                    stage
                }
                Stage::RunningUp => {
                    let is_short = self.step_toward(goal, RUN_UP_STEP);
                    self.update(0.0, console, assets, hooks)?;
                    return Ok(if is_short { Seeking::RunningUp } else { self.end_seek() });
                }
            };
            if let Link::Demo(playback) = &mut self.link {
                playback.seek.iter_mut().for_each(|seek| seek.stage = next);
            }
            if !console.is_idle() {
                return Ok(Seeking::Skimming);
            }
        }
    }

    /// Whether a seek has no use for `message`.
    pub(crate) fn skips(&self, message: &M) -> bool {
        let Link::Demo(playback) = &self.link else { return false };
        match playback.seek.as_ref().map(|seek| seek.stage) {
            Some(Stage::Recalling(_)) => !lasts(message) && !matches!(message, M::Time(_)),
            Some(Stage::Skimming) => is_effect(message),
            _ => false,
        }
    }

    /// The files of the level that is being introduced, if a seek has only just left it.
    pub(crate) fn take_known_level(&mut self) -> Option<Precache> {
        let Link::Demo(playback) = &mut self.link else { return None };
        let known = playback.seek.as_mut().and_then(|seek| seek.precache.take());
        // In another level the free camera would be lost in the rock.
        playback.flight.take_if(|_| known.is_none());
        known
    }

    /// Reads the lasting block at `place` again, or after the last goes to the checkpoint before the run-up.
    fn recall(
        &mut self,
        level: usize,
        place: usize,
        goal: f64,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<Stage, ClientError> {
        let (Link::Demo(playback), Some(game)) = (&mut self.link, &mut self.game) else {
            return Ok(Stage::Skimming);
        };
        let recall = &playback.recalls[level];
        let passed = recall.checkpoints.partition_point(|checkpoint| checkpoint.reached <= goal - RUN_UP);
        let Some(checkpoint) = passed.checked_sub(1) else { return Ok(Stage::Skimming) };
        match recall.lasting.get(place).filter(|block| block.offset < recall.checkpoints[checkpoint].offset) {
            Some(block) => {
                playback.reader.go_to(block.offset);
                game.clock.receive(block.time);
                self.show_newest();
                self.read_block(console, assets, hooks)?;
                self.show_newest();
                Ok(Stage::Recalling(place + 1))
            }
            None => {
                playback.restore(level, checkpoint, game, &mut self.status);
                self.show_newest();
                Ok(Stage::Skimming)
            }
        }
    }

    fn show_newest(&mut self) {
        if let Some(game) = &mut self.game {
            game.clock.show(game.clock.newest);
            self.status.time = game.clock.now;
        }
    }

    fn end_skim(&mut self) -> Stage {
        if let (Link::Demo(playback), Some(game)) = (&mut self.link, &mut self.game) {
            playback.timeline.iter_mut().for_each(|timeline| timeline.position = playback.reached);
            game.entities.for_each_present(|_, entity| entity.trail_end = entity.state.origin);
        }
        Stage::RunningUp
    }

    /// Of all that was passed, only the level's steady sounds are heard. The same music plays on.
    fn end_seek(&mut self) -> Seeking {
        let Link::Demo(playback) = &mut self.link else { return Seeking::Done };
        let Some(seek) = playback.seek.take() else { return Seeking::Done };
        let paused = playback.timeline.as_ref().is_some_and(|timeline| timeline.paused);
        let passed = self.sounds.split_off(seek.earlier_sounds.min(self.sounds.len()));
        self.sounds.extend(passed.into_iter().filter(|sound| {
            !matches!(sound, SoundEvent::Start { .. } | SoundEvent::Local { .. } | SoundEvent::Music { .. })
        }));
        let track = self.game.as_ref().and_then(|game| game.music_track);
        if track != seek.music_track {
            self.sounds.push(SoundEvent::Music { track: track.unwrap_or(0) });
        }
        self.pause_demo(paused);
        Seeking::Done
    }
}
