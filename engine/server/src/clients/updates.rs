//! What each client is sent at the end of a tick.

use temblor_net::{ClientData, MAX_PACKET, ServerMessage, Writer, stat};
use temblor_progs::{Bits, Edict};

use super::{ClientId, Delivery, Stage};
use crate::codes::{effect, flag};
use crate::game::Game;
use crate::lookup;
use crate::math::centre;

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
            if client.stage != Stage::Absent {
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
            if edict != Edict::WORLD && fields.is_some_and(|fields| fields.effects.any(effect::MUZZLE_FLASH))
            {
                flashing.push(edict);
            }
        });
        flashing.drain(..).for_each(|edict| edicts[edict].effects.set(effect::MUZZLE_FLASH, false));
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
        let player = self.edict_of(slot);
        let mut packet = std::mem::take(&mut self.level.scratch.packet);
        packet.clear();
        Writer::new(&mut packet, self.level.protocol).message(&ServerMessage::Time(self.level.time as f32));
        self.write_player(player, &mut packet);
        self.write_entities(player, &mut packet);

        let (outbox, events) = (&mut self.clients[slot].outbox, &self.level.broadcasts.unreliable);
        if packet.len() + events.len() > MAX_PACKET {
            outbox.push(&packet, Delivery::Unreliable);
            packet.clear();
        }
        if events.len() <= MAX_PACKET {
            packet.extend_from_slice(events);
        }
        outbox.push(&packet, Delivery::Unreliable);
        self.level.scratch.packet = packet;
    }

    /// Writes what only this player is told: hurts, forced turns, and all that the status bar shows.
    pub(super) fn write_player(&mut self, player: Edict, packet: &mut Vec<u8>) {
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
        if fields.fixangle != 0.0 {
            writer.message(&ServerMessage::SetAngle(fields.angles));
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
