//! Builtins that call up effects by name. What a name looks like is each client's affair.

use glam::Vec3;
use temblor_net::{EffectMessage, ServerMessage};
use temblor_scene::look;

use crate::game::{Game, Outcome};
use crate::precache::LONGEST_NAME;

const MOST_EFFECTS: u16 = 8192;
/// A mod that hears of these gives up its own sprites and particles, which `classic` must keep.
const EXTENSIONS: [&str; 4] = [
    "DP_ENT_TRAILEFFECTNUM",
    "DP_SV_POINTPARTICLES",
    "FTE_PART_NAMESPACE_EFFECTINFO",
    "FTE_SV_POINTPARTICLES",
];

impl Game<'_> {
    pub(super) fn checkextension(&mut self, number: u32) -> Outcome {
        let wanted = self.machine.text_argument(0);
        if !EXTENSIONS.iter().any(|name| wanted.eq_ignore_ascii_case(name.as_bytes())) {
            return self.run_shared(number);
        }
        self.give((look::value(&self.console.variables, &look::R_EFFECTS) != 0.0).into());
        Ok(())
    }

    /// A name may be new at any time.
    pub(super) fn particleeffectnum(&mut self) -> Outcome {
        let name = self.machine.text_argument(0);
        if name.len() > LONGEST_NAME {
            return self
                .fail(format_args!("particleeffectnum: a name may have at most {LONGEST_NAME} letters"));
        }
        match self.level.precache.effects.add(name).filter(|&number| number <= MOST_EFFECTS) {
            Some(number) => self.give(number.into()),
            None => return self.fail(format_args!("particleeffectnum: more than {MOST_EFFECTS} names")),
        }
        Ok(())
    }

    pub(super) fn pointparticles(&mut self) {
        let (effect, origin, given) = (self.float(0) as u16, self.vector(1), self.machine.argument_count());
        let velocity = if given > 2 { self.vector(2) } else { Vec3::ZERO };
        let count = if given > 3 { self.float(3) as u16 } else { 1 };
        if effect != 0 {
            self.show(&ServerMessage::Effect(EffectMessage::Point { effect, origin, velocity, count }));
        }
    }

    /// DarkPlaces has the entity first, and FTE the effect. An entity, read as a float, is next to nothing.
    pub(super) fn trailparticles(&mut self) {
        let effect = self.float(0).max(self.float(1)) as u16;
        if effect != 0 {
            let (start, end) = (self.vector(2), self.vector(3));
            self.show(&ServerMessage::Effect(EffectMessage::Trail { effect, start, end }));
        }
    }
}
