//! Which effect stands for each of Quake's messages and trails, under the names that DarkPlaces gives them.

use std::sync::Arc;

use glam::Vec3;
use temblor_formats::Palette;
use temblor_net::{BeamKind, PointEffect};
use temblor_particles::{Effect, Spawn};

use super::Repertoire;
use crate::effects::{Trail, beam_model_name};

/// How far from a wall game code puts a shot and a blast.
const SHOT_REACH: f32 = 8.0;
const BLAST_REACH: f32 = 24.0;
/// The speed of a particle message's particles, for each unit of its direction.
const SPRAY_SPEED: f32 = 15.0;

/// An effect to be played once.
#[derive(Debug)]
pub struct Cue {
    pub effect: Arc<Effect>,
    pub spawn: Spawn,
    /// It points off the nearest wall within this distance, if this is not 0.
    pub reach: f32,
}

fn mean(palette: &Palette, first: u8, count: u8) -> Vec3 {
    let shade = |step| Vec3::from(palette.colors[usize::from(first.wrapping_add(step))].map(f32::from));
    (0..count).map(shade).sum::<Vec3>() / (255.0 * f32::from(count))
}

impl Repertoire {
    pub(super) fn cue(&self, name: &str, spawn: Spawn, reach: f32) -> Option<Cue> {
        Some(Cue { effect: self.find(name)?.clone(), spawn, reach })
    }

    pub(super) fn point(&self, effect: PointEffect, origin: Vec3) -> Option<Cue> {
        let (name, reach) = match effect {
            PointEffect::Spike => ("te_spike", SHOT_REACH),
            PointEffect::SuperSpike => ("te_superspike", SHOT_REACH),
            PointEffect::Gunshot => ("te_gunshot", SHOT_REACH),
            PointEffect::WizardSpike => ("te_wizspike", SHOT_REACH),
            PointEffect::KnightSpike => ("te_knightspike", SHOT_REACH),
            PointEffect::Explosion => ("te_explosion", BLAST_REACH),
            PointEffect::TarExplosion => ("te_tarexplosion", BLAST_REACH),
            PointEffect::LavaSplash => ("te_lavasplash", 0.0),
            PointEffect::Teleport => ("te_teleport", 0.0),
        };
        self.cue(name, Spawn::at(origin), reach)
    }

    /// Its fire adds to the picture, so the colour is made as bright as it can be.
    pub(super) fn colored_explosion(
        &self,
        origin: Vec3,
        [first, count]: [u8; 2],
        palette: &Palette,
    ) -> Option<Cue> {
        let color = mean(palette, first, count.max(1));
        let tint = color / color.max_element().max(0.01);
        self.cue("te_explosion2", Spawn { tint, ..Spawn::at(origin) }, BLAST_REACH)
    }

    /// A particle message: the game's effect for its row of colours, or blood if that is dark red, or specks.
    pub(super) fn spray(
        &self,
        origin: Vec3,
        direction: Vec3,
        [color, count]: [u8; 2],
        palette: &Palette,
    ) -> Option<Cue> {
        if count == u8::MAX {
            return self.point(PointEffect::Explosion, origin);
        }
        let (first, velocity) = (color & !7, direction * SPRAY_SPEED);
        let spawn = Spawn { direction, velocity, amount: count.into(), ..Spawn::at(origin) };
        let tint = mean(palette, first, 8);
        let is_blood = tint.x > 5.0 * tint.y.max(tint.z);
        self.cue(&format!("particle_{first}"), spawn, 0.0).or_else(|| match is_blood {
            // Halved, as an `effectinfo.txt` expects.
            true => self.cue("te_blood", Spawn { amount: spawn.amount / 2.0, ..spawn }, 0.0),
            false => self.cue("svc_particle", Spawn { tint, ..spawn }, 0.0),
        })
    }

    pub(super) fn trail(&self, trail: Trail) -> Option<&Arc<Effect>> {
        self.find(match trail {
            Trail::Blood { sparse: false } => "tr_blood",
            Trail::Blood { sparse: true } => "tr_slightblood",
            Trail::GREEN_TRACER => "tr_wizspike",
            Trail::Tracer { .. } => "tr_knightspike",
            Trail::Smoke { skipped: 0 } => "tr_rocket",
            Trail::Smoke { .. } => "tr_grenade",
            Trail::Purple => "tr_vorespike",
        })
    }

    /// In the order of [`BeamKind::ALL`].
    pub(super) fn find_beams(&self) -> [Option<Arc<Effect>>; 4] {
        BeamKind::ALL.map(|kind| {
            let name = match kind {
                BeamKind::Lightning1 => "te_lightning1",
                BeamKind::Lightning2 => "te_lightning2",
                BeamKind::Lightning3 => "te_lightning3",
                BeamKind::Grapple => "te_beam",
            };
            self.in_place_of(name, beam_model_name(kind)).cloned()
        })
    }
}
