//! `r_preset`, and the parts of the picture that follow it unless the player sets them.

use temblor_console::{Variable, Variables};

temblor_console::variables! {
    R_PRESET "r_preset" = "classic", Saved, "The picture: classic, enhanced or realtime. Each part that is left at auto follows it.";
    R_SSAO "r_ssao" = "auto", Saved, "Ambient occlusion, which darkens corners and creases: 0 is off, 1 usual and 2 the strongest.";
    R_GLOW "r_glow" = "auto", Saved, "Spreads the light of lamps, lava and explosions: 0 is off, 1 usual and 2 the strongest.";
    R_DECALS "r_decals" = "auto", Saved, "Leaves holes, scorches and blood on walls.";
    R_OIT "r_oit" = "auto", Saved, "Blends liquids, glass and smoke in any order; 0 sorts them from far to near.";
    R_SOFTPARTICLES "r_softparticles" = "auto", Saved, "Fades smoke and fire where they meet a wall.";
    R_EFFECTS "r_effects" = "auto", Saved, "Smoke, sparks and beams from effect files; 0 is Quake's particles.";
    R_MODELLIGHT "r_modellight" = "auto", Saved, "Lights models by the pixel; 0 is by the vertex, as in Quake.";
    R_ITEMLIGHT "r_itemlight" = "auto", Saved, "Gives boxes of ammunition and health the light of their room.";
    R_SHADOWS "r_shadows" = "auto", Saved, "Shadows: 0 none, 1 flat ones under models, 2 also from dynamic lights.";
    R_REALTIME "r_realtime" = "auto", Saved, "Lights the map from its lamps in real time, in place of its lightmaps.";
    GL_FLASHBLEND "gl_flashblend" = "auto", Saved, "Draws dynamic lights as balls of light.";
    R_CORONAS "r_coronas" = "auto", Saved, "Draws a halo around lights.";
}

/// The parts, each with its value in `classic`, `enhanced` and `realtime`.
pub const PARTS: [Part; 12] = [
    Part::new(R_SSAO, [0.0, 1.0, 1.0]),
    Part::new(R_GLOW, [0.0, 1.0, 1.0]),
    Part::new(R_DECALS, [0.0, 1.0, 1.0]),
    Part::new(R_OIT, [0.0, 1.0, 1.0]),
    Part::new(R_SOFTPARTICLES, [0.0, 1.0, 1.0]),
    Part::new(R_EFFECTS, [0.0, 1.0, 1.0]),
    Part::new(R_MODELLIGHT, [0.0, 1.0, 1.0]),
    Part::new(R_ITEMLIGHT, [0.0, 1.0, 1.0]),
    Part::new(R_SHADOWS, [0.0, 1.0, 2.0]),
    Part::new(R_REALTIME, [0.0, 0.0, 1.0]),
    Part::new(GL_FLASHBLEND, [0.0, 0.0, 0.0]),
    Part::new(R_CORONAS, [0.0, 0.0, 1.0]),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Preset {
    Classic,
    Enhanced,
    Realtime,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Enhanced, Self::Realtime];

    pub fn name(self) -> &'static str {
        ["classic", "enhanced", "realtime"][self as usize]
    }

    /// The one that a value of `r_preset` stands for: a name in any case, or a number from 0 to 2.
    pub fn named(value: &[u8]) -> Option<Self> {
        let is_meant = |&preset: &Self| {
            value.eq_ignore_ascii_case(preset.name().as_bytes()) || value == [b'0' + preset as u8]
        };
        Self::ALL.into_iter().find(is_meant)
    }

    /// The one in force.
    pub fn of(variables: &Variables) -> Self {
        Self::named(variables.text(&R_PRESET)).unwrap_or(Self::Classic)
    }
}

/// A variable that follows the preset while its value is no number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Part {
    pub variable: Variable,
    /// In the order of [`Preset`].
    pub by_preset: [f32; 3],
}

