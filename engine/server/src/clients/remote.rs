//! What is kept of a client that is on another machine, and what it may do.

use temblor_movement::Habits;
use temblor_net::extension::{FrameWriter, MoveQueue, Moves};
use temblor_net::transport::{Allowance, Dialect};
use temblor_net::{Buttons, ServerMessage};
use temblor_progs::EdictFields;

use super::{Client, ClientId, Stage};
use crate::codes::movetype;
use crate::game::{Game, Outcome};

/// Commands of any kind, and those that every player gets to see.
const COMMANDS: Allowance = Allowance::new(64, 16);
const ANNOUNCEMENTS: Allowance = Allowance::new(10, 1);
/// After this many seconds with no move, a player stops running and firing.
const IDLE_TIME: f64 = 0.5;
/// Seconds to load a level in. Other engines take one kilobyte of it for each round trip.
const JOINING_TIME: f64 = 300.0;
/// Seconds between reports of everybody's ping.
const PING_PERIOD: f64 = 2.0;

#[derive(Debug, Clone)]
pub struct Remote {
    pub dialect: Dialect,
    pub commands: Allowance,
    pub announcements: Allowance,
    /// When it was told of this level, or last sent a move.
    pub last_active: f64,
    /// For a Temblor. It starts afresh with each level.
    pub extension: Option<Box<Extension>>,
}

#[derive(Debug, Clone, Default)]
pub struct Extension {
    pub frames: FrameWriter,
    pub moves: MoveQueue,
    pub habits: Habits,
}

impl Extension {
    /// Takes the player's fields from before and after `PlayerPreThink`.
    pub fn observe(&mut self, before: &EdictFields, after: &EdictFields) {
        if [before, after].iter().all(|body| body.movetype == movetype::WALK && body.health > 0.0) {
            self.habits.observe(before, after);
        }
    }
}

impl Remote {
    pub fn new(dialect: Dialect, now: f64) -> Self {
        Self { dialect, commands: COMMANDS, announcements: ANNOUNCEMENTS, last_active: now, extension: None }
    }

    pub fn enter_level(&mut self, now: f64) {
        (self.last_active, self.extension) = (now, (self.dialect == Dialect::Temblor).then(Box::default));
    }
}

impl Client {
    pub fn extension(&mut self) -> Option<&mut Extension> {
        self.remote.as_mut()?.extension.as_deref_mut()
    }
}

impl Game<'_> {
    pub(super) fn take_moves(&mut self, slot: ClientId, moves: &Moves) {
        let (step, client) = (self.level.step as f32, &mut self.clients[slot]);
        let is_playing = client.stage == Stage::Playing;
        let Some(extension) = client.extension().filter(|_| is_playing) else { return };
        extension.moves.receive(moves);
        if let Some(frames) = extension.frames.acknowledge(moves.receipt).filter(|_| moves.receipt.newest > 0)
        {
            client.note_ping(frames as f32 * step);
        }
    }

    /// Gives each player the move for this tick, and deals with clients that have fallen silent.
    pub fn attend_to_remotes(&mut self, seconds: f64) -> Outcome {
        let before = self.clients.clock;
        self.clients.clock += seconds;
        for slot in self.clients.slots() {
            if let Some(wish) = self.clients[slot].extension().and_then(|extension| extension.moves.take()) {
                self.take_input(slot, &wish);
            }
            let (now, client) = (self.clients.clock, &mut self.clients[slot]);
            match client.remote.as_ref().map(|remote| now - remote.last_active) {
                Some(IDLE_TIME..) if client.stage == Stage::Playing => {
                    self.press(slot, [0; 3], Buttons::empty())
                }
                Some(JOINING_TIME..) => self.dismiss(slot)?,
                _ => {}
            }
        }
        let is_due = (before / PING_PERIOD).floor() != (self.clients.clock / PING_PERIOD).floor();
        if is_due && self.clients.slot_count() > 1 {
            self.report_pings();
        }
        Ok(())
    }

    /// For Temblor's scoreboard. In a demo, other engines take it for a comment.
    fn report_pings(&mut self) {
        let pings = self.clients.slots().map(|slot| self.clients[slot].milliseconds().to_string());
        let line = format!("//svi pings \"{}\"\n", pings.collect::<Vec<_>>().join(" "));
        for slot in self.clients.at_least(Stage::Playing) {
            let client = &mut self.clients[slot];
            if client.remote.as_ref().is_none_or(|remote| remote.dialect == Dialect::Temblor) {
                client.send(&ServerMessage::StuffText(line.as_str().into()), self.level.protocol);
            }
        }
    }

    /// Whether a client may do one more thing that every player gets to see. If not, it is told.
    pub(super) fn may_announce(&mut self, slot: ClientId) -> bool {
        let (now, client) = (self.clients.clock, &mut self.clients[slot]);
        let is_allowed = client.remote.as_mut().is_none_or(|remote| remote.announcements.take(now));
        if !is_allowed {
            self.reply(slot, "Not so fast, please.\n");
        }
        is_allowed
    }
}
