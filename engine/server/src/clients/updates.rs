//! What each client is sent at the end of a tick.

use temblor_net::entity_effect::MUZZLE_FLASH;
use temblor_net::{ClientData, MAX_PACKET, Protocol, Reader, ServerMessage, Writer, stat};
use temblor_progs::{Bits, Edict};

use super::remote::Extension;
use super::{ClientId, Delivery, Stage};
use crate::codes::flag;
use crate::game::Game;
use crate::lookup;
use crate::math::centre;

/// A tick's sights and sounds beyond this many packets are left out.
const MOST_EVENT_PACKETS: usize = 3;

/// Cuts `messages` between one and the next, into parts of at most `longest`, as far as that can be done.
fn in_packets(mut messages: &[u8], protocol: Protocol, longest: usize) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let mut end = messages.len();
        if end > longest {
            let mut reader = Reader::new(&messages[..longest], protocol);
            end = 0;
            // Only CSQC knows where an event ends.
            while reader.message().is_ok_and(|read| read.is_some_and(|read| read != ServerMessage::GameEvent))
            {
                end = longest - reader.rest().len();
            }
        }
        messages.split_off(..end).filter(|part| !part.is_empty())
    })
}

impl Game<'_> {
    pub fn send_updates(&mut self) {
        self.report_frags();
        for slot in self.clients.slots() {
            match self.clients[slot].stage {
                Stage::Absent => self.clients[slot].reliable.clear(),
                Stage::Arriving => self.introduce(slot),
                Stage::Spawned => self.send_stats(slot),
                Stage::Playing => {
                    self.send_stats(slot);
                    self.name_effects(slot);
                    self.send_frame(slot);
                }
                _ => {}
            }
            let client = &mut self.clients[slot];
            if client.stage == Stage::Introduced && client.remote.is_some() {
                // QuakeSpasm fails if it hears anything while it loads. Spawning brings it up to date.
                client.reliable.clear();
            } else if client.stage != Stage::Absent {
                client.reliable.extend_from_slice(&self.level.broadcasts.reliable);
                client.flush();
            }
        }
        self.level.broadcasts.reliable.clear();
        self.level.broadcasts.unreliable.clear();
        self.end_muzzle_flashes();
    }

    fn end_muzzle_flashes(&mut self) {
        let (edicts, flashing) = (&mut self.machine.edicts, &mut self.level.scratch.flashing);
        edicts.take_changes(lookup::FLASHES, |edict, fields| {
            if edict != Edict::WORLD && fields.is_some_and(|fields| fields.effects.any(MUZZLE_FLASH.into())) {
                flashing.push(edict);
            }
        });
        flashing.drain(..).for_each(|edict| edicts[edict].effects.set(MUZZLE_FLASH.into(), false));
    }

    fn report_frags(&mut self) {
        for slot in self.clients.at_least(Stage::Spawned) {
            let frags = self[self.edict_of(slot)].frags as i16;
            if std::mem::replace(&mut self.clients[slot].frags, frags) != frags {
                self.level.reliable().message(&ServerMessage::UpdateFrags { player: slot.0, frags });
            }
        }
    }

    fn send_frame(&mut self, slot: ClientId) {
        let (player, protocol) = (self.edict_of(slot), self.level.protocol);
        let remote = self.clients[slot].remote.as_mut();
        let longest =
            remote.as_ref().map_or(MAX_PACKET, |remote| remote.dialect.longest_unreliable(protocol));
        let mut extension = remote.and_then(|remote| remote.extension.take());
        let mut packet = std::mem::take(&mut self.level.scratch.packet);
        packet.clear();
        Writer::new(&mut packet, protocol).message(&ServerMessage::Time(self.level.time as f32));
        self.write_player(player, extension.as_deref_mut(), &mut packet);
        match &mut extension {
            Some(extension) => self.write_delta(slot, extension, &mut packet, longest),
            None => self.write_entities(player, &mut packet, longest),
        }

        let (client, events) = (&mut self.clients[slot], &self.level.broadcasts.unreliable);
        if packet.len() + events.len() <= longest {
            packet.extend_from_slice(events);
            client.outbox.push(&packet, Delivery::Unreliable);
        } else {
            client.outbox.push(&packet, Delivery::Unreliable);
            let packets = in_packets(events, protocol, longest).take(MOST_EVENT_PACKETS);
            packets.for_each(|events| client.outbox.push(events, Delivery::Unreliable));
        }
        if let Some(remote) = &mut client.remote {
            remote.extension = extension;
        }
        self.level.scratch.packet = packet;
    }

    /// Writes what only this player is told: hurts, forced turns, and all that the status bar shows.
    pub(super) fn write_player(
        &mut self,
        player: Edict,
        extension: Option<&mut Extension>,
        packet: &mut Vec<u8>,
    ) {
        self.judge_slope(player);
        let mut writer = Writer::new(packet, self.level.protocol);
        let fields = &self[player];
        if fields.dmg_take != 0.0 || fields.dmg_save != 0.0 {
            let source = &self[self.machine.edicts.resolve(fields.dmg_inflictor)];
            let from = centre(source.origin, source.mins, source.maxs);
            writer.message(&ServerMessage::Damage {
                armor: fields.dmg_save as u8,
                blood: fields.dmg_take as u8,
                from,
            });
        }
        match extension {
            _ if fields.fixangle == 0.0 => {}
            Some(extension) => extension.frames.turn(fields.angles),
            None => _ = writer.message(&ServerMessage::SetAngle(fields.angles)),
        }
        writer.message(&ServerMessage::ClientData(self.client_data(player)));
        // The message above has only a byte for the weapon, and some mods have more weapons than that holds.
        if !self.level.weapon_as_bit_number && u8::try_from(fields.weapon.get()).is_err() {
            writer.message(&ServerMessage::UpdateStat {
                stat: stat::ACTIVE_WEAPON,
                value: fields.weapon.get(),
            });
        }
        let fields = &mut self[player];
        (fields.dmg_take, fields.dmg_save, fields.fixangle) = (0.0, 0.0, 0.0);
    }

    fn client_data(&self, player: Edict) -> ClientData {
        let fields = &self[player];
        // The top bits of the items are the mission packs' extra ones, or else the runes.
        let more_items = match self.level.extras.items2 {
            Some(items2) => self.machine.edicts.field::<Bits>(player, items2).get() << 23,
            None => self.machine.globals.serverflags.get() << 28,
        };
        let weapon = fields.weapon.get();
        let weapon_model = self.level.precache.models().number(self.text(fields.weaponmodel));
        ClientData {
            view_height: fields.view_ofs.z as i8,
            ideal_pitch: fields.idealpitch as i8,
            punch: fields.punchangle,
            velocity: fields.velocity,
            items: (fields.items.get() | more_items) as u32,
            on_ground: fields.flags.any(flag::ON_GROUND),
            in_water: fields.waterlevel >= 2.0,
            weapon_frame: fields.weaponframe as u16,
            armor: fields.armorvalue as u16,
            weapon_model: weapon_model.filter(|&model| self.level.can_send(model)).unwrap_or(0),
            health: fields.health as i16,
            ammo: fields.currentammo as u16,
            ammo_counts: [fields.ammo_shells, fields.ammo_nails, fields.ammo_rockets, fields.ammo_cells]
                .map(|count| count as u16),
            active_weapon: if self.level.weapon_as_bit_number {
                weapon.trailing_zeros() as u8 % 32
            } else {
                weapon as u8
            },
            weapon_alpha: self.alpha_of(player),
        }
    }
}
