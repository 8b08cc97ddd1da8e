//! The queue of commands that wait to run.

use std::collections::VecDeque;

use crate::args::split_commands;
use crate::{Args, Provenance, Source};

/// The most text that may be queued.
const MAX_BYTES: usize = 4 << 20;
/// The most aliases and configs that may be opened between two ticks. Only one that calls itself gets there.
const MAX_EXPANSIONS: usize = 4096;
/// A long text counts as several, so that reading it again and again soon ends too.
const BYTES_AN_EXPANSION: usize = 16 << 10;

/// The queue went past a limit and was emptied.
#[derive(Debug)]
pub(crate) struct Runaway;

#[derive(Debug, Default)]
pub(crate) struct Buffer {
    commands: VecDeque<Args>,
    bytes: usize,
    expansions: usize,
    waiting: bool,
}

impl Buffer {
    pub fn push_back(&mut self, text: &[u8], from: Provenance) -> Result<(), Runaway> {
        let commands = self.admit(text, from)?;
        self.commands.extend(commands);
        Ok(())
    }

    pub fn push_front(&mut self, text: &[u8], from: Provenance) -> Result<(), Runaway> {
        self.expansions += 1 + text.len() / BYTES_AN_EXPANSION;
        self.admit(text, from)?.into_iter().rev().for_each(|command| self.commands.push_front(command));
        Ok(())
    }

    pub fn append(&mut self, later: Self) {
        self.bytes += later.bytes;
        self.commands.extend(later.commands);
    }

    pub fn first(&self) -> Option<&Args> {
        self.commands.front()
    }

    pub fn pop(&mut self) -> Option<Args> {
        if self.waiting {
            return None;
        }
        self.commands.pop_front().inspect(|command| self.bytes -= command.line().len())
    }

    pub fn len(&self) -> usize {
        self.commands.len()
    }

    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    pub fn wait(&mut self) {
        self.waiting = true;
    }

    pub fn resume(&mut self) {
        self.waiting = false;
        self.expansions = 0;
    }

    pub fn discard(&mut self, source: Source) {
        self.commands.retain(|command| command.source != source);
        self.bytes = self.commands.iter().map(|command| command.line().len()).sum();
    }

    fn admit(&mut self, text: &[u8], from: Provenance) -> Result<Vec<Args>, Runaway> {
        if self.bytes + text.len() > MAX_BYTES || self.expansions > MAX_EXPANSIONS {
            *self = Self::default();
            return Err(Runaway);
        }
        let mut commands: Vec<Args> =
            split_commands(text).iter().map(|line| Args::parse(line, from)).collect();
        // A line of no-break spaces.
        commands.retain(|command| !command.name().is_empty());
        self.bytes += commands.iter().map(|command| command.line().len()).sum::<usize>();
        Ok(commands)
    }
}
