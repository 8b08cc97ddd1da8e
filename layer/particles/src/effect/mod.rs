//! Descriptions of effects, and their files.

mod companions;
mod emitter;
pub(crate) mod field;
pub(crate) mod file;
mod look;
pub(crate) mod read;
mod values;

pub use self::companions::{Beam, Decal, Light};
pub use self::emitter::{Axes, Contact, Emitter, Facing, Medium, Place, Shape};
use self::field::Layer;
pub use self::file::{EffectFile, Watch};
pub use self::look::{Blend, Look};
pub use self::values::{Curve, Gradient, Span};

/// What one file describes. Lengths are in the game's units, times in seconds and angles in degrees, and z is up.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Effect {
    /// Its `[[emitter]]` tables.
    pub emitters: Vec<Emitter>,
    /// Its `[[beam]]` tables.
    pub beams: Vec<Beam>,
    /// Its `[[light]]` tables.
    pub lights: Vec<Light>,
    /// Its `[[decal]]` tables.
    pub decals: Vec<Decal>,
}

/// A kind of table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Emitter,
    Beam,
    Light,
    Decal,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Emitter, Self::Beam, Self::Light, Self::Decal];

    pub fn word(self) -> &'static str {
        ["emitter", "beam", "light", "decal"][self as usize]
    }
}

impl Effect {
    /// The newest version of the format, which every file states.
    pub const VERSION: i64 = 1;

    /// Brings every value within the limits of the format. An effect that was read from a file is so already.
    pub fn clamp(&mut self) {
        for kind in Kind::ALL {
            for layer in self.layers(kind) {
                layer.fields().iter_mut().for_each(field::Field::clamp);
            }
        }
    }

    /// Seconds from [playing](crate::System::play) it until the last particle, beam or light can have gone.
    pub fn duration(&self) -> f32 {
        let emitters = self.emitters.iter().map(|emitter| {
            let emitting = if emitter.rate > 0.0 { emitter.duration } else { 0.0 };
            emitter.delay + emitting + emitter.longest_life()
        });
        let beams = self.beams.iter().map(|beam| beam.delay + beam.life);
        let lights = self.lights.iter().map(|light| light.delay + light.life);
        emitters.chain(beams).chain(lights).fold(0.0, f32::max)
    }

    pub(crate) fn layers(&mut self, kind: Kind) -> Vec<&mut dyn Layer> {
        fn all(layers: &mut [impl Layer]) -> Vec<&mut dyn Layer> {
            layers.iter_mut().map(|layer| layer as &mut dyn Layer).collect()
        }
        match kind {
            Kind::Emitter => all(&mut self.emitters),
            Kind::Beam => all(&mut self.beams),
            Kind::Light => all(&mut self.lights),
            Kind::Decal => all(&mut self.decals),
        }
    }

    /// Adds a layer that has every default.
    pub(crate) fn add(&mut self, kind: Kind) -> &mut dyn Layer {
        match kind {
            Kind::Emitter => self.emitters.push_mut(Emitter::default()),
            Kind::Beam => self.beams.push_mut(Beam::default()),
            Kind::Light => self.lights.push_mut(Light::default()),
            Kind::Decal => self.decals.push_mut(Decal::default()),
        }
    }
}
