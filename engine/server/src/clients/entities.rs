//! Which entities a client may see, and how they are described to it.

use std::ops::ControlFlow;

use glam::Vec3;
use temblor_formats::Bsp;
use temblor_net::{Alpha, EntityState, EntityUpdate, Protocol, Scale, ServerMessage, Writer};
use temblor_progs::Edict;
use temblor_world::{VisibleSet, leafs_touching};

use crate::codes::movetype;
use crate::game::Game;
use crate::grid::Bounds;

/// An entity that touches this many leafs is always sent.
const MANY_LEAFS: usize = 32;

/// The leafs that an entity touches. They are found only when a client needs them, and kept until it moves.
#[derive(Debug, Clone, Default)]
pub struct Presence {
    bounds: Option<Bounds>,
    is_stale: bool,
    leafs: Vec<u32>,
}

impl Presence {
    /// Notes the entity's box, or `None` if it has nothing to show.
    pub fn place(&mut self, bounds: Option<Bounds>) {
        self.is_stale |= self.bounds != bounds;
        self.bounds = bounds;
    }

    fn is_in(&mut self, view: &VisibleSet, map: &Bsp) -> bool {
        let Some(bounds) = self.bounds else { return false };
        if std::mem::take(&mut self.is_stale) {
            self.leafs.clear();
            self.leafs.reserve_exact(MANY_LEAFS);
            let _ = leafs_touching(map, bounds.mins.into(), bounds.maxs.into(), |leaf| {
                self.leafs.push(leaf as u32);
                if self.leafs.len() == MANY_LEAFS {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        }
        self.leafs.len() == MANY_LEAFS || self.leafs.iter().any(|&leaf| view.contains(leaf as usize))
    }
}

impl Game<'_> {
    pub(super) fn alpha_of(&self, edict: Edict) -> Alpha {
        Alpha::from_field(self.machine.edicts.field(edict, self.level.extras.alpha))
    }

    /// How an entity looks.
    pub fn state_of(&self, edict: Edict) -> EntityState {
        let fields = &self[edict];
        let has_scale = matches!(self.level.protocol, Protocol::Rmq(_));
        let scale = Scale::from_field(self.machine.edicts.field(edict, self.level.extras.scale));
        EntityState {
            origin: fields.origin,
            angles: fields.angles,
            model: fields.modelindex as u16,
            frame: fields.frame as u16,
            colormap: fields.colormap as u8,
            skin: fields.skin as u8,
            effects: fields.effects.get() as u8 & self.level.extras.effects,
            alpha: self.alpha_of(edict),
            scale: if has_scale { scale } else { Scale::ONE },
        }
    }

    /// Tells joining clients how entities look now, so that updates need hold only what changes.
    pub fn record_baselines(&mut self) {
        for edict in self.machine.edicts.all() {
            let mut state = EntityState { effects: 0, colormap: 0, ..self.state_of(edict) };
            if self.clients.slot_of(edict).is_some() {
                state.colormap = edict.number() as u8;
                state.model = self.level.precache.models().number(b"progs/player.mdl").unwrap_or(0);
            }
            if !self.level.protocol.is_extended() {
                state.alpha = Alpha::DEFAULT;
            }
            if state.model != 0 && self.level.can_send(state.model.max(state.frame)) {
                self.level.records[edict.index()].baseline = state;
                self.level.signon().message(&ServerMessage::SpawnBaseline { entity: edict.number(), state });
            }
        }
    }

    /// Works out what a player may see, for [`Game::is_in_view`], and gives its eye.
    pub(super) fn look_from(&mut self, player: Edict) -> Vec3 {
        let eye = self[player].origin + self[player].view_ofs;
        let level = &mut *self.level;
        let eyes = [eye].into_iter().chain(level.skyroom.map(|room| room.eye(eye)));
        level.scratch.view.look_from_around_each(&level.precache.map, eyes);
        eye
    }

    /// Writes an update for each entity in view. If they do not all fit, the nearest and largest are kept.
    pub(super) fn write_entities(&mut self, player: Edict, packet: &mut Vec<u8>, longest: usize) {
        let eye = self.look_from(player);
        let mut writer = Writer::new(packet, self.level.protocol);
        // The player comes first, and is there even with no model.
        writer.update(&self.update_for(player, &self.state_of(player)));
        self.write_trail(player, longest, &mut writer);
        let start = writer.size();
        let mut visible = std::mem::take(&mut self.level.scratch.visible);
        let mut all_fit = true;
        for edict in self.machine.edicts.all().skip(1) {
            if edict != player && self.is_in_view(edict) {
                visible.push((0, edict));
                all_fit = all_fit && self.write_update(edict, longest, &mut writer);
            }
        }
        if !all_fit {
            packet.truncate(start);
            visible.iter_mut().for_each(|(key, edict)| *key = self.remoteness(*edict, eye).to_bits());
            visible.sort_unstable();
            let mut writer = Writer::new(packet, self.level.protocol);
            visible.iter().all(|&(_, edict)| self.write_update(edict, longest, &mut writer));
        }
        visible.clear();
        self.level.scratch.visible = visible;
    }

    pub(super) fn is_in_view(&mut self, edict: Edict) -> bool {
        let (level, fields) = (&mut *self.level, &self.machine.edicts[edict]);
        level.records[edict.index()].presence.is_in(&level.scratch.view, &level.precache.map)
            && fields.modelindex != 0.0
            && !self.machine.strings.get(fields.model).is_empty()
            && level.can_send(fields.modelindex as u16)
    }

    /// Grows as the entity looks smaller from `eye`.
    pub(super) fn remoteness(&self, edict: Edict, eye: Vec3) -> f32 {
        let (low, high) = (self[edict].absmin, self[edict].absmax);
        eye.max(low).min(high).distance_squared(eye) / low.distance_squared(high).max(1.0)
    }

    /// Gives whether there was room.
    fn write_update(&self, edict: Edict, longest: usize, writer: &mut Writer) -> bool {
        let (has_room, state) = (writer.size() + EntityUpdate::MAX_SIZE <= longest, self.state_of(edict));
        if has_room && (state.alpha != Alpha::INVISIBLE || state.effects != 0) {
            writer.update(&self.update_for(edict, &state));
            self.write_trail(edict, longest, writer);
        }
        has_room
    }

    fn update_for(&self, edict: Edict, state: &EntityState) -> EntityUpdate {
        EntityUpdate {
            step: self[edict].movetype == movetype::STEP,
            next_think: self.next_think(edict),
            ..EntityUpdate::between(edict.number(), &self.level.records[edict.index()].baseline, state)
        }
    }

    /// The time left in an animated entity's frame, in 255ths of a second, unless frames last the usual tenth.
    pub(super) fn next_think(&self, edict: Edict) -> Option<u8> {
        let (fields, record) = (&self[edict], &self.level.records[edict.index()]);
        let is_animated = matches!(fields.movetype, movetype::STEP | movetype::WALK)
            || fields.frame != record.frame_before_thought;
        let left = f64::from(fields.nextthink) - self.level.time;
        let is_unusual =
            matches!(((fields.nextthink - record.thought_at) * 255.0 + 0.5) as i32, 0..25 | 27..256);
        (is_animated && fields.nextthink > 0.0 && left > -self.level.step && is_unusual)
            .then(|| (left * 255.0).round() as u8)
    }
}
