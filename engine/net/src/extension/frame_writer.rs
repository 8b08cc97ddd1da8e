//! The server's side of frames. A change is sent once, and again if the frame that held it turns out to be lost.
//! What does not fit waits, and grows more urgent.

use std::collections::VecDeque;

use glam::Vec3;

use super::fields::{self, MOTION, ORIGIN, PRESENCE};
use super::{CODE, FrameNews, Receipt};
use crate::{EntityState, EntityUpdate, Writer};

/// A frame that has not been acknowledged after this many more counts as lost.
const MOST_IN_FLIGHT: usize = 144;
/// A rare change is repeated in this many frames, as its loss would show for a whole round trip.
const ECHOES: u8 = 2;
/// Leaves most of a frame for what is in sight.
const MOST_REMOVALS: usize = 128;

/// An entity that a client may see in this frame.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    pub entity: u16,
    pub state: EntityState,
    /// As in [`EntityUpdate`].
    pub step: bool,
    pub next_think: Option<u8>,
    /// Grows as it matters less. What has 0 is sent in every frame.
    pub remoteness: f32,
}

/// What a client has of an entity, if all that it was sent arrives.
#[derive(Debug, Clone, Default)]
struct Told {
    state: EntityState,
    step: bool,
    is_shown: bool,
    /// The last frame that it was in sight in, and the last in which the client was up to date.
    seen_in: u32,
    current_in: u32,
    /// The last frame that held a new place for it.
    moved_in: Option<u32>,
    /// Fields that were lost.
    owed: u16,
    echo: u16,
    echoes_left: u8,
}

impl Told {
    /// Notes that all that was due is on its way, of which `news` for the first time.
    fn settle(&mut self, news: u16) {
        self.echoes_left = self.echoes_left.saturating_sub(1);
        if self.echoes_left == 0 {
            self.echo = 0;
        }
        if news & !MOTION != 0 {
            (self.echo, self.echoes_left) = (self.echo | news, ECHOES);
        }
        self.owed = 0;
    }
}

#[derive(Debug, Clone)]
struct Change {
    /// The lower goes first.
    rank: f32,
    update: EntityUpdate,
    fields: u16,
    news: u16,
}

/// Writes one client's frames for one level.
#[derive(Debug, Clone, Default)]
pub struct FrameWriter {
    /// The number of the last frame.
    written: u32,
    told: Vec<Option<Told>>,
    changes: Vec<Change>,
    /// The entities and fields in each of the latest frames, until it is known whether that has arrived.
    flights: VecDeque<Vec<(u16, u16)>>,
    spare: Vec<Vec<(u16, u16)>>,
    turn: Option<(u32, Vec3)>,
    updates: Vec<u8>,
}

impl FrameWriter {
    /// Takes the client's word for which frames have arrived, and gives how many have been written since the newest.
    pub fn acknowledge(&mut self, receipt: Receipt) -> Option<u32> {
        let since = self.written.checked_sub(receipt.newest)?;
        while self.flights.len() > since as usize {
            self.land(receipt.has(self.written + 1 - self.flights.len() as u32));
        }
        self.turn.take_if(|(frame, _)| *frame <= receipt.newest);
        Some(since)
    }

    fn land(&mut self, has_arrived: bool) {
        let Some(mut flight) = self.flights.pop_front() else { return };
        for (entity, fields) in flight.drain(..).filter(|_| !has_arrived) {
            self.told[usize::from(entity)].iter_mut().for_each(|told| told.owed |= fields);
        }
        self.spare.push(flight);
    }

    /// How many frames ago an entity was last seen to move, if it has been.
    pub fn frames_at_rest(&self, entity: u16) -> Option<u32> {
        Some(self.written - self.told.get(usize::from(entity))?.as_ref()?.moved_in?)
    }

    /// Has the next frame turn the player's view.
    pub fn turn(&mut self, angles: Vec3) {
        self.turn = Some((self.written + 1, angles));
    }

