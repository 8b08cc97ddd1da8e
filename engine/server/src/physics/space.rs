//! The level as a place for bodies to move in.

use glam::Vec3;
use temblor_formats::bsp::Contents;
use temblor_movement::{Rules, Space};
use temblor_progs::{Edict, RunError};
use temblor_world::Trace;

use super::{Against, Hit, Sweep};
use crate::codes::{flag, movetype, solid};
use crate::game::{Game, Outcome};

impl Space<Edict> for Game<'_> {
    type Obstacle = Edict;
    type Error = RunError;

    fn rules(&self) -> &Rules {
        &self.settings.movement
    }

    fn step(&self) -> f64 {
        self.level.step
    }

    fn time(&self) -> f64 {
        self.level.time
    }

    fn contents_at(&self, point: Vec3) -> Contents {
        self.level.precache.world.hulls.contents_at(point)
    }

    fn trace_edict(&mut self, edict: Edict, start: Vec3, end: Vec3) -> Hit {
        self.trace(&self.sweep_of(edict, start, end))
    }

    fn is_stuck(&mut self, edict: Edict) -> bool {
        self.is_in_solid(edict)
    }

    fn trace_brushes(&mut self, edict: Edict, start: Vec3, end: Vec3) -> Trace {
        self.trace(&Sweep::line(start, end, Against::BrushesOnly, edict)).trace
    }

    fn is_brush(&self, edict: Edict) -> bool {
        self[edict].solid == solid::BSP
    }

    fn shove(&mut self, edict: Edict, by: Vec3) -> Outcome<Hit> {
        let fields = &self[edict];
        let against = match (fields.movetype, fields.solid) {
            (movetype::MISSILE, _) => Against::MissileTargets,
            (_, solid::NOT | solid::TRIGGER) => Against::BrushesOnly,
            _ => Against::Everything,
        };
        let hit = self.trace(&Sweep { against, ..self.sweep_of(edict, fields.origin, fields.origin + by) });
        self[edict].origin = hit.trace.end;
        self.link_and_touch(edict)?;
        if let Some(other) = hit.edict {
            self.impact(edict, other)?;
        }
        Ok(hit)
    }

    fn land(&mut self, edict: Edict, hit: &Hit) {
        self[edict].flags.set(flag::ON_GROUND, true);
        self[edict].groundentity = hit.edict.unwrap_or_default().into();
    }

    #[inline]
    fn pull_on(&self, edict: Edict) -> f32 {
        let own: f32 = self.machine.edicts.field(edict, self.level.extras.gravity);
        self.settings.gravity * if own == 0.0 { 1.0 } else { own }
    }

    fn collide(&mut self, edict: Edict, other: Edict) -> Outcome<bool> {
        self.impact(edict, other).map(|()| !self.is_free(edict))
    }

    fn arrive(&mut self, edict: Edict) -> Outcome {
        self.link_and_touch(edict)
    }
}
