//! Plays damaged files in the whole engine. Whatever is in one, nothing may panic, hang or fill the memory, and the
//! graphics device may not refuse a call.
//!
//! Each [`Target`] is a family of formats. An input is a byte that picks one of its [`Kind`]s of file, a byte of
//! settings, and then the file. That becomes the only file of a mod over a small game, the arena, which a fresh
//! `Host` plays for a moment. The tests try a few seeded [`mutate`]d inputs, and `cargo xtask fuzz` lets libFuzzer
//! look for more.

mod arena;
mod mutation;
mod sitting;
mod studio;
mod targets;

pub use mutation::mutate;
pub use studio::Studio;
pub use targets::TARGETS;

use crate::studio::Trial;

/// The bytes of an input that come before the file.
pub const HEADER: usize = 2;

/// A family of formats that are fuzzed together.
pub struct Target {
    pub name: &'static str,
    kinds: &'static [Kind],
}

/// One file of a game, and what is done with it.
pub struct Kind {
    /// Its name in the mod.
    file: &'static str,
    /// Sound files of this kind. Small ones are best, as more of a mutation then meets something that matters.
    seeds: fn(&mut Studio) -> Vec<Vec<u8>>,
    /// Uses the file, and says whether the engine took it.
    run: fn(Trial<'_>) -> bool,
}

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    /// Inputs that the engine takes. Their settings are 0.
    pub fn seeds(&self, studio: &mut Studio) -> Vec<Vec<u8>> {
        let mut inputs = Vec::new();
        for (number, kind) in (0..).zip(self.kinds) {
            inputs.extend((kind.seeds)(studio).iter().map(|file| [&[number, 0], &file[..]].concat()));
        }
        inputs
    }

    /// The name of the file in `input`.
    pub fn file_name(&self, input: &[u8]) -> &'static str {
        self.kind(input.first().copied().unwrap_or(0)).file
    }

    /// Tries `input`, and says whether the engine took the file. Every fault of the engine's is a panic.
    pub fn run(&self, studio: &mut Studio, input: &[u8]) -> bool {
        let [kind, settings, ref bytes @ ..] = *input else { return false };
        let kind = self.kind(kind);
        (kind.run)(studio.trial(kind.file, bytes, settings))
    }

    fn kind(&self, number: u8) -> &Kind {
        &self.kinds[usize::from(number) % self.kinds.len()]
    }
}
