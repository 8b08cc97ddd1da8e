use super::Blur;
use crate::{ChainError, Link, Plan, Stage, Target};

/// A halo around whatever is bright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// A pixel starts to glow when its brightest channel passes this, and does so fully at 1. The default is 0.7.
    pub threshold: f32,
    /// The halo's [radius](Blur::radius) in the source's pixels. The default is 10.
    pub radius: f32,
    /// What the halo is multiplied by. The default is 1.
    pub strength: f32,
    /// What it reads.
    pub source: Target,
    /// What it replaces.
    pub target: Target,
}

impl Default for Glow {
    fn default() -> Self {
        Self { threshold: 0.7, radius: 10.0, strength: 1.0, source: Target::OUTPUT, target: Target::OUTPUT }
    }
}

impl Stage for Glow {
    fn plan(&self, plan: &mut Plan<'_>) -> Result<(), ChainError> {
        let halo = plan
            .scratch(plan.size_of(self.source)?.map(|side| side.div_ceil(2)), plan.is_float(self.source)?);
        let bright = plan
            .shader("bright", include_str!("bright.wgsl"))?
            .instance()
            .with("threshold", self.threshold)?;
        plan.push(Link::filter(self.source, bright).to(halo));
        Blur { radius: self.radius / 2.0, source: halo, target: halo }.plan(plan)?;
        let add =
            plan.shader("glow", include_str!("glow.wgsl"))?.instance().with("strength", self.strength)?;
        plan.push(Link::filter(self.source, add).input("halo", halo)?.to(self.target));
        Ok(())
    }
}