    /// Adds an entity to the next frame.
    pub fn see(&mut self, sighting: &Sighting, baseline: &EntityState) {
        let (&Sighting { entity, ref state, step, next_think, remoteness }, frame) =
            (sighting, self.written + 1);
        if self.told.len() <= entity.into() {
            self.told.resize(usize::from(entity) + 1, None);
        }
        let told = self.told[usize::from(entity)]
            .get_or_insert_with(|| Told { state: *baseline, ..Told::default() });
        if std::mem::replace(&mut told.seen_in, frame) + 1 < frame {
            told.current_in = frame - 1;
        }
        let mut news = if told.is_shown && told.step == step { 0 } else { PRESENCE };
        if told.state != *state {
            news |= fields::held_by(EntityUpdate::between(entity, &told.state, state));
        }
        let fields = news | told.owed | told.echo;
        if fields == 0 && remoteness > 0.0 {
            told.current_in = frame;
            return;
        }
        let update = EntityUpdate { step, next_think, ..fields::pick(entity, state, fields) };
        let rank = remoteness / ((frame - told.current_in) as f32).powi(2);
        self.changes.push(Change { rank, update, fields, news });
    }

    /// Writes the frame, with as many changes as keep the packet within `longest`. `opening` is ordinary messages.
    pub fn write(&mut self, news: &FrameNews, opening: &[u8], longest: usize, writer: &mut Writer) {
        self.written += 1;
        writer.u8(CODE).i32(self.written as i32).i32(news.last_move as i32).i8(news.moves_in_hand);
        writer.u8(self.turn.is_some().into());
        if let Some((frame, angles)) = self.turn {
            writer.i32(frame as i32).angle(angles.x).angle(angles.y).angle(angles.z);
        }
        writer.counted(news.body).counted(opening);

        let mut flight = self.spare.pop().unwrap_or_default();
        self.remove_unseen(&mut flight);
        writer.u16(flight.len() as u16 * 2);
        flight.iter().for_each(|&(entity, _)| _ = writer.u16(entity));
        self.write_changes(longest.saturating_sub(writer.size() + 2), writer, &mut flight);
        if self.flights.len() == MOST_IN_FLIGHT {
            self.land(false);
        }
        self.flights.push_back(flight);
    }

    fn remove_unseen(&mut self, flight: &mut Vec<(u16, u16)>) {
        let known = self
            .told
            .iter_mut()
            .zip(0..=u16::MAX)
            .filter_map(|(told, entity)| Some((told.as_mut()?, entity)));
        let unseen = known.filter(|(told, _)| {
            told.seen_in != self.written && (told.is_shown || (told.owed | told.echo) & PRESENCE != 0)
        });
        for (told, entity) in unseen.take(MOST_REMOVALS) {
            let (was_shown, owed) = (std::mem::take(&mut told.is_shown), told.owed & !PRESENCE);
            told.settle(if was_shown { PRESENCE } else { 0 });
            told.owed = owed;
            flight.push((entity, PRESENCE));
        }
    }

    fn write_changes(&mut self, room: usize, writer: &mut Writer, flight: &mut Vec<(u16, u16)>) {
        if self.changes.len() * EntityUpdate::MAX_SIZE > room {
            self.changes.sort_unstable_by(|one, other| one.rank.total_cmp(&other.rank));
        }
        self.updates.clear();
        for Change { update, fields, news, .. } in self.changes.drain(..) {
            let before = self.updates.len();
            if Writer::new(&mut self.updates, writer.protocol).update(&update).size() > room {
                self.updates.truncate(before);
                break;
            }
            if let Some(told) = &mut self.told[usize::from(update.entity)] {
                (told.state, told.step) = (update.apply(&told.state), update.step);
                (told.is_shown, told.current_in) = (true, self.written);
                told.moved_in = (news & ORIGIN != 0).then_some(self.written).or(told.moved_in);
                told.settle(news);
            }
            flight.push((update.entity, fields | PRESENCE));
        }
        writer.counted(&self.updates);
    }
}
