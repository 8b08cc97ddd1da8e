//! Reads what clients send, and turns their moves into players' wishes.

use glam::Vec3;
use temblor_movement::Steering;
use temblor_net::extension::{Moves, is_extended};
use temblor_net::{Buttons, ClientMessage, Move, Reader};

use super::{ClientId, Stage};
use crate::game::{Game, Outcome};

impl Game<'_> {
    /// `client` is as the server's owner knows it.
    pub fn read_packet(&mut self, client: ClientId, packet: &[u8]) -> Outcome {
        let slot = self.clients.seat(client);
        if !self.clients.is_connected(slot) {
            return Ok(());
        }
        if is_extended(packet) && self.clients[slot].extension().is_some() {
            return match Moves::read(packet) {
                Ok(moves) => {
                    self.take_moves(slot, &moves);
                    Ok(())
                }
                Err(fault) => self.drop_for(slot, fault),
            };
        }
        let (protocol, remote) = (self.level.protocol, &self.clients[slot].remote);
        let mut reader = Reader::new(
            packet,
            remote.as_ref().map_or(protocol, |remote| remote.dialect.for_moves(protocol)),
        );
        // Spawning may move it to another slot.
        while let Some(slot) = Some(self.clients.seat(client)).filter(|&slot| self.clients.is_connected(slot))
        {
            match reader.client_message() {
                Ok(None) => break,
                Ok(Some(ClientMessage::Nop)) => {}
                Ok(Some(ClientMessage::Move(_))) if self.clients[slot].stage != Stage::Playing => {}
                Ok(Some(ClientMessage::Move(input))) => {
                    self.clients[slot].note_ping(self.level.time as f32 - input.time);
                    self.take_input(slot, &input);
                }
                Ok(Some(ClientMessage::Command(line))) => self.take_command(slot, line)?,
                Ok(Some(ClientMessage::Disconnect)) => self.dismiss(slot)?,
                // A move from the last level may still be on its way, in that level's protocol.
                Err(_) if self.clients[slot].stage < Stage::Prepared => break,
                Err(fault) => self.drop_for(slot, fault)?,
            }
        }
        Ok(())
    }

    fn drop_for(&mut self, slot: ClientId, fault: temblor_net::Error) -> Outcome {
        self.console.print_line(format_args!("Dropping {}: {fault}", self.clients[slot].name));
        self.dismiss(slot)
    }

    pub(super) fn take_input(&mut self, slot: ClientId, input: &Move) {
        let (now, player) = (self.clients.clock, self.edict_of(slot));
        self.clients[slot].remote.iter_mut().for_each(|remote| remote.last_active = now);
        self.press(slot, [input.forward, input.side, input.up], input.buttons);
        self[player].v_angle = input.angles;
        if input.impulse != 0 {
            self[player].impulse = input.impulse.into();
        }
    }

    pub(super) fn press(&mut self, slot: ClientId, speeds: [i16; 3], buttons: Buttons) {
        let player = self.edict_of(slot);
        self.clients[slot].wish = Vec3::from(speeds.map(f32::from));
        self[player].button0 = buttons.contains(Buttons::ATTACK).into();
        self[player].button2 = buttons.contains(Buttons::JUMP).into();
    }

    pub fn steer_players(&mut self) {
        for slot in self.clients.at_least(Stage::Playing) {
            self.steer(self.edict_of(slot), self.clients[slot].wish);
        }
    }
}
