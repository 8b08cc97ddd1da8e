//! The free edicts, and which of them is to be used again first.

use std::collections::VecDeque;

use temblor_progs::{Edict, Entity};

/// A freed edict rests this long, so that clients do not blend it into its successor.
const REUSE_DELAY: f64 = 0.5;
/// Edicts freed before this time were never seen, and are used again at once.
const START_UP: f32 = 2.0;

#[derive(Debug, Default)]
pub struct Vacancies {
    /// Edicts and when they were freed, earliest first. One that is freed twice is here twice.
    resting: VecDeque<(Edict, f32)>,
    /// By edict: when it was last freed.
    freed_at: Vec<f32>,
    /// A bit for each edict that has rested.
    ready: Vec<u64>,
}

impl Vacancies {
    /// Notes that an edict is free. If it was already, its rest starts again.
    pub fn add(&mut self, edict: Edict, time: f64) {
        self.end_rests(time);
        if self.freed_at.len() <= edict.index() {
            self.freed_at.resize(edict.index() + 1, 0.0);
            self.ready.resize(edict.index() / 64 + 1, 0);
        }
        self.ready[edict.index() / 64] &= !(1 << (edict.index() % 64));
        self.freed_at[edict.index()] = time as f32;
        self.resting.push_back((edict, time as f32));
    }

    /// Takes the lowest edict that has rested.
    pub fn take(&mut self, time: f64) -> Option<Entity> {
        self.end_rests(time);
        let (index, bits) = self.ready.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let lowest = bits.trailing_zeros();
        *bits &= *bits - 1;
        Some(Entity(index as u32 * 64 + lowest))
    }

    fn end_rests(&mut self, time: f64) {
        let has_rested =
            |&mut (_, since): &mut (_, f32)| since < START_UP || time - f64::from(since) > REUSE_DELAY;
        while let Some((edict, since)) = self.resting.pop_front_if(has_rested) {
            if self.freed_at[edict.index()] == since {
                self.ready[edict.index() / 64] |= 1 << (edict.index() % 64);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::tests::edicts;

    #[test]
    fn gives_the_lowest_edict_that_has_rested_since_it_was_last_freed() {
        let (edicts, mut random) = (edicts(150), fastrand::Rng::with_seed(1));
        let (mut vacancies, mut freed_at) = (Vacancies::default(), vec![None; edicts.len() + 1]);
        for step in 0..5000 {
            let time = 1.0 + f64::from(step / 10) / 72.0;
            if random.bool() {
                let edict = edicts[random.usize(..edicts.len())];
                vacancies.add(edict, time);
                freed_at[edict.index()] = Some(time as f32);
                continue;
            }
            let has_rested = |since: f32| since < 2.0 || time - f64::from(since) > 0.5;
            let expected = freed_at.iter().position(|since| since.is_some_and(has_rested));
            assert_eq!(vacancies.take(time).map(|entity| entity.0 as usize), expected);
            expected.inspect(|&index| freed_at[index] = None);
        }
    }
}