impl Part {
    const fn new(variable: Variable, by_preset: [f32; 3]) -> Self {
        Self { variable, by_preset }
    }

    /// Whether it has a value of its own.
    pub fn is_chosen(&self, variables: &Variables) -> bool {
        variables.text(&self.variable).iter().any(u8::is_ascii_digit)
    }

    /// The value in force.
    pub fn value(&self, variables: &Variables) -> f32 {
        if self.is_chosen(variables) {
            variables.number(&self.variable)
        } else {
            self.by_preset[Preset::of(variables) as usize]
        }
    }
}

/// The value in force of any variable, be it a part or not.
pub fn value(variables: &Variables, variable: &Variable) -> f32 {
    part(variable).map_or_else(|| variables.number(variable), |part| part.value(variables))
}

fn part(variable: &Variable) -> Option<&'static Part> {
    PARTS.iter().find(|part| part.variable.name == variable.name)
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shadows {
    #[default]
    Off,
    /// Models are pressed onto the floor.
    Flat,
    /// Lights have shadow maps.
    Mapped,
}

/// The parts as a frame takes them. The default is `classic`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Look {
    /// The strength of ambient occlusion, from 0 to 2.
    pub occlusion: f32,
    /// From 0 to 2.
    pub glow: f32,
    pub decals: bool,
    /// Whether what is see-through blends alike in any order.
    pub order_independent: bool,
    pub soft_particles: bool,
    /// Whether effect files take the place of Quake's particles.
    pub effects: bool,
    /// Whether models are lit by the pixel.
    pub model_light: bool,
    /// Whether items that are maps take the light of their room.
    pub item_light: bool,
    pub shadows: Shadows,
    /// Whether the map is lit from its lamps.
    pub realtime: bool,
    pub flash_blend: bool,
    pub coronas: bool,
}

impl Look {
    /// The one in force.
    pub fn of(variables: &Variables) -> Self {
        Self::from_values(|variable| value(variables, variable))
    }

    fn from_values(value: impl Fn(&Variable) -> f32) -> Self {
        let flag = |variable| value(variable) != 0.0;
        Self {
            occlusion: value(&R_SSAO).clamp(0.0, 2.0),
            glow: value(&R_GLOW).clamp(0.0, 2.0),
            decals: flag(&R_DECALS),
            order_independent: flag(&R_OIT),
            soft_particles: flag(&R_SOFTPARTICLES),
            effects: flag(&R_EFFECTS),
            model_light: flag(&R_MODELLIGHT),
            item_light: flag(&R_ITEMLIGHT),
            // Other engines take a fraction for the darkness of flat shadows.
            shadows: match value(&R_SHADOWS) {
                ..=0.0 => Shadows::Off,
                ..2.0 => Shadows::Flat,
                _ => Shadows::Mapped,
            },
            realtime: flag(&R_REALTIME),
            flash_blend: flag(&GL_FLASHBLEND),
            coronas: flag(&R_CORONAS),
        }
    }
}

impl From<Preset> for Look {
    fn from(preset: Preset) -> Self {
        Self::from_values(|variable| part(variable).map_or(0.0, |part| part.by_preset[preset as usize]))
    }
}

#[cfg(test)]
mod tests {
    use temblor_console::Source;

    use super::*;

    #[test]
    fn a_part_follows_the_preset_until_it_is_set() {
        let mut variables = Variables::default();
        variables.declare(VARIABLES);
        let mut after = |name, value| {
            variables.set(name, value, Source::Player);
            Look::of(&variables)
        };
        assert_eq!(after("r_ssao", "auto"), Look::default());
        assert_eq!(after("r_glow", ".5"), Look { glow: 0.5, ..Look::default() });
        assert_eq!(after("r_preset", "Enhanced"), Look { glow: 0.5, ..Preset::Enhanced.into() });
        assert_eq!(after("r_glow", "0").glow, 0.0);
        assert_eq!(after("r_glow", "auto"), Preset::Enhanced.into());
        assert!(after("r_preset", "2").realtime);
    }
}
