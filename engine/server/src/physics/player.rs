//! A player's tick: game code, the move that [`temblor_movement`] makes, and game code again.

use glam::Vec3;
use temblor_movement::{Sliding, Walking};
use temblor_progs::Edict;

use super::{Against, Sweep};
use crate::ClientId;
use crate::codes::{flag, movetype};
use crate::game::{Game, Outcome};
use crate::math::stride;

impl Game<'_> {
    pub(super) fn run_player(&mut self, slot: ClientId, player: Edict) -> Outcome {
        let before = self.clients[slot].extension().is_some().then(|| self[player]);
        self.call_now(self.machine.globals.player_pre_think, player)?;
        if let Some((before, extension)) = before.zip(self.clients[slot].extension()) {
            extension.observe(&before, &self.machine.edicts[player]);
        }
        self.limit_velocity(player);
        match self[player].movetype.trunc() {
            movetype::TOSS | movetype::BOUNCE | movetype::GIB => self.run_projectile(player)?,
            kind @ (movetype::NONE | movetype::WALK | movetype::FLY | movetype::NOCLIP) => {
                if !self.think(player)? {
                    return Ok(());
                }
                self.travel(player, kind)?;
            }
            _ => return self.refuse_movetype(player),
        }
        self.link_and_touch(player)?;
        self.call_now(self.machine.globals.player_post_think, player)
    }

    /// Sets `idealpitch` from the slope of the ground ahead, for those who do not look with the mouse.
    pub fn judge_slope(&mut self, player: Edict) {
        let fields = &self[player];
        if !fields.flags.any(flag::ON_GROUND) {
            return;
        }
        let (eye, forward) = (fields.origin + Vec3::Z * fields.view_ofs.z, stride(fields.angles.y, 12.0));
        let mut heights = [0.0; 6];
        for (height, paces) in heights.iter_mut().zip(3_u8..) {
            let top = eye + forward * f32::from(paces);
            let trace =
                self.trace(&Sweep::line(top, top.with_z(top.z - 160.0), Against::BrushesOnly, player)).trace;
            if trace.all_solid || trace.fraction == 1.0 {
                return;
            }
            *height = trace.end.z;
        }
        let mut rises =
            heights.windows(2).map(|pair| (pair[1] - pair[0]).trunc()).filter(|&rise| rise != 0.0).peekable();
        match rises.next() {
            None => self[player].idealpitch = 0.0,
            Some(first) if rises.peek().is_some() && rises.all(|rise| rise == first) => {
                self[player].idealpitch = -first * self.settings.ideal_pitch_scale;
            }
            Some(_) => {}
        }
    }
}
