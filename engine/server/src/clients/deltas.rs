//! A Temblor's frames: what has changed in its sight, and what it needs to foresee its player's moves.

use glam::Vec3;
use temblor_movement::{Mover, Snapshot, Space};
use temblor_net::extension::{FrameNews, Sighting, TICK};
use temblor_net::{Alpha, Writer};
use temblor_progs::Edict;

use super::ClientId;
use super::remote::Extension;
use crate::area::Layer;
use crate::codes::{movetype, solid};
use crate::game::Game;
use crate::grid::Bounds;

/// A player could run into what is this near within a round trip.
const REACH: f32 = 160.0;
/// Longer than monsters take between steps.
const RESTING_FRAMES: u32 = 10;
/// Bytes of each frame that the lists of trails may take.
const TRAIL_ROOM: usize = 300;

impl Game<'_> {
    /// Turns `packet`, which holds the messages that open the frame, into the whole frame.
    pub(super) fn write_delta(
        &mut self,
        slot: ClientId,
        extension: &mut Extension,
        packet: &mut Vec<u8>,
        longest: usize,
    ) {
        let (player, protocol) = (self.edict_of(slot), self.level.protocol);
        let [mut opening, mut body, mut trails] = std::mem::take(&mut self.level.scratch.frame_parts);
        std::mem::swap(packet, &mut opening);
        [&mut *packet, &mut body, &mut trails].into_iter().for_each(Vec::clear);

        let eye = self.look_from(player);
        for edict in self.machine.edicts.all().skip(1) {
            if edict != player && !self.is_in_view(edict) {
                continue;
            }
            let (state, entity) = (self.state_of(edict), edict.number());
            if edict == player || state.alpha != Alpha::INVISIBLE || state.effects != 0 {
                let remoteness = if edict == player { 0.0 } else { 1.0 + self.remoteness(edict, eye) };
                let (step, next_think) = (self[edict].movetype == movetype::STEP, self.next_think(edict));
                let baseline = &self.level.records[edict.index()].baseline;
                extension.frames.see(&Sighting { entity, state, step, next_think, remoteness }, baseline);
                self.write_trail(edict, TRAIL_ROOM, &mut Writer::new(&mut trails, protocol));
            }
        }
        if self.can_be_foreseen(player) {
            self.snapshot(player, extension).write(&mut body);
        }
        let (last_move, moves_in_hand) = extension.moves.progress();
        let (news, mut writer) =
            (FrameNews { last_move, moves_in_hand, body: &body }, Writer::new(packet, protocol));
        extension.frames.write(&news, &opening, longest - trails.len(), &mut writer);
        writer.raw(&trails);
        self.level.scratch.frame_parts = [opening, body, trails];
    }

    fn can_be_foreseen(&self, player: Edict) -> bool {
        let moves_itself = matches!(self[player].movetype, movetype::WALK | movetype::FLY | movetype::NOCLIP);
        moves_itself && self[player].health > 0.0 && !self.level.paused && self.level.step == TICK
    }

    fn snapshot(&mut self, player: Edict, extension: &Extension) -> Snapshot {
        let mut snapshot = Snapshot {
            entity: player.number(),
            body: self[player],
            ground: self[player].groundentity.0 as u16,
            pull: self.pull_on(player),
            rules: self.settings.movement,
            habits: extension.habits,
            ..Snapshot::default()
        };
        let wait = f64::from(snapshot.body.teleport_time) - self.level.time;
        snapshot.body.teleport_time = wait.max(0.0) as f32;

        let mut near = std::mem::take(&mut self.level.scratch.visible);
        let origin = self[player].origin;
        for layer in [Layer::Boxes, Layer::Shapes] {
            self.level.area.search(layer, &Bounds::new(origin - REACH, origin + REACH), |edict| {
                let nearest = origin.max(self[edict].absmin).min(self[edict].absmax);
                near.push((nearest.distance_squared(origin).to_bits(), edict));
            });
        }
        near.sort_unstable();
        near.drain(..).for_each(|(_, edict)| self.add_obstacle(player, edict, extension, &mut snapshot));
        self.level.scratch.visible = near;
        snapshot
    }

    fn add_obstacle(&self, player: Edict, edict: Edict, extension: &Extension, snapshot: &mut Snapshot) {
        let (fields, precache) = (&self[edict], &self.level.precache);
        let is_related = edict == player || fields.owner == player || self[player].owner == edict;
        if is_related || fields.size.x == 0.0 || matches!(fields.solid, solid::NOT | solid::TRIGGER) {
            return;
        }
        // A body that is on the move will be elsewhere by the time that the player gets there.
        let is_at_rest =
            extension.frames.frames_at_rest(edict.number()).is_none_or(|frames| frames > RESTING_FRAMES);
        // The map's own parts are precached first, in order.
        let model = (fields.modelindex as u16).wrapping_sub(1);
        if fields.solid == solid::BSP && usize::from(model) < precache.map.models.len() {
            let is_moving = fields.movetype == movetype::PUSH && fields.velocity != Vec3::ZERO;
            let (velocity, seconds_left) = if is_moving {
                (fields.velocity, fields.nextthink - fields.ltime)
            } else {
                Default::default()
            };
            let mover =
                Mover { entity: edict.number(), model, origin: fields.origin, velocity, seconds_left };
            snapshot.movers.extend((snapshot.movers.len() < Snapshot::MOST_MOVERS).then_some(mover));
        } else if is_at_rest && snapshot.boxes.len() < Snapshot::MOST_BOXES {
            snapshot.boxes.push([fields.origin + fields.mins, fields.origin + fields.maxs]);
        }
    }
}
