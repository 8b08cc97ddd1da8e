//! What is kept of the player when a mapper's map is loaded anew.

use glam::Vec3;
use temblor_console::Console;
use temblor_movement::Space;
use temblor_progs::Edict;

use crate::Server;
use crate::codes::{flag, movetype};

/// Where a player is, and which cheats are on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stance {
    origin: Vec3,
    movetype: f32,
    cheats: i32,
}

impl Server {
    /// How a [player](Server::player) stands.
    pub fn stance(&self, player: Edict) -> Stance {
        let fields = &self.machine.edicts[player];
        let flies = [movetype::NOCLIP, movetype::FLY].contains(&fields.movetype);
        Stance {
            origin: fields.origin,
            movetype: if flies { fields.movetype } else { movetype::WALK },
            cheats: fields.flags.get() & (flag::GOD | flag::NO_TARGET),
        }
    }

    /// Puts a player as `stance` says. If that is now inside something, it turns `noclip` on and returns false.
    pub fn take_stance(&mut self, player: Edict, stance: Stance, console: &mut Console) -> bool {
        let mut game = self.game(console);
        let fields = &mut game[player];
        (fields.origin, fields.oldorigin, fields.velocity) = (stance.origin, stance.origin, Vec3::ZERO);
        fields.movetype = stance.movetype;
        fields.flags.set(stance.cheats, true);
        fields.flags.set(flag::ON_GROUND, false);
        game.link(player);
        let is_free = stance.movetype == movetype::NOCLIP || !game.is_stuck(player);
        if !is_free {
            game[player].movetype = movetype::NOCLIP;
        }
        is_free
    }
}
