//! Tells clients the names of game code's effects, and which entities leave them behind.

use temblor_net::{EffectMessage, MAX_PACKET, ServerMessage, Writer};
use temblor_progs::Edict;

use super::ClientId;
use crate::game::Game;

/// More than any [`EffectMessage::Follow`] takes.
const FOLLOW_SIZE: usize = 32;

impl Game<'_> {
    /// Sends the names that are new to the client, ahead of the frame that may use them.
    pub(super) fn name_effects(&mut self, slot: ClientId) {
        let (client, names) = (&mut self.clients[slot], &self.level.precache.effects);
        if client.told_effects == names.count() {
            return;
        }
        for (name, effect) in names.iter().zip(1..).skip(client.told_effects) {
            if client.reliable.len() > MAX_PACKET / 4 {
                client.flush();
            }
            client.send(&ServerMessage::Effect(EffectMessage::Name { effect, name }), self.level.protocol);
        }
        client.told_effects = names.count();
        client.flush();
    }

    /// It is said again in each frame, so that a lost packet or a demo that starts late misses nothing.
    pub(super) fn write_trail(&self, edict: Edict, longest: usize, writer: &mut Writer) {
        let Some(field) = self.level.extras.trail_effect else { return };
        let effect = self.machine.edicts.field::<f32>(edict, field) as u16;
        if effect != 0 && writer.size() + FOLLOW_SIZE <= longest {
            writer.message(&ServerMessage::Effect(EffectMessage::Follow { effect, entity: edict.number() }));
        }
    }
}
