//! The players of a saved co-op game. Each waits out of play, until the level ends, for a client of the same name.

use bstr::BString;
use glam::Vec3;
use temblor_movement::Space;
use temblor_net::ServerMessage;
use temblor_progs::{Edict, EdictFields, SPAWN_PARMS};

use super::{ClientId, Clients};
use crate::game::Game;

/// A player who is to be given back.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    /// From 0. Game code knows a player by its edict, so the client has to take this very slot.
    pub slot: u8,
    pub name: BString,
    pub parms: [f32; SPAWN_PARMS],
    /// What [`Place::FIELDS`] were. While they are 0, nothing sees, hunts, moves or touches the player.
    pub hidden: [f32; 5],
}

impl Place {
    pub const FIELDS: [&str; 5] = ["health", "modelindex", "movetype", "solid", "takedamage"];

    fn exchange(&mut self, body: &mut EdictFields) {
        let fields = [
            &mut body.health,
            &mut body.modelindex,
            &mut body.movetype,
            &mut body.solid,
            &mut body.takedamage,
        ];
        fields.into_iter().zip(&mut self.hidden).for_each(|(field, hidden)| std::mem::swap(field, hidden));
    }
}

impl Clients {
    pub fn place_in(&self, slot: ClientId) -> Option<&Place> {
        self.places.iter().find(|place| place.slot == slot.0)
    }

    /// Every player, present or awaited, as a save has them.
    pub fn roll(&self) -> Vec<Place> {
        let present = self.slots().filter(|&slot| self.is_in_level(slot)).map(|slot| Place {
            slot: slot.0,
            name: self[slot].name.clone(),
            parms: self[slot].parms,
            hidden: Default::default(),
        });
        present.chain(self.places.iter().cloned()).collect()
    }

    /// The slot of the client's own player; else one that nobody is waiting in; else somebody else's player.
    fn choose_slot(&self, slot: ClientId) -> ClientId {
        let name = &self[slot].name;
        let is_own = |other: &ClientId| {
            self.place_in(*other).is_some_and(|place| place.name.eq_ignore_ascii_case(name))
        };
        let is_vacant = |other: &ClientId| self.place_in(*other).is_none() && !self.is_in_level(*other);
        let slots = || std::iter::once(slot).chain(self.slots());
        slots().find(is_own).or_else(|| slots().find(is_vacant)).unwrap_or(slot)
    }
}

impl Game<'_> {
    /// Takes the players of a game that has just been loaded out of play.
    pub fn await_players(&mut self, mut places: Vec<Place>) {
        for place in &mut places {
            let player = self.edict_of(ClientId(place.slot));
            place.exchange(&mut self[player]);
            self.link(player);
        }
        (self.clients.places, self.clients.awaits_first) = (places, true);
    }

    /// Moves a client that is about to spawn to the slot that suits its name, and gives that.
    pub(super) fn find_place(&mut self, from: ClientId) -> ClientId {
        let slot = self.clients.choose_slot(from);
        if slot != from {
            self.clients.exchange(from, slot);
            for changed in [from, slot] {
                self.clients[changed].write_score(changed, &mut self.level.reliable());
            }
        }
        if let Some(index) = self.clients.places.iter().position(|place| place.slot == slot.0) {
            let (mut place, player) = (self.clients.places.remove(index), self.edict_of(slot));
            place.exchange(&mut self[player]);
            (self.clients[slot].parms, self.clients[slot].is_restored) = (place.parms, true);
            self[player].netname = self.machine.strings.lasting(&self.clients[slot].name);
            self.step_aside(player);
            self.link(player);
        }
        if std::mem::take(&mut self.clients.awaits_first) {
            self.level.paused = false;
            self.level.reliable().message(&ServerMessage::SetPause(false));
        }
        slot
    }

    /// Somebody may have come to stand there meanwhile, or a lift may have moved.
    fn step_aside(&mut self, player: Edict) {
        let origin = self[player].origin;
        let around = (1..=3)
            .flat_map(|ring| (0..18).map(move |n| glam::ivec3(n % 3 - 1, n / 3 % 3 - 1, n / 9) * ring));
        for place in [origin]
            .into_iter()
            .chain(around.map(|steps| origin + steps.as_vec3() * Vec3::new(36.0, 36.0, 60.0)))
        {
            self[player].origin = place;
            if !self.is_stuck(player) && self.trace_brushes(player, origin, place).fraction == 1.0 {
                return;
            }
        }
        self[player].origin = origin;
    }
}
