//! Writing what the server says to a demo.

use std::io::{self, Write};

use glam::Vec3;
use temblor_console::Console;
use temblor_net::{DemoWriter, EffectMessage, MAX_PACKET, ServerMessage as M, Writer};

use super::seeking::lasts;
use crate::client::Link;
use crate::{Client, Intermission, Signon, directives};

/// The messages, as they came, that a demo which starts in mid-level needs and that are never sent again.
#[derive(Debug, Default)]
pub struct Preamble {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Preamble {
    fn note(&mut self, message: &M, bytes: &[u8], loading: bool) {
        match message {
            M::ServerInfo(_) => *self = Self::default(),
            M::Signon(_) | M::SpawnBaseline { .. } | M::SpawnStatic(_) | M::StaticSound(_) => {}
            M::Effect(EffectMessage::Name { .. }) => {}
            M::StuffText(_) if loading => {}
            _ => return,
        }
        self.bytes.extend_from_slice(bytes);
        self.ends.push(self.bytes.len());
    }

    fn messages(&self) -> impl Iterator<Item = &[u8]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.bytes[start..end])
    }
}

/// Gathers messages into blocks that other engines can read.
pub struct Recorder {
    writer: DemoWriter<Box<dyn Write + Send>>,
    block: Vec<u8>,
}

impl Recorder {
    fn message(&mut self, bytes: &[u8], view_angles: Vec3) -> io::Result<()> {
        if self.block.len() + bytes.len() > MAX_PACKET {
            self.end_block(view_angles)?;
        }
        self.block.extend_from_slice(bytes);
        Ok(())
    }

    fn end_block(&mut self, view_angles: Vec3) -> io::Result<()> {
        if !self.block.is_empty() {
            self.writer.block(view_angles, &self.block)?;
            self.block.clear();
        }
        Ok(())
    }
}

impl Client {
    /// Starts writing a demo to `file`, which had best be buffered. It may start in mid-level.
    ///
    /// `forced_track` is music to play in place of each level's own. Stop any earlier recording first.
    pub fn record(&mut self, file: impl Write + Send + 'static, forced_track: Option<u8>) -> io::Result<()> {
        let writer = DemoWriter::new(Box::new(file) as Box<dyn Write + Send>, forced_track)?;
        let mut recorder = Recorder { writer, block: Vec::new() };
        let state = self.describe_state();
        for message in self.preamble.messages().chain(state.iter().map(Vec::as_slice)) {
            recorder.message(message, self.input.angles)?;
        }
        recorder.end_block(self.input.angles)?;
        self.recorder = Some(recorder);
        Ok(())
    }

    /// Whether a demo is being written.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Ends and flushes the demo that is being written, if there is one.
    pub fn stop_recording(&mut self) -> io::Result<()> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.writer.finish(self.input.angles).map(drop))
    }

    /// Keeps a message for the recording, for any that starts later in this level, and for seeking.
    pub(crate) fn remember(&mut self, message: &M, bytes: &[u8], console: &mut Console) {
        if let Link::Demo(playback) = &mut self.link {
            playback.block_lasts |= lasts(message);
        }
        self.preamble.note(message, bytes, self.status.signon != Signon::Playing);
        if !matches!(message, M::Disconnect) {
            self.keep_recording(console, |recorder, angles| recorder.message(bytes, angles));
        }
    }

    pub(crate) fn end_recorded_block(&mut self, console: &mut Console) {
        self.keep_recording(console, Recorder::end_block);
    }

    /// A full disk ends the recording, and not the game.
    fn keep_recording(
        &mut self,
        console: &mut Console,
        write: impl FnOnce(&mut Recorder, Vec3) -> io::Result<()>,
    ) {
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| write(recorder, self.input.angles)) {
            console.print_line(format_args!("The recording stopped: {error}"));
            self.recorder = None;
        }
    }

    /// Messages for all that has changed since the level began, and that is not sent in every frame.
    fn describe_state(&self) -> Vec<Vec<u8>> {
        let Some(game) = &self.game else { return Vec::new() };
        let status = &self.status;
        let environment = game.environment.as_commands().join("\n") + "\n";
        let mut messages = vec![M::SetView(status.view_entity), M::StuffText(environment.as_str().into())];
        for (player, score) in (0..=u8::MAX).zip(&status.scores) {
            messages.extend([
                M::UpdateName { player, name: score.name.as_ref() },
                M::UpdateFrags { player, frags: score.frags as i16 },
                M::UpdateColors { player, colors: score.top << 4 | score.bottom },
            ]);
        }
        messages.extend(game.styles.patterns().map(|(style, pattern)| M::LightStyle { style, pattern }));
        let is_plain = |&(stat, value): &(u8, i32)| value != 0 && !status.told_stats.contains_key(&stat);
        let stats = (0..=u8::MAX).zip(status.stats).filter(is_plain);
        messages.extend(stats.map(|(stat, value)| M::UpdateStat { stat, value }));
        let lines: Vec<_> = directives::describe(status).collect();
        messages.extend(lines.iter().map(|line| M::StuffText(line.as_ref())));
        messages.extend(game.music_track.map(|track| M::CdTrack { track, loop_track: track }));
        let text = status.center_print.as_ref().map(|print| print.text.as_ref()).unwrap_or_default();
        messages.extend(status.intermission.map(|kind| match kind {
            Intermission::Tally => M::Intermission,
            Intermission::Finale => M::Finale(text),
            Intermission::Cutscene => M::Cutscene(text),
        }));
        let encoded = messages.iter().map(|message| {
            let mut bytes = Vec::new();
            Writer::new(&mut bytes, self.protocol).message(message);
            bytes
        });
        encoded.collect()
    }
}
