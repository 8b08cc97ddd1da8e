//! Sends a message that game code has put together to the clients that it chooses.

use glam::Vec3;
use temblor_net::{MAX_PACKET, Reader, ServerMessage};

use super::{Delivery, Stage};
use crate::game::{Game, Outcome};
use crate::level::LONGEST_BACKLOG;

#[derive(Clone, Copy, PartialEq)]
enum Audience {
    All,
    /// Those who may see the origin.
    Watchers,
    /// `msg_entity`.
    One,
}

impl Game<'_> {
    /// `target` is one of QuakeWorld's `MULTICAST_` numbers. Everybody counts as within earshot.
    pub fn multicast(&mut self, origin: Vec3, target: i32) -> Outcome {
        let (audience, delivery) = match target {
            0 | 1 => (Audience::All, Delivery::Unreliable),
            2 => (Audience::Watchers, Delivery::Unreliable),
            3 | 4 => (Audience::All, Delivery::Reliable),
            5 => (Audience::Watchers, Delivery::Reliable),
            6 => (Audience::One, Delivery::Unreliable),
            7 => (Audience::One, Delivery::Reliable),
            _ => return self.fail(format_args!("multicast: there is no target {target}")),
        };
        if self.level.broadcasts.multicast.len() > MAX_PACKET {
            return self.fail("multicast: the message is too long");
        }
        let (level, machine) = (&mut *self.level, &*self.machine);
        if audience == Audience::Watchers {
            level.scratch.view.look_from(&level.precache.map, origin);
        }
        let message = &mut level.broadcasts.multicast;
        // An event has no length, so a client with no code to read it loses the rest of its packet.
        let is_event = Reader::new(message, level.protocol).message() == Ok(Some(ServerMessage::GameEvent));
        for slot in self.clients.at_least(Stage::Spawned) {
            let (player, client) = (slot.edict(&machine.edicts), &mut self.clients[slot]);
            let eye = machine.edicts[player].origin + machine.edicts[player].view_ofs;
            let is_meant = match audience {
                Audience::All => true,
                Audience::Watchers => level.scratch.view.contains(level.precache.map.leaf_at(eye)),
                Audience::One => machine.globals.msg_entity == player,
            };
            if !is_meant || client.outbox.bytes.len() > LONGEST_BACKLOG {
                continue;
            }
            if delivery == Delivery::Unreliable {
                client.outbox.push(message, delivery);
                continue;
            }
            if client.reliable.len() + message.len() > MAX_PACKET {
                client.flush();
            }
            client.reliable.extend_from_slice(message);
            if is_event {
                client.flush();
            }
        }
        message.clear();
        Ok(())
    }
}
